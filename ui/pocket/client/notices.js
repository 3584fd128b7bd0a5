// What the pocket's page says without Python, in place of the table or beside it. building/page.py has the sentences.

import { find } from "../../table/client/dom.js";
import { store } from "../../table/client/store.js";

const TOAST_MS = 8000;

/** What the page was built with: the addresses of its `parts`, and its `texts` in each language. */
export const buildInfo = JSON.parse(String(find(document, "#edition").textContent));
export const language = chooseLanguage();
export const texts = buildInfo.texts[language];
document.documentElement.lang = language.replace("_", "-");

/** Return the language that the player chose here, or else the first of the browser's that we have, or else English. */
function chooseLanguage() {
  for (const tag of [String(store.get("Language")), ...navigator.languages]) {
    const code = tag.replace("-", "_");
    const [codeWithoutRegion] = code.split("_");
    if (buildInfo.texts[code]) return code;
    if (buildInfo.texts[codeWithoutRegion]) return codeWithoutRegion;
  }
  return "en";
}

/**
 * Create an element that has these properties.
 * @param {string} tag
 * @param {object} properties
 */
export const createElement = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Create a paragraph for a full-page notice, such as "Opening Tableside…".
 * @param {string} textContent
 */
export const paragraph = (textContent) => createElement("p", { textContent });

/**
 * Create a button for a full-page notice, such as the one that offers a reload.
 * @param {string} textContent
 * @param {() => void} onclick
 */
export const button = (textContent, onclick) => createElement("button", { textContent, onclick });

const fullPageNotice = find(document, "#notice");
const icon = createElement("img", { src: "icon-192.png", width: 96, height: 96, alt: "Tableside" });

/**
 * Cover the whole page with the app's icon and these elements, and make the table beneath inert.
 * @param {HTMLElement[]} parts
 */
export function showFullPageNotice(...parts) {
  fullPageNotice.replaceChildren(icon, ...parts);
  fullPageNotice.hidden = false;
  find(document, "#table").inert = true;
}

/** Take away the notice that covers the whole page, as while the app starts, so that the table can be used. */
export function hideFullPageNotice() {
  fullPageNotice.replaceChildren(icon);
  fullPageNotice.hidden = true;
  find(document, "#table").inert = false;
}

/**
 * Set the line that says whether the app works offline, which stands on the screen "This device".
 * @param {string} text
 */
export function showStatus(text) {
  find(document, "#status").textContent = text;
}

/**
 * Say for a moment, over whichever screen is open, whether the app works offline. The text also stays on
 * the screen "This device".
 * @param {string} text
 */
export function showToast(text) {
  showStatus(text);
  const toast = find(document, "#toast");
  toast.textContent = text;
  toast.hidden = false;
  setTimeout(() => {
    toast.hidden = true;
  }, TOAST_MS);
}
