// From fingers, a mouse and keys to presses of buttons. A browser sends no click beside a resting
// thumb or after a short slide, so a touch is followed from its first contact to its last.

const RESTING_MS = 1500;
// A press this short may never have been drawn, so it flashes afterwards. A flash on every tap
// would hold the next one up by a frame.
const UNSEEN_MS = 34;
const SLACK_PX = 12;
const SCROLL_PX = 24;

// `press(button)` returns what to do when it is let go: { act, end, held }.
// `miss(why)` is told of a press that lit up and does not count.
function followFingers(surface, on, { press, miss }) {
  const down = new Map();
  let lastLift = -Infinity;
  const buttonOf = (event) => event.target.closest("button:enabled");

  const scrollerOf = (node) => {
    while (node !== surface && !(node.scrollHeight > node.clientHeight + 1 && getComputedStyle(node).overflowY === "auto")) {
      node = node.parentElement;
    }
    return node.scrollHeight > node.clientHeight + 1 ? node : null;
  };

  const lift = (id) => {
    const touch = down.get(id);
    down.delete(id);
    clearTimeout(touch?.timer);
    touch?.light?.cancel();
    touch?.end?.();
    return touch;
  };

  on(surface, "pointerdown", (event) => {
    if (event.button) return;
    const button = buttonOf(event);
    const touch = { at: event.timeStamp, y: event.y, target: event.target, ...(button && press(button)) };
    if (button) {
      touch.box = button.getBoundingClientRect();
      touch.light = button.animate({ transform: "scale(0.96)", filter: "brightness(0.8)" }, { fill: "forwards" });
      if (!touch.held) touch.timer = setTimeout(() => (touch.light.cancel(), (touch.rests = true)), RESTING_MS);
    }
    down.set(event.pointerId, touch);
  });

  // The browser's own panning is off, since it would cancel a tap that slides.
  on(window, "pointermove", (event) => {
    const touch = down.get(event.pointerId);
    if (!touch || touch.held || !touch.target.isConnected) return;
    if (!touch.scroller && Math.abs(event.y - touch.y) > SCROLL_PX) {
      touch.scroller = scrollerOf(touch.target);
      if (touch.scroller) touch.light?.cancel();
    }
    if (touch.scroller) {
      touch.scroller.scrollTop += touch.y - event.y;
      touch.y = event.y;
    }
  });

  on(window, "pointerup", (event) => {
    const touch = lift(event.pointerId);
    if (!touch?.box) return;
    lastLift = event.timeStamp;
    if (touch.held || touch.scroller) return;
    const { left, right, top, bottom } = touch.box;
    const beyond = Math.max(left - event.x, event.x - right, top - event.y, event.y - bottom);
    if (touch.rests) return miss("rested");
    if (beyond > SLACK_PX) return miss("slid");
    if (event.timeStamp - touch.at < UNSEEN_MS) flash(touch.target.closest("button"));
    touch.act();
  });
  on(window, "pointercancel", (event) => {
    const touch = lift(event.pointerId);
    if (touch?.box && !touch.held && !touch.rests && !touch.scroller) miss("cancelled");
  });
  on(window, "blur", () => [...down.keys()].forEach(lift));

  // The click that may follow would land on whatever the tap has opened, and take its focus.
  on(surface, "touchend", (event) => event.target.closest("button") && event.cancelable && event.preventDefault());
  on(surface, "mousedown", (event) => buttonOf(event) && event.preventDefault());
  on(surface, "contextmenu", (event) => event.target.closest("input") || event.preventDefault());

  // Keys and screen readers send a click with no touch before it.
  on(surface, "click", (event) => {
    const button = buttonOf(event);
    if (!button || (event.detail && event.timeStamp - lastLift < RESTING_MS) || "hold" in button.dataset) return;
    flash(button);
    press(button).act();
  });
  on(surface, "keydown", (event) => {
    const button = buttonOf(event);
    if (!button || !(event.key === " " || event.key === "Enter")) return;
    if (event.repeat) event.preventDefault();
    else if ("hold" in button.dataset) down.set("key", press(button));
  });
  on(window, "keyup", () => lift("key"));
}

function flash(button) {
  button?.animate([{ transform: "scale(0.96)", filter: "brightness(0.8)" }, {}], 160);
}
