"""Frames a second while the boards animate, on a phone-sized page with a slowed processor.

python -m benchmarks.page_frames [--slowdown 4] [--moves 4]

A frame's work is the main thread's processor time since the frame before, times the slowdown, so a
busy machine hardly changes it. Work over a sixtieth of a second loses frames. Drawing the pixels is
not counted, since a phone does that on its graphics chip.
"""

import argparse
import itertools
import json
import statistics
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.player import Player, launch
from tests.servers import Server

PHONE = {"width": 390, "height": 720}
FRAME_MS = 1000 / 60
TURN_SECONDS = {False: 3, True: 6}
"""About how long a move and the bot's reply are animated, for an adult and for a child."""
TABLES = {
    "22 Apples": ({"game": "apples", "partner": "easy"}, False),
    "22 Apples, a child": ({"game": "apples", "partner": "easy"}, True),
    "The Duet": ({"game": "duet", "partner": "easy", "options": {"rules": "basic"}}, False),
}
_MARK_FRAMES = "(function mark() { console.timeStamp('frame'); requestAnimationFrame(mark); })()"


def work_between_frames(trace):
    """Return the main thread's processor time from each frame to the next, in milliseconds."""
    events = json.loads(trace)["traceEvents"]
    marks = sorted(each["tts"] for each in events if each["name"] == "TimeStamp")
    return [(later - earlier) / 1000 for earlier, later in itertools.pairwise(marks)]


def measure(browser, url, request, child, moves):
    player = Player(browser, url, size=PHONE, pace=1, settings={"child": child})
    player.open_table(**request, seed=5).legal()
    browser.start_tracing(page=player.page, categories=["devtools.timeline"])
    player.page.evaluate(_MARK_FRAMES)
    for _ in range(moves):
        # Each search for an element is work on the thread that is measured, so there is only one.
        found = player.page.wait_for_selector(".stage .legal:not(.spills), .actions .primary")
        found.press("Enter")
        player.page.wait_for_timeout(1000 * TURN_SECONDS[child])
    work = work_between_frames(browser.stop_tracing())
    player.context.close()
    return work


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--moves", type=int, default=4)
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as tool,
    ):
        browser = launch(tool)
        print("| Board | Frames a second | Frames lost a turn | Median work | Longest work |")
        print("|---|---|---|---|---|")
        for name, (request, child) in TABLES.items():
            work = [
                ms * given.slowdown
                for ms in measure(browser, server.url, request, child, given.moves)
            ]
            lost = sum(ms // FRAME_MS for ms in work) / given.moves
            rate = 60 - lost / TURN_SECONDS[child]
            times = f"{statistics.median(work):.1f} ms | {max(work):.0f} ms"
            print(f"| {name} | {rate:.1f} | {lost:.1f} | {times} |")


if __name__ == "__main__":
    main()
