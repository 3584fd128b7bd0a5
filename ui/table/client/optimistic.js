// Optimistic updates: what a game's screen will say once its queued taps have been answered. Quick
// taps, and play with the server out of reach, go on from this. No rules are needed, since the HTML
// says where things stand and what each button leads to. README.md lists those attributes.
//
// In the HTML and in taps, `choice` is the clue giver: the number of a seat or a side. For example, the screen
// has data-choice="0" and the player taps a button with data-then="1". Until that tap is answered the predicted
// clue giver is 1, so painting.js shows what has data-when="1", and the next tap is sent with choice 1.

/** @import { Tap } from "./protocol.js" */
/** @import { OutgoingTap, QueuedTap } from "./outbox.js" */

/**
 * Return the unanswered taps that will still count, once each Undo among them has cancelled a tap and each
 * Redo has restored one: [a, b, Undo] gives [a]. An Undo or a Redo of an answered tap stays in the list.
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
 * Say whether an unanswered tap is predicted to start a new go, with no clue and no attempts. Any tap that
 * says who gives the clue next (its `choiceAfter`) does, unless it also gives that clue.
 * @param {QueuedTap} queued
 */
const startsNewGo = (queued) => queued.choiceAfter !== undefined && queued.clueAfter === undefined;

/** The state of play that the last answer and the queued taps together lead to. */
export class OptimisticState {
  /**
   * Prepare to predict the state of play, so that the screen can respond before the table has answered.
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

  /**
   * The number of the seat or the side that gives the clue, or null if the players have yet to choose.
   * The last unanswered tap that changes it (by `choiceAfter`) overrides what the table has confirmed.
   */
  get clueGiver() {
    const lastChoosingTap = this.pendingTaps.findLast((queued) => queued.choiceAfter !== undefined);
    const clueGiver = lastChoosingTap?.choiceAfter ?? this.confirmed.choice;
    return clueGiver ? Number(clueGiver) : null;
  }

  /** How many wrong attempts at the quest the present go has had: those confirmed, plus those in unanswered taps. */
  get wrongAttempts() {
    const confirmedAttempts = this.tapThatStartedGo ? 0 : Number(this.confirmed.tried ?? 0);
    const queuedAttempts = this.tapsOfThisGo.filter((queued) => queued.isTry).length;
    return confirmedAttempts + queuedAttempts;
  }

  /** The present go's clue, or "". One in an unanswered tap overrides the one that the table has confirmed. */
  get clue() {
    const lastClueTap = this.tapsOfThisGo.findLast((queued) => queued.clueAfter !== undefined);
    const confirmedClue = this.tapThatStartedGo ? "" : this.confirmed.clue;
    return lastClueTap?.clueAfter ?? confirmedClue ?? "";
  }

  /** Whether the present go has a clue or a wrong attempt, after which its setter can no longer be changed. */
  get hasGoBegun() {
    return Boolean(this.clue || this.wrongAttempts);
  }

  /**
   * Whether the players may still pick another clue giver, so that "Another setter" is shown. They may not once the
   * go has begun. Nor may they if the rules picked this one: because nobody else is possible, or because an
   * unanswered tap ended the last go and this player is next.
   */
  get mayChangeClueGiver() {
    const isForced = this.tapThatStartedGo ? this.tapThatStartedGo.endsGo : "onlyChoice" in this.confirmed;
    return !isForced && !this.hasGoBegun;
  }

  /**
   * Predict from a button's attributes what its tap will do: who gives the clue afterwards (`choiceAfter`), what
   * the clue is, whether the go ends, and whether it is a wrong attempt (`isTry`). This is queued with the tap, so
   * that the screen can show the effect before the table answers. For example, "Wrong attempt" has data-tries="2"
   * and data-ends: its second tap leaves no clue giver, and that ends the go. data-then="1" makes seat 1 the clue
   * giver, and data-then="" nobody.
   * @param {Tap} tap
   * @param {DOMStringMap} buttonData
   * @returns {Partial<OutgoingTap>}
   */
  predictEffects(tap, { then: namedClueGiver, tries: attemptLimit, ends, givesClue }) {
    const isWrongAttempt = Boolean(attemptLimit);
    const isLastAttempt = isWrongAttempt && this.wrongAttempts + 1 >= Number(attemptLimit);
    const clearsClueGiver = isLastAttempt || namedClueGiver === "";
    const mayEndGo = ends !== undefined;
    const endsGo = mayEndGo && clearsClueGiver;
    let choiceAfter = namedClueGiver;
    if (endsGo) choiceAfter = this.clueGiverAfter(String(tap.choice));
    else if (clearsClueGiver) choiceAfter = "";
    const clueAfter = givesClue === undefined ? undefined : String(tap.text).trim();
    return { choiceAfter, clueAfter, endsGo, isTry: isWrongAttempt };
  }

  /**
   * Predict who gives the next clue when the present go ends, or return "" if the players will have to choose.
   * The client knows no rules, so the screen's data-next-choices has a lookup table for each go to come, and
   * they repeat. With [{"0": "1"}, {}], seat 1 follows seat 0, and after that go the players choose.
   * @param {string} clueGiver The number of the seat or the side whose go ends.
   */
  clueGiverAfter(clueGiver) {
    /** @type {Record<string, string>[]} */
    const lookups = JSON.parse(this.confirmed.nextChoices ?? "[{}]");
    const goesEnded = this.pendingTaps.filter((queued) => queued.endsGo).length;
    const successors = lookups[goesEnded % lookups.length];
    return successors[clueGiver] ?? "";
  }
}
