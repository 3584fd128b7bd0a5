// The evening as text or as a picture, and an export. Plain HTTP has neither navigator.clipboard nor .share.

import { backStep } from "./back.js";
import { all, around, one } from "./dom.js";
import { fileOf, handOver } from "./files.js";

const PIXELS_A_POINT = 2;
// Safari draws nothing on a larger canvas.
const MOST_PIXELS = 16_000_000;

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} view
 */
export async function share(button, view) {
  if (button.dataset.share === "file") {
    one(view, "[role=status]").textContent = String(button.dataset[await handOver(fileOf(button))]);
    return;
  }
  /** @type {HTMLDialogElement} */
  const dialog = one(view, "dialog");
  const [status, shared] = [one(dialog, "[role=status]"), one(dialog, ".shared")];
  status.textContent = "";
  shared.replaceChildren();
  dialog.onclick = (event) => (event.target === dialog || around(event, "button")) && dialog.close();
  dialog.onclose = () => backStep.hold(null);
  backStep.hold(() => dialog.close());
  dialog.showModal();
  try {
    const outcome = await (button.dataset.share === "text" ? copyText : savePicture)(button, shared, view);
    status.textContent = String(button.dataset[outcome] ?? button.dataset.otherwise);
  } catch {
    status.textContent = String(button.dataset.failed);
  }
}

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} shared
 */
async function copyText(button, shared) {
  const text = String(button.dataset.text);
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.setAttribute("aria-label", String(button.textContent));
  shared.append(box);
  box.focus();
  box.setSelectionRange(0, text.length);
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(text);
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
  return "done";
}

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} shared
 * @param {HTMLElement} view
 */
async function savePicture(button, shared, view) {
  const file = new File([await pictureOf(view)], String(button.dataset.file), { type: "image/png" });
  shared.append(Object.assign(new Image(), { src: URL.createObjectURL(file), alt: one(view, "h2").textContent }));
  return handOver(file);
}

/**
 * The browser lays the evening out inside an SVG, so names wrap, in any alphabet that it can show.
 * @param {HTMLElement} view
 * @returns {Promise<Blob>}
 */
async function pictureOf(view) {
  const poster = Object.assign(document.createElement("div"), { className: "drawing review poster" });
  poster.append(one(view, ".evening").cloneNode(true));
  for (const control of all(poster, ".sharing, .pager")) control.remove();
  view.after(poster);
  const [width, height] = [poster.offsetWidth, poster.offsetHeight];
  poster.remove();

  const root = /** @type {ShadowRoot} */ (view.getRootNode());
  const rules = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const rem = `:root { font-size: ${getComputedStyle(document.documentElement).fontSize} }`;
  const textContent = [rem, ...rules.map((rule) => rule.cssText)].join("\n");
  poster.prepend(Object.assign(document.createElement("style"), { textContent }));
  // XML has no way to hold a control character, which a note may.
  const markup = new XMLSerializer().serializeToString(poster).replace(/(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu, "");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  const image = Object.assign(new Image(), { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}` });
  await image.decode();

  const scale = Math.min(PIXELS_A_POINT, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done, fail) => canvas.toBlob((blob) => (blob ? done(blob) : fail()), "image/png"));
}
