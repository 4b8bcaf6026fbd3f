"""The Duet's sheets: each rule set's rules and player aid, and a worksheet."""

from functools import partial

from foxapple.duet.paper.figures import rulebook
from foxapple.duet.paper.puzzles import WORKSHEET
from foxapple.paper.rules import draw_aid, draw_rules
from foxapple.paper.sheets import GamePaper

PAPER = GamePaper(
    {
        "duet-aid": lambda options, seed: partial(draw_aid, book=rulebook("basic")),
        "duet-aid-full": lambda options, seed: partial(draw_aid, book=rulebook("full")),
        "duet-puzzles": WORKSHEET.prepare,
        "duet-rules": lambda options, seed: partial(draw_rules, book=rulebook("basic")),
        "duet-rules-full": lambda options, seed: partial(draw_rules, book=rulebook("full")),
    },
    handouts=("duet-puzzles",),
)
