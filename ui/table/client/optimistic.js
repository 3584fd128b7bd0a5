// Optimistic updates: what a game's screen will say once its queued taps have been answered. Quick
// taps, and play with the server out of reach, go on from this. No rules are needed, since the HTML
// says where things stand and what each button leads to. README.md lists those attributes.
//
// The "choice" is the seat or the side that gives the clue. For example, the screen has data-choice="0"
// and the player taps a button with data-then="1". Until that tap is answered the predicted choice is 1,
// so painting.js shows what has data-when="1", and the next tap is sent with choice 1.

/** @import { Tap } from "./protocol.js" */
/** @import { OutgoingTap, QueuedTap } from "./outbox.js" */

/**
 * Return the taps that are left once each Undo among them has cancelled a tap, and each Redo restored one.
 * An Undo or a Redo of something that the table has already answered stays in the list.
 * @param {QueuedTap[]} queue
 */
function applyUndos(queue) {
  /** @type {QueuedTap[]} */
  const remaining = [];
  /** @type {QueuedTap[]} */
  const undone = [];
  for (const queued of queue) {
    if (queued.tap.do === "undo" && remaining.length) undone.push(...remaining.splice(-1));
    else if (queued.tap.do === "redo" && undone.length) remaining.push(...undone.splice(-1));
    else remaining.push(queued);
  }
  return remaining;
}

/**
 * Say whether a tap leads to a new go, with no clue and no attempts.
 * Any tap that sets the choice does, unless it gives a clue.
 * @param {QueuedTap} queued
 */
const startsNewGo = (queued) => queued.choiceAfter !== undefined && queued.clueAfter === undefined;

/** The state of play that the last answer and the queued taps together lead to. */
export class OptimisticState {
  /**
   * @param {DOMStringMap} confirmed The data- attributes of the screen, as the table last drew it.
   * @param {QueuedTap[]} queue The taps that were made on that screen and are not yet answered.
   */
  constructor(confirmed, queue) {
    this.confirmed = confirmed;
    this.pendingTaps = applyUndos(queue);
    const startIndex = this.pendingTaps.findLastIndex(startsNewGo);
    /** The queued tap that led to the go in play, or null if the screen already shows that go. */
    this.tapThatStartedGo = startIndex < 0 ? null : this.pendingTaps[startIndex];
    this.tapsOfThisGo = this.pendingTaps.slice(startIndex + 1);
  }

  /** The seat or the side that gives the clue, or null if that is not yet chosen. */
  get choice() {
    const lastChoosingTap = this.pendingTaps.findLast((queued) => queued.choiceAfter !== undefined);
    const choice = lastChoosingTap?.choiceAfter ?? this.confirmed.choice;
    return choice ? Number(choice) : null;
  }

  /** How many wrong attempts the go in play has had. */
  get wrongAttempts() {
    const confirmedAttempts = this.tapThatStartedGo ? 0 : Number(this.confirmed.tried ?? 0);
    return confirmedAttempts + this.tapsOfThisGo.filter((queued) => queued.isTry).length;
  }

  /** The clue of the go in play, or "". */
  get clue() {
    const lastClueTap = this.tapsOfThisGo.findLast((queued) => queued.clueAfter !== undefined);
    const confirmedClue = this.tapThatStartedGo ? "" : this.confirmed.clue;
    return lastClueTap?.clueAfter ?? confirmedClue ?? "";
  }

  /** Whether the go in play has a clue or an attempt. */
  get hasGoBegun() {
    return Boolean(this.clue || this.wrongAttempts);
  }

  /** Whether the players may still change the choice: the go has not begun, and the game did not force it. */
  get mayChooseAgain() {
    const isForced = this.tapThatStartedGo ? this.tapThatStartedGo.endsGo : "onlyChoice" in this.confirmed;
    return !isForced && !this.hasGoBegun;
  }

  /**
   * Return what a new tap will lead to, going by its button's attributes. This is queued with the tap.
   * @param {Tap} tap
   * @param {DOMStringMap} button
   * @returns {Partial<OutgoingTap>}
   */
  predictEffects(tap, { then, tries, ends, givesClue }) {
    const isTry = Boolean(tries);
    const isLastTry = isTry && this.wrongAttempts + 1 >= Number(tries);
    const clearsChoice = isLastTry || then === "";
    const endsGo = ends !== undefined && clearsChoice;
    let choiceAfter = then;
    if (endsGo) choiceAfter = this.choiceAfterGo(String(tap.choice));
    else if (clearsChoice) choiceAfter = "";
    const clueAfter = givesClue === undefined ? undefined : String(tap.text).trim();
    return { choiceAfter, clueAfter, endsGo, isTry };
  }

  /**
   * Return the choice that follows when the go in play ends, or "" if the players will have to choose.
   * The screen's data-next-choices has one lookup table for each go to come, and repeats when it runs out.
   * @param {string} choice That of the go that ends.
   */
  choiceAfterGo(choice) {
    /** @type {Record<string, string>[]} */
    const lookups = JSON.parse(this.confirmed.nextChoices ?? "[{}]");
    const goesEnded = this.pendingTaps.filter((queued) => queued.endsGo).length;
    return lookups[goesEnded % lookups.length][choice] ?? "";
  }
}
