// What is said over the screen. The sentences come with the frame.

import { one, write } from "./dom.js";

const NOTICE_MS = 6000;
// A long notice stays for as long as it takes to read.
const MS_A_LETTER = 70;

/**
 * @param {string} text
 * @param {Record<string, unknown>} values
 */
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

export class Messages {
  timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {import("./protocol.js").Texts} texts
   */
  constructor(root, texts) {
    this.texts = texts;
    this.link = one(root, ".messages .link");
    this.notice = one(root, ".messages .notice");
    this.refused = one(root, ".messages .refused");
    this.again = one(root, ".pair-again");
  }

  /** @param {string} text */
  say(text, ms = Math.max(NOTICE_MS, text.length * MS_A_LETTER)) {
    write(this.notice, text);
    clearTimeout(this.timer);
    if (text) this.timer = window.setTimeout(() => this.say(""), ms);
  }

  /**
   * @param {import("./protocol.js").Answer & { starting?: string }} last The last answer, or what came in its place.
   * @param {import("./outbox.js").Outbox | null} outbox None on a screen that takes no taps.
   */
  paint({ trouble, lost, starting }, outbox) {
    const { texts } = this;
    let link = trouble ?? starting ?? (lost && texts[lost]) ?? "";
    if (link && outbox) {
      const taps = outbox.waiting.length;
      const form = texts.waiting[new Intl.PluralRules(texts.language).select(taps)];
      link += ` ${taps && form ? fill(form, { taps }) : texts.willWait}`;
    }
    write(this.link, link);
    this.link.className = starting ? "starting" : "link"; // A start is no fault, so it is not red.
    this.again.toggleAttribute("hidden", lost !== "unpaired");

    const [refused, list] = [outbox?.refused ?? [], one(this.refused, "ul")];
    if (list.children.length === refused.length) return;
    this.refused.hidden = !refused.length;
    const lines = refused.map((tap) => fill(texts.refused, tap));
    list.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  }
}
