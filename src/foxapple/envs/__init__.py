"""The games for reinforcement learning and game-theory research; see docs/environments.md.

`aec` and the ``NAME_v0`` modules need the ``pettingzoo`` extra, and `spiel` the ``openspiel`` one.
"""
