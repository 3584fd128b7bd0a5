// Text that is typed on a screen. There are two kinds of field:
//   A button's field. Its text goes with the tap of the button whose data-with names it.
//   A self-sending field, marked data-sends, as on the set-up. Its text is a tap of its own.
// In both, `defaultValue` is the text that the table has saved, and `value` is what the player sees.

import { closestToTarget, find, findAll, focusedElement, isEnterKey } from "./dom.js";

/** @import { ScreenView } from "./screen_view.js" */

/** The text that each field last sent, until it shows the table's text again. @type {WeakMap<Element, string>} */
const lastSent = new WeakMap();

/**
 * Listen to a screen's text fields, and send their text when the player leaves them or presses Enter.
 * @param {ScreenView} view
 */
export function listenToTextFields(view) {
  const { on, root, content, taps } = view;
  on(content, "input", () => view.paint());
  on(content, "change", (event) => {
    // A field with data-sends has no Save button, so leaving it sends its text. The exception is the field for
    // a new player, data-empties, which waits for Enter or for a button.
    const sendsOnChange = closestToTarget(event, "[data-sends]:not([data-empties])");
    if (sendsOnChange) taps.sendChangedFields();
    const isTrackersField = closestToTarget(event, ".line"); // for a clue or a quest
    if (isTrackersField) taps.sendUnsavedText();
  });
  on(window, "pagehide", () => taps.sendUnsavedText());
  on(content, "focusin", (event) => {
    /** @type {HTMLInputElement | null} */
    const field = closestToTarget(event, ".dialog input");
    field?.select();
  });
  on(content, "keydown", (event) => {
    const field = closestToTarget(event, "input");
    if (!field || !isEnterKey(event)) return;
    taps.sendChangedFields();
    advanceFromField(content, field);
  });
  on(root, "paste", pasteLinesAsList);
}

/**
 * Act on Enter in a text field: move to the next field that the same button submits, or else submit the text.
 * A button lists the ids of its fields in data-with.
 * @param {HTMLElement} content
 * @param {HTMLElement} field
 */
function advanceFromField(content, field) {
  const button = find(content, `[data-with~="${field.id}"]`);
  const fields = findFields(content, button?.dataset.with);
  const index = fields.findIndex(({ id }) => id === field.id);
  const nextField = fields[index + 1];
  const savesOnBlur = Boolean(field.closest(".line")); // a tracker's line for a clue or a quest
  if (nextField) nextField.focus();
  else if (savesOnBlur) field.blur();
  else button?.click();
}

/**
 * Paste several lines into a one-line field with "; " between them. The browser would run them
 * together, and the one card ICE CREAM could not be told from two.
 * @param {ClipboardEvent} event
 */
function pasteLinesAsList(event) {
  const field = event.target;
  const pasted = event.clipboardData?.getData("text") ?? "";
  const lines = pasted.trim().split(/\s*[\r\n\t]\s*/);
  if (lines.length < 2 || !(field instanceof HTMLInputElement)) return;
  event.preventDefault();
  field.setRangeText(lines.join("; "), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A button's fields

/**
 * Return the input fields that have these ids, in the order of the page: those whose text a button sends.
 * @param {ParentNode} content
 * @param {string} [ids] Separated by spaces, as in data-with.
 */
export function findFields(content, ids = "") {
  /** @type {HTMLInputElement[]} */
  const fields = findAll(content, "input[id]");
  return fields.filter(({ id }) => ids.split(" ").includes(id));
}

/**
 * Say whether a field's text differs from what the table has saved, which the HTML gives as its default value.
 * @param {HTMLInputElement} field
 */
export const isChanged = (field) => field.value.trim() !== field.defaultValue;

/**
 * Say whether a field has new text that has not been sent. Text that the table has refused counts
 * as sent, or its dialog could never be closed.
 * @param {HTMLInputElement} field
 */
const hasUnsentText = (field) => isChanged(field) && lastSent.get(field) !== field.value;

/**
 * Return the visible Save buttons (data-saves) whose fields have text that has not been sent. That text is
 * saved for the player before they move on.
 * @param {ParentNode} content
 */
export function findButtonsWithUnsentText(content) {
  const buttons = findAll(content, "[data-saves]").filter((button) => !button.closest("[hidden]"));
  return buttons.filter((button) => findFields(content, button.dataset.with).some(hasUnsentText));
}

/**
 * Return the texts of these fields for a tap to carry, and mark them as sent, so that they are not sent again.
 * @param {HTMLInputElement[]} fields
 */
export function takeTexts(fields) {
  for (const field of fields) lastSent.set(field, field.value);
  return fields.map(({ value }) => value);
}

/**
 * Put the texts of a tap that the table refused back in their fields, for the player to correct.
 * They stay marked as sent, so that they are not sent again unchanged. Newer typing is left alone.
 * @param {HTMLInputElement[]} fields
 * @param {string[]} texts
 */
export function restoreRefusedTexts(fields, texts) {
  for (const [index, field] of fields.entries()) {
    if (!hasUnsentText(field)) field.value = texts[index];
    lastSent.set(field, texts[index]);
  }
}

/**
 * Make a field show the text that the table has saved, or is about to. Newer typing is left alone.
 * @param {HTMLInputElement} field
 */
export function showSavedText(field, text = field.defaultValue) {
  if (hasUnsentText(field)) return;
  lastSent.delete(field);
  if (field.defaultValue !== text) field.defaultValue = text;
  if (field.value.trim() !== text) field.value = text;
}

// Self-sending fields

/**
 * Return the fields that have no Save button, as on the first screen. A change to one is sent as a tap of its own.
 * @param {ParentNode} content
 * @returns {HTMLInputElement[]}
 */
const findSelfSendingFields = (content) => findAll(content, "input[data-sends]");

/**
 * Return a tap for each changed field that has no Save button, as on the first screen, and mark its text as
 * sent. The field for a new player is emptied at once, so that the next name is not glued to this one.
 * @param {ParentNode} content
 * @param {string} [gameName] The game at which to seat a new player, if its Start card was tapped.
 */
export function takeFieldTaps(content, gameName) {
  const taps = [];
  for (const field of findSelfSendingFields(content)) {
    const { value, dataset } = field;
    const previousText = lastSent.get(field) ?? field.defaultValue;
    if (value.trim() === previousText.trim()) continue;
    const takesNewPlayer = "empties" in dataset;
    if (takesNewPlayer) field.value = "";
    lastSent.set(field, field.value);
    const name = takesNewPlayer && gameName ? gameName : field.name;
    taps.push({ do: String(dataset.sends), name, value });
  }
  return taps;
}

/**
 * Make the fields that have no Save button, as on the first screen, show what the table has saved. One that
 * is being typed in is left alone, as is the one for a new player.
 * Call this only when no tap is queued, or a field would jump back to older text.
 * @param {HTMLElement} content
 */
export function resetSelfSendingFields(content) {
  for (const field of findSelfSendingFields(content)) {
    // Only a text field counts: a date keeps the focus after its picker has closed, and a button may set it then.
    const isBeingTypedIn = field === focusedElement(content) && field.type === "text";
    const takesNewPlayer = "empties" in field.dataset;
    if (isBeingTypedIn || takesNewPlayer) continue;
    if (field.value !== field.defaultValue) field.value = field.defaultValue;
    lastSent.delete(field);
  }
}
