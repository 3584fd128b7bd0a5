// What our HTML does wherever it stands, at the desk too: its links and forms, and sharing an evening.

import { around } from "./dom.js";
import { share } from "./sharing.js";
import { store } from "./store.js";

/**
 * @param {HTMLElement} root
 * @param {import("./dom.js").Listen} on
 * @param {import("./protocol.js").Host} host
 * @param {(address: string, step?: string) => unknown} go
 */
export function followLinks(root, on, host, go) {
  on(root, "click", (event) => {
    const [link, button] = [around(event, "a[href]:not([download], [target])"), around(event, "[data-share]")];
    if (button) share(button, root, host);
    if (around(event, "[data-bgstats]")) store.keep("BGStats", true);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.dataset.language) host.speak(link.dataset.language);
    else go(String(link.getAttribute("href")), link.dataset.step);
  });
  // A form is a link whose address is typed. Empty fields are left out of it.
  on(root, "submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const query = new URLSearchParams();
    new FormData(form).forEach((value, name) => {
      const text = String(value).trim();
      if (text) query.set(name, text);
    });
    form.closest("details")?.removeAttribute("open");
    go(`${form.getAttribute("action")}?${query}`.replace(/\?$/, ""), form.dataset.step);
  });
}
