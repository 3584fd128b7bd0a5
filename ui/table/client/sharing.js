// The evening as text or as a picture, and an export. Plain HTTP has neither navigator.clipboard nor .share.

import { backStep } from "./back.js";
import { around, one } from "./dom.js";
import { fileOf, handOver } from "./files.js";

/** @import { Host } from "./protocol.js" */

const PIXELS_A_POINT = 2;

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} view
 * @param {Host} host
 */
export async function share(button, view, host) {
  if (button.dataset.share === "file") {
    const { file: name = "", type = "", bytes = "" } = button.dataset;
    const outcome = await handOver(fileOf({ name, type, bytes }));
    one(view, "[role=status]").textContent = String(button.dataset[outcome]);
    return;
  }
  /** @type {HTMLDialogElement} */
  const dialog = one(/** @type {HTMLElement} */ (button.parentElement), "dialog");
  const [status, shared] = [one(dialog, "[role=status]"), one(dialog, ".shared")];
  status.textContent = button.dataset.busy ?? "";
  shared.replaceChildren();
  dialog.onclick = (event) => (event.target === dialog || around(event, "button")) && dialog.close();
  dialog.onclose = () => backStep.hold(null);
  backStep.hold(() => dialog.close());
  dialog.showModal();
  try {
    const isText = button.dataset.share === "text";
    const outcome = await (isText ? copyText(button, shared) : savePicture(button, shared, host));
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
 * @param {Host} host
 */
async function savePicture(button, shared, host) {
  const { poster = "", file: name = "", alt } = button.dataset;
  const { html } = await host.send({ address: poster });
  if (!html) throw new Error("The table sent no poster.");
  const file = new File([await pictureOf(html)], name, { type: "image/png" });
  shared.replaceChildren(Object.assign(new Image(), { src: URL.createObjectURL(file), alt }));
  return handOver(file);
}

/**
 * The browser lays the poster out inside an SVG, so names wrap, in any alphabet that it can show.
 * @param {string} html The poster, with its styles.
 * @returns {Promise<Blob>}
 */
async function pictureOf(html) {
  // It is measured where none of the page's styles reach it, as none will in the image.
  const easel = document.createElement("div");
  const apart = easel.attachShadow({ mode: "open" });
  apart.innerHTML = html;
  const poster = one(apart, ".poster");
  document.body.append(easel);
  const { offsetWidth: width, offsetHeight: height } = poster;
  easel.remove();
  poster.style.height = `${height}px`;

  // XML has no way to hold a control character, which a clue may.
  const markup = new XMLSerializer().serializeToString(poster).replace(/(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu, "");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  const image = Object.assign(new Image(), { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}` });
  await image.decode();

  const canvas = document.createElement("canvas");
  canvas.width = width * PIXELS_A_POINT;
  canvas.height = height * PIXELS_A_POINT;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done, fail) => canvas.toBlob((blob) => (blob ? done(blob) : fail()), "image/png"));
}
