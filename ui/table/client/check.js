// The clue check. It knows no rules.

import { all, focused, one, write } from "./dom.js";
import { morph } from "./morph.js";
import { Panel } from "./panel.js";
import { store } from "./store.js";

export class ClueCheck extends Panel {
  /** The side that the table has said gave the clue, until the game moves. */
  giver = "";
  /** Enter was pressed on a clue whose ruling is still on its way. */
  isEntered = false;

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
      else inputs[(place + 1) % inputs.length].focus();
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

  open() {
    super.open();
    this.inputs[0].focus();
    this.ask();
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
    this.form.classList.remove("is-shown", "is-giving");
    this.ask();
  }

  /** @param {DOMStringMap} button */
  act({ act, to, text, giver, sends, stays }) {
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
      this.form.classList.toggle("is-shown");
    } else if (act === "retype") {
      Object.assign(one(this.form, `[data-field=${to}]`), { value: text });
      this.ask();
    } else if (act === "give" && !to) {
      focused(this.element)?.blur();
      this.form.classList.add("is-giving");
    } else if (act === "give") {
      const texts = ["clue", "quest"].map((name) => this.inputs.find(({ dataset }) => dataset.field === name)?.value);
      this.withdraw();
      this.pad.send({ do: "give", seat: Number(to), texts }, String(texts[0]), { choiceAfter: to });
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
    const typed = { kind: String(this.form.dataset.kind), choice: this.giver || String(this.pad.choice ?? "") };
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
