"""Every step of every lesson, held to the rules along every path that a learner can take."""

import re

import pytest

from foxapple.apples.solver import open_search
from foxapple.core.errors import IllegalMoveError
from foxapple.core.lessons import follow
from foxapple.duet.rules.cards import card_name
from foxapple.games import GAMES, game_part
from foxapple.locales import LANGUAGES, Message, catalogue

LESSONS = {
    f"{name} {topic}": lesson
    for name in ("apples", "duet")
    for topic, lesson in game_part(GAMES[name], "lessons").LESSONS.items()
}


def paths(progress):
    yield progress
    if progress.index + 1 < len(progress.lesson.steps):
        for answer in progress.solutions if progress.step.goal else [""]:
            yield from paths(progress.answer(answer))


def at(name, number):
    found = [each for each in paths(follow(LESSONS[name])) if each.index + 1 == number]
    assert found
    return found


def misses(name):
    for progress in paths(follow(LESSONS[name])):
        for move in progress.state.view("A").legal if progress.step.goal else ():
            if move not in progress.solutions:
                yield progress, move, progress.answer(move)


def numbers(message, lang="en"):
    return [int(n) for n in re.findall(r"(?<![a-e\d])\d+", message.text(lang))]


def spaces(message):
    """The spaces of the path that a text names, as records number them."""
    named = re.findall(r"space (\d)( on your side)?|the start", message.text())
    return tuple(int(steps or 0) * (-1 if own else 1) for steps, own in named)


@pytest.mark.parametrize("name", LESSONS)
def test_every_path_is_legal_and_ends_in_a_win(name):
    lesson = LESSONS[name]
    for progress in paths(follow(lesson)):
        assert GAMES[progress.record.game].warnings(progress.record.start) == []
        assert bool(progress.solutions) == bool(progress.step.goal), progress.text
        for move in progress.solutions:
            assert len(progress.answer(move).shown) == 1 + len(progress.step.replies)
    assert all("A" in end.state.result.winners for end in at(name, len(lesson.steps)))
    assert f"{lesson.key}.{len(lesson.steps) + 1}" not in catalogue("en")


@pytest.mark.parametrize("name", LESSONS)
def test_every_language_gives_the_same_numbers(name):
    texts = [progress.text for progress in paths(follow(LESSONS[name]))]
    for text in texts + [missed.miss for _, _, missed in misses(name)]:
        assert len({tuple(sorted(numbers(text, lang))) for lang in LANGUAGES}) == 1, text


@pytest.mark.parametrize("name", LESSONS)
def test_a_miss_changes_nothing_and_an_illegal_move_is_refused(name):
    for progress, _, missed in misses(name):
        assert (missed.index, missed.record) == (progress.index, progress.record)
    for progress in paths(follow(LESSONS[name])):
        with pytest.raises(IllegalMoveError):
            progress.answer("A resign")


def token(state, square):
    return state.cells[state.squares.index(square)]


def ending(state):
    return state.result and (state.result.winner, state.result.reason)


def trapped(state):
    return not state.result and {ending(state.play(m)) for m in state.legal()} == {
        ("A", "overflow")
    }


APPLES_ASKS = {
    2: lambda state, move: token(state, move) == "g5",
    3: lambda state, move: token(state, move) == "r5",
    5: lambda state, move: max(state.play(move).baskets[0]) <= 11,
    6: lambda state, move: trapped(state.play(move)),
    7: lambda state, move: ending(state.play(move)) == ("A", "stranded"),
    8: lambda state, move: state.play(move).baskets[0] == (11, 11),
}


@pytest.mark.parametrize("number", APPLES_ASKS)
def test_apples_accepts_just_the_takes_that_do_what_it_asks(number):
    for progress in at("apples basics", number):
        state = progress.state
        assert progress.solutions == [m for m in state.legal() if APPLES_ASKS[number](state, m)]
        for move in progress.solutions if number >= 5 else ():
            assert open_search(state).value(state.play(move), "A") > 0


def test_what_the_apples_lesson_says_of_the_board_is_so():
    careful, trap, caught, exact, end = (at("apples basics", n)[0] for n in range(5, 10))
    assert tuple(numbers(careful.text)) == careful.state.baskets[0]
    assert len(careful.solutions) == 1
    assert tuple(numbers(trap.text)) == trap.state.baskets[1]
    assert ending(caught.shown[-1]) == ("A", "overflow")
    assert sum(caught.state.baskets[0]) > sum(caught.state.baskets[1])
    assert tuple(numbers(exact.text)[:2]) == exact.state.baskets[0]
    assert end.state.result.reason == "exact"


