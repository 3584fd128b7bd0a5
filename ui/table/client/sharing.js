// The Share buttons: an evening as text or as a picture, and an export at the desk. They must work on
// plain HTTP, which has neither navigator.clipboard nor navigator.share.

import { closestToTarget, find } from "./dom.js";
import { decodeFile, shareOrDownload } from "./files.js";
import { backButton } from "./overlays.js";

/** @import { Host } from "./protocol.js" */

// The picture has twice the poster's size in CSS pixels, so that it is sharp on a phone.
const PICTURE_SCALE = 2;

/**
 * Share what a button's data-share names: "file", "text" or a picture. The button has a data- attribute
 * with the sentence for each outcome, such as data-downloaded.
 * @param {HTMLElement} button
 * @param {HTMLElement} root The HTML in which the button stands.
 * @param {Host} host
 */
export async function share(button, root, host) {
  if (button.dataset.share === "file") {
    const { file: name = "", type = "", bytes = "" } = button.dataset;
    const outcome = await shareOrDownload(decodeFile({ name, type, bytes }));
    find(root, "[role=status]").textContent = String(button.dataset[outcome]);
    return;
  }
  /** @type {HTMLDialogElement} */
  const dialog = find(/** @type {HTMLElement} */ (button.parentElement), "dialog");
  const status = find(dialog, "[role=status]");
  const preview = find(dialog, ".shared");
  status.textContent = button.dataset.busy ?? "";
  preview.replaceChildren();
  openDialog(dialog);
  try {
    const isText = button.dataset.share === "text";
    const outcome = await (isText ? copyText(button, preview) : sharePoster(button, preview, host));
    status.textContent = String(button.dataset[outcome] ?? button.dataset.otherwise);
  } catch {
    status.textContent = String(button.dataset.failed);
  }
}

/**
 * Open a Share button's modal dialog. It closes at its own button, at a touch beside it, and at the browser's Back.
 * @param {HTMLDialogElement} dialog
 */
function openDialog(dialog) {
  dialog.onclick = (event) => {
    if (event.target === dialog || closestToTarget(event, "button")) dialog.close();
  };
  dialog.onclose = () => backButton.setAction(null);
  backButton.setAction(() => dialog.close());
  dialog.showModal();
}

/**
 * Copy a button's data-text to the clipboard, and show it in `preview`, where it can be copied by hand if that
 * fails. Return "done", the outcome whose sentence the player is shown.
 * @param {HTMLElement} button
 * @param {HTMLElement} preview
 */
async function copyText(button, preview) {
  const text = String(button.dataset.text);
  const box = document.createElement("textarea");
  box.value = text;
  box.readOnly = true;
  box.setAttribute("aria-label", String(button.textContent));
  preview.append(box);
  box.focus();
  box.setSelectionRange(0, text.length);
  // The old command comes first, since a page on plain HTTP has no `navigator.clipboard`.
  const wasCopied = document.execCommand("copy");
  if (!wasCopied) await navigator.clipboard.writeText(text);
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
  return "done";
}

/**
 * Fetch an evening's poster as HTML, show it in `preview` as a PNG, and share or download that picture.
 * @param {HTMLElement} button
 * @param {HTMLElement} preview
 * @param {Host} host
 */
async function sharePoster(button, preview, host) {
  const { poster: address = "", file: name = "", alt = "" } = button.dataset;
  const { html } = await host.send({ address });
  if (!html) throw new Error("The table sent no poster.");
  const file = new File([await renderPng(html)], name, { type: "image/png" });
  const image = new Image();
  image.src = URL.createObjectURL(file);
  image.alt = alt;
  preview.replaceChildren(image);
  return shareOrDownload(file);
}

/**
 * Parse a poster's HTML, and return its element and its size. It is measured in a shadow root, where
 * none of the page's styles reach it, as none will in the picture.
 * @param {string} html
 */
function measurePoster(html) {
  const container = document.createElement("div");
  const shadowRoot = container.attachShadow({ mode: "open" });
  shadowRoot.innerHTML = html;
  const poster = find(shadowRoot, ".poster");
  document.body.append(container);
  const { offsetWidth: width, offsetHeight: height } = poster;
  container.remove();
  return { poster, width, height };
}

/**
 * Draw a poster as a PNG. The browser lays it out inside an SVG, so names wrap, in any alphabet that it can show.
 * @param {string} html The poster, with its styles.
 * @returns {Promise<Blob>}
 */
async function renderPng(html) {
  const { poster, width, height } = measurePoster(html);
  poster.style.height = `${height}px`;

  // A typed clue may contain control characters. XML forbids them, so they are removed.
  const markup = new XMLSerializer().serializeToString(poster).replace(/(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu, "");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();

  const canvas = document.createElement("canvas");
  canvas.width = width * PICTURE_SCALE;
  canvas.height = height * PICTURE_SCALE;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject()), "image/png"));
}
