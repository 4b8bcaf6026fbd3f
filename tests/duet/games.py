"""Games and positions for the tests of the bots and the coach."""

from dataclasses import replace

from hypothesis import strategies as st

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, other
from foxapple.duet import State, deal
from foxapple.duet.bots.levels import make_bot
from foxapple.duet.rules.cards import DECK, HAND
from foxapple.duet.rules.options import LEVELS, SWITCHES

PHASES = {"play", "foxes", "swap", "give", "move", "forest"}


def board(cells, low, tiles=3, **more):
    spaces = {str(space): cell for space, cell in enumerate(cells.split(), low)}
    return {"score": 0, "tiles": tiles, "spaces": spaces, **more}


LARGEST = board("9+ " * 19, -9, tiles=9, paws=[0, 1, 2, 3, 4, 5, 5, 4, 3, 5])
SMALLEST = board("1+ 9 0", -1, tiles=9, paws=[0, 1, 0, 0, 1, 0, 0, 2, 0, 0])


@st.composite
def own_boards(draw):
    low, high = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    cell = st.sampled_from(["0", "0+", "1", "1+", "2", "9+"])
    cells = [*draw(st.lists(cell, min_size=low + high, max_size=low + high)), "1"]
    paws = draw(st.lists(st.integers(0, 5), min_size=10, max_size=10))
    return board(" ".join(cells), -low, draw(st.integers(1, 9)), paws=paws)


any_options = st.fixed_dictionaries(
    {"level": st.sampled_from(LEVELS)} | {k: st.sampled_from(v) for k, v in SWITCHES.items()},
    optional={"board": own_boards()},
)
seeds = st.integers(0, 10**6)


def played(seed, bots=("easy", "easy"), **options):
    """A whole game. Either seat may be the first to commit a gift."""
    record, chance = Record(deal(seed, first=SEATS[seed % 2], **options)), Chance(seed, "order")
    while not record.state.result:
        seat = chance.choice(record.state.to_act)
        record = record.play(make_bot(bots[seat == "B"], seed).move(record.state.view(seat)))
    return record


def arranged(a, b, decree, **options):
    """A game in which A leads, whose first hands hold these cards, filled up from the top."""
    a, b = a.split(), b.split()
    rest = [card for card in DECK if card not in (*a, *b, decree)]
    for hand in (a, b):
        hand += [rest.pop() for _ in range(HAND - len(hand))]
    return State.begin(deal(0, **options).options, "A", ((*a, *b, decree, *rest),) * 3)


def after(state, *moves, **path):
    state = replace(state, path=state.path._replace(**path))
    for move in moves:
        state = state.play(move)
    return state


def twin(record, count, seat, chance):
    """The state after `count` moves of a game that differs only where `seat` cannot see.

    The partner's unshown cards are reshuffled with the undealt ones, within each suit so that
    every earlier play stays legal. The later deals are new, and so is an unseen gift.
    """
    state = record.states[count]
    view = state.view(seat)
    seen = {card for event in view.events[view.round_start :] for card in event.cards}
    renamed = {}
    for suit in "DRS":
        hidden = [card for card in DECK if card[0] == suit and card not in seen]
        renamed |= zip(hidden, chance.shuffled(hidden), strict=True)
    now = tuple(renamed.get(card, card) for card in state.deals[state.round - 1])
    later = [tuple(chance.shuffled(DECK)) for _ in state.deals[state.round :]]
    copy = State.begin(state.options, state.first, (*state.deals[: state.round - 1], now, *later))
    pending = state.phase == "give" and state.to_act == (seat,)
    for move in record.moves[: count - pending]:
        copy = copy.play(move)
    return copy.play(chance.choice(copy.view(other(seat)).legal)) if pending else copy


def winning_moves(state, tricks):
    """Every move after which open hands can gather the last gem within `tricks` of this round."""

    def wins(before, move, left):
        after = before.play(move)
        left -= sum(event.kind in ("move", "off") for event in after.events[len(before.events) :])
        if after.result or after.round != state.round:
            return bool(after.result and after.result.won)
        return sum(after.path.gems) <= left and any(wins(after, m, left) for m in after.legal())

    return [move for move in state.legal() if wins(state, move, tricks)]
