// The mode is "grid", "typing" (the whole text), "card" (one word) or "reading" (a photo).
panels.board = class {
  // About how wide a bold capital is, in ems.
  static LETTER_EMS = 0.72;

  constructor(host, pad) {
    this.pad = pad;
    this.root = host.querySelector(".editor");
    this.settings = JSON.parse(this.root.dataset.settings);
    this.text = this.settings.text;
    this.parts = Object.fromEntries(
      [...this.root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]),
    );
    this.line = new BoardLine(this.settings.path, pad.gameId, this.text.noServer);
    this.draft = new BoardDraft(pad.gameId, this.settings.state.words);
    this.covered = this.settings.state.covered;
    this.fit = () => this.fitAboveKeyboard();
    this.listen();
  }

  listen() {
    const { typed, word, camera, gallery } = this.parts;
    this.root.addEventListener("click", (event) => {
      const button = event.target.closest("[data-act]");
      if (button) this.act(button.dataset);
    });
    // A button that took the focus would drop the keyboard, and so move under the finger.
    this.root.addEventListener("mousedown", (event) => {
      if (event.target.closest("button")) event.preventDefault();
    });
    typed.addEventListener("input", () => {
      this.draft.typed = typed.value;
      this.split();
    });
    word.addEventListener("input", () => {
      this.draft.write(this.place, word.value);
      this.show("card");
    });
    word.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) this.nextCard();
    });
    for (const picker of [camera, gallery]) {
      picker.addEventListener("change", () => {
        const [file] = picker.files;
        if (file) this.read(file);
        picker.value = ""; // so that the same picture can be chosen again
      });
    }
  }

  open() {
    this.isOpen = true;
    window.visualViewport?.addEventListener("resize", this.fit);
    window.visualViewport?.addEventListener("scroll", this.fit);
    this.fit();
    this.show("grid");
    if (this.draft.isEmpty) this.line.post("warm-up");
    if (this.draft.typed) this.split();
    this.changed();
  }

  async changed() {
    const state = await this.line.state();
    if (state.refusal) return;
    this.draft.follow(state.words);
    this.covered = state.covered;
    this.show(this.mode, this.refusal);
  }

  close() {
    this.isOpen = false;
    this.line.cancel();
    window.visualViewport?.removeEventListener("resize", this.fit);
    window.visualViewport?.removeEventListener("scroll", this.fit);
  }

  fitAboveKeyboard() {
    const view = window.visualViewport;
    const isFitted = view?.scale === 1;
    this.root.style.top = isFitted ? `${view.offsetTop}px` : "";
    this.root.style.height = isFitted ? `${view.height}px` : "";
  }

  act({ act, place, by }) {
    const { draft, parts } = this;
    switch (act) {
      case "close":
        return this.pad.closePanel();
      case "accept":
        return this.accept();
      case "edit":
        return this.editCard(Number(place));
      case "camera":
      case "gallery":
        this.line.post("warm-up");
        return parts[act].click();
      case "type":
        parts.typed.value = draft.text;
        this.show("typing");
        return parts.typed.focus();
      case "done":
        if (this.mode === "card") draft.cards[this.place].unsure = false;
        break;
      case "cancel":
        this.line.cancel();
        break;
      case "turn":
        draft.turn();
        break;
      case "slide":
        draft.lay(this.slid(by));
        break;
      case "discard":
        this.discarded = { cards: draft.cards, typed: draft.typed, excess: draft.excess, slides: draft.slides };
        draft.reset();
        break;
      case "restore":
        Object.assign(draft, this.discarded);
    }
    this.show("grid");
  }

  slid(by) {
    return this.draft.slid(...by.split(",").map(Number));
  }

  editCard(place) {
    this.place = place;
    this.parts.word.value = this.draft.cards[place].word;
    this.show("card");
    this.parts.word.focus();
    this.parts.word.select();
  }

  nextCard() {
    const { cards } = this.draft;
    cards[this.place].unsure = false;
    const next = cards.findIndex((card) => card.unsure);
    if (next < 0) this.show("grid");
    else this.editCard(next);
  }

  // Answers whether the grid now shows the text. An answer to older text is dropped.
  async split() {
    const { typed } = this.draft;
    this.draft.keep();
    const answer = await this.line.post("split", typed);
    if (typed !== this.draft.typed) return false;
    if (!answer.refusal) this.draft.takeSplit(answer);
    this.show(this.mode, answer.refusal);
    return !answer.refusal;
  }

  async read(file) {
    if (file.size > this.settings.largestFile) return this.show("grid", this.text.tooHeavy);
    const showProgress = (share) => {
      this.isSent = share >= 1;
      if (this.isSent) this.parts.progress.removeAttribute("value");
      else this.parts.progress.value = share;
      this.show("reading");
    };
    showProgress(0);
    const answer = await this.line.photo(file, showProgress);
    if (answer?.cards) this.draft.lay(answer.cards, answer.slides);
    if (answer) this.show("grid", answer.refusal);
  }

  async accept() {
    if (this.isAccepting) return;
    this.isAccepting = true;
    try {
      if (this.draft.typed !== null && !(await this.split())) return;
      if (this.draft.excess) return;
      const { words, refusal } = await this.line.post("check", JSON.stringify(this.draft.words));
      if (refusal) return this.show(this.mode, refusal);
      if (!this.isOpen) return;
      if (words.some((word, place) => word !== this.draft.saved[place])) {
        this.pad.send({ do: "words", words }, this.root.getAttribute("aria-label"));
      }
      this.draft.saved = words;
      this.draft.reset();
      this.draft.keep();
      this.pad.closePanel();
    } finally {
      this.isAccepting = false;
    }
  }

  show(mode, refusal = "") {
    const { draft, parts, root } = this;
    Object.assign(this, { mode, refusal });
    draft.keep();
    const isBare = draft.isEmpty && !draft.isChanged;
    root.dataset.mode = mode === "grid" && isBare ? "start" : mode;
    const fault = mode === "reading" ? "" : refusal || draft.excess;
    const note = fault || (root.dataset.mode === "start" ? "" : this.advice());
    if (parts.note.textContent !== note) parts.note.textContent = note;
    parts.note.classList.toggle("is-fault", Boolean(fault));
    parts.slides.hidden = !draft.slides;
    for (const arrow of parts.slides.children) arrow.hidden = !this.slid(arrow.dataset.by);
    root.querySelector("[data-act=accept]").disabled = draft.isEmpty || Boolean(draft.excess);
    if (draft.isChanged) this.discarded = null;
    root.querySelector("[data-act=discard]").hidden = !draft.isChanged;
    root.querySelector("[data-act=restore]").hidden = !this.discarded;
    [...parts.grid.children].forEach((cell, place) => this.showCard(cell, place));
  }

  advice() {
    const { text, draft } = this;
    if (this.mode === "reading") return this.isSent ? text.reading : text.sending;
    if (this.mode === "typing") return text.typing;
    if (this.mode === "card") return text.editing;
    if (draft.slides) return text.slides;
    return draft.cards.some((card) => card.unsure) ? text.unsure : text.review;
  }

  showCard(cell, place) {
    const { word, unsure } = this.draft.cards[place];
    const isRepeated = this.draft.isRepeated(place);
    const [label, mark] = cell.children;
    label.textContent = word;
    if (isRepeated) mark.textContent = this.text.markRepeated;
    else if (unsure) mark.textContent = this.text.markUnsure;
    else mark.textContent = word || this.mode === "typing" ? "" : this.text.blank;
    cell.classList.toggle("is-unsure", unsure || isRepeated);
    cell.classList.toggle("is-blank", !word);
    cell.classList.toggle("is-covered", this.covered.includes(place));
    cell.classList.toggle("is-edited", this.mode === "card" && place === this.place);
    const longest = Math.max(1, ...word.split(" ").map((part) => part.length));
    cell.style.setProperty("--ems", longest * this.constructor.LETTER_EMS);
  }
};
