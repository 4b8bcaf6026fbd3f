"""22 Apples as a PettingZoo AEC environment."""

from __future__ import annotations

from typing import Any

from foxapple.apples.env.coding import ApplesCoding
from foxapple.envs.aec import Env
from foxapple.games import get_game

__all__ = ["env", "raw_env"]


def env(*, first: str = "A", render_mode: str | None = None, **options: Any) -> Env:
    """The options are those of `foxapple.apples.deal`: `dog`, `long`, `rotten`, `faces`."""
    game = get_game("apples")
    checked = game.read_options(options)
    return Env(game, checked, ApplesCoding(checked), first, render_mode)


raw_env = env
