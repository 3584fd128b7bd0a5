// The pocket's lasting storage, in IndexedDB. It has two stores: "files" is the home folder, by path,
// and "notes" holds the rest, such as the last screen.

/** @typedef {{ data: Uint8Array, mtime: number }} StoredFile */
/** @typedef {Map<string, StoredFile | null>} FileChanges By path. Null means that the file is deleted. */

// The name of an origin's first pocket. Earlier releases know no other.
const FIRST_NAME = "tableside";
const STORES = ["files", "notes"];
// Each commit leaves a new token, and must find the one that it left last. So of two tabs, only one can write.
const TOKEN = "token";

/** Thrown by a commit when another tab has written to the database since this one read it. */
export class WriteConflict extends Error {}

/**
 * Turn an IndexedDB request into a promise of its result.
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const asPromise = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** One pocket's database. */
export class Database {
  /** @type {IDBDatabase | null} */
  connection = null;
  /** The token that this tab last read or wrote. @type {unknown} */
  token;

  /** @param {string} name The name of this pocket's IndexedDB database. It is not opened until its first use. */
  constructor(name) {
    this.name = name;
  }

  /** Open a connection to IndexedDB. In a new database, create its two object stores, for files and for notes. */
  connect() {
    const opening = indexedDB.open(this.name, 1);
    opening.onupgradeneeded = () => {
      for (const name of STORES) opening.result.createObjectStore(name);
    };
    return asPromise(opening);
  }

  /**
   * Run `work` in one IndexedDB transaction, and return its result once that has committed. If `work` throws,
   * nothing is written. It is given two object stores: the home's files, and notes such as the last screen.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(files: IDBObjectStore, notes: IDBObjectStore) => Promise<T>} work
   * @param {IDBTransactionDurability} [durability] "strict" waits for the disk.
   */
  async inTransaction(mode, work, durability = "relaxed") {
    try {
      this.connection ??= await this.connect();
      const transaction = this.connection.transaction(STORES, mode, { durability });
      const committing = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const [files, notes] = STORES.map((name) => transaction.objectStore(name));
      const working = work(files, notes).catch((error) => {
        if (!transaction.error) transaction.abort();
        throw error;
      });
      const [result] = await Promise.all([working, committing]);
      return result;
    } catch (error) {
      // iOS drops the connection of an app that has slept, so the next attempt makes a new one.
      this.connection?.close();
      this.connection = null;
      throw error;
    }
  }

  /**
   * Return the named notes, with undefined for one that is not stored. A note is any stored value that is
   * no file of the home, such as the last screen.
   * @param {string[]} names
   */
  readNotes(...names) {
    return this.inTransaction("readonly", (_, notes) => Promise.all(names.map((name) => asPromise(notes.get(name)))));
  }

  /**
   * Return when each file under a folder of the home was last written. From these times the page can tell,
   * before Python is up, whether there are any games, and whether one is under way.
   * @param {string} folder
   */
  async readModifiedTimes(folder) {
    const paths = IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
    /** @type {StoredFile[]} */
    const found = await this.inTransaction("readonly", (files) => asPromise(files.getAll(paths)));
    return found.map(({ mtime }) => mtime);
  }

  /**
   * Return every file of the home folder. Also remember the token that the last commit left: if our next
   * commit finds another, then another tab has written in between.
   * @returns {Promise<FileChanges>}
   */
  loadFiles() {
    return this.inTransaction("readonly", async (files, notes) => {
      const reads = [asPromise(files.getAllKeys()), asPromise(files.getAll()), asPromise(notes.get(TOKEN))];
      const [paths, contents, token] = await Promise.all(reads);
      this.token = token;
      /** @type {FileChanges} */
      const filesByPath = new Map();
      for (const [index, path] of paths.entries()) filesByPath.set(path, contents[index]);
      return filesByPath;
    });
  }

