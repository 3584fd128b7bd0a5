// The browser's lasting storage. "files" is the home folder, by path, and "notes" is the rest.

/** @typedef {{ data: Uint8Array, mtime: number }} StoredFile */
/** @typedef {Map<string, StoredFile | null>} Changes */

// Earlier releases know no other name.
const FIRST = "tableside";
const STORES = ["files", "notes"];
// Each commit leaves a new one, and must find its own last. So of two tabs, only one can write.
const TOKEN = "token";

export class Overtaken extends Error {}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });

export class Database {
  /** @type {IDBDatabase | null} */
  connection = null;
  /** @type {unknown} */
  token;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(files: IDBObjectStore, notes: IDBObjectStore) => Promise<T>} work
   * @param {IDBTransactionDurability} [durability]
   */
  async within(mode, work, durability = "relaxed") {
    try {
      if (!this.connection) {
        const opening = indexedDB.open(this.name, 1);
        opening.onupgradeneeded = () => STORES.map((name) => opening.result.createObjectStore(name));
        this.connection = await result(opening);
      }
      const transaction = this.connection.transaction(STORES, mode, { durability });
      const ended = new Promise((done, fail) => {
        transaction.oncomplete = done;
        transaction.onabort = () => fail(transaction.error);
      });
      const [files, notes] = STORES.map((name) => transaction.objectStore(name));
      const worked = work(files, notes).catch((fault) => {
        if (!transaction.error) transaction.abort(); // All of it, or none.
        throw fault;
      });
      return (await Promise.all([worked, ended]))[0];
    } catch (fault) {
      // iOS drops the connection of an app that has slept, so the next attempt makes a new one.
      this.connection?.close();
      this.connection = null;
      throw fault;
    }
  }

  /** @param {string[]} names */
  notes(...names) {
    return this.within("readonly", (_, notes) => Promise.all(names.map((name) => result(notes.get(name)))));
  }

  /** When each file in that folder was last written. @param {string} folder */
  async times(folder) {
    const range = IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
    /** @type {StoredFile[]} */
    const found = await this.within("readonly", (files) => result(files.getAll(range)));
    return found.map(({ mtime }) => mtime);
  }

  /** The home folder, which later commits build on. @returns {Promise<Changes>} */
  load() {
    return this.within("readonly", async (files, notes) => {
      const asked = [result(files.getAllKeys()), result(files.getAll()), result(notes.get(TOKEN))];
      const [paths, contents, token] = await Promise.all(asked);
      this.token = token;
      return new Map(paths.map((/** @type {string} */ path, /** @type {number} */ at) => [path, contents[at]]));
    });
  }

  /**
   * Rejects with Overtaken once another tab has committed. With nothing to write, it only checks.
   * @param {Changes} changes
   * @param {Record<string, unknown>} remarks
   */
  async commit(changes, remarks) {
    const writes = changes.size || Object.keys(remarks).length;
    const token = writes ? crypto.getRandomValues(new Uint32Array(2)).join() : this.token;
    /** @type {(files: IDBObjectStore, notes: IDBObjectStore) => Promise<void>} */
    const work = async (files, notes) => {
      // The writes do not wait for the token, which saves a tap one round trip. A throw undoes them.
      const found = result(notes.get(TOKEN));
      for (const [path, file] of changes) file ? files.put(file, path) : files.delete(path);
      if (writes) for (const [name, value] of Object.entries({ ...remarks, [TOKEN]: token })) notes.put(value, name);
      if ((await found) !== this.token) throw new Overtaken();
    };
    await this.within(writes ? "readwrite" : "readonly", work, changes.size ? "strict" : "relaxed");
    this.token = token;
  }
}

/**
 * Sites of one origin share their storage, so only its first pocket has the plain name. That is
 * settled once for each address, in the first database.
 * @param {boolean} isInstalled With nothing settled yet, it was by an earlier release.
 */
export async function nameOfOurs(isInstalled) {
  const [first, here] = [new Database(FIRST), new URL("./", location.href).href];
  const [settled, place, isTaken] = await first.notes(here, "place", "taken");
  if (settled) return String(settled);
  const isFirst = isInstalled || (place ? new URL("../", place.app).href === here : !isTaken);
  const name = isFirst ? FIRST : `${FIRST} ${here}`;
  const settling = first.within(
    "readwrite",
    async (_, notes) => [notes.put(name, here), notes.put(true, "taken")],
    "strict",
  );
  await (isFirst ? settling.catch(() => {}) : settling); // A full device still opens its games.
  return name;
}

/**
 * So that no pocket sends another's waiting taps. The language is the device's.
 * @param {import("../../table/client/protocol.js").Store} store
 * @param {string} name
 */
export function keepApart(store, name) {
  if (name === FIRST) return;
  const [all, prefix] = [{ ...store }, `${name} `];
  const own = (/** @type {string} */ key) => (key === "Language" ? key : prefix + key);
  store.recall = (key) => all.recall(own(key));
  store.keep = (key, value) => all.keep(own(key), value);
  store.forget = (key) => all.forget(own(key));
  store.keys = () => all.keys().flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
}
