// One file in IndexedDB, in blocks, so that a change writes only the blocks that it touched.
//
// Each save is one transaction, and has the next generation's number. A tab that has read up to
// some generation catches up by reading the blocks of later ones.

/** The stored format's version. A new one needs an upgrade in `connect`, and a fixture. */
const FORMAT = 1;
const BLOCK = 4096;

/**
 * @typedef {{generation: number, size: number}} Head
 * @typedef {{generation: number, offset: number, bytes: Uint8Array}} Block
 */

export class StoredFile {
  /** The content as last read or saved. */
  bytes = new Uint8Array();
  #generation = 0;
  /** @type {IDBDatabase | null} */
  #database = null;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** Read what other tabs have saved, and tell whether `bytes` may have changed. */
  async refresh() {
    if (this.#database) {
      try {
        return await this.#read(this.#database, this.#generation);
      } catch {
        // A browser may drop the connection, as iOS does while the app is in the background.
        this.#database.close();
        this.#database = null;
      }
    }
    const database = await connect(this.name);
    await this.#read(database, -1);
    this.#database = database;
    return true;
  }

  /** Put new content on disk, all or nothing. False means that another tab has saved first.
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  async save(bytes) {
    if (!this.#database) return false;
    const generation = this.#generation + 1;
    const changed = changedOffsets(this.bytes, bytes);
    const stores = ["head", "blocks"];
    const transaction = this.#database.transaction(stores, "readwrite", { durability: "strict" });
    const [heads, blocks] = stores.map((name) => transaction.objectStore(name));
    if ((await readHead(transaction)).generation !== this.#generation) return false;
    try {
      for (const offset of changed) {
        blocks.put({ generation, offset, bytes: bytes.slice(offset, offset + BLOCK) });
      }
      blocks.delete(IDBKeyRange.lowerBound(bytes.length));
      heads.put({ generation, size: bytes.length }, "head");
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.bytes = bytes;
    this.#generation = generation;
    return true;
  }

  /** @param {IDBDatabase} database @param {number} known the generation that needs no reading */
  async #read(database, known) {
    const transaction = database.transaction(["head", "blocks"]);
    const { generation, size } = await readHead(transaction);
    if (generation === known) return false;
    const later = IDBKeyRange.lowerBound(known, true);
    /** @type {Block[]} */
    const blocks = await result(
      transaction.objectStore("blocks").index("generation").getAll(later),
    );
    const bytes = new Uint8Array(size);
    bytes.set(this.bytes.subarray(0, size));
    for (const block of blocks) bytes.set(block.bytes, block.offset);
    this.bytes = bytes;
    this.#generation = generation;
    return true;
  }
}

/** @param {string} name */
async function connect(name) {
  const opening = indexedDB.open(name, FORMAT);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("head");
    const blocks = opening.result.createObjectStore("blocks", { keyPath: "offset" });
    blocks.createIndex("generation", "generation");
  };
  const database = await result(opening);
  database.onversionchange = () => database.close();
  return database;
}

/** @param {IDBTransaction} transaction @returns {Promise<Head>} */
async function readHead(transaction) {
  return (await result(transaction.objectStore("head").get("head"))) ?? { generation: 0, size: 0 };
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Both hold whole blocks, as SQLite's files do. @param {Uint8Array} before @param {Uint8Array} after */
function changedOffsets(before, after) {
  const [old, now] = [before, after].map((b) => new Int32Array(b.buffer, 0, b.length / 4));
  const offsets = [];
  for (let offset = 0; offset < after.length; offset += BLOCK) {
    const end = (offset + BLOCK) / 4;
    let word = offset / 4;
    if (offset < before.length) while (word < end && old[word] === now[word]) word++;
    if (word < end) offsets.push(offset);
  }
  return offsets;
}
