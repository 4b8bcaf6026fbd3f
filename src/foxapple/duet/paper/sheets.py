"""The Duet's sheets: the rules of each rule set."""

from functools import partial

from foxapple.duet.paper.figures import BASIC, FULL
from foxapple.paper.rules import draw_rules
from foxapple.paper.sheets import GamePaper

PAPER = GamePaper(
    {
        "duet-rules": lambda options, seed: partial(draw_rules, book=BASIC),
        "duet-rules-full": lambda options, seed: partial(draw_rules, book=FULL),
    }
)
