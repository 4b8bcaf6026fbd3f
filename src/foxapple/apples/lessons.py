"""The lesson of 22 Apples. Its later positions come from real games."""

from __future__ import annotations

from collections.abc import Callable

from foxapple.apples.rules.orchard import token_name
from foxapple.apples.rules.state import State
from foxapple.core.lessons import Lesson, Step
from foxapple.locales import Message

_OPENING = "g3,r2,g3,r1,r5/r1,g5,r3,g1,g2/r5,g1,P,g5,r3/g5,r5,g2,r2,g1/r3,g3,r1,g5,r5 0,0 0,0"
_CAREFUL = "g2,g1,g5,r5,./g3,r1,P,r5,r5/.,.,.,r2,./.,.,.,g3,./.,.,.,g5,. 9,8 8,10"
_TRAP = "r3,.,r5,.,./.,.,.,g5,g5/.,.,.,r5,r2/r1,.,.,.,g5/P,g3,.,r3,. 10,8 8,9"
_STRANDED = ".,g5,r2,.,r1/r5,g1,.,.,r5/.,g5,.,.,r5/.,.,.,.,g3/.,.,.,r1,P 11,9 11,8"
_EXACT = "r3,r2,r5,g3,r1/.,.,.,r5,./.,.,g2,.,./g3,r3,r1,g3,P/g5,.,g1,.,. 11,8 8,8"


def _position(text: str) -> State:
    return State.parse(f"{text} A -")


def _takes(token: str) -> Callable[[State, State], bool]:
    return lambda before, after: after.events[len(before.events)].token == token


def _wins(reason: str) -> Callable[[State, State], bool]:
    return lambda _, after: bool(
        after.result and (after.result.winner, after.result.reason) == ("A", reason)
    )


def _fits(before: State, after: State) -> bool:
    return not before.overflows(after.events[-1].square or "")


def _traps(before: State, after: State) -> bool:
    left = before.play(after.events[len(before.events)].square or "")
    return not left.result and all(map(left.overflows, left.legal()))


def _consequence(state: State, move: str, replies: tuple[str, ...]) -> Message:
    """Say what a take does to the learner's baskets, and what it leaves for the coach."""
    after = state.play(move)
    token, (green, red) = token_name(after.events[-1].token or ""), after.baskets[0]
    if state.overflows(move):
        return Message.of("learn.apples.miss.overflow", token=token, total=max(green, red))
    taken = Message.of("learn.apples.miss.take", token=token, green=green, red=red)
    fitting = [reply for reply in after.legal() if not after.overflows(reply)]
    if not fitting:
        return taken
    winning = [
        reply for reply in fitting if (end := after.play(reply).result) and end.winner == "B"
    ]
    square = (winning or fitting)[0]
    answer = token_name(after.play(square).events[-1].token or "")
    key = "learn.apples.miss.reply-wins" if winning else "learn.apples.miss.reply"
    return Message.of(key, taken=taken, token=answer, square=square)


LESSONS: dict[str, Lesson[State]] = {
    "basics": Lesson(
        "learn.apples.basics",
        (
            Step(start=_position(_OPENING)),
            Step(_takes("g5"), ("d1",), point=True),
            Step(_takes("r5"), ("e2",)),
            Step(),
            Step(_fits, start=_position(_CAREFUL)),
            Step(_traps, ("a1",), start=_position(_TRAP)),
            Step(_wins("stranded"), start=_position(_STRANDED)),
            Step(_wins("exact"), start=_position(_EXACT)),
            Step(),
        ),
        _consequence,
    )
}
