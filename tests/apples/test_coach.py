"""Whatever the coach says is checked against the plain rules and a plain search."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foxapple import FoxappleError, IllegalMoveError, Message, Record, hint, review
from foxapple.apples import State, deal
from foxapple.apples.bots import strategy
from foxapple.apples.bots.levels import make_bot
from foxapple.apples.bots.strategy import safe_takes
from foxapple.apples.coach import advice, merits
from foxapple.apples.coach.takeaway import LESSONS
from foxapple.core.parsing import read_lines
from foxapple.games import get_game
from tests.apples import oracle
from tests.apples.claims import PREFIX, apples, fault_holds, hint_holds, named, sentences, written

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
    values, (cause, contrast) = oracle.move_values(state), sentences(found.reason)
    assert found.played_line[0] == found.move and values[found.line[0]] == max(values.values())
    assert fault_holds(state, found.played_line, found.line, *cause), (state, found.move, cause)
    before, now = OUTCOMES[values[found.line[0]]], OUTCOMES[values[found.move]]
    assert contrast[0] == f"instead.{before}-to-{now}"
    assert named(state, contrast[1]["move"]) == found.line[0].removeprefix("@")
    return [cause[0], contrast[0]]


def checked_comparison(state, move):
    found, values = APPLES.compare(state.open_view(), move, 0), oracle.move_values(state)
    assert (found.move, found.line[0], found.played_line[0]) == (move, found.best, move)
    assert found.cost == max(values.values()) - values[move]
    check_lines(state, found.line, found.played_line)
    if found.cost:
        return checked_fault(state, found)
    if move == found.best:
        assert found.reason == hint(state.open_view()).reason
        return []
    *cause, (key, _) = sentences(found.reason)
    assert all(fault_holds(state, found.played_line, found.line, *part) for part in cause)
    outcome = {"slower": "win", "longer": "loss"}.get(key[6:], key[6:])
    assert outcome == OUTCOMES[values[move]]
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


def test_every_sentence_of_a_hint_is_said_and_true_somewhere(monkeypatch):
    said = {key for state in SAMPLES for key in checked_hint(state)}
    monkeypatch.setattr(merits, "_DETAIL_WORK", 0)
    said |= {key for state in SAMPLES for key in checked_hint(state)}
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


def test_a_hint_spends_little_on_choosing_among_equal_moves(monkeypatch):
    searches, state = [], deal(1, dog=True).play("@b1")
    monkeypatch.setattr(advice, "why", lambda search, *_: searches.append(search))
    values = hint(state.open_view()).moves
    assert max(found["value"] for found in values.values()) < 0  # so it looks for traps
    assert searches[0].work < 6_000_000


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


def check_sound_reason(state, found):
    values = oracle.move_values(state)
    now, safe = values[found.move], safe_takes(state)
    (key, _), *praise = sentences(found.reason)
    key = key.removeprefix("review.")
    if key in ("only-win", "only-draw"):
        assert [move for move in values if OUTCOMES[values[move]] == key[5:]] == [found.move]
    elif key in ("soonest", "slower"):
        quickest = oracle.move_values(state, oracle.length(state, found.seat, now))
        assert (quickest[found.move] == now) == (key == "soonest")
    else:
        facts = {"only-move": len(values) == 1, "only-fit": safe == [found.move]}
        facts |= {"doomed": not safe, "lost": now < 0, "deal": now < 0, "draw": now == 0}
        assert facts[key]
    assert found.praise == bool(praise)
    for key, params in praise:
        lure = named(state, params["piece"])
        assert values["@" * state.dog_to_move + lure] < min(now, 1)
        assert key == "praise.dog" or apples(state, lure) < apples(state, found.move)
    return [key for key, _ in praise]


@settings(max_examples=3 * settings().max_examples)
@given(oracle.open_positions, st.sampled_from(["random", "easy"]), st.integers(0, 99))
def test_review_is_exact(start, name, seed):
    record = played(start, name, seed)
    verdicts = review(record, 0)
    assert [(found.number, found.move) for found in verdicts] == list(enumerate(record.moves, 1))
    turning = []
    for found, state, after in zip(verdicts, record.states, record.states[1:], strict=False):
        before, now = oracle.value(state, found.seat), oracle.value(after, found.seat)
        turned = OUTCOMES[now] != OUTCOMES[before]
        assert (found.seat, found.cost) == (state.turn, before - now)
        assert found.standing == oracle.value(after, "A")
        assert (found.verdict in ("slip", "mistake", "decisive")) == (now < before)
        assert (found.verdict in ("mistake", "decisive")) == turned
        assert found.better == (found.line[0] if now < before else None)
        (checked_fault if now < before else check_sound_reason)(state, found)
        turning += [found] * turned
        if found.line:
            check_lines(state, found.line, found.played_line)
            if before > 0:
                takes = sum(not move.startswith("@") for move in found.line)
                assert takes <= oracle.length(state, found.seat, before)
    assert [found for found in verdicts if found.verdict == "decisive"] == turning[-1:]
    for seat in {found.seat for found in verdicts}:
        lesson = APPLES.takeaway(record, verdicts, seat)
        assert sentences(lesson.lesson)
        assert lesson.number is None or verdicts[lesson.number - 1].seat == seat


def test_only_a_few_found_moves_are_praised():
    said, moves = [], 0
    for state in SAMPLES:
        (found,) = review(Record(state, (hint(state.open_view()).move,)))
        said, moves = said + check_sound_reason(state, found), moves + 1
    assert set(said) == written("praise") and len(said) < moves / 5


def test_a_game_without_mistakes_was_decided_by_the_deal():
    record = played(deal(3), "expert", 0)
    verdicts, winner = review(record, 0), record.state.result.winner
    assert {found.cost for found in verdicts} == {0}
    (blamed,) = [found for found in verdicts if "The deal decided" in str(found.reason)]
    assert blamed.seat != winner and blamed.number <= 2
    assert "The deal decided" in str(APPLES.takeaway(record, verdicts, blamed.seat).lesson)
    assert "gave nothing away" in str(APPLES.takeaway(record, verdicts, winner).lesson)


def test_review_of_a_whole_game_with_the_dog():
    record = played(deal(3, dog=True, long=True), "easy", 0)
    verdicts, result = review(record, 0), record.state.result
    assert verdicts[-1].standing == result.points * (1 if result.winner == "A" else -1)
    assert any(found.verdict == "decisive" for found in verdicts)
    assert not any("The deal decided" in str(found.reason) for found in verdicts)


def test_the_lesson_is_the_habit_behind_the_worst_move():
    record = Record(State.parse(f"P,g1,r1,.,./g1,g1,.,.,.{EMPTY} 11,10 0,0 A -"), ("a2",))
    found = APPLES.takeaway(record, review(record), "A").to_json()
    assert (found["lesson"]["key"], found["number"]) == (PREFIX + "lesson.count", 1)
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
