// The pocket's entry point: the host for the table on a page of its own, with Python in a web worker.
// A screen's address stands after the "#". Read `start`, at the end, first.

import { find } from "../../table/client/dom.js";
import { store } from "../../table/client/store.js";
import { TableClient } from "../../table/client/table.js";
import { guardAgainstBounces } from "../../table/client/touches.js";
import { chooseDatabaseName, Database, prefixStoreKeys } from "./database.js";
import { EditionCache } from "./editions.js";
import {
  applyUpdateBetweenGames,
  installFirstEdition,
  isInSafari,
  maintainOfflineCopy,
  showHomeScreenSteps,
} from "./installing.js";
import { button, edition, hideCover, language, paragraph, showCover, texts } from "./notices.js";
import { WorkerTransport } from "./transport.js";

/** @import { Answer, Frame, Host, Request, Tap, Upload } from "../../table/client/protocol.js" */
/** @import { PartUrls } from "./transport.js" */

// The two notes in which worker.js stores the last screen.
/** @typedef {{ address: string, language: string, app: string, frame: Frame }} LastPlace */
/** @typedef {{ html: string, keeps: boolean }} LastScreen */

const HOME = "./";
const parts = /** @type {PartUrls} */ (
  Object.fromEntries(Object.entries(edition.parts).map(([name, path]) => [name, new URL(path, location.href).href]))
);

/** Return the address of the screen that the browser's URL names. */
const addressInUrl = () => location.hash.slice(1) || HOME;

/**
 * Connects the table's client to the worker, and to the browser's history.
 * @implements {Host}
 */
class PocketHost {
  root = find(document, "#table").attachShadow({ mode: "open" });
  shownAddress = "";
  /** The screen on which this page's last tap counted. No other device can have moved there since. */
  lastCountedAddress = "";

  /**
   * @param {Database} database
   * @param {LastPlace | undefined} lastPlace
   * @param {LastScreen} lastScreen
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
    hideCover();
    scrollTo(0, history.state?.top ?? 0);
  }

  /**
   * Send a request to Python and return its answer. The first screen comes from the cache, if that has it.
   * @param {Request} request
   * @param {Upload} [upload]
   * @returns {Promise<Answer>}
   */
  async send(request, upload) {
    if (request.whole && this.cachedScreen) return this.answerFromCache(request, this.cachedScreen);
    const { address, tap } = request;
    if (tap && address === this.lastCountedAddress) request = { ...request, tap: this.rebaseTap(tap) };
    const { answer, fault = "", isFinal } = await this.transport.send({ request, language, file: upload?.file });
    if (isFinal) return this.stop(fault);
    const hasCounted = tap && answer?.html && !answer.notice;
    if (hasCounted) this.lastCountedAddress = address;
    document.documentElement.dataset.python = "up";
    if (request.whole && !answer?.frame) {
      const homeButton = button(texts.openAgain, () => this.navigate(HOME));
      showCover(paragraph(String(answer?.trouble)), homeButton);
    }
    return answer ?? { trouble: texts[fault] };
  }

  /**
   * Answer the first request at once with the cached screen. Python gets the request too, and once it
   * has answered, the screen is refreshed.
   * @param {Request} request
   * @param {LastScreen & { frame: Frame }} cachedScreen
   * @returns {Answer}
   */
  answerFromCache(request, { frame, html, keeps }) {
    this.cachedScreen = null;
    this.send({ ...request, reloaded: true }).then(() => this.client.view?.refresh());
    return { frame, html, kept: keeps ? request.kept : undefined, starting: texts.starting };
  }

  /**
   * Return a queued tap as if it were made on the present screen, provided that its button is there too.
   * Only this player's own earlier taps have changed the screen, so the table need not refuse it as stale.
   * A tap on a card is left as it is: nobody could foresee whose guess it would now be.
   * @param {Tap} tap
   */
  rebaseTap(tap) {
    const { view } = this.client;
    if (view?.frame.address !== this.lastCountedAddress || !view.confirmed.position) return tap;
    const seen = Number(view.confirmed.position);
    const choosingButton = `[data-then][data-tap='{"do": "${tap.do}", "choice": ${tap.choice}}']`;
    if (find(view.stage, choosingButton)) return { ...tap, seen };
    const plainButton = `[data-tap='{"do": "${tap.do}"}']`;
    if (find(view.stage, plainButton)) return { ...tap, seen, choice: Number(view.confirmed.choice || tap.choice) };
    return tap;
  }

  /**
   * Go to another screen, and note in the browser's history how far this one is scrolled.
   * @param {string} address
   * @param {string} [step] See `Host.navigate`.
   */
  async navigate(address, step) {
    // An entry is marked `followed` if one of our links led to it, so that the one before is ours too.
    const followed = history.state?.followed;
    if (step === "back" && followed) {
      history.back();
      return true;
    }
    if (step === "aside" || address === this.shownAddress) {
      history.replaceState({ followed, top: scrollY }, "", `#${address}`);
    } else {
      history.replaceState({ ...history.state, top: scrollY }, "");
      history.pushState({ followed: step !== "back" }, "", `#${address}`);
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
   * @param {string} fault The key of the sentence.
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
  showCover(paragraph(sentence), reloadButton);
}

/**
 * Store the app if this is the first visit, or switch to a waiting update. Return whether the page must
 * reload, because the stored edition is now another than this page's.
 * @param {EditionCache} editions
 * @param {boolean} isFirstVisit
 * @param {Database} database
 */
async function installOrUpdate(editions, isFirstVisit, database) {
  if (isFirstVisit) {
    const storedNames = Object.keys(await installFirstEdition(editions));
    await navigator.serviceWorker.ready;
    // The site may have got a newer edition since this page came.
    const isPartStored = (/** @type {string} */ path) => storedNames.some((name) => `./${name}`.startsWith(path));
    if (!Object.values(edition.parts).every(isPartStored)) return true;
  }
  return applyUpdateBetweenGames(editions, database).catch(() => false);
}

/** Start the app: find its database, store or update its files, and open the screen that was last in use. */
async function start() {
  const editions = await EditionCache.open();
  const isInstalled = Boolean(await editions?.isInstalled());
  const isFirstVisit = Boolean(editions) && !isInstalled;
  const databaseName = await chooseDatabaseName(isInstalled).catch(() => "");
  if (!databaseName) return offerReload(texts.refused, texts.openAgain);
  const database = new Database(databaseName);
  prefixStoreKeys(store, databaseName);
  const [lastPlace, lastScreen] = await database.readNotes("place", "screen").catch(() => []);

  // A reload, which finds a history state, may come in the middle of an evening. That is no moment for the steps.
  const chosenAddress = isInSafari && !history.state ? await showHomeScreenSteps(database) : "";
  const address = chosenAddress || location.hash.slice(1) || lastPlace?.address || HOME;
  history.replaceState(history.state ?? {}, "", `#${address}`);
  const mustReload = editions && (await installOrUpdate(editions, isFirstVisit, database));
  if (mustReload) return location.reload();

  guardAgainstBounces(".pad :is(button, [data-bgstats])");
  const host = new PocketHost(database, lastPlace, lastScreen);
  if (!host.cachedScreen) showCover(paragraph(texts.starting));
  await host.openScreenInUrl();
  maintainOfflineCopy(editions, isFirstVisit);
}

start();
