"""The engine alone, booted in a browser's module worker, with no page around it."""

import json

_WORKER = """
import { boot } from "%s";
const progress = [];
const ready = boot({ onprogress: (step) => progress.push(step) });
onmessage = async ({ data }) => {
  try {
    postMessage({ value: (await ready).runPython(data), progress });
  } catch (error) {
    postMessage({ error: error.message, reason: error.reason });
  }
};
"""
_START = """(source) => {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  window.worker = new Worker(url, { type: "module" });
}"""
_ASK = """(code) => new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = (event) => resolve({ error: event.message ?? "the worker did not load" });
  worker.postMessage(code);
})"""


class Engine:
    """`before` is JavaScript that the worker runs ahead of the boot."""

    def __init__(self, browser, url, before=""):
        self.page = browser.new_page()
        self.page.goto(f"{url}licences.txt")
        self.page.evaluate(_START, before + _WORKER % f"{url}offline/boot.js")

    def ask(self, code):
        """Run Python, and return the worker's whole answer."""
        return self.page.evaluate(_ASK, code)

    def run(self, code):
        """Run Python, and return the value of its last expression."""
        answer = self.ask(code)
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def evaluate(self, expression):
        """Return the value of an expression, by way of JSON."""
        return json.loads(self.run(f"import json; json.dumps({expression})"))
