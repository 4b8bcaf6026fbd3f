"""An invitation in real WebKit and Firefox. Whole games are in tests/site/test_other_engines.py."""

import time

import pytest

from tests.engines.visitor import Visitor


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
    host.check()
    guest.check()
