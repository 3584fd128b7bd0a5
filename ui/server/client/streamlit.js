// The host for the table in a Streamlit page. This module loads with the page's head, and outlasts
// Streamlit's reruns. Its two exports are the components that component.py registers.

import { find, listenUntil } from "../../table/client/dom.js";
import { listenToLinks } from "../../table/client/links.js";
import { TableClient } from "../../table/client/table.js";
import { guardAgainstBounces } from "../../table/client/touches.js";
import * as gaps from "./streamlit_gaps.js";
import { sendToServer } from "./transport.js";

/**
 * What Streamlit passes to a component each time that it draws it.
 * @typedef {object} ComponentArguments
 * @property {ShadowRoot} parentElement
 * @property {Record<string, string>} data
 * @property {(name: string, value: unknown) => void} setTriggerValue Reruns the page.
 */

/**
 * Ask the server whether this browser is let in. Return 200 if so, 403 if not, and undefined if it is away. On 403
 * a page that wakes up reloads, to log in or pair again. Any status shows that the server is back after an outage.
 */
async function fetchAccessStatus() {
  const response = await fetch("/_pair", { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response?.status;
}

/** @type {import("../../table/client/protocol.js").Host} */
const host = {
  /** Send a request to the table. If the screen changes, rerun a Streamlit page whose other parts depend on it. */
  async send(request, upload) {
    const answer = await sendToServer(request, upload);
    const hasOpenScreenChanged = answer.html && !request.whole;
    if (hasOpenScreenChanged) mounted.onChange?.();
    return answer;
  },
  /** Go to another of the app's pages. Return false if the server is away. */
  async navigate(address, historyAction) {
    if (gaps.isConnected()) {
      gaps.switchPage(address, historyAction);
      return true;
    }
    // After an outage Streamlit waits up to a minute before it reconnects. Loading the page is quicker.
    const isServerUp = Boolean(await fetchAccessStatus());
    if (isServerUp) location.assign(address);
    return isServerUp;
  },
  /** Have the server set the language's cookie, and then reload, which keeps the address and the history entry. */
  setLanguage(language) {
    fetch(`/?lang=${language}`, { redirect: "manual" }).then(
      () => location.reload(),
      () => {},
    );
  },
};

const client = new TableClient(host);
/**
 * Where the table stands now, and what it shows.
 * @type {{ parent?: ShadowRoot, address?: string, onChange?: () => void }}
 */
let mounted = {};

guardAgainstBounces(`.pad :is(button, [data-bgstats]), ${gaps.STREAMLIT_BUTTONS}`);
gaps.dismissDialogsWhile(() => Boolean(client.view));

// A page may wake with no valid cookie, and a home-screen app has no reload button. Loading again
// fetches this computer's cookie, or leads another device to the page that takes a code.
document.addEventListener("visibilitychange", async () => {
  if (!document.hidden && (await fetchAccessStatus()) === 403) location.reload();
});

/**
 * Show one of the table's screens in a Streamlit component, and return the function that cleans up.
 * Streamlit calls this again on each rerun. A screen that is already up is left to keep itself current.
 * @param {ComponentArguments} component
 */
export function showTable({ parentElement: parent, data: { address, reruns }, setTriggerValue }) {
  const isAlreadyShown = mounted.parent === parent && mounted.address === address;
  if (!isAlreadyShown) {
    mounted = { parent, address };
    gaps.hideKeysFromShortcuts(parent);
    gaps.scrollToTopOfNewPage(address.split("?")[0]);
    client.open(address, parent).then(() => {
      if (client.view) gaps.restoreScroll(client.view.root);
    });
  }
  mounted.onChange = reruns ? () => setTriggerValue("changed", true) : undefined;
  return () => setTimeout(() => closeIfRemoved(parent));
}

/**
 * Close the table's screen if it stands in this component, and Streamlit has taken that off the page.
 * Streamlit also cleans up before a mere rerun, and the screen must outlast that.
 * @param {ShadowRoot} parent
 */
function closeIfRemoved(parent) {
  if (mounted.parent !== parent || parent.isConnected) return;
  mounted = {};
  client.close();
}

/** The HTML that each part of the desk shows. @type {WeakMap<Element, string>} */
const shownHtml = new WeakMap();

/**
 * Show our own HTML in a Streamlit component, and make its links work. A rerun with the same HTML changes nothing.
 * @param {ComponentArguments} component
 */
export function showAtTheDesk({ parentElement, data: { html, page } }) {
  const root = find(parentElement, ".drawing");
  const isFirstDrawing = !shownHtml.has(root);
  // The signal never aborts, since these listeners last as long as the element.
  if (isFirstDrawing) listenToLinks(root, listenUntil(new AbortController().signal), host, host.navigate);
  if (shownHtml.get(root) !== html) root.innerHTML = html;
  shownHtml.set(root, html);
  if (page) gaps.scrollToTopOfNewPage(page);
  gaps.restoreScroll(root);
}
