"""How the `medium` and `expert` bots think. Private; the first search loads Numba.

`position` turns a seat's view into records (`layout`) that the kernels read: the rules
(`engine`), a fitted value of the board (`value`), a fitted `policy` and its rollouts
over guessed hands (`rollouts`). `analysis` spends a budget of them on one decision.

The expert deals its partner up to 1,200 hands that the rules allow, and weighs each by how likely
the partner's choices were in each style (`beliefs`). Every move is played out against the same
guesses, and moves that fall clearly behind drop out, until one is left or the budget is spent.
With four to eight cards left and no abilities, it also tries each option of its own next choices,
and races the best three moves again. The forest's end is chosen by the value alone.
"""
