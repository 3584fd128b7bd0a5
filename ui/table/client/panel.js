// A panel lies over the screen. It comes with the frame, so it opens and closes without a request.
// It sends what is typed in it to an address of its own, and the table draws its content.

import { pause } from "./dom.js";

/** @import { Answer, Request } from "./protocol.js" */
/** @import { ScreenView } from "./screen_view.js" */

/** @typedef {Map<HTMLElement, typeof PanelView>} PanelClasses Each panel's element, and the class that runs it. */

const RETRY_MS = 500;

/** The base class of panels. A subclass fills in `buildRequest`, `showAnswer`, `showFailure` and `handleButton`. */
export class PanelView {
  /** Goes up whenever the panel's content needs drawing again, so that an older answer is dropped. */
  revision = 0;
  isOpen = false;
  isRequesting = false;

  /**
   * Take charge of a panel, which starts closed.
   * @param {HTMLElement} element The panel in the frame. Its data-address says where to ask for its content.
   * @param {ScreenView} view The screen that it lies over.
   */
  constructor(element, view) {
    this.element = element;
    this.view = view;
    this.address = String(element.dataset.address);
  }

  /**
   * Show the panel. Call this within the player's touch, or a tablet would raise no keyboard for it.
   * @param {DOMStringMap} [_buttonData] The button that opens it.
   */
  open(_buttonData) {
    this.isOpen = true;
    this.element.hidden = false;
  }

  /** Hide the panel. An answer that is still on its way is dropped. */
  close() {
    this.isOpen = false;
    this.element.hidden = true;
  }

  /** Have the panel drawn again, since a move has been made in the game beneath it. */
  onGameMoved() {
    this.refresh();
  }

  /**
   * Do what a button in the panel names in its data-act, such as "clear". Each kind of panel overrides this.
   * @param {DOMStringMap} _buttonData
   */
  handleButton(_buttonData) {}

  /**
   * Return what the table needs in order to draw the panel, such as the text of its fields.
   * Each kind of panel overrides this.
   * @returns {Omit<Request, "address">}
   */
  buildRequest() {
    return {};
  }

  /**
   * Show the HTML that the table has drawn for the panel's present state. Each kind of panel overrides this.
   * @param {Answer} _answer
   */
  showAnswer(_answer) {}

  /**
   * Tell the player why the table drew nothing. The request is about to be sent again.
   * Each kind of panel overrides this.
   * @param {Answer} _answer
   */
  showFailure(_answer) {}

  /**
   * Have the table draw the panel as it is now. One request is under way at a time: if the panel
   * changes meanwhile, that answer is dropped and the request is made again. So is one that fails.
   */
  async refresh() {
    this.revision += 1;
    if (this.isRequesting) return;
    this.isRequesting = true;
    let shownRevision = 0;
    while (this.isOpen && shownRevision !== this.revision) {
      const { revision } = this;
      const answer = await this.view.host.send({ address: this.address, ...this.buildRequest() });
      const isOutOfDate = revision !== this.revision;
      if (isOutOfDate || !this.isOpen) continue;
      if (answer.html === undefined) {
        this.showFailure(answer);
        await pause(RETRY_MS);
      } else {
        shownRevision = revision;
        this.showAnswer(answer);
      }
    }
    this.isRequesting = false;
  }
}
