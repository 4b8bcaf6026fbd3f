"""The walk itself: stretches of random steps, each from a fresh start on a fresh device."""

import json
import random
import re
import sys
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Error

from foxapple.games import GAMES
from tests.servers import Server
from tests.walker import checks, starts
from tests.walker.device import Device
from tests.walker.truth import Truth

SIZES = (
    *(
        (320, 480),
        (320, 568),
        (375, 553),
        (375, 553),
        (360, 640),
        (390, 720),
        (390, 844),
        (768, 1024),
    ),
    *((480, 320), (568, 320), (640, 360), (667, 375), (844, 340), (1024, 768), (1366, 690)),
)
TEXT_SIZES = (100, 100, 100, 125, 150, 200)
FAULTS = ("drop the request", "drop the answer", "delay the request", "delay the answer")
KEYS = ("Escape", "Tab", "Enter", "Space", "ArrowLeft", "ArrowRight", "ArrowDown")
TYPED = ("", "7", "Ґанна", "דנה", "<i>&amp;", "W" * 40, "g1,r2", "P,g5/r3,. 0,0 0,0 A -")
PRESSES = {
    "move": 30,
    "onward": 30,
    "primary": 6,
    "risky": 4,
    "close": 3,
    "board": 1.5,
    "leave": 0.3,
}
"""How likely each kind of control is to be pressed, all of a kind together."""


@dataclass
class Finding:
    fault: str
    step: int
    trail: list[str]
    screenshot: Path

    def __str__(self):
        trail = "\n".join(f"    {line[:300]}" for line in self.trail)
        return f"Step {self.step}: {self.fault}\n  Screenshot: {self.screenshot}\n{trail}"


@contextmanager
def serving(folder, seed):
    command = [sys.executable, str(Path(__file__).with_name("server.py"))]
    with Server(folder, command=command, env={"WALKER_SEED": str(seed)}) as server:
        yield server


