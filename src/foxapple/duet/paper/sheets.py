"""The Duet's sheets: the rules and the player aid of each rule set."""

from functools import partial

from foxapple.duet.paper.figures import rulebook
from foxapple.paper.rules import draw_aid, draw_rules
from foxapple.paper.sheets import GamePaper

PAPER = GamePaper(
    {
        "duet-aid": lambda options, seed: partial(draw_aid, book=rulebook("basic")),
        "duet-aid-full": lambda options, seed: partial(draw_aid, book=rulebook("full")),
        "duet-rules": lambda options, seed: partial(draw_rules, book=rulebook("basic")),
        "duet-rules-full": lambda options, seed: partial(draw_rules, book=rulebook("full")),
    }
)
