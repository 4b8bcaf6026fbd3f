"""A match. Each game depends only on the seed and its own number, whoever plays it and when."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError, quote
from foxapple.core.parsing import Json, read_number
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other, read_seat
from foxapple.core.state import State
from foxapple.games import get_game
from foxapple.locales import Message
from foxapple.matches.entrants import Entrant, label
from foxapple.matches.players import Entry, Player, Watch, unwatched
from foxapple.matches.tally import Tally

MAX_GAMES = 1_000_000_000


@dataclass
class Match:
    """`games` games of `game`, with the first of `bots` in seat A; raises `OptionError`.

    `first` starts game 1, and then the seats take turns. With `duplicate`, every second game is
    the one before it with the seats exchanged. A missing `seed` is drawn, and kept here.

    With a `time_limit`, in seconds for each move, users' bots are loaded and run only in worker
    processes, where one that hangs or exits can be reported.
    """

    game: str
    bots: Sequence[Entrant]
    games: int = 100
    options: Json = field(default_factory=dict)
    seed: int | None = None
    duplicate: bool = False
    first: Seat = "A"
    time_limit: float | None = None

    def __post_init__(self) -> None:
        game, self._folder = get_game(self.game), Path.cwd()
        self.game, self.options = game.name, game.read_options(self.options)
        self.first = read_seat(self.first, "first")
        read_number("games", self.games, 1, MAX_GAMES)
        if isinstance(self.bots, str) or len(self.bots) != len(SEATS):
            raise OptionError("cli.bot.two")
        limit = self.time_limit
        if limit is not None and not (isinstance(limit, int | float) and limit > 0):
            raise OptionError("cli.bot.seconds", name="time_limit", value=quote(limit))
        for entry in self._entries():
            if limit is None:
                entry.load()
        if self.seed is None:
            self.seed = Chance().below(10**9)

    def run(self, jobs: int = 1) -> Tally:
        """Play every game and count the results; raises `BotError`."""
        tally = self.tally()
        for record in self.records(jobs):
            tally.add(record)
        return tally

    def tally(self) -> Tally:
        """Return an empty count for this match's records."""
        return Tally(get_game(self.game).cooperative, paired=self.duplicate)

    def records(self, jobs: int = 1) -> Generator[Record, None, None]:
        """Yield each game in order, the same for any number of `jobs`; raises `BotError`.

        More than one job, or a time limit, starts processes, so a script needs its ``__main__``
        guard.
        """
        pairs = range(0, self.games, 2)
        entries, jobs = self._entries(), max(1, min(jobs, len(pairs)))
        play = partial(self._play_pair, entries)
        if jobs == 1 and (self.time_limit is None or all(entry.built_in for entry in entries)):
            for number in pairs:
                yield from play(number, unwatched)
            return
        from foxapple.matches.workers import Workers

        with Workers(play, jobs, self.time_limit) as workers:
            yield from workers.run(pairs)

    def to_json(self) -> Json:
        bots = list(map(label, self.bots))
        settings = {"seed": self.seed, "duplicate": self.duplicate}
        return {"game": self.game, "options": self.options, "bots": bots} | settings

    def _entries(self) -> list[Entry]:
        return [Entry(entrant, self._folder, get_game(self.game).bots) for entrant in self.bots]

    def _play_pair(self, entries: list[Entry], number: int, watch: Watch) -> Iterator[Record]:
        record = self._play(entries, number, self._deal(number, self.first), watch)
        yield record
        if number + 1 < self.games:
            # A record starts once the deal is complete, so the mirror keeps any setting-up move.
            fresh = None if self.duplicate else self._deal(number + 1, other(self.first))
            yield self._play(entries, number + 1, fresh or record.start.mirrored(), watch)

    def _deal(self, number: int, first: Seat) -> State:
        return get_game(self.game).deal(self.options, first, Chance(self.seed, "deal", number))

    def _play(self, entries: list[Entry], number: int, start: State, watch: Watch) -> Record:
        seeds = Chance(self.seed, "bots", number)
        place = Message.of("cli.match.game", number=number + 1)
        players = {
            seat: Player(entry, seeds.below(2**31), watch, place)
            for seat, entry in zip(SEATS, entries, strict=True)
        }
        record = Record(start, names={seat: player.name for seat, player in players.items()})
        while record.state.to_act:
            seat = record.state.to_act[0]
            record = record.play(record.state.automatic or players[seat].move(record, seat))
        return record
