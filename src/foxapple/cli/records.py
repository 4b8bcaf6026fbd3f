"""``replay``, ``hint`` and ``review``: the commands that read records."""

from typing import Annotated

from foxapple.cli import files, output
from foxapple.cli.flags import AsJson, Seed, argument, option, read_seed
from foxapple.cli.match import bots_aside
from foxapple.core.errors import IllegalMoveError
from foxapple.core.record import Record
from foxapple.core.seats import Seat, read_seat
from foxapple.games import get_game
from foxapple.locales import Message
from foxapple.matches.players import Player, find

Files = Annotated[list[str], argument("FILE...", "records")]


def replay(
    names: Files, steps: Annotated[bool, option("--steps")] = False, as_json: AsJson = False
) -> None:
    names = files.expand(names)
    for name in names:
        record = files.load_record(name)
        if as_json:
            for state in record.states if steps else record.states[-1:]:
                output.show_json(state.to_json())
            continue
        from foxapple.terminal import show_record

        file = output.words(files.place(name)) if len(names) > 1 else None
        show_record(record, steps=steps, file=file, lang=output.SPOKEN.get())


def hint(
    names: Files,
    seat: Annotated[str | None, option("--seat", "A|B", "hint.seat")] = None,
    bot: Annotated[str | None, option("--bot", "NAME", "hint.bot")] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    asker = None if seat is None else read_seat(seat, "--seat")
    start = read_seed(seed) or 0
    if bot is not None:
        with bots_aside():
            find(bot)
    names = files.expand(names)
    for name in names:
        record = files.load_record(name)
        with files.naming(name):
            move, reason = _advise(record, asker, bot, start)
        if as_json:
            output.show_json({"move": move})
        else:
            line = f"{move}  {output.words(reason)}" if reason else move
            output.show(f"{output.words(files.place(name))}: {line}" if names[1:] else line)


def review(
    name: Annotated[str, argument("FILE", "record")], seed: Seed = None, as_json: AsJson = False
) -> None:
    start = read_seed(seed) or 0
    record = files.load_record(name)
    with files.naming(name), output.progress("cli.review.busy", 1):
        verdicts = get_game(record.game).review(record, start)
    if as_json:
        for verdict in verdicts:
            output.show_json(verdict.to_json())
        return
    from foxapple.terminal import verdict_lines

    for line in verdict_lines(verdicts, output.SPOKEN.get()):
        output.show(line)


def _advise(
    record: Record, seat: Seat | None, bot: str | None, seed: int
) -> tuple[str, Message | None]:
    """A named bot's move, or the coach's with its reason."""
    state, game = record.state, get_game(record.game)
    after = Message.of("cli.hint.after", number=len(record.moves))
    if state.result:
        raise IllegalMoveError("error.move.over").at(after)
    seat = seat or state.to_act[0]
    if seat not in state.to_act:
        raise IllegalMoveError("cli.hint.waits", seat=seat, other=state.to_act[0]).at(after)
    if bot is None:
        advice = game.hint(state.view(seat), seed)
        return advice.move, advice.reason
    with bots_aside():
        return Player(game, bot, seed).move(record, seat), None
