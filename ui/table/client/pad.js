// One screen of the table. It knows no rules, and shows HTML whose buttons say what they do:
//   data-tap='{"do": "agent"}'  send a tap, with the present choice and card
//     data-then="2"             the choice once that tap has counted, to show while it waits
//     data-tries                so many of these end the choice. The screen's data-tried have counted.
//     data-needs, data-say      it needs the "choice" or a "card", and says this without
//     data-with="id"            add that field's text, or with several ids their texts
//     data-ends                 it ends a go. Of the screen's two data-holders, the other is next.
//     data-saves                closing its dialog sends it too
//     data-closes               close the dialog once it has counted
//   data-card="7"               point at a card, for the next tap
//   data-go="history"           go to an address, as a link does
//   data-dialog, data-panel     open a dialog, which the table draws, or a panel
//   data-act="close"            in a panel: for that panel
//   data-types="Ann"            put that in the field for a new player
//   data-hold="address"         lay a key over the board while held
//   data-local="menu"           something of this device's own
//   data-gives, data-takes      a file that leaves or arrives: see files.js
//   data-clicks                 it, or each button in it, acts on the browser's own click
// The choice is who sets or gives the clue. data-when="- 2" shows a thing for those choices only,
// where "-" is none, and data-pressed-when marks a button as chosen.

import { backStep } from "./back.js";
import { BoardEditor } from "./board.js";
import { ClueCheck } from "./check.js";
import { toggleFullScreen, Wakefulness } from "./device.js";
import { all, around, focused, listening, one, write } from "./dom.js";
import { pasteAsList, showHeld, takeTyped } from "./fields.js";
import { followFiles } from "./files.js";
import { followFingers } from "./fingers.js";
import { followLinks } from "./links.js";
import { Messages } from "./messages.js";
import { morph } from "./morph.js";
import { KEPT, pause } from "./outbox.js";
import { Peek } from "./peek.js";
import { store } from "./store.js";

/** @import { Answer, Frame, Host, Kept, Tap } from "./protocol.js" */
/** @import { Letter, Outbox, Waiting } from "./outbox.js" */

const FOLLOW_MS = 400;
const SLEEP_NOTICE_MS = 15000;
/** @type {Record<string, typeof import("./panel.js").Panel>} */
const PANELS = { check: ClueCheck, board: BoardEditor };

export class Pad {
  stopper = new AbortController();
  on = listening(this.stopper.signal);
  dialog = "";
  menu = false;
  strip = Boolean(store.recall("Strip"));
  /** @type {import("./panel.js").Panel | null} */
  panel = null;
  /** @type {number | null} */
  card = null;
  cardIsUndone = false;
  /** @type {string | undefined} */
  turn;
  justTapped = false;
  /** Whether this screen's taps change what the device keeps. */
  keeps = false;
  isCurrent = true;
  version = "";
  /** @type {Answer} */
  last = {};

  /**
   * @param {Frame} frame
   * @param {Host} host
   * @param {Outbox | null} outbox
   */
  constructor(frame, host, outbox) {
    this.frame = frame;
    this.host = host;
    this.outbox = outbox;
    this.root = document.createElement("div");
    this.root.className = this.frame.fills ? "pad fills" : "pad";
    this.root.innerHTML = this.frame.html;
    this.stage = one(this.root, ".stage");
    this.texts = this.frame.texts;
    this.messages = new Messages(this.root, this.texts);
    this.peek = new Peek(this);
    this.wakefulness = new Wakefulness((hint) => this.messages.say(this.texts[hint], SLEEP_NOTICE_MS));
    this.panels = new Map(
      all(this.root, "[data-host]").map((at) => [at.dataset.host, new PANELS[String(at.dataset.host)](at, this)]),
    );
    this.listen();
  }

  /** Once it is in the page. @param {Answer} first */
  start(first) {
    if (this.frame.opened) this.openPanel(this.frame.opened);
    this.show(first);
    this.follow();
  }

