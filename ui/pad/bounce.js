// The one guard against a finger that bounces: a second touch this soon and this near must not act
// again, nor land on the screen that the first one brought up. A button whose taps all count says
// so with data-repeats. This outlives the page that loaded it.
if (!window.guardsBounces) {
  window.guardsBounces = true;
  const BOUNCE_MS = 350;
  const BOUNCE_PX = 24;
  const ACTS_ONCE = `.stage button, .map button, [data-once],
    .stButton:not([class*=st-key-step] *), .stFormSubmitButton`;

  let pressed = new Map();
  let last = null;
  let bounced = null;
  const stop = (event) => (event.preventDefault(), event.stopImmediatePropagation());
  const listen = (type, act) => addEventListener(type, act, true);

  listen("pointerdown", (event) => {
    const target = event.composedPath().find((node) => node.matches?.(ACTS_ONCE));
    const repeats = target?.dataset.repeats;
    const isClose =
      last && BOUNCE_MS > event.timeStamp - last.at && BOUNCE_PX > Math.hypot(event.x - last.x, event.y - last.y);
    bounced = isClose && !(repeats && repeats === last.repeats) ? event.pointerId : null;
    if (bounced !== null) {
      stop(event);
      dispatchEvent(new Event("bounce"));
    } else {
      pressed.set(event.pointerId, target && { repeats });
    }
  });
  listen("pointerup", (event) => {
    if (event.pointerId === bounced) return;
    const press = pressed.get(event.pointerId);
    if (press) last = { ...press, x: event.x, y: event.y, at: event.timeStamp };
    pressed.delete(event.pointerId);
  });
  listen("pointercancel", (event) => pressed.delete(event.pointerId));
  listen("click", (event) => event.isTrusted && event.detail && bounced !== null && stop(event));
  listen("input", () => (last = null));
}
