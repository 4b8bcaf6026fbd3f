"""A Duet partner of your own: a class with one method, from a view to a move. Try it with

foxapple match duet --bots examples/duet_bot.py:Bot,expert --games 20

It looks no further than this trick, and hardly uses the abilities. To improve it, remember the
cards in `view.events`, save the cards that you will need, or take the far gems first.
"""

from statistics import mean

from foxapple.duet import View

PAWS = (0, 3, 2, 1, 1, 2, 0, 2, 0, 3)  # on the ranks 1 to 10, unless a board file has its own


class Bot:
    """Plays the card most likely to gather a gem, and least likely to leave the path."""

    def move(self, view: View) -> str:
        if view.phase == "move":  # a Musician or a Gazelle offers a choice, such as "A move -2"
            return max(view.legal, key=lambda move: walk(view, steps=int(move.split()[2])))
        if view.phase != "play":  # a Gift, the Foxes or a forest tile: any choice will do for now
            return view.legal[0]
        return max(view.legal, key=lambda move: worth(view, card=move.split()[1]))


def worth(view: View, card: str) -> float:
    if view.trick:
        return landing(view, view.trick[0], card)
    replies = [f"{card[0]}{rank}" for rank in range(1, 11)]
    return mean([landing(view, card, reply) for reply in replies if reply not in view.hand] or [0])


def landing(view: View, led: str, reply: str) -> int:
    ranks = [int(led[1:]), int(reply[1:])]
    beaten = ranks[1] > ranks[0] if reply[0] == led[0] else reply[0] == view.decree[0]
    paws = [PAWS[rank - 1] for rank in ranks]
    steps = sum(paws) if view.options.paws == "both" else paws[beaten]
    a_wins = (view.leader == "A") != beaten
    return walk(view, -steps if a_wins else steps)


def walk(view: View, steps: int) -> int:
    """Return 1 if these steps gather a gem, -3 if they leave the path, and else 0."""
    space = view.path.marker + steps
    return min(view.path.gems_at(space), 1) if view.path.low <= space <= view.path.high else -3
