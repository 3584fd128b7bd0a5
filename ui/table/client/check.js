// The clue check. It knows no rules.

import { all, focused, one, write } from "./dom.js";
import { morph } from "./morph.js";
import { Panel } from "./panel.js";
import { store } from "./store.js";
import { fieldsNamed } from "./typing.js";

// A TV shows a ruling only while this device keeps asking for that.
const KEEP_SHOWING_MS = 500;

export class ClueCheck extends Panel {
  /** The side that the table has said gave the clue, until the game moves. */
  giver = "";
  /** Enter was pressed on a clue whose ruling is still on its way. */
  isEntered = false;
  showingTimer = 0;

  /** @param {ConstructorParameters<typeof Panel>} where */
  constructor(...where) {
    super(...where);
    const { element, pad } = this;
    pad.on(element, "input", () => {
      this.isEntered = false;
      this.ask();
    });
    pad.on(element, "keydown", (event) => {
      const { inputs } = this;
      const place = inputs.indexOf(/** @type {HTMLInputElement} */ (event.target));
      if (event.key !== "Enter" || event.isComposing || place < 0) return;
      this.isEntered = "records" in inputs[place].dataset;
      if (this.isEntered) this.ask();
      else if (inputs[place + 1]) inputs[place + 1].focus();
      else inputs[place].blur(); // The keyboard drops, and uncovers the buttons.
    });
    // The browser may keep a page that was left, and bring it back as it was.
    pad.on(window, "pagehide", () => this.clear());
    this.showKind(store.recall("CheckedKind"));
  }

  get form() {
    return one(this.element, ".clue-check:not([hidden])");
  }

  /** @returns {HTMLInputElement[]} */
  get inputs() {
    return all(this.form, ".check-field:not([hidden]) input");
  }

  /** @param {unknown} kind */
  showKind(kind) {
    const forms = all(this.element, ".clue-check");
    if (!forms.some((form) => form.dataset.kind === kind)) return;
    for (const form of forms) form.hidden = form.dataset.kind !== kind;
  }

  /** @param {DOMStringMap} [button] With data-shows, it opens turned to the table, on the texts of those fields. */
  open({ shows } = {}) {
    super.open();
    if (!shows) this.inputs[0].focus();
    for (const [name, id] of Object.entries(JSON.parse(shows ?? "{}"))) {
      this.fill(name, fieldsNamed(this.pad.stage, id)[0].value);
    }
    this.turnToTable(Boolean(shows));
    this.ask();
  }

  /**
   * @param {string | undefined} name
   * @param {string | undefined} text
   */
  fill(name, text) {
    Object.assign(one(this.form, `[data-field=${name}]`), { value: text });
  }

  get isShown() {
    return this.form.classList.contains("is-shown");
  }

  /** @param {boolean} isShown */
  turnToTable(isShown) {
    this.form.classList.toggle("is-shown", isShown);
    clearInterval(this.showingTimer);
    if (!isShown) return;
    this.showingTimer = window.setInterval(() => this.isAsking || super.ask(), KEEP_SHOWING_MS);
  }

  changed() {
    this.giver = "";
    super.changed();
  }

  close() {
    focused(this.element)?.blur();
    super.close();
    this.giver = "";
    this.clear();
    one(this.form, ".check-moves").replaceChildren();
  }

  clear(fields = "input:not([data-kept])") {
    this.isEntered = false;
    for (const input of all(this.form, fields)) Object.assign(input, { value: "" });
    this.turnToTable(false);
    this.ask();
  }

  /** @param {DOMStringMap} button */
  act({ act, to, text, giver, sends, stays, givesTap, fills, then }) {
    if (act === "clear") {
      // The words on the table took long to type, so they go only at a second Clear.
      const isTyped = this.inputs.some((input) => input.value && !("kept" in input.dataset));
      this.clear(isTyped ? undefined : "input[type=text]");
      this.inputs[0].focus();
    } else if (act === "switch") {
      this.clear();
      store.keep("CheckedKind", to);
      this.showKind(to);
      this.open();
    } else if (act === "show") {
      focused(this.element)?.blur();
      this.turnToTable(!this.isShown);
      super.ask();
    } else if (act === "retype") {
      this.fill(to, text);
      this.ask();
    } else if (act === "give") {
      const { typed } = this.question();
      this.withdraw();
      const tap = JSON.parse(String(givesTap));
      for (const [part, field] of Object.entries(JSON.parse(String(fills)))) tap[part] = typed[field];
      this.pad.send(tap, tap.text, { choiceAfter: then, clueAfter: tap.text.trim() });
      this.pad.closePanel();
    } else if (giver) {
      this.giver = giver;
      this.ask();
    } else if (sends) {
      this.withdraw();
      for (const { tap, name } of JSON.parse(sends)) this.pad.send(tap, name);
      if (stays === undefined) this.pad.closePanel();
      else this.ask();
    }
  }

  question() {
    /** @type {Record<string, string>} */
    const typed = {
      kind: String(this.form.dataset.kind),
      choice: this.giver || String(this.pad.foresight.choice ?? ""),
      shown: this.isShown ? "yes" : "",
    };
    /** @type {HTMLInputElement[]} */
    const inputs = all(this.form, "label:not([hidden]) > input");
    for (const { dataset, type, checked, value } of inputs) {
      typed[String(dataset.field)] = type === "checkbox" && !checked ? "" : value;
    }
    return { typed };
  }

  ask() {
    this.withdraw();
    return super.ask();
  }

  /** The old ruling goes before the browser can paint the new text beside it. */
  withdraw() {
    const ruling = one(this.form, ".check-ruling");
    if (ruling.dataset.ruling !== "trouble") {
      delete ruling.dataset.ruling;
      ruling.replaceChildren();
    }
    for (const beside of all(this.form, ".check-beside")) beside.textContent = "";
    one(this.form, ".check-moves").inert = true;
  }

  /** @param {import("./protocol.js").Answer} unanswered */
  complain({ trouble, notice, lost }) {
    const { noRuling, noRulingUnpaired } = this.pad.texts;
    this.isEntered = false;
    const ruling = one(this.form, ".check-ruling");
    ruling.dataset.ruling = "trouble";
    write(ruling, trouble ?? notice ?? (lost === "unpaired" ? noRulingUnpaired : noRuling));
    one(this.form, ".check-moves").replaceChildren();
  }

  /** @param {import("./protocol.js").Answer} answer */
  show({ html = "" }) {
    const heard = this.inputs;
    morph(this.form, html);
    const hasUnheardText = this.inputs.some((input) => input.value && !heard.includes(input));
    if (hasUnheardText) return void this.ask();
    const record = this.isEntered && one(this.form, "[data-on-enter]");
    this.isEntered = false;
    if (record) this.act({ ...record.dataset });
  }
}