  listen() {
    const { on, root, stage } = this;
    const miss = (/** @type {string} */ why) => this.messages.say(this.texts[why]);
    followFingers(root, on, (button) => this.press(button), miss);
    followLinks(root, on, this.host, (address, step) => this.go(address, step));
    followFiles(this);
    on(stage, "click", (event) => around(event, ".dialog") === event.target && this.closeWhatIsOver());
    on(stage, "pointerup", (event) => this.menu && !around(event, ".more") && this.closeWhatIsOver());
    on(root, "click", (event) => around(event, "[data-bgstats]") && this.closeWhatIsOver());
    on(stage, "input", () => this.paint());
    on(stage, "change", (event) => around(event, "[data-sends]:not([data-empties])") && this.sendTyped());
    on(stage, "focusin", (event) => /** @type {HTMLInputElement | null} */ (around(event, ".dialog input"))?.select());
    on(stage, "keydown", (event) => {
      const field = around(event, "input");
      if (!field || event.key !== "Enter" || event.isComposing) return;
      this.sendTyped();
      const button = one(stage, `[data-with~="${field.id}"]`);
      const fields = this.fieldsOf(button?.dataset.with);
      const next = fields[fields.findIndex(({ id }) => id === field.id) + 1];
      if (next) next.focus();
      else button?.click();
    });
    on(root, "paste", pasteAsList);
    on(window, "keydown", (event) => event.key === "Escape" && this.closeWhatIsOver());
    on(window, "bounce", () => this.justTapped && this.messages.say(this.texts.bounce));
    on(document, "fullscreenchange", () => this.paint());
    on(document, "visibilitychange", () => {
      this.isCurrent = false;
      this.keepAwake();
    });
  }

  close() {
    this.panel?.close();
    this.stopper.abort();
    this.root.remove();
    this.keepAwake();
  }

  /** What the table says of a game's screen: its position, choice and the like. */
  get state() {
    return /** @type {HTMLElement | null} */ (this.stage.firstElementChild)?.dataset ?? {};
  }

  get waiting() {
    return this.outbox?.waiting ?? [];
  }

  /** This screen's waiting taps, less those that a waiting Undo takes back. */
  get pending() {
    /** @type {Waiting[][]} */
    const [standing, undone] = [[], []];
    for (const item of this.waiting.filter(({ address }) => address === this.frame.address)) {
      if (item.tap.do === "undo" && standing.length) undone.push(...standing.splice(-1));
      else if (item.tap.do === "redo" && undone.length) standing.push(...undone.splice(-1));
      else standing.push(item);
    }
    return standing;
  }

  /** The journal's choice, or what it will be once the waiting taps have arrived. */
  get choice() {
    const choice = this.pending.findLast((item) => item.choiceAfter !== undefined)?.choiceAfter ?? this.state.choice;
    return choice ? Number(choice) : null;
  }

  fieldsOf(ids = "") {
    /** @type {HTMLInputElement[]} */
    const fields = all(this.stage, "input[id]");
    return fields.filter(({ id }) => ids.split(" ").includes(id));
  }

  async follow() {
    while (!this.stopper.signal.aborted) {
      if (!document.hidden && (this.frame.fills || !this.isCurrent) && !this.waiting.length) await this.refresh();
      await pause(FOLLOW_MS);
    }
  }

  async refresh() {
    const [answered, { dialog, version }] = [this.outbox?.answered, this];
    const kept = this.keeps ? /** @type {Kept} */ (store.recall(KEPT) ?? {}) : undefined;
    const answer = await this.host.send({ address: this.frame.address, dialog, known: version, kept });
    // After a tap of our own, this answer may be older than the screen.
    const isOvertaken = answered !== this.outbox?.answered || version !== this.version || this.waiting.length;
    if (!isOvertaken && dialog === this.dialog) this.show(answer);
  }

  /**
   * @param {Waiting} item
   * @param {Answer} answer
   */
  answered(item, answer) {
    if (item.address !== this.frame.address) {
      this.isCurrent = false;
      if (answer.lost || this.last.lost) this.last = { lost: answer.lost };
      return this.paint();
    }
    const hasCounted = Boolean(answer.html) && !answer.notice;
    if (hasCounted && item.closes && item.dialog === this.dialog) this.dialog = "";
    const fields = hasCounted ? this.fieldsOf(item.field) : [];
    this.show(answer);
    for (const field of fields) field.value = field.defaultValue;
    if (fields.length) this.paint();
    if (answer.notice && !item.waited && !answer.stale) this.messages.say(answer.notice);
    if (answer.go) this.go(answer.go);
  }

  /** @param {Answer} answer */
  show(answer) {
    if (this.stopper.signal.aborted) return;
    const { html, version = "", kept, go } = answer;
    this.last = answer;
    this.keeps ||= Boolean(kept);
    this.isCurrent = html !== undefined || Boolean(version || go);
    if (html) {
      const { position } = this.state;
      morph(this.stage, html);
      this.version = version;
      if (position !== this.state.position) this.moved();
      if (this.state.dialogAsked === this.dialog && !one(this.stage, ".dialog")) this.dialog = "";
      if (this.keeps && !this.waiting.length) showHeld(this.stage);
      if (this.keeps) one(this.stage, "[data-in-view]")?.scrollIntoView({ block: "nearest" });
      this.keepAwake();
    }
    this.paint();
  }

