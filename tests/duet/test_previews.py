from hypothesis import example, given, settings

from foxapple.core.seats import other
from foxapple.duet import deal
from foxapple.duet.rules.memory import remember
from foxapple.duet.rules.previews import previews
from tests.duet.games import after, any_options, arranged, played, seeds


@settings(max_examples=60)
@given(seeds, any_options)
@example(3, {"rules": "full", "level": 3})
def test_what_happens_was_always_previewed(seed, options):
    record = played(seed, ("random", "easy"), **options)
    for state, move in zip(record.states, record.moves, strict=False):
        view = state.view(state.mover(move))
        found = previews(view)
        assert set(found) == (set(view.legal) if state.phase in ("play", "move") else set())
        ahead = record.state.events[len(state.events) :]
        if found:
            end = next(event for event in ahead if event.kind in ("move", "off"))
            preview = found[move]
            assert preview["off"] if end.kind == "off" else end.space in preview["lands"]
            assert preview["wins"] in (None, end.seat == view.seat)


@given(seeds, any_options)
def test_memory_accounts_for_the_partners_whole_hand(seed, options):
    for state in played(seed, ("random", "easy"), **options).states:
        for seat in "AB":
            memory, hand = remember(state.view(seat)), set(state.hand(other(seat)))
            assert set(memory.known) <= hand <= {*memory.known, *memory.unseen}
            assert len(memory.known) + memory.hidden == len(hand)


def test_a_follower_sees_exactly_where_each_card_leads():
    state = after(arranged("D6", "D1 D8 D10", "S1"), "A D6", marker=3)
    assert previews(state.view("B")) == {
        "B D1": {"lands": [1], "off": False, "sure": True, "wins": False},
        "B D8": {"lands": [5], "off": False, "sure": True, "wins": True},
        "B D10": {"lands": [], "off": True, "sure": True, "wins": True},
    }


def test_a_leader_sees_every_reply_that_the_unseen_cards_allow():
    found = previews(arranged("S10 D9", "", "S1").view("A"))
    assert found["A S10"] == {"lands": [-3], "off": False, "sure": True, "wins": True}
    assert found["A D9"]["lands"] == [0, 3]


def test_a_seat_with_no_move_has_no_previews():
    assert previews(deal(1).view("B")) == previews(deal(1).view(None)) == {}
