// The clue check knows no rules. It sends what is typed, and shows the server's answer, but only
// while the fields still hold the text that was asked about.

const CHECK_PATIENCE_MS = 4000;
const CHECK_RETRY_MS = 500;

class ClueCheck {
  // `pad` is null on the page for use without a game.
  constructor(host, pad) {
    Object.assign(this, { host, pad, edition: 0, giver: null });
    host.addEventListener("input", () => this.ask());
    host.addEventListener("click", (event) => this.click(event.target.closest("button")));
    host.addEventListener("paste", (event) => this.paste(event));
    host.addEventListener("keydown", (event) => this.key(event));
    // A button must not take the focus, or the keyboard would drop and the layout jump.
    host.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
    // Seen from outside this shadow root a letter is typed in no field, so it would be a shortcut.
    for (const type of ["keydown", "keypress", "keyup"]) {
      host.addEventListener(type, (event) => event.key === "Escape" || event.stopPropagation());
    }
    // The browser may keep a page that was left, and bring it back as it was.
    this.onLeaving = () => this.clear();
  }

  get form() {
    return this.host.querySelector(".clue-check:not([hidden])");
  }

  get inputs() {
    return [...this.form.querySelectorAll(".check-field:not([hidden]) input")];
  }

  open() {
    this.isOpen = true;
    addEventListener("pagehide", this.onLeaving);
    this.inputs[0].focus();
    this.ask();
  }

  changed() {
    this.giver = null;
    this.ask();
  }

  close() {
    this.isOpen = false;
    this.giver = null;
    removeEventListener("pagehide", this.onLeaving);
    this.host.getRootNode().activeElement?.blur();
    this.clear();
    this.form.querySelector(".check-moves").replaceChildren();
  }

  clear(fields = "input:not([data-kept])") {
    for (const input of this.form.querySelectorAll(fields)) input.value = "";
    this.ask();
  }

  key(event) {
    const inputs = this.inputs;
    if (event.key !== "Enter" || event.isComposing || !inputs.includes(event.target)) return;
    event.preventDefault();
    inputs[(inputs.indexOf(event.target) + 1) % inputs.length].focus();
  }

  // A field of one line would run pasted lines together, and ICE CREAM would be two cards.
  paste(event) {
    const input = event.target;
    const lines = event.clipboardData.getData("text").trim().split(/\s*[\r\n]\s*/);
    if (lines.length < 2 || input.type !== "text") return;
    event.preventDefault();
    input.setRangeText(lines.join("; "), input.selectionStart, input.selectionEnd, "end");
    this.ask();
  }

  click(button) {
    if (!button) return;
    const { clear, close, switchTo, giver, sends, stays } = button.dataset;
    if (close !== undefined) return this.pad.closePanel();
    if (clear !== undefined) {
      // The words on the table took long to type, so they go only at a second Clear.
      const isTyped = this.inputs.some((input) => input.value && !("kept" in input.dataset));
      this.clear(isTyped ? undefined : "input[type=text]");
      this.inputs[0].focus();
    } else if (switchTo) {
      this.clear();
      for (const form of this.host.querySelectorAll(".clue-check")) form.hidden = form.dataset.kind !== switchTo;
      this.open();
    } else if (giver) {
      this.giver = Number(giver);
      this.ask();
    } else if (sends) {
      button.disabled = true;
      for (const { tap, name } of JSON.parse(sends)) this.pad.send(tap, name);
      if (stays === undefined) this.pad.closePanel();
    }
  }

  // The old ruling goes before the browser can paint the new text beside it.
  async ask() {
    this.edition += 1;
    this.withdraw();
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isOpen && this.host.isConnected) {
      const edition = this.edition;
      const answer = await this.fetchAnswer();
      if (edition !== this.edition) continue;
      if (!answer.trouble) {
        this.show(answer);
        break;
      }
      this.complain(answer.trouble);
      await new Promise((resume) => setTimeout(resume, CHECK_RETRY_MS));
    }
    this.isAsking = false;
  }

  async fetchAnswer() {
    const { kind, url, unreachable, unpaired } = this.form.dataset;
    const typed = {};
    for (const input of this.form.querySelectorAll("label:not([hidden]) > input")) {
      typed[input.dataset.field] = input.type === "checkbox" && !input.checked ? "" : input.value;
    }
    const body = JSON.stringify({ kind, typed, game: this.pad?.gameId, choice: this.giver ?? this.pad?.choice });
    try {
      const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout(CHECK_PATIENCE_MS) });
      return response.status === 403 ? { trouble: unpaired } : await response.json();
    } catch {
      return { trouble: unreachable };
    }
  }

  withdraw() {
    const ruling = this.form.querySelector(".check-ruling");
    if (ruling.dataset.ruling !== "trouble") {
      delete ruling.dataset.ruling;
      ruling.replaceChildren();
    }
    for (const beside of this.form.querySelectorAll(".check-beside")) beside.textContent = "";
    this.form.querySelector(".check-moves").inert = true;
  }

  complain(trouble) {
    const ruling = this.form.querySelector(".check-ruling");
    ruling.dataset.ruling = "trouble";
    if (ruling.textContent !== trouble) ruling.textContent = trouble;
    this.form.querySelector(".check-moves").replaceChildren();
  }

  show({ ruling, banner, fields, moves }) {
    let hasReturned = false;
    for (const input of this.form.querySelectorAll("input")) {
      const field = fields[input.dataset.field];
      const label = input.parentElement;
      hasReturned ||= Boolean(field && label.hidden && input.value);
      label.hidden = !field;
      if (!field || input.type === "checkbox") continue;
      label.querySelector(".check-label").textContent = field.label;
      label.querySelector(".check-beside").textContent = field.beside;
      input.setAttribute("aria-label", field.label);
      input.placeholder = field.example;
    }
    // A field has come back with text that this answer never saw.
    if (hasReturned) return setTimeout(() => this.ask());
    const shown = this.form.querySelector(".check-ruling");
    shown.dataset.ruling = ruling;
    shown.innerHTML = banner;
    Object.assign(this.form.querySelector(".check-moves"), { innerHTML: moves.trim(), inert: false });
  }
}
