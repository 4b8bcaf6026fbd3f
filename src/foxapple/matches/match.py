"""A match. Each game depends only on the seed and its own number, whoever plays it and when."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field

from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError
from foxapple.core.parsing import Json, read_number
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other, read_seat
from foxapple.core.state import State
from foxapple.games import get_game
from foxapple.locales import Message
from foxapple.matches.players import BotError, Entrant, Player, find, label
from foxapple.matches.tally import Tally

MAX_GAMES = 1_000_000_000


@dataclass
class Match:
    """`games` games of `game`, with the first of `bots` in seat A; raises `OptionError`.

    `first` starts game 1, and then the seats take turns. With `duplicate`, every second game is
    the one before it with the seats exchanged. A missing `seed` is drawn, and kept here.
    """

    game: str
    bots: Sequence[Entrant]
    games: int = 100
    options: Json = field(default_factory=dict)
    seed: int | None = None
    duplicate: bool = False
    first: Seat = "A"

    def __post_init__(self) -> None:
        game = get_game(self.game)
        self.game, self.options = game.name, game.read_options(self.options)
        self.first = read_seat(self.first, "first")
        read_number("games", self.games, 1, MAX_GAMES)
        if isinstance(self.bots, str) or len(self.bots) != len(SEATS):
            raise OptionError("cli.bot.two")
        for entrant in self.bots:
            find(entrant)
        if self.seed is None:
            self.seed = Chance().below(10**9)

    def run(self, jobs: int = 1) -> Tally:
        """Play every game and count the results; raises `BotError`."""
        tally = self.tally()
        for record in self.records(jobs):
            tally.add(record)
        return tally

    def tally(self) -> Tally:
        """An empty count for this match's records."""
        return Tally(get_game(self.game).cooperative, paired=self.duplicate)

    def records(self, jobs: int = 1) -> Generator[Record, None, None]:
        """Each game in order, the same for any number of `jobs`; raises `BotError`.

        More than one job starts processes, so a script needs its ``__main__`` guard.
        """
        pairs = range(0, self.games, 2)
        if min(jobs, len(pairs)) <= 1:
            for number in pairs:
                yield from self._play_pair(number)
            return
        from foxapple.matches.workers import spread

        with spread(self._collect_pair, pairs, min(jobs, len(pairs))) as outcomes:
            for records, fault in outcomes:
                yield from records
                if fault:
                    raise fault

    def to_json(self) -> Json:
        bots = list(map(label, self.bots))
        settings = {"seed": self.seed, "duplicate": self.duplicate}
        return {"game": self.game, "options": self.options, "bots": bots} | settings

    def _collect_pair(self, number: int) -> tuple[list[Record], BotError | None]:
        """For a worker: a fault travels beside the game that was finished before it."""
        records: list[Record] = []
        try:
            for record in self._play_pair(number):
                records.append(record)
        except BotError as fault:
            return records, fault
        return records, None

    def _play_pair(self, number: int) -> Iterator[Record]:
        record = self._play(number, self._deal(number, self.first))
        yield record
        if number + 1 < self.games:
            # A record starts once the deal is complete, so the mirror keeps a blindly chosen row.
            fresh = None if self.duplicate else self._deal(number + 1, other(self.first))
            yield self._play(number + 1, fresh or record.start.mirrored())

    def _deal(self, number: int, first: Seat) -> State:
        return get_game(self.game).deal(self.options, first, Chance(self.seed, "deal", number))

    def _play(self, number: int, start: State) -> Record:
        game, seeds = get_game(self.game), Chance(self.seed, "bots", number)
        players = {
            seat: Player(game, entrant, seeds.below(2**31))
            for seat, entrant in zip(SEATS, self.bots, strict=True)
        }
        record = Record(start, names={seat: player.name for seat, player in players.items()})
        try:
            while record.state.to_act:
                seat = record.state.to_act[0]
                record = record.play(record.state.automatic or players[seat].move(record, seat))
        except BotError as fault:
            fault.at(Message.of("cli.match.game", number=number + 1))
            raise
        return record
