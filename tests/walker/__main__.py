"""Walk by hand: python -m tests.walker --steps 2000 --seed 1 --keep-going

A finding comes with its trail and a screenshot. The seed fixes the choices and the shuffles but not
the timing, so a walk may part from an earlier one.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.player import launch
from tests.walker.walk import Walk, serving


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.walker")
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep-going", action="store_true", help="collect distinct findings")
    asked = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="foxapple-walk-"))
    found = 0
    with serving(folder, asked.seed) as server, sync_playwright() as playwright:
        walk = Walk(launch(playwright), server, asked.seed, folder)
        findings = walk.findings(asked.steps)
        for finding in findings:
            found += 1
            print(f"Seed {asked.seed}. {finding}\n", flush=True)
            if not asked.keep_going:
                findings.close()
    routes = ", ".join(f"#/{name} {count}" for name, count in sorted(walk.routes.items()))
    print(f"Seed {asked.seed}: {walk.steps} steps, {found} findings. Routes visited: {routes}")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
