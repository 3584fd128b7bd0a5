// The messages at the foot of a screen: a passing notice, the state of the connection, and the list of
// refused taps. Their sentences come with the frame, in the player's language.

import { find, setText } from "./dom.js";

/** @import { Answer, Texts } from "./protocol.js" */
/** @import { Outbox, RefusedTap } from "./outbox.js" */

const NOTICE_MS = 6000;
// A long notice stays for as long as it takes to read.
const READING_MS_PER_LETTER = 70;

/**
 * Fill in a sentence's placeholders: "{taps} taps" with { taps: 3 } gives "3 taps".
 * @param {string} sentence
 * @param {Record<string, unknown>} values
 */
const fillPlaceholders = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** Shows one screen's messages. */
export class Messages {
  noticeTimer = 0;

  /**
   * Find the elements at the foot of a screen in which its messages will be shown.
   * @param {HTMLElement} root The element that holds the screen and its frame.
   * @param {Texts} texts The messages' sentences in the player's language, by key.
   */
  constructor(root, texts) {
    this.texts = texts;
    this.connection = find(root, ".messages .link");
    this.notice = find(root, ".messages .notice");
    this.refusedTaps = find(root, ".messages .refused");
    this.pairAgainButton = find(root, ".pair-again");
  }

  /**
   * Show a notice for a while, in place of any other. "" removes the notice.
   * @param {string} text
   */
  showNotice(text, ms = Math.max(NOTICE_MS, text.length * READING_MS_PER_LETTER)) {
    setText(this.notice, text);
    clearTimeout(this.noticeTimer);
    if (text) this.noticeTimer = window.setTimeout(() => this.showNotice(""), ms);
  }

  /**
   * Bring the lasting messages up to date: why the table is not answering, and which taps it has refused.
   * @param {Answer} lastAnswer
   * @param {Outbox | null} outbox Null on a screen that takes no taps.
   */
  paint({ trouble, lost, starting }, outbox) {
    // `lost` says why the request never reached the table. `starting` is set while the pocket loads Python.
    const whyLost = lost ? this.texts[lost] : "";
    let status = trouble ?? starting ?? whyLost;
    if (status && outbox) status += ` ${this.describeQueue(outbox.queue.length)}`;
    setText(this.connection, status);
    this.connection.className = starting ? "starting" : "link"; // A start is no fault, so it is not red.
    this.pairAgainButton.toggleAttribute("hidden", lost !== "unpaired");
    this.listRefusedTaps(outbox?.refused ?? []);
  }

  /**
   * Return what to say of the queued taps during an outage: "3 taps are waiting.", or "Taps will wait." if none is.
   * @param {number} taps
   */
  describeQueue(taps) {
    const pluralForm = new Intl.PluralRules(this.texts.language).select(taps);
    const sentence = this.texts.waiting[pluralForm];
    return taps && sentence ? fillPlaceholders(sentence, { taps }) : this.texts.willWait;
  }

  /**
   * Show the player each queued tap that the table later refused, with its reason.
   * The list only grows or is emptied, so one of the right length is left alone.
   * @param {RefusedTap[]} refused
   */
  listRefusedTaps(refused) {
    const list = find(this.refusedTaps, "ul");
    if (list.children.length === refused.length) return;
    this.refusedTaps.hidden = !refused.length;
    list.replaceChildren();
    for (const tap of refused) {
      const item = document.createElement("li");
      item.textContent = fillPlaceholders(this.texts.refused, tap);
      list.append(item);
    }
  }
}
