"""Finds the cause of a worse move, by setting its refutation beside the better move's line.

The nearest cause is told first. Each is a fact that holds after the played move and not after the
better one, so that a player can see the difference on the board.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from foxapple.apples.bots.strategy import safe_takes
from foxapple.apples.coach import board
from foxapple.apples.coach.board import SMALL, room, size, smallest_take, token_on
from foxapple.apples.coach.words import piece, words
from foxapple.apples.rules.orchard import token_name
from foxapple.apples.rules.state import State
from foxapple.core.seats import other
from foxapple.locales import Message


class Take(NamedTuple):
    """A take in a line of play, with the position that it is made from."""

    state: State
    square: str

    @property
    def size(self) -> int:
        return size(self.state, self.square)

    @property
    def piece(self) -> Message:
        return piece(self.state, self.square)


class Line:
    """A move from `start`, followed by best play to the end of the game."""

    def __init__(self, start: State, moves: Sequence[str]) -> None:
        states = [start]
        for move in moves:
            states.append(states[-1].play(move))
        self.start, self.moves, self.move = start, tuple(moves), moves[0]
        self.after, self.end = states[1], states[-1]
        later = zip(states[1:-1], moves[1:], strict=True)
        self.takes = [Take(state, move) for state, move in later if not state.dog_to_move]
        """The takes after the move: the opponent's, the mover's own, and so on."""

    @property
    def ending(self) -> str:
        assert self.end.result
        return self.end.result.reason

    @property
    def runs_out(self) -> bool:
        """Whether the line ends with the mover in a line of tokens of which none fits."""
        last = self.takes[-1].state
        return last.turn == self.start.turn and not safe_takes(last)


def fault(played: Line, better: Line) -> Message:
    """Say in one sentence what is wrong with a move that is worth less than `better`."""
    return (
        sudden_loss(played)
        or _missed_finish(played, better)
        or _lost_eleven(played, better)
        or (_about_dog if played.start.dog_to_move else _about_take)(played, better)
        or _about_reply(played, better)
        or _about_gift(played, better)
        or _about_ending(played)
    )


def hardship(played: Line, better: Line) -> Message | None:
    """Say why a move of the same exact value as `better` gives a person less chance."""
    ends_well = played.end.result and played.end.result.winner == played.start.turn
    if not ends_well and (cause := sudden_loss(played)):
        return cause
    if not played.takes:
        return None
    return (
        _missed_finish(played, better)
        or (_left_unguarded if played.start.dog_to_move else _about_take)(played, better)
        or _about_reply(played, better)
        or _about_gift(played, better)
        or _about_choice(played, better)
    )


def sudden_loss(played: Line) -> Message | None:
    """Say how a move throws the game away by the mover's next take, if it does."""
    state, seat, takes = played.start, played.start.turn, played.takes
    mine, theirs = (sum(played.end.baskets[side == "B"]) for side in (seat, other(seat)))
    if not takes and played.ending == "overflow":
        token = token_on(state, played.move)
        total = played.end.baskets[seat == "B"][token[0] == "r"]
        return words("fault.overflow", token=token_name(token), total=total)
    if not takes:
        return words("fault.stranded", mine=mine, theirs=theirs)
    if len(takes) == 1 and played.ending == "exact":
        return words("fault.allows", reply=takes[0].piece)
    if len(takes) == 1 and played.ending == "stranded" and theirs >= mine:
        return words("fault.allows-strand", reply=takes[0].piece, mine=mine, theirs=theirs)
    if len(takes) == 2 and played.runs_out:
        if takes[1].state.dog is not None and board.fitting_in_line(takes[1].state, seat):
            return words("fault.cornered-by-dog", reply=takes[0].piece)
        return words("fault.cornered", reply=takes[0].piece)
    return None


def _missed_finish(played: Line, better: Line) -> Message | None:
    if not better.takes and better.ending == "exact":
        return words("fault.missed", piece=piece(better.start, better.move))
    cornered = len(better.takes) == 1 and not safe_takes(better.takes[0].state)
    if cornered and safe_takes(played.takes[0].state):
        return words("fault.lets-off", reply=played.takes[0].piece)
    return None


def _lost_eleven(played: Line, better: Line) -> Message | None:
    """Explain a move that changes only the points: the winner's 11 and 11 goes, or comes."""
    assert played.end.result and better.end.result
    seat, winner = played.start.turn, played.end.result.winner
    if winner != better.end.result.winner:
        return None
    if winner != seat:
        return words("fault.opens-eleven", piece=played.takes[-1].piece)
    if played.ending == "overflow":
        return words("fault.escape", piece=played.takes[-1].piece)
    return None


