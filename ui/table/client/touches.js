// From fingers, a mouse and keys to presses of buttons. A browser sends no click beside a resting
// thumb or after a short slide, so each touch is followed from its first contact to its last.
// The end of this file has the guard against a finger that bounces.

import { closestToTarget } from "./dom.js";

/** @import { Listen } from "./dom.js" */

/** @typedef {{ x: number, y: number, timeStamp: number }} TimedPoint */

/**
 * What to do about a button that is down.
 * @typedef {object} PressHandlers
 * @property {() => Promise<void>} [act] Runs when it is let go, if that counts. The button is lit until this is done.
 * @property {() => void} [release] For a button that is held, in place of `act`. Runs however the touch ends.
 */

/**
 * A finger that is down.
 * @typedef {object} ActiveTouch
 * @property {PointerEvent} start
 * @property {HTMLElement} target
 * @property {number} y Where it came down, or where it last scrolled to.
 * @property {Element | null} [scroller] What it drags, once it has become a scroll.
 * @property {PressHandlers & { button: HTMLElement, box: DOMRect, highlight: Animation, timer: number }} [press]
 */

// A finger that stays down for this long is resting, and not tapping.
const RESTING_MS = 1500;
// A finger may lift this far outside its button.
const SLACK_PX = 12;
const SCROLL_THRESHOLD_PX = 24;
// A press this short may never have been drawn, so it flashes afterwards. A flash on every tap
// would hold the next one up by a frame.
const UNSEEN_MS = 34;
const FLASH_MS = 160;
const HIGHLIGHT = { transform: "scale(0.96)", filter: "brightness(0.8)" };
const BOUNCE_MS = 350;
const BOUNCE_PX = 24;

// Sharing and copying are allowed only within the browser's own click, so data-clicks buttons are left to it.
const TRACKED_BUTTONS = "button:not([data-clicks], [data-clicks] *)";

/**
 * Return the enabled button that an event happened on, or null. Buttons that need the browser's own click,
 * such as Share, are left out.
 * @param {Event} event
 */
const findButton = (event) => closestToTarget(event, `${TRACKED_BUTTONS}:enabled`);

/**
 * Light a button up for a moment, to show that its press has counted.
 * @param {HTMLElement} button
 */
const flash = (button) => button.animate([HIGHLIGHT, {}], FLASH_MS);

/**
 * Say whether our styles have turned off the browser's scrolling by touch on this element. They do so in
 * the tracker, where the browser would otherwise cancel a tap that slides a little.
 * @param {Element} element
 */
const isBrowserPanningOff = (element) => getComputedStyle(element).touchAction === "none";

/**
 * Return the nearest scrollable box around a touched element, if this script must scroll it, or else null.
 * It must where our styles have turned off the browser's scrolling by touch, which would cancel taps that slide.
 * @param {Element} element
 */
function findScroller(element) {
  /** @type {Element | null} */
  let box = element;
  while (box && isBrowserPanningOff(box)) {
    const overflows = box.scrollHeight > box.clientHeight + 1;
    if (overflows && getComputedStyle(box).overflowY === "auto") return box;
    box = box.parentElement;
  }
  return null;
}

/**
 * Return why a touch on a button is no tap: "rested" if the finger stayed too long, or "slid" if it lifted
 * too far outside. Return "" if it is a tap.
 * @param {{ left: number, right: number, top: number, bottom: number }} box The button, as it lay at the start.
 * @param {TimedPoint} start
 * @param {TimedPoint} end
 */
export function reasonToIgnore(box, start, end) {
  if (end.timeStamp - start.timeStamp >= RESTING_MS) return "rested";
  const distanceOutside = Math.max(box.left - end.x, end.x - box.right, box.top - end.y, end.y - box.bottom);
  return distanceOutside > SLACK_PX ? "slid" : "";
}

/** Follows each finger, or the mouse, and turns it into a button's press or a scroll, or else ignores it. */
class TouchTracker {
  /** By pointer id. @type {Map<number, ActiveTouch>} */
  touches = new Map();
  /** When a finger last lifted from a button. */
  lastLiftTime = -Infinity;

