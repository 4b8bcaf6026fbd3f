"""One suite of random games, which every game passes in every variant."""

import json
import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import foxapple
from foxapple.core.seats import SEATS, other
from foxapple.games import GAMES
from foxapple.locales import LANGUAGES
from tests.core.games import description, records
from tests.toy import registered

with registered():
    KINDS = [(name, options) for name in GAMES for options in description(name).KINDS]
NAMES = {"A": "Ann", "B": "Bo"}


@pytest.fixture(autouse=True, scope="module")
def _toy():
    with registered():
        yield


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


@every_game()
def test_the_games_own_invariants_hold(record):
    for state in record.states:
        description(record.game).check_state(record.start, state)


@every_game(0.3)
def test_every_listed_move_is_accepted_and_no_other(record):
    for state in record.states:
        accepted = []
        for move in description(record.game).EVERY_MOVE:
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
            assert str(shown).strip()
            if description(record.game).DRAWS_ITSELF:
                assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")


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
