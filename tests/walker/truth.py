"""What the server's database says of a table, and whether the page shows more than it should."""

import json
import re

from foxapple.core.errors import NotFoundError
from foxapple.locales import LANGUAGES, catalogue
from foxapple.play.store import Store
from foxapple.storage.database import Database

_CODE = re.compile(r"\b[DRS]\d+\b")
_CARDS = {
    words["card.name"].format(suit=words[f"suit.{suit}"], rank=rank): f"{suit}{rank}"
    for words in map(catalogue, LANGUAGES)
    for suit in "DRS"
    for rank in range(1, 11)
}
_NAME = re.compile(rf"\b(?:{'|'.join(map(re.escape, _CARDS))})\b")


def _named(words):
    return {_CARDS[name] for name in _NAME.findall(words)}


def _cards(view):
    return set(_CODE.findall(json.dumps(view.to_json())))


class Truth:
    def __init__(self, url):
        self._database = Database(url)
        self._store = Store(self._database)
        self._seats = {}  # by table and device: the seat whose hand the device first showed
        self._known = {}  # by table and seat: every card that the seat has been shown
        self._read = {}  # by table and seat: the version that `_known` includes

    def close(self):
        self._database.close()

    def table(self, sight):
        """The table that the page is at, if it is at one."""
        found = re.fullmatch(r"#/table/(\w+)", sight["hash"])
        try:
            return self._store.load(found[1]) if found and not sight["loading"] else None
        except NotFoundError:
            return None

    def seat(self, device, sight, table):
        """Whose secrets this screen may show. At one screen, nobody's unless a hand is open."""
        if table.one_screen:
            return None if sight["curtain"] else sight["seat"]
        if table.bots:
            return table.terms.host
        return sight["seat"] or self._seats.get((table.id, device))

    def leaks(self, device, sight, table):
        """Secrets that show. The second list may only be the page lagging behind the server."""
        if table.state.setting_up and not table.game.secret and sight["faceUp"]:
            return [], ["secret: a face-down token shows"]
        if table.state.result or not table.game.secret:
            return [], []
        certain = []
        if sight["curtain"] and sight["seat"]:
            certain.append("secret: a hand shows behind the curtain")
        if sight["handovers"]:
            certain.append("secret: one hand followed the other with no curtain")
        if sight["seat"]:
            self._seats[table.id, device] = sight["seat"]
        seat = self.seat(device, sight, table)
        shown = _named(sight["tableWords"]) | set(_CODE.findall(sight["data"]))
        known = self._ever_known(table, seat)
        if unseen := (shown | _named(sight["spoken"])) - known:
            certain.append(f"secret: a hidden card is in the document: {sorted(unseen)}")
        stale = (shown & known) - _cards(table.view(seat))
        return certain, [f"secret: a card of another deal shows: {sorted(stale)}"] * bool(stale)

    def _ever_known(self, table, seat):
        """An undo or a new round does not make a player forget a card."""
        for each in ("A", "B", None):
            key = table.id, each
            if self._read.get(key) != table.version:
                earlier = table.record.states[-8 if key in self._read else 0 : -1]
                views = [table.view(each), *(state.view(each) for state in earlier)]
                self._known.setdefault(key, set()).update(*map(_cards, views))
                self._read[key] = table.version
        return self._known[table.id, seat]
