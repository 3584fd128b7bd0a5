// What the pad says over the screen. Its sentences come from the server, in `texts`.

const NOTICE_MS = 6000;

function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

class Messages {
  constructor(root, texts) {
    this.texts = texts;
    for (const part of ["link", "notice", "refused"]) this[part] = root.querySelector(`.${part}`);
    this.refused.querySelector("button").textContent = texts.dismiss;
    this.again = root.querySelector(".pair-again");
    this.again.textContent = texts.pairAgain;
  }

  say(text, ms = NOTICE_MS) {
    if (this.notice.textContent !== text) this.notice.textContent = text;
    clearTimeout(this.timer);
    if (text) this.timer = setTimeout(() => this.say(""), ms);
  }

  paint({ trouble, lost }, watch) {
    const { texts } = this;
    const taps = outbox.waiting.length;
    let link = trouble ?? texts[lost] ?? "";
    if (link && !watch) {
      const form = texts.waiting[new Intl.PluralRules(texts.language).select(taps)];
      link += ` ${taps && form ? fill(form, { taps }) : texts.willWait}`;
    }
    if (this.link.textContent !== link) this.link.textContent = link;
    this.again.hidden = lost !== "unpaired";

    const refused = watch ? [] : outbox.refused;
    const list = this.refused.querySelector("ul");
    this.refused.hidden = !refused.length;
    if (list.children.length === refused.length) return;
    const lines = refused.map((tap) => fill(texts.refused, tap));
    list.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  }
}
