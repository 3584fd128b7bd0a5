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

  get said() {
    const [clue, quest] = ["clue", "quest"].map((name) => this.inputs.find((input) => input.dataset.field === name));
    return { clue: clue?.value.trim() ?? "", quest: quest?.value.trim() ?? "" };
  }

  /** Whether the text on screen has a ruling that lets it be given, in a game that keeps it. */
  get mayBeGiven() {
    const { ruling = "illegal" } = one(this.form, ".check-ruling").dataset;
    return ruling !== "illegal" && Boolean(one(this.form, ".check-whose:not([hidden])"));
  }

  /** The place that Close keeps the clue for. */
  get likeliest() {
    const open = all(this.form, "[data-place]").map(({ dataset }) => String(dataset.place));
    return this.mayBeGiven ? this.pad.checked.likeliest(this.said, this.pad.places, open) : undefined;
  }

  close() {
    const { likeliest, pad } = this;
    if (likeliest) pad.checked.keep(likeliest, this.said);
    else if (this.mayBeGiven) pad.checked.doubt(pad.places);
    focused(this.element)?.blur();
    super.close();
    this.giver = "";
    this.clear();
    one(this.form, ".check-moves").replaceChildren();
  }

  clear(fields = "input:not([data-kept])") {
    this.isEntered = false;
    for (const input of all(this.form, fields)) Object.assign(input, { value: "" });
    this.form.classList.remove("is-shown");
    this.ask();
  }

  /** @param {DOMStringMap} button */
  act({ act, to, text, giver, sends, stays, place }) {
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
    } else if (act === "keep" || act === "add") {
      const { said, pad } = this;
      if (place) pad.checked.keep(place, said);
      else pad.send({ do: "clue", go: Number(to), texts: [said.clue, said.quest] }, said.clue);
      this.withdraw();
      pad.closePanel();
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
    one(this.form, "[data-also]")?.removeAttribute("data-also");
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
    this.markWhose();
    const record = this.isEntered && one(this.form, "[data-on-enter]");
    this.isEntered = false;
    if (record) this.act({ ...record.dataset });
  }

  markWhose() {
    const whose = one(this.form, ".check-whose");
    if (!whose) return;
    whose.hidden = Object.values(this.said).some(({ length }) => length > Number(whose.dataset.longest));
    const { likeliest } = this;
    for (const button of all(whose, "[data-place]")) {
      const isLikeliest = button.dataset.place === likeliest;
      button.setAttribute("aria-pressed", String(isLikeliest));
      // The keyboard may cover the names, but never Close.
      if (isLikeliest) one(this.form, "[data-act=close]").dataset.also = button.dataset.closing;
    }
  }
}
