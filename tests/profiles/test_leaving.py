"""Signing a device out, and deleting a player."""

from functools import partial

from foxapple.core.keys import digest
from tests.operations.calling import Device, Program, befriend
from tests.profiles.test_merging import code, file_of
from tests.storage.contents import everything
from tests.tables.playing import at_once, refused, sit


def test_a_device_that_is_signed_out_reads_and_does_nothing(people, stored):
    ann, bo, phone = people
    phone.link(ann)
    old = sit(stored, "duet", partner="friend", host=phone)
    move, waiting = (
        old.view()["legal"][0],
        phone("POST tables", game="duet", partner="friend")["id"],
    )
    invite = phone(f"POST tables/{waiting}/invite")
    codes = [code(phone, "recovery"), code(ann)]
    assert [each["current"] for each in phone("GET player/access")["devices"]] == [False, True]
    ann.sign_out(phone)

    refused("error.table.no-seat", old.move, "A", move)
    for kind in ("resign", "rematch"):
        following = [each.ask(old.id, kind) for each in (ann, bo)][-1]["next"]
    for id in (old.id, following):
        assert ann(f"GET tables/{id}")["seat"] == "A" and "hand" not in phone(f"GET tables/{id}")
        refused("error.table.no-seat", phone, f"GET tables/{id}", "A")
    for request in ("GET tables", "GET inbox", f"GET friends/{bo.player}/talk", "DELETE player"):
        refused("error.player.signed-out", phone, request)
    assert phone.greet()["signed_out"] and phone.listed() == []
    refused("error.table.invite", phone, f"POST tables/{waiting}/join", **invite)
    for known in codes:
        refused("error.player.code", phone, "POST link/use", code=known)


def test_the_last_way_in_is_not_signed_out(ann):
    refused("error.player.last-device", ann.sign_out, ann)
    refused("error.player.no-device", ann, "DELETE player/devices/unknown")
    id, kept = ann("POST tables", game="apples")["id"], code(ann, "recovery")
    ann.sign_out(ann)
    assert ann.greet()["signed_out"]
    ann("POST link/use", code=kept)
    assert ann.listed() == [id]


def test_deleting_a_player_leaves_only_the_friends_own_history(people, stored):
    ann, bo, phone = people
    over, going = (befriend(ann, bo, names={"A": "Ann"}) for _ in range(2))
    ann.ask(over, "resign")
    ann(f"POST friends/{bo.player}/talk", text="my own words")
    ann("POST tables", game="duet", partner="friend", other=bo.player)
    solo = ann("POST tables", game="duet", deal="daily", names={"A": "Ann"})["id"]
    for hidden in (solo, over):
        ann(f"DELETE tables/{hidden}")
    code(ann, "recovery")
    phone.link(ann)("DELETE player")

    left = str([tuple(row) for rows in everything(stored).values() for row in rows])
    traces = ["Ann", "my own words", solo, ann.player, digest(ann.secret), digest(phone.secret)]
    assert [trace for trace in traces if trace in left] == []
    statuses = {each["id"]: each["status"] for each in bo.games()}
    assert statuses == {over: "playing", going: "cancelled"}
    assert bo(f"GET tables/{over}/record")["moves"] and bo.progress()["opponents"][0]["won"] == 1
    assert not any(bo("GET inbox")[part] for part in ("tables", "invitations", "friends"))
    refused("error.table.no-player", bo.ask, over, "rematch")
    refused("error.player.signed-out", ann.listed)
    bo("DELETE player")
    assert everything(stored) == {}


def test_deleting_a_borrowers_player_leaves_the_game_to_its_owner(tables, ann, bo):
    made = Program(tables)("POST tables", game="duet", partner="friend")
    id, tablet = made["id"], Device(tables, "tablet")
    bo(f"POST tables/{id}/join", invite=made["invite"])
    for device in (ann, tablet):
        device(f"POST tables/{id}/claim", token=made["token"])
    tablet("DELETE player")
    for holder in (ann, Program(tables, made["token"])):
        assert holder(f"GET tables/{id}")["legal"]
    assert bo(f"GET tables/{id}")["status"] == "playing"


def test_nothing_stays_of_what_is_added_while_a_player_is_deleted(people, stored):
    ann, bo, cy = people
    befriend(ann, bo)
    answers = at_once(
        partial(ann, "POST player/file", body=file_of(stored, 10)),
        partial(ann, "POST tables", game="apples"),
        partial(ann, "DELETE player"),
        partial(ann, "POST games/apples/solved", puzzle="1/1"),
        partial(bo, "POST tables", game="duet", partner="friend", other=ann.player),
        partial(bo, f"POST friends/{ann.player}/talk", text="hello"),
    )
    refusals = {each for each in answers if isinstance(each, str)}
    assert refusals <= {"error.player.signed-out", "error.friend.gone"}
    assert {each["status"] for each in bo.games()} == {"cancelled"}
    for device in (bo, cy):
        device("DELETE player")
    assert everything(stored) == {}
