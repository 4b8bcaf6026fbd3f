"""A view holds nothing that its seat may not know."""

import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foxapple import IllegalMoveError, duet
from foxapple.core.seats import other
from foxapple.duet.rules.cards import DECK
from tests.core.games import play_out, records
from tests.duet.random_play import secret_twin


def moments(record, rng):
    """A few of a game's moments, and every one in the middle of a Gift."""
    for count, state in enumerate(reversed(record.states)):
        if any(state.gifts) or rng.random() < 0.1:
            yield record.undo(count)


def shown(view):
    return view, view.to_json(), str(view), repr(view), view._repr_svg_()


def refusal(state, move):
    try:
        state.play(move)
    except IllegalMoveError as error:
        return str(error)
    return None


@given(records("duet"), st.sampled_from(["A", "B", None]), st.integers())
def test_unseen_cards_change_no_view_and_no_refusal(record, seat, seed):
    rng = random.Random(seed)
    for moment in moments(record, rng):
        state, twin = moment.state, secret_twin(moment, seat, rng).state
        assert shown(state.view(seat)) == shown(twin.view(seat))
        if seat:
            for move in (
                f"{seat} {verb}{card}" for verb in ("", "give ", "swap ") for card in DECK
            ):
                assert refusal(state, move) == refusal(twin, move)


def test_the_twin_really_has_other_cards():
    record = play_out("duet", {"rules": "full"}, 1)
    record = record.undo(len(record.moves) - 4)
    twin = secret_twin(record, "A", random.Random(0)).state
    assert twin.hand("B") != record.state.hand("B")
    assert twin.deals[1] != record.state.deals[1]


@given(records("duet"), st.sampled_from("AB"))
def test_a_view_names_no_unseen_card_and_no_later_deal(record, seat):
    seen = set()
    for state in record.states:
        if state.events[-1].kind == "hand":
            seen = set()
        seen |= {state.decree, *state.hand(seat)}
        seen |= {
            c
            for e in state.events[state.view(seat).round_start :]
            if e.kind == "play"
            for c in e.cards
        }
        view = state.view(seat)
        assert set(re.findall(r"[DRS]\d+", json.dumps(view.to_json()) + str(view))) <= seen
        assert view.hands is None
        assert all(e.cards == () for e in view.events if e.kind == "hand" and e.seat == other(seat))


@pytest.mark.parametrize("seat", ["A", "B", None])
def test_a_veiled_view_hides_the_deal_just_made(seat):
    record = play_out("duet", {"rules": "full"}, 1)
    state = next(state for state in record.states if state.between_rounds)
    deals = (state.deals[0], DECK, DECK)
    twin = duet.State.begin(state.options, state.first, deals)
    for move in record.moves[: record.states.index(state)]:
        twin = twin.play(move)
    assert twin.view(seat) != state.view(seat)
    assert shown(twin.view(seat).before_deal()) == shown(state.view(seat).before_deal())
