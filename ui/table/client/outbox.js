// The queue of taps that the table has not yet answered. They are stored on the device and sent one
// at a time, in order, and again until they are answered. The table knows each by its id, so one that
// arrives twice counts once.

import { pause } from "./dom.js";

/** @import { Answer, Draft, Request, Store, Tap } from "./protocol.js" */

/**
 * A tap, with what the client needs to send it and to show it while it waits. It is stored as it
 * stands, and an earlier release may have queued it, so these names never change.
 * @typedef {object} OutgoingTap
 * @property {string} address The screen that it was made on.
 * @property {Tap} tap
 * @property {string} name What to call it for the player, as when it is refused.
 * @property {string} [dialog] The dialog that it was made in.
 * @property {string} [opens] The dialog to draw with its answer, in place of that one.
 * @property {boolean} [closes] Whether its dialog closes once it has counted.
 * @property {boolean} [keeps] Whether it is sent with the device's draft, and changes it.
 * @property {string} [field] The ids of the fields whose text it carries.
 * @property {string[]} [texts] Their texts, to put back if it is refused.
 * @property {string} [choiceAfter] This and the next three are its predicted effects: see optimistic.js.
 * @property {string} [clueAfter]
 * @property {boolean} [endsGo]
 * @property {boolean} [isTry]
 */

/**
 * `key` is its key in the store. `waited` says that it was held up by an outage or a reload.
 * @typedef {OutgoingTap & { key: string, waited: boolean }} QueuedTap
 */

/** @typedef {{ name: string, why: string }} RefusedTap */

export const DRAFT_KEY = "Kept";
const REFUSED_KEY = "Refused";
// Each tap has a key of its own, "Tap.ORDER.ID", so that two tabs never write over each other's.
const TAP_KEY_PREFIX = "Tap.";
const RETRY_MS = 400;

/** Return ten random letters, as the id of a tap or a device. */
function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => "bcdfghjkmnpqrstv"[byte % 16]).join("");
}

/**
 * Return the draft that this device holds for the table, such as a half-filled set-up. It may be empty.
 * @param {Store} store
 */
export const storedDraft = (store) => /** @type {Draft} */ (store.get(DRAFT_KEY) ?? {});

/** Holds taps until they are answered, and sends them in order. */
export class Outbox {
  /** Is called after each attempt to send a tap. @type {(queued: QueuedTap, answer: Answer) => void} */
  onAnswer = () => {};
  /** How many taps have been answered. A caller compares it before and after a request of its own. */
  answerCount = 0;
  isSending = false;

  /**
   * Take over the unanswered taps that were stored before the page was last closed, and start sending them.
   * @param {(request: Request) => Promise<Answer>} send Passes a request to the table.
   * @param {Store} store Where the taps outlast a reload: localStorage.
   * @param {number} [retryMs] How long to wait before an unanswered tap is sent again.
   */
  constructor(send, store, retryMs = RETRY_MS) {
    this.send = send;
    this.store = store;
    this.retryMs = retryMs;
    const keys = store.keys().filter((key) => key.startsWith(TAP_KEY_PREFIX));
    /** @type {QueuedTap[]} */
    this.queue = keys.sort().map((key) => {
      const storedTap = /** @type {OutgoingTap} */ (store.get(key));
      return { ...storedTap, key, waited: true };
    });
    /** Taps that were refused after the player had moved on. They stay on screen until they are dismissed. */
    this.refused = /** @type {RefusedTap[]} */ (store.get(REFUSED_KEY) ?? []);
    // Keep the device id of any waiting taps, or the table would take them for another device's moves, and
    // refuse our new taps as stale.
    this.deviceId = String(this.queue.at(-1)?.tap.device ?? randomId());
    this.sendAll();
  }

  /**
   * Return the tap with this device's id and a new id of its own, by which the table counts it once.
   * @param {Tap} tap
   */
  withIds(tap) {
    return { ...tap, device: this.deviceId, id: randomId() };
  }

  /**
   * Put a tap at the end of the queue, store it so that it outlasts a reload, and start sending.
   * Behind a tap that an outage has held up, it is marked as `waited` too, since its answer will be late.
   * @param {OutgoingTap} outgoing
   */
  add(outgoing) {
    const tap = this.withIds(outgoing.tap);
    const key = this.nextKey(tap.id);
    const isBehindDelayedTap = Boolean(this.queue[0]?.waited);
    const queued = { ...outgoing, tap, key, waited: isBehindDelayedTap };
    this.store.set(key, queued);
    this.queue.push(queued);
    this.sendAll();
  }

  /**
   * Return a store key that sorts after those of all queued taps, even if the clock has been set back.
   * @param {string} tapId
   */
  nextKey(tapId) {
    const lastKey = this.queue.at(-1)?.key; // "Tap.ORDER.ID"
    const lastOrder = Number(lastKey?.split(".")[1] ?? 0);
    const order = Math.max(Date.now(), lastOrder + 1);
    return `${TAP_KEY_PREFIX}${String(order).padStart(15, "0")}.${tapId}`;
  }

  /** Forget the refused taps, which the player has now read. */
  dismissRefused() {
    this.refused = [];
    this.store.remove(REFUSED_KEY);
  }

  /**
   * Send the queued taps to the table in order, and repeat each until it is answered, so that an outage
   * loses none. Only one such loop runs at a time.
   */
  async sendAll() {
    if (this.isSending) return;
    this.isSending = true;
    while (this.queue.length) {
      const queued = this.queue[0];
      const wasAnsweredInAnotherTab = !this.store.get(queued.key);
      const answer = wasAnsweredInAnotherTab ? {} : await this.send(this.buildRequest(queued));
      const mustRetry = answer.trouble || answer.lost;
      if (mustRetry) {
        for (const delayed of this.queue) delayed.waited = true;
      } else {
        this.removeAnswered(queued, answer);
      }
      try {
        this.onAnswer(queued, answer);
      } catch (error) {
        reportError(error); // The taps behind it must still be sent.
      }
      if (mustRetry) await pause(this.retryMs);
    }
    this.isSending = false;
  }

  /**
   * Build a queued tap's request. The draft is read only now, since the tap before may have changed it.
   * @param {QueuedTap} queued
   */
  buildRequest({ address, tap, dialog: dialogAtTap, opens: dialogToOpen, keeps: usesDraft }) {
    const draft = usesDraft ? storedDraft(this.store) : undefined;
    return { address, tap, dialog: dialogToOpen ?? dialogAtTap, kept: draft };
  }

  /**
   * Take an answered tap off the queue, and store any draft that came with the answer. If the tap was refused
   * after a delay or as out of date, put it on a list that stays on screen: the player has moved on, and
   * would miss a passing notice.
   * @param {QueuedTap} queued
   * @param {Answer} answer
   */
  removeAnswered(queued, answer) {
    this.queue.shift();
    this.answerCount += 1;
    // If another tab had the answer first, it may have stored a newer draft since.
    const isFirstTabAnswered = Boolean(this.store.get(queued.key));
    const { kept: draft, notice: refusal } = answer;
    if (draft && isFirstTabAnswered) this.store.set(DRAFT_KEY, draft);
    const isLate = queued.waited || answer.stale;
    if (refusal && isLate) {
      this.refused.push({ name: queued.name, why: refusal });
      this.store.set(REFUSED_KEY, this.refused);
    }
    this.store.remove(queued.key);
  }
}
