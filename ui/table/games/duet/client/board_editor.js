// The editor of Duet's board. editor.html names this module, and editor.py draws the editor. This side
// stores the draft on the device, uploads photos, and knows the mode: "grid", "typing" (the whole
// text), "card" (one word) or "reading" (a photo).

import {
  closestToTarget,
  find,
  findAll,
  focusedElement,
  isEnterKey,
  morph,
  setText,
  takePickedFile,
} from "../../../client/dom.js";
import { PanelView } from "../../../client/panel.js";
import { store } from "../../../client/store.js";

/** @import { Answer, Draft } from "../../../client/protocol.js" */

// Asks the table to start its photo reader, so that the reader is ready when a photo comes.
const WARM_UP = { act: "warm" };

/** The panel in which the players type or photograph the 25 words of a board. */
export default class BoardEditor extends PanelView {
  mode = "grid";
  /** The index of the card that is edited in "card" mode. */
  place = "";
  /** The buttons that were pressed since the last answer, for the table to apply. @type {{ act: string }[]} */
  unsentActs = [];
  upload = new AbortController();

  /** @param {ConstructorParameters<typeof PanelView>} panelArguments */
  constructor(...panelArguments) {
    super(...panelArguments);
    const { element, view } = this;
    view.on(element, "input", (event) => this.handleTyping(event));
    view.on(element, "keydown", (event) => {
      if (isEnterKey(event) && closestToTarget(event, "[data-part=word]")) this.editNextUnsureCard();
    });
    view.on(element, "change", (event) => {
      const photo = takePickedFile(event);
      if (photo) this.uploadPhoto(photo);
    });
    for (const type of ["resize", "scroll"]) view.on(visualViewport ?? window, type, () => this.fitAboveKeyboard());
  }

  /** The editor's outer element, whose data-mode decides which of its parts are visible. */
  get editor() {
    return find(this.element, ".editor");
  }

  /**
   * Return the editor's element that has this data-part name.
   * @param {string} name
   * @returns {HTMLInputElement}
   */
  findPart(name) {
    return find(this.element, `[data-part=${name}]`);
  }

  /** The changes to this game's board that are not yet accepted. They are stored, so a reload loses none. */
  get draft() {
    return /** @type {Draft} */ (store.get(this.address) ?? {});
  }

  /**
   * Change some parts of the stored draft.
   * @param {Draft} changes
   */
  updateDraft(changes) {
    store.set(this.address, { ...this.draft, ...changes });
  }

  /** Open the editor on its grid, or on its first screen if the board has no words yet. */
  open() {
    super.open();
    this.fitAboveKeyboard();
    if (this.editor.dataset.mode === "start") {
      const offersOnlyTyping = Boolean(find(this.editor, "[data-act=type]:first-child"));
      if (offersOnlyTyping) return this.startTyping();
      this.unsentActs.push(WARM_UP);
    } else {
      this.editor.dataset.mode = "grid";
    }
    this.refresh();
  }

  /** Close the editor, and cancel any upload. The draft stays stored. */
  close() {
    focusedElement(this.element)?.blur();
    super.close();
    this.upload.abort();
    this.mode = "grid";
    this.unsentActs = [];
  }

  /** Size the panel to the part of the screen that the keyboard leaves free, unless the page is zoomed. */
  fitAboveKeyboard() {
    const viewport = visualViewport?.scale === 1 ? visualViewport : null;
    this.element.style.top = viewport ? `${viewport.offsetTop}px` : "";
    this.element.style.height = viewport ? `${viewport.height}px` : "";
  }

  /**
   * Change the mode, and show its parts at once, before the table has drawn them.
   * @param {string} mode
   */
  setMode(mode) {
    this.mode = mode;
    this.editor.dataset.mode = mode;
  }

  /**
   * Do what one of the editor's buttons says in its data-act. One that is not handled here goes to the table.
   * @param {DOMStringMap} button
   */
  handleButton({ act = "", place = "", word = "" }) {
    switch (act) {
      case "edit":
        return this.editCard(place, word);
      case "type":
        return this.startTyping();
      case "done":
      case "cancel":
        if (this.mode === "card") this.saveCard();
        this.upload.abort();
        return this.showGrid();
      case "camera":
      case "gallery":
        this.unsentActs.push(WARM_UP);
        this.refresh();
        return this.findPart(act).click();
      default:
        this.unsentActs.push({ act });
        this.refresh();
    }
  }

