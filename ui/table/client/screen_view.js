// One screen of the table on this device. It shows the HTML that the table draws and keeps it up to
// date, and it holds the parts that act on it: buttons.js, taps.js, overlays.js and messages.js.

import { ButtonActions, CardSelection } from "./buttons.js";
import { ScreenWakeLock } from "./device.js";
import { find, listenUntil, morph, pause } from "./dom.js";
import { listenToFileButtons } from "./files.js";
import { listenToLinks } from "./links.js";
import { Messages } from "./messages.js";
import { OptimisticState } from "./optimistic.js";
import { storedDraft } from "./outbox.js";
import { backButton, Overlays, Peek } from "./overlays.js";
import { paintScreen } from "./painting.js";
import { store } from "./store.js";
import { TapSender } from "./taps.js";
import { listenToTextFields, resetSelfSendingFields } from "./text_fields.js";

/** @import { Answer, Frame, Host } from "./protocol.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { PanelClasses } from "./panel.js" */

const POLL_MS = 400;
const GROWING_POLL_MS = 10;
const QUICK_ANSWER_MS = 30;
const SLEEP_HINT_MS = 15000;
const UPSIDE_DOWN_STATUS_KEY = "Strip";

/**
 * Build the element that holds a screen. It has the frame's styles, panels and messages, and an empty
 * element for the screen's own HTML.
 * @param {Frame} frame
 */
export function buildRoot(frame) {
  const root = document.createElement("div");
  const fillsPage = frame.fills;
  root.className = fillsPage ? "pad fills" : "pad"; // The styles know the table's root as "pad".
  root.innerHTML = frame.html;
  return root;
}

/** One open screen. Its frame is drawn once, and each answer's HTML goes in `content`, inside that. */
export class ScreenView {
  /** Aborts when the screen closes, which ends its listeners, its polling and its uploads. */
  lifetime = new AbortController();
  on = listenUntil(this.lifetime.signal);
  selectedCard = new CardSelection();
  showsUpsideDownStatus = Boolean(store.get(UPSIDE_DOWN_STATUS_KEY));
  /** Whether this screen is drawn from the device's draft, as the set-up is, and its taps change that draft. */
  usesDraft = false;
  /** False when the table may have something newer to show. */
  isCurrent = true;
  /** The version of the HTML that is shown. */
  version = "";
  /** @type {Answer} */
  lastAnswer = {};
  paintTimer = 0;
  /** @type {((value?: unknown) => void)[]} */
  paintWaiters = [];

  /**
   * Set up the parts that run one screen, and start listening to the player. Nothing is shown until `start`.
   * @param {HTMLElement} root The element that holds the frame's HTML.
   * @param {Frame} frame
   * @param {PanelClasses} panelClasses Each panel's element, and the class that runs it.
   * @param {Host} host Passes requests to the table.
   * @param {Outbox | null} outbox The queue of unanswered taps, or null on a device that only watches.
   */
  constructor(root, frame, panelClasses, host, outbox) {
    this.root = root;
    this.frame = frame;
    this.host = host;
    this.outbox = outbox;
    /** The element that holds the screen's own HTML, which each answer updates. */
    this.content = find(root, ".stage");
    this.texts = frame.texts;
    this.messages = new Messages(root, frame.texts);
    this.taps = new TapSender(this);
    this.overlays = new Overlays(this, panelClasses);
    this.peek = new Peek(this);
    this.wakeLock = new ScreenWakeLock((textKey) => this.messages.showNotice(this.texts[textKey], SLEEP_HINT_MS));
    this.listen();
  }

  /** Start listening to the screen's buttons, links and fields. A tab that was hidden asks for its screen again. */
  listen() {
    const { on } = this;
    new ButtonActions(this).listen();
    listenToLinks(this.root, on, this.host, (address, historyAction) => this.navigate(address, historyAction));
    listenToFileButtons(this);
    this.overlays.listen();
    listenToTextFields(this);
    on(document, "fullscreenchange", () => this.paint());
    on(document, "visibilitychange", () => {
      this.isCurrent = false;
      this.updateWakeLock();
    });
  }

  /**
   * Show the screen's first answer, and start polling. Call this once the root is in the page.
   * @param {Answer} firstAnswer
   */
  start(firstAnswer) {
    const panelToOpen = this.frame.opened; // as on the clue check's own screen
    if (panelToOpen) this.overlays.openPanel(panelToOpen);
    this.show(firstAnswer);
    this.poll();
  }

  /** Take the screen off the page, and stop all that it does. Its queued taps stay in the outbox. */
  close() {
    this.overlays.panel?.close();
    this.lifetime.abort();
    this.root.remove();
    this.updateWakeLock();
  }

  /** The state of play that the table last confirmed: the data- attributes of the screen's outer element. */
  get confirmed() {
    return /** @type {HTMLElement | null} */ (this.content.firstElementChild)?.dataset ?? {};
  }

  /** The device's unanswered taps, on whichever screen they were made. */
  get queue() {
    return this.outbox?.queue ?? [];
  }

  /** The predicted state of play: what the table has confirmed, plus the effect of this screen's unanswered taps. */
  get optimistic() {
    const tapsOfThisScreen = this.queue.filter(({ address }) => address === this.frame.address);
    return new OptimisticState(this.confirmed, tapsOfThisScreen);
  }

