// What pressing a button does. Its data- attributes say so, and README.md lists them.

import { toggleFullScreen } from "./device.js";
import { find } from "./dom.js";
import { listenForPresses } from "./touches.js";

/** @import { ScreenView } from "./screen_view.js" */
/** @import { PressHandlers } from "./touches.js" */

/**
 * A button and the state of play at the moment that a finger came down on it.
 * @typedef {object} PressedButton
 * @property {DOMStringMap} attributes
 * @property {string} label
 * @property {number | null} clueGiver The number of the seat or the side that gives the clue, if that is known.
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
   * Select a card of Duet's board for the next tap, or deselect it if the player had selected it already. After
   * Undo, the undone move's card is selected automatically. Touching that one confirms it, so it stays selected.
   * @param {number} number
   */
  toggle(number) {
    const isSelectedByPlayer = this.number === number && !this.isFromUndo;
    this.number = isSelectedByPlayer ? null : number;
    this.isFromUndo = false;
  }

  /** Deselect the card that the player pointed at, so that the next tap is about no card. */
  clear() {
    this.number = null;
  }

  /**
   * Decide which card of Duet's board is selected, now that a move or an Undo has changed the game. A card that the
   * player selected stays so while the turn lasts and it can still be tapped. Failing that, after Undo the undone
   * move's card is selected, so that the player need only tap its right outcome.
   * @param {HTMLElement} content
   * @param {DOMStringMap} confirmed The screen's data- attributes.
   */
  followMove(content, { turn, card: undoneCard }) {
    const isStillPlayable = turn === this.turn && Boolean(find(content, `[data-card="${this.number}"]:enabled`));
    const wasSelectedByEarlierUndo = this.isFromUndo;
    if (!isStillPlayable || wasSelectedByEarlierUndo) this.clear();
    this.isFromUndo = Boolean(undoneCard) && this.number === null;
    if (this.isFromUndo) this.number = Number(undoneCard);
    this.turn = turn;
  }
}

/** Carries out the presses of one screen's buttons. */
export class ButtonActions {
  /** Whether the last button pressed made a move in a game. Only then is an ignored double tap worth a notice. */
  wasLastPressAMove = false;

  /** @param {ScreenView} view The screen whose buttons this will act on, once `listen` is called. */
  constructor(view) {
    this.view = view;
  }

  /**
   * Start acting on the screen's buttons. Tell the player when a touch is ignored: because it slid off
   * its button or rested on it, or because it was a bounce, the accidental second touch of a double tap.
   */
  listen() {
    const { root, on, messages, texts } = this.view;
    const explainIgnoredTouch = (/** @type {string} */ reason) => messages.showNotice(texts[reason]);
    listenForPresses(root, on, (button) => this.beginPress(button), explainIgnoredTouch);
    on(window, "bounce", () => {
      if (this.wasLastPressAMove) messages.showNotice(texts.bounce);
    });
  }

  /**
   * Note what a button means as a finger comes down on it, and return what to do when the finger lifts.
   * The screen may be redrawn in between, and the press must keep the meaning that the player saw.
   * @param {HTMLElement} button
   * @returns {PressHandlers}
   */
  beginPress(button) {
    const { view } = this;
    const attributes = { ...button.dataset };
    if (attributes.hold) {
      // Such a button shows a secret, like Duet's key, for only as long as it is held.
      view.peek.show(attributes.hold, String(attributes.holdOver));
      return { release: () => view.peek.hide() };
    }
    const label = button.getAttribute("aria-label") ?? String(button.textContent).trim().replace(/\s+/g, " ");
    const { clueGiver } = view.optimistic;
    const pressed = { attributes, label, clueGiver, position: Number(view.confirmed.position) };
    const isBehindMenu = view.overlays.isMenuOpen && !button.closest(".more");
    return { act: () => this.finishPress(pressed, isBehindMenu) };
  }

  /**
   * Carry out a button's action as the finger lifts, and repaint. If it sent a tap whose answer may come
   * at once, wait for that answer's paint instead, since painting now would hold the answer up.
   * @param {PressedButton} pressed
   * @param {boolean} isBehindMenu A press outside the open menu only closes that menu.
   */
  async finishPress(pressed, isBehindMenu) {
    const { view } = this;
    if (!isBehindMenu) this.carryOut(pressed);
    const hasRoomForHint = () => !(view.messages.notice.textContent || view.overlays.panel || view.overlays.dialog);
    view.updateWakeLock(hasRoomForHint); // Safari grants a wake lock only after a touch.
    const isOnlyQueuedTap = Boolean(pressed.attributes.tap) && view.queue.length === 1;
    const mayBeAnsweredSoon = view.isPaintScheduled && isOnlyQueuedTap && !view.lastAnswer.lost;
    if (mayBeAnsweredSoon) await view.nextPaint();
    else view.paint();
  }

  /**
   * Do all that a pressed button's data- attributes ask for, such as sending a tap or opening a dialog. A button
   * that cannot act yet shows a hint instead: one with data-needs="card" shows its data-say, "First tap the word…",
   * until a card is selected. With data-say alone, it always shows that.
   * @param {PressedButton} pressed
   */
  carryOut({ attributes, label, clueGiver, position }) {
    const { view } = this;
    const { overlays, taps } = view;
    const { tap, needs, say, card, panel, local } = attributes;
    const { go: address, step: historyAction, types: nameToType, seats: gameToJoin, with: fieldIds } = attributes;
    /** What the screen showed, which goes with any tap. @type {Record<string, unknown>} */
    const context = { choice: clueGiver, seen: position, card: view.selectedCard.number };
    overlays.isMenuOpen = local === "menu" && !overlays.isMenuOpen;
    this.wasLastPressAMove = Boolean(tap) && !view.usesDraft;
    const isHintDue = !needs || context[needs] === null;
    if (say && isHintDue) return view.messages.showNotice(say);

    taps.sendChangedFields(gameToJoin); // so that Start never leaves out the name typed last
    if (tap || panel) taps.sendUnsavedText(fieldIds);
    if (tap) taps.sendForButton({ ...context, ...JSON.parse(tap) }, label, attributes);
    if (nameToType !== undefined) this.typeNewPlayer(nameToType);
    if (card) view.selectedCard.toggle(Number(card));
    if (address) view.navigate(address, historyAction);
    overlays.handleButton(attributes);
    if (local) this.runLocalAction(local);
  }

  /**
   * Put a name in the first screen's field for a new player, and focus that field so that it can be edited. The
   * Edit button of a name just typed does this, and so does Add, with "".
   * @param {string} name
   */
  typeNewPlayer(name) {
    /** @type {HTMLInputElement} */
    const field = find(this.view.content, "[data-empties]"); // the one field that is emptied once it is sent
    field.value = name;
    field.focus();
  }

  /**
   * Do something that concerns only this device, and that the table never hears of: toggle full screen, dismiss the
   * list of refused taps, reload, or toggle the upside-down status line ("strip") for the player opposite.
   * @param {string} action A button's data-local.
   */
  runLocalAction(action) {
    if (action === "fullScreen") toggleFullScreen();
    else if (action === "dismiss") this.view.outbox?.dismissRefused();
    else if (action === "reload") location.reload();
    else if (action === "strip") this.view.toggleUpsideDownStatus();
  }
}
