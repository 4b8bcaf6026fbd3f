"""Whatever the coach says is checked against the plain rules and a plain search."""

import operator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foxapple import FoxappleError, IllegalMoveError, Message, Record, hint, review, solve
from foxapple.apples import State, deal
from foxapple.apples.bots import strategy
from foxapple.apples.bots.levels import make_bot
from foxapple.apples.coach.habits import LESSONS
from foxapple.apples.coach.lines import NEAR
from foxapple.apples.puzzles import make_puzzle
from foxapple.core.parsing import read_lines
from foxapple.games import get_game
from tests.apples import oracle
from tests.apples.claims import PREFIX, fault_holds, hint_holds, named, sentences, written

APPLES = get_game("apples")
EMPTY = "/.,.,.,.,." * 3
OUTCOMES = {2: "win", 1: "win", 0: "draw", -1: "loss", -2: "loss"}
with open(Path(__file__).parents[1] / "cases" / "apples-reasons.txt", "rb") as file:
    SAMPLES = [State.parse(line) for _, line in read_lines(file)]


def checked_hint(state):
    found, values = hint(state.open_view()), oracle.move_values(state)
    assert found.moves == {move: {"value": value} for move, value in values.items()}
    assert values[found.move] == max(values.values())
    for key, params in sentences(found.reason):
        assert hint_holds(state, found.move, key, params), (state, key)
    return [key for key, _ in sentences(found.reason)]


def check_lines(state, *lines):
    """After its first move, a line is best play to the end."""
    for line in lines:
        states = Record(state, line).states
        assert states[-1].result
        assert len({oracle.value(step, state.turn) for step in states[1:]}) == 1


def checked_fault(state, found):
    """Check a verdict or comparison that sets a worse move against a better one."""
    values, (*causes, (key, params)) = oracle.move_values(state), sentences(found.reason)
    best, now = values[found.line[0]], values[found.move]
    assert found.played_line[0] == found.move and (causes or best <= now)
    for cause in causes:
        assert fault_holds(state, found.played_line, found.line, *cause), (state, found.move, cause)
    change = f"{OUTCOMES[best]}-to-{OUTCOMES[now]}" if best > now else OUTCOMES[now]
    assert key == f"instead.{change}" or (key, change) == ("instead.hidden", "win-to-loss")
    assert named(state, params["move"]) == found.line[0].removeprefix("@")
    return [*(cause for cause, _ in causes), key]


def checked_comparison(state, move):
    found, values = APPLES.compare(state.open_view(), move, 0), oracle.move_values(state)
    assert (found.move, found.line[0], found.played_line[0]) == (move, found.best, move)
    assert found.cost == max(values.values()) - values[move]
    check_lines(state, found.line, found.played_line)
    if found.cost or found.chance_lost:
        return checked_fault(state, found)
    if move == found.best:
        assert found.reason == hint(state.open_view()).reason
        return []
    ((key, _),) = sentences(found.reason)
    if key == "doomed":
        assert hint_holds(state, move, key, {})
        return []
    assert {"slower": "win"}.get(key[6:], key[6:]) == OUTCOMES[values[move]]
    if key == "equal.slower":
        lengths = [oracle.length(state.play(m), state.turn, values[m]) for m in (found.best, move)]
        assert lengths[0] < lengths[1]
    return [key]


@settings(max_examples=2 * settings().max_examples)
@given(oracle.open_positions)
def test_hints_are_best_and_their_reasons_true(state):
    assert checked_hint(state)


@settings(max_examples=2 * settings().max_examples)
@given(oracle.open_positions, st.integers(0, 99))
def test_any_move_is_truly_compared_with_the_best(state, number):
    checked_comparison(state, state.legal()[number % len(state.legal())])


def test_every_sentence_of_a_hint_is_said_and_true_somewhere():
    said = {key for state in SAMPLES for key in checked_hint(state)}
    assert said == written("")


def test_every_cause_is_said_and_true_somewhere():
    said = {
        key
        for state in SAMPLES
        for move in state.legal()
        for key in checked_comparison(state, move)
    }
    assert said == written("fault", "instead", "equal")


def test_a_hint_does_not_overlook_a_small_token_that_is_in_line():
    text = ".,g5,r3,r4,./r3,r5,r2,g2,g5/.,.,g4,.,r2/g1,g3,r3,g3,g5/g3,g1,r2,r1,P 0,11 4,0 B -"
    reason = str(hint(State.parse(text).open_view()).reason)
    assert "the smallest token in line that fits" in reason


