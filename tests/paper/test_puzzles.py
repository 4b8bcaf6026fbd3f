from collections import Counter

import pytest

from foxapple.apples import State
from foxapple.apples.paper.puzzles import choose
from foxapple.locales import LANGUAGES, say
from tests.paper.reading import pages, squeezed

SEED = 3


def test_a_seed_chooses_two_puzzles_of_each_grade():
    puzzles = choose(SEED)
    assert [puzzle.grade for puzzle in puzzles] == [1, 1, 2, 2, 3, 3]
    assert len({puzzle.position for puzzle in puzzles}) == 6
    assert puzzles == choose(SEED) != choose(SEED + 1)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_answers_are_whole_and_only_on_their_own_page(lang):
    questions, answers = pages("puzzles", lang=lang, paper="letter", seed=SEED)
    for puzzle in choose(SEED):
        state, line = State.parse(puzzle.position), ""
        for move in puzzle.line:
            colour, count = state.cells[state.squares.index(move)]
            line += f"{move}:{say(lang, f'token.{colour}', count=int(count))}"
            state = state.play(move)
        line += say(lang, f"paper.puzzles.{state.result.reason}")
        assert squeezed(line) in squeezed(answers.text)
        assert puzzle.line[0] not in questions.text
        assert str(puzzle.number) in questions.text


def test_every_token_of_every_puzzle_is_drawn():
    answers = pages("puzzles", lang="en", paper="letter", seed=SEED)[1]
    cells = [cell for puzzle in choose(SEED) for cell in State.parse(puzzle.position).cells]
    drawn = Counter(picture.name for picture in answers.pictures)
    assert drawn["picker"] == 6
    for colour in "gr":
        assert drawn[f"apple-{colour}"] == sum(cell[0] == colour for cell in cells if cell)
