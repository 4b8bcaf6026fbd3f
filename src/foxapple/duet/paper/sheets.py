"""The Duet's one sheet, its rules."""

from functools import partial

from foxapple.duet.paper.figures import RULEBOOK
from foxapple.paper.rules import draw_rules
from foxapple.paper.sheets import GamePaper

PAPER = GamePaper({"duet-rules": lambda options, seed: partial(draw_rules, book=RULEBOOK)})
