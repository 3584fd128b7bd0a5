// Working what this device alone knows into the table's HTML.
// The choice is who sets or gives the clue. These attributes follow it, and the go in play:
//   data-when="- 2"          shown for those choices only, where "-" is none
//   data-pressed-when="2"    marked as chosen for those
//   data-tried-when="1"      shown after so many wrong attempts
//   data-chooses-again       shown while another choice can still be made
//   data-until-begun         disabled once the go has a clue or an attempt

import { all, focused, one, write } from "./dom.js";
import { store } from "./store.js";
import { fieldsNamed, isChanged, showHeldText } from "./typing.js";

/** @import { Foresight } from "./foresight.js" */
/** @import { Pad } from "./pad.js" */

/**
 * Set an attribute on each node that matches: as "true" or "false" for ARIA, otherwise on or off.
 * @param {ParentNode} stage
 * @param {string} selector
 * @param {string} name
 * @param {(node: HTMLElement) => unknown} value
 */
function set(stage, selector, name, value) {
  for (const node of all(stage, selector)) {
    const wanted = value(node);
    if (!name.startsWith("aria-")) node.toggleAttribute(name, Boolean(wanted));
    else if (node.getAttribute(name) !== String(wanted)) node.setAttribute(name, String(wanted));
  }
}

/**
 * @param {Pad} pad
 * @param {Foresight} foresight
 */
function paintGo({ root, stage, card }, foresight) {
  const choice = String(foresight.choice ?? "-");
  const isAmong = (choices = "") => choices.split(" ").includes(choice);
  root.toggleAttribute("data-chosen", choice !== "-");
  set(stage, "[data-when]", "hidden", (node) => !isAmong(node.dataset.when));
  set(stage, "[data-pressed-when]", "aria-pressed", (node) => isAmong(node.dataset.pressedWhen));
  set(stage, "[data-tried-when]", "hidden", (node) => Number(node.dataset.triedWhen) !== foresight.tried);
  set(stage, "[data-chooses-again]", "hidden", () => choice === "-" || !foresight.mayChooseAgain);
  set(stage, "[data-until-begun]", "disabled", () => foresight.hasGoBegun);
  set(stage, "[data-card]:enabled", "aria-pressed", (node) => node.dataset.card === String(card));
  for (const { dataset } of all(stage, "[data-gives-clue]")) {
    for (const field of fieldsNamed(stage, dataset.with)) showHeldText(field, foresight.clue);
  }
}

/**
 * With taps on their way, there may be something to undo or redo that the screen lacks.
 * @param {Pad} pad
 * @param {Foresight} foresight
 */
function paintUndo({ stage, waiting }, foresight) {
  set(stage, "[data-idle]", "disabled", () => !waiting.length);
  set(stage, "[data-after-undo]", "hidden", () => !waiting.some(({ tap }) => tap.do === "undo"));
  const unseen = foresight.pending.findLast(({ waited, tap }) => waited && tap.do !== "undo");
  for (const node of all(stage, "[data-undoes]")) write(node, unseen?.name ?? String(node.dataset.undoes));
}

/** @param {Pad} pad */
function paintControls({ root, stage, state, strip, menu, dialog }) {
  root.toggleAttribute("data-strip", strip);
  root.toggleAttribute("data-full-screen", Boolean(document.fullscreenElement));
  set(stage, "[data-with]", "disabled", (node) => !fieldsNamed(stage, node.dataset.with).some(isChanged));
  set(stage, "[data-local=menu]", "aria-expanded", () => menu);
  set(stage, "[data-local=fullScreen]", "hidden", () => !document.fullscreenEnabled);
  set(stage, "[data-bgstats=menu]", "hidden", () => store.recall("BGStats"));
  set(stage, "[data-bgstats=result]", "hidden", () => !store.recall("BGStats"));
  set(stage, ".dialog", "hidden", () => state.dialogAsked !== dialog);
}

/** @param {Pad} pad */
export function paintScreen(pad) {
  const { foresight } = pad;
  const inFocus = focused(pad.root);
  paintGo(pad, foresight);
  paintUndo(pad, foresight);
  paintControls(pad);
  // A seat swaps one button for another, and the keyboard's focus must stay on the seat.
  if (inFocus?.hidden && inFocus.parentElement) one(inFocus.parentElement, ":scope > button:not([hidden])")?.focus();
}
