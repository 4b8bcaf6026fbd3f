"""How commands and their flags are declared, by shared code and by a game's ``cli`` part.

Click splits the arguments and hands every value over as text. Our own readers then check it, so
that each refusal can be said in the user's language.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import click

from foxapple.core.game import Game
from foxapple.core.parsing import Json
from foxapple.games import GAMES, game_part


class Option(click.Option):
    """An option that takes a value if it has a `metavar`, and is a switch otherwise.

    Its help is the catalogue's ``cli.help.KEY``. The `key` and the callback's parameter `name`
    follow from the flag unless they are given.
    """

    def __init__(
        self,
        flag: str,
        metavar: str | None = None,
        *,
        key: str | None = None,
        name: str | None = None,
        short: str | None = None,
        required: bool = False,
    ) -> None:
        spellings = [spelling for spelling in (flag, short, name) if spelling]
        is_flag = None if metavar else True  # to Click, False makes the value optional
        super().__init__(spellings, metavar=metavar, is_flag=is_flag, required=required)
        self.key = key or self.opts[0].removeprefix("--")


class Argument(click.Argument):
    """A positional argument. In its `metavar`, ``{games}`` stands for the games' names."""

    def __init__(
        self, name: str, metavar: str, *, key: str, required: bool = True, many: bool = False
    ) -> None:
        super().__init__([name], required, metavar=metavar, nargs=-1 if many else 1)
        self.key = key


class Command(click.Command):
    """A command whose callback gets only what was typed, so its own defaults fill in the rest."""

    def __init__(
        self,
        name: str,
        callback: Callable[..., None],
        params: Sequence[Argument | Option],
        examples: Sequence[str] = (),
        game_flags: Callable[[GameCli], Sequence[Option]] = lambda cli: (),
    ) -> None:
        super().__init__(name, callback=callback, params=[*params], add_help_option=False)
        self._examples, self._game_flags = examples, game_flags

    @property
    def arguments(self) -> list[Argument]:
        return [param for param in self.params if isinstance(param, Argument)]

    @property
    def options(self) -> list[Option]:
        """The command's own options, then the games'. Two games may declare the same flag."""
        own = [param for param in self.params if isinstance(param, Option)]
        added = {flag.name: flag for cli in game_clis() for flag in self._game_flags(cli)}
        return [*own, *added.values()]

    @property
    def examples(self) -> list[str]:
        added = [line for cli in game_clis() for line in cli.examples.get(self.name or "", ())]
        return [*added, *self._examples]

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self.arguments, *self.options]

    def invoke(self, ctx: click.Context) -> None:
        assert self.callback is not None
        source, typed = ctx.get_parameter_source, click.core.ParameterSource.COMMANDLINE
        self.callback(**{name: v for name, v in ctx.params.items() if source(name) is typed})


@dataclass(frozen=True)
class GameCli:
    """What a game adds to the command line. Its ``cli`` module has one, named ``CLI``.

    A game also extends the help of any shared flag or command with a ``cli.help.KEY.GAME`` entry.
    """

    flags: Sequence[Option] = ()
    """The game's options, for ``play`` and ``match``."""
    read_flags: Callable[[Json], Json] = dict
    """Turns the flags that were typed into options for `Game.read_options`."""
    sheet_flags: Sequence[Option] = ()
    """The options of its sheets, for ``print``."""
    commands: Sequence[Command] = ()
    examples: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Lines for the help of shared commands, by the command's name."""


def game_cli(game: Game) -> GameCli:
    """Return what `game` adds to the command line, which may be nothing."""
    part = game_part(game, "cli")
    return part.CLI if part else GameCli()


def game_clis() -> list[GameCli]:
    return [game_cli(game) for game in GAMES.values()]


def label(param: Argument | Option) -> str:
    """Return a parameter as it is typed, such as ``--seed N``."""
    if isinstance(param, Argument):
        return str(param.metavar).format(games="|".join(GAMES))
    flags = ", ".join(sorted([*param.opts, *param.secondary_opts], key=len))
    return flags if param.is_flag else f"{flags} {param.metavar}"
