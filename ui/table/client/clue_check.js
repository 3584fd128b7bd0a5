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
  recordsWhenRuled = false;
  keepOnTvTimer = 0;

  /** @param {ConstructorParameters<typeof PanelView>} panelArguments */
  constructor(...panelArguments) {
    super(...panelArguments);
    const { element, view } = this;
    view.on(element, "input", () => {
      this.recordsWhenRuled = false;
      this.refresh();
    });
    view.on(element, "keydown", (event) => {
      if (isEnterKey(event)) this.handleEnter(/** @type {HTMLInputElement} */ (event.target));
    });
    // The browser may keep a page that was left, and bring it back with a secret still typed in it.
    view.on(window, "pagehide", () => this.clear());
    this.showFormOfGame(store.get(LAST_GAME_KEY));
  }

  /** The visible form. */
  get form() {
    return find(this.element, ".clue-check:not([hidden])");
  }

  /** The visible text fields, in order. @returns {HTMLInputElement[]} */
  get inputs() {
    return findAll(this.form, ".check-field:not([hidden]) input");
  }

  /** Whether the ruling is shown to everyone, on the TV too, with the secret fields hidden. */
  get isPublic() {
    return this.form.classList.contains("is-shown");
  }

  /**
   * Show the ruling to everyone, or only to the player who typed the clue.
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
   * Open the check, ready for typing. A button with data-shows opens it in public instead, with its
   * fields filled from those fields of the screen.
   * @param {DOMStringMap} [button]
   */
  open({ shows } = {}) {
    super.open();
    if (shows) {
      for (const [name, id] of Object.entries(JSON.parse(shows))) {
        const [source] = findFields(this.view.stage, id);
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
   * Put text in the field that has this data-field name.
   * @param {string | undefined} name
   * @param {string | undefined} text
   */
  fillField(name, text) {
    /** @type {HTMLInputElement} */
    const field = find(this.form, `[data-field=${name}]`);
    field.value = String(text);
  }

  /** Empty the fields that match, and make the check private again. Those marked data-kept are usually spared. */
  clear(selector = "input:not([data-kept])") {
    this.recordsWhenRuled = false;
    /** @type {HTMLInputElement[]} */
    const fields = findAll(this.form, selector);
    for (const field of fields) field.value = "";
    this.setPublic(false);
    this.refresh();
  }

  /**
   * Act on Enter in a field. In one marked data-records it records the clue, and in any other it moves on.
   * @param {HTMLInputElement} field
   */
  handleEnter(field) {
    const { inputs } = this;
    const index = inputs.indexOf(field);
    if (index < 0) return;
    this.recordsWhenRuled = "records" in field.dataset;
    if (this.recordsWhenRuled) this.refresh();
    else if (inputs[index + 1]) inputs[index + 1].focus();
    else field.blur(); // The keyboard drops, and uncovers the buttons.
  }

  /**
   * Do what one of the check's buttons says in its data-act.
   * @param {DOMStringMap} button
   */
  handleButton(button) {
    switch (button.act) {
      case "clear":
        return this.clearInTwoSteps();
      case "switch":
        return this.switchGame(button.to);
      case "show":
        focusedElement(this.element)?.blur();
        this.setPublic(!this.isPublic);
        return this.refreshKeepingRuling();
      case "retype":
        this.fillField(button.to, button.text);
        return this.refresh();
      case "giver":
        this.giver = String(button.giver);
        return this.refresh();
      case "give":
        return this.giveTypedClue(button);
      case "send":
        return this.sendPreparedTaps(button);
    }
  }

  /** Empty the fields for a new clue. Those marked data-kept took long to type, so they go only at a second Clear. */
  clearInTwoSteps() {
    const isFirstClear = this.inputs.some((input) => input.value && !("kept" in input.dataset));
    if (isFirstClear) this.clear();
    else this.clear("input[type=text]");
    this.inputs[0].focus();
  }

  /**
   * Change to another game's form, and remember that game on this device.
   * @param {string | undefined} gameName
   */
  switchGame(gameName) {
    this.clear();
    store.set(LAST_GAME_KEY, gameName);
    this.showFormOfGame(gameName);
    this.open();
  }

  /**
   * Send a button's tap with the typed clue, and close the check. The texts are added here, since a
   * secret one is never part of the table's HTML. data-fills says which field fills which part of the tap.
   * @param {DOMStringMap} button
   */
  giveTypedClue({ givesTap, fills, then }) {
    const { typed } = this.buildRequest();
    const tap = JSON.parse(String(givesTap));
    for (const [part, fieldName] of Object.entries(JSON.parse(String(fills)))) tap[part] = typed[fieldName];
    this.removeRuling();
    this.view.taps.send(tap, tap.text, { choiceAfter: then, clueAfter: tap.text.trim() });
    this.view.overlays.closePanel();
  }

  /**
   * Send the taps that the table has listed in a button's data-sends. Then close the check, unless it has data-stays.
   * @param {DOMStringMap} button
   */
  sendPreparedTaps({ sends, stays }) {
    this.removeRuling();
    for (const { tap, name } of JSON.parse(String(sends))) this.view.taps.send(tap, name);
    if (stays === undefined) this.view.overlays.closePanel();
    else this.refresh();
  }

  /** Return what the table needs for a ruling: the game, whose clue it is, whether it is public, and each field. */
  buildRequest() {
    /** @type {Record<string, string>} */
    const typed = {
      kind: String(this.form.dataset.kind),
      choice: this.giver || String(this.view.optimistic.choice ?? ""),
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

  /** Ask for the ruling again while it stays on screen, since the text has not changed. */
  refreshKeepingRuling() {
    return super.refresh();
  }

  /** Take the ruling off the screen, and disable the buttons that came with it. A message of failure stays. */
  removeRuling() {
    const ruling = find(this.form, ".check-ruling");
    if (ruling.dataset.ruling !== "trouble") {
      delete ruling.dataset.ruling;
      ruling.replaceChildren();
    }
    for (const note of findAll(this.form, ".check-beside")) note.textContent = "";
    find(this.form, ".check-moves").inert = true;
  }

  /**
   * Say, in the ruling's place, why there is no ruling.
   * @param {Answer} answer
   */
  showFailure({ trouble, notice, lost }) {
    const { texts } = this.view;
    this.recordsWhenRuled = false;
    const ruling = find(this.form, ".check-ruling");
    ruling.dataset.ruling = "trouble";
    const whyLost = lost === "unpaired" ? texts.noRulingUnpaired : texts.noRuling;
    setText(ruling, trouble ?? notice ?? whyLost);
    find(this.form, ".check-moves").replaceChildren();
  }

  /**
   * Show a ruling, and record the clue if Enter asked for that. If the answer reveals a field that
   * holds text, the ruling was made without that text, so it is asked for again.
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
    const recordButton = this.recordsWhenRuled ? find(this.form, "[data-on-enter]") : null;
    this.recordsWhenRuled = false;
    if (recordButton) this.handleButton({ ...recordButton.dataset });
  }
}
