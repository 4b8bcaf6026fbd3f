"""The Duet's lessons: the game with plain cards, and the five abilities."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from foxapple.core.lessons import Lesson, Step
from foxapple.duet.rules.cards import DECK, card_name, rank
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.outcome import Event
from foxapple.duet.rules.state import State
from foxapple.locales import Message

Goal: TypeAlias = Callable[[State, State], bool]

# The learner's hand, the coach's hand and the decree.
_BASICS = "D8 R1 R4 S6 S10 D10 S8 D7 D9 S9 D5  D4 R10 R6 R8 S1 D1 S3 R2 R3 D2 R5  S4"
_ABILITIES = "D8 D10 R3 R2 R6 S7 D4 D6 S8 S10 R10  D1 D5 R4 D9 R8 S6 S1 S2 R1 R5 D2  S4"


def _deal(rules: str, gems: str, lowest: int, cards: str) -> State:
    """Return a first state. `gems` has a digit for each space, from the `lowest` up."""
    dealt = tuple(dict.fromkeys([*cards.split(), *DECK]))
    spaces = {str(space): count for space, count in enumerate(gems, lowest)}
    options = {"rules": rules, "board": {"score": 0, "tiles": 3, "spaces": spaces}}
    return State.begin(Options.read(options), "A", (dealt,) * 3)


def _news(before: State, after: State) -> tuple[Event, ...]:
    return after.events[len(before.events) :]


def _does(kind: str, target: str) -> Goal:
    """Return the goal of a step whose words name one card or one seat."""

    def done(before: State, after: State) -> bool:
        event = _news(before, after)[0]
        return event.kind == kind and target in (event.target, *event.cards[:1])

    return done


def _gathers(space: int) -> Goal:
    return lambda before, after: Event("gem", space=space) in _news(before, after)


def _follows_suit(before: State, after: State) -> bool:
    return _news(before, after)[0].cards[0][0] == before.trick[0][0]


def _consequence(state: State, move: str, replies: tuple[str, ...]) -> Message:
    """Say how the trick would go after a move, as far as the learner's next choice."""
    _, kind, target = parse_move(move)
    after = state.play(move)
    if kind == "foxes":
        return Message.of("learn.duet.miss.foxes")
    if kind == "give":
        return Message.of("learn.duet.miss.give", card=card_name(target))
    if kind in ("swap", "keep"):
        suit = Message(f"suit.{after.decree[0]}")
        return Message.of("learn.duet.miss.decree", card=card_name(after.decree), suit=suit)
    if kind == "move":
        return _walk(_news(state, after))
    if after.phase in ("foxes", "give"):
        name, text = Message(f"ability.{rank(target)}"), Message(f"ability.{rank(target)}.text")
        return Message.of("learn.duet.miss.ability", card=card_name(target), name=name, text=text)
    while after.trick and after.to_act == ("B",):
        after = after.play(_reply(after, replies))
    news = _news(state, after)
    trick = next(event for event in news if event.kind == "trick")
    mine = card_name(next(card for card in trick.cards if card != target))
    key = "learn.duet.miss.won" if trick.seat == "A" else "learn.duet.miss.lost"
    return Message.of(key, card=card_name(target), mine=mine, walk=_walk(news))


def _reply(state: State, replies: tuple[str, ...]) -> str:
    """Return the coach's planned move if it is legal, or else one that raises no new question."""
    planned = [reply for reply in replies if reply in state.legal()]
    plain = [move for move in state.legal() if state.play(move).phase not in ("foxes", "give")]
    return (planned or plain or state.legal())[0]


def _walk(news: tuple[Event, ...]) -> Message:
    events = {event.kind: event for event in news}
    if "off" in events:
        return Message.of("learn.duet.miss.off")
    if "move" not in events:
        return Message.of("learn.duet.miss.choice")
    key = "learn.duet.miss.gem" if "gem" in events else "learn.duet.miss.empty"
    space = events["move"].space or 0
    side = "start" if not space else "yours" if space < 0 else "mine"
    return Message.of(key, space=Message.of(f"learn.duet.space.{side}", steps=abs(space)))


LESSONS: dict[str, Lesson[State]] = {
    "basics": Lesson(
        "learn.duet.basics",
        (
            Step(start=_deal("basic", "12002010", -3, _BASICS)),
            Step(),
            Step(_does("play", "D8"), ("B D4",), point=True),
            Step(_does("play", "R1"), ("B R10", "B R6"), point=True),
            Step(_follows_suit, ("B R8",)),
            Step(_gathers(1)),
            Step(_does("play", "S10"), ("B S1",)),
            Step(_does("play", "D10"), ("B D1",), point=True),
            Step(),
            Step(_gathers(-2), ("B S3",)),
            Step(),
        ),
        _consequence,
        {"rules": "basic"},
    ),
    "abilities": Lesson(
        "learn.duet.abilities",
        (
            Step(start=_deal("full", "001110200", -4, _ABILITIES)),
            Step(_does("play", "D8"), ("B D1",), point=True),
            Step(_gathers(2)),
            Step(_does("play", "D10"), ("B D5",), point=True),
            Step(_gathers(-1)),
            Step(_does("play", "R3"), point=True),
            Step(_does("foxes", "A")),
            Step(_does("swap", "R2"), ("B R4", "B D9"), point=True),
            Step(_gathers(0)),
            Step(_does("play", "S7"), point=True),
            Step(_does("give", "S4"), ("B give R8", "B S6"), point=True),
            Step(labels={"play": "page.lesson.play", "full": "ruleset.full"}),
        ),
        _consequence,
        {"rules": "full"},
    ),
}