  /**
   * Make a tracker that decides which touches press a button. The browser's own click will not do, since
   * none comes beside a resting thumb or after a short slide.
   * @param {(button: HTMLElement) => PressHandlers} beginPress Is called as a finger comes down on a button,
   *   and returns what to run when that finger lifts.
   * @param {(reason: string) => void} onIgnored Is called when a touch on a button does not count, so that the
   *   player can be told why: "slid" off it, "rested" on it too long, or "cancelled" by the browser.
   */
  constructor(beginPress, onIgnored) {
    this.beginPress = beginPress;
    this.onIgnored = onIgnored;
  }

  /**
   * Start following a finger that has come down. If it is on a button, light that up, and note what to do
   * when the finger lifts.
   * @param {PointerEvent} start
   */
  handleDown(start) {
    const isPrimaryMouseButton = start.button === 0; // as every finger is
    if (!isPrimaryMouseButton) return;
    /** @type {ActiveTouch} */
    const touch = { start, y: start.y, target: /** @type {HTMLElement} */ (start.target) };
    this.touches.set(start.pointerId, touch);
    const button = findButton(start);
    if (!button) return;
    const press = this.beginPress(button);
    const box = button.getBoundingClientRect();
    const highlight = button.animate(HIGHLIGHT, { fill: "forwards" });
    // Under a resting finger the light goes out, unless the button is meant to be held.
    const isHoldButton = Boolean(press.release);
    const timer = isHoldButton ? 0 : window.setTimeout(() => highlight.cancel(), RESTING_MS);
    touch.press = { ...press, button, box, highlight, timer };
  }

  /**
   * Scroll the box under a finger that has moved far enough up or down, where the browser's own scrolling is
   * turned off. That touch then presses no button.
   * @param {PointerEvent} event
   */
  handleMove(event) {
    const touch = this.touches.get(event.pointerId);
    const isOnHoldButton = Boolean(touch?.press?.release); // such as the one that shows Duet's key
    if (!touch || isOnHoldButton) return;
    const hasMovedFar = Math.abs(event.y - touch.y) > SCROLL_THRESHOLD_PX;
    if (!touch.scroller && hasMovedFar) touch.scroller = findScroller(touch.target);
    if (!touch.scroller) return;
    touch.press?.highlight.cancel();
    touch.scroller.scrollTop += touch.y - event.y;
    touch.y = event.y;
  }

  /**
   * Run the action of the button from which a finger lifts, unless the finger scrolled, slid off or stayed too long.
   * @param {PointerEvent} end
   */
  async handleUp(end) {
    const touch = this.stopFollowing(end.pointerId);
    if (!touch?.press) return;
    this.lastLiftTime = end.timeStamp;
    const { act, button, box, highlight } = touch.press;
    // A button that works only while it is held has no `act`.
    if (!act || touch.scroller) return highlight.cancel();
    const reason = reasonToIgnore(box, touch.start, end);
    if (reason) {
      this.onIgnored(reason);
      return highlight.cancel();
    }
    await act();
    highlight.cancel();
    const wasTooQuickToSee = end.timeStamp - touch.start.timeStamp < UNSEEN_MS;
    if (wasTooQuickToSee) flash(button);
  }

  /**
   * Drop a touch that the browser has cancelled, and tell the player if it seems to have been a tap on a button.
   * @param {PointerEvent} event
   */
  handleCancel(event) {
    const touch = this.abandon(event.pointerId);
    if (!touch?.press?.act) return;
    const wasScrolling = touch.scroller || !isBrowserPanningOff(touch.target);
    const wasResting = event.timeStamp - touch.start.timeStamp >= RESTING_MS;
    if (!wasScrolling && !wasResting) this.onIgnored("cancelled");
  }

  /**
   * Forget a finger whose touch has ended, and return what was noted about that touch. If it was holding a
   * button down, as to see Duet's key, that button is released.
   * @param {number} pointerId
   */
  stopFollowing(pointerId) {
    const touch = this.touches.get(pointerId);
    this.touches.delete(pointerId);
    clearTimeout(touch?.press?.timer);
    touch?.press?.release?.();
    return touch;
  }

