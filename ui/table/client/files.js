// Files that leave this device, and files that arrive on it.
//   data-gives="devices?file=csv"  have the file at that address made, saying data-busy meanwhile, and hand it over
//   data-takes='{"do": "choose"}'  ask for a file, and send that tap with it, saying data-busy meanwhile
//     data-most-bytes            of a larger file only the name and size are sent, to be refused

import { isOnApplesHomeScreen } from "./device.js";
import { around, one, write } from "./dom.js";

/** @import { Pad } from "./pad.js" */
/** @import { MadeFile } from "./protocol.js" */

/**
 * Safari opens the share sheet only just after a tap. A file that took longer to make waits for the next.
 * @type {WeakMap<HTMLElement, { made: MadeFile, version: string }>}
 */
const waitingFiles = new WeakMap();

/** @param {Pad} pad */
export function followFiles(pad) {
  pad.on(pad.stage, "click", (event) => {
    /** @type {HTMLButtonElement | null} */
    const button = around(event, "[data-gives]");
    if (button) give(pad, button);
    if (around(event, "[data-takes]")) one(pad.stage, "[type=file]").click();
  });
  pad.on(pad.stage, "change", ({ target: picker }) => {
    if (!(picker instanceof HTMLInputElement) || !picker.files?.length) return;
    take(pad, one(pad.stage, "[data-takes]"), picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again
  });
}

/**
 * The one way out: a tablet's share sheet, or else a download. Says which of them happened.
 * @param {File} file
 * @returns {Promise<"shared" | "downloaded" | "declined" | "stuck">}
 */
export async function handOver(file) {
  try {
    if (isOnApplesHomeScreen || matchMedia("(pointer: coarse)").matches) {
      await navigator.share({ files: [file] });
      return "shared";
    }
  } catch (fault) {
    // The sheet was closed, or is up already. Otherwise this file cannot be shared, as a zip on Android.
    if (fault instanceof DOMException && ["AbortError", "InvalidStateError"].includes(fault.name)) return "declined";
  }
  if (isOnApplesHomeScreen) return "stuck"; // A download may save nothing, or trap the app in a preview.
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  return "downloaded";
}

/** @param {MadeFile} made */
export function fileOf({ name, type, bytes }) {
  const text = atob(bytes);
  const content = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) content[at] = text.charCodeAt(at);
  return new File([content], name, { type });
}

/**
 * @param {Pad} pad
 * @param {HTMLButtonElement} button
 */
async function give(pad, button) {
  const waiting = waitingFiles.get(button);
  waitingFiles.delete(button);
  const isReady = waiting?.version === pad.version;
  const made = isReady ? waiting.made : await make(pad, button);
  if (!made) return;
  const outcome = await handOver(fileOf(made));
  if (outcome === "stuck" && !isReady) {
    waitingFiles.set(button, { made, version: pad.version });
    return pad.messages.say(pad.texts.fileIsReady);
  }
  const hasLeft = outcome === "shared" || outcome === "downloaded";
  if (hasLeft && made.tap) pad.send(made.tap, String(button.textContent));
  pad.messages.say(pad.texts[outcome]);
}

/**
 * Says why, if there is no file.
 * @param {Pad} pad
 * @param {HTMLButtonElement} button
 */
async function make(pad, button) {
  // A spreadsheet on this device writes numbers as its browser does, whichever language we speak.
  const decimalMark = (0.5).toLocaleString().charAt(1);
  const address = `${button.dataset.gives}&${new URLSearchParams({ decimal_mark: decimalMark })}`;
  const answer = await whileBusy(button, pad.host.send({ address }));
  if (!answer.file) pad.messages.say(answer.notice ?? answer.trouble ?? pad.texts.away);
  return answer.file;
}

/**
 * @template T
 * @param {HTMLButtonElement} button
 * @param {Promise<T>} work
 */
async function whileBusy(button, work) {
  const label = String(button.textContent);
  button.disabled = true;
  write(button, button.dataset.busy ?? label);
  const result = await work;
  button.disabled = false;
  write(button, label);
  return result;
}

/**
 * Past the outbox, which could not hold the file. If it goes unanswered, it is chosen again.
 * @param {Pad} pad
 * @param {HTMLButtonElement} button
 * @param {File} file
 */
async function take(pad, button, file) {
  const { takes = "", mostBytes } = button.dataset;
  const tap = pad.outbox?.signed({ ...JSON.parse(takes), name: file.name, size: file.size });
  const upload = file.size > Number(mostBytes) ? undefined : { file, signal: pad.stopper.signal, onProgress() {} };
  const answer = await whileBusy(button, pad.host.send({ address: pad.frame.address, tap }, upload));
  if (!answer.html) return pad.messages.say(answer.notice ?? answer.trouble ?? pad.texts.away);
  pad.show(answer);
  scrollTo(0, 0); // The button may have stood far down, and the preview is read from its top.
}
