// The clue check's panel. It sends what is typed at each key, and the table answers with a ruling.
// The panel has a form for each game that it offers, and one of them is visible.

import { find, findAll, focusedElement, isEnterKey, morph, setText } from "./dom.js";
import { PanelView } from "./panel.js";
import { store } from "./store.js";
import { findFields } from "./text_fields.js";

/** @import { Answer } from "./protocol.js" */

// A TV shows a ruling only while this device keeps asking for that.
const KEEP_ON_TV_MS = 500;
const LAST_GAME_KEY = "CheckedKind";

/** The panel in which a player types a clue and sees whether it is legal. */
export class ClueCheckPanel extends PanelView {
  /** The side that the players have said gave the clue, until the game moves. */
  giver = "";
  /** Whether Enter was pressed on a clue, which is to be recorded when its ruling comes. */
  givesClueOnceRuled = false;
  keepOnTvTimer = 0;

  /**
   * Have the clue checked at every key, and start with the form of the game that this device last checked.
   * @param {ConstructorParameters<typeof PanelView>} panelArguments The panel's element, and the screen beneath.
   */
  constructor(...panelArguments) {
    super(...panelArguments);
    const { element, view } = this;
    view.on(element, "input", () => {
      this.givesClueOnceRuled = false; // An earlier Enter was meant for the old text.
      this.refresh();
    });
    view.on(element, "keydown", (event) => {
      if (isEnterKey(event)) this.handleEnter(/** @type {HTMLInputElement} */ (event.target));
    });
    // The browser may keep a page that was left, and bring it back with a secret still typed in it.
    view.on(window, "pagehide", () => this.clear());
    this.showFormOfGame(store.get(LAST_GAME_KEY));
  }

  /** The clue check's visible form. The panel has one for each game that it offers, and hides the others. */
  get form() {
    return find(this.element, ".clue-check:not([hidden])");
  }

  /** The clue check's visible text fields, in the order that Enter moves through them. @returns {HTMLInputElement[]} */
  get inputs() {
    return findAll(this.form, ".check-field:not([hidden]) input");
  }

  /** Whether the ruling is shown to everyone, on the TV too, with the secret fields hidden. */
  get isPublic() {
    return this.form.classList.contains("is-shown");
  }

  /**
   * Show the ruling on a clue to everyone, or only to the player who typed it. A public ruling is asked
   * for again and again, since the TV shows it only for as long as those requests keep coming.
   * @param {boolean} isPublic
   */
  setPublic(isPublic) {
    this.form.classList.toggle("is-shown", isPublic);
    clearInterval(this.keepOnTvTimer);
    if (!isPublic) return;
    this.keepOnTvTimer = window.setInterval(() => {
      if (!this.isRequesting) this.refreshKeepingRuling();
    }, KEEP_ON_TV_MS);
  }

  /**
   * Make that game's form the visible one, if the panel has a form for it.
   * @param {unknown} gameName
   */
  showFormOfGame(gameName) {
    const forms = findAll(this.element, ".clue-check");
    if (!forms.some((form) => form.dataset.kind === gameName)) return;
    for (const form of forms) form.hidden = form.dataset.kind !== gameName;
  }

  /**
   * Open the clue check, ready for typing. To settle a dispute, a button with data-shows opens it already
   * filled in from the screen, and with the ruling shown to everyone.
   * @param {DOMStringMap} [buttonData] Its data-shows maps each of the check's fields to the id of one on the screen.
   */
  open({ shows } = {}) {
    super.open();
    if (shows) {
      for (const [name, id] of Object.entries(JSON.parse(shows))) {
        const [source] = findFields(this.view.content, id);
        this.fillField(name, source.value);
      }
    } else {
      this.inputs[0].focus();
    }
    this.setPublic(Boolean(shows));
    this.refresh();
  }

  /** Close the check and empty it, so that the next player sees nothing of this clue. */
  close() {
    focusedElement(this.element)?.blur();
    super.close();
    this.giver = "";
    this.clear();
    find(this.form, ".check-moves").replaceChildren();
  }

  /** Forget which side gave the clue, since the turn may have changed, and check again. */
  onGameMoved() {
    this.giver = "";
    super.onGameMoved();
  }

  /**
   * Put text in one of the clue check's fields, such as "clue", as if the player had typed it.
   * @param {string | undefined} name
   * @param {string | undefined} text
   */
  fillField(name, text) {
    /** @type {HTMLInputElement} */
    const field = find(this.form, `[data-field=${name}]`);
    field.value = String(text);
  }

  /**
   * Empty the clue check's fields that match `selector`, and stop showing its ruling to everyone. By default
   * this spares the fields marked data-kept, such as the board's words, which serve for the next clue too.
   */
  clear(selector = "input:not([data-kept])") {
    this.givesClueOnceRuled = false;
    /** @type {HTMLInputElement[]} */
    const fields = findAll(this.form, selector);
    for (const field of fields) field.value = "";
    this.setPublic(false);
    this.refresh();
  }

  /**
   * Act on Enter in one of the clue check's fields. In one marked data-records, the clue is entered in the
   * game as soon as a fresh ruling comes. In any other, the focus moves to the next field.
   * @param {HTMLInputElement} field
   */
  handleEnter(field) {
    const { inputs } = this;
    const index = inputs.indexOf(field);
    if (index < 0) return;
    this.givesClueOnceRuled = "records" in field.dataset;
    if (this.givesClueOnceRuled) this.refresh();
    else if (inputs[index + 1]) inputs[index + 1].focus();
    else field.blur(); // The keyboard drops, and uncovers the buttons.
  }

