// What the pad asks of the device: to stay awake, and to fill the screen.

// Browsers offer the lock in a secure context only, and drop it when the tab is hidden.
class Wakefulness {
  constructor(cannot) {
    this.cannot = cannot;
  }

  want(wanted) {
    if (!wanted) {
      this.lock?.then((lock) => lock?.release());
      this.lock = null;
    } else if (!this.lock) {
      const request = navigator.wakeLock?.request("screen") ?? Promise.reject();
      this.lock = request.catch(() => this.explainOnce());
    }
  }

  explainOnce() {
    if (!navigator.maxTouchPoints || document.hidden || recall("localStorage", "ToldOfSleep")) return;
    keep("localStorage", "ToldOfSleep", true);
    this.cannot(/iPad|iPhone|Macintosh/.test(navigator.userAgent) ? "sleepOnApple" : "sleepElsewhere");
  }
}

// An iPad's Safari has these under their old names, and an iPhone's not at all.
const fullScreen = {
  get offered() {
    return Boolean(document.fullscreenEnabled ?? document.webkitFullscreenEnabled);
  },
  get on() {
    return Boolean(document.fullscreenElement ?? document.webkitFullscreenElement);
  },
  toggle() {
    const page = document.documentElement;
    const change = this.on
      ? (document.exitFullscreen ?? document.webkitExitFullscreen).call(document)
      : (page.requestFullscreen ?? page.webkitRequestFullscreen).call(page);
    change?.catch(() => {});
  },
};
