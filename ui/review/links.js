// Links between History's views. Each is one step of the browser's history, which remembers how
// far its page was scrolled. Streamlit follows an address as it does for Back and Forward.

// How long a page that we come back to may take to grow to its old height.
const GROWING_MS = 4000;

// The page's own scroller, which is some ancestor of ours beyond the shadow root.
function scrollerOf(view) {
  let box = view.getRootNode().host;
  while (box && !(box.scrollHeight > box.clientHeight && /auto|scroll/.test(getComputedStyle(box).overflowY))) {
    box = box.parentElement;
  }
  return box ?? document.scrollingElement;
}

// A link's data-step is "aside" to take this step's place, or "back" to return whence we came.
function follow(link, view) {
  const step = link.dataset.step;
  if (step === "back" && history.state?.followed) return history.back();
  if (step === "aside") {
    history.replaceState({}, "", link.href);
  } else {
    const scroller = scrollerOf(view);
    const place = { top: scroller.scrollTop, left: view.querySelector("[data-scrolls]")?.scrollLeft ?? 0 };
    history.replaceState({ ...history.state, place }, "");
    history.pushState({ followed: step !== "back" }, "", link.href);
    scroller.scrollTop = 0;
  }
  dispatchEvent(new PopStateEvent("popstate"));
}

function returnToPlace(view) {
  const strip = view.querySelector("[data-scrolls]");
  const { place, ...rest } = history.state ?? {};
  if (!strip || !place) return;
  history.replaceState(rest, "");
  const until = performance.now() + GROWING_MS;
  let touched = false;
  for (const type of ["pointerdown", "wheel"]) addEventListener(type, () => (touched = true), { once: true, passive: true });
  const settle = () => {
    if (touched || !strip.isConnected) return;
    const scroller = scrollerOf(view);
    strip.scrollLeft = place.left;
    scroller.scrollTop = place.top;
    if (Math.abs(scroller.scrollTop - place.top) > 1 && performance.now() < until) requestAnimationFrame(settle);
  };
  requestAnimationFrame(settle);
}