  /**
   * End a touch without pressing its button, as when the browser cancels it or the window loses the focus.
   * Remove the button's highlight, and return the touch.
   * @param {number} pointerId
   */
  abandon(pointerId) {
    const touch = this.stopFollowing(pointerId);
    touch?.press?.highlight.cancel();
    return touch;
  }

  /**
   * Press a button for a click from the keyboard or a screen reader. The click that follows a touch is
   * skipped, since that button was pressed as the finger lifted.
   * @param {MouseEvent} event
   */
  handleClick(event) {
    const button = findButton(event);
    const followsTouch = event.detail > 0 && event.timeStamp - this.lastLiftTime < RESTING_MS;
    if (!button || followsTouch || "hold" in button.dataset) return;
    flash(button);
    this.beginPress(button).act?.();
  }
}

/**
 * Report each press of a button in `surface`, by finger, mouse or key. Fingers are followed one by one, since
 * a browser sends no click beside a resting thumb or after a short slide.
 * @param {HTMLElement} surface
 * @param {Listen} on
 * @param {(button: HTMLElement) => PressHandlers} beginPress Is called as a button goes down, and returns
 *   what to run when it is let go.
 * @param {(reason: string) => void} onIgnored Is called when a touch on a button does not count, e.g. it "slid" off.
 */
export function listenForPresses(surface, on, beginPress, onIgnored) {
  const tracker = new TouchTracker(beginPress, onIgnored);
  on(surface, "pointerdown", (event) => tracker.handleDown(event));
  on(window, "pointermove", (event) => tracker.handleMove(event));
  on(window, "pointerup", (event) => tracker.handleUp(event));
  on(window, "pointercancel", (event) => tracker.handleCancel(event));
  on(window, "blur", () => {
    for (const pointerId of [...tracker.touches.keys()]) tracker.abandon(pointerId);
  });
  on(surface, "click", (event) => tracker.handleClick(event));
  preventBrowserDefaults(surface, on);
  listenForHeldKeys(surface, on, beginPress);
}

/**
 * Stop the browser's own reactions to a touch on a button.
 * @param {HTMLElement} surface
 * @param {Listen} on
 */
function preventBrowserDefaults(surface, on) {
  // The click that follows a touch would land on whatever the tap has opened.
  on(surface, "touchend", (event) => {
    if (closestToTarget(event, TRACKED_BUTTONS) && event.cancelable) event.preventDefault();
  });
  // A button must not take the focus, or the keyboard would drop and the screen jump.
  on(surface, "mousedown", (event) => {
    if (findButton(event)) event.preventDefault();
  });
  on(surface, "contextmenu", (event) => {
    if (closestToTarget(event, "button, .screen :not(input)")) event.preventDefault();
  });
}

/**
 * Let Space or Enter work a button that acts only while it is held (data-hold), such as the one that shows
 * Duet's key. Also keep a key's auto-repeat from pressing any button again.
 * @param {HTMLElement} surface
 * @param {Listen} on
 * @param {(button: HTMLElement) => PressHandlers} beginPress
 */
function listenForHeldKeys(surface, on, beginPress) {
  /** @type {PressHandlers | null} */
  let heldPress = null;
  on(surface, "keydown", (event) => {
    const button = findButton(event);
    if (!button || ![" ", "Enter"].includes(event.key)) return;
    if (event.repeat) event.preventDefault();
    else if ("hold" in button.dataset) heldPress = beginPress(button);
  });
  on(surface, "keyup", () => {
    heldPress?.release?.();
    heldPress = null;
  });
}

/**
 * Tells a bounce from a tap. A bounce is a touch that comes very soon after a tap on a button, and very
 * near it. Two touches on buttons with the same data-repeats, such as Undo, are both taps.
 */
export class BounceDetector {
  /** The data-repeats of the button under each finger that is down. @type {Map<number, string>} */
  quickTapGroupsByPointer = new Map();
  /** Where and when the last tap on a button ended. @type {(TimedPoint & { quickTapGroup: string }) | null} */
  lastTap = null;
  wasLastTouchABounce = false;

