"""One suite of random games, which both games pass in every variant."""

import json
import pickle
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import foxapple
from foxapple.apples.rules.orchard import BOX
from foxapple.core.seats import SEATS, other
from foxapple.duet.rules.cards import DECK, HAND
from foxapple.locales import LANGUAGES
from tests.core.games import APPLES_VARIANTS, records

KINDS = [
    *(("apples", options) for options in APPLES_VARIANTS),
    ("duet", {"abilities": False}),
    ("duet", {"abilities": True}),
    ("duet", {"rules": "full", "board": None}),
]
NAMES = {"A": "Ann", "B": "Bo"}

SQUARES = [f"{column}{row}" for column in "abcdef" for row in range(10)]
DUET_WORDS = [*DECK, "keep", *(f"{verb} {card}" for verb in ("swap", "give") for card in DECK)]
DUET_WORDS += [f"{verb} {seat}" for verb in ("foxes", "forest") for seat in SEATS]
DUET_WORDS += [f"move {steps}" for steps in range(-11, 12)]
EVERY_MOVE = {
    "apples": [*SQUARES, *(f"@{square}" for square in SQUARES), *(f"row {n}" for n in range(10))],
    "duet": [f"{seat} {words}" for seat in SEATS for words in DUET_WORDS],
}


def every_game(share=1.0):
    """Run a check on random records of every kind, with a share of the profile's examples."""

    def decorate(check):
        @pytest.mark.parametrize(("name", "fixed"), KINDS, ids=lambda value: str(value))
        @settings(max_examples=max(2, int(settings().max_examples * share / 3)))
        @given(data=st.data())
        def test(name, fixed, data):
            check(data.draw(records(name, **fixed)))

        return test

    return decorate


def apples_are_conserved(start, state):
    taken = [event for event in state.events if event.kind == "take"]
    left = Counter(filter(None, state.cells))
    assert left + Counter(event.token for event in taken) == Counter(filter(None, start.cells))
    assert left.total() + len(taken) == len(BOX)
    for seat, basket in zip(SEATS, state.baskets, strict=True):
        tokens = [event.token for event in taken if event.seat == seat]
        assert basket == tuple(sum(int(t[1]) for t in tokens if t[0] == c) for c in "gr")
    assert state.picker is None or state.cells[state.picker] is None
    assert state.dog is None or state.cells[state.dog]


def duet_pieces_are_conserved(start, state):
    board, kinds = state.options.board, Counter(event.kind for event in state.events)
    this_round = state.events[state.view(None).round_start :]
    played = [event.cards[0] for event in this_round if event.kind == "play"]
    cards = [*state.hands[0], *state.hands[1], state.decree, *played]
    assert sorted(cards) == sorted(start.deals[state.round - 1][: 2 * HAND + 1])
    gems = sum(board.gems) + kinds["grow"] * len(board.growing)
    assert sum(state.path.gems) + kinds["gem"] == gems
    assert state.path.tiles + kinds["tile"] == board.tiles
    assert min(state.path.gems) >= 0 <= state.path.tiles
    assert state.path.is_open(0) and state.path.is_open(state.path.marker)


@every_game()
def test_pieces_are_conserved(record):
    check = {"apples": apples_are_conserved, "duet": duet_pieces_are_conserved}[record.game]
    for state in record.states:
        check(record.start, state)


@every_game(0.3)
def test_every_listed_move_is_accepted_and_no_other(record):
    for state in record.states:
        accepted = []
        for move in EVERY_MOVE[record.game]:
            try:
                state.play(move)
            except foxapple.IllegalMoveError as error:
                assert error.text(LANGUAGES[len(accepted) % len(LANGUAGES)])
            else:
                accepted.append(move)
        assert sorted(accepted) == sorted(state.legal())


@every_game()
def test_someone_can_move_until_the_game_ends(record):
    for state in record.states:
        assert bool(state.result) == (state is record.state) != bool(state.legal())
        assert set(map(state.mover, state.legal())) == set(state.to_act)
        for seat in SEATS:
            own = tuple(move for move in state.legal() if state.mover(move) == seat)
            assert state.view(seat).legal == own
        assert state.view(None).legal == ()


@every_game()
def test_notation_round_trips_in_any_case_and_on_a_cyrillic_keyboard(record):
    lookalikes = str.maketrans("acepABCE", "асерАВСЕ")
    for state, move, after in zip(record.states, record.moves, record.states[1:], strict=False):
        for typed in (move, f"  {move.swapcase()} ", move.translate(lookalikes)):
            assert state.normalise(typed) == move
        assert state.play(move.swapcase()) == after
        if record.game == "apples":
            assert foxapple.apples.State.parse(str(after)) == after


@every_game()
def test_export_and_import_keep_every_step(record):
    for kept in (record, record.undo(len(record.moves) // 2)):
        again = foxapple.read_record(str(kept).encode())
        assert (again, again.states, str(again)) == (kept, kept.states, str(kept))
    assert pickle.loads(pickle.dumps(record)).states == record.states


@every_game()
def test_undo_gives_the_earlier_state_and_playing_on_the_same_game(record):
    for count in range(1, len(record.moves) + 1):
        earlier = record.undo(count)
        assert earlier.state == record.states[-1 - count]
        assert earlier.play(record.moves[-count]).state == record.states[-count]
    assert foxapple.Record(record.start, record.moves[:-1]).state == record.undo().state


@every_game(0.5)
def test_either_seat_may_resign_at_any_moment(record):
    for state in record.states[:-1]:
        for seat in SEATS:
            after = state.play(f"{seat} resign")
            assert (after.result.reason, after.legal()) == ("resigned", ())
            assert seat not in after.result.winners


@every_game(0.5)
def test_a_mirrored_start_gives_each_seat_the_other_side(record):
    start, mirrored = record.start, record.start.mirrored()
    assert mirrored.mirrored() == start
    assert mirrored.first == other(start.first)
    before, after = start.view(start.to_act[0]), mirrored.view(mirrored.to_act[0])
    assert [move.split()[-1] for move in before.legal] == [m.split()[-1] for m in after.legal]


@every_game(0.3)
def test_everything_can_be_said_sent_and_drawn(record):
    for lang in LANGUAGES:
        for told in (*record.state.view("A").events, record.state.result):
            assert "{" not in told.message(NAMES).text(lang)
    for state in (*record.states[::7], record.state):
        for shown in (state, state.view("A"), state.view(None), state.open_view()):
            assert json.loads(json.dumps(shown.to_json())) == shown.to_json()
            assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
            assert str(shown).strip()


@every_game(0.3)
def test_changing_the_json_of_a_view_changes_no_later_one(record):
    def empty(data):
        if isinstance(data, dict | list):
            for part in data.values() if isinstance(data, dict) else data:
                empty(part)
            data.clear()

    view = record.state.view("A")
    before = json.dumps(view.to_json())
    empty(view.to_json())
    assert json.dumps(view.to_json()) == before
