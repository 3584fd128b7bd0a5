// The editor of Duet's board. editor.html names this module, and editor.py draws the editor. This side
// stores the edits on the device, uploads photos, and knows the mode: "grid", "typing" (the whole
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
  editedPlace = "";
  /** The buttons that were pressed since the last answer, for the table to apply. @type {{ act: string }[]} */
  unsentButtons = [];
  upload = new AbortController();

  /**
   * Set up the editor of Duet's board: listen for typing, for a chosen photo, and for the on-screen keyboard.
   * @param {ConstructorParameters<typeof PanelView>} panelArguments The panel's element, and the screen beneath it.
   */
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
  get storedEdits() {
    return /** @type {Draft} */ (store.get(this.address) ?? {});
  }

  /**
   * Merge these changes into the board's unaccepted edits, which the device stores so that a reload loses none.
   * @param {Draft} changes
   */
  storeEdits(changes) {
    store.set(this.address, { ...this.storedEdits, ...changes });
  }

  /**
   * Open the editor on its grid of cards. If the board has no words yet, it offers a photo or typing instead, and has
   * the photo reader start loading. Where photos cannot be read, it goes straight to typing.
   */
  open() {
    super.open();
    this.fitAboveKeyboard();
    if (this.editor.dataset.mode === "start") {
      const offersOnlyTyping = Boolean(find(this.editor, "[data-act=type]:first-child"));
      if (offersOnlyTyping) return this.startTyping();
      this.unsentButtons.push(WARM_UP);
    } else {
      this.editor.dataset.mode = "grid";
    }
    this.refresh();
  }

  /** Close the editor, and cancel any upload. The edited words stay stored, for when it is opened again. */
  close() {
    focusedElement(this.element)?.blur();
    super.close();
    this.upload.abort();
    this.mode = "grid";
    this.unsentButtons = [];
  }

  /** Size the panel to the part of the screen that the keyboard leaves free, unless the page is zoomed. */
  fitAboveKeyboard() {
    const viewport = visualViewport?.scale === 1 ? visualViewport : null;
    this.element.style.top = viewport ? `${viewport.offsetTop}px` : "";
    this.element.style.height = viewport ? `${viewport.height}px` : "";
  }

  /**
   * Switch what the editor shows. The styles do that at once, without waiting for the host's answer.
   * @param {string} mode "grid", "typing" (the whole board as a text), "card" (one word) or "reading" (a photo).
   */
  setMode(mode) {
    this.mode = mode;
    this.editor.dataset.mode = mode;
  }

  /**
   * Do what one of the editor's buttons says in its data-act. Those that change the words, such as Rotate and
   * Accept, are sent to the host with the next request.
   * @param {DOMStringMap} button Its data attributes. A card's button also has the card's place and word.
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
        this.unsentButtons.push(WARM_UP);
        this.refresh();
        return this.findPart(act).click(); // The hidden file input of that name.
      default:
        this.unsentButtons.push({ act });
        this.refresh();
    }
  }

  /** Leave typing or a photo's upload for the grid of 25 cards, and ask the host to draw it with the edits. */
  showGrid() {
    this.setMode("grid");
    this.refresh();
  }

  /** Show the box in which the whole board is typed as one text, and focus it. */
  startTyping() {
    this.findPart("typed").value = String(this.storedEdits.typed ?? this.editor.dataset.text);
    this.setMode("typing");
    this.refresh();
    this.findPart("typed").focus();
  }

  /**
   * Show the field for one card's word, with that word selected.
   * @param {string} place The card's index on the board.
   * @param {string} word The word that the card shows. If a newer one is typed but not yet drawn, that is used.
   */
  editCard(place, word) {
    const typedWords = /** @type {Record<string, string> | undefined} */ (this.storedEdits.written);
    const field = this.findPart("word");
    this.editedPlace = place;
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
      // The whole text replaces any words that were typed on single cards.
      this.storeEdits({ typed: this.findPart("typed").value, written: undefined });
      this.refresh();
    } else if (closestToTarget(event, "[data-part=word]")) {
      this.saveCard();
      this.refresh();
    }
  }

  /** Store the word that is typed for the card being edited. `written` holds such words by their card's place. */
  saveCard() {
    const typedWords = this.storedEdits.written ?? {};
    this.storeEdits({ written: { ...typedWords, [this.editedPlace]: this.findPart("word").value } });
  }

  /** Store this card's word, and move to another card that the photo reader was unsure of, or else to the grid. */
  editNextUnsureCard() {
    this.saveCard();
    const nextCard = findAll(this.element, "[data-unsure]").find((card) => card.dataset.place !== this.editedPlace);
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
    const answer = await this.view.host.send({ address: this.address, kept: this.storedEdits }, upload);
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

  /** Return what the host needs to draw the editor: the edited words, the buttons pressed since, and the mode. */
  buildRequest() {
    return { kept: this.storedEdits, acts: this.unsentButtons, typed: { mode: this.mode, place: this.editedPlace } };
  }

  /**
   * Show why a request or a photo failed, in the editor's line of text. With no reason, the host is out of reach.
   * @param {Answer} answer
   */
  showFailure({ trouble, notice }) {
    const note = this.findPart("note");
    setText(note, trouble ?? notice ?? String(this.editor.dataset.away));
    note.classList.add("is-fault");
  }

  /**
   * Store the edited words that the host returns, and show the editor that it drew. After Accept, close instead,
   * and send the tap that gives the game those words. An answer is ignored while a photo is being read.
   * @param {Answer} answer
   */
  showAnswer({ html = "", kept: edits = {}, send: accepted }) {
    this.unsentButtons = [];
    if (this.mode === "reading") return;
    if (Object.keys(edits).length) store.set(this.address, edits);
    else store.remove(this.address);
    if (!accepted) return morph(this.element, html);
    if (accepted.tap) this.view.taps.send(accepted.tap, accepted.name);
    this.view.overlays.closePanel();
  }
}
