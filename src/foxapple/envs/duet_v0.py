"""The Fox in the Forest Duet as a PettingZoo AEC environment."""

from __future__ import annotations

from typing import Any

from foxapple.duet.env.coding import DuetCoding
from foxapple.envs.aec import Env
from foxapple.games import get_game

__all__ = ["env", "raw_env"]


def env(*, first: str = "A", render_mode: str | None = None, **options: Any) -> Env:
    """The options are those of `foxapple.duet.deal`: `rules`, `level`, switches, `board`."""
    game = get_game("duet")
    checked = game.read_options(options)
    return Env(game, checked, DuetCoding(), first, render_mode)


raw_env = env
