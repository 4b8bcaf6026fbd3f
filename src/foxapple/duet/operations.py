"""What the companion for the Duet's box asks for. Only keeping a result stores anything."""

import time
from typing import Annotated, Literal, TypedDict

from msgspec import Meta, Struct
from msgspec.structs import replace

from foxapple.core.keys import new_id
from foxapple.core.parsing import Json
from foxapple.core.seats import Seat
from foxapple.duet.rules import box
from foxapple.duet.rules.cards import HAND, ROUNDS, parse_card
from foxapple.duet.rules.options import Options
from foxapple.locales import Message, MessageJson
from foxapple.operations.caller import Caller, Done
from foxapple.operations.registry import operation
from foxapple.players import friends, identity, results
from foxapple.results.result import Played


class BoxSetup(TypedDict):
    board: Json
    switches: Json
    steps: list[MessageJson]
    spare_tiles: list[list[int]]
    """For each round, the fewest and the most tiles that a win can leave."""
    spare_cards: int
    """The most cards that a win can leave in one hand."""


class BoxLanding(TypedDict):
    marker: int
    open: list[int]
    lost: bool
    words: list[MessageJson]


class BoxRuling(TypedDict):
    winner: Seat
    reasons: list[MessageJson]
    landings: list[BoxLanding]
    """With more than one, the winner chooses."""


class BoxWin(Struct):
    round: int
    cards: int
    """How many were left in each hand."""
    tiles: int


class BoxScore(TypedDict):
    parts: dict[str, int]
    score: int


@operation("POST", "games/duet/box/setup")
def set_up_box(caller: Caller, options: Json) -> BoxSetup:
    chosen = Options.read(options)
    board, side = chosen.board, box.SIDES.get(chosen.level)
    steps = [
        Message.of("box.side", side=side) if side else Message.of("box.side.own"),
        Message.of("box.gems", count=sum(board.gems)),
        Message.of("box.tiles", count=board.tiles),
        Message.of("box.deal"),
    ]
    return {
        "board": board.to_json(),
        "switches": chosen.switches,
        "steps": [step.to_json() for step in steps],
        "spare_tiles": [[*box.spare_tiles(chosen, round)] for round in range(1, ROUNDS + 1)],
        "spare_cards": HAND - 1,
    }


@operation("POST", "games/duet/box/trick")
def judge_box_trick(
    caller: Caller,
    options: Json,
    trump: Literal["D", "R", "S"],
    leader: Seat,
    led: str,
    reply: str,
    marker: int,
    open: Annotated[list[int], Meta(min_length=2, max_length=2)],
) -> BoxRuling:
    """Say who wins a trick, where the marker may go, and why."""
    chosen = Options.read(options)
    path = box.read_path(chosen, marker, *open)
    ruling = box.judge_trick(chosen, path, trump, leader, parse_card(led), parse_card(reply))
    return {
        "winner": ruling.winner,
        "reasons": [reason.to_json() for reason in ruling.reasons],
        "landings": [
            {
                "marker": after.marker,
                "open": [after.low, after.high],
                "lost": lost,
                "words": [one.to_json() for one in words],
            }
            for after, lost, words in ruling.landings
        ],
    }


@operation("POST", "games/duet/box/score")
def count_box_score(caller: Caller, options: Json, win: BoxWin) -> BoxScore:
    parts = box.count_score(Options.read(options), win.round, win.cards, win.tiles)
    return {"parts": parts, "score": sum(parts.values())}


@operation("POST", "games/duet/box/results")
def keep_box_result(
    caller: Caller,
    key: Annotated[str, Meta(min_length=1, max_length=64)],
    options: Json,
    win: BoxWin | None = None,
    other: str | None = None,
) -> Done:
    """Keep a game for the player, and for `other`: a friend, or one who shares the device.

    Without `win` it was lost. The same `key` again changes nothing.
    """
    chosen = Options.read(options)
    points = count_box_score(caller, options, win)["score"] if win else 0
    caller.spend("tables")
    with caller.writing() as (connection, player):
        here = other and identity.held_player(connection, caller.who.key, other)
        if here and here != player:
            friends.befriend(connection, player, other := here)
        if other is not None:
            friends.require_friends(connection, player, other)
        id = new_id(f"box {player} {key}")
        own = Played(
            id=id,
            origin=id,
            game="duet",
            time=time.time(),
            other=other,
            partner="local",
            options=chosen.to_json(),
            won=bool(win),
            other_won=bool(win),
            points=points,
            other_points=points,
            score=points if win and not (chosen.house_rules or chosen.own_board) else None,
            typed_in=True,
        )
        results.add(connection, player, [own])
        if other:
            results.add(connection, other, [replace(own, other=player)])
    return {}
