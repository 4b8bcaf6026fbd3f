"""The sheets of 22 Apples."""

from functools import partial

from foxapple.apples.paper.figures import RULEBOOK, with_faces
from foxapple.apples.paper.game_set import draw_set
from foxapple.apples.paper.pencil import MAX_PAIRS, draw_games, fair_deals
from foxapple.apples.paper.puzzles import WORKSHEET
from foxapple.apples.rules.dealing import read_faces
from foxapple.apples.rules.orchard import BROWN_FACES
from foxapple.paper.rules import draw_aid, draw_rules
from foxapple.paper.sheets import GamePaper, read_count

PAPER = GamePaper(
    sheets={
        "apples": lambda options, seed: partial(draw_set, faces=options.get("faces", BROWN_FACES)),
        "apples-aid": lambda options, seed: partial(draw_aid, book=RULEBOOK),
        "apples-pencil": lambda options, seed: partial(
            draw_games,
            deals=fair_deals(options.get("pairs", 1), seed),
            url=options.get("public_url"),
        ),
        "apples-rules": lambda options, seed: partial(
            draw_rules, book=with_faces(RULEBOOK, options.get("faces", BROWN_FACES))
        ),
        "puzzles": WORKSHEET.prepare,
    },
    options={"faces": read_faces, "pairs": partial(read_count, "pairs", MAX_PAIRS)},
    handouts=("apples-pencil", "puzzles"),
    vivid=("apple-g", "apple-r"),
)
