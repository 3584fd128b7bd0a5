// The pad knows no rules. It shows the server's HTML, whose buttons say what they do:
//   data-tap='{"do": "agent"}'  send a move, with the present choice and card
//     data-then="2"             the choice once that tap has counted, to show while it waits
//     data-needs, data-say      it needs the "choice" or a "card", and says this without
//     data-with="id"            add that field's text
//     data-closes               close the dialog once it has counted
//   data-card="7"               point at a card, for the next tap
//   data-go='{"to": "home"}'    ask the Streamlit page to go elsewhere
//   data-dialog, data-panel     open one of the server's dialogs, or a panel
//   data-hold="url"             lay a key over the board while held
//   data-local="menu"           something of this device's own
// The choice is who sets or gives the clue. data-when="- 2" shows a thing for those choices only,
// where "-" is none, and data-pressed-when marks a button as chosen.

const FOLLOW_MS = 400;
const SLEEP_NOTICE_MS = 15000;
const panels = {};

class Pad {
  constructor(parent, data) {
    this.root = document.createElement("div");
    this.root.className = "pad";
    this.root.innerHTML = data.shell;
    parent.append(this.root);
    this.stage = this.root.querySelector(".stage");
    this.peek = this.root.querySelector(".peek");
    this.texts = JSON.parse(data.texts);
    this.messages = new Messages(this.root, this.texts);
    this.wakefulness = new Wakefulness((hint) => this.messages.say(this.texts[hint], SLEEP_NOTICE_MS));
    this.stopper = new AbortController();
    Object.assign(this, { url: data.url, gameId: data.game, watch: data.watch, dialog: "", card: null, peeks: 0 });
    this.strip = Boolean(recall("localStorage", "Strip"));
    this.made = {};
    this.show(data);
    this.listen();
    this.follow();
    if (data.opened) this.openPanel(data.opened);
  }

  listen() {
    const on = (target, type, act) => target.addEventListener(type, act, { signal: this.stopper.signal });
    followFingers(this.stage, on, {
      press: (button) => this.press(button),
      miss: (why) => this.messages.say(this.texts[why]),
    });
    on(this.stage, "pointerdown", (event) => {
      if (this.menu && !event.target.closest(".more")) this.set({ menu: false });
    });
    on(this.stage, "click", (event) => event.target.matches(".dialog") && this.set({ dialog: "" }));
    on(this.stage, "input", () => this.paint());
    on(this.stage, "focusin", (event) => event.target.select?.());
    on(this.root, "keydown", ({ key, target, isComposing }) => {
      if (key === "Escape") (this.closePanel(), this.set({ menu: false, dialog: "" }));
      if (key === "Enter" && target.id && !isComposing) this.stage.querySelector(`[data-with="${target.id}"]`)?.click();
    });
    on(this.root.querySelector(".refused button"), "click", () => (outbox.dismiss(), this.paint()));
    on(this.messages.again, "click", () => location.reload());
    on(window, "bounce", () => this.justTapped && this.messages.say(this.texts.bounce));
    on(document, "visibilitychange", () => this.keepAwake());
    for (const type of ["fullscreenchange", "webkitfullscreenchange"]) on(document, type, () => this.paint());
    this.stopIgnoringDialogs = ignoreStreamlitsDialogs();
    outbox.onAnswer = (item, answer) => {
      if (item.game !== this.gameId) return this.paint();
      if (item.closes && item.dialog === this.dialog && !answer.notice) this.dialog = "";
      const sent = item.field && !answer.notice && answer.html && this.stage.querySelector(`#${item.field}`);
      this.show(answer);
      if (sent) (sent.value = sent.defaultValue), this.paint();
    };
  }

  close() {
    this.closePanel();
    this.stopper.abort();
    this.stopIgnoringDialogs();
    this.root.remove();
    this.keepAwake();
  }

  get screen() {
    return this.stage.firstElementChild;
  }

  // This game's waiting taps, less those that a waiting Undo takes back.
  get pending() {
    const [standing, undone] = [[], []];
    for (const item of outbox.waiting.filter(({ game }) => game === this.gameId)) {
      if (item.tap.do === "undo" && standing.length) undone.push(standing.pop());
      else if (item.tap.do === "redo" && undone.length) standing.push(undone.pop());
      else standing.push(item);
    }
    return standing;
  }

