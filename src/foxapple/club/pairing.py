"""Swiss pairing, as a minimum-weight matching.

The Swiss libraries follow chess's rules for colours, which a deal played from both sides does not
need. They also know nothing of people who have no device.
"""

from collections import Counter
from itertools import combinations

from foxapple.club.room import Room
from foxapple.core.chance import Chance

_BOT = ""
# Each cost outweighs all of the lesser ones in a round.
_BOT_ON_PAPER, _REPEAT, _MIXED, _GAP = 10**21, 10**18, 10**15, 10**3


def pair_up(room: Room, round: int) -> list[list[str]]:
    """Pair the members who have no game in a round. The odd one out is alone, for the bot.

    In order of weight: the bot's partner has a device; no two meet again; paper meets paper;
    points are close; chance. The bot counts as having no points, so it joins the lowest.
    """
    import networkx  # late: it takes a while to load

    ids, chance = room.unpaired(round), Chance(room.seed, round, "pairs")
    points = Counter({each["id"]: each["points"] for each in room.standings()})
    pairs = {(each.round, *sorted(each.seats.values())) for each in room.games}
    met = Counter(frozenset((*pair[1:], _BOT)[:2]) for pair in pairs)
    paper = {id for id in ids if room.members[id].key is None}

    def cost(one: str, two: str) -> int:
        mixed = (one in paper) != (two in paper)
        return (
            mixed * (_BOT_ON_PAPER if two == _BOT else _MIXED)
            + met[frozenset((one, two))] * _REPEAT
            + (points[one] - points[two]) ** 2 * _GAP
            + chance.below(20)
        )

    graph = networkx.Graph()
    everyone = [*ids, _BOT] if len(ids) % 2 else ids
    graph.add_weighted_edges_from((*two, cost(*two)) for two in combinations(everyone, 2))
    found = [[id for id in ids if id in two] for two in networkx.min_weight_matching(graph)]
    return sorted(found, key=lambda pair: (-max(points[id] for id in pair), ids.index(pair[0])))