  /**
   * Do what one of the clue check's buttons says in its data-act.
   * @param {DOMStringMap} buttonData
   */
  handleButton(buttonData) {
    switch (buttonData.act) {
      case "clear":
        return this.clearInTwoSteps();
      case "switch":
        return this.switchGame(buttonData.to);
      case "show": // Show the ruling to everyone, or stop showing it.
        focusedElement(this.element)?.blur();
        this.setPublic(!this.isPublic);
        return this.refreshKeepingRuling();
      case "retype": // Correct a field's text, as to join two titles into one.
        this.fillField(buttonData.to, buttonData.text);
        return this.refresh();
      case "giver": // Say which side of Duet gave the clue.
        this.giver = String(buttonData.giver);
        return this.refresh();
      case "give":
        return this.giveTypedClue(buttonData);
      case "send":
        return this.sendPreparedTaps(buttonData);
    }
  }

  /**
   * Act on the Clear button: empty the fields for a new clue. Those marked data-kept, such as the board's
   * words, took long to type, so they go only at a second Clear.
   */
  clearInTwoSteps() {
    const isFirstClear = this.inputs.some((input) => input.value && !("kept" in input.dataset));
    if (isFirstClear) this.clear();
    else this.clear("input[type=text]");
    this.inputs[0].focus();
  }

  /**
   * Change the clue check to another game's form, which this device will also start with next time.
   * @param {string | undefined} gameName
   */
  switchGame(gameName) {
    this.clear();
    store.set(LAST_GAME_KEY, gameName);
    this.showFormOfGame(gameName);
    this.open();
  }

  /**
   * Enter the typed clue in the game, by sending a button's tap, and close the check. The texts are added
   * here, since a secret one is never part of the table's HTML. data-fills says where each goes: with
   * {"text": "clue"}, the tap's `text` is what is typed in the field "clue".
   * @param {DOMStringMap} buttonData
   */
  giveTypedClue({ givesTap, fills, then: clueGiver }) {
    const { typed } = this.buildRequest();
    const tap = JSON.parse(String(givesTap));
    for (const [part, fieldName] of Object.entries(JSON.parse(String(fills)))) tap[part] = typed[fieldName];
    this.removeRuling();
    this.view.taps.send(tap, tap.text, { choiceAfter: clueGiver, clueAfter: tap.text.trim() });
    this.view.overlays.closePanel();
  }

  /**
   * Make the moves that a button under the ruling offers, such as ending the turn. The table has listed their
   * taps in its data-sends. Then close the clue check, unless the button has data-stays.
   * @param {DOMStringMap} buttonData
   */
  sendPreparedTaps({ sends, stays }) {
    this.removeRuling();
    for (const { tap, name } of JSON.parse(String(sends))) this.view.taps.send(tap, name);
    if (stays === undefined) this.view.overlays.closePanel();
    else this.refresh();
  }

  /** Return what the table needs for a ruling: the game, whose clue it is, whether it is public, and each field. */
  buildRequest() {
    const clueGiver = this.giver || String(this.view.optimistic.clueGiver ?? "");
    /** @type {Record<string, string>} */
    const typed = {
      kind: String(this.form.dataset.kind),
      choice: clueGiver,
      shown: this.isPublic ? "yes" : "",
    };
    /** @type {HTMLInputElement[]} */
    const fields = findAll(this.form, "label:not([hidden]) > input");
    for (const field of fields) {
      const isUnticked = field.type === "checkbox" && !field.checked;
      typed[String(field.dataset.field)] = isUnticked ? "" : field.value;
    }
    return { typed };
  }

  /** Ask for a new ruling. The old one is removed first, so that it is never seen beside the new text. */
  refresh() {
    this.removeRuling();
    return super.refresh();
  }

  /**
   * Ask again for the ruling on an unchanged clue, since the TV shows it only while such requests keep coming.
   * Unlike `refresh`, this leaves the old ruling up meanwhile, so that nothing flickers.
   */
  refreshKeepingRuling() {
    return super.refresh();
  }

  /**
   * Take an outdated ruling off the screen, and disable the buttons that came with it, so that nobody acts on it.
   * A message that says why no ruling came stays.
   */
  removeRuling() {
    const ruling = find(this.form, ".check-ruling");
    if (ruling.dataset.ruling !== "trouble") {
      delete ruling.dataset.ruling;
      ruling.replaceChildren();
    }
    for (const noteBesideField of findAll(this.form, ".check-beside")) noteBesideField.textContent = "";
    find(this.form, ".check-moves").inert = true;
  }

  /**
   * Say, in the ruling's place, why the clue could not be checked, as when the server is out of reach.
   * @param {Answer} answer
   */
  showFailure({ trouble, notice, lost }) {
    const { texts } = this.view;
    this.givesClueOnceRuled = false;
    const ruling = find(this.form, ".check-ruling");
    ruling.dataset.ruling = "trouble";
    const whyLost = lost === "unpaired" ? texts.noRulingUnpaired : texts.noRuling;
    setText(ruling, trouble ?? notice ?? whyLost);
    find(this.form, ".check-moves").replaceChildren();
  }

  /**
   * Show the ruling on a clue, and enter the clue in the game if Enter asked for that. Hidden fields are not
   * sent, so if the answer unhides one that holds text, the ruling is asked for again with that text.
   * @param {Answer} answer
   */
  showAnswer({ html = "" }) {
    const sentInputs = this.inputs;
    morph(this.form, html);
    const hasUnsentText = this.inputs.some((input) => input.value && !sentInputs.includes(input));
    if (hasUnsentText) {
      this.refresh();
      return;
    }
    const recordButton = this.givesClueOnceRuled ? find(this.form, "[data-on-enter]") : null;
    this.givesClueOnceRuled = false;
    if (recordButton) this.handleButton({ ...recordButton.dataset });
  }
}
