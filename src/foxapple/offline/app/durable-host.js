// The Python host, whose every change is on disk before its answer is given.
//
// SQLite works on a copy in memory. Work begins with no lock, so that one tab's long search holds
// up no other. If another tab has saved meanwhile, the work is done again, under the lock.

import { refusal } from "./refusal.js";
import { forgetSnapshot } from "./snapshot.js";

export const DATABASE = "/tmp/games.db";
/** SQLite's header, in which it counts every change to the file. */
const HEADER = 100;

/** @typedef {(host: Offline.PythonHost) => string} Work */

export class DurableHost {
  /** Called when this tab has saved a change. */
  onsaved = () => {};
  #host;
  #files;
  #stored;

  /**
   * @param {Offline.PythonHost} host
   * @param {Offline.FileSystem} files
   * @param {import("./stored-file.js").StoredFile} stored
   */
  constructor(host, files, stored) {
    this.#host = host;
    this.#files = files;
    this.#stored = stored;
    this.#restore();
  }

  /** @param {Work} work @param {boolean} [reads] its answer holds even if nothing can be saved
   * @returns {Promise<Offline.Answer>}
   */
  async run(work, reads = false) {
    let done = await this.#try(work);
    if (!done.bytes) return done.answer;
    return navigator.locks.request(this.#stored.name, async () => {
      while (done.bytes) {
        const outcome = await this.#stored.save(done.bytes).catch(storageRefusal);
        if (outcome === true) {
          this.onsaved();
          break;
        }
        this.#restore();
        if (outcome) return reads ? done.answer : outcome;
        done = await this.#try(work);
      }
      return done.answer;
    });
  }

  /** Do the work on the newest content. `bytes` is the file afterwards, if it has changed.
   * @param {Work} work @returns {Promise<{answer: Offline.Answer, bytes?: Uint8Array<ArrayBuffer>}>}
   */
  async #try(work) {
    const outcome = await this.#stored.refresh().catch(storageRefusal);
    if (outcome === true) this.#restore();
    else if (outcome) return { answer: outcome };
    const answer = JSON.parse(work(this.#host));
    const bytes = this.#files.readFile(DATABASE);
    const same = bytes.subarray(0, HEADER).every((byte, at) => byte === this.#stored.bytes[at]);
    return same ? { answer } : { answer, bytes };
  }

  /** Make SQLite's copy what is stored. */
  #restore() {
    this.#host.close();
    this.#files.writeFile(DATABASE, this.#stored.bytes, { canOwn: false });
  }
}

/** @param {unknown} error from IndexedDB @returns {Offline.Reason} */
export function storageReason(error) {
  const name = error instanceof DOMException ? error.name : "";
  return name === "QuotaExceededError" ? "full" : name === "VersionError" ? "newer" : "storage";
}

/** @param {unknown} error */
function storageRefusal(error) {
  const reason = storageReason(error);
  if (reason === "full") void forgetSnapshot(); // games matter more than a quick start
  return refusal(reason);
}
