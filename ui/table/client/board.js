// The editor of Duet's board. The table draws it; this keeps what is typed, and says which mode
// it is in: "grid", "typing" (the whole text), "card" (one word) or "reading" (a photo).

import { all, around, focused, one, write } from "./dom.js";
import { morph } from "./morph.js";
import { Panel } from "./panel.js";
import { store } from "./store.js";

/** @import { Answer, Kept } from "./protocol.js" */

export class BoardEditor extends Panel {
  mode = "grid";
  place = "";
  /** @type {{ act: string }[]} */
  acts = [];
  upload = new AbortController();

  /** @param {ConstructorParameters<typeof Panel>} where */
  constructor(...where) {
    super(...where);
    const { element, pad } = this;
    pad.on(element, "input", (event) => {
      if (around(event, "[data-part=typed]")) this.keep({ typed: this.part("typed").value, written: undefined });
      else if (around(event, "[data-part=word]")) this.writeCard();
      else return;
      this.ask();
    });
    pad.on(element, "keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && around(event, "[data-part=word]")) this.nextCard();
    });
    pad.on(element, "change", ({ target: picker }) => {
      if (!(picker instanceof HTMLInputElement) || !picker.files?.length) return;
      this.read(picker.files[0]);
      picker.value = ""; // so that the same picture can be chosen again
    });
    for (const type of ["resize", "scroll"]) pad.on(visualViewport ?? window, type, () => this.fitAboveKeyboard());
  }

  get editor() {
    return one(this.element, ".editor");
  }

  /** @param {string} name @returns {HTMLInputElement} */
  part(name) {
    return one(this.element, `[data-part=${name}]`);
  }

  get kept() {
    return /** @type {Kept} */ (store.recall(this.address) ?? {});
  }

  /** @param {Kept} changes */
  keep(changes) {
    store.keep(this.address, { ...this.kept, ...changes });
  }

  open() {
    super.open();
    this.fitAboveKeyboard();
    if (this.editor.dataset.mode !== "start") this.editor.dataset.mode = "grid";
    // Where typing is all that the first screen would offer, it begins at once.
    else if (one(this.editor, "[data-act=type]:first-child")) return this.act({ act: "type" });
    else this.acts.push({ act: "warm" });
    this.ask();
  }

  close() {
    focused(this.element)?.blur();
    super.close();
    this.upload.abort();
    Object.assign(this, { mode: "grid", acts: [] });
  }

  fitAboveKeyboard() {
    const view = visualViewport?.scale === 1 ? visualViewport : null;
    Object.assign(this.element.style, {
      top: view ? `${view.offsetTop}px` : "",
      height: view ? `${view.height}px` : "",
    });
  }

  /** @param {string} mode */
  enter(mode) {
    this.mode = mode;
    this.editor.dataset.mode = mode;
    this.ask();
  }

  /** @param {DOMStringMap} button */
  act({ act = "", place = "", word = "" }) {
    if (act === "edit") return this.editCard(place, word);
    if (act === "type") {
      this.part("typed").value = String(this.kept.typed ?? this.editor.dataset.text);
      this.enter("typing");
      return this.part("typed").focus();
    }
    if (act === "done" || act === "cancel") {
      if (this.mode === "card") this.writeCard();
      this.upload.abort();
      return this.enter("grid");
    }
    const isForAPhoto = act === "camera" || act === "gallery";
    this.acts.push({ act: isForAPhoto ? "warm" : act });
    this.ask();
    if (isForAPhoto) this.part(act).click();
  }

  /**
   * @param {string} place
   * @param {string} word
   */
  editCard(place, word) {
    const field = this.part("word");
    this.place = place;
    field.value = /** @type {Record<string, string> | undefined} */ (this.kept.written)?.[place] ?? word;
    this.enter("card");
    field.focus();
    field.select();
  }

  writeCard() {
    this.keep({ written: { ...(this.kept.written ?? {}), [this.place]: this.part("word").value } });
  }

  nextCard() {
    this.writeCard();
    const next = all(this.element, "[data-unsure]").find((card) => card.dataset.place !== this.place);
    if (next) this.act(next.dataset);
    else this.enter("grid");
  }

  /** @param {File} file */
  async read(file) {
    const { largestFile, tooHeavy } = this.editor.dataset;
    if (file.size > Number(largestFile)) return this.complain({ trouble: tooHeavy });
    this.upload = new AbortController();
    const { signal } = this.upload;
    /** @param {number} share */
    const onProgress = (share) => {
      if (share < 1) this.part("progress").setAttribute("value", String(share));
      else this.part("progress").removeAttribute("value");
    };
    this.mode = "reading";
    this.editor.dataset.mode = "reading";
    onProgress(0);
    const answer = await this.pad.host.send({ address: this.address, kept: this.kept }, { file, signal, onProgress });
    if (signal.aborted) return;
    this.mode = "grid";
    this.editor.dataset.mode = "grid";
    if (answer.html) this.show(answer);
    else this.complain(answer);
  }

  question() {
    return { kept: this.kept, acts: this.acts, typed: { mode: this.mode, place: this.place } };
  }

  /** @param {Answer} unanswered */
  complain({ trouble, notice }) {
    write(this.part("note"), trouble ?? notice ?? String(this.editor.dataset.away));
    this.part("note").classList.add("is-fault");
  }

  /** @param {Answer} answer */
  show({ html = "", kept = {}, send }) {
    this.acts = [];
    if (this.mode === "reading") return;
    if (Object.keys(kept).length) store.keep(this.address, kept);
    else store.forget(this.address);
    if (send?.tap) this.pad.send(send.tap, send.name);
    if (send) this.pad.closePanel();
    else morph(this.element, html);
  }
}
