// The table on a page of its own, with its Python in a worker. An address stands after the "#".

import { guardAgainstBounces } from "../../table/client/bounce.js";
import { one } from "../../table/client/dom.js";
import { store } from "../../table/client/store.js";
import { Table } from "../../table/client/table.js";
import { Database, keepApart, nameOfOurs } from "./database.js";
import { Editions } from "./editions.js";
import { isInSafari, keepUp, showHomeScreenSteps, storeFirstEdition, takeUpdate } from "./installing.js";
import { Line } from "./line.js";
import { button, cover, edition, language, paragraph, texts } from "./notices.js";

/** @import { Answer, Frame, Host, Request, Tap, Upload } from "../../table/client/protocol.js" */
/** @import { Parts } from "./line.js" */

/** @typedef {{ address: string, language: string, app: string, frame: Frame }} Place */

const HOME = "./";
const parts = /** @type {Parts} */ (
  Object.fromEntries(Object.entries(edition.parts).map(([name, at]) => [name, new URL(at, location.href).href]))
);
const addressHere = () => location.hash.slice(1) || HOME;

/** @implements {Host} */
class Pocket {
  root = one(document, "#table").attachShadow({ mode: "open" });
  shown = "";
  /** Where this page's last tap counted. No other screen has moved there since. */
  countedAt = "";

  /**
   * @param {Database} database
   * @param {Place | undefined} place
   * @param {{ html: string, keeps: boolean }} screen
   */
  constructor(database, place, screen) {
    this.line = new Line(parts, database.name, () => this.stop("broken"));
    const isOurs = place?.app === parts.app && place.language === language && place.address === addressHere();
    /** The last screen, to show while Python starts. Taps on it wait in the outbox. */
    this.remembered = isOurs ? { ...screen, frame: place.frame } : null;
    this.table = new Table({ send: this.send.bind(this), navigate: this.navigate.bind(this), speak: this.speak });
    addEventListener("popstate", () => this.shown !== addressHere() && this.open());
  }

  async open() {
    this.shown = addressHere();
    await this.table.open(this.shown, this.root);
    if (!this.table.pad) return;
    cover();
    scrollTo(0, history.state?.top ?? 0);
  }

  /**
   * @param {Request} request
   * @param {Upload} [upload]
   * @returns {Promise<Answer & { starting?: string }>}
   */
  async send(request, upload) {
    if (request.whole && this.remembered) {
      const { frame, html, keeps } = this.remembered;
      this.remembered = null;
      // Python hears of the screen as it would have, and its answer takes this one's place.
      this.send({ ...request, reloaded: true }).then(() => this.table.pad?.refresh());
      return { frame, html, kept: keeps ? request.kept : undefined, starting: texts.starting };
    }
    const { address, tap } = request;
    if (tap && address === this.countedAt) request = { ...request, tap: this.inItsTurn(tap) };
    const { answer, fault = "", isFinal } = await this.line.ask({ request, language, file: upload?.file });
    if (isFinal) return this.stop(fault);
    if (tap && answer?.html && !answer.notice) this.countedAt = address;
    document.documentElement.dataset.python = "up";
    if (request.whole && !answer?.frame) cover(paragraph(String(answer?.trouble)), this.wayHome());
    return answer ?? { trouble: texts[fault] };
  }

  /**
   * A tap that waited is meant for the screen that those before it have left, if its button is
   * there too. A card is not such a button: nobody could foresee whose guess it would now be.
   * @param {Tap} tap
   */
  inItsTurn(tap) {
    const { pad } = this.table;
    if (pad?.frame.address !== this.countedAt || !pad.state.position) return tap;
    const [seen, choice] = [Number(pad.state.position), Number(pad.state.choice || tap.choice)];
    if (one(pad.stage, `[data-then][data-tap='{"do": "${tap.do}", "choice": ${tap.choice}}']`)) return { ...tap, seen };
    return one(pad.stage, `[data-tap='{"do": "${tap.do}"}']`) ? { ...tap, seen, choice } : tap;
  }

  wayHome() {
    return button(texts.openAgain, () => this.navigate(HOME));
  }

  /**
   * @param {string} address
   * @param {string} [step]
   */
  async navigate(address, step) {
    if (step === "back" && history.state?.followed) {
      history.back();
      return true;
    }
    if (step === "aside" || address === this.shown) {
      history.replaceState({ followed: history.state?.followed, top: scrollY }, "", `#${address}`);
    } else {
      history.replaceState({ ...history.state, top: scrollY }, "");
      history.pushState({ followed: step !== "back" }, "", `#${address}`);
    }
    this.open();
    return true;
  }

  /** @param {string} code */
  speak(code) {
    store.keep("Language", code);
    location.reload();
  }

  /**
   * Until the page is loaded again. Waiting taps stay in the outbox.
   * @param {string} fault
   * @returns {Promise<never>}
   */
  stop(fault) {
    this.line.worker.terminate();
    this.table.close();
    const label = fault === "elsewhere" ? texts.useHere : texts.openAgain;
    cover(
      paragraph(texts[fault]),
      button(label, () => location.reload()),
    );
    return new Promise(() => {});
  }
}

async function start() {
  const editions = await Editions.open();
  const isNew = Boolean(editions && !(await editions.isStored()));
  const database = new Database(await nameOfOurs(Boolean(editions) && !isNew).catch(() => ""));
  if (!database.name)
    return cover(
      paragraph(texts.refused),
      button(texts.openAgain, () => location.reload()),
    );
  keepApart(store, database.name);
  const [place, screen] = await database.notes("place", "screen").catch(() => []);
  // A reload in the middle of an evening is not the moment for the steps.
  const chosen = isInSafari && !history.state ? await showHomeScreenSteps(database) : "";
  history.replaceState(history.state ?? {}, "", `#${chosen || location.hash.slice(1) || place?.address || HOME}`);
  if (editions && isNew) {
    const names = Object.keys(await storeFirstEdition(editions));
    await navigator.serviceWorker.ready;
    // The host may have got a newer edition since this page came.
    const isOurs = Object.values(edition.parts).every((at) => names.some((name) => `./${name}`.startsWith(at)));
    if (!isOurs) return location.reload();
  }
  if (editions && (await takeUpdate(editions, database).catch(() => false))) return location.reload();

  guardAgainstBounces(".pad :is(button, [data-bgstats])");
  const pocket = new Pocket(database, place, screen);
  if (!pocket.remembered) cover(paragraph(texts.starting));
  await pocket.open();
  keepUp(editions, isNew);
}

start();