  // The journal's choice, or what it will be once the waiting taps have arrived.
  get choice() {
    const choice = this.pending.findLast(({ then }) => then !== undefined)?.then ?? this.screen.dataset.choice;
    return choice ? Number(choice) : null;
  }

  get address() {
    return `${this.url}?dialog=${this.dialog}${this.watch ? "&watch" : ""}`;
  }

  async follow() {
    while (!this.stopper.signal.aborted) {
      if (!document.hidden) await this.refresh();
      await pause(FOLLOW_MS);
    }
  }

  async refresh() {
    if (outbox.waiting.length) return;
    const [answered, address] = [outbox.answered, this.address];
    const answer = await ask(`${address}&known=${this.version}`);
    // After a tap of our own, this answer may be older than the screen.
    if (answered === outbox.answered && address === this.address && !outbox.waiting.length) this.show(answer);
  }

  show({ html, version, notice, refused, trouble, lost }) {
    this.link = { trouble, lost };
    if (html) {
      const position = this.screen?.dataset.position;
      const fresh = document.createElement("template");
      fresh.innerHTML = html;
      morph(this.stage, fresh.content);
      this.version = version;
      const { dataset } = this.screen;
      if (position !== dataset.position) this.moved(dataset);
      if (dataset.dialogAsked === this.dialog && !this.stage.querySelector(".dialog")) this.dialog = "";
      this.keepAwake();
    }
    if (notice && !refused) this.messages.say(notice);
    this.paint();
  }

  moved({ turn, card }) {
    const isGone = turn !== this.turn || !this.stage.querySelector(`[data-card="${this.card}"]:enabled`);
    if (isGone || this.cardIsUndone) this.card = null;
    // Undo points again at the card that its move was about.
    this.cardIsUndone = Boolean(card) && this.card === null;
    if (this.cardIsUndone) this.card = Number(card);
    this.turn = turn;
    this.panel?.changed();
  }

  set(state) {
    Object.assign(this, state);
    this.paint();
  }

  paint() {
    const all = (selector) => this.stage.querySelectorAll(selector);
    const holds = (choices) => choices.split(" ").includes(choice);
    const [choice, focused] = [String(this.choice ?? "-"), this.root.getRootNode().activeElement];
    this.root.dataset.waiting = outbox.waiting.length;
    this.root.toggleAttribute("data-strip", this.strip);
    this.root.toggleAttribute("data-full-screen", fullScreen.on);
    for (const node of all("[data-when]")) node.hidden = !holds(node.dataset.when);
    for (const node of all("[data-pressed-when]")) node.setAttribute("aria-pressed", holds(node.dataset.pressedWhen));
    for (const node of all("[data-card]:enabled")) node.setAttribute("aria-pressed", node.dataset.card === `${this.card}`);
    for (const node of all("[data-with]")) {
      const field = this.stage.querySelector(`#${node.dataset.with}`);
      node.disabled = field.value.trim() === field.defaultValue;
    }
    for (const node of all('[data-local="menu"]')) node.setAttribute("aria-expanded", Boolean(this.menu));
    for (const node of all('[data-local="fullScreen"]')) node.hidden = !fullScreen.offered;
    for (const node of all(".dialog")) node.hidden = this.screen.dataset.dialogAsked !== this.dialog;
    // With taps on their way, there may be something to undo or redo that this screen lacks.
    for (const node of all("[data-idle]")) node.disabled = !outbox.waiting.length;
    for (const node of all("[data-undoes]")) {
      const waiting = this.pending.findLast(({ waited, tap }) => waited && tap.do !== "undo");
      const told = waiting?.name ?? node.dataset.undoes;
      if (node.textContent !== told) node.textContent = told;
    }
    if (focused?.hidden) focused.parentElement.querySelector(":scope > button:not([hidden])")?.focus();
    this.messages.paint(this.link, this.watch);
  }

