// Checked clues and their quests, held until their go ends. A quest is a secret, so it stays in
// memory. Each is held for a place: "2/0" is seat 0 on level 2, and "next/5" whoever has go 5.

/** @typedef {{ clue: string, quest: string }} Said */

/** By game, so that a look at the rules loses none. @type {Map<string, Map<string, Said | null>>} */
const games = new Map();

/** @param {Said} one @param {Said | null | undefined} other */
const isSameQuest = (one, other) => one.quest.toLowerCase() === other?.quest.toLowerCase();

export class Checked {
  /** @param {string} game */
  constructor(game) {
    /** Null where several quests were checked for one go, and nobody said whose they were. */
    this.held = games.get(game) ?? new Map();
    games.set(game, this.held);
  }

  /**
   * The places of the go in play, the surer one first.
   * @param {DOMStringMap} state
   * @param {unknown} choice
   */
  places({ level, goes }, choice) {
    return [...(choice === null ? [] : [`${level}/${choice}`]), `next/${goes}`];
  }

  /**
   * Where a check goes if nobody says. A second quest is as likely another player's, so goes nowhere.
   * @param {Said} said
   * @param {string[]} places
   * @param {string[]} open
   */
  likeliest(said, places, open) {
    const again = said.quest && open.find((place) => isSameQuest(said, this.held.get(place)));
    const taken = places.find((place) => this.held.has(place));
    return again || (!taken || isSameQuest(said, this.held.get(taken)) ? places[0] : undefined);
  }

  /** @param {string} place @param {Said} said */
  keep(place, said) {
    for (const [other, old] of this.held) if (said.quest && isSameQuest(said, old)) this.held.delete(other);
    this.held.set(place, said);
  }

  /** Another quest was checked for nobody, so whoever sets next may have either. @param {string[]} places */
  doubt([place, ...others]) {
    if (!others.length) this.held.set(place, null);
  }

  /** It stays held, for the tap that may follow an Undo. @param {string[]} places */
  forTap(places) {
    const place = places.find((place) => this.held.get(place));
    return place && { place, ...this.held.get(place) };
  }
}
