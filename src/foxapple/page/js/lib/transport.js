// All talk with the host. A server gets requests over HTTP, and a WebSocket for each watched table.

const API = new URL("../../api/", import.meta.url);
const PING_MS = 15_000;
const ANSWER_MS = 6000;
const LONGEST_WAIT_MS = 5000;
const REFUSED = [4401, 4403, 4404];

/** @type {Transport} */
export const server = { request: askServer, watch: watchServer };
let transport = server;

/** A page that has an engine chooses the host of each request. @param {Transport} router */
export function routeThrough(router) {
  transport = router;
}

/** @type {Transport["request"]} */
export const request = (asked) => transport.request(asked);
/** @type {Transport["watch"]} */
export const watch = (wish) => transport.watch(wish);

/** Reject if there is no whole answer. @type {Transport["request"]} */
async function askServer({ method, path, body, who, signal, onsend }) {
  onsend?.();
  const headers = new Headers(who);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const answer = await fetch(API + path, { method, headers, body: JSON.stringify(body), signal });
  const isJson = answer.headers.get("Content-Type")?.includes("json");
  return {
    status: answer.status,
    release: answer.headers.get("X-Foxapple-Release"),
    body: await (isJson ? answer.json() : answer.blob()),
  };
}

/** Pass on a table's or the inbox's pushes, and reconnect after sleep, a lost network or a restart.
 * @type {Transport["watch"]}
 */
function watchServer({ id, who, onmessage, onstate, signal }) {
  const address = `${API.href.replace(/^http/, "ws")}${id ? `tables/${id}` : "inbox"}/socket`;
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;

  /** @param {number} ms @param {() => void} action */
  function later(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function open() {
    const opened = new WebSocket(address);
    socket = opened;
    later(ANSWER_MS, lost);
    opened.onopen = () => opened.send(JSON.stringify(who));
    opened.onclose = ({ code }) => (id && REFUSED.includes(code) ? clearTimeout(timer) : lost());
    opened.onmessage = ({ data }) => {
      /** @type {Push} */
      const message = JSON.parse(data);
      if (message.type !== "error") failures = 0;
      later(PING_MS, probe);
      onstate(true);
      onmessage(message);
    };
  }

  /** A sleeping device's socket can look open long after it has died: ask for a sign of life. */
  function probe() {
    if (!socket) return open();
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify({ type: "ping" }));
    later(ANSWER_MS, lost);
  }

  function lost() {
    drop();
    onstate(false);
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++);
    later(wait * (0.5 + Math.random() / 2), open);
  }

  function drop() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    socket = null;
  }

  if (signal.aborted) return;
  signal.addEventListener("abort", drop);
  addEventListener("online", probe, { signal });
  document.addEventListener("visibilitychange", probe, { signal });
  open();
}
