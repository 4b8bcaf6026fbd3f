import json

import pytest

from foxapple.core.chance import Chance
from foxapple.core.errors import IllegalMoveError
from foxapple.core.record import Record
from foxapple.core.slicing import BETWEEN_SLICES
from foxapple.duet import deal
from foxapple.duet.coach.advice import hint, review
from foxapple.duet.rules.board import FOLDER
from foxapple.duet.rules.options import LEVELS, RULES
from foxapple.duet.rules.previews import previews
from foxapple.locales import LANGUAGES
from tests.duet.games import PHASES, after, arranged, board, played, twin

# B wins the game with the Dove 8, and loses it with the Dove 10.
BRINK = arranged("D4", "D1 D8 D10", "S1", board=board("0 0 0 0 0 1", -3, tiles=1))


def speaks(message):
    return all("{" not in message.text(lang) for lang in LANGUAGES)


def test_hints_cover_every_phase_from_the_seats_view_alone():
    record, phases = played(3, rules="full", level=3), set()
    for count, state in enumerate(record.states[:-1]):
        if count % 4 and state.phase in phases:
            continue
        phases.add(state.phase)
        view = state.view(state.to_act[0])
        advice = hint(view, 7)
        assert advice == hint(twin(record, count, view.seat, Chance(count)).view(view.seat), 7)
        assert list(advice.moves) == list(view.legal)
        assert advice.moves[advice.move]["chance"] == max(
            m["chance"] for m in advice.moves.values()
        )
        assert speaks(advice.reason)
        json.dumps(advice.to_json())
        for move, preview in previews(view).items():
            outcome = advice.moves[move]
            assert 0 <= outcome["chance"] <= 1
            assert sum(outcome["lands"].values()) + outcome["risk"] == pytest.approx(1, abs=0.01)
            assert set(map(int, outcome["lands"])) <= set(preview["lands"])
            assert preview["off"] or not outcome["risk"]
    assert phases == PHASES


def test_a_hint_says_where_the_marker_lands():
    advice = hint(after(BRINK, "A D4").view("B"), 0)
    assert advice.move == "B D8"
    assert str(advice.reason) == (
        "This goes for the last gem! The marker stops on space 2 and gathers a gem."
    )
    assert advice.moves["B D8"] == {"chance": 1, "risk": 0, "lands": {"2": 1}}
    assert advice.moves["B D10"] == {"chance": 0, "risk": 1, "lands": {}}


def test_no_hint_without_a_move():
    with pytest.raises(IllegalMoveError):
        hint(deal(1).view("B"), 0)


def test_a_review_finds_the_move_that_lost_the_game():
    lead, blunder = review(Record(BRINK, ("A D4", "B D10")), 0)
    assert (blunder.verdict, blunder.better, blunder.cost) == ("decisive", "B D8", 1)
    assert blunder.standing == 0
    assert "The marker leaves the path. Better: play Dove 8." in str(blunder.reason)
    assert lead.standing > 0.9


def test_a_verdict_does_not_blame_a_player_for_unseen_cards():
    hands = ("D1 D8 D10", "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 D2")
    own = "D4 D3 D5 S2 S3 S4 S5 S6 S7 S8 S9"
    one, two = (review(Record(arranged(own, b, "S1"), ("A D4",)), 0)[0] for b in hands)
    assert (one.verdict, one.cost, one.reason) == (two.verdict, two.cost, two.reason)
    assert one.standing != two.standing


@pytest.mark.parametrize("options", [{"rules": "full", "level": 3}, {"level": 1}])
def test_a_review_explains_every_move(options):
    record = played(3, ("easy", "medium"), **options)
    verdicts = review(record, 1)
    assert [(v.number, v.move) for v in verdicts] == list(enumerate(record.moves, 1))
    assert verdicts[-1].standing == record.state.result.won
    assert sum(v.verdict == "decisive" for v in verdicts) <= (not record.state.result.won)
    for verdict, state in zip(verdicts, record.states, strict=False):
        legal = state.view(verdict.seat).legal
        assert speaks(verdict.reason)
        assert 0 <= verdict.standing <= 1
        assert 0 <= verdict.cost <= 1
        assert (verdict.verdict == "forced") == (len(legal) == 1 or bool(state.automatic))
        if verdict.verdict in ("slip", "mistake", "decisive"):
            assert verdict.better in set(legal) - {verdict.move}


def test_a_review_takes_empty_and_resigned_games():
    assert review(Record(deal(1)), 0) == []
    (verdict,) = review(Record(deal(1), ("B resign",)), 0)
    assert (verdict.seat, verdict.standing, verdict.cost) == ("B", 0, 0)


def test_every_level_has_its_measured_rates():
    rates = json.loads((FOLDER / "rates.json").read_bytes())
    for rules in RULES:
        for level in LEVELS:
            cell = rates[rules][str(level)]
            assert 0 <= cell["easy"] <= cell["expert"] <= 100


def test_a_search_lets_others_have_a_turn_and_can_be_called_off():
    turns = []

    def pause():
        turns.append(1)
        if len(turns) == 10:
            raise TimeoutError

    token = BETWEEN_SLICES.set(pause)
    try:
        with pytest.raises(TimeoutError):
            hint(deal(1).view("A"), 0)
    finally:
        BETWEEN_SLICES.reset(token)