def test_a_wrong_take_is_told_what_would_happen():
    kinds = set()
    for progress, move, missed in misses("apples basics"):
        after, words = progress.state.play(move), missed.miss.text()
        kinds.add(missed.miss.key)
        assert ("lose at once" in words) == (ending(after) == ("B", "overflow"))
        if after.result:
            assert numbers(missed.miss)[1] == max(after.baskets[0]) > 11
            continue
        assert tuple(numbers(missed.miss)[1:3]) == after.baskets[0]
        if square := missed.miss.params.get("square"):
            assert max(after.play(square).baskets[1]) <= 11
            assert numbers(missed.miss)[3] == int(token(after, square)[1])
        wins = any((ending(after.play(reply)) or "A")[0] == "B" for reply in after.legal())
        assert ("and win!" in words) == wins
    assert len(kinds) >= 2


def trick_ends(state):
    """Every way in which the coach can finish the trick."""
    if not state.trick or state.to_act != ("B",):
        return [state]
    return [end for move in state.legal() for end in trick_ends(state.play(move))]


@pytest.mark.parametrize(
    ("name", "number", "space"),
    [("basics", 6, 1), ("basics", 10, -2), ("abilities", 3, 2), ("abilities", 5, -1),
     ("abilities", 9, 0)],
)  # fmt: skip
def test_the_duet_accepts_every_move_that_surely_reaches_the_space_named(name, number, space):
    for progress in at(f"duet {name}", number):
        state = progress.state
        assert space in spaces(progress.text) and state.path.gems_at(space)
        sure = [
            move
            for move in state.legal()
            if all(
                end.path.gems_at(space) < state.path.gems_at(space) and end.path.marker == space
                for end in trick_ends(state.play(move))
            )
        ]
        assert progress.solutions == sure
    assert at("duet basics", 6)[0].solutions == ["A S6", "A S8"]


@pytest.mark.parametrize("name", ["duet basics", "duet abilities"])
def test_a_card_that_the_duet_names_is_the_one_that_it_accepts(name):
    pointed = [each for each in paths(follow(LESSONS[name])) if each.step.point]
    for progress in pointed:
        (move,) = progress.solutions
        assert card_name(move.split()[-1]).text() in progress.text.text()
    assert pointed


def test_what_the_duet_lessons_say_of_the_board_is_so():
    def facts(name, number):
        states = [progress.state for progress in at(f"duet {name}", number)]
        return {(s.path.marker, sum(s.path.gems), s.path.tiles, s.decree, *s.trick) for s in states}

    assert facts("basics", 4) == {(-2, 5, 3, "S4")}
    assert facts("basics", 5) == {(1, 4, 3, "S4", "R6")}
    assert facts("basics", 6) == {(3, 3, 3, "S4", "R8")}
    assert not any(card[0] == "R" for card in at("duet basics", 6)[0].state.hand("A"))
    assert facts("basics", 7) == {(1, 2, 3, "S4")}
    assert {tuple(each.solutions) for each in at("duet basics", 7)} == {("A S10",)}
    assert facts("basics", 9) == {(0, 1, 2, "S4")}
    assert facts("abilities", 1) == {(0, 5, 3, "S4")}
    assert facts("abilities", 3) == {(0, 5, 3, "S4", "D8", "D1")}
    assert facts("abilities", 5) == {(2, 4, 3, "S4", "D10", "D5")}
    assert facts("abilities", 9) == {(2, 2, 3, "R2", "D9")}


@pytest.mark.parametrize("name", ["duet basics", "duet abilities"])
def test_a_wrong_card_is_told_a_trick_that_can_really_happen(name):
    told = 0
    for progress, move, missed in misses(name):
        if walk := missed.miss.params.get("walk"):
            before, possible = progress.state, set()
            for end in trick_ends(before.play(move)):
                news = {event.kind: event for event in end.events[len(before.events) :]}
                if trick := news.get("trick"):
                    kind = next((k for k in ("off", "gem", "move") if k in news), "choice")
                    space = (end.path.marker,) if kind in ("gem", "move") else ()
                    cards = frozenset(card_name(card).text() for card in trick.cards)
                    possible.add((trick.seat, cards, kind.replace("move", "empty"), space))
            cards = frozenset(missed.miss.params[whose].text() for whose in ("card", "mine"))
            winner = "A" if missed.miss.key.endswith("won") else "B"
            assert (winner, cards, walk.key.split(".")[-1], spaces(walk)) in possible
            told += 1
    assert told > 20


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_abilities_lesson_names_real_buttons_and_leads_to_a_game_with_abilities(lang):
    words = at("duet abilities", 12)[0].text.text(lang)
    assert Message("ruleset.full").text(lang) in words
    assert Message("page.lesson.play").text(lang) in words
    assert LESSONS["duet abilities"].options == {"rules": "full"}
