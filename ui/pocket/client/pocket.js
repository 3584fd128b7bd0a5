// The pocket's entry point: the host for the table on a page of its own, with Python in a web worker.
// A screen's address stands after the "#". Read `start`, at the end, first.

import { find } from "../../table/client/dom.js";
import { store } from "../../table/client/store.js";
import { TableClient } from "../../table/client/table.js";
import { guardAgainstBounces } from "../../table/client/touches.js";
import { chooseDatabaseName, Database, prefixStoreKeys } from "./database.js";
import {
  applyUpdateBetweenGames,
  installApp,
  isInSafari,
  maintainOfflineCopy,
  showHomeScreenSteps,
} from "./installing.js";
import { buildInfo, button, hideFullPageNotice, language, paragraph, showFullPageNotice, texts } from "./notices.js";
import { OfflineCache } from "./offline_cache.js";
import { WorkerTransport } from "./transport.js";

/** @import { Answer, Frame, Host, Request, Tap, Upload } from "../../table/client/protocol.js" */
/** @import { PartUrls } from "./transport.js" */

// The two notes in which worker.js stores the last screen.
/** @typedef {{ address: string, language: string, app: string, frame: Frame }} LastPlace */
/** @typedef {{ html: string, keeps: boolean }} LastScreen */

const HOME = "./";
const absoluteUrls = Object.entries(buildInfo.parts).map(([name, path]) => [name, new URL(path, location.href).href]);
const parts = /** @type {PartUrls} */ (Object.fromEntries(absoluteUrls));

/** Return the address of the screen that the browser's URL names. The pocket is one page, so it follows the "#". */
const addressInUrl = () => location.hash.slice(1) || HOME;

/**
 * Connects the table's client to the worker, and to the browser's history.
 * @implements {Host}
 */
class PocketHost {
  root = find(document, "#table").attachShadow({ mode: "open" });
  shownAddress = "";
  /** The screen on which this page's last tap was accepted. No other device can have moved there since. */
  lastAcceptedAddress = "";

  /**
   * Start Python in a web worker, and connect the table's client to it. Python takes a while to start, so
   * the screen from the last visit is shown meanwhile, if it is the one that the URL asks for.
   * @param {Database} database
   * @param {LastPlace | undefined} lastPlace That screen's address, language and frame, and the build that drew it.
   * @param {LastScreen} lastScreen That screen's HTML.
   */
  constructor(database, lastPlace, lastScreen) {
    this.transport = new WorkerTransport(parts, database.name, () => this.stop("broken"));
    const canReuseLastScreen =
      lastPlace?.app === parts.app && lastPlace.language === language && lastPlace.address === addressInUrl();
    /** The last screen, to show while Python starts. Taps on it wait in the outbox. */
    this.cachedScreen = canReuseLastScreen ? { ...lastScreen, frame: lastPlace.frame } : null;
    this.client = new TableClient({
      send: this.send.bind(this),
      navigate: this.navigate.bind(this),
      setLanguage: this.setLanguage,
    });
    addEventListener("popstate", () => {
      if (this.shownAddress !== addressInUrl()) this.openScreenInUrl();
    });
  }

  /** Show the screen that the URL names, scrolled to where it was left. */
  async openScreenInUrl() {
    this.shownAddress = addressInUrl();
    await this.client.open(this.shownAddress, this.root);
    if (!this.client.view) return;
    hideFullPageNotice();
    scrollTo(0, history.state?.top ?? 0);
  }

  /**
   * Send one of the client's requests to Python and return its answer. While Python starts, the first screen
   * is the one stored at the last visit, if that fits. A fatal fault, such as a crash, stops the app.
   * @param {Request} request
   * @param {Upload} [upload]
   * @returns {Promise<Answer>}
   */
  async send(request, upload) {
    const opensScreen = request.whole;
    if (opensScreen && this.cachedScreen) return this.answerFromCache(request, this.cachedScreen);
    const { address, tap } = request;
    // An earlier tap of ours may have moved this game on while this one waited in the queue.
    if (tap && address === this.lastAcceptedAddress) request = { ...request, tap: this.rebaseTap(tap) };
    const { answer, fault = "", isFinal } = await this.transport.send({ request, language, file: upload?.file });
    if (isFinal) return this.stop(fault);
    const isTapAccepted = tap && answer?.html && !answer.notice;
    if (isTapAccepted) this.lastAcceptedAddress = address;
    document.documentElement.dataset.python = "up"; // Tests wait for this.
    const hasFailedToOpen = opensScreen && !answer?.frame;
    if (hasFailedToOpen) {
      const homeButton = button(texts.openAgain, () => this.navigate(HOME));
      showFullPageNotice(paragraph(String(answer?.trouble)), homeButton);
    }
    return answer ?? { trouble: texts[fault] };
  }

  /**
   * Answer the first request at once with the screen stored at the last visit, so that play need not wait for
   * Python to start. Python gets the request too, and once it has answered, the screen is refreshed.
   * @param {Request} request
   * @param {LastScreen & { frame: Frame }} cachedScreen
   * @returns {Answer}
   */
  answerFromCache(request, { frame, html, keeps: usesDraft }) {
    this.cachedScreen = null;
    this.send({ ...request, reloaded: true }).then(() => this.client.view?.refresh());
    const draft = usesDraft ? request.kept : undefined;
    return { frame, html, kept: draft, starting: texts.starting };
  }

