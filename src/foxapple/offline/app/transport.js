// The offline app's transport, which its build puts in the place of js/lib/transport.js.

import { earlyAnswer, rememberSoon } from "./early-answers.js";
import { submit } from "./engine.js";
import { askToPersist } from "./installation.js";
import { refusal } from "./refusal.js";

/** @type {Transport["request"]} */
export async function request({ method, path, body, token, signal }) {
  const early = method === "GET" && (await (path.startsWith("print/") ? sheet : earlyAnswer)(path));
  if (early) return { ...early, release: null };
  /** @type {Offline.Answer} */
  const answer = await new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    const text = JSON.stringify(body) ?? "";
    submit({ type: "request", method, path, token: token ?? "", body: text }, resolve, signal);
  });
  if (method !== "GET" && answer.status < 400) {
    rememberSoon();
    void askToPersist();
  }
  return { ...answer, release: null };
}

/** @type {Transport["watch"]} */
export function watch({ id, token, onmessage, onstate, signal }) {
  if (!id) return; // nothing comes to an inbox here
  /** @param {Offline.Answer} answer */
  const pass = ({ status, body }) => {
    onstate(true);
    rememberSoon();
    if (status < 400) onmessage({ type: "view", view: /** @type {TableView} */ (body) });
    else onmessage({ type: "error", detail: "", .../** @type {{error: Message}} */ (body) });
  };
  submit({ type: "watch", id, token: token ?? "" }, pass, signal);
}

/** Fetch a PDF that was built with the site. @param {string} path @returns {Promise<Offline.Answer>} */
async function sheet(path) {
  const [name, query] = path.split("?");
  const asked = new URLSearchParams(query);
  const file = `../${name}-${asked.get("lang")}-${asked.get("paper")}.pdf`;
  const body = await fetch(new URL(file, import.meta.url))
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  return body ? { status: 200, body } : refusal("print.network");
}
