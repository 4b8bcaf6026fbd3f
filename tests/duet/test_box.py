"""The companion's referee says what the game itself would do."""

import re
from collections import Counter

import pytest

from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError
from foxapple.duet.rules import box, dealing
from foxapple.duet.rules.options import Options
from foxapple.locales import LANGUAGES

FULL, BASIC = Options.read({"rules": "full"}), Options.read({})


def said(options, led, reply, marker=0, open=(-5, 5), trump="S"):
    path = box.read_path(options, marker, *open)
    ruling = box.judge_trick(options, path, trump, "A", led, reply)
    words = [*ruling.reasons, *(one for landing in ruling.landings for one in landing.words)]
    assert all(one.text(lang) for one in words for lang in LANGUAGES)
    return " ".join(map(str, words))


def test_it_agrees_with_every_trick_of_real_games():
    seen = Counter()
    for seed in range(48):
        chance = Chance(seed)
        rules, level = ("basic", "full")[seed % 2], (1, 2, 3, "gentle")[seed // 2 % 4]
        options = Options.read({"rules": rules, "level": level})
        state = dealing.shuffle(options, "A", chance)
        while not state.result:
            before, state = state, state.play(chance.choice(state.legal()))
            moved = [e for e in state.events[len(before.events) :] if e.kind in ("move", "off")]
            if not moved or not state.hands[0] or state.round != before.round:
                continue
            trick = next(event for event in reversed(state.events) if event.kind == "trick")
            path = box.read_path(options, before.path.marker, before.path.low, before.path.high)
            ruling = box.judge_trick(options, path, state.decree[0], before.leader, *trick.cards)
            lost = bool(state.result and not state.result.won)
            assert ruling.winner == trick.seat
            assert (state.path[:4], lost) in [(one.path[:4], one.lost) for one in ruling.landings]
            assert len(ruling.landings) == (len(before.legal()) if before.phase == "move" else 1)
            seen.update([moved[0].kind, "lost" * lost])
    assert min(seen[kind] for kind in ("move", "off", "lost")) > 5


@pytest.mark.parametrize(
    ("options", "trick", "words"),
    [
        (
            BASIC,
            ("R4", "R6"),
            "Rose 6 beats Rose 4.*winning card’s paws count: 2.*2 steps to the r",
        ),
        (FULL, ("R2", "D10"), r"Rose 2 was led.*3 \+ 3 = 6.*only with no card.*left. That is off"),
        (FULL, ("R9", "S1"), "Star 1 is a trump.*Musician.*any reply.*stays where it is. Take"),
        (FULL, ("R5", "D5"), "Two Gazelles.*2 steps to the left.*1 step to the left.*stays"),
        (BASIC, ("R3", "R10", 3, (-4, 3)), "run out: you lose"),
        (FULL, ("R3", "R10", 3, (-4, 3)), "Foxes.*Cover that end"),
    ],
)
def test_it_says_why(options, trick, words):
    assert re.search(words, said(options, *trick))


@pytest.mark.parametrize(
    ("trick", "cause"),
    [
        (("R4", "R4"), "only one of each"),
        (("R4", "R6", 4, (-5, 3)), "marker"),
        (("R4", "R6", 0, (-6, 5)), "low"),
        (("R4", "R6", 0, (-3, 3)), "would be over"),
    ],
)
def test_a_trick_that_cannot_be_is_refused(trick, cause):
    with pytest.raises(OptionError, match=cause):
        said(BASIC, *trick)


def test_the_score_counts_both_hands_and_only_tiles_that_can_be_left():
    assert box.count_score(FULL, 2, 4, 3) == {"board": 10, "cards": 8, "early": 10, "tiles": 9}
    assert sum(box.count_score(FULL, 3, 0, 0).values()) == 10
    for options, *ending in ((FULL, 2, 0, 4), (BASIC, 3, 0, 0), (FULL, 4, 0, 0), (FULL, 1, 11, 0)):
        with pytest.raises(OptionError):
            box.count_score(options, *ending)
