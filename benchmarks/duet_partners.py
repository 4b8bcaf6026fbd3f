"""Rule-of-thumb partners for the Duet, on which no bot is fitted or tuned.

foxapple match duet --bots expert,benchmarks/duet_partners.py:Saver
"""

from foxapple.core.chance import Chance
from foxapple.duet import View
from foxapple.games import get_game


def card(move):
    return move.split()[1]


def rank(move):
    return int(card(move)[1:])


def sensible(view):
    """The replies that gather a gem; failing that, those that stay on the path; or else all."""
    previews = get_game("duet").previews(view)
    safe = [move for move in view.legal if previews[move]["lands"]]
    gems = [move for move in safe if any(map(view.path.gems_at, previews[move]["lands"]))]
    return gems or safe or list(view.legal)


class Saver:
    """Hoards trumps and high cards, leads from its longest suit, and is careless once in ten."""

    def move(self, view: View) -> str:
        chance = Chance(len(view.events), *view.hand)
        if view.phase not in ("play", "move") or chance.below(10) == 0:
            return chance.choice(view.legal)
        if view.phase == "move":
            return chance.choice(sensible(view))

        def worth(move):
            suit = card(move)[0]
            length = 0 if view.trick else sum(held[0] == suit for held in view.hand)
            return suit == view.decree[0], -length, rank(move)

        return min(sensible(view) if view.trick else view.legal, key=worth)


class Steerer:
    """Plays high when more gems lie on its side of the marker, and low when more lie beyond."""

    def move(self, view: View) -> str:
        if view.phase != "play":
            return (sensible(view) if view.phase == "move" else view.legal)[0]
        path, toward = view.path, -1 if view.seat == "A" else 1
        pull = sum(
            gems if (space - path.marker) * toward > 0 else -gems
            for space, gems in enumerate(path.gems, path.low)
            if space != path.marker
        )
        moves = sensible(view) if view.trick else view.legal
        if pull > 0 and not view.trick:
            paws = view.options.board.paws
            moves = [m for m in moves if path.is_open(path.marker + toward * paws[rank(m) - 1])]
        return (max if pull > 0 else min)(moves or view.legal, key=rank)


class Watcher:
    """Careful: shuns any card that could run off, and makes for the middle of the gems."""

    def move(self, view: View) -> str:
        previews, path = get_game("duet").previews(view), view.path
        gems = [space for space, count in enumerate(path.gems, path.low) for _ in range(count)]

        def worth(move):
            lands = previews[move]["lands"]
            hits = sum(space in gems for space in lands) / max(len(lands), 1)
            away = sum(abs(space - gem) for space in lands for gem in gems) / max(len(lands), 1)
            return not previews[move]["off"], bool(lands), hits, -away

        return max(view.legal, key=worth) if previews else view.legal[-1]


class Dreamer:
    """Careless: plays the middle card of those that might find a gem, or any once in seven."""

    def move(self, view: View) -> str:
        previews, chance = get_game("duet").previews(view), Chance(len(view.events), *view.hand)
        if not previews or chance.below(7) == 0:
            return chance.choice(view.legal)
        moves = sensible(view)
        return moves[len(moves) // 2]