def test_the_dog_is_not_said_to_save_a_token_that_does_not_fit():
    text = ".,.,g1/.,.,g5/r2,r1,./r5,P,./g5,.,./.,g5,./.,g3,r5/r1,.,. 7,11 10,11 B b7?"
    assert "dog-waits" not in checked_hint(State.parse(text))


def test_in_a_lost_position_the_hint_wins_more_games_than_the_other_moves():
    """The games are played by the rules, between bots that the coach's model is not."""
    lost = [state for state in map(deal, range(8)) if solve(state).value < 0]
    gained = 0
    for state in lost:
        best = hint(state.open_view()).move
        for seed in range(40):
            other = state.legal()[seed % len(state.legal())]
            results = (played(state.play(move), "cat", seed).state.result for move in (best, other))
            gained += operator.sub(*(result.winner == "A" for result in results))
    assert gained > 0.05 * 40 * len(lost)


def test_advice_on_the_row_knows_no_face():
    views = [deal(seed, long=True, dog=True).view("A") for seed in range(5)]
    hints = [hint(view, 3).to_json() for view in views]
    assert all(found == hints[0] for found in hints)
    assert hints[0]["move"].startswith("row ")
    assert hints[0]["moves"] == {}
    (found,) = {str(APPLES.compare(view, "row 2", 3).to_json()) for view in views}
    assert hints[0]["move"] in found


def test_no_advice_out_of_turn_or_on_an_illegal_move():
    with pytest.raises(IllegalMoveError):
        hint(deal(1).view("B"), 0)
    with pytest.raises(IllegalMoveError, match="“a1” is not one of the moves"):
        APPLES.compare(deal(1).view("A"), "a1", 0)


def test_a_contrived_position_is_refused_in_bounded_work(monkeypatch):
    monkeypatch.setattr(strategy, "EXACT_WORK", 100_000)
    state = State.parse(oracle.SMALL_TOKENS)
    with pytest.raises(FoxappleError, match="too deep"):
        hint(state.view("B"), 0)
    with pytest.raises(FoxappleError, match="too deep"):
        review(Record(state, ("@b1",)), 0)


def played(state, name, seed):
    record, bot = Record(state), make_bot(name, seed)
    while not record.state.result:
        record = record.play(bot.move(record.state.view(record.state.to_act[0])))
    return record


@settings(max_examples=2 * settings().max_examples)
@given(oracle.open_positions, st.sampled_from(["random", "easy"]), st.integers(0, 99))
def test_review_is_exact_and_gives_the_reason_that_a_comparison_does(start, name, seed):
    record = played(start, name, seed)
    verdicts = review(record, 0)
    assert [(found.number, found.move) for found in verdicts] == list(enumerate(record.moves, 1))
    mistakes = []
    for found, state, after in zip(verdicts, record.states, record.states[1:], strict=False):
        before, now = oracle.value(state, found.seat), oracle.value(after, found.seat)
        turned, asked = (
            OUTCOMES[now] != OUTCOMES[before],
            APPLES.compare(state.open_view(), found.move, 1),
        )
        assert (found.seat, found.cost) == (state.turn, before - now)
        assert (found.standing, found.reason) == (oracle.value(after, "A"), asked.reason)
        assert (found.verdict in ("slip", "mistake", "decisive")) == (asked.cost > 0)
        assert (found.verdict in ("mistake", "decisive")) == turned
        assert found.better == (asked.best if asked.cost or asked.chance_lost else None)
        assert found.better or not (found.chance_lost or found.turning or found.idea)
        if found.move == asked.best:
            assert found.verdict in ("best", "forced")
        elif now < 0:
            assert found.verdict != "best"
        if found.better:
            checked_fault(state, found)
            assert found.line == asked.line
            if before > 0 and (takes := oracle.length(state, found.seat, before)) <= NEAR:
                assert sum(not move.startswith("@") for move in found.line) <= takes
        mistakes += [found] * turned
    assert verdicts[-1].chance == {"A": 1, "B": 0, None: 0.5}[record.state.result.winner]
    assert [found for found in verdicts if found.verdict == "decisive"] == mistakes[-1:]
    for seat in {found.seat for found in verdicts}:
        lesson = APPLES.takeaway(record, verdicts, seat)
        assert sentences(lesson.lesson)
        assert lesson.number is None or verdicts[lesson.number - 1].seat == seat


