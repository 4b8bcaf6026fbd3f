"""The ladder of 22 Apples' rivals, how soon a rating finds a newcomer, and how long a move takes.

Usage: python benchmarks/apples_bots.py [ladder [GAMES] | newcomers [PLAYERS] | times [DEALS]]

With no argument it prints all three, in about half an hour.
"""

import sys
import time
from itertools import pairwise
from statistics import mean, median

from apples_players import PLAYERS, score
from apples_variants import VARIANTS, header, openings, row

from foxapple import make_bot
from foxapple.apples import State
from foxapple.apples.bots.ladder import RIVALS
from foxapple.apples.bots.levels import warm_up
from foxapple.apples.chosen_deals import chosen_deal
from foxapple.core.chance import Chance
from foxapple.core.rating import NEWCOMER, Played, even_rival, rate
from foxapple.games import GAMES

APPLES = GAMES["apples"]
LADDERS = {
    "base": "rotten",
    "long": "long + rotten",
    "dog": "dog + rotten",
    "dog + long": "dog + long + rotten",
}
"""Each variant, and the one that shares its ladder."""
CHECKS = (0, 4, 8, 16)


def share(player, rival: str, deals: list[State]) -> int:
    """Return the percent of games that a player wins. It starts every second one."""
    scores = [
        score(deal.mirrored() if number % 2 else deal, player, make_bot("apples", rival, number))
        for number, deal in enumerate(deals)
    ]
    return round(100 * scores.count(1) / len(scores))


def ladder(games: int = 800) -> None:
    """Half of the deals have rotten fruit. Slow games (the dog, the top rivals) are fewer."""
    for name, rotten in LADDERS.items():
        pairs = zip(*(openings(each, games // 2, "judged") for each in (name, rotten)), strict=True)
        deals = [deal for at, pair in enumerate(pairs) for deal in pair[:: 1 if at % 2 else -1]]
        deals = deals[: games // 2] if "dog" in name else deals
        few = len(deals) // (8 if "dog" in name else 4)
        header(f"{name}: % won against", *RIVALS, "Largest step")
        row("Rating", *APPLES.ladder(VARIANTS[name]).values(), "")
        for title, player in PLAYERS.items():
            won = [
                share(player, one, deals[: few if one in RIVALS[-3:] else None]) for one in RIVALS
            ]
            row(title, *won, max(one - two for one, two in pairwise(won)))


def newcomers(count: int = 40) -> None:
    """Each newcomer always plays the even rival. Its true level is its rating after 300 games."""
    rivals = APPLES.ladder({})
    step = (rivals["owl"] - rivals["mouse"]) / (len(rivals) - 1)

    def career(player, games: int, who: int) -> tuple[list[float], list[float]]:
        rating, points, scores = NEWCOMER, [NEWCOMER.points], []
        for game in range(games):
            start = APPLES.deal({}, "AB"[(who + game) % 2], Chance("newcomers", who, game))
            rival = even_rival(rating, rivals)
            scores.append(score(start, player, make_bot("apples", rival, game)))
            rating = rate([Played(rivals[rival], APPLES.advantage(start, "A"), scores[-1])], rating)
            points.append(rating.points)
        return points, scores

    checks = (f"After {games}" for games in CHECKS)
    header("Median error, in rivals", "True rating", *checks, "% won in games 9 to 16")
    others = {name: make_bot("apples", name, 1) for name in ("mouse", "bear")}
    for title, player in (PLAYERS | others).items():
        truth = mean(career(player, 300, -1)[0][50:])
        careers = [career(player, CHECKS[-1], who) for who in range(count)]
        errors = (median(abs(each[0][at] - truth) for each in careers) / step for at in CHECKS)
        won = mean(result for _, scores in careers for result in scores[8:])
        row(title, round(truth), *(f"{error:.1f}" for error in errors), round(100 * won))


def times(count: int = 5) -> None:
    """Half of the deals are the starter's to win: those are the closest, and take longest."""
    bots = ("deer", "fox", "owl")
    header("Move, processor ms", *(f"{bot} {kind}" for bot in bots for kind in ("mean", "worst")))
    for name in LADDERS:
        states = openings(name, count, "answers")
        states += [chosen_deal(VARIANTS[name], "A", Chance(str(s)), "winnable") for s in states]
        cells = []
        for bot in bots:
            seconds = [taken for state in states for taken in answers(state, bot)]
            cells += f"{1000 * mean(seconds):.1f}", f"{1000 * max(seconds):.0f}"
        row(name, *cells)


def answers(state: State, name: str) -> list[float]:
    """Return the seconds for each move of a game that a rival plays against itself."""
    bot, seconds = make_bot("apples", name), []
    while not state.result:
        start = time.process_time()
        move = bot.move(state.view(state.to_act[0]))
        seconds.append(time.process_time() - start)
        state = state.play(move)
    return seconds


if __name__ == "__main__":
    warm_up()
    parts = {"ladder": ladder, "newcomers": newcomers, "times": times}
    for part in sys.argv[1:2] or parts:
        parts[part](*map(int, sys.argv[2:]))