  // A press keeps the meaning that it had when the finger came down.
  press(button) {
    const { hold, ...meaning } = button.dataset;
    if (hold) {
      this.showKey(hold);
      return { held: true, end: () => this.hideKey() };
    }
    const context = { choice: this.choice, seen: Number(this.screen.dataset.position) };
    const name = button.getAttribute("aria-label") ?? button.textContent.trim().replace(/\s+/g, " ");
    return { act: () => (this.act(meaning, context, name), this.paint()) };
  }

  act({ tap, then, needs, say, with: field, closes, card, go, dialog, panel, local }, context, name) {
    const given = { ...context, card: this.card };
    this.menu = local === "menu" && !this.menu;
    this.justTapped = Boolean(tap);
    if (say && (!needs || given[needs] === null)) return this.messages.say(say);
    if (tap) {
      const text = field && this.stage.querySelector(`#${field}`).value;
      // A dialog stays open while another of its fields holds text that is not yet sent.
      const isTyping = [...this.stage.querySelectorAll("input")].some((i) => i.id !== field && i.value.trim() !== i.defaultValue);
      const extra = { then, closes: closes !== undefined && !isTyping, field, dialog: this.dialog };
      this.send({ ...given, text, ...JSON.parse(tap) }, text ? `${name}: ${text}` : name, extra);
      if (then === undefined) this.card = null;
    } else if (card) {
      this.card = this.card === Number(card) && !this.cardIsUndone ? null : Number(card);
      this.cardIsUndone = false;
    } else if (go) {
      this.go(JSON.parse(go));
    } else if (dialog !== undefined) {
      this.openDialog(dialog);
    } else if (panel) {
      this.openPanel(panel);
    } else if (local === "strip") {
      keep("localStorage", "Strip", (this.strip = !this.strip));
    } else if (local === "fullScreen") {
      fullScreen.toggle();
    }
  }

  send(tap, name, extra = {}) {
    const seen = Number(this.screen.dataset.position);
    outbox.add({ url: this.address, game: this.gameId, tap: { seen, ...tap }, name, ...extra });
    this.messages.say("");
    this.paint();
  }

  openDialog(dialog) {
    if (dialog && (this.link.lost || this.link.trouble)) return this.messages.say(this.texts.onceBack);
    this.dialog = dialog;
    this.refresh();
  }

  openPanel(name) {
    const host = this.root.querySelector(`[data-host="${name}"]`);
    if (!host) return;
    this.closePanel();
    this.panel = this.made[name] ??= new panels[name](host, this);
    this.host = host;
    host.hidden = false;
    this.stage.inert = true;
    this.panel.open();
  }

  closePanel() {
    const { panel } = this;
    if (!panel) return;
    this.panel = null;
    panel.close();
    this.host.hidden = true;
    this.stage.inert = false;
  }

  // After a long outage Streamlit waits up to a minute before it reconnects. A reload is quicker.
  go(where) {
    if (isStreamlitConnected()) return this.leave(where);
    if (this.link.lost) return this.messages.say(this.texts.onceBack);
    keep("sessionStorage", "Wish", where);
    location.reload();
  }

  goOnAfterReload() {
    const wish = recall("sessionStorage", "Wish");
    keep("sessionStorage", "Wish", null);
    if (wish) this.leave(wish);
  }

  // A half of the key is fetched only for as long as it is shown.
  async showKey(url) {
    const mine = ++this.peeks;
    const response = await fetch(`${url}?grid`).catch(() => null);
    if (!response?.ok) return this.messages.say(this.texts.noKey);
    const html = await response.text();
    const board = this.stage.querySelector("main .board");
    if (mine !== this.peeks || !board) return;
    const { top, left, width, height } = board.getBoundingClientRect();
    this.peek.style.cssText = `top:${top}px;left:${left}px;width:${width}px;height:${height}px`;
    this.peek.innerHTML = html;
    this.peek.hidden = false;
  }

  hideKey() {
    if (this.peek.hidden) this.messages.say(this.texts.keepHolding);
    this.peeks += 1;
    this.peek.hidden = true;
    this.peek.replaceChildren();
  }

  keepAwake() {
    const isUp = !this.stopper.signal.aborted && !document.hidden;
    this.wakefulness.want(isUp && Boolean(this.watch || "running" in this.screen.dataset));
  }
}
