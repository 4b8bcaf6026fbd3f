import json
import re

import pytest

from foxapple.core.advice import Verdict
from foxapple.core.chance import Chance
from foxapple.core.errors import IllegalMoveError
from foxapple.core.game import BOTS
from foxapple.core.record import Record
from foxapple.core.slicing import BETWEEN_SLICES
from foxapple.duet import deal
from foxapple.duet.bots import easy
from foxapple.duet.coach.advice import compare, hint, review
from foxapple.duet.coach.chances import CURVES, chance_to_win, tricks_left
from foxapple.duet.coach.reasons import cause_of
from foxapple.duet.coach.takeaway import FLAGGED
from foxapple.duet.puzzles import IDEAS
from foxapple.duet.rules.options import RULES
from foxapple.duet.rules.previews import previews
from foxapple.games import get_game
from foxapple.locales import LANGUAGES, Message, catalogue
from tests.duet.games import LARGEST, PHASES, after, arranged, board, played, twin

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
        advice = hint(view)
        assert advice == hint(twin(record, count, view.seat, Chance(count)).view(view.seat))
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
    advice = hint(after(BRINK, "A D4").view("B"))
    assert advice.move == "B D8"
    assert str(advice.reason) == (
        "Dove 8 wins the trick and takes the fox to the gem on space 2 on your side. "
        "It is the last one, and it wins the game!"
    )
    assert advice.moves["B D8"] == {"chance": 1, "risk": 0, "lands": {"2": 1}}
    assert advice.moves["B D10"] == {"chance": 0, "risk": 1, "lands": {}}


def test_no_hint_without_a_move():
    with pytest.raises(IllegalMoveError):
        hint(deal(1).view("B"))


def test_a_review_finds_the_move_that_lost_the_game():
    lead, blunder = review(Record(BRINK, ("A D4", "B D10")))
    assert (blunder.verdict, blunder.better, blunder.cost) == ("decisive", "B D8", 1)
    assert (blunder.standing, blunder.chance, blunder.chance_lost) == (0, 0, 1)
    assert (lead.turning, blunder.turning, blunder.idea) == (False, True, "edge")
    assert "to the gem on space 2 on this player's side" in str(blunder.reason)
    assert (blunder.line, blunder.played_line) == (("B D8",), ("B D10",))
    assert lead.standing > 0.9


def test_a_verdict_does_not_blame_a_player_for_unseen_cards():
    hands = ("D1 D8 D10", "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 D2")
    own = "D4 D3 D5 S2 S3 S4 S5 S6 S7 S8 S9"
    one, two = (review(Record(arranged(own, b, "S1"), ("A D4",)))[0] for b in hands)
    assert (one.verdict, one.cost, one.reason) == (two.verdict, two.cost, two.reason)
    assert one.standing != two.standing


@pytest.mark.parametrize("options", [{"rules": "full", "level": 3}, {"level": 1}])
def test_a_review_explains_every_move(options):
    record = played(3, ("easy", "medium"), **options)
    verdicts = review(record)
    assert [(v.number, v.move) for v in verdicts] == list(enumerate(record.moves, 1))
    assert verdicts[-1].standing == record.state.result.won
    assert sum(v.verdict == "decisive" for v in verdicts) <= (not record.state.result.won)
    for verdict, state in zip(verdicts, record.states, strict=False):
        legal = state.view(verdict.seat).legal
        assert speaks(verdict.reason)
        assert 0 <= verdict.standing <= 1
        assert 0 <= verdict.cost <= 1
        assert 0 <= verdict.chance <= 1
        assert verdict.idea in ((None, *IDEAS) if verdict.verdict in FLAGGED else (None,))
        if verdict.verdict in FLAGGED:  # as a puzzle, or as a hint, the move has the same reason
            asked = get_game("duet").compare(state.view(verdict.seat), verdict.move, 5)
            assert (asked.best, asked.cost) == (verdict.better, verdict.cost)
            assert cause_of(asked.reason) == cause_of(verdict.reason)
        elif verdict.praise and (advice := hint(state.view(verdict.seat))).move == verdict.move:
            assert cause_of(advice.reason) == cause_of(verdict.reason)
        assert (verdict.verdict == "forced") == (len(legal) == 1 or bool(state.automatic))
        assert (verdict.cost > 0) == (verdict.verdict in ("good", *FLAGGED)) == bool(verdict.line)
        assert not re.search(r"\byour?\b|Better|%", str(verdict.reason))
        if verdict.cost:
            assert verdict.better in set(legal) - {verdict.move}
            assert (verdict.line[0], verdict.played_line[0]) == (verdict.better, verdict.move)
            for line in (verdict.line, verdict.played_line):
                end = Record(record.start, record.moves[: verdict.number - 1] + line).state
                assert not end.trick
        if verdict.praise:
            assert verdict.verdict == "best"
            assert verdict.move not in easy.best_moves(state.view(verdict.seat))
    assert any(verdict.praise for verdict in verdicts)
    assert any(len(verdict.line) >= 7 for verdict in verdicts)


def test_a_review_takes_empty_and_resigned_games():
    assert review(Record(deal(1))) == []
    (verdict,) = review(Record(deal(1), ("B resign",)))
    assert (verdict.seat, verdict.standing, verdict.cost) == ("B", 0, 0)


