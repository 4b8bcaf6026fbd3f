"""The kinds of result. Each is written once, and two with the same id are the same result."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from foxapple.core.advice import Verdict, mistakes
from foxapple.core.parsing import Json
from foxapple.core.seats import Seat, other
from foxapple.tables.table import Table


class _Result(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    id: str
    game: str
    time: float = 0
    other: str | None = None
    """The second player, if there was one."""


class Played(_Result, frozen=True, kw_only=True, tag="game"):
    """How a game ended for one seat. One with no `origin` carries only stars or a best score."""

    origin: str = ""
    partner: str = ""
    options: Json = {}
    stage: str | None = None
    date: str | None = None
    won: bool = False
    other_won: bool = False
    points: int = 0
    other_points: int = 0
    moves: int = 0
    goals: tuple[bool, ...] = ()
    """Which of the stage's stars were earned."""
    score: int | None = None
    """What it counts for among best scores."""
    unhelped: bool = False
    """Whether it was played whole, from a fresh deal, with no hint and no undo."""
    resigned: bool = False
    head_start: Annotated[int, Meta(ge=-5000, le=5000)] | None = None
    """In a game that was made even, the rating points that this seat was given, or gave."""
    challenge: Annotated[int, Meta(ge=-5000, le=5000)] | None = None
    """The rating of the bot in this game, if it has one."""
    typed_in: bool = False
    """Whether it was played at a real table, so that there is only the players' word for it."""


class Reviewed(_Result, frozen=True, kw_only=True, tag="review"):
    """What the coach found in the player's moves, in the game whose result has the id `of`."""

    of: str
    mistakes: int
    costs: dict[str, Annotated[float, Meta(ge=-1000, le=1000)]] = {}
    """The chance to win that each missed idea has cost."""


class Solved(_Result, frozen=True, kw_only=True, tag="puzzle"):
    """A numbered puzzle, such as "2/17", or a day's, such as "daily/2026-12-25"."""

    puzzle: str


class Drilled(_Result, frozen=True, kw_only=True, tag="drill"):
    """The first try at a drill."""

    puzzle: str
    idea: str | None
    rating: Annotated[int, Meta(ge=-5000, le=5000)]
    solved: bool


class Learnt(_Result, frozen=True, kw_only=True, tag="lesson"):
    topic: str


class Seen(_Result, frozen=True, kw_only=True, tag="seen"):
    """The player has been dealt this day's deal, so another try knows its cards."""

    date: str


class Withdrawn(_Result, frozen=True, kw_only=True, tag="withdrawn"):
    """The result with the id `of` was typed in by mistake. It stays, so that joining is a union."""

    of: str


Result: TypeAlias = Played | Reviewed | Solved | Drilled | Learnt | Seen | Withdrawn


def solved(game: str, puzzle: str, time: float = 0) -> Solved:
    return Solved(id=f"puzzle/{game}/{puzzle}", game=game, time=time, puzzle=puzzle)


def learnt(game: str, topic: str, time: float = 0) -> Learnt:
    return Learnt(id=f"lesson/{game}/{topic}", game=game, time=time, topic=topic)


def seen(game: str, date: str) -> Seen:
    return Seen(id=f"seen/{game}/{date}", game=game, date=date)


def played(table: Table, seat: Seat, time: float) -> Played:
    """Return the result of a finished game for one seat."""
    record, terms, result, ending = table.record, table.terms, table.state.result, table.ending
    assert result and ending
    earned = table.earned
    given, whole = table.head_start, terms.deal != "imported" and not record.assisted
    usual = terms.options.keys() == table.game.read_options({}).keys()  # no house rule
    scored = table.game.cooperative and seat in result.winners and whole and usual
    return Played(
        id=ending,
        game=record.game,
        time=time,
        other=table.pair and table.pair[seat == "A"],
        origin=table.origin,
        partner=terms.partner,
        options=terms.options,
        stage=terms.stage if earned else None,
        date=terms.date,
        won=seat in result.winners,
        other_won=other(seat) in result.winners,
        points=result.points_for(seat),
        other_points=result.points_for(other(seat)),
        moves=len(record.moves),
        goals=tuple(earned["goals"]) if earned else (),
        score=result.points_for(seat) if scored else None,
        unhelped=whole and not table.past and terms.seed is None,
        resigned=result.reason == "resigned",
        challenge=table.challenge,
        head_start=(given.points if given.seat == seat else -given.points) if given else None,
    )


def reviewed(table: Table, seat: Seat, verdicts: Sequence[Verdict]) -> Reviewed:
    """Return what a finished game's review says of one seat's play."""
    own, costs = [each for each in verdicts if each.seat == seat], dict[str, float]()
    for each in own:
        if each.idea:
            costs[each.idea] = round(costs.get(each.idea, 0) + each.chance_lost, 3)
    count, of = len(mistakes(own, table.game.cooperative)), table.ending or ""
    return Reviewed(id=f"review/{of}", game=table.record.game, of=of, mistakes=count, costs=costs)


def results_of(table: Table, time: float) -> dict[str, Played]:
    """Return each player's result, or none unless the game has been played to its end."""
    if table.state.result is None or table.cancelled:
        return {}
    return {
        each.player: played(table, each.seat, time)
        for each in table.holders
        if each.player and (each.role == "owner" or each == table.player(each.seat))
    }
