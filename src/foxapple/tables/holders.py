"""Who holds a table's seats, and the one answer to "may this caller act for this seat?"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from foxapple.core.keys import digest
from foxapple.core.seats import SEATS, Seat

Role: TypeAlias = Literal["owner", "guest", "invited", "token"]
"""How a seat is held.

An owner is the player who plays it. A guest has borrowed it: by a seat's link, from the terminal,
or for a nameless second person at their screen. An invited friend has yet to accept it. A token
is a program's, and belongs to no player.
"""


class Holder(NamedTuple):
    """One way into a seat: a token, or one device of a player who holds it."""

    seat: Seat
    role: Role
    key: str | None
    """The hash of the token or of the device's secret. A player may have no device left."""
    player: str | None = None
    name: str = ""
    face: str = ""
    subscribed: bool = False
    """Whether this device takes the player's notices."""


class Identity(NamedTuple):
    """What a caller has shown of themselves."""

    key: str | None = None
    """The hash of their token, or of their device's secret."""
    player: str | None = None
    """Which of the device's players is asking. A program is no player."""
    seat: Seat | None = None
    """Which seat they mean, where one screen holds both."""
    borrows: str | None = None
    """The key of a device whose games this one opens too. It links the terminal and browsers."""
    lends: str | None = None
    """The key of a device that is given this one's new solo games."""

    @classmethod
    def of_token(cls, token: str) -> Identity:
        return cls(digest(token))

    @classmethod
    def terminal(cls, machine_key: str) -> Identity:
        return cls(digest(f"{machine_key} terminal"), borrows=digest(f"{machine_key} browsers"))

    def at_machine(self, machine_key: str) -> Identity:
        """Return this browser, linked to the terminal of the machine that it runs on."""
        terminal = Identity.terminal(machine_key)
        return self._replace(borrows=terminal.key, lends=terminal.borrows)


def seats_held(holders: Sequence[Holder], who: Identity, one_screen: bool) -> list[Seat]:
    """Return the seats that a caller may act for. Every route and socket asks this each time.

    A device acts for all the players that it holds. But it gets both seats only at a table for
    `one_screen`; at any other, a device that holds both players gets the asking one's.
    """
    keys = (who.key, who.borrows)
    held = [each for each in holders if each.key and each.key in keys and each.role != "invited"]
    seats = {each.seat for each in held}
    if len(seats) > 1 and not one_screen:
        seats = {each.seat for each in held if each.player == who.player}
    return sorted(seats)


def player_at(holders: Sequence[Holder], seat: Seat) -> Holder | None:
    """Return whose seat it is: its owner, or else a guest who is not playing the other seat."""
    guest = None
    for each in holders:
        if each.seat == seat and each.role in ("owner", "invited"):
            return each
        if each.seat == seat and each.role == "guest" and not guest:
            both = any(other.player == each.player and other.seat != seat for other in holders)
            guest = None if both else each
    return guest


def names_at(
    holders: Sequence[Holder], given: Mapping[Seat, str], deal: str, partner: str
) -> dict[Seat, str]:
    """Return the players' present names, or else those `given`.

    An imported game keeps its own, unless two friends play it on.
    """
    own = {seat: each.name for seat in SEATS if (each := player_at(holders, seat)) and each.name}
    return {**own, **given} if deal == "imported" and partner != "friend" else {**given, **own}