  moved() {
    const { turn, card } = this.state;
    const isGone = turn !== this.turn || !one(this.stage, `[data-card="${this.card}"]:enabled`);
    if (isGone || this.cardIsUndone) this.card = null;
    // Undo points again at the card that its move was about.
    this.cardIsUndone = Boolean(card) && this.card === null;
    if (this.cardIsUndone) this.card = Number(card);
    this.turn = turn;
    this.panel?.changed();
  }

  /** Work what this device alone knows into the table's HTML. */
  paint() {
    const { root, stage, waiting } = this;
    const [choice, inFocus] = [String(this.choice ?? "-"), focused(root)];
    const holds = (choices = "") => choices.split(" ").includes(choice);
    /** @type {(selector: string, name: string, value: (node: HTMLElement) => unknown) => void} */
    const set = (selector, name, value) => {
      for (const node of all(stage, selector)) {
        const wanted = value(node);
        if (!name.startsWith("aria-")) node.toggleAttribute(name, Boolean(wanted));
        else if (node.getAttribute(name) !== String(wanted)) node.setAttribute(name, String(wanted));
      }
    };
    root.dataset.waiting = String(waiting.length);
    root.toggleAttribute("data-strip", this.strip);
    root.toggleAttribute("data-full-screen", Boolean(document.fullscreenElement));
    set("[data-when]", "hidden", (node) => !holds(node.dataset.when));
    set("[data-tried-when]", "hidden", (node) => Number(node.dataset.triedWhen) !== this.tried);
    set("[data-pressed-when]", "aria-pressed", (node) => holds(node.dataset.pressedWhen));
    set("[data-card]:enabled", "aria-pressed", (node) => node.dataset.card === String(this.card));
    set("[data-with]", "disabled", (node) => !this.fieldsOf(node.dataset.with).some(isChanged));
    set("[data-local=menu]", "aria-expanded", () => this.menu);
    set("[data-local=fullScreen]", "hidden", () => !document.fullscreenEnabled);
    set("[data-bgstats=menu]", "hidden", () => store.recall("BGStats"));
    set("[data-bgstats=result]", "hidden", () => !store.recall("BGStats"));
    set(".dialog", "hidden", () => this.state.dialogAsked !== this.dialog);
    // With taps on their way, there may be something to undo or redo that this screen lacks.
    set("[data-idle]", "disabled", () => !waiting.length);
    set("[data-after-undo]", "hidden", () => !waiting.some(({ tap }) => tap.do === "undo"));
    const unseen = this.pending.findLast(({ waited, tap }) => waited && tap.do !== "undo");
    for (const node of all(stage, "[data-undoes]")) write(node, unseen?.name ?? String(node.dataset.undoes));
    if (inFocus?.hidden && inFocus.parentElement) one(inFocus.parentElement, ":scope > button:not([hidden])")?.focus();
    this.messages.paint(this.last, one(stage, ".watch") ? null : this.outbox);
    if (this.frame.fills) backStep.hold(this.menu || this.dialog || this.panel ? () => this.closeWhatIsOver() : null);
  }

  /**
   * A press keeps the meaning that it had when the finger came down.
   * @param {HTMLElement} button
   * @returns {import("./fingers.js").Press}
   */
  press(button) {
    const meaning = { ...button.dataset };
    if (meaning.hold) return this.peek.hold(meaning.hold);
    const context = { choice: this.choice, seen: Number(this.state.position) };
    const name = button.getAttribute("aria-label") ?? String(button.textContent).trim().replace(/\s+/g, " ");
    const isBehindTheMenu = this.menu && !button.closest(".more");
    const act = () => {
      if (!isBehindTheMenu) this.act(meaning, context, name);
      this.keepAwake(!(this.messages.notice.textContent || this.panel || this.dialog));
      this.paint();
    };
    return { act };
  }

  /**
   * @param {DOMStringMap} meaning
   * @param {{ choice: number | null, seen: number }} context
   * @param {string} name
   */
  act(meaning, context, name) {
    const { tap, needs, say, card, go, step, dialog, panel, act, types, local } = meaning;
    /** @type {Record<string, unknown>} */
    const given = { ...context, card: this.card };
    this.menu = local === "menu" && !this.menu;
    this.justTapped = Boolean(tap) && !this.keeps;
    if (say && (!needs || given[needs] === null)) return this.messages.say(say);
    this.sendTyped(); // so that Start never leaves out the name typed last
    if (tap) this.tap({ ...given, ...JSON.parse(tap) }, name, meaning);
    if (types !== undefined) Object.assign(one(this.stage, "[data-empties]"), { value: types }).focus();
    if (card) this.pointAt(Number(card));
    if (go) this.go(go, step);
    if (dialog || panel) this.messages.say(""); // or it would cover their Close
    if (dialog !== undefined) this.openDialog(dialog);
    if (panel) this.openPanel(panel);
    if (act === "close") this.closePanel();
    else if (act) this.panel?.act(meaning);
    if (local) this.local(local);
  }

