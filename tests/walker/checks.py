"""What must hold after every step. Each fault reads "rule: what: detail"."""

import re
import time

from foxapple.locales import catalogue

PATIENCE = 30
"""Seconds that a page may take to catch up with the server, or to say what it is waiting for."""

_FAMILIES = "|".join({key.split(".")[0] for key in catalogue("en")})
_RAW = re.compile(
    rf"(?<![\w./-])(?:{_FAMILIES})\.(?!json\b)[a-zA-Z\d][\w.-]*"
    r"|\{\w+\}|\bundefined\b|\bNaN\b|\[object "
)


def faults(device, truth):
    """Look at a device's page, again and again while it may only be slow."""
    found = []
    deadline = time.monotonic() + PATIENCE
    while True:
        sight = device.look()
        table = truth.table(sight)
        leaks, doubts = truth.leaks(device, sight, table) if table else ([], [])
        found += [*sight["breaches"], *leaks, *word_faults(sight), *device.script_errors()]
        doubts += dead_ends(sight, table, table and truth.seat(device, sight, table))
        if not doubts or sight["held"] or device.offline:
            return found
        if time.monotonic() > deadline:
            return found + doubts
        device.page.wait_for_timeout(40)


def word_faults(sight):
    """Words that a person would see raw or out of order, or would not hear."""
    return [
        *(f"raw words: {raw}: in the document" for raw in _RAW.findall(sight["words"])),
        *(f'reordered: "{text}": a name is not isolated' for text in sight["reordering"]),
        *["unheard: the live region is inert behind the dialog"] * sight["unheard"],
    ]


def dead_ends(sight, table, seat):
    """Ways in which a player can neither act nor tell why not."""
    if sight["loading"]:
        return ["stuck: the screen does not load"]
    if not sight["controls"]:
        return ["stuck: there is nothing to press"]
    if not sight["stage"] or sight["offered"] or sight["dialog"]:
        return []
    if not re.search(r"\w", sight["prompt"]):
        return ["stuck: no move is on offer, and the prompt is silent"]
    if table and table.to_act and (table.one_screen or sight["seat"] in table.to_act):
        return [f"stuck: {seat or 'a player'} is to act and cannot: {sight['prompt']}"] * bool(seat)
    return []