  /**
   * Keep the screen up to date until it closes. One that fills the page, such as a tracker, asks all the time, to
   * follow other devices' moves. Any other asks only if it may be out of date, or if it has data-growing: the table
   * has drawn only a part so far, as while a search is still reading journals.
   */
  async poll() {
    while (!this.lifetime.signal.aborted) {
      const mayAsk = !document.hidden && !this.queue.length;
      const hasMoreToCome = this.isCurrent && "growing" in this.confirmed;
      const mayBeOutOfDate = hasMoreToCome || this.frame.fills || !this.isCurrent;
      if (mayAsk && mayBeOutOfDate) await this.refresh();
      await pause(mayAsk && hasMoreToCome ? GROWING_POLL_MS : POLL_MS);
    }
  }

  /** Ask the table for this screen and show it, unless a tap or another dialog has made the answer out of date. */
  async refresh() {
    const answerCount = this.outbox?.answerCount;
    const { version } = this;
    const { dialog } = this.overlays;
    const draft = this.usesDraft ? storedDraft(store) : undefined;
    const answer = await this.host.send({ address: this.frame.address, dialog, known: version, kept: draft });
    const hasTappedSince = answerCount !== this.outbox?.answerCount || this.queue.length > 0;
    const hasChangedSince = version !== this.version || dialog !== this.overlays.dialog;
    if (!hasTappedSince && !hasChangedSince) this.show(answer);
  }

  /**
   * Show an answer from the table, unless the screen has closed. An answer has no HTML if the screen is
   * unchanged, or if the request failed. After a failure, the next poll asks again.
   * @param {Answer} answer
   */
  show(answer) {
    if (this.lifetime.signal.aborted) return;
    const { html, version = "", kept: draft, go: nextAddress } = answer;
    this.lastAnswer = answer;
    if (draft) this.usesDraft = true;
    // A version alone means "unchanged". A failed request brings none of the three.
    this.isCurrent = html !== undefined || Boolean(version || nextAddress);
    if (html) this.updateContent(html, version);
    this.paint();
  }

  /**
   * Show the screen's new HTML, and bring the selected card, the overlays and the fields into line with it.
   * @param {string} html
   * @param {string} version
   */
  updateContent(html, version) {
    const oldPosition = this.confirmed.position;
    morph(this.content, html);
    this.version = version;
    if (this.confirmed.position !== oldPosition) {
      this.selectedCard.followMove(this.content, this.confirmed);
      this.overlays.panel?.onGameMoved();
    }
    this.overlays.forgetDialogIfNotDrawn();
    if (this.usesDraft) {
      if (!this.queue.length) resetSelfSendingFields(this.content);
      // The table marks what the player must see next, such as a refusal.
      find(this.content, "[data-in-view]")?.scrollIntoView({ block: "nearest" });
    }
    this.updateWakeLock();
  }

  /**
   * Update the table's HTML with what only this device knows: its unanswered taps, its open menu or dialog,
   * and its messages. This takes the place of any paint that was scheduled for later.
   */
  paint() {
    clearTimeout(this.paintTimer);
    this.paintTimer = 0;
    for (const resolve of this.paintWaiters.splice(0)) resolve();
    this.publishQueueLength();
    paintScreen(this);
    const isTvScreen = Boolean(find(this.content, ".watch"));
    this.messages.paint(this.lastAnswer, isTvScreen ? null : this.outbox);
    if (this.frame.fills) this.overlays.updateBackButton();
  }

  /**
   * Paint a new tap's optimistic update shortly, unless its answer comes first. Painting at once would
   * hold that answer back: after a touch that changes the page, Chromium runs no task until it has drawn a frame.
   */
  paintUnlessAnsweredSoon() {
    this.publishQueueLength();
    this.paintTimer ||= window.setTimeout(() => this.paint(), QUICK_ANSWER_MS);
  }

  /** Whether the repaint after a new tap is still being held back, in case the tap's answer comes first. */
  get isPaintScheduled() {
    return this.paintTimer !== 0;
  }

  /** Return a promise that resolves when the screen is next repainted. A pressed button stays lit until then. */
  nextPaint() {
    return new Promise((resolve) => this.paintWaiters.push(resolve));
  }

  /** Put the number of queued taps in the root's data-waiting, where tests and benchmarks watch it. */
  publishQueueLength() {
    this.root.dataset.waiting = String(this.queue.length);
  }

  /** Show or hide the tracker's upside-down status line, for the player opposite, and remember that on this device. */
  toggleUpsideDownStatus() {
    this.showsUpsideDownStatus = !this.showsUpsideDownStatus;
    store.set(UPSIDE_DOWN_STATUS_KEY, this.showsUpsideDownStatus);
  }

  /**
   * Close any menu, dialog or panel and go to another screen, or say that it is out of reach.
   * @param {string} address
   * @param {string} [historyAction] How the browser's history changes: see `Host.navigate`.
   */
  async navigate(address, historyAction) {
    this.overlays.closeAll();
    await backButton.entryRemoval; // Closing them drops a history entry, which must go before a new one is added.
    const couldGo = await this.host.navigate(address, historyAction);
    if (!couldGo) this.messages.showNotice(this.texts.onceBack);
  }

  /**
   * Keep the display on while a running game or the TV's screen is in view, and let it sleep otherwise.
   * @param {() => boolean} [mayShowHint] Says whether, if the browser refuses, a hint about settings would fit now.
   */
  updateWakeLock(mayShowHint) {
    const isInView = !this.lifetime.signal.aborted && !document.hidden;
    if (isInView && find(this.content, ":scope > :is(.watch, [data-running])")) this.wakeLock.acquire(mayShowHint);
    else this.wakeLock.release();
  }
}
