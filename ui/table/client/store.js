// Values that outlast the page, as JSON in localStorage. sessionStorage will not do: iOS empties it
// when it ends an app. If the browser forbids storage, the values last as long as the page.
// Devices hold keys from earlier releases, so a key and the shape of its value never change.

const PREFIX = "tableside";

/**
 * Return what `useStorage` returns, or `fallback` if it throws, as it does where storage is forbidden or full.
 * @template T
 * @param {() => T} useStorage
 * @param {T} fallback
 */
function tryStorage(useStorage, fallback) {
  try {
    return useStorage();
  } catch {
    return fallback;
  }
}

/** The values that localStorage refused to hold. @type {Map<string, unknown>} */
const inMemoryOnly = new Map();

/** @type {import("./protocol.js").Store} */
export const store = {
  /** Return the value stored under `key`, or null. One that localStorage refused to hold is in memory, and is newer. */
  get(key) {
    return inMemoryOnly.get(key) ?? tryStorage(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null"), null);
  },
  /** Store a value in localStorage, or in memory if that fails. */
  set(key, value) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      inMemoryOnly.delete(key);
    } catch {
      inMemoryOnly.set(key, value);
    }
  },
  /** Remove the value stored under `key`, if there is one. */
  remove(key) {
    inMemoryOnly.delete(key);
    tryStorage(() => localStorage.removeItem(PREFIX + key), undefined);
  },
  /** Return Tableside's keys in localStorage, without their prefix. The outbox finds its stored taps by them. */
  keys() {
    const allKeys = tryStorage(() => Object.keys(localStorage), []);
    return allKeys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  },
};
