// Files that leave this device, and files that arrive on it.
//   data-gives='{"do": "sent"}'  hand over data-bytes (Base64) as data-file, and then send that tap
//   data-takes='{"do": "take"}'  ask for a file, and send that tap with it, saying data-busy meanwhile
//     data-most-bytes            of a larger file only the name and size are sent, to be refused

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
 * @param {string} address
 * @param {string} name
 */
export function download(address, name) {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

/**
 * The bytes come with the screen, since Safari shares nothing once a click has had to wait.
 * @param {Pad} pad
 * @param {HTMLElement} button
 */
async function give(pad, button) {
  const { gives = "", bytes = "", file: name = "", type } = button.dataset;
  const label = String(button.textContent);
  const file = new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name, { type });
  try {
    await navigator.share({ files: [file] });
  } catch (fault) {
    // Cancelled, or the sheet is up already. Otherwise this browser shares no such file.
    if (fault instanceof DOMException && ["AbortError", "InvalidStateError"].includes(fault.name)) return;
    download(URL.createObjectURL(file), name);
  }
  pad.send(JSON.parse(gives), label);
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
  if (answer.html) pad.show(answer);
  else pad.messages.say(answer.notice ?? answer.trouble ?? pad.texts.away);
}
