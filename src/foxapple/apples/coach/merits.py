"""Finds the reason for a hint: something to see on the board, then how the game stands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from foxapple.apples.bots.strategy import safe_takes
from foxapple.apples.coach import board
from foxapple.apples.coach.board import SMALL, handed_over, room, size, smallest_take, token_on
from foxapple.apples.coach.lines import best_move, near_win
from foxapple.apples.coach.words import joined, piece, words
from foxapple.apples.rules.orchard import token_name
from foxapple.apples.rules.state import State
from foxapple.core.seats import other
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

_UNDER_WAY = 10
"""With the dog, fewer apples picked than this make a sentence about every reply cost too much."""


def why(search: Search, state: State, move: str, value: int) -> Message:
    """Give the reason for a move that keeps the position's `value`."""
    after = state.play(move)
    if after.result:
        return words(_ending(state, after))
    if state.dog_to_move:
        fact = _about_dog(search, state, move, value)
    else:
        fact = (
            _forcing(search, state, move)
            or _about_replies(state, move)
            or _about_token(search, state, move, value)
        )
    return joined(fact, _outlook(search, state, after, value))


def _ending(state: State, after: State) -> str:
    assert after.result
    if after.result.reason == "overflow":
        return "concede" if safe_takes(state) else "doomed"
    if after.result.reason == "exact":
        return "exact"
    return {state.turn: "strand-win", None: "strand-draw"}.get(after.result.winner, "strand-loss")


def _forcing(search: Search, state: State, take: str) -> Message | None:
    """Point out a take that corners the opponent, or the only one that does not lose soon."""
    after, foe = state.play(take), other(state.turn)
    for position in handed_over(after):
        if not safe_takes(position):
            if position.dog is None:
                return words("corner")
            return words("corner-then-dog", square=position.squares[position.dog])
    others = [state.play(move) for move in safe_takes(state) if move != take]
    if not others:
        return words("only-fit" if len(state.legal()) > 1 else "only-take")
    if all(not rest.result and all(map(board.exact_takes, handed_over(rest))) for rest in others):
        return words("others-allow")
    if all(search.gains(rest, foe, 1, 2) for rest in others) and not search.gains(after, foe, 1, 2):
        return words("others-lose")
    return None


def _about_replies(state: State, take: str) -> Message | None:
    """Point out how little a take leaves for the opponent."""
    after, foe = state.play(take), other(state.turn)
    fitting = sorted(board.fitting_in_line(after, foe), key=lambda square: size(after, square))
    if len(fitting) == 1:
        return words("one-reply", piece=piece(after, fitting[0]))
    if needed := board.finishing_token(after, state.turn):
        return words("threat", token=token_name(needed))
    if not fitting:
        return None
    least, second = size(after, fitting[0]), size(after, fitting[1])
    if least > SMALL:
        return words("only-big", count=least)
    if second > SMALL and after.dog_to_move and f"@{fitting[0]}" in after.legal():
        return words("then-guard", square=fitting[0], count=second)
    if 2 * len(fitting) <= len(after.in_reach()):
        return words("few-fit", count=len(fitting), total=len(after.in_reach()))
    return None


def _about_token(search: Search, state: State, take: str, value: int) -> Message:
    """Set the token against the others that could be taken."""
    after, safe = state.play(take), safe_takes(state)
    green, red = room(after, state.turn)
    smallest = [move for move in safe if size(state, move) == smallest_take(state)]
    if take in smallest and len(smallest) < len(safe):
        return words("small", green=green, red=red)
    if take not in smallest and value >= 0 and not state.has_dog:
        lure, foe = state.play(smallest[0]), other(state.turn)
        if not lure.result and (lost := search.value(lure, foe)) > 0:
            reply = best_move(search, lure, lost)
            if not lure.overflows(reply):
                return words("lure", piece=piece(state, smallest[0]), reply=piece(lure, reply))
    if _keeps_ones_away(state, take):
        return words("no-ones")
    if not after.dog_to_move and _always_a_small_answer(after):
        return words("answer")
    colour, space = token_on(state, take)[0], room(state, state.turn)
    more, less = space if colour == "g" else space[::-1]
    if more > less and any(token_on(state, move)[0] != colour for move in safe):
        return words(f"roomier.{colour}", more=more, less=less)
    return words("room", green=green, red=red)


def _keeps_ones_away(state: State, take: str) -> bool:
    def offers_a_one(move: str) -> bool:
        after = state.play(move)
        fitting = board.fitting_in_line(after, other(state.turn))
        return any(size(after, square) == 1 for square in fitting)

    return not offers_a_one(take) and any(map(offers_a_one, safe_takes(state)))


def _always_a_small_answer(after: State) -> bool:
    replies = [after.play(reply) for reply in safe_takes(after)]
    return all(not back.result and 0 < smallest_take(back) <= SMALL for back in replies)


def _about_dog(search: Search, state: State, move: str, value: int) -> Message:
    after, square, foe = state.play(move), move[1:], other(state.turn)
    guarded = piece(state, square)
    if not safe_takes(after):
        return words("dog-corner")
    if square not in board.fitting_in_line(after, foe):
        if _may_take_next(after, square):
            return words("dog-waits", piece=guarded)
        return words("dog-spare", square=square)
    unguarded = [state.play(place).play(square) for place in state.legal() if place != move]
    if unguarded and (result := unguarded[0].result) and result.reason == "exact":
        return words("dog-exact", piece=guarded)
    if size(state, square) < smallest_take(after):
        return words("dog-small", piece=guarded, count=smallest_take(after))
    if unguarded and _is_cheap(state) and all(search.gains(t, foe, 1 - value) for t in unguarded):
        return words("dog-needed", piece=guarded)
    if size(state, square) <= SMALL:
        small = [take for take in safe_takes(after) if size(after, take) <= SMALL]
        return words("dog-fewer", piece=guarded, squares=tuple(small))
    return words("dog-guards", piece=guarded)


def _may_take_next(after: State, square: str) -> bool:
    """Whether a token fits the one who has placed the dog, and a safe take brings it in line."""
    replies = (after.play(take) for take in safe_takes(after))
    me = other(after.turn)
    return any(square in board.fitting_in_line(reply, me) for reply in replies if not reply.result)


def _is_cheap(state: State) -> bool:
    return not state.has_dog or sum(map(sum, state.baskets)) >= _UNDER_WAY


def _outlook(search: Search, state: State, after: State, value: int) -> Message:
    if value == 0:
        return words("draw")
    if value > 0:
        if not (takes := near_win(search, after, state.turn, value)):
            return words("ahead")
        key = "eleven" if value == 2 else "win"
        return words(key, count=takes // 2) if takes > 1 else words("won")
    if board.is_fresh_deal(state):
        return words("deal")
    safe = safe_takes(after) if _is_cheap(state) and not after.dog_to_move else []
    if wrong := [take for take in safe if search.gains(after.play(take), state.turn, 0)]:
        return words("hope", count=len(wrong), total=len(safe))
    return words("behind")
