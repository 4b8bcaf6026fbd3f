"""22 Apples as a PettingZoo AEC environment."""

from __future__ import annotations

from foxapple.envs.aec import Env, make_env

__all__ = ["env", "raw_env"]


def env(*, first: str = "A", render_mode: str | None = None, **options: object) -> Env:
    """The options are those of `foxapple.apples.deal`: `dog`, `long`, `rotten`, `faces`."""
    return make_env("apples", first=first, render_mode=render_mode, **options)


raw_env = env
