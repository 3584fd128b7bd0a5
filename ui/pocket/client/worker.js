// Python, away from the fingers. It answers one request at a time, and only once all that the
// request wrote is in the database.

import { Database, Overtaken } from "./database.js";
import { fetchPack, HomeFolder, unpack } from "./files.js";
import { startPyodide } from "./pyodide.js";

/** @import { Answer } from "../../table/client/protocol.js" */
/** @import { Parts, Question, Reply } from "./line.js" */

const [APP, HOME] = ["/app", "/home/tableside"];
const QUIET_MS = 2000;

/** @type {Database} */
let database;

/** @param {unknown} error */
function faultOf(error) {
  if (error instanceof Overtaken) return "elsewhere";
  return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
}

class Python {
  /** Whose last screen the database holds. */
  address = "";
  idle = 0;
  /** @type {Promise<void> | undefined} */
  words;

  /** Null if the browser refuses its storage. @param {Parts} parts */
  static async start(parts) {
    const taking = database.load().then(async (files) => {
      // A full device is opened all the same, so that its games can be backed up.
      await database.commit(new Map(), { opened: Date.now() }).catch(() => {});
      return files;
    });
    const [pyodide, app, files] = await Promise.all([
      startPyodide(parts.pyodide),
      fetchPack(parts.app),
      taking.catch(() => null),
    ]);
    if (!files) return null;
    unpack(pyodide.FS, APP, app);
    const home = new HomeFolder(pyodide.FS, HOME);
    home.put(files);
    // What loading makes is there to stay, so looking through it for garbage is wasted time.
    pyodide.runPython(`import gc, sys; gc.set_threshold(50_000); sys.path.insert(0, "${APP}")`);
    return new Python(pyodide, home, parts);
  }

  /**
   * @param {any} pyodide
   * @param {HomeFolder} home
   * @param {Parts} parts
   */
  constructor(pyodide, home, parts) {
    this.pyodide = pyodide;
    this.home = home;
    this.parts = parts;
    this.host = pyodide.pyimport("ui.pocket.host");
    /** @type {(() => void)[]} */
    this.chores = this.host.chores().toJs(); // Iterating would only lend them.
    this.rest();
  }

  loadWords() {
    this.words ??= fetchPack(this.parts.words).then((pack) => {
      unpack(this.pyodide.FS, APP, pack);
      this.pyodide.runPython("import importlib; importlib.invalidate_caches()");
    });
    return this.words;
  }

  /** A chore holds up a tap, so each waits for a quiet spell. */
  rest() {
    clearTimeout(this.idle);
    if (!this.chores.length) return;
    const mine = setTimeout(async () => {
      await this.loadWords();
      if (mine !== this.idle) return;
      this.chores.shift()?.();
      this.rest();
    }, QUIET_MS);
    this.idle = mine;
  }

  /**
   * Ask Python. If it finds that it needs the word data, load that and ask again.
   * @param {Question} question
   * @returns {Promise<Answer>}
   */
  async answer({ request, language, file }) {
    const upload = file && new Uint8Array(await file.arrayBuffer());
    const ask = () => this.host.answer_to(JSON.stringify(request), language, HOME, upload);
    const text = ask();
    if (text) return JSON.parse(text);
    await this.loadWords();
    return JSON.parse(ask());
  }

  /**
   * @param {Question} question
   * @returns {Promise<Reply>}
   */
  async reply(question) {
    const { request, language, file } = question;
    const answer = await this.answer(question);
    if (answer.html) this.rest();
    const changes = this.home.changes();
    try {
      await database.commit(changes, this.lastScreen(request.address, language, answer));
      this.home.markStored(changes);
    } catch (error) {
      this.home.takeBack(changes);
      if (answer.frame) this.address = "";
      const wasToCount = changes.size && (request.tap || file);
      const isFinal = error instanceof Overtaken;
      if (wasToCount || isFinal) return { fault: faultOf(error), isFinal };
    }
    return { answer };
  }

  /**
   * What the page shows at the next start, until Python is up.
   * @param {string} address
   * @param {string} language
   * @param {Answer} answer
   */
  lastScreen(address, language, { frame, html, kept }) {
    const screen = { html, keeps: Boolean(kept) };
    if (!frame) return html && address === this.address ? { screen } : {};
    this.address = frame.address;
    return { place: { address, language, app: this.parts.app, frame }, screen };
  }
}

/** @type {Promise<Python | null>} */
let python;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

addEventListener("message", ({ data }) => {
  if (data.parts) {
    database = new Database(data.database);
    python = Python.start(data.parts);
    return;
  }
  queue = queue
    .then(async () => (await (await python)?.reply(data)) ?? { fault: "refused", isFinal: true })
    .catch((error) => {
      console.error(error);
      return { fault: "broken", isFinal: true };
    })
    .then((reply) => postMessage(reply));
});