  /**
   * Write changed files to IndexedDB, all or none. Reject with WriteConflict if another tab has committed since
   * this one did, which shows in the random token that each commit leaves. With nothing to write, only check that.
   * @param {FileChanges} changes
   * @param {Record<string, unknown>} newNotes Other values to store with them, by name, such as the last screen.
   */
  async commit(changes, newNotes) {
    const hasWrites = changes.size > 0 || Object.keys(newNotes).length > 0;
    const nextToken = hasWrites ? crypto.getRandomValues(new Uint32Array(2)).join() : this.token;
    /** @type {(files: IDBObjectStore, notes: IDBObjectStore) => Promise<void>} */
    const writeAndCheck = async (files, notes) => {
      // The writes do not wait for the token, which saves a tap one round trip. A throw undoes them.
      const storedToken = asPromise(notes.get(TOKEN));
      for (const [path, file] of changes) {
        if (file) files.put(file, path);
        else files.delete(path);
      }
      for (const [name, value] of Object.entries(newNotes)) notes.put(value, name);
      if (hasWrites) notes.put(nextToken, TOKEN);
      if ((await storedToken) !== this.token) throw new WriteConflict();
    };
    const mode = hasWrites ? "readwrite" : "readonly";
    const durability = changes.size ? "strict" : "relaxed";
    await this.inTransaction(mode, writeAndCheck, durability);
    this.token = nextToken;
  }
}

/**
 * Return the name of the IndexedDB database for the pocket at this URL. Pockets at two paths of one origin
 * share its storage, and must not share their games. So the first is called "tableside", and any other
 * "tableside URL". Each URL's name is chosen once, and recorded in that first database.
 * @param {boolean} isInstalled Whether the app is already stored for offline use. If so, and no name is
 *   recorded, an earlier release installed it, and those always used "tableside".
 */
export async function chooseDatabaseName(isInstalled) {
  const firstDatabase = new Database(FIRST_NAME);
  const here = new URL("./", location.href).href;
  const [recordedName, lastScreen, isFirstNameTaken] = await firstDatabase.readNotes(here, "place", "taken");
  if (recordedName) return String(recordedName);

  // A stored last screen tells which pocket has been using the first database: its `app` is the URL of the
  // code that drew it, such as POCKET/app-3fa9/all.pack.
  const ownsFirstName = lastScreen ? new URL("../", lastScreen.app).href === here : !isFirstNameTaken;
  const isFirst = isInstalled || ownsFirstName;
  const name = isFirst ? FIRST_NAME : `${FIRST_NAME} ${here}`;
  /** @type {(files: IDBObjectStore, notes: IDBObjectStore) => Promise<void>} */
  const recordName = async (_, notes) => {
    notes.put(name, here);
    notes.put(true, "taken");
  };
  try {
    await firstDatabase.inTransaction("readwrite", recordName, "strict");
  } catch (error) {
    if (!isFirst) throw error; // The first pocket still opens its games on a full device.
  }
  return name;
}

/**
 * Make the client's store put this pocket's name before its keys, so that no pocket sends another's queued
 * taps. The first pocket keeps the plain keys, and all pockets share the device's language.
 * @param {import("../../table/client/protocol.js").Store} store It is changed in place.
 * @param {string} databaseName
 */
export function prefixStoreKeys(store, databaseName) {
  if (databaseName === FIRST_NAME) return;
  const plainStore = { ...store };
  const prefix = `${databaseName} `;
  const addPrefix = (/** @type {string} */ key) => (key === "Language" ? key : prefix + key);
  store.get = (key) => plainStore.get(addPrefix(key));
  store.set = (key, value) => plainStore.set(addPrefix(key), value);
  store.remove = (key) => plainStore.remove(addPrefix(key));
  store.keys = () => {
    const prefixedKeys = plainStore.keys().filter((key) => key.startsWith(prefix));
    return prefixedKeys.map((key) => key.slice(prefix.length));
  };
}