def _about_take(played: Line, better: Line) -> Message | None:
    """Weigh the room that the take itself uses against the token that it hands over."""
    state, reply = played.start, played.takes[0]
    taken, enough = size(state, played.move), size(state, better.move)
    least = smallest_take(better.takes[0].state) if better.takes else 0
    gift = 0 if reply.state.overflows(reply.square) else least - reply.size
    if gift > max(taken - enough, 0):
        key = "fault.hands-small" if reply.size <= SMALL else "fault.hands-smaller"
        return words(key, reply=reply.piece, least=least)
    colour = token_on(state, played.move)[0]
    left, left_instead = (room(line.after, state.turn)[colour == "r"] for line in (played, better))
    shut_out = [cell for cell in _too_big(played) if cell[0] == colour]
    lopsided = left < left_instead and len(_too_big(played)) > len(_too_big(better)) + 1
    if lopsided and shut_out and (left <= SMALL or taken <= enough):
        if not left:
            return words(f"fault.full.{colour}")
        return words(f"fault.fills.{colour}", left=left, count=len(shut_out))
    if taken <= enough:
        return None
    if played.runs_out:
        return words("fault.too-big", count=taken, least=enough)
    return words(f"fault.big.{colour}", count=taken, least=enough, left=left)


def _too_big(line: Line) -> list[str]:
    """Return the tokens in the orchard that the mover has no room for after the move."""
    space = room(line.after, line.start.turn)
    return [cell for cell in line.after.cells if cell and not board.fits(cell, space)]


def _left_unguarded(played: Line, better: Line) -> Message | None:
    """Point at the opponent's smallest safe take, if the better move guards it."""
    square, others = better.move[1:], smallest_take(better.after)
    if square in safe_takes(played.after) and (not others or size(played.start, square) < others):
        return words("fault.unguarded-small", reply=piece(played.start, square))
    return None


def _about_dog(played: Line, better: Line) -> Message | None:
    reply = played.takes[0]
    if better.move == f"@{reply.square}":
        cause = _left_unguarded(played, better) or _about_reply(played, better)
        return cause or words("fault.unguarded", reply=reply.piece)
    wanted = board.fits(
        token_on(played.start, better.move[1:]), room(played.start, played.start.turn)
    )
    if played.moves[2:3] == (better.move,) and wanted:
        return words("fault.dog-steals", piece=piece(played.start, better.move))
    return None


def _about_reply(played: Line, better: Line) -> Message | None:
    """Look at the line into which the opponent's answer takes the picker."""
    if len(played.takes) < 2 or len(better.takes) < 2:
        return None
    reply, (back, _), instead = played.takes[0].piece, played.takes[1], better.takes[1].state
    fitting, foe = safe_takes(back), other(back.turn)
    if len(fitting) == 1 < len(safe_takes(instead)):
        return words("fault.forced", reply=reply, piece=piece(back, fitting[0]))
    if (least := smallest_take(back)) > max(SMALL, smallest_take(instead)):
        return words("fault.only-big", reply=reply, count=least)
    needed = board.finishing_token(back, foe)
    if needed and not board.finishing_token(instead, foe):
        return words("fault.threat", reply=reply, token=token_name(needed))
    return None


def _about_gift(played: Line, better: Line) -> Message | None:
    """Point at the opponent's answer, if the better move would have kept it from them."""
    reply = played.takes[0]
    if played.start.dog_to_move or reply.state.overflows(reply.square):
        return None
    if reply.square == better.move and not played.start.overflows(better.move):
        return words("fault.contested", reply=reply.piece)
    denied = not better.takes or reply.square not in better.takes[0].state.legal()
    return words("fault.opens", reply=reply.piece) if denied and reply.size <= SMALL else None


def _about_choice(played: Line, better: Line) -> Message | None:
    """Count the safe takes that each move leaves the opponent."""
    left = len(safe_takes(played.takes[0].state))
    least = len(safe_takes(better.takes[0].state)) if better.takes else left
    return words("fault.more-choice", count=left, least=least) if left > least else None


def _about_ending(played: Line) -> Message:
    """With nothing near to point at, say where the refutation ends."""
    last, reply = played.takes[-1], played.takes[0].piece
    assert last.state.picker is not None
    if played.runs_out:
        return words("fault.runs-out", reply=reply, square=last.state.squares[last.state.picker])
    if played.ending == "exact":
        return words("fault.opens-eleven", piece=last.piece)
    if played.ending == "stranded":
        return words("fault.ends-stranded", reply=reply, square=last.square)
    return words("fault.general", reply=reply)
