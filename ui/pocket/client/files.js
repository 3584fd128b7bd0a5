// Python's files, which Pyodide holds in memory.

/** @import { Changes, StoredFile } from "./database.js" */

/** @typedef {any} FileSystem Emscripten's FS */

/**
 * @param {FileSystem} fs
 * @param {string} path
 * @param {Uint8Array} data
 * @param {boolean} [canOwn] It is never written again, so no copy is needed.
 */
function write(fs, path, data, canOwn) {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, data, { canOwn });
}

/** A pack, as building/packs.py writes it. @param {string} address */
export async function fetchPack(address) {
  const { body } = await fetch(address);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/**
 * @param {FileSystem} fs
 * @param {string} folder
 * @param {Uint8Array} pack
 */
export function unpack(fs, folder, pack) {
  let at = pack.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    write(fs, `${folder}/${name}`, pack.subarray(at, at + size), true);
    at += size;
  }
}

// Pyodide's own IDBFS reads back its whole store for each sync, cannot be told to wait for the
// disk, and cannot take back a write that the browser refused.
export class HomeFolder {
  /** What the database has. @type {Map<string, StoredFile & { inode: number }>} */
  stored = new Map();

  /**
   * @param {FileSystem} fs
   * @param {string} path
   */
  constructor(fs, path) {
    this.fs = fs;
    this.path = path;
    fs.mkdirTree(path);
  }

  /** Make memory hold what the database does. @param {Changes} files */
  put(files) {
    const { fs } = this;
    for (const [name, file] of files) {
      const path = `${this.path}/${name}`;
      if (fs.analyzePath(path).exists) fs.unlink(path); // Python knows a new file by its inode.
      if (!file) continue;
      write(fs, path, file.data);
      fs.utime(path, file.mtime, file.mtime);
    }
    this.markStored(files);
  }

  /** What Python has written since. It reads the nodes themselves, as `stat` would slow a tap. */
  changes() {
    /** @type {Changes} */
    const changes = new Map();
    const present = new Set();
    /** @type {(folder: any, prefix: string) => void} */
    const walk = (folder, prefix) => {
      for (const name in folder.contents) {
        const [node, path] = [folder.contents[name], prefix + name];
        if (this.fs.isDir(node.mode)) {
          walk(node, `${path}/`);
          continue;
        }
        present.add(path);
        const old = this.stored.get(path);
        if (old && old.inode === node.id && old.mtime === node.mtime && old.data.length === node.usedBytes) continue;
        changes.set(path, { data: this.fs.readFile(`${this.path}/${path}`), mtime: node.mtime });
      }
    };
    walk(this.fs.lookupPath(this.path).node, "");
    for (const path of this.stored.keys()) if (!present.has(path)) changes.set(path, null);
    return changes;
  }

  /** @param {Changes} changes */
  markStored(changes) {
    for (const [name, file] of changes) {
      const node = file && this.fs.lookupPath(`${this.path}/${name}`).node;
      if (file) this.stored.set(name, { data: file.data, mtime: node.mtime, inode: node.id });
      else this.stored.delete(name);
    }
  }

  /** So that no later screen shows what was not stored. @param {Changes} changes */
  takeBack(changes) {
    this.put(new Map([...changes.keys()].map((name) => [name, this.stored.get(name) ?? null])));
  }
}
