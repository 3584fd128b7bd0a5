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
   * Make an object to run each of the screen's panels, such as the clue check. They all start closed.
   * @param {ScreenView} view
   * @param {PanelClasses} panelClasses Each panel's element in the frame, and the class that runs it.
   */
  constructor(view, panelClasses) {
    this.view = view;
    /** @type {Map<string | undefined, PanelView>} */
    this.panelsByName = new Map();
    for (const [element, PanelClass] of panelClasses) {
      this.panelsByName.set(element.dataset.panelName, new PanelClass(element, view));
    }
  }

  /** Close all that is open at Escape, at a touch beside the dialog or the menu, and at a link to the BG Stats app. */
  listen() {
    const { on, root, content } = this.view;
    on(content, "click", (event) => {
      const isOnBackdrop = closestToTarget(event, ".dialog") === event.target;
      if (isOnBackdrop) this.closeAll();
    });
    on(content, "pointerup", (event) => {
      const isBesideMenu = this.isMenuOpen && !closestToTarget(event, ".more");
      if (isBesideMenu) this.closeAll();
    });
    on(root, "click", (event) => {
      if (closestToTarget(event, "[data-bgstats]")) this.closeAll();
    });
    on(window, "keydown", (event) => {
      if (event.key === "Escape") this.closeAll();
    });
  }

  /**
   * Open the dialog or the panel that a pressed button names. A button inside a panel has a data-act
   * instead: "close" closes the panel, and any other action is passed on to it.
   * @param {DOMStringMap} buttonData
   */
  handleButton(buttonData) {
    const { dialog, panel, act } = buttonData;
    if (dialog || panel) this.view.messages.showNotice(""); // A notice would cover their Close button.
    if (dialog !== undefined) this.switchDialog(dialog);
    if (panel) this.openPanel(panel, buttonData);
    if (act === "close") this.closePanel();
    else if (act) this.panel?.handleButton(buttonData);
  }

  /**
   * Leave the open dialog, saving its text, and ask the table to draw another. While the table is out of
   * reach none can be drawn, so the player is told that instead.
   * @param {string} dialog Its name, or "" for none.
   */
  switchDialog(dialog) {
    const { view } = this;
    const isTableAway = view.lastAnswer.lost || view.lastAnswer.trouble;
    if (dialog && isTableAway) return view.messages.showNotice(view.texts.onceBack);
    view.taps.sendUnsavedText();
    this.dialog = dialog;
    // The fields are made anew, or what was typed in the last dialog would stand in this one.
    for (const field of findAll(view.content, ".dialog input")) {
      const freshField = document.createRange().createContextualFragment(field.outerHTML);
      field.replaceWith(freshField);
    }
    if (dialog) view.refresh();
  }

  /**
   * Open the dialog that a tap's button asked for and the table has drawn, such as a check of the clue after its
   * quest is saved. It stays shut if the player has opened something else meanwhile.
   * @param {string} dialog
   * @param {string} [tappedIn] The dialog in which that tap was made.
   */
  openFollowUpDialog(dialog, tappedIn) {
    const isNothingElseOpen = !this.panel && (!this.dialog || this.dialog === tappedIn);
    const wasDrawn = Boolean(find(this.view.content, ".dialog"));
    if (isNothingElseOpen && wasDrawn) this.dialog = dialog;
  }

  /**
   * Count the dialog that we asked for as closed, if the table has answered with a screen that has none. Otherwise
   * the browser's Back button would be spent on closing a dialog that nobody sees.
   */
  forgetDialogIfNotDrawn() {
    const { confirmed, content } = this.view;
    const wasAskedFor = confirmed.dialogAsked === this.dialog;
    if (wasAskedFor && !find(content, ".dialog")) this.dialog = "";
  }

  /**
   * Open a panel in place of any other, and make the screen beneath it inert.
   * @param {string} name
   * @param {DOMStringMap} [buttonData] The button that opens it.
   */
  openPanel(name, buttonData = {}) {
    this.closePanel();
    this.panel = this.panelsByName.get(name) ?? null;
    this.view.content.inert = Boolean(this.panel);
    this.panel?.open(buttonData);
  }

  /**
   * Close the open panel, and return to the screen beneath. The clue check's own screen, which does not fill the
   * page, has nothing beneath its panel, so there it stays open.
   */
  closePanel() {
    const { panel, view } = this;
    if (!panel || !view.frame.fills) return;
    this.panel = null;
    panel.close();
    view.content.inert = false;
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

  /**
   * Find the frame's empty element in which a secret, such as Duet's key, is shown while a button is held.
   * @param {ScreenView} view
   */
  constructor(view) {
    this.view = view;
    this.element = find(view.root, ".peek");
  }

  /**
   * Fetch a secret, such as a side's key in Duet, and lay it over a part of the screen while its button is held.
   * Nothing is shown if the button has been let go before the answer comes.
   * @param {string} address
   * @param {string} coveredSelector The element that it lies over.
   */
  async show(address, coveredSelector) {
    const { host, messages, content, texts } = this.view;
    this.generation += 1;
    const { generation } = this;
    const { html } = await host.send({ address });
    if (!html) return messages.showNotice(texts.noKey);
    const covered = find(content, coveredSelector);
    if (generation !== this.generation || !covered) return;
    const { top, left, width, height } = covered.getBoundingClientRect();
    this.element.style.cssText = `top:${top}px;left:${left}px;width:${width}px;height:${height}px`;
    this.element.innerHTML = html;
    this.element.hidden = false;
  }

  /**
   * Take a secret, such as Duet's key, off the screen as its button is let go.
   * If it had not yet appeared, tell the player to hold the button for longer.
   */
  hide() {
    if (this.element.hidden) this.view.messages.showNotice(this.view.texts.keepHolding);
    this.generation += 1; // so that `show` drops an answer that is still on its way
    this.element.hidden = true;
    this.element.replaceChildren();
  }
}

/** Say whether the browser is on the extra history entry that lets Back close an open menu, dialog or panel. */
const isOnOverlayEntry = () => Boolean(history.state?.over);

/** Lets the browser's Back button close an overlay, by holding an extra history entry while one is open. */
class BackButton {
  /** @type {(() => void) | null} */
  closeOverlay = null;
  /** Set while the browser drops the extra entry, which it does in its own time. @type {Promise<void> | null} */
  entryRemoval = null;

  /**
   * Close the open menu, dialog or panel when Back leaves the extra history entry that was added for it.
   * Our own removal of that entry also sends "popstate", and is ignored.
   */
  constructor() {
    addEventListener("popstate", () => {
      if (this.entryRemoval || isOnOverlayEntry()) return;
      const { closeOverlay } = this;
      this.closeOverlay = null;
      closeOverlay?.();
    });
  }

  /**
   * Make the browser's Back button close a menu, a dialog or a panel, or else work as usual. For the first,
   * an extra history entry is added, so that Back leaves that entry and not the screen.
   * @param {(() => void) | null} closeOverlay Null if nothing lies over the screen.
   */
  setAction(closeOverlay) {
    this.closeOverlay = closeOverlay;
    if (this.entryRemoval) return;
    if (closeOverlay && !isOnOverlayEntry()) history.pushState({ over: true }, "");
    else if (!closeOverlay && isOnOverlayEntry()) this.removeEntry();
  }

  /**
   * Drop the extra history entry that let Back close a dialog or the like, now that it has closed another way.
   * The browser goes back in its own time, so if another has opened by then, an entry is added again.
   */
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
