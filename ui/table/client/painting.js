// Painting: working what only this device knows into the table's HTML. That is the optimistic state,
// the selected card, the open menu or dialog, and the device's settings. README.md lists the attributes.

import { find, findAll, focusedElement, setText } from "./dom.js";
import { BG_STATS_USED_KEY } from "./links.js";
import { store } from "./store.js";
import { findFields, isChanged, showSavedText } from "./text_fields.js";

/** @import { OptimisticState } from "./optimistic.js" */
/** @import { ScreenView } from "./screen_view.js" */

const NO_CLUE_GIVER = "-";

/**
 * Show, hide, enable and disable the parts of a screen to match what only this device knows: its unanswered
 * taps, its open menu or dialog, and its settings.
 * @param {ScreenView} view
 */
export function paintScreen(view) {
  const { optimistic } = view;
  const focused = focusedElement(view.root);
  paintGoInPlay(view, optimistic);
  paintUndoAndRedo(view, optimistic);
  paintDeviceControls(view);
  // A player's seat has several buttons, and shows one. If the focused one was just hidden, focus the one now shown.
  const parentOfHiddenFocus = focused?.hidden ? focused.parentElement : null;
  if (parentOfHiddenFocus) find(parentOfHiddenFocus, ":scope > button:not([hidden])")?.focus();
}

/**
 * Set an attribute on each element that matches: to "true" or "false" for ARIA, and otherwise on or off.
 * @param {ParentNode} content
 * @param {string} selector
 * @param {string} attribute
 * @param {(element: HTMLElement) => unknown} isOn
 */
function setOnEach(content, selector, attribute, isOn) {
  for (const element of findAll(content, selector)) {
    const wanted = isOn(element);
    if (!attribute.startsWith("aria-")) element.toggleAttribute(attribute, Boolean(wanted));
    else if (element.getAttribute(attribute) !== String(wanted)) element.setAttribute(attribute, String(wanted));
  }
}

/**
 * Show the present go as the unanswered taps will leave it: its clue giver, its wrong attempts, its clue and
 * the selected card. The HTML holds every alternative: data-when="0 2" marks a part for clue givers 0 and 2.
 * @param {ScreenView} view
 * @param {OptimisticState} optimistic
 */
function paintGoInPlay({ root, content, selectedCard }, optimistic) {
  const clueGiver = String(optimistic.clueGiver ?? NO_CLUE_GIVER);
  const hasClueGiver = clueGiver !== NO_CLUE_GIVER;
  const listsClueGiver = (list = "") => list.split(" ").includes(clueGiver);
  const isSelectedCard = (/** @type {HTMLElement} */ card) => card.dataset.card === String(selectedCard.number);
  const { wrongAttempts } = optimistic;
  root.toggleAttribute("data-chosen", hasClueGiver); // for the styles
  setOnEach(content, "[data-when]", "hidden", ({ dataset }) => !listsClueGiver(dataset.when));
  setOnEach(content, "[data-pressed-when]", "aria-pressed", ({ dataset }) => listsClueGiver(dataset.pressedWhen));
  // data-tried-when="1" marks a part that is shown after one wrong attempt.
  setOnEach(content, "[data-tried-when]", "hidden", ({ dataset }) => Number(dataset.triedWhen) !== wrongAttempts);
  // These two are the buttons "Another setter" and "Gave no clue".
  setOnEach(content, "[data-chooses-again]", "hidden", () => !hasClueGiver || !optimistic.mayChangeClueGiver);
  setOnEach(content, "[data-until-begun]", "disabled", () => optimistic.hasGoBegun);
  setOnEach(content, "[data-card]:enabled", "aria-pressed", isSelectedCard);
  for (const { dataset } of findAll(content, "[data-gives-clue]")) {
    for (const field of findFields(content, dataset.with)) showSavedText(field, optimistic.clue);
  }
}

/**
 * Offer Undo and Redo for queued taps, which the table knew nothing of when it drew those buttons.
 * If an outage has held taps up, Undo is labelled with the last of them, since that is what it would take back.
 * @param {ScreenView} view
 * @param {OptimisticState} optimistic
 */
function paintUndoAndRedo({ content, queue }, optimistic) {
  // data-idle marks Undo if the table had nothing to undo, and data-after-undo marks Redo if nothing to redo.
  setOnEach(content, "[data-idle]", "disabled", () => !queue.length);
  setOnEach(content, "[data-after-undo]", "hidden", () => !queue.some(({ tap }) => tap.do === "undo"));
  const lastDelayedTap = optimistic.pendingTaps.findLast(({ waited, tap }) => waited && tap.do !== "undo");
  // data-undoes holds the table's own label for Undo.
  for (const label of findAll(content, "[data-undoes]")) {
    setText(label, lastDelayedTap?.name ?? String(label.dataset.undoes));
  }
}

/**
 * Update the controls that depend on this device and not on the game: its menu, its dialog, its settings,
 * and the buttons that send typed text, which are enabled only once that text has changed.
 * @param {ScreenView} view
 */
function paintDeviceControls({ root, content, confirmed, showsUpsideDownStatus, overlays }) {
  root.toggleAttribute("data-strip", showsUpsideDownStatus);
  root.toggleAttribute("data-full-screen", Boolean(document.fullscreenElement));
  setOnEach(content, "[data-with]", "disabled", ({ dataset }) => !findFields(content, dataset.with).some(isChanged));
  setOnEach(content, "[data-local=menu]", "aria-expanded", () => overlays.isMenuOpen);
  setOnEach(content, "[data-local=fullScreen]", "hidden", () => !document.fullscreenEnabled);
  // The link to the BG Stats app moves from the menu to the result once this device has used it.
  setOnEach(content, "[data-bgstats=menu]", "hidden", () => store.get(BG_STATS_USED_KEY));
  setOnEach(content, "[data-bgstats=result]", "hidden", () => !store.get(BG_STATS_USED_KEY));
  // The HTML may still hold a dialog that the player has since closed, or left for another.
  setOnEach(content, ".dialog", "hidden", () => confirmed.dialogAsked !== overlays.dialog);
}
