// What the table asks of the device: to stay awake, and to fill the screen.

import { store } from "./store.js";

export const isAppleHomeScreenApp = Reflect.get(navigator, "standalone") === true && navigator.maxTouchPoints > 0;
// In a home-screen app, a wake lock has no effect before iOS 18.4. That release also brought Iterator,
// which tells it apart better than the user agent does.
const isWakeLockIgnored = isAppleHomeScreenApp && !("Iterator" in globalThis);
const HINT_SHOWN_KEY = "ToldOfSleep";

/**
 * Keeps the display on, or else tells the player once how to do that in the device's settings.
 * Browsers offer the lock in a secure context only, and drop it when the tab is hidden. Safari
 * refuses it until the page has been touched. So a lock that is refused or dropped is requested again.
 */
export class ScreenWakeLock {
  /** The request for the lock, while it is pending or granted. @type {Promise<WakeLockSentinel | undefined> | null} */
  request = null;

  /**
   * Make a keeper of the browser's wake lock, which stops the display from sleeping. It requests nothing yet.
   * @param {(textKey: string) => void} showHint Is called if there is no lock to be had, with the key of the
   *   sentence that tells the player which of the device's settings to change.
   */
  constructor(showHint) {
    this.showHint = showHint;
  }

  /**
   * Ask the browser to keep the display on, unless that is granted or asked for already. If it cannot,
   * tell the player how to do so in the device's settings.
   * @param {() => boolean} [mayShowHint] Says whether the screen has room for that hint. It is given only
   *   after a touch, since Safari refuses every request before one.
   */
  acquire(mayShowHint) {
    if (!navigator.wakeLock || isWakeLockIgnored) return this.showHintOnce();
    if (this.request) return;
    const request = navigator.wakeLock.request("screen").then(
      (lock) => {
        lock.onrelease = () => this.forgetRequest(request);
        return lock;
      },
      () => {
        this.forgetRequest(request);
        if (mayShowHint?.()) this.showHintOnce();
        return undefined;
      },
    );
    this.request = request;
  }

  /** Let the display sleep again. */
  release() {
    this.request?.then((lock) => lock?.release());
    this.request = null;
  }

  /**
   * Forget a wake lock request that was refused or dropped, so that `acquire` asks again. A newer one is left alone.
   * @param {unknown} request
   */
  forgetRequest(request) {
    if (this.request === request) this.request = null;
  }

  /** Tell the player how to keep the display on. This happens once on each device, and only on a touch screen. */
  showHintOnce() {
    if (!navigator.maxTouchPoints || document.hidden || store.get(HINT_SHOWN_KEY)) return;
    store.set(HINT_SHOWN_KEY, true);
    const isApple = /iPad|iPhone|Macintosh/.test(navigator.userAgent);
    this.showHint(isApple ? "sleepOnApple" : "sleepElsewhere");
  }
}

/** Enter full screen, or leave it. If the browser refuses, nothing happens. */
export function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => {});
}