  /**
   * @param {Tap} tap
   * @param {string} name
   * @param {DOMStringMap} meaning
   */
  tap(tap, name, { then, tries, with: field, closes, ends }) {
    const meant = tries && this.tried + 1 >= Number(tries) ? "" : then;
    const endsGo = ends !== undefined && meant === "";
    const holders = Number(this.state.holders) - this.pending.filter((item) => item.endsGo).length;
    const choiceAfter = endsGo && holders % 2 === 0 ? String(1 - Number(tap.choice)) : meant;
    /** @type {HTMLInputElement[]} */
    const fields = all(this.stage, ".dialog input");
    const own = this.fieldsOf(field);
    const texts = own.map(({ value }) => value);
    const typed = texts.length > 1 ? { texts } : { text: texts[0] };
    // A dialog stays open while another of its fields holds text that is not yet sent.
    const isTyping = fields.some((other) => !own.includes(other) && isChanged(other));
    const notes = { choiceAfter, endsGo, isTry: Boolean(tries), field, closes: closes !== undefined && !isTyping };
    this.send({ ...typed, ...tap }, texts[0] ? `${name}: ${texts[0]}` : name, notes);
    if (choiceAfter === undefined) this.card = null;
  }

  /** The tries under the present choice, with those that still wait. */
  get tried() {
    const { pending } = this;
    const chosenAt = pending.findLastIndex((item) => item.choiceAfter !== undefined);
    const counted = chosenAt < 0 ? Number(this.state.tried) : 0;
    return counted + pending.slice(chosenAt + 1).filter((item) => item.isTry).length;
  }

  /** @param {number} card */
  pointAt(card) {
    this.card = this.card === card && !this.cardIsUndone ? null : card;
    this.cardIsUndone = false;
  }

  /** @param {string} what */
  local(what) {
    if (what === "fullScreen") toggleFullScreen();
    if (what === "dismiss") this.outbox?.dismiss();
    if (what === "reload") location.reload();
    if (what !== "strip") return;
    this.strip = !this.strip;
    store.keep("Strip", this.strip);
  }

  sendTyped() {
    for (const tap of takeTyped(this.stage)) this.send(tap, tap.value);
  }

  /**
   * @param {Tap} tap
   * @param {string} name
   * @param {Partial<Letter>} notes
   */
  send(tap, name, notes = {}) {
    const { dialog, keeps } = this;
    const signed = { seen: Number(this.state.position), ...tap };
    this.outbox?.add({ address: this.frame.address, tap: signed, name, dialog, keeps, ...notes });
    this.messages.say("");
    this.paint();
  }

  /** @param {string} dialog */
  openDialog(dialog) {
    if (dialog && (this.last.lost || this.last.trouble)) return this.messages.say(this.texts.onceBack);
    this.saveDialog();
    this.dialog = dialog;
    // Or what was typed in the last dialog would stand in the fields of this one.
    /** @type {HTMLInputElement[]} */
    const fields = all(this.stage, ".dialog input");
    for (const field of fields) field.replaceWith(document.createRange().createContextualFragment(field.outerHTML));
    if (dialog) this.refresh();
  }

  /** @param {string} name */
  openPanel(name) {
    this.closePanel();
    this.panel = this.panels.get(name) ?? null;
    this.stage.inert = Boolean(this.panel);
    this.panel?.open();
  }

  closePanel() {
    const { panel } = this;
    if (!panel || !this.frame.fills) return;
    this.panel = null;
    panel.close();
    this.stage.inert = false;
    this.paint();
  }

  saveDialog() {
    const save = one(this.stage, ".dialog:not([hidden]) [data-saves]:enabled");
    if (save) this.tap(JSON.parse(String(save.dataset.tap)), String(save.textContent), { with: save.dataset.with });
  }

  closeWhatIsOver() {
    this.saveDialog();
    Object.assign(this, { menu: false, dialog: "" });
    this.closePanel();
    this.paint();
  }

  /**
   * @param {string} address
   * @param {string} [step]
   */
  async go(address, step) {
    this.closeWhatIsOver();
    await backStep.leaving;
    if (!(await this.host.navigate(address, step))) this.messages.say(this.texts.onceBack);
  }

  keepAwake(mayExplain = false) {
    const isUp = !this.stopper.signal.aborted && !document.hidden;
    this.wakefulness.want(isUp && Boolean(one(this.stage, ":scope > :is(.watch, [data-running])")), mayExplain);
  }
}

/** @param {HTMLInputElement} field */
function isChanged(field) {
  return field.value.trim() !== field.defaultValue;
}
