// What our HTML does wherever it stands, at the desk too: its links, its forms and its Share buttons.

import { closestToTarget } from "./dom.js";
import { share } from "./sharing.js";
import { store } from "./store.js";

/** @import { Host } from "./protocol.js" */

// Once a game has been sent to BG Stats from this device, that link moves from the menu to the result.
export const BG_STATS_USED_KEY = "BGStats";

/**
 * Make the links and forms in `root` change the screen without loading a page, and make its Share buttons work.
 * Also remember that a link to the BG Stats app was used, so that later results offer it more prominently.
 * @param {HTMLElement} root
 * @param {import("./dom.js").Listen} on
 * @param {Host} host
 * @param {(address: string, historyAction?: string) => unknown} navigate
 */
export function listenToLinks(root, on, host, navigate) {
  on(root, "click", (event) => {
    const shareButton = closestToTarget(event, "[data-share]");
    if (shareButton) share(shareButton, root, host);
    if (closestToTarget(event, "[data-bgstats]")) store.set(BG_STATS_USED_KEY, true);

    const link = closestToTarget(event, "a[href]:not([download], [target])");
    const opensNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || opensNewTab) return;
    event.preventDefault();
    if (link.dataset.language) host.setLanguage(link.dataset.language);
    else navigate(String(link.getAttribute("href")), link.dataset.step);
  });
  on(root, "submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const address = buildFormAddress(form);
    form.closest("details")?.removeAttribute("open");
    navigate(address, form.dataset.step);
  });
}

/**
 * Return the address that a form leads to: its action, with its fields as the query. Empty fields are left out.
 * @param {HTMLFormElement} form
 */
function buildFormAddress(form) {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    const text = String(value).trim();
    if (text) query.set(name, text);
  }
  return `${form.getAttribute("action")}?${query}`.replace(/\?$/, "");
}
