// The table in a Streamlit page. This loads with the page's head, and outlasts its reruns.

import { guardAgainstBounces } from "../../table/client/bounce.js";
import { listening, one } from "../../table/client/dom.js";
import { followLinks } from "../../table/client/links.js";
import { Table } from "../../table/client/table.js";
import { send } from "./line.js";
import * as gaps from "./streamlit_gaps.js";

/**
 * @typedef {object} Mount
 * @property {ShadowRoot} parentElement
 * @property {Record<string, string>} data
 * @property {(name: string, value: unknown) => void} setTriggerValue Reruns the page.
 */

/** 200 if this browser is let in, 403 if it is not, and undefined if the server is away. */
async function statusOfServer() {
  const answer = await fetch("/_pair", { method: "HEAD", cache: "no-store" }).catch(() => null);
  return answer?.status;
}

/** @type {import("../../table/client/protocol.js").Host} */
const host = {
  async send(request, upload) {
    const answer = await send(request, upload);
    if (answer.html && !request.whole) shown.onChange?.();
    return answer;
  },
  async navigate(address, step) {
    // After an outage Streamlit waits up to a minute before it reconnects. Loading is quicker.
    if (gaps.isConnected()) gaps.go(address, step);
    else if (await statusOfServer()) location.assign(address);
    else return false;
    return true;
  },
  // Only a request can set the cookie. A reload then keeps the address and the step.
  speak(language) {
    fetch(`/?lang=${language}`, { redirect: "manual" }).then(
      () => location.reload(),
      () => {},
    );
  },
};

const table = new Table(host);
/** Where the table stands now. @type {{ parent?: ShadowRoot, address?: string, onChange?: () => void }} */
let shown = {};

guardAgainstBounces(`.pad :is(button, [data-bgstats]), ${gaps.BUTTONS}`);
gaps.ignoreDialogsWhile(() => Boolean(table.pad));

// A page may wake with no cookie that holds, and a home-screen app has no reload button. Loading
// again fetches this computer's cookie, or leads another device to the page that takes a code.
document.addEventListener("visibilitychange", async () => {
  if (!document.hidden && (await statusOfServer()) === 403) location.reload();
});

/**
 * Streamlit calls this again on each rerun. A screen that is already up keeps itself current.
 * @param {Mount} mount
 */
export function showTable({ parentElement: parent, data: { address, reruns }, setTriggerValue }) {
  if (shown.parent !== parent || shown.address !== address) {
    shown = { parent, address };
    gaps.keepKeysIn(parent);
    gaps.arriveAt(address.split("?")[0]);
    table.open(address, parent).then(() => table.pad && gaps.returnToPlace(table.pad.root));
  }
  shown.onChange = reruns ? () => setTriggerValue("changed", true) : undefined;
  return () =>
    setTimeout(() => {
      if (shown.parent !== parent || parent.isConnected) return;
      shown = {};
      table.close();
    });
}

/** The HTML that each part of the desk shows. @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** @param {Mount} mount */
export function showAtTheDesk({ parentElement, data: { html, page } }) {
  const view = one(parentElement, ".drawing");
  if (!drawn.has(view)) followLinks(view, listening(new AbortController().signal), host, host.navigate);
  if (drawn.get(view) !== html) view.innerHTML = html;
  drawn.set(view, html);
  if (page) gaps.arriveAt(page);
  gaps.returnToPlace(view);
}
