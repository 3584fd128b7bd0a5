// Half of a key, laid over the board. It is fetched only for as long as its button is held.

import { one } from "./dom.js";

export class Peek {
  holds = 0;

  /** @param {import("./pad.js").Pad} pad */
  constructor(pad) {
    this.pad = pad;
    this.element = one(pad.root, ".peek");
  }

  /** @param {string} address */
  hold(address, over = "") {
    this.show(address, over);
    return { release: () => this.hide() };
  }

  /** @param {string} address */
  async show(address, over = "") {
    const { host, messages, stage, texts } = this.pad;
    this.holds += 1;
    const mine = this.holds;
    const { html } = await host.send({ address });
    if (!html) return messages.say(texts.noKey);
    const board = one(stage, over);
    if (mine !== this.holds || !board) return;
    const { top, left, width, height } = board.getBoundingClientRect();
    this.element.style.cssText = `top:${top}px;left:${left}px;width:${width}px;height:${height}px`;
    this.element.innerHTML = html;
    this.element.hidden = false;
  }

  hide() {
    if (this.element.hidden) this.pad.messages.say(this.pad.texts.keepHolding);
    this.holds += 1;
    this.element.hidden = true;
    this.element.replaceChildren();
  }
}