@pytest.mark.parametrize("dog", [False, True])
def test_a_move_has_one_reason_from_the_opening_on(dog):
    record = played(deal(7, dog=dog), "cat", 0)
    for found, state in zip(review(record), record.states[:8], strict=False):
        assert found.reason == APPLES.compare(state.open_view(), found.move, 5).reason


def test_the_turning_moves_are_where_the_chance_fell_and_seldom_the_first():
    turning = []
    for seed in range(8):
        verdicts = review(played(deal(seed), "medium", seed))
        for before, found in pairwise(verdicts):
            fall = (before.chance - found.chance) * (1 if found.seat == "A" else -1)
            assert not found.turning or found.chance_lost == pytest.approx(fall, abs=0.002)
        turning += [found.number for found in verdicts if found.turning]
    assert len(turning) >= 6 and sum(number <= 2 for number in turning) < len(turning) / 2


def test_a_near_win_is_surer_between_stronger_players():
    record = Record(State.parse(make_puzzle(2, 1).position), make_puzzle(2, 1).line[:1])
    weak, strong = (APPLES.review(record, 0, level)[0].chance for level in ("mouse", "bear"))
    assert weak < strong == 1


def test_only_a_few_found_moves_are_praised():
    praised = 0
    for state in SAMPLES:
        (found,) = review(Record(state, (hint(state.open_view()).move,)))
        assert not found.praise or min(oracle.move_values(state).values()) < min(
            abs(found.standing), 1
        )
        praised += found.praise
    assert 0 < praised < len(SAMPLES) / 5


def test_a_game_without_mistakes_was_decided_by_the_deal():
    record = played(deal(3), "expert", 0)
    verdicts, winner = review(record, 0), record.state.result.winner
    assert {found.cost for found in verdicts} == {0}
    calm, loser = [replace(found, turning=False) for found in verdicts], "AB"[winner == "A"]
    assert "The deal decided" in str(APPLES.takeaway(record, calm, loser).lesson)
    assert "gave nothing away" in str(APPLES.takeaway(record, calm, winner).lesson)


def test_review_of_a_whole_game_with_the_dog():
    record = played(deal(3, dog=True, long=True), "easy", 0)
    verdicts, result = review(record, 0), record.state.result
    assert verdicts[-1].standing == result.points * (1 if result.winner == "A" else -1)
    assert any(found.verdict == "decisive" for found in verdicts)


def test_the_lesson_is_the_habit_behind_the_worst_move():
    record = Record(State.parse(f"P,g1,r1,.,./g1,g1,.,.,.{EMPTY} 11,10 0,0 A -"), ("a2",))
    found = APPLES.takeaway(record, review(record), "A").to_json()
    assert (found["lesson"]["key"], found["number"]) == (PREFIX + "lesson.count", 1)
    assert review(record)[0].idea == "mouse"
    assert APPLES.takeaway(record, review(record), "B") is None
    assert {key.split(".")[1] for key in written("fault")} <= set(LESSONS)
    assert {f"lesson.{lesson}" for lesson in LESSONS.values()} <= written("lesson")


def test_an_unfinished_game_has_no_decisive_move_yet():
    start = State.parse(f"P,g1,r1,.,./g1,g1,.,.,.{EMPTY} 11,10 0,0 A -")
    assert review(Record(start), 0) == []
    (found,) = review(Record(start, ("a2",)), 0)
    assert found.verdict == "decisive"  # It overfills, which ends the game.
    start = State.parse(f"P,g2,g1,.,./.,.,r1,.,.{EMPTY} 9,11 11,10 A -")
    (found,) = review(Record(start, ("c1",)), 0)
    assert (found.verdict, found.better) == ("mistake", "b1")


def test_review_of_resigning():
    won = State.parse(f"P,g1,r1,.,./g1,g1,.,.,.{EMPTY} 11,10 0,0 A -")
    (found,) = review(Record(won, ("A resign",)), 0)
    assert (found.verdict, found.cost, found.line) == ("decisive", 4, ("c1",))
    (found,) = review(Record(won, ("B resign",)), 0)
    assert (found.seat, found.verdict, found.standing) == ("B", "good", 2)
    (found,) = review(Record(deal(1, long=True), ("A resign",)), 0)
    assert (found.standing, found.reason) == (-2, Message.of(PREFIX + "review.resigned"))
