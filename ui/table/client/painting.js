// Painting: working what only this device knows into the table's HTML. That is the optimistic state,
// the selected card, the open menu or dialog, and the device's settings. README.md lists the attributes.

import { find, findAll, focusedElement, setText } from "./dom.js";
import { BG_STATS_USED_KEY } from "./links.js";
import { store } from "./store.js";
import { findFields, isChanged, showSavedText } from "./text_fields.js";

/** @import { OptimisticState } from "./optimistic.js" */
/** @import { ScreenView } from "./screen_view.js" */

const NO_CHOICE = "-";

/**
 * Show, hide, enable and disable the parts of a screen to match this device's state.
 * @param {ScreenView} view
 */
export function paintScreen(view) {
  const { optimistic } = view;
  const focused = focusedElement(view.root);
  paintGoInPlay(view, optimistic);
  paintUndoAndRedo(view, optimistic);
  paintDeviceControls(view);
  // A seat swaps one button for another, and the keyboard's focus must stay on the seat.
  if (focused?.hidden && focused.parentElement) find(focused.parentElement, ":scope > button:not([hidden])")?.focus();
}

/**
 * Set an attribute on each element that matches: to "true" or "false" for ARIA, and otherwise on or off.
 * @param {ParentNode} stage
 * @param {string} selector
 * @param {string} attribute
 * @param {(element: HTMLElement) => unknown} isOn
 */
function setOnEach(stage, selector, attribute, isOn) {
  for (const element of findAll(stage, selector)) {
    const wanted = isOn(element);
    if (!attribute.startsWith("aria-")) element.toggleAttribute(attribute, Boolean(wanted));
    else if (element.getAttribute(attribute) !== String(wanted)) element.setAttribute(attribute, String(wanted));
  }
}

/**
 * Show the go in play as the queued taps leave it: its choice, attempts and clue, and the selected card.
 * @param {ScreenView} view
 * @param {OptimisticState} optimistic
 */
function paintGoInPlay({ root, stage, selectedCard }, optimistic) {
  const choice = String(optimistic.choice ?? NO_CHOICE);
  const listsChoice = (choices = "") => choices.split(" ").includes(choice);
  const { wrongAttempts } = optimistic;
  root.toggleAttribute("data-chosen", choice !== NO_CHOICE);
  setOnEach(stage, "[data-when]", "hidden", ({ dataset }) => !listsChoice(dataset.when));
  setOnEach(stage, "[data-pressed-when]", "aria-pressed", ({ dataset }) => listsChoice(dataset.pressedWhen));
  setOnEach(stage, "[data-tried-when]", "hidden", ({ dataset }) => Number(dataset.triedWhen) !== wrongAttempts);
  setOnEach(stage, "[data-chooses-again]", "hidden", () => choice === NO_CHOICE || !optimistic.mayChooseAgain);
  setOnEach(stage, "[data-until-begun]", "disabled", () => optimistic.hasGoBegun);
  setOnEach(
    stage,
    "[data-card]:enabled",
    "aria-pressed",
    ({ dataset }) => dataset.card === String(selectedCard.number),
  );
  for (const { dataset } of findAll(stage, "[data-gives-clue]")) {
    for (const field of findFields(stage, dataset.with)) showSavedText(field, optimistic.clue);
  }
}

/**
 * Offer Undo and Redo for queued taps, which the table knew nothing of when it drew those buttons.
 * @param {ScreenView} view
 * @param {OptimisticState} optimistic
 */
function paintUndoAndRedo({ stage, queue }, optimistic) {
  setOnEach(stage, "[data-idle]", "disabled", () => !queue.length);
  setOnEach(stage, "[data-after-undo]", "hidden", () => !queue.some(({ tap }) => tap.do === "undo"));
  const lastDelayedTap = optimistic.pendingTaps.findLast(({ waited, tap }) => waited && tap.do !== "undo");
  for (const label of findAll(stage, "[data-undoes]")) {
    setText(label, lastDelayedTap?.name ?? String(label.dataset.undoes));
  }
}

/**
 * Show this device's own state: its menu, its dialog, its settings, and which buttons have new text to send.
 * @param {ScreenView} view
 */
function paintDeviceControls({ root, stage, confirmed, showsStrip, overlays }) {
  root.toggleAttribute("data-strip", showsStrip);
  root.toggleAttribute("data-full-screen", Boolean(document.fullscreenElement));
  setOnEach(stage, "[data-with]", "disabled", ({ dataset }) => !findFields(stage, dataset.with).some(isChanged));
  setOnEach(stage, "[data-local=menu]", "aria-expanded", () => overlays.isMenuOpen);
  setOnEach(stage, "[data-local=fullScreen]", "hidden", () => !document.fullscreenEnabled);
  setOnEach(stage, "[data-bgstats=menu]", "hidden", () => store.get(BG_STATS_USED_KEY));
  setOnEach(stage, "[data-bgstats=result]", "hidden", () => !store.get(BG_STATS_USED_KEY));
  setOnEach(stage, ".dialog", "hidden", () => confirmed.dialogAsked !== overlays.dialog);
}
