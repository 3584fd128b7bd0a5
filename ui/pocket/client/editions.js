// The app's own files, stored for offline use. index.html names all the others by their content,
// so storing a new one is the whole of a change of edition.

/** @typedef {Record<string, { sha256: string, size: number }>} Files */

const [PAGE, NEXT_PAGE] = ["index.html", "next.html"];
const DIGEST = "x-sha256";
const SILENCE_MS = 30000;
// Some hosts name the wrong type for these, and a browser would then refuse to run them.
/** @type {Record<string, string>} */
const TYPES = { mjs: "text/javascript", js: "text/javascript", wasm: "application/wasm", html: "text/html" };

export class Editions {
  /** Null where nothing can be stored, as on plain HTTP. */
  static async open() {
    try {
      const editions = new Editions(await caches.open(new URL("./", location.href).href));
      // A site further up this origin may have a service worker that reaches here.
      const ours = new URL("sw.js", location.href).href;
      if (navigator.serviceWorker.controller?.scriptURL !== ours) await navigator.serviceWorker.register(ours);
      return editions;
    } catch {
      return null;
    }
  }

  /** @param {Cache} cache */
  constructor(cache) {
    this.cache = cache;
  }

  async isStored() {
    return Boolean(await this.cache.match(PAGE));
  }

  /**
   * Store what is still missing of the newest edition. Its page waits, unless it is the first.
   * @param {(done: number, all: number) => void} [onProgress]
   * @returns {Promise<Files>} Rejects if the download breaks, and a later call carries on.
   */
  async download(onProgress) {
    /** @type {Files} */
    const files = (await (await fetch("edition.json", { cache: "no-store" })).json()).files;
    const all = Object.values(files).reduce((sum, { size }) => sum + size, 0);
    const [isFirst, isCurrent] = [!(await this.isStored()), await this.holds(PAGE, files[PAGE].sha256)];
    if (!(await this.holds(NEXT_PAGE, files[PAGE].sha256))) await this.cache.delete(NEXT_PAGE);
    let done = 0;
    for (const name of [...Object.keys(files).filter((name) => name !== PAGE), PAGE]) {
      const { sha256, size } = files[name];
      const place = name === PAGE && !isFirst && !isCurrent ? NEXT_PAGE : name;
      if (!(await this.holds(place, sha256))) {
        await this.cache.put(place, await fetched(name, sha256, (bytes) => onProgress?.(done + bytes, all)));
      }
      done += size;
    }
    if (isCurrent) await this.keepOnly(files);
    return files;
  }

  async hasNext() {
    return Boolean(await this.cache.match(NEXT_PAGE));
  }

  /** The next edition opens from now on. */
  async takeNext() {
    const next = await this.cache.match(NEXT_PAGE);
    if (next) await this.cache.put(PAGE, next);
    await this.cache.delete(NEXT_PAGE);
  }

  /**
   * @param {string} name
   * @param {string} sha256
   */
  async holds(name, sha256) {
    return (await this.cache.match(name))?.headers.get(DIGEST) === sha256;
  }

  /** @param {Files} files */
  async keepOnly(files) {
    const wanted = new Set(Object.keys(files).map((name) => new URL(name, location.href).href));
    for (const { url } of await this.cache.keys()) if (!wanted.has(url)) await this.cache.delete(url);
  }
}

/**
 * @param {string} name
 * @param {string} sha256
 * @param {(bytes: number) => void} onProgress
 */
async function fetched(name, sha256, onProgress) {
  const stopper = new AbortController();
  const waitAnew = () => setTimeout(() => stopper.abort(), SILENCE_MS);
  let [bytes, silence] = [0, waitAnew()];
  const { body, headers } = await fetch(name, { cache: "no-store", signal: stopper.signal });
  const counting = new TransformStream({
    transform(chunk, onward) {
      clearTimeout(silence);
      silence = waitAnew();
      bytes += chunk.length;
      onProgress(bytes);
      onward.enqueue(chunk);
    },
  });
  const data = await new Response(body?.pipeThrough(counting)).arrayBuffer();
  clearTimeout(silence);
  const digest = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", data))));
  if (digest !== sha256) throw new Error(`${name} is not the file that edition.json lists`);
  const type = TYPES[String(name.split(".").at(-1))] ?? headers.get("content-type") ?? "";
  return new Response(data, { headers: { [DIGEST]: digest, "content-type": type } });
}
