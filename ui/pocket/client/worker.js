// The web worker that runs Python, so that the page stays free for fingers. It answers one request at a
// time, and only once all that the request wrote is in the database.

import { Database, WriteConflict } from "./database.js";
import { fetchPack, HomeFolder, unpack } from "./files.js";
import { startPyodide } from "./pyodide.js";

/** @import { Answer } from "../../table/client/protocol.js" */
/** @import { PartUrls, WorkerReply, WorkerRequest } from "./transport.js" */

const APP_FOLDER = "/app";
const HOME_FOLDER = "/home/tableside";
const IDLE_MS = 2000;

/**
 * Return the key of the sentence that tells the player why a write to IndexedDB failed: another tab has
 * taken over ("elsewhere"), the device is "full", or the browser "refused".
 * @param {unknown} error
 */
function classifyCommitError(error) {
  if (error instanceof WriteConflict) return "elsewhere";
  if (error instanceof DOMException && error.name === "QuotaExceededError") return "full";
  return "refused";
}

/**
 * Return the home folder's files from IndexedDB, or null if the browser refuses its storage. Also write to it
 * at once: any older tab then finds that another has written, and stops, so only this one changes the games.
 * @param {Database} database
 */
async function takeOverDatabase(database) {
  const files = await database.loadFiles().catch(() => null);
  // A full device is opened all the same, so that its games can be backed up.
  if (files) await database.commit(new Map(), { opened: Date.now() }).catch(() => {});
  return files;
}

/** The table's Python, running in Pyodide on a home folder that is kept in the database. */
class PythonTable {
  /** The address of the screen that the database holds as the last. */
  lastScreenAddress = "";
  warmUpTimer = 0;
  /** @type {Promise<void> | undefined} */
  wordDataLoading;

  /**
   * Load Pyodide, our Python code and the home folder side by side, and return the table that runs on them.
   * Return null if the browser refuses its storage.
   * @param {PartUrls} parts
   * @param {Database} database
   */
  static async start(parts, database) {
    const loadingFiles = takeOverDatabase(database);
    const [pyodide, appPack, files] = await Promise.all([
      startPyodide(parts.pyodide),
      fetchPack(parts.app),
      loadingFiles,
    ]);
    if (!files) return null;
    unpack(pyodide.FS, APP_FOLDER, appPack);
    const home = new HomeFolder(pyodide.FS, HOME_FOLDER);
    home.restore(files);
    // Collect garbage less often: imports make many objects, which stay in use, so searching them wastes time.
    pyodide.runPython(`import gc, sys; gc.set_threshold(50_000); sys.path.insert(0, "${APP_FOLDER}")`);
    return new PythonTable(pyodide, home, parts, database);
  }

  /**
   * Import the table's Python, and schedule the loading of the clue check for when the player is idle.
   * @param {any} pyodide Already running, with our code among its files.
   * @param {HomeFolder} home The home folder in Pyodide's memory.
   * @param {PartUrls} parts The URLs of this build's files, from which the word data is fetched later.
   * @param {Database} database Where the home folder is stored for good.
   */
  constructor(pyodide, home, parts, database) {
    this.pyodide = pyodide;
    this.home = home;
    this.parts = parts;
    this.database = database;
    this.host = pyodide.pyimport("ui.pocket.host");
    // `toJs` makes an array of Python's list. If we looped over the list, Pyodide would free its items afterwards.
    /** @type {(() => void)[]} */
    this.warmUpSteps = this.host.warm_up_steps().toJs();
    this.scheduleWarmUp();
  }

  /** Load the clue check's word data into Python's files. Later calls return the same promise. */
  loadWordData() {
    this.wordDataLoading ??= fetchPack(this.parts.words).then((pack) => {
      unpack(this.pyodide.FS, APP_FOLDER, pack);
      this.pyodide.runPython("import importlib; importlib.invalidate_caches()");
    });
    return this.wordDataLoading;
  }