  /** Return to the grid of cards, and have it drawn. */
  showGrid() {
    this.setMode("grid");
    this.refresh();
  }

  /** Show the box in which the whole board is typed as one text, and focus it. */
  startTyping() {
    this.findPart("typed").value = String(this.draft.typed ?? this.editor.dataset.text);
    this.setMode("typing");
    this.refresh();
    this.findPart("typed").focus();
  }

  /**
   * Show the field for one card's word, with that word selected.
   * @param {string} place
   * @param {string} word The word that the table drew. One that is typed and not yet answered comes first.
   */
  editCard(place, word) {
    const typedWords = /** @type {Record<string, string> | undefined} */ (this.draft.written);
    const field = this.findPart("word");
    this.place = place;
    field.value = typedWords?.[place] ?? word;
    this.setMode("card");
    this.refresh();
    field.focus();
    field.select();
  }

  /**
   * Store what has just been typed, in the whole text or on one card, and have the grid drawn from it.
   * @param {Event} event
   */
  handleTyping(event) {
    if (closestToTarget(event, "[data-part=typed]")) {
      this.updateDraft({ typed: this.findPart("typed").value, written: undefined });
      this.refresh();
    } else if (closestToTarget(event, "[data-part=word]")) {
      this.saveCard();
      this.refresh();
    }
  }

  /** Store the word that is typed for the card being edited. */
  saveCard() {
    const typedWords = this.draft.written ?? {};
    this.updateDraft({ written: { ...typedWords, [this.place]: this.findPart("word").value } });
  }

  /** Store this card's word, and move to another card that the photo reader was unsure of, or else to the grid. */
  editNextUnsureCard() {
    this.saveCard();
    const nextCard = findAll(this.element, "[data-unsure]").find((card) => card.dataset.place !== this.place);
    if (nextCard) this.handleButton(nextCard.dataset);
    else this.showGrid();
  }

  /**
   * Send a photo of the board to be read, with a progress bar, and show the words that were found.
   * @param {File} file
   */
  async uploadPhoto(file) {
    const { largestFile, tooHeavy } = this.editor.dataset;
    if (file.size > Number(largestFile)) return this.showFailure({ trouble: tooHeavy });
    this.upload = new AbortController();
    const { signal } = this.upload;
    this.setMode("reading");
    this.showProgress(0);
    const upload = { file, signal, onProgress: (/** @type {number} */ share) => this.showProgress(share) };
    const answer = await this.view.host.send({ address: this.address, kept: this.draft }, upload);
    if (signal.aborted) return;
    this.setMode("grid");
    if (answer.html) this.showAnswer(answer);
    else this.showFailure(answer);
  }

  /**
   * Show how much of the photo is sent. Once all is, the bar becomes indeterminate while the cards are read.
   * @param {number} share From 0 to 1.
   */
  showProgress(share) {
    const bar = this.findPart("progress");
    if (share < 1) bar.setAttribute("value", String(share));
    else bar.removeAttribute("value");
  }

  /** Return what the table needs to draw the editor: the draft, the pressed buttons and the mode. */
  buildRequest() {
    return { kept: this.draft, acts: this.unsentActs, typed: { mode: this.mode, place: this.place } };
  }

  /**
   * Say in the editor's note why a request or a photo failed.
   * @param {Answer} answer
   */
  showFailure({ trouble, notice }) {
    const note = this.findPart("note");
    setText(note, trouble ?? notice ?? String(this.editor.dataset.away));
    note.classList.add("is-fault");
  }

  /**
   * Store the draft that the table returns, and show the editor. If the board was accepted, send its tap and close.
   * @param {Answer} answer
   */
  showAnswer({ html = "", kept: draft = {}, send: accepted }) {
    this.unsentActs = [];
    if (this.mode === "reading") return;
    if (Object.keys(draft).length) store.set(this.address, draft);
    else store.remove(this.address);
    if (!accepted) return morph(this.element, html);
    if (accepted.tap) this.view.taps.send(accepted.tap, accepted.name);
    this.view.overlays.closePanel();
  }
}
