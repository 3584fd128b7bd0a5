// From fingers, a mouse and keys to presses of buttons. A browser sends no click beside a resting
// thumb or after a short slide, so a touch is followed from its first contact to its last.

import { around } from "./dom.js";
import { missOf, RESTING_MS } from "./touches.js";

/**
 * @typedef {object} Press What to do about a button that is down.
 * @property {() => Promise<void>} [act] When it is let go, if it counts. The button is lit until that is done.
 * @property {() => void} [release] In place of that, for a button that is held.
 * @typedef {object} Touch
 * @property {PointerEvent} start
 * @property {HTMLElement} target
 * @property {number} y
 * @property {Element | null} [scroller]
 * @property {Press & { button: HTMLElement, box: DOMRect, light: Animation, timer: number }} [press]
 */

// A press this short may never have been drawn, so it flashes afterwards. A flash on every tap
// would hold the next one up by a frame.
const UNSEEN_MS = 34;
const SCROLL_PX = 24;
const LIT = { transform: "scale(0.96)", filter: "brightness(0.8)" };

// Sharing and copying are allowed only within the browser's own click, so those are left to it.
const OURS = "button:not([data-clicks], [data-clicks] *)";

/** @param {Event} event */
const buttonOf = (event) => around(event, `${OURS}:enabled`);

/** Where the browser's own panning is off, since it would cancel a tap that slides. @param {Element} node */
const isOursToPan = (node) => getComputedStyle(node).touchAction === "none";

/** @param {Element | null} node */
function scrollerOf(node) {
  for (let box = node; box && isOursToPan(box); box = box.parentElement) {
    if (box.scrollHeight > box.clientHeight + 1 && getComputedStyle(box).overflowY === "auto") return box;
  }
  return null;
}

/**
 * @param {HTMLElement} surface
 * @param {import("./dom.js").Listen} on
 * @param {(button: HTMLElement) => Press} press
 * @param {(why: string) => void} miss Is told of a press that lit up and does not count.
 */
export function followFingers(surface, on, press, miss) {
  /** @type {Map<number, Touch>} */
  const down = new Map();
  /** @type {Press | null} */
  let heldByKey = null;
  let lastLift = -Infinity;

  /** @param {number} finger */
  const lift = (finger) => {
    const touch = down.get(finger);
    down.delete(finger);
    clearTimeout(touch?.press?.timer);
    touch?.press?.release?.();
    return touch;
  };

  /** End a touch that does not count. @param {number} finger */
  const drop = (finger) => {
    const touch = lift(finger);
    touch?.press?.light.cancel();
    return touch;
  };

  on(surface, "pointerdown", (start) => {
    if (start.button) return;
    const button = buttonOf(start);
    /** @type {Touch} */
    const touch = { start, y: start.y, target: /** @type {HTMLElement} */ (start.target) };
    down.set(start.pointerId, touch);
    if (!button) return;
    const [meaning, box] = [press(button), button.getBoundingClientRect()];
    const light = button.animate(LIT, { fill: "forwards" });
    const timer = meaning.release ? 0 : window.setTimeout(() => light.cancel(), RESTING_MS);
    touch.press = { ...meaning, button, box, light, timer };
  });

  on(window, "pointermove", (event) => {
    const touch = down.get(event.pointerId);
    if (!touch || touch.press?.release) return;
    if (!touch.scroller && Math.abs(event.y - touch.y) > SCROLL_PX) touch.scroller = scrollerOf(touch.target);
    if (!touch.scroller) return;
    touch.press?.light.cancel();
    touch.scroller.scrollTop += touch.y - event.y;
    touch.y = event.y;
  });

  on(window, "pointerup", async (end) => {
    const touch = lift(end.pointerId);
    if (!touch?.press) return;
    lastLift = end.timeStamp;
    const { act, button, box, light } = touch.press;
    if (!act || touch.scroller) return light.cancel();
    const why = missOf(box, touch.start, end);
    if (why) miss(why);
    else await act();
    light.cancel();
    if (!why && end.timeStamp - touch.start.timeStamp < UNSEEN_MS) button.animate([LIT, {}], 160);
  });
  on(window, "pointercancel", (event) => {
    const touch = drop(event.pointerId);
    if (!touch?.press?.act || touch.scroller || !isOursToPan(touch.target)) return;
    if (event.timeStamp - touch.start.timeStamp < RESTING_MS) miss("cancelled");
  });
  on(window, "blur", () => [...down.keys()].map(drop));

  // The click that may follow would land on whatever the tap has opened. And a button must not
  // take the focus, or the keyboard would drop and the screen jump.
  on(surface, "touchend", (event) => around(event, OURS) && event.cancelable && event.preventDefault());
  on(surface, "mousedown", (event) => buttonOf(event) && event.preventDefault());
  on(surface, "contextmenu", (event) => around(event, "button, .screen :not(input)") && event.preventDefault());

  // Keys and screen readers send a click with no touch before it.
  on(surface, "click", (event) => {
    const button = buttonOf(event);
    if (!button || (event.detail && event.timeStamp - lastLift < RESTING_MS) || "hold" in button.dataset) return;
    button.animate([LIT, {}], 160);
    press(button).act?.();
  });
  on(surface, "keydown", (event) => {
    const button = buttonOf(event);
    if (!button || !(event.key === " " || event.key === "Enter")) return;
    if (event.repeat) event.preventDefault();
    else if ("hold" in button.dataset) heldByKey = press(button);
  });
  on(surface, "keyup", () => {
    heldByKey?.release?.();
    heldByKey = null;
  });
}
