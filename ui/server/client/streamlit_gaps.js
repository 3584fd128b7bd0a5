// Every script that leans on what Streamlit keeps private, each with the reason that no public way
// will do. streamlit_gaps.css and streamlit_gaps.py have the styles and the server's part.

import { find } from "../../table/client/dom.js";

// How long a page that we come back to may take to grow to its old height.
const RESTORE_SCROLL_MS = 4000;

/** The buttons of Streamlit's that an accidental double tap would press twice. They have no setting against that. */
export const STREAMLIT_BUTTONS = ".stButton:not([class*=st-key-step] *), .stFormSubmitButton";

/** Say whether Streamlit is connected to its server. It does not tell a component that. */
export const isConnected = () => Boolean(find(document, '[data-test-connection-state="CONNECTED"]'));

/** Return the element inside which a page scrolls. The browser neither resets nor restores its position. */
const pageScroller = () => find(document, '[data-testid="stMain"]');

/** This page's data-scrolls element, such as a row of scorecards that scrolls sideways. @type {Element | null} */
let sidewaysScroller = null;
let currentPage = "";

/**
 * Go to another page with one entry in the browser's history, noting how far this page is scrolled.
 *
 * `st.switch_page` makes two entries, the old page with the new query and then the new page, so Back
 * would land on an address that means nothing. `st.page_link` makes one, but cannot stand in our HTML.
 * So we make the entry, and Streamlit follows it as it does Back and Forward.
 * @param {string} address
 * @param {string} [historyAction] "aside" replaces this history entry, and "back" returns to the one before
 *   if that is ours. Otherwise an entry is added.
 */
export function switchPage(address, historyAction) {
  const { href } = new URL(address, location.href);
  // An entry is marked `followed` if one of our links led to it, so that the one before is ours too.
  const followed = history.state?.followed;
  if (historyAction === "back" && followed) return history.back();
  if (historyAction === "aside" || href === location.href) {
    history.replaceState({ followed }, "", href);
  } else {
    const place = { top: pageScroller().scrollTop, left: sidewaysScroller?.scrollLeft ?? 0 };
    history.replaceState({ ...history.state, place }, "");
    history.pushState({ followed: historyAction !== "back" }, "", href);
    pageScroller().scrollTop = 0;
  }
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Scroll to the top if this is another page than the last, which Streamlit does not do itself. A page that
 * Back has returned to is left alone, since its old position is about to be restored.
 * @param {string} page
 */
export function scrollToTopOfNewPage(page) {
  const hasSavedPosition = Boolean(history.state?.place);
  if (page !== currentPage && !hasSavedPosition) pageScroller().scrollTop = 0;
  currentPage = page;
}

/**
 * After Back, scroll to where the player left this page, as saved in its history entry. A page may have several
 * pieces of our HTML, and only the one with a data-scrolls list, such as a row of scorecards, does this.
 * @param {Element} root Our HTML that has just been drawn.
 */
export function restoreScroll(root) {
  const list = find(root, "[data-scrolls]");
  if (!list) return;
  sidewaysScroller = list; // so that its position is saved when the player next leaves
  const { place: savedPosition, ...otherState } = history.state ?? {};
  if (!savedPosition) return;
  history.replaceState(otherState, ""); // It is used once, or every redraw would scroll back to it.
  scrollWhilePageGrows(list, savedPosition);
}

/**
 * Restore a page's scroll position after Back. Streamlit draws a page bit by bit, so scroll again at each
 * animation frame, until the page has grown tall enough or the player takes over.
 * @param {Element} list The part that scrolls sideways, such as a row of scorecards.
 * @param {{ top: number, left: number }} place
 */
function scrollWhilePageGrows(list, { top, left }) {
  const deadline = performance.now() + RESTORE_SCROLL_MS;
  let hasPlayerTakenOver = false;
  const yieldToPlayer = () => {
    hasPlayerTakenOver = true;
  };
  for (const type of ["pointerdown", "wheel"]) addEventListener(type, yieldToPlayer, { once: true, passive: true });
  const scroll = () => {
    if (hasPlayerTakenOver || !list.isConnected) return;
    list.scrollLeft = left;
    pageScroller().scrollTop = top;
    const hasArrived = Math.abs(pageScroller().scrollTop - top) <= 1;
    if (!hasArrived && performance.now() < deadline) requestAnimationFrame(scroll);
  };
  requestAnimationFrame(scroll);
}

/**
 * Close each dialog that Streamlit opens while the table is on screen. Its "Connection error" is in
 * English alone, and would block the table just when taps must be queued.
 * @param {() => boolean} isTableShown
 */
export function dismissDialogsWhile(isTableShown) {
  const observer = new MutationObserver(() => {
    if (isTableShown()) find(document, '.stDialog [aria-label="Close"]')?.click();
  });
  observer.observe(document.body, { childList: true });
}

/**
 * Stop a key's event from reaching Streamlit, which would take it for a shortcut. Escape goes on, since the
 * table listens for it on the window.
 * @param {Event} event
 */
function stopUnlessEscape(event) {
  if (/** @type {KeyboardEvent} */ (event).key !== "Escape") event.stopPropagation();
}

/**
 * Keep keys that are typed in a shadow root from Streamlit. From outside it cannot see that they are
 * typed in a field, so it would take R and C for its shortcuts.
 * @param {ShadowRoot} root
 */
export function hideKeysFromShortcuts(root) {
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, stopUnlessEscape);
}
