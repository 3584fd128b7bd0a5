// Files that leave this device, and files that arrive on it.
//   data-gives='{"do": "sent"}'  hand over data-bytes (Base64) as data-file, and send that tap if it left
//   data-takes='{"do": "choose"}'  ask for a file, and send that tap with it, saying data-busy meanwhile
//     data-most-bytes            of a larger file only the name and size are sent, to be refused

import { isOnApplesHomeScreen } from "./device.js";
import { around, one, write } from "./dom.js";

/** @import { Pad } from "./pad.js" */

/** @param {Pad} pad */
export function followFiles(pad) {
  pad.on(pad.stage, "click", (event) => {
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

/**
 * The bytes come with the screen, since Safari shares nothing once a click has had to wait.
 * @param {HTMLElement} button
 */
export function fileOf({ dataset: { bytes = "", file = "", type } }) {
  return new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], file, { type });
}

/**
 * @param {Pad} pad
 * @param {HTMLElement} button
 */
async function give(pad, button) {
  const [tap, label] = [JSON.parse(String(button.dataset.gives)), String(button.textContent)];
  const outcome = await handOver(fileOf(button));
  if (outcome === "shared" || outcome === "downloaded") pad.send(tap, label);
  pad.messages.say(pad.texts[outcome]);
}

/**
 * Past the outbox, which could not hold the file. If it goes unanswered, it is chosen again.
 * @param {Pad} pad
 * @param {HTMLButtonElement} button
 * @param {File} file
 */
async function take(pad, button, file) {
  const { takes = "", mostBytes, busy = "" } = button.dataset;
  const label = String(button.textContent);
  const tap = pad.outbox?.signed({ ...JSON.parse(takes), name: file.name, size: file.size });
  const upload = file.size > Number(mostBytes) ? undefined : { file, signal: pad.stopper.signal, onProgress() {} };
  button.disabled = true;
  write(button, busy);
  const answer = await pad.host.send({ address: pad.frame.address, tap }, upload);
  button.disabled = false;
  write(button, label);
  if (!answer.html) return pad.messages.say(answer.notice ?? answer.trouble ?? pad.texts.away);
  pad.show(answer);
  scrollTo(0, 0); // The button may have stood far down, and the preview is read from its top.
}
