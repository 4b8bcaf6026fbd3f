"""Seeded work whose results must not depend on the machine. It runs natively and in the engine."""

from foxapple.apples import deal
from foxapple.apples.solver import solve
from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.games import GAMES, game_part


def solved(count, **options):
    """The value, the move, every move's value and the node count of some openings."""
    found = [solve(deal(seed, **options), all_moves=not options) for seed in range(count)]
    return [[each.value, each.move, each.moves, each.nodes] for each in found]


def played(name, options, bots, seed):
    game = GAMES[name]
    record = Record(game.deal(game.read_options(options), "A", Chance(seed)))
    while record.state.to_act:
        seat = record.state.to_act[0]
        record = record.play(game.make_bot(bots[seat == "B"], seed).move(record.state.view(seat)))
    return record


def moves(name, options, bots, seed=1):
    return list(played(name, options, bots, seed).moves)


def coached(name, options, seed=2, moves=99):
    """A hint, and a game's review with its words."""
    game, record = GAMES[name], played(name, options, ("easy", "random"), seed)
    record = Record(record.start, record.moves[:moves])
    hint, verdicts = game.hint(record.start.view("A"), seed), game.review(record, seed)
    return [hint.to_json(), [verdict.to_json() for verdict in verdicts]]


def chosen(name, options, seed=3):
    """A deal of each kind."""
    game = GAMES[name]
    options = game.read_options(options)
    starts = [game.deal(options, "A", Chance(seed), kind) for kind in game.deal_kinds(options)]
    return [Record(start).to_json() for start in starts]


def puzzles(grade, number):
    """A numbered puzzle of each game that has them."""
    parts = filter(None, (game_part(GAMES[name], "puzzles") for name in ("apples", "duet")))
    return [part.make_puzzle(grade, number).to_json() for part in parts]
