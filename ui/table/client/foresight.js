// What a game's screen will say once the taps that still wait have been answered. With the server
// out of reach, play goes on from this. The buttons tell it what they lead to:
//   data-then="2"      the choice once that tap has counted
//   data-tries="2"     so many of these taps end the choice
//   data-ends          it ends a go. The screen's data-next-choices says who is next.
//   data-gives-clue    its text is the clue of the go in play
// The screen tells it where things stand: data-choice, data-tried, data-clue, and data-only-choice
// if no other choice is possible.

/** @import { Tap } from "./protocol.js" */
/** @import { Letter, Waiting } from "./outbox.js" */

/**
 * The taps that are left once each Undo and Redo among them has done its work.
 * @param {Waiting[]} waiting
 */
function standing(waiting) {
  /** @type {Waiting[]} */
  const taps = [];
  /** @type {Waiting[]} */
  const undone = [];
  for (const item of waiting) {
    if (item.tap.do === "undo" && taps.length) undone.push(...taps.splice(-1));
    else if (item.tap.do === "redo" && undone.length) taps.push(...undone.splice(-1));
    else taps.push(item);
  }
  return taps;
}

/** Whether a tap leaves the go in play behind. Giving its clue does not. @param {Waiting} item */
const leavesTheGo = (item) => item.choiceAfter !== undefined && item.clueAfter === undefined;

export class Foresight {
  /**
   * @param {DOMStringMap} screen
   * @param {Waiting[]} waiting That screen's taps.
   */
  constructor(screen, waiting) {
    this.screen = screen;
    this.pending = standing(waiting);
    const last = this.pending.findLastIndex(leavesTheGo);
    /** The tap that led to the go in play, unless the screen already shows that go. */
    this.goBegunBy = last < 0 ? null : this.pending[last];
    this.tapsOfThisGo = this.pending.slice(last + 1);
  }

  /** Who sets, or gives the clue. */
  get choice() {
    const choice = this.pending.findLast((item) => item.choiceAfter !== undefined)?.choiceAfter ?? this.screen.choice;
    return choice ? Number(choice) : null;
  }

  /** How many wrong attempts the go in play has had. */
  get tried() {
    const counted = this.goBegunBy ? 0 : Number(this.screen.tried ?? 0);
    return counted + this.tapsOfThisGo.filter((item) => item.isTry).length;
  }

  /** The clue of the go in play, or nothing. */
  get clue() {
    const counted = this.goBegunBy ? "" : (this.screen.clue ?? "");
    return this.tapsOfThisGo.findLast((item) => item.clueAfter !== undefined)?.clueAfter ?? counted;
  }

  get hasGoBegun() {
    return Boolean(this.clue || this.tried);
  }

  get mayChooseAgain() {
    const isOnlyChoice = this.goBegunBy ? this.goBegunBy.endsGo : "onlyChoice" in this.screen;
    return !isOnlyChoice && !this.hasGoBegun;
  }

  /**
   * What to remember of a new tap, so that later foresight can allow for it.
   * @param {Tap} tap
   * @param {DOMStringMap} button
   * @returns {Partial<Letter>}
   */
  notesOn(tap, { then, tries, ends, givesClue }) {
    const isLastTry = Boolean(tries) && this.tried + 1 >= Number(tries);
    const choice = isLastTry ? "" : then;
    const endsGo = ends !== undefined && choice === "";
    const nextChoices = JSON.parse(this.screen.nextChoices ?? "[{}]");
    const goesEnded = this.pending.filter((item) => item.endsGo).length;
    const forcedChoice = nextChoices[goesEnded % nextChoices.length][String(tap.choice)];
    return {
      choiceAfter: endsGo ? (forcedChoice ?? "") : choice,
      clueAfter: givesClue === undefined ? undefined : String(tap.text).trim(),
      endsGo,
      isTry: Boolean(tries),
    };
  }
}