  /**
   * Load the next piece of the clue check's data ahead of need, once the player has been idle for a while.
   * Loading would hold up a tap, so each call starts the wait again.
   */
  scheduleWarmUp() {
    clearTimeout(this.warmUpTimer);
    if (!this.warmUpSteps.length) return;
    const timer = setTimeout(async () => {
      await this.loadWordData();
      const wasRescheduled = timer !== this.warmUpTimer;
      if (wasRescheduled) return;
      this.warmUpSteps.shift()?.();
      this.scheduleWarmUp();
    }, IDLE_MS);
    this.warmUpTimer = timer;
  }

  /**
   * Return Python's answer to a request. If Python finds that it needs the word data, load that and ask again.
   * @param {WorkerRequest} workerRequest
   * @returns {Promise<Answer>}
   */
  async askPython({ request, language, file }) {
    const upload = file && new Uint8Array(await file.arrayBuffer());
    const callHost = () => this.host.answer_json(JSON.stringify(request), language, HOME_FOLDER, upload);
    const json = callHost();
    if (json) return JSON.parse(json);
    await this.loadWordData();
    return JSON.parse(callHost());
  }

  /**
   * Answer a request, and commit the files that Python wrote for it. If the commit fails they are rolled
   * back. A tap or an upload then gets a fault, while a request that only looks still gets its screen.
   * @param {WorkerRequest} workerRequest
   * @returns {Promise<WorkerReply>}
   */
  async answerAndCommit(workerRequest) {
    const { request, language, file } = workerRequest;
    const answer = await this.askPython(workerRequest);
    if (answer.html) this.scheduleWarmUp();
    const changes = this.home.findChanges();
    if (answer.frame) this.lastScreenAddress = answer.frame.address;
    try {
      await this.database.commit(changes, this.buildLastScreenNotes(request.address, language, answer));
      this.home.markStored(changes);
    } catch (error) {
      this.home.rollBack(changes);
      if (answer.frame) this.lastScreenAddress = "";
      const hasLostPlayersChange = changes.size > 0 && Boolean(request.tap || file);
      const isFinal = error instanceof WriteConflict;
      if (hasLostPlayersChange || isFinal) return { fault: classifyCommitError(error), isFinal };
    }
    return { answer };
  }

  /**
   * Return what to store so that the next start can show this screen while Python loads: its HTML, and for a newly
   * opened screen its address and frame too. Nothing is stored of an answer that is no screen, such as a panel's.
   * The note "screen" holds the HTML, and "place" the rest, with the build that drew it.
   * @param {string} address
   * @param {string} language
   * @param {Answer} answer
   */
  buildLastScreenNotes(address, language, { frame, html, kept: draft }) {
    const screen = { html, keeps: Boolean(draft) };
    if (frame) return { place: { address, language, app: this.parts.app, frame }, screen };
    if (html && address === this.lastScreenAddress) return { screen };
    return {};
  }
}

/** @type {Promise<PythonTable | null>} */
let startingTable;
/** Settles when every request so far has had its reply. @type {Promise<unknown>} */
let lastReply = Promise.resolve();

/**
 * Return the reply to a request, once Python is up. This never rejects: a crash becomes a final fault.
 * @param {WorkerRequest} workerRequest
 * @returns {Promise<WorkerReply>}
 */
async function replyTo(workerRequest) {
  try {
    const table = await startingTable;
    if (!table) return { fault: "refused", isFinal: true };
    return await table.answerAndCommit(workerRequest);
  } catch (error) {
    console.error(error);
    return { fault: "broken", isFinal: true };
  }
}

// The first message says what to load, and each later one is a request.
addEventListener("message", ({ data }) => {
  if (data.parts) startingTable = PythonTable.start(data.parts, new Database(data.databaseName));
  else lastReply = lastReply.then(async () => postMessage(await replyTo(data)));
});
