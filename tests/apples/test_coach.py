"""Whatever the coach says is checked against the plain rules and a plain search."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foxapple.apples import State, deal
from foxapple.apples.bots import strategy
from foxapple.apples.bots.levels import make_bot
from foxapple.apples.bots.strategy import safe_takes
from foxapple.apples.coach.advice import hint, review
from foxapple.apples.rules.orchard import token_name
from foxapple.core.errors import FoxappleError, IllegalMoveError
from foxapple.core.record import Record
from foxapple.core.seats import other
from foxapple.locales import LANGUAGES, Message, catalogue
from tests.apples import oracle

EMPTY = "/.,.,.,.,." * 3
PREFIX = "coach.apples."


def sentences(message):
    """Each sentence of a reason, as its key's last part and its parameters."""
    for lang in LANGUAGES:
        assert "{" not in message.text(lang)
    if message.key != PREFIX + "both":
        return [(message.key.removeprefix(PREFIX), dict(message.params))]
    return sentences(message.params["first"]) + sentences(message.params["second"])


def token(state, square):
    return state.cells[state.squares.index(square)]


def apples(state, square):
    return int(token(state, square)[1])


def ends(state, move):
    result = state.play(move).result
    return result and (result.reason, result.winner)


def turns(after):
    """The positions in which the other player may next have to take."""
    return [after.play(move) for move in after.legal()] if after.dog_to_move else [after]


def can_finish(state):
    return any(ends(state, take) == ("exact", state.turn) for take in state.legal())


def claims(state, move, square=None, token=None, count=None, total=None, green=None, red=None):
    """What each sentence of a hint asserts."""
    me, foe, after = state.turn, other(state.turn), state.play(move)
    value, values = oracle.value(state, me), oracle.move_values(state)
    others = [rest for rest in state.legal() if rest != move]
    safe_others = [rest for rest in others if not state.overflows(rest)]
    mine, theirs = after.baskets[me == "B"], after.baskets[foe == "B"]
    reach = [after.cells[index] for index in after.in_reach()]
    fitting = [face for face in reach if theirs[face[0] == "r"] + int(face[1]) <= 11]
    room = (green, red) == (11 - mine[0], 11 - mine[1])

    def within(target):
        return oracle.value(after, me, 2 * count + 1) >= target

    def guarded():
        return move == f"@{square}" and after.dog in after.in_reach()

    def completes(face):
        return (
            mine[0] + int(face[1]) * (face[0] == "g"),
            mine[1] + int(face[1]) * (face[0] == "r"),
        )

    return {
        "exact": lambda: ends(state, move) == ("exact", me),
        "strand-win": lambda: ends(state, move) == ("stranded", me),
        "strand-draw": lambda: ends(state, move) == ("stranded", None) and value == 0,
        "strand-loss": lambda: ends(state, move) == ("stranded", foe) and value == -1,
        "doomed": lambda: not safe_takes(state),
        "concede": lambda: state.overflows(move) and {values[t] for t in safe_others} == {-2},
        "corner": lambda: not after.dog_to_move and not safe_takes(after),
        "corner-then-dog": lambda: not safe_takes(after.play(f"@{square}")),
        "only-take": lambda: not others,
        "only-fit": lambda: others and not safe_others,
        "others-allow": lambda: all(
            all(map(can_finish, turns(state.play(t)))) for t in safe_others
        ),
        "others-lose": lambda: all(oracle.move_values(state, 3)[t] < 0 for t in others),
        "one-reply": lambda: [token_name(face) for face in fitting] == [token],
        "threat": lambda: any(
            face and token_name(face) == token and completes(face) == (11, 11)
            for face in after.cells
        ),
        "only-big": lambda: all(int(face[1]) >= count for face in fitting),
        "few-fit": lambda: (len(fitting), len(reach)) == (count, total) and count > 1,
        "small": lambda: room and all(apples(state, move) <= apples(state, t) for t in others),
        "room": lambda: room,
        "dog-corner": lambda: not safe_takes(after),
        "dog-waits": lambda: all(
            move not in after.play(take).legal()
            for take in after.legal()
            if after.play(take).dog_to_move
        ),
        "dog-exact": lambda: guarded() and ends(state.play(others[0]), square) == ("exact", foe),
        "dog-needed": lambda: (
            guarded() and all(oracle.move_values(state.play(t))[square] > -value for t in others)
        ),
        "dog-small": lambda: (
            guarded() and all(apples(state, t) > apples(state, square) for t in after.legal())
        ),
        "dog-guards": guarded,
        "won": lambda: oracle.value(after, me, 1) > 0,
        "win": lambda: within(1),
        "eleven": lambda: within(2),
        "draw": lambda: value == 0,
        "hope": lambda: (
            value < 0
            and len(safe_takes(after)) == total
            and sum(oracle.move_values(after)[t] <= 0 for t in safe_takes(after)) == count
        ),
        "behind": lambda: value < 0,
    }


def checked_hint(state):
    found = hint(state.view(state.turn), 0)
    values = oracle.move_values(state)
    assert found.moves == {move: {"value": value} for move, value in values.items()}
    assert values[found.move] == max(values.values())
    for key, params in sentences(found.reason):
        assert claims(state, found.move, **params)[key](), (state, key)
        if "token" in params and "square" in params:
            assert params["token"] == token_name(token(state, params["square"]))
    return [key for key, _ in sentences(found.reason)]


