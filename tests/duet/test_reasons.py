"""Every sentence that the coach says, against the rules and the search's own rollouts."""

import re
from collections import defaultdict
from functools import cache
from itertools import permutations

import pytest
from hypothesis import example, given, settings

from foxapple.core.chance import Chance
from foxapple.duet.coach.reasons import GENERAL, Reasons, kind_of
from foxapple.duet.coach.words import Voice
from foxapple.duet.search.analysis import Budget, Search
from foxapple.duet.search.futures import NOW, mean
from foxapple.locales import LANGUAGES, catalogue
from tests.duet.claims import CLAIMS, Case, does_what_it_says
from tests.duet.games import LARGEST, SMALLEST, after, any_options, arranged, board, played, seeds

WHY = "coach.duet.why."
KINDS = [key.removeprefix(WHY) for key in catalogue("en") if key.startswith(WHY)]
BUDGET = Budget(guesses=200, opening=64, tricks=2000)
GAMES = [(seed, {"level": 1 + seed % 3}) for seed in range(5)]
GAMES += [(seed, {"rules": "full", "level": 3}) for seed in range(3)]
FORESTS = [(seed, {"rules": "full", "level": 1 + seed % 3}) for seed in range(10, 40)]


def views():
    yield after(arranged("D4", "D5 D10", "S1", board=board("0 0 0 0 1 0", -3)), "A D4").view("B")
    for seed, options in GAMES + FORESTS:
        for state in played(seed, **options).states[:-1]:
            view = state.view(state.to_act[0])
            if len(view.legal) > 1 and ((seed, options) in GAMES or view.phase == "forest"):
                yield view


def bare(reason):
    """The reason without the warning that may stand before it."""
    return reason.params.get("reason", reason)


@pytest.fixture(scope="module")
def said():
    """What the coach says of each move against each worse one, and how much worse that is."""
    found = []
    for seed, view in enumerate(views()):
        search = Search(view, Chance(seed), BUDGET, trusting=True)
        values, reasons = search.race(), Reasons(Voice(view, seed % 2 == 0), search)
        futures = cache(search.futures)
        for good, other in permutations(values, 2):
            # What is said of either end, or of running off, must be true of any move.
            off = mean(futures(good).off & NOW) - mean(futures(other).off & NOW) > 0.5
            if (gap := values[good] - values[other]) > 0.002 or view.phase == "forest" or off:
                found.append((gap, view, good, other, reasons.against(good, other), futures))
    return found


@pytest.fixture(scope="module")
def sentences(said):
    by_kind = defaultdict(list)
    for _, view, good, other, reason, futures in said:
        kind = bare(reason).key.removeprefix(WHY)
        by_kind[kind].append((view, good, other, bare(reason), futures))
    return by_kind


@pytest.mark.parametrize("kind", KINDS)
def test_every_cause_holds_in_the_searchs_own_rollouts(sentences, kind):
    assert sentences[kind]
    assert [str(case[3]) for case in sentences[kind] if not CLAIMS[kind](Case(*case))] == []


def test_nearly_every_cause_holds_in_other_rollouts_too(said):
    held = []
    for gap, view, good, other, reason, _ in said[::20]:
        if gap >= 0.03:
            fresh = Search(view, Chance(99, "fresh"), BUDGET, trusting=True)
            claim = CLAIMS[bare(reason).key.removeprefix(WHY)]
            held.append(bool(claim(Case(view, good, other, bare(reason), fresh.futures))))
    assert held.count(False) < 0.1 * len(held)


def test_what_is_said_of_the_present_trick_is_what_that_move_does(sentences):
    kinds = set()
    for kind, found in sentences.items():
        for view, good, other, reason, futures in found:
            if does := reason.params.get("does"):
                move = other if kind.startswith("path") else good
                assert does.params["move"] == Voice(view, True).move(move) or "move" in move
                assert does_what_it_says(view, move, does, futures), str(reason)
                kinds.add(does.key)
    assert kinds == {key for key in catalogue("en") if key.startswith("coach.duet.does.")}


def test_a_move_that_runs_off_the_path_is_never_advised_without_saying_so(said):
    off = [case[4] for case in said if mean(case[5](case[2]).off & NOW) >= 0.5]
    assert len(off) > 20
    assert [str(reason) for reason in off if not re.search("off the path", str(reason))] == []


def test_a_card_that_surely_runs_off_is_not_praised_for_safety():
    own = board("0 0 0 0 0 0 0 1 1", -4)
    start = arranged("D8 D9 D10 R1 R6 R10 S1 S7 D6 S3 S4", "D1 R2 R3 R4 R5", "S2", board=own)
    view = after(start, "A D6", "B D1").view("A")  # the fox is two steps from A's end
    reasons = Reasons(Voice(view, True), Search(view, Chance(0), BUDGET, trusting=True))
    assert str(reasons.against("A R10", "A R1")).endswith(
        "off the path on your side. That is on purpose: it costs a tile, "
        "but the fox jumps back to the start, nearer the gems."
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_reason_is_two_short_sentences_with_no_negative_number_and_no_chance(sentences, lang):
    for kind, found in sentences.items():
        for *_, reason, _ in found[:30]:
            text = reason.text(lang)
            assert len(re.findall(r"[.!?]( |$)", text)) == 2, kind
            assert len(text.split()) <= 45
            assert text[0].isupper()
            assert not re.search(r"[-−]\d|%|[{}]", text)


def test_few_flagged_moves_are_left_without_a_card_or_a_trick_to_blame(said):
    kinds = [kind_of(case[4]) for case in said if case[0] >= 0.05]
    assert kinds.count(GENERAL) < 0.15 * len(kinds)


@settings(max_examples=12)
@given(seeds, any_options)
@example(1, {"rules": "full", "board": LARGEST})
@example(2, {"rules": "full", "board": SMALLEST})
def test_any_move_of_any_game_has_a_reason(seed, options):
    for state in played(seed, ("random", "easy"), **options).states[:-1:2]:
        view = state.view(state.to_act[0])
        reasons = Reasons(Voice(view, True), Search(view, Chance(seed), Budget(12, 4, 10)))
        first, last = view.legal[0], view.legal[-1]
        messages = [reasons.for_move(first, []), reasons.for_move(last, view.legal[:-1][:1])]
        for message in messages + [reasons.against(first, last)] * (first != last):
            assert "{" not in message.text("uk")
