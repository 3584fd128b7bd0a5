// Taps that the server has not yet answered. They are sent one at a time, in order, and again
// until it does. The journal keeps each tap's id, so one that arrives twice counts once.

const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(10)), (n) => "bcdfghjkmnpqrstv"[n % 16]).join("");

async function ask(url, tap) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 3000);
  const options = tap ? { method: "POST", body: JSON.stringify(tap) } : {};
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    if (response.status === 403) {
      return { trouble: "This device is no longer paired. Scan the code on the laptop again." };
    }
    return await response.json();
  } catch {
    return { trouble: "The server is out of reach." };
  } finally {
    clearTimeout(timer);
  }
}

const outbox = {
  device: randomId(),
  waiting: [],
  answered: 0,
  sending: false,
  onAnswer() {},

  // Storage lets waiting taps outlast a reload. Where it is switched off, they still wait.
  restore() {
    try {
      this.waiting = JSON.parse(sessionStorage.tablesideTaps ?? "[]");
    } catch {}
    this.send();
  },

  store() {
    try {
      sessionStorage.tablesideTaps = JSON.stringify(this.waiting);
    } catch {}
  },

  add(url, tap) {
    this.waiting.push({ url, tap: { ...tap, device: this.device, id: randomId() } });
    this.store();
    this.send();
  },

  async send() {
    if (this.sending) return;
    this.sending = true;
    while (this.waiting.length) {
      const { url, tap } = this.waiting[0];
      const answer = await ask(url, tap);
      if (!answer.trouble) {
        this.waiting.shift();
        this.answered += 1;
        this.store();
      }
      this.onAnswer(url, answer);
      if (answer.trouble) await new Promise((resume) => setTimeout(resume, 400));
    }
    this.sending = false;
  },
};

outbox.restore();
