// What the player sees on the way from a link to an app that opens in flight mode, and from one build to the next.

import { pause } from "../../table/client/dom.js";
import { button, createElement, paragraph, showFullPageNotice, showStatus, showToast, texts } from "./notices.js";

/** @import { Database } from "./database.js" */
/** @import { OfflineCache } from "./offline_cache.js" */

const RETRY_MS = 3000;
const MB = 1_000_000;
// A game that nobody has touched for this long holds up no update.
const IDLE_GAME_MS = 24 * 3600 * 1000;

// In a tab on an iPad or iPhone, and not on its home screen.
// Only Apple's browsers have `standalone`, and a Mac has no touch.
export const isInSafari = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;

/**
 * Show how to add Tableside to the home screen, since Safari clears a site that goes unvisited.
 * @param {Database} database
 * @returns {Promise<string>} Resolves if the player goes on in Safari: with the address that they chose, or "".
 */
export async function showHomeScreenSteps(database) {
  const gameTimes = await database.readModifiedTimes("games").catch(() => []);
  const hasGames = gameTimes.length > 0;
  const steps = createElement("ol", {});
  for (const step of texts.steps) steps.append(createElement("li", { textContent: step }));
  return new Promise((goOnTo) => {
    const parts = [createElement("h2", { textContent: texts.stepsTitle }), steps, paragraph(texts.inSafari)];
    if (hasGames) {
      // A home-screen app has storage of its own, so these games must be carried over in a backup.
      parts.push(paragraph(texts.carryOver));
      parts.push(button(texts.toMyGames, () => goOnTo("devices")));
    }
    parts.push(button(texts.stayInSafari, () => goOnTo("")));
    showFullPageNotice(...parts);
  });
}

/**
 * Download the app behind a progress bar, trying again until all of it is stored, and return its list of files.
 * @param {OfflineCache} offlineCache
 */
export async function installApp(offlineCache) {
  const message = paragraph(texts.starting);
  const bar = createElement("progress", {});
  /** @type {(doneBytes: number, totalBytes: number) => void} */
  const showProgress = (doneBytes, totalBytes) => {
    message.textContent = texts.downloading
      .replace("{done}", Math.round(doneBytes / MB))
      .replace("{all}", Math.round(totalBytes / MB));
    Object.assign(bar, { max: totalBytes, value: doneBytes });
  };
  showFullPageNotice(message, bar);
  while (true) {
    try {
      return await offlineCache.download(showProgress);
    } catch (error) {
      const isFull = /** @type {Error} */ (error).name === "QuotaExceededError";
      message.textContent = isFull ? texts.noRoom : texts.interrupted;
      await pause(RETRY_MS);
    }
  }
}

/**
 * Switch to a downloaded update unless a game is under way, and return whether the page must now reload.
 * Call this only at a start, so that the table never changes under a finger.
 * @param {OfflineCache} offlineCache
 * @param {Database} database
 */
export async function applyUpdateBetweenGames(offlineCache, database) {
  if (!(await offlineCache.hasUpdate())) return false;
  const lastMoveTimes = await database.readModifiedTimes("games/playing");
  const isGameUnderWay = lastMoveTimes.some((time) => Date.now() - time < IDLE_GAME_MS);
  if (isGameUnderWay) return false;
  await offlineCache.applyUpdate();
  return true;
}

/**
 * Once the app is open, say whether it works offline, ask the browser to keep its storage, and download
 * any update for a later start.
 * @param {OfflineCache | null} offlineCache Null if the app cannot be stored here.
 * @param {boolean} isNewlyInstalled
 */
export async function maintainOfflineCopy(offlineCache, isNewlyInstalled) {
  if (!offlineCache) return showToast(texts.onlineOnly);
  await navigator.serviceWorker.ready;
  document.documentElement.dataset.offline = "ready"; // Tests wait for this.
  if (isNewlyInstalled && !isInSafari) showToast(texts.ready);
  const updateStatus = () => showOfflineStatus(offlineCache);
  updateStatus();
  navigator.storage?.persist().then(updateStatus); // Not awaited: Firefox asks the player, who may never answer.
  const downloadUpdate = () => offlineCache.download().then(updateStatus, () => {}); // Offline is the usual case.
  await downloadUpdate();
  addEventListener("online", downloadUpdate);
}

/**
 * Say on the screen "This device" how safe the games are in this browser, and whether an update waits.
 * @param {OfflineCache} offlineCache
 */
async function showOfflineStatus(offlineCache) {
  const { dataset } = document.documentElement;
  const isPersisted = await navigator.storage?.persisted();
  const caveat = isPersisted ? "" : texts.mayBeCleared;
  const sentences = isInSafari ? [texts.inSafari, ...texts.steps] : [texts.ready, caveat];
  // This mark on <html> lasts until the page is loaded again, and tests watch it too.
  if (await offlineCache.hasUpdate()) dataset.update = "waiting";
  sentences.push(dataset.update ? texts.updateWaits : "");
  showStatus(sentences.join(" "));
}
