// Python's files, which Pyodide holds in memory: the packs of code and data, and the home folder.

/** @import { FileChanges, StoredFile } from "./database.js" */

/** @typedef {any} FileSystem Emscripten's FS */
/** @typedef {any} FileNode One of its files or folders */

const NEWLINE = 10;

/**
 * Write a file in Pyodide's memory, and create its folder if need be.
 * @param {FileSystem} fs
 * @param {string} path
 * @param {Uint8Array} data
 * @param {{ canOwn?: boolean }} [options] `canOwn` says that the file is never written again, so `data` is not copied.
 */
function writeFile(fs, path, data, { canOwn = false } = {}) {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, data, { canOwn });
}

/**
 * Fetch and decompress a pack: our own archive of a folder of Python's code or data, made by building/packs.py.
 * @param {string} url
 */
export async function fetchPack(url) {
  const { body } = await fetch(url);
  const decompressed = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await decompressed.arrayBuffer());
}

/**
 * Extract a pack, our own archive of Python's code or data, into a folder in Pyodide's memory.
 * A pack is a line of JSON with each file's name and size, and then all their bytes.
 * @param {FileSystem} fs
 * @param {string} folder
 * @param {Uint8Array} pack
 */
export function unpack(fs, folder, pack) {
  const indexLength = pack.indexOf(NEWLINE) + 1;
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(0, indexLength)));
  let offset = indexLength;
  for (const [name, size] of index) {
    writeFile(fs, `${folder}/${name}`, pack.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}

/**
 * The home folder in Pyodide's memory, and how it differs from the database. Pyodide's own IDBFS will not do:
 * it reads back its whole store for each sync, cannot be told to wait for the disk, and cannot take
 * back a write that the browser refused.
 */
export class HomeFolder {
  /** Each file as the database has it, by its path in the home. @type {Map<string, StoredFile & { inode: number }>} */
  stored = new Map();

  /**
   * Create an empty home folder in Pyodide's memory, which `restore` will fill from IndexedDB.
   * @param {FileSystem} fs Pyodide's file system.
   * @param {string} path Where Python will find the folder.
   */
  constructor(fs, path) {
    this.fs = fs;
    this.path = path;
    fs.mkdirTree(path);
  }

  /**
   * Make files in Pyodide's memory match IndexedDB, at a start or after a failed commit. One given as null is deleted.
   * @param {FileChanges} files
   */
  restore(files) {
    const { fs } = this;
    for (const [name, file] of files) {
      const path = `${this.path}/${name}`;
      if (fs.analyzePath(path).exists) fs.unlink(path); // A new inode tells Python's caches that it changed.
      if (!file) continue;
      writeFile(fs, path, file.data);
      fs.utime(path, file.mtime, file.mtime);
    }
    this.markStored(files);
  }

  /** Return what must be committed to IndexedDB: each file that Python has written since, and null for each deleted. */
  findChanges() {
    /** @type {Map<string, FileNode>} */
    const nodes = new Map();
    this.collectFiles(this.fs.lookupPath(this.path).node, "", nodes);
    /** @type {FileChanges} */
    const changes = new Map();
    for (const [name, node] of nodes) {
      const old = this.stored.get(name);
      const isUnchanged =
        old && old.inode === node.id && old.mtime === node.mtime && old.data.length === node.usedBytes;
      if (!isUnchanged) changes.set(name, { data: this.fs.readFile(`${this.path}/${name}`), mtime: node.mtime });
    }
    for (const name of this.stored.keys()) {
      if (!nodes.has(name)) changes.set(name, null);
    }
    return changes;
  }

  /**
   * Add every file under a folder to `nodes`, by path. This reads Emscripten's nodes, since `stat` would slow a tap.
   * @param {FileNode} folder
   * @param {string} prefix The folder's path in the home.
   * @param {Map<string, FileNode>} nodes
   */
  collectFiles(folder, prefix, nodes) {
    for (const name in folder.contents) {
      const node = folder.contents[name];
      if (this.fs.isDir(node.mode)) this.collectFiles(node, `${prefix}${name}/`, nodes);
      else nodes.set(prefix + name, node);
    }
  }

  /**
   * Note that Pyodide's memory and IndexedDB now agree on these files, so that only later writes count as changes.
   * @param {FileChanges} changes
   */
  markStored(changes) {
    for (const [name, file] of changes) {
      if (file) {
        const { node } = this.fs.lookupPath(`${this.path}/${name}`);
        this.stored.set(name, { data: file.data, mtime: node.mtime, inode: node.id });
      } else {
        this.stored.delete(name);
      }
    }
  }

  /**
   * Undo in memory the changes that the database refused, so that no later screen shows what was not stored.
   * @param {FileChanges} changes
   */
  rollBack(changes) {
    /** @type {FileChanges} */
    const storedFiles = new Map();
    for (const name of changes.keys()) storedFiles.set(name, this.stored.get(name) ?? null);
    this.restore(storedFiles);
  }
}