  /**
   * Note that a finger has come down, and return whether that is a bounce: an accidental second touch
   * just after a tap.
   * @param {number} pointerId
   * @param {TimedPoint} point
   * @param {string | null} quickTapGroup The touched button's data-repeats, such as "undo". Two quick taps in one
   *   group both count. It is "" for a button in no group, and null if the finger is on no button.
   */
  noteDown(pointerId, point, quickTapGroup) {
    const isBounce = this.isBounce(point, quickTapGroup);
    this.wasLastTouchABounce = isBounce;
    if (isBounce || quickTapGroup === null) this.quickTapGroupsByPointer.delete(pointerId);
    else this.quickTapGroupsByPointer.set(pointerId, quickTapGroup);
    return isBounce;
  }

  /**
   * Say whether a touch is a bounce: an accidental second touch, very soon after the last tap and very near it. A
   * bounce is swallowed, so that one tap does not make two moves.
   * @param {TimedPoint} point
   * @param {string | null} quickTapGroup The touched button's data-repeats, such as "undo". Buttons that have one
   *   are meant to be tapped in quick succession, so a second tap in the same group is no bounce.
   */
  isBounce(point, quickTapGroup) {
    const { lastTap } = this;
    if (!lastTap) return false;
    const isSoon = point.timeStamp - lastTap.timeStamp < BOUNCE_MS;
    const isNear = Math.hypot(point.x - lastTap.x, point.y - lastTap.y) < BOUNCE_PX;
    const isMeantToRepeat = Boolean(quickTapGroup) && quickTapGroup === lastTap.quickTapGroup;
    return isSoon && isNear && !isMeantToRepeat;
  }

  /**
   * Note that a finger has lifted. If it tapped a button, remember where and when, so that an accidental
   * second touch can be recognised.
   * @param {number} pointerId
   * @param {TimedPoint} point
   */
  noteUp(pointerId, { x, y, timeStamp }) {
    const quickTapGroup = this.quickTapGroupsByPointer.get(pointerId);
    const wasTapOnButton = quickTapGroup !== undefined;
    if (wasTapOnButton) this.lastTap = { x, y, timeStamp, quickTapGroup };
    this.quickTapGroupsByPointer.delete(pointerId);
  }

  /** Forget the last tap, so that the next touch counts, however soon and near it comes. */
  reset() {
    this.lastTap = null;
  }
}

/**
 * Swallow every bounce in this window: the accidental second touch of a double tap. Each is announced as a
 * "bounce" event, so that the player can be told. The guard outlasts each screen, since a bounce must
 * neither act again nor land on the screen that the first touch brought up.
 * @param {string} guardedButtons A selector for the buttons after which a second touch is swallowed.
 */
export function guardAgainstBounces(guardedButtons) {
  const detector = new BounceDetector();
  /** Keep an event from the page and from the browser. @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** Swallow a touch if it is the accidental second one of a double tap. @param {PointerEvent} event */
  const handleDown = (event) => {
    const path = event.composedPath().filter((node) => node instanceof HTMLElement);
    const button = path.find((element) => element.matches(guardedButtons));
    const quickTapGroup = button ? (button.dataset.repeats ?? "") : null;
    if (!detector.noteDown(event.pointerId, event, quickTapGroup)) return;
    swallow(event);
    dispatchEvent(new Event("bounce"));
  };
  /** Swallow the click that the browser still sends after a swallowed touch. @param {MouseEvent} event */
  const handleClick = (event) => {
    const isFromTouch = event.isTrusted && event.detail > 0;
    if (isFromTouch && detector.wasLastTouchABounce) swallow(event);
  };
  addEventListener("pointerdown", handleDown, true);
  addEventListener("pointerup", (event) => detector.noteUp(event.pointerId, event), true);
  addEventListener("click", handleClick, true);
  // Someone who has typed since the last tap means the next one.
  addEventListener("input", () => detector.reset(), true);
}
