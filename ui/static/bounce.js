// A finger that bounces on Start, Save or a city must not act twice, nor land on the next screen.
// This outlives the page that loaded it. The pad sees to bounces among its own moves.
if (!window.guardsBounces) {
  window.guardsBounces = true;
  const ACTS_ONCE = ".stButton:not([class*=st-key-step] *), .stFormSubmitButton, [data-go]";
  let last;
  const swallow = (event) => {
    const bounced = last && 400 > event.timeStamp - last.at && 24 > Math.hypot(event.x - last.x, event.y - last.y);
    if (bounced) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    return bounced;
  };
  addEventListener("pointerdown", swallow, true);
  addEventListener("input", () => (last = null), true);
  addEventListener("click", (event) => {
    if (!event.detail || swallow(event)) return;
    const once = event.composedPath().some((node) => node.matches?.(ACTS_ONCE));
    last = once && { x: event.x, y: event.y, at: event.timeStamp };
  }, true);
}
