"""Any game's worksheet: a page of puzzles for the pupil, and a page of answers for the teacher."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, cast

from foxapple.core.chance import Chance
from foxapple.core.parsing import Json, read_choice
from foxapple.core.puzzles import Puzzle, Puzzles
from foxapple.games import game_part, get_game
from foxapple.paper import art, columns, rules
from foxapple.paper.columns import Text
from foxapple.paper.links import link
from foxapple.paper.pen import Box, Pen

RATINGS = {1: 800, 2: 1200, 3: 1600}
"""By grade: the rating that a worksheet's drills lie around."""

_SPREAD = 120
_NUMBERS = range(1, 1000)
_CODE = 19.0


class Worksheet(NamedTuple):
    """How a game lays out its puzzles."""

    book: rules.Rulebook
    grid: tuple[int, int]
    """How many puzzles go across and down."""
    intro: Callable[[Pen, Sequence[Puzzle]], str]
    """Returns the task, and the rules that these puzzles need."""
    title: Callable[[Pen, Puzzle], str]
    question: Callable[[Pen, Box, Puzzle], None]
    """It leaves the lower right corner free for the square code."""
    answer: Callable[[Pen, Box, Puzzle], None]

    def prepare(self, options: Json, seed: int | None) -> Callable[[Pen], None]:
        """Choose the puzzles, and return what draws them."""
        idea, count = options.get("idea"), self.grid[0] * self.grid[1]
        source = cast(Puzzles, game_part(get_game(self.book.game), "puzzles"))
        idea = idea and read_choice("idea", idea, source.IDEAS)
        puzzles = choose(source, count, idea, options.get("grade"), seed)
        return partial(_draw, sheet=self, puzzles=puzzles, idea=idea, url=options.get("public_url"))


def choose(
    source: Puzzles, count: int, idea: str | None, grade: int | None, seed: int | None
) -> list[Puzzle]:
    """Return drills of an idea, or else numbered puzzles, of one grade or of all, easiest first."""
    chance = Chance(seed, "paper")
    grades = [grade or 1 + index * len(RATINGS) // count for index in range(count)]
    if not idea:
        return [
            source.make_puzzle(each, number)
            for each in sorted(set(grades))
            for number in chance.shuffled(_NUMBERS)[: grades.count(each)]
        ]
    drills: dict[str, Puzzle] = {}
    for each in grades:
        rating = RATINGS[each] - _SPREAD + chance.below(2 * _SPREAD)
        drill = source.find_drill(idea, rating, drills)
        drills[drill.id] = drill
    return sorted(drills.values(), key=lambda drill: drill.rating)


def _draw(
    pen: Pen, sheet: Worksheet, puzzles: Sequence[Puzzle], idea: str | None, url: str | None
) -> None:
    stage = f"journey.{sheet.book.game}.{idea}"
    task = Text(sheet.intro(pen, puzzles), lead_in=idea and pen.say(f"{stage}.idea"))
    for page, intro in (("title", task), ("answers", Text(pen.say("paper.puzzles.key")))):
        heading = [pen.say(f"paper.puzzles.{page}"), idea and pen.say(f"{stage}.drill")]
        room = rules.banner(pen, sheet.book, " · ".join(filter(None, heading)))
        (written,) = columns.fit([intro], [room._replace(height=24)], largest=9.5)
        columns.draw(pen, written)
        rows = room.below(written[-1].box.height + 3).rows(sheet.grid[1], 3)
        places = [place for row in rows for place in row.columns(sheet.grid[0], 3)]
        for index, (puzzle, place) in enumerate(zip(puzzles, places, strict=True), 1):
            pen.box(place, edge=art.SAND, radius=3, weight=0.4)
            inside, title = place.inset(3), f"{index}. {sheet.title(pen, puzzle)}"
            pen.label(inside._replace(height=4), title, 11, art.DEEP, left=True)
            (sheet.question if intro is task else sheet.answer)(pen, inside.below(5), puzzle)
            if url and intro is task:
                corner = Box(inside.right - _CODE, inside.bottom - _CODE, _CODE, _CODE)
                pen.code(corner, link(url, "printed", sheet.book.game, puzzle.id))
        pen.end_page(pen.say("paper.puzzles.codes", url=url) if url else heading[0] or "")
