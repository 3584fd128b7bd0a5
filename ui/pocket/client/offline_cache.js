// The app's own files, stored for offline use in the cache that sw.js answers from. Each build's
// index.html names all its other files by their content, so two builds of the app can lie side by side,
// and storing a new index.html is the whole of an update. Until then that page waits as next.html.

/** @typedef {Record<string, { sha256: string, size: number }>} BuildFiles By name, as edition.json lists them. */

const PAGE = "index.html";
const NEXT_PAGE = "next.html";
const HASH_HEADER = "x-sha256";
// A download that brings no byte for this long is given up.
const STALL_MS = 30000;
// Some web servers name the wrong type for these, and a browser would then refuse to run them.
/** @type {Record<string, string>} */
const TYPES = { mjs: "text/javascript", js: "text/javascript", wasm: "application/wasm", html: "text/html" };

/** Downloads the app's files, stores them for offline use, and switches to a newer build. */
export class OfflineCache {
  /**
   * Open the cache that holds the app for offline use, and register the service worker that answers from it.
   * Return null if that fails, as on plain HTTP.
   */
  static async open() {
    try {
      const cache = await caches.open(new URL("./", location.href).href);
      // A site further up this origin may have a service worker that reaches here.
      const workerUrl = new URL("sw.js", location.href).href;
      const isRegistered = navigator.serviceWorker.controller?.scriptURL === workerUrl;
      if (!isRegistered) await navigator.serviceWorker.register(workerUrl);
      return new OfflineCache(cache);
    } catch {
      return null;
    }
  }

  /** @param {Cache} cache The browser's cache in which this pocket's files are stored for offline use. */
  constructor(cache) {
    this.cache = cache;
  }

  /** Say whether the whole app is stored for offline use. Its index.html is stored last, so that is proof enough. */
  async isInstalled() {
    return Boolean(await this.cache.match(PAGE));
  }

  /**
   * Store for offline use whatever is still missing of the site's newest build, and return its list of files.
   * A first install is in use at once. An update's index.html is stored as next.html, to wait for `applyUpdate`.
   * @param {(doneBytes: number, totalBytes: number) => void} [onProgress]
   * @returns {Promise<BuildFiles>} Rejects if the download breaks, and a later call carries on.
   */
  async download(onProgress) {
    const listing = await fetch("edition.json", { cache: "no-store" });
    /** @type {BuildFiles} */
    const files = (await listing.json()).files;
    const pageHash = files[PAGE].sha256;
    const isInstalled = await this.isInstalled();
    const isNewestInUse = await this.holds(PAGE, pageHash);
    const isUpdate = isInstalled && !isNewestInUse;
    const isNewestWaiting = await this.holds(NEXT_PAGE, pageHash);
    if (!isNewestWaiting) await this.cache.delete(NEXT_PAGE);

    const totalBytes = Object.values(files).reduce((sum, { size }) => sum + size, 0);
    const namesWithPageLast = [...Object.keys(files).filter((name) => name !== PAGE), PAGE];
    let doneBytes = 0;
    for (const name of namesWithPageLast) {
      const { sha256, size } = files[name];
      const storedName = name === PAGE && isUpdate ? NEXT_PAGE : name;
      if (!(await this.holds(storedName, sha256))) {
        const response = await fetchVerified(name, sha256, (bytes) => onProgress?.(doneBytes + bytes, totalBytes));
        await this.cache.put(storedName, response);
      }
      doneBytes += size;
    }
    if (isNewestInUse) await this.deleteAllBut(files);
    return files;
  }

  /** Say whether a newer build of the app is fully downloaded, and waits to be used. */
  async hasUpdate() {
    return Boolean(await this.cache.match(NEXT_PAGE));
  }

  /** Switch to the downloaded update, from the next page load on. Its index.html names all its other files. */
  async applyUpdate() {
    const nextPage = await this.cache.match(NEXT_PAGE);
    if (nextPage) await this.cache.put(PAGE, nextPage);
    await this.cache.delete(NEXT_PAGE);
  }

  /**
   * Say whether the offline cache has a file of this name with this hash, which then need not be downloaded.
   * @param {string} name
   * @param {string} sha256
   */
  async holds(name, sha256) {
    const stored = await this.cache.match(name);
    return stored?.headers.get(HASH_HEADER) === sha256;
  }

  /**
   * Delete every cached file that is not one of these, and so belongs to an older build of the app.
   * @param {BuildFiles} files
   */
  async deleteAllBut(files) {
    const wantedUrls = new Set(Object.keys(files).map((name) => new URL(name, location.href).href));
    for (const { url } of await this.cache.keys()) {
      if (!wantedUrls.has(url)) await this.cache.delete(url);
    }
  }
}

/**
 * Download a file and check its hash. Return it as a response for the cache, with that hash and the right type.
 * @param {string} name
 * @param {string} sha256 In Base64.
 * @param {(bytes: number) => void} onProgress
 */
async function fetchVerified(name, sha256, onProgress) {
  const { data, headers } = await fetchWithProgress(name, onProgress);
  const hashBytes = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  const hash = btoa(String.fromCharCode(...hashBytes));
  if (hash !== sha256) throw new Error(`${name} is not the file that edition.json lists`);
  const extension = String(name.split(".").at(-1));
  const type = TYPES[extension] ?? headers.get("content-type") ?? "";
  return new Response(data, { headers: { [HASH_HEADER]: hash, "content-type": type } });
}

/**
 * Download a file past every cache, and report the bytes received so far. Reject if the download stalls.
 * @param {string} name
 * @param {(bytes: number) => void} onProgress
 */
async function fetchWithProgress(name, onProgress) {
  const download = new AbortController();
  const startStallTimer = () => setTimeout(() => download.abort(), STALL_MS);
  let stallTimer = startStallTimer();
  let receivedBytes = 0;
  const { body, headers } = await fetch(name, { cache: "no-store", signal: download.signal });
  const counter = new TransformStream({
    transform(chunk, output) {
      clearTimeout(stallTimer);
      stallTimer = startStallTimer();
      receivedBytes += chunk.length;
      onProgress(receivedBytes);
      output.enqueue(chunk);
    },
  });
  const data = await new Response(body?.pipeThrough(counter)).arrayBuffer();
  clearTimeout(stallTimer);
  return { data, headers };
}
