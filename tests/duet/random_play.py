"""What the random-play suite needs to know of the Duet, and games that differ only in secrets."""

from collections import Counter

from hypothesis import strategies as st

from foxapple.core.record import Record
from foxapple.core.seats import SEATS
from foxapple.duet import State
from foxapple.duet.rules.cards import DECK, HAND
from foxapple.duet.rules.options import LEVELS, RULES, SWITCHES


@st.composite
def boards(draw):
    spaces = range(-draw(st.integers(1, 9)), draw(st.integers(1, 9)) + 1)
    cells = {str(space): draw(st.sampled_from(["0", "0+", "1", "2+", "9"])) for space in spaces}
    paws = draw(st.lists(st.integers(0, 5), min_size=10, max_size=10))
    return {
        "spaces": cells | {"1": "1"},
        "tiles": draw(st.integers(1, 9)),
        "score": 7,
        "paws": paws,
    }


KINDS = [{"abilities": False}, {"abilities": True}, {"rules": "full", "board": None}]
OPTIONS = {switch: st.sampled_from(values) for switch, values in SWITCHES.items()}
OPTIONS |= {"rules": st.sampled_from(RULES), "level": st.sampled_from(LEVELS), "board": boards()}
WORDS = [*DECK, "keep", *(f"{verb} {card}" for verb in ("swap", "give") for card in DECK)]
WORDS += [f"{verb} {seat}" for verb in ("foxes", "forest") for seat in SEATS]
WORDS += [f"move {steps}" for steps in range(-11, 12)]
EVERY_MOVE = [f"{seat} {words}" for seat in SEATS for words in WORDS]
LONGEST = 123
DRAWS_ITSELF = True


def check_state(start, state):
    """No card, gem or tile is lost or made."""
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


def secret_twin(record, seat, rng):
    """The same Duet moves on other unseen cards: all that `seat`, or a spectator, has not seen.

    Cards are renamed only within their suit, so that whoever failed to follow still may.
    """
    state = record.state
    events = state.view(seat).events[state.view(seat).round_start :]
    seen = {card for event in events for card in event.cards}
    seen |= {
        card
        for event in state.events[-len(events) :]
        if event.kind == "gifts"
        for card in event.cards
    }
    names = {}
    for suit in "DRS":
        hidden = [card for card in DECK if card[0] == suit and card not in seen]
        names |= zip(hidden, rng.sample(hidden, len(hidden)), strict=True)
    deals = list(state.deals)
    deals[state.round - 1] = tuple(names.get(card, card) for card in deals[state.round - 1])
    for later in range(state.round, len(deals)):
        deals[later] = tuple(rng.sample(DECK, len(DECK)))
    moves = list(record.moves)
    if any(state.gifts):
        *words, card = moves[-1].split()
        moves[-1] = " ".join([*words, names.get(card, card)])
    return Record(State.begin(state.options, state.first, tuple(deals)), tuple(moves))
