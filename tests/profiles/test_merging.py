"""Bringing a player to another device by a code, and making one player of two."""

import time
from functools import partial

import sqlalchemy as sa

from foxapple.players import links
from tests.operations.calling import Device, befriend
from tests.tables.playing import at_once, refused, sit


def code(device, kind="device"):
    return device("POST links", kind=kind)["code"]


def file_of(tables, games):
    """A profile file with so many games, of a player who then leaves."""
    maker = Device(tables, "maker")
    for _ in range(games):
        maker("POST tables", game="apples")
    file = maker("GET player/file")
    maker("DELETE player")
    return file


def test_a_code_brings_everything_and_merges_with_what_the_device_had(people):
    ann, bo, phone = people
    shared = befriend(ann, bo, game="duet")
    for device, number in ((ann, 1), (phone, 2)):
        device("POST tables", game="apples", partner="local")
        device("POST games/apples/solved", puzzle=f"1/{number}")
        device("PATCH player", settings={"theme": number, f"own-{number}": True})
    phone("PATCH player", name="Someone", face="fox")
    both, typed = {*ann.listed(), *phone.listed()}, code(ann)

    asked = phone("POST link/preview", code=f" {typed[:4]} {typed[4:8]}-{typed[8:]}")
    assert (asked["theirs"]["name"], asked["theirs"]["games"]) == ("Ann", 2)
    assert bo("POST link/preview", code=typed)["friend"] and not asked["friend"]
    assert asked["ours"]["games"] == len(phone.listed()) == 1
    phone("POST link/use", code=typed, merge=True)

    assert {*phone.listed()} == {*ann.listed()} == both  # also under the phone's old id
    assert phone.progress()["puzzles"] == {"1": {"solved": 2, "next": 3}}
    settings = {"theme": 1, "own-1": True, "own-2": True}
    greeting = phone.greet()
    assert greeting["players"] == [
        {"id": ann.player, "name": "Ann", "face": "fox", "settings": settings}
    ]
    assert not greeting["signed_out"] and phone(f"GET tables/{shared}")["hand"]


def test_a_code_can_bring_a_player_beside_another_and_replaces_only_a_blank_one(tables, ann, bo):
    tablet = Device(tables, "tablet").link(ann, merge=False).link(bo, merge=False)
    assert [each["name"] for each in tablet.greet()["players"]] == ["Ann", "Бо"]
    id = tablet("POST tables", game="apples")["id"]
    assert (bo.listed(), ann.listed(), tablet.switch(ann.player).listed()) == ([id], [], [])
    refused("error.player.signed-out", ann.switch(bo.player).listed)


def test_a_device_code_works_once_and_not_for_long(people, monkeypatch):
    ann, bo, cy = people
    replaced, withdrawn = code(ann), code(ann)
    refused("error.player.code", bo, "POST link/use", code=replaced)
    ann("DELETE links/device")
    for wrong in (withdrawn, "123"):
        refused("error.player.code", bo, "POST link/use", code=wrong)
    good = code(ann)
    uses = at_once(*(partial(each, "POST link/use", code=good) for each in (bo, cy)))
    assert uses.count("error.player.code") == 1
    late, then = code(ann), time.time() + links.SECONDS["device"] + 1
    monkeypatch.setattr(time, "time", lambda: then)
    refused("error.player.code", cy, "POST link/use", code=late)


def test_a_recovery_code_brings_back_everything_after_the_only_device_is_lost(
    tables, ann, bo, monkeypatch
):
    id = befriend(ann, bo)
    assert not ann("GET inbox")["at_risk"]
    bo.ask(id, "resign")
    bo(f"POST friends/{ann.player}/talk", text="hello")
    assert ann("GET inbox")["at_risk"]
    kept, then = code(ann, "recovery"), time.time() + 10 * 365 * 86_400
    had = ann.games(), ann.progress(), ann("GET inbox")
    assert not had[2]["at_risk"]
    monkeypatch.setattr(time, "time", lambda: then)
    for secret in ("new phone", "newer phone"):
        new = Device(tables, secret)
        new("POST link/use", code=kept)
        assert (new.games(), new.progress(), new("GET inbox")) == had
    new("DELETE links/recovery")
    refused("error.player.code", bo, "POST link/use", code=kept)


def test_two_players_with_one_friend_become_one_friend_with_both_scores(people):
    ann, bo, phone = people
    for host in (ann, phone):
        bo.ask(befriend(host, bo), "resign")
        host(f"POST friends/{bo.player}/talk", text="hello")
    against = befriend(ann, phone, game="duet")
    phone.link(ann)
    assert [(f["id"], f["unread"]) for f in bo("GET inbox")["friends"]] == [(ann.player, 2)]
    tally = bo(f"GET friends/{ann.player}")["tallies"]["apples"]
    assert (tally["played"], tally["won"], tally["other_points"]) == (2, 0, 4)
    assert [f["id"] for f in ann("GET inbox")["friends"]] == [bo.player]
    assert phone(f"GET tables/{against}/seats") == {"seats": ["A"]}
    assert phone(f"GET tables/{against}")["status"] == "cancelled"


def test_games_that_came_by_file_and_then_by_code_are_there_once_at_their_newest(people, stored):
    ann, _, phone = people
    over, going, _ = (sit(stored, "apples") for _ in range(3))
    over.finish()
    phone("POST player/file", body=ann("GET player/file"))
    going.step()
    before = sorted(each["moves"] for each in ann.games()), ann.progress()["opponents"]
    for _ in range(2):
        ann.link(phone)
        assert (
            sorted(each["moves"] for each in ann.games()),
            ann.progress()["opponents"],
        ) == before


def test_two_players_who_merge_into_each_other_become_one(people, stored):
    ann, bo, phone = people
    phone.link(ann)
    ids = {each("POST tables", game="apples")["id"] for each in (ann, bo)}
    uses = [
        partial(one, "POST link/use", code=code(two), merge=True)
        for one, two in ((ann, bo), (bo, phone))
    ]
    one, two = at_once(*uses)
    assert one == two and all({*each.listed()} == ids for each in people)
    assert bo("POST link/preview", code=code(phone))["here"]


def test_every_game_that_is_imported_or_started_during_a_merge_is_kept(people, stored):
    ann, _, phone = people
    merge = partial(phone, "POST link/use", code=code(ann), merge=True)
    load = partial(phone, "POST player/file", body=file_of(stored, 20))
    answers = at_once(merge, load, *[partial(phone, "POST tables", game="apples")] * 6)
    assert len(ann.listed()) == 26 and {each["id"] for each in answers[2:]} < {*ann.listed()}


def test_a_merge_takes_no_more_statements_for_more_games(tables):
    """It runs alone, so everyone else waits for as long as it takes."""
    counts, asked = [], []
    sa.event.listen(tables.database.engine, "before_cursor_execute", lambda *_: asked.append(1))
    for games in (2, 40):
        one, two, file = *(Device(tables, f"{n} {games}") for n in "12"), file_of(tables, games)
        one("POST player/file", body=file)
        two("POST player/file", body=file | {"games": file["games"][::2]})
        asked.clear()
        one.link(two)
        counts.append(len(asked))
        assert len(one.listed()) == games
    assert counts[0] == counts[1]
