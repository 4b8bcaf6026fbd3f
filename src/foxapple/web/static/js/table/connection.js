// The WebSocket to one table. It reconnects by itself after sleep, a lost network or a restart.

const PING_MS = 15_000;
const ANSWER_MS = 6000;
const LONGEST_WAIT_MS = 5000;
const REFUSED = [4401, 4403, 4404];

export class Connection {
  /**
   * @param {string} id @param {string | null} token
   * @param {(message: Push) => void} onmessage @param {(online: boolean) => void} onstate
   */
  constructor(id, token, onmessage, onstate) {
    this.address = new URL(`api/tables/${id}/socket`, location.href.replace(/^http/, "ws"));
    this.token = token;
    this.onmessage = onmessage;
    this.onstate = onstate;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.failures = 0;
    this.timer = 0;
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    addEventListener("online", () => this.#probe(), { signal });
    document.addEventListener("visibilitychange", () => this.#probe(), { signal });
    this.#open();
  }

  close() {
    this.listeners.abort();
    this.#drop();
  }

  #open() {
    const socket = new WebSocket(this.address);
    this.socket = socket;
    this.#later(ANSWER_MS, () => this.#lost());
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token }));
    socket.onclose = ({ code }) => (REFUSED.includes(code) ? this.close() : this.#lost());
    socket.onmessage = ({ data }) => {
      /** @type {Push} */
      const message = JSON.parse(data);
      if (message.type !== "error") this.failures = 0;
      this.#later(PING_MS, () => this.#probe());
      this.onstate(true);
      this.onmessage(message);
    };
  }

  /** A sleeping device's socket can look open long after it has died: ask for a sign of life. */
  #probe() {
    if (!this.socket) return this.#open();
    if (this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify({ type: "ping" }));
    this.#later(ANSWER_MS, () => this.#lost());
  }

  #lost() {
    this.#drop();
    this.onstate(false);
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.failures++);
    this.#later(wait * (0.5 + Math.random() / 2), () => this.#open());
  }

  #drop() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
    this.socket = null;
  }

  /** @param {number} ms @param {() => void} action */
  #later(ms, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