@settings(max_examples=2 * settings().max_examples)
@given(oracle.open_positions)
def test_hints_are_best_and_their_reasons_true(state):
    assert checked_hint(state)


def test_every_sentence_of_a_hint_is_said_and_true_somewhere():
    typed = [
        f"P,g1,.,.,./.,.,.,.,.{EMPTY} 1,0 0,0 A -",
        f"P,g1,.,.,./.,.,.,.,.{EMPTY} 0,0 1,0 A -",
        f"P,g1,.,.,./.,.,.,.,.{EMPTY} 0,0 2,0 A -",
        f"P,g1,.,.,./.,g1,.,.,.{EMPTY} 0,0 0,0 A -",
        f"P,g1,r1,.,./g9,.,.,.,.{EMPTY} 5,11 11,10 A -",
        f"P,g1,.,.,./.,.,.,.,.{EMPTY} 11,0 0,0 A -",
        f"P,g1,r1,.,./.,.,g1,.,.{EMPTY} 9,11 0,0 A -",
        "P,g1,.,.,./g1,.,r1,.,./.,r3,.,.,./.,.,.,.,./.,.,.,.,. 0,0 11,8 A -",
    ]
    states = [*map(State.parse, typed)]
    states += [oracle.late_position(seed, dog=seed % 2 == 1) for seed in range(120)]
    said = Counter(key for state in states for key in checked_hint(state))
    written = {key.removeprefix(PREFIX) for key in catalogue("en") if key.startswith(PREFIX)}
    assert set(said) == {key for key in written if "." not in key} - {"both", "row"}


def test_a_hint_for_the_row_knows_no_face():
    hints = [hint(deal(seed, long=True, dog=True).view("A"), 3).to_json() for seed in range(5)]
    assert all(found == hints[0] for found in hints)
    assert hints[0]["move"].startswith("row ")
    assert hints[0]["moves"] == {}


def test_no_hint_out_of_turn():
    with pytest.raises(IllegalMoveError):
        hint(deal(1).view("B"), 0)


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


def sign(value):
    return (value > 0) - (value < 0)


def check_reason(state, found):
    after, values = state.play(found.move), oracle.move_values(state)
    now, best = values[found.move], max(values.values())
    names = {1: "win", 0: "draw", -1: "loss"}
    for key, params in sentences(found.reason):
        square = params.get("square")
        kind, key = key.split(".")
        if kind == "fault" and key == "missed":
            assert ends(state, square) == ("exact", found.seat)
        elif kind == "fault" and key == "allows":
            assert ends(after, square) == ("exact", after.turn)
        elif kind == "fault" and key == "cornered":
            assert any(not safe_takes(position) for position in turns(after.play(square)))
        elif kind == "fault":
            assert after.result.reason == key
        elif "-to-" in key:
            assert key == f"{names[sign(best)]}-to-{names[sign(now)]}"
        elif key in ("only-win", "only-draw"):
            assert [move for move in values if sign(values[move]) >= sign(now)] == [found.move]
        elif key in ("soonest", "slower"):
            quickest = oracle.move_values(state, oracle.length(state, found.seat, now))
            assert (quickest[found.move] == now) == (key == "soonest")
        elif key == "better":
            assert params["move"].params["square"] == found.better.removeprefix("@")
        else:
            safe = safe_takes(state)
            facts = {"only-move": len(values) == 1, "only-fit": safe == [found.move]}
            assert (facts | {"doomed": not safe, "lost": best < 0, "draw": best == 0})[key]


@settings(max_examples=3 * settings().max_examples)
@given(oracle.open_positions, st.sampled_from(["random", "easy"]), st.integers(0, 99))
def test_review_is_exact(start, name, seed):
    record = played(start, name, seed)
    verdicts = review(record, 0)
    assert [(found.number, found.move) for found in verdicts] == list(enumerate(record.moves, 1))
    turning = []
    for found, state, after in zip(verdicts, record.states, record.states[1:], strict=False):
        before, now = oracle.value(state, found.seat), oracle.value(after, found.seat)
        assert (found.seat, found.cost) == (state.turn, before - now)
        assert found.standing == oracle.value(after, "A")
        assert (found.verdict in ("slip", "mistake", "decisive")) == (now < before)
        assert (found.verdict in ("mistake", "decisive")) == (sign(now) < sign(before))
        assert found.better == (found.line[0] if now < before else None)
        check_reason(state, found)
        turning += [found] * (sign(now) < sign(before))
        if found.line:
            line = Record(state, found.line)
            assert line.state.result
            assert {oracle.value(step, found.seat) for step in line.states} == {before}
            if before > 0:
                takes = sum(not move.startswith("@") for move in found.line)
                assert takes <= oracle.length(state, found.seat, before)
    assert [found for found in verdicts if found.verdict == "decisive"] == turning[-1:]


def test_review_of_whole_games():
    assert {found.cost for found in review(played(deal(3), "expert", 0), 0)} == {0}
    record = played(deal(3, dog=True, long=True), "easy", 0)
    result = record.state.result
    assert review(record, 0)[-1].standing == result.points * (1 if result.winner == "A" else -1)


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