  /**
   * Update a queued tap to the present screen, so that the table does not refuse it as stale. A player may tap on
   * while Python is still busy, and only their own earlier taps have changed the screen since. If the tap's button
   * is still there, its `seen` becomes the game's present position, and its `choice` the present clue giver, unless
   * the button names one. Any other tap, as on a card, is left as it is: nobody could foresee whose guess it would
   * now be.
   * @param {Tap} tap
   */
  rebaseTap(tap) {
    const { view } = this.client;
    if (view?.frame.address !== this.lastAcceptedAddress || !view.confirmed.position) return tap;
    const seen = Number(view.confirmed.position);
    const buttonNamingClueGiver = `[data-then][data-tap='{"do": "${tap.do}", "choice": ${tap.choice}}']`;
    if (find(view.content, buttonNamingClueGiver)) return { ...tap, seen };
    const plainButton = `[data-tap='{"do": "${tap.do}"}']`;
    if (!find(view.content, plainButton)) return tap;
    const clueGiver = Number(view.confirmed.choice || tap.choice);
    return { ...tap, seen, choice: clueGiver };
  }

  /**
   * Go to another screen, and note in the browser's history how far this one is scrolled.
   * @param {string} address
   * @param {string} [historyAction] "aside" replaces this history entry, and "back" returns to the one before
   *   if that is ours. Otherwise an entry is added.
   */
  async navigate(address, historyAction) {
    // An entry is marked `followed` if one of our links led to it, so that the one before is ours too.
    const followed = history.state?.followed;
    if (historyAction === "back" && followed) {
      history.back();
      return true;
    }
    if (historyAction === "aside" || address === this.shownAddress) {
      history.replaceState({ followed, top: scrollY }, "", `#${address}`);
    } else {
      history.replaceState({ ...history.state, top: scrollY }, "");
      history.pushState({ followed: historyAction !== "back" }, "", `#${address}`);
    }
    this.openScreenInUrl();
    return true;
  }

  /**
   * Store the device's language, and reload the page in it.
   * @param {string} code
   */
  setLanguage(code) {
    store.set("Language", code);
    location.reload();
  }

  /**
   * Stop the app until the page is loaded again, and say why. The promise never settles, so the tap
   * that was being sent stays in the outbox.
   * @param {string} fault The key of the sentence, such as "elsewhere" if another tab has taken over.
   * @returns {Promise<never>}
   */
  stop(fault) {
    this.transport.worker.terminate();
    this.client.close();
    offerReload(texts[fault], fault === "elsewhere" ? texts.useHere : texts.openAgain);
    return new Promise(() => {});
  }
}

/**
 * Cover the page with a sentence, and a button that reloads it.
 * @param {string} sentence
 * @param {string} buttonLabel
 */
function offerReload(sentence, buttonLabel) {
  const reloadButton = button(buttonLabel, () => location.reload());
  showFullPageNotice(paragraph(sentence), reloadButton);
}

/**
 * Store the app for offline use on a first visit, or switch to a waiting update. Return whether the page must
 * reload, because the stored build of the app is now another than this page's.
 * @param {OfflineCache} offlineCache
 * @param {boolean} isFirstVisit
 * @param {Database} database
 */
async function installOrUpdate(offlineCache, isFirstVisit, database) {
  if (isFirstVisit) {
    const storedNames = Object.keys(await installApp(offlineCache));
    await navigator.serviceWorker.ready;
    // The site may have got a newer build since this page came.
    const isPartStored = (/** @type {string} */ path) => storedNames.some((name) => `./${name}`.startsWith(path));
    const isThisBuildStored = Object.values(buildInfo.parts).every(isPartStored);
    if (!isThisBuildStored) return true;
  }
  return applyUpdateBetweenGames(offlineCache, database).catch(() => false);
}

/** Start the app: find its database, store or update its files, and open the screen that was last in use. */
async function start() {
  const offlineCache = await OfflineCache.open();
  const isInstalled = Boolean(await offlineCache?.isInstalled());
  const isFirstVisit = Boolean(offlineCache) && !isInstalled;
  const databaseName = await chooseDatabaseName(isInstalled).catch(() => "");
  if (!databaseName) return offerReload(texts.refused, texts.openAgain);
  const database = new Database(databaseName);
  prefixStoreKeys(store, databaseName);
  const [lastPlace, lastScreen] = await database.readNotes("place", "screen").catch(() => []);

  // A reload, which finds a history state, may come in the middle of an evening. That is no moment for advice.
  const shouldAdviseHomeScreen = isInSafari && !history.state;
  const chosenAddress = shouldAdviseHomeScreen ? await showHomeScreenSteps(database) : "";
  const address = chosenAddress || location.hash.slice(1) || lastPlace?.address || HOME;
  history.replaceState(history.state ?? {}, "", `#${address}`);
  const mustReload = offlineCache && (await installOrUpdate(offlineCache, isFirstVisit, database));
  if (mustReload) return location.reload();

  guardAgainstBounces(".pad :is(button, [data-bgstats])");
  const host = new PocketHost(database, lastPlace, lastScreen);
  if (!host.cachedScreen) showFullPageNotice(paragraph(texts.starting));
  await host.openScreenInUrl();
  maintainOfflineCopy(offlineCache, isFirstVisit);
}

start();
