"""Both games for reinforcement learning and game-theory research; see docs/environments.md.

`apples_v0` and `duet_v0` need the ``pettingzoo`` extra, and `spiel` the ``openspiel`` extra.
"""
