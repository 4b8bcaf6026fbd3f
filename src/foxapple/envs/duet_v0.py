"""The Fox in the Forest Duet as a PettingZoo AEC environment."""

from __future__ import annotations

from foxapple.envs.aec import Env, make_env

__all__ = ["env", "raw_env"]


def env(*, first: str = "A", render_mode: str | None = None, **options: object) -> Env:
    """The options are `gem_reward`, and those of `foxapple.duet.deal`."""
    return make_env("duet", first=first, render_mode=render_mode, **options)


raw_env = env