class Walk:
    """`folder` gets the screenshots. `stretch` is the most steps between two starts."""

    def __init__(self, browser, server, seed, folder, stretch=120):
        self.browser, self.server, self.folder, self.stretch = browser, server, folder, stretch
        self.chance = random.Random(seed)
        self.routes = Counter()
        self.steps = 0
        self.devices = []
        self.trail = []
        self._turns = Counter()
        self._mend_in = 0

    @property
    def device(self):
        return self.devices[0]

    def note(self, action):
        self.trail.append(action)

    def next_of(self, choices):
        """Each choice in turn, so that a short walk leaves none out."""
        self._turns[choices] += 1
        return choices[(self._turns[choices] - 1) % len(choices)]

    def findings(self, steps):
        """Walk on for `steps`, and yield each fault that is unlike those before it."""
        kinds = set()
        with closing(Truth(self.server.db)) as truth:
            while self.steps < steps:
                print(f"{self.steps} steps", end="\r", file=sys.stderr)
                for fault in self._stretch(truth, steps):
                    kind = re.sub(r'".*?"|\[.*|[\d.]+', "", fault)
                    if kind not in kinds:
                        kinds.add(kind)
                        shot = self.folder / f"step-{self.steps}.png"
                        self.device.page.screenshot(path=shot)
                        yield Finding(fault, self.steps, self.trail[:], shot)

    def _stretch(self, truth, steps):
        self.trail = []
        start = self.next_of(starts.STARTS)
        length = self.chance.randint(self.stretch // 3, self.stretch)
        try:
            self.add_device()
            for step in range(1 + (length // 3 if start is starts.page else length)):
                self.steps += 1
                self._step() if step else start(self)
                found = checks.faults(self.device, truth)
                yield from found
                if self.steps >= steps or any(fault.startswith("stuck") for fault in found):
                    break
        except Error as error:
            yield f"the browser gave up: {error.message.splitlines()[0]}"
        finally:
            self.close()

    def close(self):
        while self.devices:
            self.devices.pop().close()

    def add_device(self):
        chance = self.chance
        settings = {
            "locale": chance.choice(["en-GB", "ru-RU", "uk-UA"]),
            "color_scheme": chance.choice(["light", "dark"]),
            "pace": chance.choice([0, 0, 0, 0.1]),
            "aids": {aid: chance.random() < 0.5 for aid in ("previews", "tracker")},
            "settings": {"child": chance.random() < 0.25, "sound": chance.random() < 0.25},
        }
        self.note(f"take a new device: {settings}")
        self.devices.insert(0, Device(self.browser, self.server.url, self.routes, **settings))
        self._resize()

    def _step(self):
        self._mend_in -= 1
        sight = self.device.sight
        if self._mend_in == 0 or not sight["controls"]:
            return self._mend()
        idle = not (sight["offered"] or sight["dialog"])
        actions = {
            self._press: 80,
            self._key: 3,
            self._resize: 3,
            self._back: 1,
            self._reload: 1,
            self._spoil: 4 * (self._mend_in < 0),
            self._swap: (200 if idle else 8) * (len(self.devices) > 1),
            self._follow: 20 * (bool(sight["link"]) and len(self.devices) < 2),
        }
        return self.chance.choices(list(actions), list(actions.values()))[0]()

    def _press(self):
        chance, device = self.chance, self.device
        controls = device.sight["controls"]
        counts = Counter(control["kind"] for control in controls)
        shares = PRESSES | {"other": 12, "disabled": 0.5}
        weights = [shares.get(each["kind"], 2) / counts[each["kind"]] for each in controls]
        [index] = chance.choices(range(len(controls)), weights)
        kind, name = controls[index]["kind"], controls[index]["name"]
        finger, times = chance.random() < 0.5, 1 + (chance.random() < 0.12)
        self.note(f"{'double-' * (times - 1)}{'tap' if finger else 'click'} {name!r}")
        if kind == "file":
            record = starts.random_record(chance, chance.choice(list(GAMES)), chance.random())
            content = chance.choice([json.dumps(record.to_json()), "{}", "not JSON"])
            device.file = {"name": "a.json", "mimeType": "text/plain", "buffer": content.encode()}
            self.note(f"choose a file of {content}")
        device.press(index, chance.uniform(0.3, 0.7), finger, times)
        if kind == "field":
            text = chance.choice(TYPED)
            self.note(f"type {text!r}")
            device.page.keyboard.press("ControlOrMeta+a")
            device.page.keyboard.insert_text(text)

    def _key(self):
        key = self.chance.choice(KEYS)
        self.note(f"press {key}")
        self.device.page.keyboard.press(key)

    def _resize(self):
        chance = self.chance
        anything = chance.randint(480, 1100), chance.randint(320, 900)
        size = chance.choice([*SIZES, anything, anything, anything[::-1], anything[::-1]])
        text = chance.choice(TEXT_SIZES)
        self.note(f"resize to {size}, with text at {text}%")
        self.device.display.set(*size, text)

    def _back(self):
        self._mend()
        self.note("go back")
        self.device.page.go_back()

    def _reload(self):
        self._mend()
        self.note("reload")
        self.device.page.reload()

    def _spoil(self):
        fault = self.chance.choice([*FAULTS, *FAULTS, "go offline"])
        self.note(fault)
        self._mend_in = self.chance.randint(2, 5)
        self.device.go_offline() if fault == "go offline" else self.device.spoil_next_request(fault)
        self._press()

    def _mend(self):
        if self._mend_in >= 0:
            self.note("mend the network")
        self._mend_in = -1
        for device in self.devices:
            device.mend_network()

    def _swap(self):
        self.note("take the other device")
        self.devices.reverse()

    def _follow(self):
        route = self.device.sight["link"].split("#/")[1]
        self.add_device()
        self.note(f"open #/{route}")
        self.device.open(route)
