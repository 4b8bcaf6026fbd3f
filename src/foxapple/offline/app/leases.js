// How a busy worker learns that the page has given a job up.
//
// No message reaches a worker during a search, and shared memory needs headers that a plain file
// server does not send. But a worker can read a blob's URL synchronously, until the page revokes it.

const LOOK_EVERY_MS = 100;

export class Leases {
  #current = "";
  #looked = 0;
  #lasting;

  /** @param {string} lasting a lease that is never revoked, which shows whether any can be read */
  constructor(lasting) {
    this.#lasting = lasting;
  }

  /** @param {string} lease that of the job which begins now */
  begin(lease) {
    this.#current = lease;
    this.#looked = performance.now();
  }

  /** Tell whether the present job is still wanted. */
  wanted() {
    if (performance.now() - this.#looked < LOOK_EVERY_MS) return true;
    const wanted = readable(this.#current) || !readable(this.#lasting);
    if (wanted) this.#looked = performance.now();
    return wanted;
  }
}

/** @param {string} url */
function readable(url) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
