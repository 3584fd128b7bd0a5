// A panel lies over the screen, and opens and closes without asking. It sends what is typed in it,
// and shows an answer only while nothing has changed since the question.

import { pause } from "./outbox.js";

/** @import { Answer, Request } from "./protocol.js" */

const RETRY_MS = 500;

export class Panel {
  edition = 0;
  isOpen = false;
  isAsking = false;

  /**
   * @param {HTMLElement} element
   * @param {import("./pad.js").Pad} pad
   */
  constructor(element, pad) {
    this.element = element;
    this.pad = pad;
    this.address = String(element.dataset.address);
  }

  /**
   * Inside the tap that shows it, or a tablet would raise no keyboard.
   * @param {DOMStringMap} [_button]
   */
  open(_button) {
    this.isOpen = true;
    this.element.hidden = false;
  }

  close() {
    this.isOpen = false;
    this.element.hidden = true;
  }

  /** The game has moved. */
  changed() {
    this.ask();
  }

  /** One of its buttons was pressed. @param {DOMStringMap} _button */
  act(_button) {}

  /** @returns {Omit<Request, "address">} */
  question() {
    return {};
  }

  /** @param {Answer} _answer */
  show(_answer) {}

  /** @param {Answer} _unanswered */
  complain(_unanswered) {}

  async ask() {
    this.edition += 1;
    if (this.isAsking) return;
    this.isAsking = true;
    for (let shown = 0; this.isOpen && shown !== this.edition; ) {
      const { edition } = this;
      const answer = await this.pad.host.send({ address: this.address, ...this.question() });
      if (edition !== this.edition || !this.isOpen) continue;
      if (answer.html === undefined) {
        this.complain(answer);
        await pause(RETRY_MS);
      } else {
        shown = edition;
        this.show(answer);
      }
    }
    this.isAsking = false;
  }
}
