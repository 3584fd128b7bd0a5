// One screen of the table. It knows no rules, and shows HTML whose buttons say what they do:
//   data-tap='{"do": "agent"}'  send a tap, with the present choice and card
//     data-needs, data-say      it needs the "choice" or a "card", and says this without
//     data-with, data-saves     add the text of a field: see typing.js
//     data-closes               close the dialog once it has counted
//     data-opens="dialog"       then open that dialog, if the table draws one
//     data-then and others      what to show while it waits: see foresight.js
//   data-card="7"               point at a card, for the next tap
//   data-go="history"           go to an address, as a link does
//   data-dialog, data-panel     open a dialog, which the table draws, or a panel
//   data-act="close"            in a panel: for that panel
//   data-types="Ann"            put that in the field for a new player
//   data-seats="duet"           a name that is still in that field is for this game's table
//   data-hold="address"         lay a key over the board while held
//   data-local="menu"           something of this device's own
//   data-gives, data-takes      a file that leaves or arrives: see files.js
//   data-clicks                 it, or each button in it, acts on the browser's own click
//   data-growing                on the screen itself: the table has more to show, so ask again at once
// The choice is who sets or gives the clue. painting.js has the attributes that follow it.

import { backStep } from "./back.js";
import { BoardEditor } from "./board.js";
import { ClueCheck } from "./check.js";
import { toggleFullScreen, Wakefulness } from "./device.js";
import { all, around, listening, one } from "./dom.js";
import { pasteAsList, showHeld, takeTyped } from "./fields.js";
import { followFiles } from "./files.js";
import { followFingers } from "./fingers.js";
import { Foresight } from "./foresight.js";
import { followLinks } from "./links.js";
import { Messages } from "./messages.js";
import { morph } from "./morph.js";
import { KEPT, pause } from "./outbox.js";
import { paintScreen } from "./painting.js";
import { Peek } from "./peek.js";
import { store } from "./store.js";
import { fieldsNamed, giveBack, showHeldText, takeTexts, unsavedButtons } from "./typing.js";

/** @import { Answer, Frame, Host, Kept, Tap } from "./protocol.js" */
/** @import { Letter, Outbox, Waiting } from "./outbox.js" */

