// The pad knows no rules. It shows the server's HTML, whose buttons say what they do:
//   data-pick="setter" value="2"  remember a choice for the next tap
//   data-tap='{"do": "agent"}'    send a move, with the choices made; data-needs names one it needs
//   data-go='{"to": "home"}'      ask the Streamlit page to go elsewhere
//   data-hold, data-show          lay a key over the screen, while held or until tapped

const FOLLOW_MS = 400;
// A second touch this soon and this near was aimed at the same screen as the first.
const BOUNCE_MS = 400;
const BOUNCE_PX = 24;

class Pad {
  constructor(parent, data) {
    this.root = document.createElement("div");
    this.root.className = "pad";
    this.root.innerHTML = `<div class="stage"></div><div class="peek" hidden></div>
      <div class="messages"><p class="link" role="alert"></p><p class="notice" role="status"></p></div>`;
    parent.append(this.root);
    [this.stage, this.peek] = this.root.children;
    Object.assign(this, { url: data.url, watch: data.watch, picked: {}, trouble: "", peeks: 0 });
    this.show(data);

    this.stopper = new AbortController();
    const on = (target, type, act) => target.addEventListener(type, act, { signal: this.stopper.signal });
    const isPress = (event) => !event.repeat && (event.key === " " || event.key === "Enter");
    on(this.root, "click", (event) => this.click(event));
    on(this.root, "pointerdown", (event) => this.press(event.target.closest("button")));
    on(this.root, "keydown", (event) => {
      if (isPress(event)) this.press(event.target.closest("button"));
      else if (event.repeat && event.key === "Enter") event.preventDefault();
      else if (event.key === "Escape") this.dismiss();
    });
    on(this.root, "contextmenu", (event) => event.preventDefault());
    for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) on(window, type, () => this.release());
    on(document, "visibilitychange", () => this.keepAwake());
    // Streamlit's own "Connection error" dialog would make the pad deaf just when taps must wait.
    this.dialogs = new MutationObserver(() => document.querySelector('.stDialog [aria-label="Close"]')?.click());
    this.dialogs.observe(document.body, { childList: true });
    outbox.onAnswer = (url, answer) => url === this.url && this.show(answer);
    this.follow();
  }

  close() {
    this.stopper.abort();
    this.dialogs.disconnect();
    this.root.remove();
    this.keepAwake();
  }

  get screen() {
    return this.stage.firstElementChild;
  }

  get choices() {
    return { ...JSON.parse(this.screen.dataset.picks ?? "{}"), ...this.picked };
  }

  async follow() {
    while (!this.stopper.signal.aborted) {
      if (!outbox.waiting.length && !document.hidden) {
        const answered = outbox.answered;
        const answer = await ask(`${this.url}?known=${this.version}${this.watch ? "&watch" : ""}`);
        // After a tap of our own, this answer may be older than the screen.
        if (answered === outbox.answered) this.show(answer);
      }
      await new Promise((resume) => setTimeout(resume, FOLLOW_MS));
    }
  }

  show({ html, version, notice, trouble }) {
    this.trouble = trouble ?? "";
    if (html) {
      const turn = this.screen?.dataset.turn;
      const fresh = document.createElement("template");
      fresh.innerHTML = html.trim();
      morph(this.stage, fresh.content);
      this.version = version;
      for (const [name, value] of Object.entries(this.picked)) {
        const offered = this.stage.querySelector(`[data-pick="${name}"][value="${value}"]:enabled`);
        if (!offered || turn !== this.screen.dataset.turn) delete this.picked[name];
      }
      if ("running" in this.screen.dataset && !this.holding) this.hideKey();
      this.keepAwake();
    }
    if (notice) this.say(notice);
    this.paint();
  }

  paint() {
    const choices = this.choices;
    this.root.dataset.chosen = Object.keys(choices).join(" ");
    for (const button of this.stage.querySelectorAll("[data-pick]")) {
      button.setAttribute("aria-pressed", choices[button.dataset.pick] === Number(button.value));
    }
    const taps = outbox.waiting.length;
    this.root.dataset.waiting = taps;
    const waiting = taps === 1 ? "1 tap is waiting." : `${taps} taps are waiting.`;
    const text = this.trouble && `${this.trouble} ${taps ? waiting : this.watch ? "" : "Taps will wait."}`;
    const link = this.root.querySelector(".link");
    if (link.textContent !== text) link.textContent = text;
  }

  say(text) {
    const notice = this.root.querySelector(".notice");
    notice.textContent = text;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => (notice.textContent = ""), 5000);
  }

  press(button) {
    if (!button || button.disabled) return;
    button.animate([{ transform: "scale(0.94)", opacity: 0.6 }, {}], 220);
    if (button.dataset.hold) {
      this.holding = true;
      this.showKey(`${button.dataset.hold}?grid`, this.stage.querySelector(".board"));
    }
  }

  release() {
    if (this.holding) this.hideKey();
    this.holding = false;
  }

  dismiss() {
    this.stage.querySelector("details[open]")?.removeAttribute("open");
    if (!this.holding) this.hideKey();
  }

  click(event) {
    const button = event.target.closest("button");
    const last = this.last;
    const near = event.detail && last?.detail && Math.hypot(event.x - last.x, event.y - last.y) < BOUNCE_PX;
    if (last && event.timeStamp - last.at < BOUNCE_MS && (near || button === last.button)) {
      // It keeps the first touch's meaning, and the server says whether that counts again.
      last.at = event.timeStamp;
      if (last.tap) outbox.add(this.url, last.tap);
      return this.paint();
    }
    if (!event.target.closest("summary")) this.dismiss();
    if (!button) return;

    const { pick, sticky, tap, needs, hint, go, show } = button.dataset;
    const { x, y, detail, timeStamp: at } = event;
    this.last = { button, x, y, detail, at };
    if (pick) {
      const again = this.picked[pick] === Number(button.value) && sticky === undefined;
      if (again) delete this.picked[pick];
      else this.picked[pick] = Number(button.value);
    } else if (needs && !(needs in this.choices)) {
      this.say(hint);
    } else if (tap) {
      this.last.tap = { ...this.choices, ...JSON.parse(tap), seen: Number(this.screen.dataset.position) };
      outbox.add(this.url, this.last.tap);
      for (const name of Object.keys(this.picked)) {
        if (!this.stage.querySelector(`[data-pick="${name}"][data-sticky]`)) delete this.picked[name];
      }
      this.say("");
    } else if (go) {
      this.go({ ...this.choices, ...JSON.parse(go) });
    } else if (show) {
      this.showKey(show, this.stage.querySelector("main"));
    }
    this.paint();
  }

  // After a long outage Streamlit waits up to a minute before it reconnects. A reload is quicker.
  go(where) {
    if (document.querySelector('[data-test-connection-state="CONNECTED"]')) return this.leave(where);
    if (this.trouble) return this.say("Other pages can be opened once the server is back.");
    try {
      sessionStorage.tablesideWish = JSON.stringify(where);
    } catch {}
    location.reload();
  }

  goOnAfterReload() {
    try {
      const wish = sessionStorage.tablesideWish;
      delete sessionStorage.tablesideWish;
      if (wish) this.leave(JSON.parse(wish));
    } catch {}
  }

  // A half of the key is fetched only for as long as it is shown.
  async showKey(url, over) {
    const mine = ++this.peeks;
    const response = await fetch(url).catch(() => null);
    if (!response?.ok) return this.say("The key cannot be fetched just now.");
    const html = await response.text();
    if (mine !== this.peeks) return;
    const { top, left, width, height } = over.getBoundingClientRect();
    this.peek.style.cssText = `top:${top}px;left:${left}px;width:${width}px;height:${height}px`;
    this.peek.innerHTML = html;
    this.peek.hidden = false;
  }

  hideKey() {
    this.peeks += 1;
    this.peek.hidden = true;
    this.peek.replaceChildren();
  }

  // Browsers offer the lock in a secure context only, and drop it when the tab is hidden.
  keepAwake() {
    const wanted =
      !this.stopper?.signal.aborted && !document.hidden && (this.watch || "running" in this.screen.dataset);
    if (wanted) {
      this.awake ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      this.awake?.then((lock) => lock?.release());
      this.awake = null;
    }
  }
}

const pads = new WeakMap();

// Streamlit calls this again on each rerun. A pad that is already up keeps itself current.
export default function ({ parentElement, data, setTriggerValue }) {
  let pad = pads.get(parentElement);
  if (!pad?.root.isConnected || pad.url !== data.url || pad.watch !== data.watch) {
    pad?.close();
    pads.set(parentElement, (pad = new Pad(parentElement, data)));
  }
  pad.leave = (where) => setTriggerValue("go", where);
  pad.goOnAfterReload();
  return () => setTimeout(() => pad.root.isConnected || pad.close());
}
