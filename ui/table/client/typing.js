// Text that goes with a button's tap. data-with="id" on the button names its field, or several.
// If the button also has data-saves, its text is never left behind: it is sent before any other
// tap, and when its dialog closes.

import { all } from "./dom.js";

/** What each field last sent. @type {WeakMap<HTMLInputElement, string>} */
const lastSent = new WeakMap();

/**
 * @param {ParentNode} stage
 * @param {string} [ids]
 */
export function fieldsNamed(stage, ids = "") {
  /** @type {HTMLInputElement[]} */
  const fields = all(stage, "input[id]");
  return fields.filter(({ id }) => ids.split(" ").includes(id));
}

/** @param {HTMLInputElement} field */
export const isChanged = (field) => field.value.trim() !== field.defaultValue;

/**
 * Text that the table has refused counts as sent, or its dialog could never be closed.
 * @param {HTMLInputElement} field
 */
const isUnsent = (field) => isChanged(field) && lastSent.get(field) !== field.value;

/**
 * The buttons whose text has yet to be sent.
 * @param {ParentNode} stage
 */
export function unsavedButtons(stage) {
  const buttons = all(stage, "[data-saves]").filter((button) => !button.closest("[hidden]"));
  return buttons.filter((button) => fieldsNamed(stage, button.dataset.with).some(isUnsent));
}

/**
 * The texts of these fields, which count as sent from now on.
 * @param {HTMLInputElement[]} fields
 */
export function takeTexts(fields) {
  for (const field of fields) lastSent.set(field, field.value);
  return fields.map(({ value }) => value);
}

/**
 * Put refused texts back in their fields, to be mended.
 * @param {HTMLInputElement[]} fields
 * @param {string[]} texts
 */
export function giveBack(fields, texts) {
  for (const [index, field] of fields.entries()) {
    if (!isUnsent(field)) field.value = texts[index];
    lastSent.set(field, texts[index]);
  }
}

/**
 * Make a field show what the table holds, unless something newer is being typed in it.
 * @param {HTMLInputElement} field
 */
export function showHeldText(field, text = field.defaultValue) {
  if (isUnsent(field)) return;
  lastSent.delete(field);
  if (field.defaultValue !== text) field.defaultValue = text;
  if (field.value.trim() !== text) field.value = text;
}
