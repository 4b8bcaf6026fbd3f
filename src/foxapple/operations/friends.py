"""The operations between friends: what waits for a player, a friend's page, and their talk."""

import time
from typing import Annotated, Literal, TypedDict

import sqlalchemy as sa
from msgspec import Meta

from foxapple.core.errors import OptionError
from foxapple.core.keys import new_id
from foxapple.core.names import MAX_TEXT, one_line
from foxapple.games import GAMES
from foxapple.operations.caller import Caller, Done
from foxapple.operations.players import access
from foxapple.operations.registry import operation
from foxapple.play import lists
from foxapple.play.lists import SavedGame
from foxapple.players import identity, results
from foxapple.players.friends import between, deliver, require_friends
from foxapple.profiles import leaving
from foxapple.results import progress
from foxapple.storage import schema
from foxapple.storage.database import put_new
from foxapple.storage.schema import friends, messages, notices
from foxapple.tables.views import Person, Phrase

KEPT = 500
"""How many messages a friendship keeps. Older ones go."""

Key = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{0,64}\Z")]
SetPhrase = Literal["hello", "good-luck", "well-played", "oops", "thanks", "one-moment", "again"]


class Friend(Person):
    unread: int


class Inbox(TypedDict):
    tables: list[SavedGame]
    """The games in which a friend waits for a move or an answer."""
    invitations: list[SavedGame]
    friends: list[Friend]
    """The one last played with comes first."""
    at_risk: bool
    """Whether the player has results, and neither a passkey nor a recovery code."""


class FriendPage(TypedDict):
    friend: Person
    tallies: dict[str, progress.Tally]
    best: list[progress.BestScore]
    typed_in: list[progress.TypedGame]
    games: list[SavedGame]


class TalkLine(TypedDict):
    """One thing said: a set `phrase`, or a player's own `text`."""

    key: str
    mine: bool
    sent: float
    phrase: Phrase | None
    text: str | None
    state: Literal["held", "unread", "read"]


class Talk(TypedDict):
    messages: list[TalkLine]
    hushed_by: str | None
    """The table at which the two are in mid-round. What they write is held until it ends."""


@operation("GET", "inbox")
def read_inbox(caller: Caller, shown: bool = False) -> Inbox:
    """Return what waits. A page that is in sight says `shown`, which spares a Web Push."""
    with caller.reading() as (connection, player):
        own = notices.c.player == player
        if shown and connection.execute(notices.select().where(own)).first():
            with caller.tables.database.write() as writer:
                writer.execute(notices.delete().where(own))
        known = sa.select(friends.c.other).where(friends.c.player == player)
        ids = connection.scalars(known.order_by(friends.c.played.desc())).all()
        people = identity.people(connection, ids)
        to_read = (messages.c.other == player, messages.c.state == "unread")
        unread = connection.scalars(sa.select(messages.c.player).where(*to_read)).all()
        waiting = lists.games(connection, [player], lists.AWAITED)
        earned = schema.results.select().where(schema.results.c.player == player).limit(1)
        ways = access(connection, player, None)
        return {
            "tables": [each for each in waiting if each["status"] == "playing"],
            "invitations": [each for each in waiting if each["status"] == "waiting"],
            "friends": [{**people[id], "unread": unread.count(id)} for id in ids if id in people],
            "at_risk": not (ways["passkeys"] or ways["recovery_code"])
            and connection.execute(earned).first() is not None,
        }


@operation("GET", "friends/{friend}")
def read_friend(
    caller: Caller, friend: str, before: float | None = None, id: str = ""
) -> FriendPage:
    with caller.reading() as (connection, player):
        require_friends(connection, player, friend)
        shared = results.read(connection, player, schema.results.c.other == friend)
        ended = progress.last_endings(shared)
        by_game = {game: [each for each in ended if each.game == game] for game in GAMES}
        page = (*lists.page(None if before is None else (before, id)), lists.with_player(friend))
        return {
            "friend": identity.people(connection, [friend])[friend],
            "tallies": {game: progress.tally(each) for game, each in by_game.items() if each},
            "best": progress.best_scores(shared),
            "typed_in": progress.typed_games(shared),
            "games": lists.games(connection, [player], *page, most=lists.PAGE),
        }


@operation("DELETE", "friends/{friend}", searches=True)
def remove_friend(caller: Caller, friend: str) -> Done:
    with caller.writing("alone") as (connection, player):
        require_friends(connection, player, friend)
        leaving.part(caller.tables, connection, player, friend)
    return {}


@operation("GET", "friends/{friend}/talk")
def read_talk(caller: Caller, friend: str) -> Talk:
    with caller.reading() as (connection, player):
        require_friends(connection, player, friend)
        arrived = (messages.c.state != "held") | (messages.c.player == player)
        said = messages.select().where(between(messages, player, friend), arrived)
        lines: list[TalkLine] = [
            {
                "key": row.key,
                "mine": row.player == player,
                "sent": row.sent,
                "phrase": row.phrase,
                "text": row.text,
                "state": row.state,
            }
            for row in connection.execute(said.order_by(messages.c.sent))
        ]
        game = lists.hushing(connection, player, friend)
    return {"messages": lines, "hushed_by": game["id"] if game else None}


@operation("POST", "friends/{friend}/talk")
def say(
    caller: Caller,
    friend: str,
    phrase: SetPhrase | None = None,
    text: str = "",
    key: Key = "",
) -> Talk:
    """Send a phrase or a text. Sent again with the same `key`, it arrives once."""
    line = None if phrase else one_line(text)
    if line is not None and not 0 < len(line) <= MAX_TEXT:
        raise OptionError("error.talk.length", most=MAX_TEXT)
    with caller.writing("alone") as (connection, player):  # a round must not end meanwhile
        caller.spend("phrases", player)
        require_friends(connection, player, friend)
        words = {"key": key or new_id(), "sent": time.time(), "phrase": phrase, "text": line}
        put_new(connection, messages, player=player, other=friend, state="held", **words)
        ours = between(messages, player, friend)
        oldest = sa.select(messages.c.sent).where(ours).order_by(messages.c.sent.desc())
        cutoff = connection.scalar(oldest.offset(KEPT).limit(1)) or 0
        connection.execute(messages.delete().where(ours, messages.c.sent <= cutoff))
        if not lists.hushing(connection, player, friend):
            deliver(connection, player, friend)
        caller.tables.database.news.inboxes.update((player, friend))
    return read_talk(caller, friend)


@operation("POST", "friends/{friend}/talk/read")
def mark_read(caller: Caller, friend: str, keys: list[Key]) -> Done:
    """Stop counting the messages that the player has now seen."""
    with caller.writing() as (connection, player):
        seen = (messages.c.player == friend, messages.c.other == player, messages.c.key.in_(keys))
        unread = messages.update().where(*seen, messages.c.state == "unread")
        if connection.execute(unread.values(state="read")).rowcount:
            caller.tables.database.news.inboxes.add(player)
    return {}
