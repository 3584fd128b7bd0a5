// Taps that the server has not yet answered. They are sent one at a time, in order, and again
// until it does. The journal keeps each tap's id, so one that arrives twice counts once.

const PATIENCE_MS = 3000;
const RETRY_MS = 400;

const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(10)), (n) => "bcdfghjkmnpqrstv"[n % 16]).join("");
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

// Where storage is switched off, things still work until a reload.
function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`tableside${key}`));
  } catch {
    return null;
  }
}

function keep(storage, key, value) {
  try {
    window[storage].setItem(`tableside${key}`, JSON.stringify(value));
  } catch {}
}

// An answer with `trouble` is a sentence from the server, and one with `lost` names one of ours.
async function ask(url, tap) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const options = tap ? { method: "POST", body: JSON.stringify(tap) } : {};
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    return response.status === 403 ? { lost: "unpaired" } : await response.json();
  } catch {
    return { lost: "away" };
  } finally {
    clearTimeout(timer);
  }
}

class Outbox {
  constructor() {
    this.waiting = (recall("sessionStorage", "Taps") ?? []).map((item) => ({ ...item, waited: true }));
    // Taps that were refused out of sight. They stay on screen until they are dismissed.
    this.refused = recall("sessionStorage", "Refused") ?? [];
    // After a reload, new taps follow on from those that still wait.
    this.device = this.waiting[0]?.tap.device ?? randomId();
    this.answered = 0;
    this.onAnswer = () => {};
    this.send();
  }

  store() {
    keep("sessionStorage", "Taps", this.waiting);
    keep("sessionStorage", "Refused", this.refused);
  }

  // `item` has the `url`, the `tap`, its `name` for a player, and whatever its pad wants back.
  add(item) {
    const waited = this.waiting[0]?.waited;
    this.waiting.push({ ...item, waited, tap: { ...item.tap, device: this.device, id: randomId() } });
    this.send();
    this.store();
  }

  dismiss() {
    this.refused = [];
    this.store();
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    while (this.waiting.length) {
      const item = this.waiting[0];
      const answer = await ask(item.url, item.tap);
      const unanswered = answer.trouble || answer.lost;
      if (unanswered) {
        for (const behind of this.waiting) behind.waited = true;
      } else {
        this.waiting.shift();
        this.answered += 1;
        if (answer.notice && (item.waited || answer.stale)) {
          this.refused.push({ name: item.name, why: answer.notice });
          answer.refused = true;
        }
      }
      try {
        this.onAnswer(item, answer);
      } catch (fault) {
        reportError(fault); // The taps behind it must still be sent.
      }
      this.store();
      if (unanswered) await pause(RETRY_MS);
    }
    this.sending = false;
  }
}

const outbox = (window.tablesideOutbox ??= new Outbox());
