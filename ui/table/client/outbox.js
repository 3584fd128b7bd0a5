// Taps that have not yet been answered. They are sent one at a time, in order, and again until
// they are. The table knows each by its id, so one that arrives twice counts once.

/** @import { Answer, Kept, Request, Store, Tap } from "./protocol.js" */

/**
 * @typedef {object} Letter What a screen hands in.
 * @property {string} address
 * @property {Tap} tap
 * @property {string} name What to call it if it is refused.
 * @property {string} [dialog]
 * @property {string} [opens] The dialog to draw with its answer, in place of the one that it was made in.
 * @property {boolean} [keeps] Whether it changes what the device keeps for its screen.
 * @property {string} [choiceAfter] This and the rest are the screen's own notes.
 * @property {string} [clueAfter]
 * @property {boolean} [endsGo]
 * @property {boolean} [isTry]
 * @property {boolean} [closes]
 * @property {string} [field]
 * @property {string[]} [texts]
 * @typedef {Letter & { key: string, waited: boolean }} Waiting
 * @typedef {{ name: string, why: string }} Refused
 */

export const KEPT = "Kept";
const RETRY_MS = 400;
// Each tap has a key of its own, so that two tabs never write over each other's.
const TAP = "Tap.";

const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(10)), (n) => "bcdfghjkmnpqrstv"[n % 16]).join("");

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export class Outbox {
  /** @type {(item: Waiting, answer: Answer) => void} */
  onAnswer = () => {};
  answered = 0;
  isSending = false;

  /**
   * @param {(request: Request) => Promise<Answer>} send
   * @param {Store} store
   */
  constructor(send, store, retryMs = RETRY_MS) {
    this.send = send;
    this.store = store;
    this.retryMs = retryMs;
    const keys = store.keys().filter((key) => key.startsWith(TAP));
    /** @type {Waiting[]} */
    this.waiting = keys.sort().map((key) => ({ .../** @type {Letter} */ (store.recall(key)), key, waited: true }));
    /** Taps that were refused out of sight. They stay on screen until they are dismissed. */
    this.refused = /** @type {Refused[]} */ (store.recall("Refused") ?? []);
    // After a reload, new taps follow on from those that still wait.
    this.device = String(this.waiting.at(-1)?.tap.device ?? randomId());
    this.drain();
  }

  /** @param {Tap} tap */
  signed(tap) {
    return { ...tap, device: this.device, id: randomId() };
  }

  /** @param {Letter} letter */
  add(letter) {
    const tap = this.signed(letter.tap);
    // By the clock, unless that has been set back.
    const order = Math.max(Date.now(), Number(this.waiting.at(-1)?.key.split(".")[1] ?? 0) + 1);
    const key = `${TAP}${String(order).padStart(15, "0")}.${tap.id}`;
    const item = { ...letter, tap, key, waited: Boolean(this.waiting[0]?.waited) };
    this.store.keep(key, item);
    this.waiting.push(item);
    this.drain();
  }

  dismiss() {
    this.refused = [];
    this.store.forget("Refused");
  }

  async drain() {
    if (this.isSending) return;
    this.isSending = true;
    while (this.waiting.length) {
      const item = this.waiting[0];
      const isAnsweredInAnotherTab = !this.store.recall(item.key);
      const answer = isAnsweredInAnotherTab ? {} : await this.send(this.requestFor(item));
      const isUnanswered = answer.trouble || answer.lost;
      if (isUnanswered) for (const behind of this.waiting) behind.waited = true;
      else this.settle(item, answer);
      try {
        this.onAnswer(item, answer);
      } catch (fault) {
        reportError(fault); // The taps behind it must still be sent.
      }
      if (isUnanswered) await pause(this.retryMs);
    }
    this.isSending = false;
  }

  /** @param {Waiting} item */
  requestFor({ address, tap, dialog, opens, keeps }) {
    const kept = keeps ? /** @type {Kept} */ (this.store.recall(KEPT) ?? {}) : undefined;
    return { address, tap, dialog: opens ?? dialog, kept };
  }

  /**
   * @param {Waiting} item
   * @param {Answer} answer
   */
  settle(item, answer) {
    this.waiting.shift();
    this.answered += 1;
    const isFirstToHear = Boolean(this.store.recall(item.key));
    if (answer.kept && isFirstToHear) this.store.keep(KEPT, answer.kept);
    if (answer.notice && (item.waited || answer.stale)) {
      this.refused.push({ name: item.name, why: answer.notice });
      this.store.keep("Refused", this.refused);
    }
    this.store.forget(item.key);
  }
}
