// What pressing a button does. Its data- attributes say so, and README.md lists them.

import { toggleFullScreen } from "./device.js";
import { find } from "./dom.js";
import { listenForPresses } from "./touches.js";

/** @import { ScreenView } from "./screen_view.js" */
/** @import { Press } from "./touches.js" */

/**
 * A button and the state of play at the moment that a finger came down on it.
 * @typedef {object} PressedButton
 * @property {DOMStringMap} attributes
 * @property {string} label
 * @property {number | null} choice
 * @property {number} position
 */

/** The card that the player has pointed at, and that the next tap will be about. */
export class CardSelection {
  /** @type {number | null} */
  number = null;
  /** Whether Undo selected the card, and not the player. */
  isFromUndo = false;
  /** The screen's data-turn when the game last moved. @type {string | undefined} */
  turn;

  /**
   * Select a card, or deselect it if the player had selected it already.
   * @param {number} number
   */
  toggle(number) {
    const isSelectedByPlayer = this.number === number && !this.isFromUndo;
    this.number = isSelectedByPlayer ? null : number;
    this.isFromUndo = false;
  }

  /** Select no card. */
  clear() {
    this.number = null;
  }

  /**
   * Update the selection after the game has moved. The player's card stays selected within its turn,
   * while it can still be tapped. Otherwise, after Undo, the card of the undone move is selected.
   * @param {HTMLElement} stage
   * @param {DOMStringMap} confirmed The screen's data- attributes.
   */
  followMove(stage, { turn, card: undoneCard }) {
    const isStillPlayable = turn === this.turn && Boolean(find(stage, `[data-card="${this.number}"]:enabled`));
    if (!isStillPlayable || this.isFromUndo) this.clear();
    this.isFromUndo = Boolean(undoneCard) && this.number === null;
    if (this.isFromUndo) this.number = Number(undoneCard);
    this.turn = turn;
  }
}

/** Carries out the presses of one screen's buttons. */
export class ButtonActions {
  /** Whether the last press was a move in a game. Only then is a bounce worth a notice. */
  wasLastPressAMove = false;

  /** @param {ScreenView} view */
  constructor(view) {
    this.view = view;
  }

  /** Start acting on presses, and explaining those that do not count. */
  listen() {
    const { root, on, messages, texts } = this.view;
    const explainMiss = (/** @type {string} */ reason) => messages.showNotice(texts[reason]);
    listenForPresses(root, on, (button) => this.beginPress(button), explainMiss);
    on(window, "bounce", () => {
      if (this.wasLastPressAMove) messages.showNotice(texts.bounce);
    });
  }

  /**
   * Note what a button means as a finger comes down on it, and return what to do when the finger lifts.
   * The screen may be redrawn in between, and the press must keep the meaning that the player saw.
   * @param {HTMLElement} button
   * @returns {Press}
   */
  beginPress(button) {
    const { view } = this;
    const attributes = { ...button.dataset };
    if (attributes.hold) {
      view.peek.show(attributes.hold, String(attributes.holdOver));
      return { release: () => view.peek.hide() };
    }
    const label = button.getAttribute("aria-label") ?? String(button.textContent).trim().replace(/\s+/g, " ");
    const pressed = { attributes, label, choice: view.optimistic.choice, position: Number(view.confirmed.position) };
    const isBehindMenu = view.overlays.isMenuOpen && !button.closest(".more");
    return { act: () => this.finishPress(pressed, isBehindMenu) };
  }

  /**
   * Carry out a press and repaint. If it sent a tap whose answer may come at once, wait for that paint instead.
   * @param {PressedButton} pressed
   * @param {boolean} isBehindMenu A press outside the open menu only closes that menu.
   */
  async finishPress(pressed, isBehindMenu) {
    const { view } = this;
    if (!isBehindMenu) this.carryOut(pressed);
    const isScreenClear = () => !(view.messages.notice.textContent || view.overlays.panel || view.overlays.dialog);
    view.updateWakeLock(isScreenClear);
    const isOnlyQueuedTap = Boolean(pressed.attributes.tap) && view.queue.length === 1;
    const mayBeAnsweredSoon = view.isPaintScheduled && isOnlyQueuedTap && !view.lastAnswer.lost;
    if (mayBeAnsweredSoon) await view.nextPaint();
    else view.paint();
  }

  /**
   * Do all that a button's attributes ask for, or say what the player must do first.
   * @param {PressedButton} pressed
   */
  carryOut({ attributes, label, choice, position }) {
    const { view } = this;
    const { overlays, taps } = view;
    const { tap, needs, say, card, go, step, panel, types, local } = attributes;
    /** @type {Record<string, unknown>} */
    const context = { choice, seen: position, card: view.selectedCard.number };
    overlays.isMenuOpen = local === "menu" && !overlays.isMenuOpen;
    this.wasLastPressAMove = Boolean(tap) && !view.usesDraft;
    const cannotAct = !needs || context[needs] === null;
    if (say && cannotAct) return view.messages.showNotice(say);

    taps.sendChangedFields(attributes.seats); // so that Start never leaves out the name typed last
    if (tap || panel) taps.sendUnsavedText(attributes.with);
    if (tap) taps.sendForButton({ ...context, ...JSON.parse(tap) }, label, attributes);
    if (types !== undefined) this.typeNewPlayer(types);
    if (card) view.selectedCard.toggle(Number(card));
    if (go) view.navigate(go, step);
    overlays.handleButton(attributes);
    if (local) this.runLocalAction(local);
  }

  /**
   * Put a name in the field for a new player, and focus that field.
   * @param {string} name
   */
  typeNewPlayer(name) {
    /** @type {HTMLInputElement} */
    const field = find(this.view.stage, "[data-empties]");
    field.value = name;
    field.focus();
  }

  /**
   * Do something that concerns only this device, and that the table never hears of.
   * @param {string} action A button's data-local.
   */
  runLocalAction(action) {
    if (action === "fullScreen") toggleFullScreen();
    else if (action === "dismiss") this.view.outbox?.dismissRefused();
    else if (action === "reload") location.reload();
    else if (action === "strip") this.view.toggleStrip();
  }
}
