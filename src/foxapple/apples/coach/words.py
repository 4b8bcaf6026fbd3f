"""Builds the coach's messages from the catalogue's sentences."""

from __future__ import annotations

from foxapple.apples.coach.board import token_on
from foxapple.apples.rules.orchard import token_name
from foxapple.apples.rules.state import State
from foxapple.locales import Message, Param

PREFIX = "coach.apples."


def words(key: str, **params: Param) -> Message:
    return Message(PREFIX + key, params)


def joined(first: Message, second: Message) -> Message:
    return words("both", first=first, second=second)


def first_key(reason: Message) -> str:
    """Return the key of a reason's first sentence, as it was passed to `words`."""
    first = reason.params.get("first")
    return (first if isinstance(first, Message) else reason).key.removeprefix(PREFIX)


def piece(state: State, move: str) -> Message:
    """Name the token that a move takes or guards, such as "3 green apples on c3"."""
    square = move.removeprefix("@")
    return words("piece", token=token_name(token_on(state, square)), square=square)


def move_name(state: State, move: str) -> Message:
    """Name a move, such as "taking 3 green apples from c3"."""
    return words("move.dog" if state.dog_to_move else "move.take", **piece(state, move).params)


def outcome_name(value: int) -> str:
    """Return the part of a key that stands for a value, whatever its points."""
    return "win" if value > 0 else "loss" if value < 0 else "draw"