const FOLLOW_MS = 400;
const GROW_MS = 10;
// After a touch that changes the page, Chromium runs no other task until it has drawn a frame, and
// so would hold the tap's answer back. So a tap changes nothing until its answer, or for this long.
const ANSWER_MS = 30;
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
  /** Paints what is foreseen, if a tap's answer is slow. */
  paintTimer = 0;
  /** Those who wait for the next paint. @type {((value?: unknown) => void)[]} */
  afterPaint = [];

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
    on(stage, "change", (event) => around(event, ".line") && this.saveTyped());
    on(window, "pagehide", () => this.saveTyped());
    on(stage, "focusin", (event) => /** @type {HTMLInputElement | null} */ (around(event, ".dialog input"))?.select());
    on(stage, "keydown", (event) => {
      const field = around(event, "input");
      if (!field || event.key !== "Enter" || event.isComposing) return;
      this.sendTyped();
      const button = one(stage, `[data-with~="${field.id}"]`);
      const fields = fieldsNamed(stage, button?.dataset.with);
      const next = fields[fields.findIndex(({ id }) => id === field.id) + 1];
      if (next) next.focus();
      else if (field.closest(".line")) field.blur();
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

  get foresight() {
    const ownTaps = this.waiting.filter(({ address }) => address === this.frame.address);
    return new Foresight(this.state, ownTaps);
  }

  async follow() {
    while (!this.stopper.signal.aborted) {
      const isFree = !document.hidden && !this.waiting.length;
      const isGrowing = isFree && this.isCurrent && "growing" in this.state;
      if (isGrowing || (isFree && (this.frame.fills || !this.isCurrent))) await this.refresh();
      await pause(isGrowing ? GROW_MS : FOLLOW_MS);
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
    const isRefusedAtOnce = Boolean(answer.notice) && !item.waited && !answer.stale;
    if (hasCounted && item.closes && item.dialog === this.dialog) this.dialog = "";
    if (isRefusedAtOnce && item.field) this.reopenDialog(item.dialog ?? "");
    this.show(answer);
    const fields = fieldsNamed(this.stage, item.field);
    if (isRefusedAtOnce) giveBack(fields, item.texts ?? []);
    else if (hasCounted) for (const field of fields) showHeldText(field);
    if (hasCounted && item.opens) this.offerDialog(item.opens, item.dialog);
    if (item.field || item.opens) this.paint();
    if (isRefusedAtOnce) this.messages.say(String(answer.notice));
    if (answer.go) this.go(answer.go);
    const isDialogMissing = this.dialog && this.dialog !== this.state.dialogAsked;
    if (answer.html && isDialogMissing && !this.waiting.length) this.refresh();
  }

  /** Keep a dialog open for its refused text, whatever later taps would do. @param {string} dialog */
  reopenDialog(dialog) {
    this.dialog = dialog;
    for (const item of this.waiting) item.closes = false;
  }

  /**
   * Open the dialog that came with a tap's answer, unless the player has opened something else.
   * @param {string} dialog
   * @param {string} [tappedIn]
   */
  offerDialog(dialog, tappedIn) {
    const isFree = !this.panel && (!this.dialog || this.dialog === tappedIn);
    if (isFree && one(this.stage, ".dialog")) this.dialog = dialog;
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

  paint() {
    clearTimeout(this.paintTimer);
    this.paintTimer = 0;
    for (const resume of this.afterPaint.splice(0)) resume();
    this.root.dataset.waiting = String(this.waiting.length);
    paintScreen(this);
    this.messages.paint(this.last, one(this.stage, ".watch") ? null : this.outbox);
    if (this.frame.fills) backStep.hold(this.menu || this.dialog || this.panel ? () => this.closeWhatIsOver() : null);
  }

  /**
   * A press keeps the meaning that it had when the finger came down.
   * @param {HTMLElement} button
   * @returns {import("./fingers.js").Press}
   */
  press(button) {
    const meaning = { ...button.dataset };
    if (meaning.hold) return this.peek.hold(meaning.hold, meaning.holdOver);
    const context = { choice: this.foresight.choice, seen: Number(this.state.position) };
    const name = button.getAttribute("aria-label") ?? String(button.textContent).trim().replace(/\s+/g, " ");
    const isBehindTheMenu = this.menu && !button.closest(".more");
    const act = async () => {
      if (!isBehindTheMenu) this.act(meaning, context, name);
      this.keepAwake(() => !(this.messages.notice.textContent || this.panel || this.dialog));
      const mayBeAnsweredSoon = this.paintTimer && meaning.tap && this.waiting.length === 1 && !this.last.lost;
      if (mayBeAnsweredSoon) await new Promise((resume) => this.afterPaint.push(resume));
      else this.paint();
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
    this.sendTyped(meaning.seats); // so that Start never leaves out the name typed last
    if (tap || panel) this.saveTyped(meaning.with);
    if (tap) this.tap({ ...given, ...JSON.parse(tap) }, name, meaning);
    if (types !== undefined) Object.assign(one(this.stage, "[data-empties]"), { value: types }).focus();
    if (card) this.pointAt(Number(card));
    if (go) this.go(go, step);
    if (dialog || panel) this.messages.say(""); // or it would cover their Close
    if (dialog !== undefined) this.openDialog(dialog);
    if (panel) this.openPanel(panel, meaning);
    if (act === "close") this.closePanel();
    else if (act) this.panel?.act(meaning);
    if (local) this.local(local);
  }

  /**
   * @param {Tap} tap
   * @param {string} name
   * @param {DOMStringMap} meaning
   */
  tap(tap, name, meaning) {
    const fields = fieldsNamed(this.stage, meaning.with);
    const texts = takeTexts(fields);
    const typed = texts.length > 1 ? { texts } : { text: texts[0] };
    const whole = { ...typed, ...tap };
    const notes = this.foresight.notesOn(whole, meaning);
    const written = texts.filter(Boolean).join(", ");
    this.send(whole, written ? `${name}: ${written}` : name, {
      ...notes,
      field: meaning.with,
      texts,
      closes: meaning.closes !== undefined,
      opens: meaning.opens,
    });
    if (notes.choiceAfter === undefined) this.card = null;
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

  /** @param {string} [game] */
  sendTyped(game) {
    for (const tap of takeTyped(this.stage, game)) this.send(tap, tap.value);
  }

  /** Send all text that would be left behind. @param {string} [but] The fields of a tap that follows. */
  saveTyped(but) {
    for (const { dataset, textContent } of unsavedButtons(this.stage)) {
      if (dataset.with === but) continue;
      const { closes, ...meaning } = dataset;
      this.tap({ choice: this.foresight.choice, ...JSON.parse(String(dataset.tap)) }, String(textContent), meaning);
    }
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
    this.root.dataset.waiting = String(this.waiting.length);
    this.paintTimer ||= window.setTimeout(() => this.paint(), ANSWER_MS);
  }

  /** @param {string} dialog */
  openDialog(dialog) {
    if (dialog && (this.last.lost || this.last.trouble)) return this.messages.say(this.texts.onceBack);
    this.saveTyped();
    this.dialog = dialog;
    // Or what was typed in the last dialog would stand in the fields of this one.
    /** @type {HTMLInputElement[]} */
    const fields = all(this.stage, ".dialog input");
    for (const field of fields) field.replaceWith(document.createRange().createContextualFragment(field.outerHTML));
    if (dialog) this.refresh();
  }

  /**
   * @param {string} name
   * @param {DOMStringMap} [button] The one that opens it.
   */
  openPanel(name, button = {}) {
    this.closePanel();
    this.panel = this.panels.get(name) ?? null;
    this.stage.inert = Boolean(this.panel);
    this.panel?.open(button);
  }

  closePanel() {
    const { panel } = this;
    if (!panel || !this.frame.fills) return;
    this.panel = null;
    panel.close();
    this.stage.inert = false;
    this.paint();
  }

  closeWhatIsOver() {
    this.saveTyped();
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

  /** @param {() => boolean} [mayExplain] */
  keepAwake(mayExplain) {
    const isUp = !this.stopper.signal.aborted && !document.hidden;
    this.wakefulness.want(isUp && Boolean(one(this.stage, ":scope > :is(.watch, [data-running])")), mayExplain);
  }
}
