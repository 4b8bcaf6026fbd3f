from collections import Counter

import pytest

from foxapple.apples import puzzles as apples
from foxapple.duet import puzzles as duet
from foxapple.duet.rules.cards import card_name
from foxapple.locales import LANGUAGES, say
from foxapple.paper.worksheet import choose
from tests.paper.reading import pages, squeezed

SEED = 3
URL = "https://school.example"


def test_a_seed_chooses_the_puzzles_that_it_always_has():
    puzzles = choose(apples, 6, None, None, SEED)
    assert " ".join(puzzle.id for puzzle in puzzles) == "1-571 1-344 2-188 2-100 3-183 3-566"
    assert puzzles != choose(apples, 6, None, None, SEED + 1)
    assert [puzzle.grade for puzzle in choose(duet, 4, None, 1, SEED)] == [1] * 4


@pytest.mark.parametrize("idea", apples.IDEAS)
def test_a_worksheet_has_six_different_puzzles_of_its_idea(idea):
    puzzles = choose(apples, 6, idea, 1, SEED)
    assert (
        [puzzle.idea for puzzle in puzzles]
        == [idea] * len({one.id for one in puzzles})
        == [idea] * 6
    )


def test_a_higher_grade_is_harder():
    easy, hard = ([one.rating for one in choose(apples, 6, "hare", n, SEED)] for n in (1, 3))
    assert max(easy) < min(hard)


@pytest.mark.parametrize(("lang", "idea"), [*zip(LANGUAGES, (None, "owl", "fox"), strict=True)])
def test_answers_are_whole_and_only_on_the_teachers_page(lang, idea):
    grade = 3 if idea else None
    options = {"lang": lang, "paper": "letter", "idea": idea, "grade": grade, "seed": SEED}
    questions, answers = pages("puzzles", public_url=URL, **options)
    puzzles = choose(apples, 6, idea, grade, SEED)
    assert questions.links == [f"{URL}/#/printed/apples/{puzzle.id}" for puzzle in puzzles]
    for puzzle in puzzles:
        state, line = puzzle.record.state, ""
        for move in puzzle.line:
            token = state.cells[state.squares.index(move.removeprefix("@"))]
            state = state.play(move)
            if move.startswith("@"):
                line += say(lang, "paper.puzzles.dog-to", square=move[1:])
            elif state.dog_to_move:
                line += f"{move}:"
            else:
                line += f"{move}:{say(lang, f'token.{token[0]}', count=int(token[1]))}"
        line += say(lang, f"paper.puzzles.{state.result.reason}")
        assert squeezed(line) in squeezed(answers.text)
        assert puzzle.line[0] not in questions.text
    cells = Counter(cell[0] for puzzle in puzzles for cell in puzzle.record.state.cells if cell)
    drawn = Counter(picture.name for picture in answers.pictures)
    assert (drawn["picker"], drawn["apple-g"], drawn["apple-r"]) == (6, cells["g"], cells["r"])


@pytest.mark.parametrize(("lang", "idea"), [*zip(LANGUAGES, ("edge", "gift", "den"), strict=True)])
def test_a_duet_worksheet_shows_both_hands_and_every_gem_and_answers_with_the_lead(lang, idea):
    questions, answers = pages("duet-puzzles", lang=lang, paper="letter", idea=idea, seed=SEED)
    states = [puzzle.record.state for puzzle in choose(duet, 4, idea, None, SEED)]
    suits = Counter(card[0] for one in states for card in (*sum(one.hands, ()), one.decree))
    drawn = Counter(picture.name for picture in questions.pictures)
    assert {suit: drawn[f"suit-{suit}"] for suit in suits} == suits
    assert drawn["gem"] == sum(sum(one.path.gems) for one in states)
    for puzzle in choose(duet, 4, idea, None, SEED):
        name, card = puzzle.line[0].split()
        lead = squeezed(say(lang, "event.duet.play", name=name, card=card_name(card)))
        assert lead in squeezed(answers.text) and lead not in squeezed(questions.text)
