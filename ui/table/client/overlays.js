// What lies over a screen: its menu, a dialog, a panel or a peek, and the Back button that closes them.
// The table draws a dialog as part of the screen. A panel comes with the frame: see panel.js.

import { closestToTarget, find, findAll } from "./dom.js";

/** @import { PanelView, PanelClasses } from "./panel.js" */
/** @import { ScreenView } from "./screen_view.js" */

/** Opens and closes one screen's menu, dialog and panels. */
export class Overlays {
  isMenuOpen = false;
  /** The name of the open dialog, or "". */
  dialog = "";
  /** The open panel. @type {PanelView | null} */
  panel = null;

  /**
   * @param {ScreenView} view
   * @param {PanelClasses} panelClasses
   */
  constructor(view, panelClasses) {
    this.view = view;
    /** @type {Map<string | undefined, PanelView>} */
    this.panelsByName = new Map();
    for (const [element, PanelClass] of panelClasses) {
      this.panelsByName.set(element.dataset.panelName, new PanelClass(element, view));
    }
  }

  /** Close everything at Escape, at a touch beside the dialog or the menu, and when a link leads to BG Stats. */
  listen() {
    const { on, root, stage } = this.view;
    on(stage, "click", (event) => {
      const isOnBackdrop = closestToTarget(event, ".dialog") === event.target;
      if (isOnBackdrop) this.closeAll();
    });
    on(stage, "pointerup", (event) => {
      if (this.isMenuOpen && !closestToTarget(event, ".more")) this.closeAll();
    });
    on(root, "click", (event) => {
      if (closestToTarget(event, "[data-bgstats]")) this.closeAll();
    });
    on(window, "keydown", (event) => {
      if (event.key === "Escape") this.closeAll();
    });
  }

  /**
   * Do what a pressed button's data-dialog, data-panel and data-act ask for.
   * @param {DOMStringMap} button
   */
  handleButton(button) {
    const { dialog, panel, act } = button;
    if (dialog || panel) this.view.messages.showNotice(""); // A notice would cover their Close button.
    if (dialog !== undefined) this.switchDialog(dialog);
    if (panel) this.openPanel(panel, button);
    if (act === "close") this.closePanel();
    else if (act) this.panel?.handleButton(button);
  }

  /**
   * Leave the open dialog, saving its text, and ask the table to draw another.
   * @param {string} dialog Its name, or "" for none.
   */
  switchDialog(dialog) {
    const { view } = this;
    const isTableAway = view.lastAnswer.lost || view.lastAnswer.trouble;
    if (dialog && isTableAway) return view.messages.showNotice(view.texts.onceBack);
    view.taps.sendUnsavedText();
    this.dialog = dialog;
    // The fields are made anew, or what was typed in the last dialog would stand in this one.
    for (const field of findAll(view.stage, ".dialog input")) {
      field.replaceWith(document.createRange().createContextualFragment(field.outerHTML));
    }
    if (dialog) view.refresh();
  }

  /**
   * Open the dialog that came with a tap's answer, unless the player has opened something else meanwhile.
   * @param {string} dialog
   * @param {string} [tappedIn] The dialog in which that tap was made.
   */
  openFollowUpDialog(dialog, tappedIn) {
    const isNothingElseOpen = !this.panel && (!this.dialog || this.dialog === tappedIn);
    const wasDrawn = Boolean(find(this.view.stage, ".dialog"));
    if (isNothingElseOpen && wasDrawn) this.dialog = dialog;
  }

  /** Count the open dialog as closed if the table was asked for it and drew none. */
  forgetDialogIfNotDrawn() {
    const { confirmed, stage } = this.view;
    if (confirmed.dialogAsked === this.dialog && !find(stage, ".dialog")) this.dialog = "";
  }

