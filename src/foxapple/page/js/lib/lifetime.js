// Lifetimes. Requests, pauses, timers, listeners and sockets each belong to one, and end with it.

/** What waiting work is rejected with when its lifetime ends. It is never shown as an error. */
export class Ended extends Error {}

export class Lifetime {
  #controller = new AbortController();
  signal = this.#controller.signal;

  get ended() {
    return this.signal.aborted;
  }

  end() {
    this.#controller.abort(new Ended());
  }

  /** Call `action` at the end, and return a function that cancels that. @param {() => void} action */
  onEnd(action) {
    if (this.ended) action();
    else this.signal.addEventListener("abort", action, { once: true });
    return () => this.signal.removeEventListener("abort", action);
  }

  /** Return a lifetime that ends with this one at the latest. */
  child() {
    const child = new Lifetime();
    child.onEnd(this.onEnd(() => child.end()));
    return child;
  }

  /** Wait for a promise, unless this lifetime ends first.
   * @template T @param {T | Promise<T>} promise @returns {Promise<T>}
   */
  bind(promise) {
    return new Promise((resolve, reject) => {
      const forget = this.onEnd(() => reject(new Ended()));
      Promise.resolve(promise).then(resolve, reject).finally(forget);
    });
  }

  /** Call `action` later, and return a function that cancels that.
   * @param {number} ms @param {() => void} action
   */
  after(ms, action) {
    const wait = this.child();
    const timer = setTimeout(() => {
      wait.end();
      action();
    }, ms);
    wait.onEnd(() => clearTimeout(timer));
    return () => wait.end();
  }

  /** @param {number} ms @returns {Promise<void>} */
  sleep(ms) {
    return this.bind(new Promise((resolve) => this.after(ms, () => resolve(undefined))));
  }

  /** @template {Event} E
   * @param {EventTarget} target @param {string} type @param {(event: E) => unknown} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, /** @type {EventListener} */ (listener), { signal: this.signal });
  }
}

/** Lasts as long as the tab, for the little that must outlive a screen. */
export const pageLife = new Lifetime();

let current = new Lifetime();

/** Return the lifetime of the screen that is shown or being opened. All work defaults to it. */
export function screenLife() {
  return current;
}

/** End the present screen's lifetime, and begin the next one's. */
export function nextScreenLife() {
  const old = current;
  current = new Lifetime();
  old.end();
  return current;
}

/** A screen's work of one kind, of which one piece runs at a time. */
export class Task {
  #screen = screenLife();
  /** @type {Lifetime | null} */
  #life = null;

  get running() {
    return Boolean(this.#life && !this.#life.ended);
  }

  /** Do `work`, unless some is running. @param {(life: Lifetime) => unknown} work */
  async run(work) {
    if (!this.running) await this.restart(work);
  }

  /** End whatever is running, and do `work`. @param {(life: Lifetime) => unknown} work */
  async restart(work) {
    this.cancel();
    const life = this.#screen.child();
    this.#life = life;
    try {
      await life.bind(work(life));
    } finally {
      life.end();
    }
  }

  cancel() {
    this.#life?.end();
  }
}
