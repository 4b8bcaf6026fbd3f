"""How the `medium` and `expert` bots think. Private; the first search loads Numba.

`position` turns a seat's view into records (`layout`) that the kernels read: the rules
(`engine`), a fitted value of the board (`value`), a fitted `policy` and its rollouts
over guessed hands (`rollouts`). `analysis` spends a budget of them on one decision.
"""
