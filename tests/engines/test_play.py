"""Both games and an invitation in real WebKit and Firefox, with the floor checked on the way."""

import time

import pytest

from tests.engines.drivers import ENGINES
from tests.engines.visitor import ENDING, Visitor

SCREENS = {"apples": ("en", 667, 375), "duet": ("uk", 500, 553)}


def play_out(*visitors):
    deadline = time.monotonic() + 200
    while not all(visitor.find(ENDING) for visitor in visitors):
        assert time.monotonic() < deadline, "The game has not ended."
        if not sum(visitor.step() for visitor in visitors):
            time.sleep(0.03)
    check(*visitors)


def check(*visitors):
    for visitor in visitors:
        visitor.look()
        assert visitor.errors == []
        assert visitor.breaches == set()


@pytest.mark.parametrize("game", SCREENS)
@pytest.mark.parametrize("engine", ENGINES)
def test_a_game_with_a_bot_is_played_to_the_end(drivers, url, engine, game):
    visitor = Visitor(drivers[engine], url)
    visitor.arrive(*SCREENS[game])
    visitor.press(f"[data-game={game}] .primary")
    visitor.wait(".stage", ".sheet")
    play_out(visitor)


@pytest.mark.parametrize("engines", [("webkit", "firefox"), ("firefox", "webkit")], ids="-".join)
def test_a_friend_joins_an_invite_from_the_other_engine(drivers, url, engines):
    host, guest = (Visitor(drivers[engine], url) for engine in engines)
    host.arrive("ru", 500, 553)
    guest.arrive("en", 1200, 700)
    host.press("[data-game=apples] .starts > :nth-child(2)")
    host.press("dialog .menu > button:nth-of-type(2)")
    host.press("dialog .primary.big")  # no name is needed
    link = host.wait(".link")
    host.look()
    guest.open(link)
    guest.press("main .primary")
    host.wait(".presence.here")
    moved = set()
    deadline = time.monotonic() + 60
    while len(moved) < 2:
        assert time.monotonic() < deadline, "A move has not crossed."
        moved |= {visitor for visitor in (host, guest) if visitor.step()}
    check(host, guest)
