// How requests reach the table in the pocket: as messages to the web worker that runs Python.

/** @import { Answer, Request } from "../../table/client/protocol.js" */

/** @typedef {Record<"client" | "pyodide" | "app" | "words", string>} PartUrls Where this build's parts lie. */
/** @typedef {{ request: Request, language: string, file?: Blob }} WorkerRequest */
/**
 * An answer, or else a `fault`: the key of the sentence that says why there is none. After a final one, the app stops.
 * @typedef {{ answer?: Answer, fault?: string, isFinal?: boolean }} WorkerReply
 */

/** Starts the worker, and pairs each of its replies with its request. */
export class WorkerTransport {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** Oldest first, since the worker replies in the order that it was asked. @type {((reply: WorkerReply) => void)[]} */
  awaitingReply = [];

  /**
   * Tell the new web worker to start Python, and pass each of its replies to the oldest request that waits.
   * @param {PartUrls} parts The URLs from which it loads Pyodide, our code and the word data.
   * @param {string} databaseName The IndexedDB database that holds the home folder.
   * @param {() => void} onCrash Is called if the worker fails to load, or throws.
   */
  constructor(parts, databaseName, onCrash) {
    this.worker.onmessage = ({ data }) => this.awaitingReply.shift()?.(data);
    this.worker.onerror = onCrash;
    this.worker.postMessage({ parts, databaseName });
  }

  /**
   * Send a request to the web worker that runs Python, and return its reply. Replies come in the order of requests.
   * @param {WorkerRequest} request
   * @returns {Promise<WorkerReply>}
   */
  send(request) {
    this.worker.postMessage(request);
    return new Promise((resolve) => this.awaitingReply.push(resolve));
  }
}
