// A set-up screen. The server draws it; this sends its taps and typing, in order, until they are
// answered. A control says what it does in data-do, with its name and value.
// The wait doubles, because sending again interrupts a server that is merely slow.
const FIRST_WAIT_MS = 4000;
const LONGEST_WAIT_MS = 16000;
const KEEPS_TYPING = "[data-do=typed], [data-edit]";

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".setup");
  root.setUp ??= new SetUp(root, data.page);
  root.setUp.show(data, setTriggerValue);
}

class SetUp {
  waiting = [];
  waitMs = FIRST_WAIT_MS;
  // The button under each finger that is down.
  pressed = new Map();

  constructor(root, page) {
    Object.assign(this, { root, page });
    const on = (type, listener) => root.addEventListener(type, listener);
    // A browser sends no click beside a resting thumb, so a finger acts when it lifts.
    on("pointerdown", (event) => event.button || this.pressed.set(event.pointerId, buttonOf(event)));
    on("pointercancel", (event) => this.pressed.delete(event.pointerId));
    on("pointerup", (event) => this.lift(event));
    on("click", (event) => event.detail || this.press(buttonOf(event)));
    // Add and Edit must not take the focus, or the keyboard would close between two names.
    on("mousedown", (event) => buttonOf(event)?.matches(KEEPS_TYPING) && event.preventDefault());
    on("change", (event) => event.target !== this.nameField && this.send(this.typedOptions()));
    on("paste", (event) => event.target === this.nameField && pasteAsList(event));
    on("submit", (event) => {
      event.preventDefault();
      this.send(this.typed());
    });
  }

  get nameField() {
    return this.root.querySelector(".new-player input");
  }

  show(data, trigger) {
    this.trigger = trigger;
    const draft = JSON.parse(data.draft);
    const kept = this.draft ?? remembered(this.page);
    // After a reload or a long sleep, the server has forgotten what was chosen here.
    if (kept && origin(kept) === origin(draft) && kept.taps > draft.taps) {
      this.draft = kept;
      if (!this.root.firstChild) this.draw(data.html);
      return this.send([{ do: "restore" }]);
    }
    this.draft = draft;
    remember(this.page, data.draft);
    const answered = this.waiting.findIndex((tap) => tap.id === draft.last_tap) + 1;
    this.waiting.splice(0, answered);
    this.draw(data.html);
    if (answered) this.sendTheRest();
  }

  draw(html) {
    const fresh = document.createElement("div");
    fresh.innerHTML = html;
    morph(this.root, fresh);
    // A field shows its draft's value, unless it is being typed in or its typing is on the way.
    for (const field of this.root.querySelectorAll("input[data-do]")) {
      if (field === document.activeElement || this.waiting.some((tap) => tap.name === field.name)) continue;
      field.value = field.sentValue = field.defaultValue;
    }
    this.root.querySelector(".refusal")?.scrollIntoView({ block: "nearest" });
  }

  lift(event) {
    const button = this.pressed.get(event.pointerId);
    this.pressed.delete(event.pointerId);
    if (button?.contains(document.elementFromPoint(event.x, event.y))) this.press(button);
  }

  press(button) {
    if (!button || button.disabled) return;
    const { name, value, dataset } = button;
    // What stands in a field goes first, so that Start never leaves out the name typed last.
    const taps = this.typed();
    if (dataset.do !== "typed") taps.push({ do: dataset.do, name, value });
    if ("edit" in dataset) this.nameField.value = name;
    if (button.matches(KEEPS_TYPING)) this.nameField.focus();
    else button.classList.add("sent");
    this.send(taps);
  }

  // The name leaves its field at once, so the next one cannot be glued to it.
  typed() {
    const taps = this.typedOptions();
    const field = this.nameField;
    if (field?.value.trim()) taps.push({ do: "add", value: field.value });
    if (field) field.value = "";
    return taps;
  }

  typedOptions() {
    const changed = [...this.root.querySelectorAll("input[data-do]")].filter(
      (field) => field.value !== (field.sentValue ?? field.defaultValue),
    );
    for (const field of changed) field.sentValue = field.value;
    return changed.map(({ name, value, dataset }) => ({ do: dataset.do, name, value }));
  }

  // One message at a time: a second could cut short the run that is changing the page, and leave
  // the address half changed.
  send(taps) {
    this.waiting.push(...taps.map((tap) => ({ ...tap, id: newId() })));
    this.root.setAttribute("aria-busy", this.waiting.length > 0);
    if (this.unanswered || !this.waiting.length || !this.root.isConnected) return;
    this.trigger("taps", { draft: this.draft, taps: [...this.waiting] });
    this.unanswered = setTimeout(() => this.sendTheRest(Math.min(2 * this.waitMs, LONGEST_WAIT_MS)), this.waitMs);
  }

  sendTheRest(waitMs = FIRST_WAIT_MS) {
    this.waitMs = waitMs;
    clearTimeout(this.unanswered);
    this.unanswered = null;
    this.send([]);
  }
}

function buttonOf(event) {
  return event.target.closest("button[data-do]");
}

function origin(draft) {
  return JSON.stringify([draft.began_after, draft.began_with]);
}

function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

// A one-line field would join the lines of a pasted list into one name.
function pasteAsList(event) {
  const lines = event.clipboardData.getData("text").trim().split(/[\r\n\t]+/);
  if (lines.length < 2) return;
  event.preventDefault();
  const field = event.target;
  field.setRangeText(lines.join(", "), field.selectionStart, field.selectionEnd, "end");
}

// A browser may forbid storage. Then a reload seats the last players again.
function remembered(page) {
  try {
    return JSON.parse(sessionStorage.getItem(page));
  } catch {
    return null;
  }
}

function remember(page, draft) {
  try {
    sessionStorage.setItem(page, draft);
  } catch {}
}
