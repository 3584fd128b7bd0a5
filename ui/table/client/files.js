// Files that leave this device, by a data-gives button, and files that arrive on it, by a data-takes button.

import { isAppleHomeScreenApp } from "./device.js";
import { closestToTarget, find, setText, takePickedFile } from "./dom.js";

/** @import { ScreenView } from "./screen_view.js" */
/** @import { Answer, EncodedFile } from "./protocol.js" */

/**
 * Safari opens the share sheet only just after a tap. A file that took longer to make waits here for
 * the next tap on its button, with the version of the screen that it was made for.
 * @type {WeakMap<HTMLElement, { file: EncodedFile, version: string }>}
 */
const preparedFiles = new WeakMap();

/**
 * Make a screen's file buttons work. One with data-gives saves a file, such as a backup. One with data-takes
 * opens the file picker, and sends the picked file to the table.
 * @param {ScreenView} view
 */
export function listenToFileButtons(view) {
  const { on, content } = view;
  on(content, "click", (event) => {
    /** @type {HTMLButtonElement | null} */
    const exportButton = closestToTarget(event, "[data-gives]");
    if (exportButton) exportFile(view, exportButton);
    if (closestToTarget(event, "[data-takes]")) find(content, "[type=file]").click();
  });
  on(content, "change", (event) => {
    const file = takePickedFile(event);
    if (file) uploadFile(view, find(content, "[data-takes]"), file);
  });
}

/**
 * Give a file to the player, by a tablet's share sheet or else as a download, and return what came of it.
 * "declined" means that the player closed the sheet, and "stuck" that neither way was open.
 * @param {File} file
 * @returns {Promise<"shared" | "downloaded" | "declined" | "stuck">}
 */
export async function shareOrDownload(file) {
  try {
    if (isAppleHomeScreenApp || matchMedia("(pointer: coarse)").matches) {
      await navigator.share({ files: [file] });
      return "shared";
    }
  } catch (error) {
    // The sheet was closed, or is up already. Otherwise this file cannot be shared, as a zip on Android.
    if (error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name)) return "declined";
  }
  if (isAppleHomeScreenApp) return "stuck"; // A download may save nothing, or trap the app in a preview.
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  return "downloaded";
}

/**
 * Turn a file that the table has sent in Base64 into the browser's File.
 * @param {EncodedFile} encoded
 */
export function decodeFile({ name, type, bytes }) {
  const binary = atob(bytes);
  const content = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) content[index] = binary.charCodeAt(index);
  return new File([content], name, { type });
}

/**
 * Share or download the file, such as a backup, that a button's data-gives names, and say what came of it.
 * Once the file has left, send the tap that came with it, by which the table knows that a backup was saved.
 * Safari opens its share sheet only just after a tap, so a file that came too late is held for the next tap.
 * @param {ScreenView} view
 * @param {HTMLButtonElement} button
 */
async function exportFile(view, button) {
  const prepared = preparedFiles.get(button);
  preparedFiles.delete(button);
  const isPrepared = prepared?.version === view.version;
  const file = isPrepared ? prepared.file : await requestFile(view, button);
  if (!file) return;
  const outcome = await shareOrDownload(decodeFile(file));
  if (outcome === "stuck" && !isPrepared) {
    preparedFiles.set(button, { file, version: view.version });
    return view.messages.showNotice(view.texts.fileIsReady);
  }
  const hasLeft = outcome === "shared" || outcome === "downloaded";
  if (hasLeft && file.tap) view.taps.send(file.tap, String(button.textContent));
  view.messages.showNotice(view.texts[outcome]);
}

/**
 * Have the table make the file that a button names, and return it. If none comes, tell the player why.
 * @param {ScreenView} view
 * @param {HTMLButtonElement} button
 */
async function requestFile(view, button) {
  // A spreadsheet on this device writes numbers as its browser does, whichever language we speak.
  const decimalMark = (0.5).toLocaleString().charAt(1);
  const address = `${button.dataset.gives}&${new URLSearchParams({ decimal_mark: decimalMark })}`;
  const answer = await showBusyUntil(button, view.host.send({ address }));
  if (!answer.file) explainFailure(view, answer);
  return answer.file;
}

/**
 * Send a picked file, such as a backup, with the tap in its button's data-takes, and show the answer. This
 * bypasses the outbox, which could not store the file, so the player must pick it again if no answer comes.
 * @param {ScreenView} view
 * @param {HTMLButtonElement} button
 * @param {File} file
 */
async function uploadFile(view, button, file) {
  const { takes: tapJson = "", mostBytes } = button.dataset;
  const tap = view.outbox?.withIds({ ...JSON.parse(tapJson), name: file.name, size: file.size });
  // The table needs only the size to refuse a file that is too large.
  const isTooLarge = file.size > Number(mostBytes);
  const upload = isTooLarge ? undefined : { file, signal: view.lifetime.signal, onProgress() {} };
  const answer = await showBusyUntil(button, view.host.send({ address: view.frame.address, tap }, upload));
  if (!answer.html) return explainFailure(view, answer);
  view.show(answer);
  scrollTo(0, 0); // The button may have stood far down, and the preview is read from its top.
}

/**
 * Tell the player why a file was not made or not read: the table's refusal, or its fault, or that it did not answer.
 * @param {ScreenView} view
 * @param {Answer} answer
 */
function explainFailure(view, { notice, trouble }) {
  view.messages.showNotice(notice ?? trouble ?? view.texts.away);
}

/**
 * Disable a button and show its data-busy label until `work` is done, and return the work's result.
 * @template T
 * @param {HTMLButtonElement} button
 * @param {Promise<T>} work
 */
async function showBusyUntil(button, work) {
  const label = String(button.textContent);
  button.disabled = true;
  setText(button, button.dataset.busy ?? label);
  const result = await work;
  button.disabled = false;
  setText(button, label);
  return result;
}
