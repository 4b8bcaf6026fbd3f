"""Random games of every variant, for the tests of the rules and of the environments."""

import random

from hypothesis import strategies as st

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.core.seats import SEATS
from foxapple.duet.rules.cards import DECK
from foxapple.duet.rules.options import LEVELS, RULES, SWITCHES
from foxapple.duet.rules.state import State as DuetState
from foxapple.games import GAMES

APPLES_VARIANTS = [
    {"dog": bool(bits & 1), "long": bool(bits & 2), "rotten": bool(bits & 4)} for bits in range(8)
]
TOKENS = [f"{colour}{count}" for colour in "gr" for count in range(1, 10)]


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


def variants(name, **fixed):
    """Options for one game: those that are `fixed`, and any of the others."""
    if name == "apples":
        optional = {"faces": st.lists(st.sampled_from(TOKENS), min_size=8, max_size=8)}
    else:
        optional = {switch: st.sampled_from(values) for switch, values in SWITCHES.items()}
        optional |= {"rules": st.sampled_from(RULES), "level": st.sampled_from(LEVELS)}
        optional["board"] = boards()
    return st.fixed_dictionaries({}, optional=optional).map(lambda options: options | fixed)


def play_out(name, options, seed, first="A"):
    """A whole game. Half of the players are careful, so that later rounds and wins are reached."""
    game, rng = GAMES[name], random.Random(seed)
    record = Record(game.deal(options, first, Chance(seed)))
    while not record.state.result:
        state = record.state
        move = rng.choice(state.legal())
        if seed % 2:
            move = game.make_bot("easy", seed).move(state.view(state.mover(move)))
        record = record.play(move)
        assert len(record.moves) <= 123, "the game does not end"
    return record


def records(name, **fixed):
    seeds, seats = st.integers(0, 2**32), st.sampled_from(SEATS)
    return st.builds(play_out, st.just(name), variants(name, **fixed), seeds, seats)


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
    return Record(DuetState.begin(state.options, state.first, tuple(deals)), tuple(moves))
