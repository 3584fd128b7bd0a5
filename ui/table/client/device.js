// What the table asks of the device: to stay awake, and to fill the screen.

import { store } from "./store.js";

export const isOnApplesHomeScreen = Reflect.get(navigator, "standalone") === true && navigator.maxTouchPoints > 0;
// There the lock holds nothing before iOS 18.4. That release also brought Iterator, which tells it
// apart better than the user agent does.
const isLockIdle = isOnApplesHomeScreen && !("Iterator" in globalThis);

// Browsers offer the lock in a secure context only, and drop it when the tab is hidden. Safari
// refuses it until the page has been touched, so one that is refused or dropped is asked for again.
export class Wakefulness {
  /** @type {Promise<WakeLockSentinel | undefined> | null} */
  lock = null;

  /** @param {(hint: string) => void} cannot */
  constructor(cannot) {
    this.cannot = cannot;
  }

  /**
   * @param {boolean} wanted
   * @param {() => boolean} [mayExplain] A finger asked, so a refusal is final, and nothing else is being said by then.
   */
  want(wanted, mayExplain) {
    if (!wanted) {
      this.lock?.then((lock) => lock?.release());
      this.lock = null;
    } else if (!navigator.wakeLock || isLockIdle) {
      this.explainOnce();
    } else if (!this.lock) {
      const asked = navigator.wakeLock.request("screen").then(
        (lock) => Object.assign(lock, { onrelease: () => this.forget(asked) }),
        () => {
          this.forget(asked);
          if (mayExplain?.()) this.explainOnce();
          return undefined;
        },
      );
      this.lock = asked;
    }
  }

  /** @param {unknown} asked */
  forget(asked) {
    if (this.lock === asked) this.lock = null;
  }

  explainOnce() {
    if (!navigator.maxTouchPoints || document.hidden || store.recall("ToldOfSleep")) return;
    store.keep("ToldOfSleep", true);
    this.cannot(/iPad|iPhone|Macintosh/.test(navigator.userAgent) ? "sleepOnApple" : "sleepElsewhere");
  }
}

export function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => {});
}