def test_a_search_lets_others_have_a_turn_and_can_be_called_off():
    turns = []

    def pause():
        turns.append(1)
        if len(turns) == 10:
            raise TimeoutError

    token = BETWEEN_SLICES.set(pause)
    try:
        with pytest.raises(TimeoutError):
            hint(deal(1).view("A"))
    finally:
        BETWEEN_SLICES.reset(token)


def test_any_move_can_be_set_against_the_hints():
    view = after(BRINK, "A D4").view("B")
    worst, best = (get_game("duet").compare(view, move, 0) for move in ("B D10", "B D8"))
    assert (worst.best, worst.cost, worst.line, worst.played_line) == (
        "B D8",
        1,
        ("B D8",),
        ("B D10",),
    )
    assert (best.cost, best.reason) == (0, hint(view).reason)
    with pytest.raises(IllegalMoveError):
        compare(view, "B R1")


def test_a_comparison_costs_what_the_hints_chances_say():
    view = deal(4, level=2).view("A")
    advice = hint(view)
    for move in view.legal[::3]:
        answer, lost = compare(view, move), advice.moves[advice.move]["chance"]
        assert answer.best == advice.move
        assert answer.cost == pytest.approx(lost - advice.moves[move]["chance"], abs=0.006)


def test_a_hint_names_the_sides_as_its_own_seat_sees_them():
    own = board("1 0 0 0 0", -2, tiles=1)
    start = arranged("D8", "D1 D9 D10", "S1", board=own)
    assert "on space 2 on your partner's side" in str(hint(after(start, "A D8").view("B")).reason)


def judged(number, seat, kind, cost, praise=False):
    grade = "mistake" if cost else "best"
    reason = Message.of(f"coach.duet.why.{kind}")
    return Verdict(number, seat, f"{seat} D1", grade, reason, 0.5, cost, praise=praise)


def lesson(seat, *verdicts):
    found = get_game("duet").takeaway(Record(deal(1)), verdicts, seat)
    return found and (found.lesson.key.removeprefix("coach.duet.lesson."), found.number)


def test_the_lesson_is_the_seats_costliest_kind_of_mistake():
    verdicts = [judged(1, "A", "far", 0.2), judged(2, "B", "void", 0.5)]
    verdicts += [judged(3, "A", "path", 0.13), judged(5, "A", "path.safer", 0.15)]
    assert lesson("A", *verdicts) == ("path", 5)
    assert lesson("B", *verdicts) == ("void", 2)
    assert lesson("A", judged(1, "A", "gem", 0), judged(3, "A", "far", 0, True)) == ("praise", 3)
    assert lesson("A", judged(1, "A", "gem", 0)) == ("none", None)
    assert lesson("B", judged(1, "A", "gem", 0)) is None


def test_every_kind_of_cause_has_a_lesson():
    kinds = [key.split(".why.")[1] for key in catalogue("en") if key.startswith("coach.duet.why.")]
    for kind in kinds:
        assert speaks(Message.of("coach.duet.lesson." + lesson("A", judged(1, "A", kind, 0.2))[0]))


def test_tricks_left_counts_down_through_every_phase():
    for state in played(3, rules="full", level=3).states[:-1]:
        done = sum(event.kind in ("move", "off") for event in state.events)
        assert tricks_left(state.view(state.to_act[0])) == 33 - done


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("curve", CURVES)
def test_the_chance_rises_with_the_worth_and_is_nil_once_gems_outnumber_tricks(rules, curve):
    view = deal(1, rules=rules).view("A")
    chances = [chance_to_win(view, value / 50, curve) for value in range(51)]
    assert chances == sorted(chances)
    assert (chances[0], chances[-1]) == (0, 1)
    assert chance_to_win(deal(1, rules=rules, board=LARGEST).view("A"), 0.01) == 0


def test_a_reviews_chance_is_that_of_the_level_asked_for():
    start = deal(1, level=2)
    record = Record(start, (hint(start.view("A")).move,))
    easy, medium, expert = (review(record, level)[0].chance for level in BOTS[1:])
    assert easy + 0.15 < medium < expert - 0.1
    assert review(record)[0].chance == medium


def recap(record, seat):
    said = get_game("duet").recap(record, review(record), seat)
    assert all(map(speaks, said))
    return list(map(str, said))


def test_a_recap_sets_a_loss_beside_the_experts_and_says_how_near_it_was():
    record = Record(BRINK, ("A D4", "B D10"))
    moves, experts, *near = recap(record, "B")
    assert moves.endswith("in 0 of your choices, out of 1.")
    assert re.fullmatch(r"Two experts win this deal with \d+ points\.", experts)
    assert near == [
        "You were 1 gem short of a win.",
        "Another choice at move 2 could have won with these very cards.",
    ]
    assert recap(record, None)[0].endswith("out of 2.")


def test_a_recap_of_a_win_has_no_loss_in_it_and_an_unfinished_game_has_none():
    assert recap(Record(BRINK, ("A D4", "B D8")), "B") == [
        "Every choice of yours was about as good as an expert’s.",
        "Two experts score 33 points on this deal, and do no better than you!",
    ]
    assert recap(Record(BRINK, ("A D4",)), "A") == []


def test_a_recap_does_not_praise_moves_that_could_make_no_difference():
    record = played(1, ("random", "random"), board=board("9 9 9", -1, tiles=1))
    assert recap(record, "A")[0].startswith("Two experts lose this deal too")
