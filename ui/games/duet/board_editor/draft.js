// The board as it is being edited. It outlives a reload, until it is accepted or discarded.
class BoardDraft {
  static SIDE = 5;

  constructor(gameId, saved) {
    this.key = `tableside.board.${gameId}`;
    this.saved = saved;
    this.reset();
    try {
      Object.assign(this, JSON.parse(sessionStorage.getItem(this.key)));
    } catch {} // Without storage, a draft lasts as long as the page.
    this.follow(saved);
  }

  reset() {
    this.cards = this.saved.map((word) => ({ word, unsure: false }));
    this.typed = null; // The text that the cards were split from, until they change in another way.
    this.excess = "";
    this.slides = false;
  }

  keep() {
    try {
      if (this.isChanged) sessionStorage.setItem(this.key, JSON.stringify(this));
      else sessionStorage.removeItem(this.key);
    } catch {}
  }

  // The game's own words may change meanwhile, by Undo or on another device.
  follow(saved) {
    const wasChanged = this.isChanged;
    this.saved = saved;
    if (!wasChanged) this.reset();
  }

  get words() {
    return this.cards.map((card) => card.word.trim());
  }

  get isChanged() {
    return Boolean(this.typed) || this.words.some((word, place) => word !== this.saved[place]);
  }

  get isEmpty() {
    return !this.words.some(Boolean);
  }

  get text() {
    if (this.typed !== null) return this.typed;
    const words = this.words.slice(0, this.words.findLastIndex(Boolean) + 1);
    const after = (place) => ((place + 1) % BoardDraft.SIDE ? ", " : "\n");
    return words.map((word, place) => (word || "?") + after(place)).join("");
  }

  isRepeated(place) {
    const words = this.words.map((word) => word.toLowerCase());
    return words[place] !== "" && words.filter((word) => word === words[place]).length > 1;
  }

  lay(cards, slides = this.slides) {
    Object.assign(this, { cards, slides, typed: null, excess: "" });
  }

  write(place, word) {
    this.lay(this.cards.map((card, at) => (at === place ? { word, unsure: false } : card)));
  }

  takeSplit({ words, excess }) {
    const unsure = this.cards.filter((card) => card.unsure).map((card) => card.word);
    this.cards = words.map((word) => ({ word, unsure: unsure.includes(word) }));
    this.excess = excess;
  }

  turn() {
    this.lay(this.moved((column, row) => [row, BoardDraft.SIDE - 1 - column]));
  }

  // The cards moved by whole steps, or null if a word would fall off the board.
  slid(across, down) {
    const cards = this.moved((column, row) => [column - across, row - down]);
    const count = (some) => some.filter((card) => card.word).length;
    return count(cards) === count(this.cards) ? cards : null;
  }

  moved(sourceOf) {
    const side = BoardDraft.SIDE;
    return this.cards.map((_, place) => {
      const [column, row] = sourceOf(place % side, Math.floor(place / side));
      const isInside = Math.min(column, row) >= 0 && Math.max(column, row) < side;
      return isInside ? this.cards[row * side + column] : { word: "", unsure: false };
    });
  }
}
