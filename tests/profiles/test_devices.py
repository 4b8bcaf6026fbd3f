"""One profile on several browsers: codes, merging, signing out and deleting."""

import time

from foxapple.tables.keys import digest

from foxapple.profiles import transfers
from tests.operations.calling import Host, befriend, friend_id
from tests.profiles.stores import everything
from tests.tables.playing import refused


def bring(source, target, label="phone"):
    target(
        "POST profile/merge", code=source("POST profile/code", label="laptop")["code"], label=label
    )


def listed(person):
    return {each["id"]: each["tokens"] for each in person("GET tables")["tables"]}


def test_a_code_brings_everything_and_merges_with_what_the_browser_had(people, stored):
    ann, bo, phone = people
    shared = befriend(ann, bo)
    ann("POST tables", game="duet")
    ann("PUT preferences/puzzles", solved={"1": True}, streak=2)
    phone("POST tables", game="apples", partner="local")
    phone("PUT preferences/puzzles", solved={"7": True}, streak=5)
    phone("PUT preferences/player", name="Someone")
    both = listed(ann) | listed(phone)

    code = ann("POST profile/code", label="laptop")["code"]
    asked = phone("POST profile/preview", code=f" {code[:4]} {code[4:8]}-{code[8:]}")
    assert asked["theirs"] == {"name": "Ann", "avatar": "fox", "games": 2, "friends": 1}
    assert bo("POST profile/preview", code=code)["friend"] and not asked["friend"]
    assert asked["ours"]["games"] == 1 and len(listed(phone)) == 1
    phone("POST profile/merge", code=code, label="phone")

    assert listed(phone) == listed(ann) == both
    assert phone("GET preferences/puzzles") == {"solved": {"1": True, "7": True}, "streak": 5}
    assert friend_id(phone) == friend_id(ann) and phone("GET profile")["name"] == "Ann"
    assert phone(f"GET tables/{shared}", phone.seat(shared))["seat"] == "A"
    assert phone("GET hello")["visitor"] == "cy's-secret"
    secrets = ["'s-secret", code, *(token for each in both.values() for token in each.values())]
    assert [secret for secret in secrets if secret in str(everything(stored))] == []


def test_a_code_works_once_and_not_for_long(people, monkeypatch):
    ann, bo, cy = people
    first, second = (ann("POST profile/code")["code"] for _ in range(2))
    refused("error.profile.code", bo, "POST profile/merge", code=first)
    refused("error.profile.code-shape", bo, "POST profile/merge", code="123")
    bo("POST profile/merge", code=second)
    refused("error.profile.code", cy, "POST profile/merge", code=second)
    late, then = ann("POST profile/code")["code"], time.time() + transfers.SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: then)
    refused("error.profile.code", cy, "POST profile/merge", code=late)


def test_two_profiles_with_one_friend_become_one_friend_with_both_scores(people):
    ann, bo, phone = people
    for host in (ann, phone):
        id = befriend(host, bo)
        bo(f"POST tables/{id}/resign", bo.seat(id))
    befriend(ann, phone)
    bring(ann, phone)
    (tally,) = bo(f"GET friends/{friend_id(bo)}")["tallies"]
    assert (tally["played"], tally["won"], tally["friend_points"]) == (2, 0, 4)
    assert len(ann(f"GET friends/{friend_id(ann)}")["games"]) == 2


def test_every_device_follows_its_profile_into_another_and_any_can_be_signed_out(people, stored):
    ann, bo, phone = people
    bring(bo, phone)
    bring(ann, bo)
    game = ann("POST tables", game="apples")["id"]
    assert game in listed(phone) and game in listed(bo)
    devices = phone("GET profile")["devices"]
    assert [device["current"] for device in devices] == [False, True, False]
    code = ann("POST profile/code")["code"]
    for gone, device in ((bo, devices[0]), (ann, devices[2])):
        phone(f"DELETE profile/devices/{device['id']}")
        refused("error.profile.signed-out", gone, "GET tables")
        hello = gone("GET hello")
        assert hello["signed_out"] and listed(Host(stored, hello["visitor"])) == {}
    refused("error.profile.code", Host(stored, "new"), "POST profile/merge", code=code)
    refused("error.profile.last-device", phone, f"DELETE profile/devices/{devices[1]['id']}")
    assert game in listed(phone)


def test_deleting_a_profile_leaves_only_the_friends_own_copy_of_their_games(people, stored):
    ann, bo, phone = people
    id = befriend(ann, bo, names={"A": "Ann"})
    ann(f"POST tables/{id}/talk", token := ann.seat(id), text="my own words")
    ann(f"POST friends/{friend_id(ann)}/challenge", game="duet")
    solo = ann("POST tables", game="duet", deal="daily", names={"A": "Ann"})["id"]
    bring(ann, phone)
    phone("DELETE profile")
    left = str(everything(stored))
    traces = ["Ann", "my own words", solo, digest("ann's-secret"), digest("cy's-secret")]
    assert [trace for trace in traces if trace in left] == []
    assert listed(ann) == listed(phone) == {} and list(listed(bo)) == [id]
    assert bo("GET inbox") == {"tables": [], "challenges": [], "friends": []}
    refused("error.table.token", ann, f"GET tables/{id}", token)
    bo("DELETE profile")
    assert everything(stored) == {}
