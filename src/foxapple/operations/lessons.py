"""The operation behind a lesson's screen. It keeps nothing: the page sends every answer so far."""

from __future__ import annotations

from typing import TypedDict

from foxapple.core.errors import NotFoundError
from foxapple.core.lessons import follow
from foxapple.core.parsing import Json, read_number
from foxapple.core.state import ViewJson
from foxapple.games import game_part, get_game
from foxapple.locales import Message, MessageJson
from foxapple.operations.caller import Caller
from foxapple.operations.registry import operation


class LessonStepJson(TypedDict):
    title: MessageJson
    number: int
    total: int
    text: MessageJson
    shown: list[ViewJson]
    """The board after the last answer and each reply to it."""
    view: ViewJson
    solutions: list[str]
    """The moves that pass this step. With none, an empty answer does."""
    point: bool
    miss: MessageJson | None
    options: Json


@operation("POST", "games/{game}/lessons/{topic}")
def follow_lesson(
    caller: Caller, game: str, topic: str, answers: list[str] | None = None
) -> LessonStepJson:
    """Return the step that the answers lead to, as the learner's seat sees it."""
    part = game_part(get_game(game), "lessons")
    if part is None or topic not in part.LESSONS:
        raise NotFoundError("error.http.missing")
    lesson, answers = part.LESSONS[topic], answers or []
    read_number("answers", len(answers), 0, len(lesson.steps))
    progress = follow(lesson, answers)
    return {
        "title": Message(lesson.key).to_json(),
        "number": progress.index + 1,
        "total": len(lesson.steps),
        "text": progress.text.to_json(),
        "shown": [state.view("A").to_json() for state in progress.shown],
        "view": progress.state.view("A").to_json(),
        "solutions": progress.solutions,
        "point": progress.step.point,
        "miss": progress.miss.to_json() if progress.miss else None,
        "options": lesson.options,
    }
