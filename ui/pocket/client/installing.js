// From a link to an app that opens in flight mode, and from one edition to the next.

import { pause } from "../../table/client/outbox.js";
import { button, cover, make, paragraph, report, texts } from "./notices.js";

/** @import { Database } from "./database.js" */
/** @import { Editions } from "./editions.js" */

const RETRY_MS = 3000;
const MB = 1_000_000;
// A game that nobody has touched for this long holds up no update.
const GAME_PAUSE_MS = 24 * 3600 * 1000;

// Only Apple's browsers have `standalone`, and a Mac has no touch.
export const isInSafari = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;

/**
 * Resolves if the player goes on in Safari, with the address to open if they chose one.
 * @param {Database} database
 * @returns {Promise<string>}
 */
export async function showHomeScreenSteps(database) {
  const hasGames = (await database.times("games").catch(() => [])).length > 0;
  const steps = make("ol", {});
  steps.append(...texts.steps.map((/** @type {string} */ textContent) => make("li", { textContent })));
  return new Promise((goOn) => {
    const carrying = hasGames ? [paragraph(texts.carryOver), button(texts.toMyGames, () => goOn("devices"))] : [];
    const staying = button(texts.stayInSafari, () => goOn(""));
    cover(make("h2", { textContent: texts.stepsTitle }), steps, paragraph(texts.inSafari), ...carrying, staying);
  });
}

/** Tries until all of an edition is stored, and gives its files. @param {Editions} editions */
export async function storeFirstEdition(editions) {
  const [line, bar] = [paragraph(texts.starting), make("progress", {})];
  cover(line, bar);
  for (;;) {
    try {
      return await editions.download((value, max) => {
        line.textContent = texts.downloading
          .replace("{done}", Math.round(value / MB))
          .replace("{all}", Math.round(max / MB));
        Object.assign(bar, { max, value });
      });
    } catch (error) {
      line.textContent = /** @type {Error} */ (error).name === "QuotaExceededError" ? texts.noRoom : texts.interrupted;
      await pause(RETRY_MS);
    }
  }
}

/**
 * At a start only, so that the table never changes under a finger. True if the page must reload.
 * @param {Editions} editions
 * @param {Database} database
 */
export async function takeUpdate(editions, database) {
  if (!(await editions.hasNext())) return false;
  if ((await database.times("games/playing")).some((time) => Date.now() - time < GAME_PAUSE_MS)) return false;
  await editions.takeNext();
  return true;
}

/**
 * Say how safe the games are here, and fetch an update for a later start.
 * @param {Editions | null} editions
 * @param {boolean} isNew
 */
export async function keepUp(editions, isNew) {
  const { dataset } = document.documentElement;
  if (!editions) return report(texts.onlineOnly, texts.onlineOnly);
  await navigator.serviceWorker.ready;
  dataset.offline = "ready";
  const tell = async () => {
    const caveat = (await navigator.storage?.persisted()) ? "" : texts.mayBeCleared;
    const lines = isInSafari ? [texts.inSafari, ...texts.steps] : [texts.ready, caveat];
    if (await editions.hasNext()) dataset.update = "waiting";
    report([...lines, dataset.update ? texts.updateWaits : ""].join(" "));
  };
  if (isNew && !isInSafari) report(texts.ready, texts.ready);
  tell();
  navigator.storage?.persist().then(tell); // Firefox asks the player, who may never answer.
  const update = () => editions.download().then(tell, () => {}); // Offline is the usual case.
  await update();
  addEventListener("online", update);
}
