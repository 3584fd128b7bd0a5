// The way to send: a request to the worker, and its reply.

/** @import { Answer, Request } from "../../table/client/protocol.js" */

/** @typedef {Record<"client" | "pyodide" | "app" | "words", string>} Parts Their addresses. */
/** @typedef {{ request: Request, language: string, file?: Blob }} Question */
/** @typedef {{ answer?: Answer, fault?: string, isFinal?: boolean }} Reply A fault names a sentence. */

export class Line {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** The worker replies in the order that it was asked. @type {((reply: Reply) => void)[]} */
  askers = [];

  /**
   * @param {Parts} parts
   * @param {string} database Its name.
   * @param {() => void} onBroken
   */
  constructor(parts, database, onBroken) {
    this.worker.onmessage = ({ data }) => this.askers.shift()?.(data);
    this.worker.onerror = onBroken;
    this.worker.postMessage({ parts, database });
  }

  /**
   * @param {Question} question
   * @returns {Promise<Reply>}
   */
  ask(question) {
    this.worker.postMessage(question);
    return new Promise((reply) => this.askers.push(reply));
  }
}
