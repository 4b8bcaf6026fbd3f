"""Why the coach likes or dislikes a move. Every sentence is checked before it is said."""

from __future__ import annotations

from typing import TYPE_CHECKING

from foxapple.apples.bots.strategy import safe_takes
from foxapple.apples.rules.orchard import GOAL, token_name
from foxapple.apples.rules.state import State
from foxapple.core.seats import other
from foxapple.locales import Message, Param

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search


def words(key: str, **params: Param) -> Message:
    return Message(f"coach.apples.{key}", params)


def joined(first: Message, second: Message | None) -> Message:
    return words("both", first=first, second=second) if second else first


def move_name(state: State, move: str) -> Message:
    """A move in words, such as "taking 3 green apples from c3"."""
    square = move.removeprefix("@")
    return words("move.dog" if state.dog_to_move else "move.take", **_token_on(state, square))


def why(search: Search, state: State, move: str) -> Message:
    """For one of the expert's moves: something to see on the board, then how the game stands."""
    after = state.play(move)
    if after.result:
        return words(_ending(state, after))
    fact = _about_dog if state.dog_to_move else _about_take
    return joined(fact(search, state, move), _outlook(search, state, after))


def fault(search: Search, state: State, move: str) -> Message | None:
    """What is wrong with a move that lost value, where one look at the board can show it."""
    after = state.play(move)
    if after.result:
        return words(f"fault.{after.result.reason}")
    if not state.dog_to_move and (exact := _exact_takes(state)):
        return words("fault.missed", **_token_on(state, exact[0]))
    if after.dog_to_move or search.value(after, state.turn) >= 0:
        return None
    if exact := _exact_takes(after):
        return words("fault.allows", **_token_on(after, exact[0]))
    for reply in after.legal():
        if any(map(_cornered, _handed_over(after.play(reply)))):
            return words("fault.cornered", **_token_on(after, reply))
    return None


def _ending(state: State, after: State) -> str:
    assert after.result
    if after.result.reason == "overflow":
        return "doomed" if _cornered(state) else "concede"
    if after.result.reason == "exact":
        return "exact"
    return {state.turn: "strand-win", None: "strand-draw"}.get(after.result.winner, "strand-loss")


def _about_take(search: Search, state: State, take: str) -> Message:
    after = state.play(take)
    for position in _handed_over(after):
        if _cornered(position):
            if position.dog is None:
                return words("corner")
            return words("corner-then-dog", square=position.squares[position.dog])
    others = [state.play(move) for move in safe_takes(state) if move != take]
    if not others:
        return words("only-fit" if len(state.legal()) > 1 else "only-take")
    if all(not rest.result and all(map(_exact_takes, _handed_over(rest))) for rest in others):
        return words("others-allow")
    foe = other(state.turn)
    if all(search.gains(rest, foe, 1, 2) for rest in others) and not search.gains(after, foe, 1, 2):
        return words("others-lose")

    reach = [after.squares[square] for square in after.in_reach()]
    theirs = after.baskets[foe == "B"]
    fitting = [square for square in reach if _fits(_token(after, square), theirs)]
    green, red = (GOAL - apples for apples in after.baskets[foe == "A"])
    needed = f"g{green}" if not red else f"r{red}" if not green else None
    if len(fitting) == 1:
        return words("one-reply", **_token_on(after, fitting[0]))
    if needed and needed in after.cells:
        return words("threat", token=token_name(needed))
    if fitting and (least := min(_apples(after, square) for square in fitting)) >= 3:
        return words("only-big", count=least)
    if 2 * len(fitting) <= len(reach):
        return words("few-fit", count=len(fitting), total=len(reach))
    sizes = [_apples(state, move) for move in state.legal()]
    smallest = _apples(state, take) == min(sizes) < max(sizes)
    return words("small" if smallest else "room", green=green, red=red)


def _about_dog(search: Search, state: State, move: str) -> Message:
    after, square, foe = state.play(move), move[1:], other(state.turn)
    if _cornered(after):
        return words("dog-corner")
    if after.dog not in after.in_reach():
        return words("dog-waits")
    token = _token_on(state, square)
    unguarded = [state.play(place).play(square) for place in state.legal() if place != move]
    if unguarded and (result := unguarded[0].result) and result.reason == "exact":
        return words("dog-exact", **token)
    theirs = search.value(after, foe)
    if unguarded and all(search.gains(taken, foe, theirs + 1) for taken in unguarded):
        return words("dog-needed", **token)
    smallest = all(_apples(state, square) < _apples(state, take) for take in after.legal())
    return words("dog-small" if smallest else "dog-guards", **token)


def _outlook(search: Search, state: State, after: State) -> Message:
    value = search.value(after, state.turn)
    if value > 0:
        takes = search.length(after, state.turn, value) // 2
        return words("eleven" if value == 2 else "win", count=takes) if takes else words("won")
    if value == 0:
        return words("draw")
    safe = [] if after.dog_to_move else safe_takes(after)
    wrong = [take for take in safe if search.gains(after.play(take), state.turn, 0)]
    return words("hope", count=len(wrong), total=len(safe)) if wrong else words("behind")


def _handed_over(after: State) -> list[State]:
    """The positions that a take can hand to the other player: one for each move of the dog."""
    if after.result:
        return []
    return [after.play(move) for move in after.legal()] if after.dog_to_move else [after]


def _cornered(state: State) -> bool:
    return not safe_takes(state)


def _exact_takes(state: State) -> list[str]:
    results = {take: state.play(take).result for take in state.legal()}
    return [take for take, result in results.items() if result and result.reason == "exact"]


def _token(state: State, square: str) -> str:
    token = state.cells[state.squares.index(square)]
    assert token is not None
    return token


def _apples(state: State, square: str) -> int:
    return int(_token(state, square)[1])


def _fits(token: str, baskets: tuple[int, int]) -> bool:
    return baskets[token[0] == "r"] + int(token[1]) <= GOAL


def _token_on(state: State, square: str) -> dict[str, Param]:
    return {"token": token_name(_token(state, square)), "square": square}
