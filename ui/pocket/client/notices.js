// What the page itself says, in place of the table or beside it.

import { one } from "../../table/client/dom.js";
import { store } from "../../table/client/store.js";

const TOAST_MS = 8000;

export const edition = JSON.parse(String(one(document, "#edition").textContent));
const wishes = [String(store.recall("Language")), ...navigator.languages].map((tag) => tag.replace("-", "_"));
export const language = wishes.flatMap((tag) => [tag, tag.split("_")[0]]).find((tag) => edition.texts[tag]) ?? "en";
export const texts = edition.texts[language];
document.documentElement.lang = language.replace("_", "-");

const [notice, toast, status] = ["#notice", "#toast", "#status"].map((id) => one(document, id));

/**
 * @param {string} tag
 * @param {object} properties
 */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
/** @param {string} textContent */
export const paragraph = (textContent) => make("p", { textContent });
/**
 * @param {string} textContent
 * @param {() => void} onclick
 */
export const button = (textContent, onclick) => make("button", { textContent, onclick });

const icon = make("img", { src: "icon-192.png", width: 96, height: 96, alt: "Tableside" });

/** In place of the table. With no parts, the table is back. @param {HTMLElement[]} parts */
export function cover(...parts) {
  notice.replaceChildren(icon, ...parts);
  notice.hidden = !parts.length;
  one(document, "#table").inert = !notice.hidden;
}

/**
 * It stands on the device's own screen, and news also shows for a moment over any.
 * @param {string} text
 * @param {string} [news]
 */
export function report(text, news) {
  status.textContent = text;
  if (!news) return;
  Object.assign(toast, { textContent: news, hidden: false });
  setTimeout(() => Object.assign(toast, { hidden: true }), TOAST_MS);
}
