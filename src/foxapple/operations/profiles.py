"""The operations about a profile: its devices, its file, its friends, and what waits for it."""

from __future__ import annotations

from typing import TypedDict, Unpack

from foxapple.core.parsing import Json
from foxapple.operations.caller import Caller
from foxapple.operations.play import NewTable, read_setup, retry_key
from foxapple.operations.registry import operation
from foxapple.profiles import deleting, devices, file, friends, inbox, wire
from foxapple.tables.wire import SeatingJson


class Done(TypedDict):
    """The answer of an operation that has nothing to tell."""


class PushJson(TypedDict):
    key: str | None
    """What a browser subscribes with, or None if this host sends no Web Push."""
    subscribed: bool


@operation("GET", "profile")
def read_profile(caller: Caller) -> wire.ProfileJson:
    return devices.describe(caller.tables, caller.known_device(), caller.known_visitor())


@operation("DELETE", "profile", searches=True)
def delete_profile(caller: Caller) -> Done:
    deleting.delete_profile(caller.tables, caller.known_visitor())
    return {}


@operation("DELETE", "profile/devices/{id}")
def sign_out(caller: Caller, id: str) -> Done:
    devices.sign_out(caller.tables, caller.known_visitor(), id)
    return {}


@operation("POST", "profile/code")
def make_code(caller: Caller, label: str = "") -> wire.TransferJson:
    """Return a code that brings this profile to another browser. `label` names this one."""
    from foxapple.profiles import transfers  # late: the offline app has no cryptography

    caller.spend("codes")
    return transfers.make_code(caller.tables, caller.known_device(), caller.known_visitor(), label)


@operation("POST", "profile/preview")
def preview_code(caller: Caller, code: str) -> wire.TransferPreview:
    from foxapple.profiles import transfers

    caller.spend("codes")
    return transfers.preview(caller.tables, caller.known_visitor(), code)


@operation("POST", "profile/merge", searches=True)
def redeem_code(caller: Caller, code: str, label: str = "") -> Done:
    from foxapple.profiles import transfers

    caller.spend("codes")
    transfers.redeem(caller.tables, caller.known_device(), caller.known_visitor(), code, label)
    return {}


@operation("GET", "profile/file", searches=True)
def export_profile(caller: Caller) -> Json:
    profile = caller.known_visitor()
    return caller.tables.scheduler.run(lambda: file.export_profile(caller.tables, profile))


@operation("POST", "profile/file", searches=True, takes_file=True)
def import_profile(caller: Caller, body: Json) -> wire.ImportJson:
    """Merge a profile file. A large one comes in parts, each with some of its games."""
    caller.spend("tables")
    profile = caller.known_visitor()
    return caller.tables.scheduler.run(lambda: file.import_profile(caller.tables, profile, body))


@operation("GET", "inbox")
def read_inbox(caller: Caller, shown: bool = False) -> wire.Inbox:
    """Return what waits. A page that is in sight says `shown`, which spares a Web Push."""
    return inbox.read_inbox(caller.tables, caller.known_visitor(), shown)


@operation("GET", "friends/{id}")
def read_friend(caller: Caller, id: str, before: float | None = None) -> wire.FriendPage:
    return friends.read_page(caller.tables, caller.known_visitor(), id, before)


@operation("DELETE", "friends/{id}", searches=True)
def remove_friend(caller: Caller, id: str) -> Done:
    friends.remove(caller.tables, caller.known_visitor(), id)
    return {}


@operation("POST", "friends/{id}/challenge", searches=True, takes_file=True)
def challenge_friend(
    caller: Caller, id: str, key: str | None = None, **choices: Unpack[NewTable]
) -> SeatingJson:
    caller.spend("tables")
    profile = caller.known_visitor()
    return friends.challenge(
        caller.tables, profile, id, read_setup(choices), retry_key(key, id, choices)
    ).to_json()


@operation("POST", "challenges/{id}/accept")
def accept_challenge(caller: Caller, id: str) -> SeatingJson:
    return friends.accept(caller.tables, caller.known_visitor(), id).to_json()


@operation("POST", "challenges/{id}/decline")
def decline_challenge(caller: Caller, id: str) -> Done:
    friends.decline(caller.tables, caller.known_visitor(), id)
    return {}


@operation("GET", "push")
def read_push(caller: Caller) -> PushJson:
    if (push := caller.web_push()) is None:
        return {"key": None, "subscribed": False}
    return {"key": push.public_key, "subscribed": push.has(caller.known_device())}


@operation("PUT", "push")
def subscribe(caller: Caller, endpoint: str, keys: dict[str, str], lang: str = "en") -> PushJson:
    """Store this browser's subscription, as its `PushSubscription.toJSON` gives it."""
    if push := caller.web_push():
        push.subscribe(caller.known_device(), caller.known_visitor(), endpoint, keys, lang)
    return read_push(caller)


@operation("DELETE", "push")
def unsubscribe(caller: Caller) -> PushJson:
    if push := caller.web_push():
        push.unsubscribe(caller.known_device())
    return read_push(caller)