  /**
   * Open a panel in place of any other, and make the screen beneath it inert.
   * @param {string} name
   * @param {DOMStringMap} [button] The button that opens it.
   */
  openPanel(name, button = {}) {
    this.closePanel();
    this.panel = this.panelsByName.get(name) ?? null;
    this.view.stage.inert = Boolean(this.panel);
    this.panel?.open(button);
  }

  /** Close the open panel. On a screen that does not fill the page, the panel is the content, and stays open. */
  closePanel() {
    const { panel, view } = this;
    if (!panel || !view.frame.fills) return;
    this.panel = null;
    panel.close();
    view.stage.inert = false;
    view.paint();
  }

  /** Close the menu, the dialog and the panel, and first save any text that is typed. */
  closeAll() {
    this.view.taps.sendUnsavedText();
    this.isMenuOpen = false;
    this.dialog = "";
    this.closePanel();
    this.view.paint();
  }

  /** Make the browser's Back button close what is open, or work as usual if nothing is. */
  updateBackButton() {
    const isAnyOpen = this.isMenuOpen || this.dialog || this.panel;
    backButton.setAction(isAnyOpen ? () => this.closeAll() : null);
  }
}

/** Lays secret HTML over a part of the screen while a button is held. It is fetched each time, and never stored. */
export class Peek {
  /** Goes up at each press and each release, so that an answer that comes too late is dropped. */
  generation = 0;

  /** @param {ScreenView} view */
  constructor(view) {
    this.view = view;
    this.element = find(view.root, ".peek");
  }

  /**
   * Fetch the HTML at an address and show it, unless the button has been let go by then.
   * @param {string} address
   * @param {string} coveredSelector The element that it lies over.
   */
  async show(address, coveredSelector) {
    const { host, messages, stage, texts } = this.view;
    this.generation += 1;
    const { generation } = this;
    const { html } = await host.send({ address });
    if (!html) return messages.showNotice(texts.noKey);
    const covered = find(stage, coveredSelector);
    if (generation !== this.generation || !covered) return;
    const { top, left, width, height } = covered.getBoundingClientRect();
    this.element.style.cssText = `top:${top}px;left:${left}px;width:${width}px;height:${height}px`;
    this.element.innerHTML = html;
    this.element.hidden = false;
  }

  /** Remove the HTML. If it had not yet appeared, tell the player to hold the button for longer. */
  hide() {
    if (this.element.hidden) this.view.messages.showNotice(this.view.texts.keepHolding);
    this.generation += 1;
    this.element.hidden = true;
    this.element.replaceChildren();
  }
}

/** Say whether the browser's present history entry is one that was added for an overlay. */
const isOnOverlayEntry = () => Boolean(history.state?.over);

/** Lets the browser's Back button close an overlay, by holding an extra history entry while one is open. */
class BackButton {
  /** @type {(() => void) | null} */
  closeOverlay = null;
  /** Set while the browser drops the extra entry, which it does in its own time. @type {Promise<void> | null} */
  entryRemoval = null;

  constructor() {
    addEventListener("popstate", () => {
      if (this.entryRemoval || isOnOverlayEntry()) return;
      const { closeOverlay } = this;
      this.closeOverlay = null;
      closeOverlay?.();
    });
  }

  /**
   * Set what Back does, and add or remove the extra history entry to match.
   * @param {(() => void) | null} closeOverlay Null if nothing lies over the screen.
   */
  setAction(closeOverlay) {
    this.closeOverlay = closeOverlay;
    if (this.entryRemoval) return;
    if (closeOverlay && !isOnOverlayEntry()) history.pushState({ over: true }, "");
    else if (!closeOverlay && isOnOverlayEntry()) this.removeEntry();
  }

  /** Go back from the extra entry. If an overlay has opened by the time that is done, add an entry again. */
  removeEntry() {
    this.entryRemoval = new Promise((resolve) => {
      const finish = () => {
        this.entryRemoval = null;
        this.setAction(this.closeOverlay);
        resolve();
      };
      addEventListener("popstate", finish, { once: true });
      history.back();
    });
  }
}

export const backButton = new BackButton();
