// Fields whose text is a tap of its own, as on the set-up: data-sends="option" with a name, and
// data-empties on the one that takes a new player.

import { all, focused } from "./dom.js";

/** What each field last sent. @type {WeakMap<Element, string>} */
const sent = new WeakMap();

/** @param {ParentNode} stage @returns {HTMLInputElement[]} */
const fieldsIn = (stage) => all(stage, "input[data-sends]");

/**
 * A tap for each field with new text. A name leaves its field at once, so the next is not glued to it.
 * @param {ParentNode} stage
 * @param {string} [game] whose card was tapped, by its data-seats. A name is seated at that game.
 */
export function takeTyped(stage, game) {
  const changed = fieldsIn(stage).filter(
    (field) => field.value.trim() !== (sent.get(field) ?? field.defaultValue).trim(),
  );
  return changed.map((field) => {
    const { name, value, dataset } = field;
    const isForPlayers = "empties" in dataset;
    if (isForPlayers) field.value = "";
    sent.set(field, field.value);
    return { do: String(dataset.sends), name: isForPlayers && game ? game : name, value };
  });
}

/**
 * Show what the table holds, but in a field that is being typed in. Call it when no tap waits.
 * @param {HTMLElement} stage
 */
export function showHeld(stage) {
  for (const field of fieldsIn(stage)) {
    // A date keeps the focus after its picker has closed, and a button may set it then.
    if ((field === focused(stage) && field.type === "text") || "empties" in field.dataset) continue;
    if (field.value !== field.defaultValue) field.value = field.defaultValue;
    sent.delete(field);
  }
}

/**
 * A field of one line would run pasted lines together, and ICE CREAM would be two cards.
 * @param {ClipboardEvent} event
 */
export function pasteAsList(event) {
  const field = event.target;
  const lines = (event.clipboardData?.getData("text") ?? "").trim().split(/\s*[\r\n\t]\s*/);
  if (lines.length < 2 || !(field instanceof HTMLInputElement)) return;
  event.preventDefault();
  field.setRangeText(lines.join("; "), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
