"""The profile file: a backup, and the way between two hosts."""

import json
from pathlib import Path

import pytest

from foxapple.core.errors import FoxappleError
from foxapple.tables import Tables
from tests.operations.calling import Host, befriend
from tests.profiles.stores import everything
from tests.tables.playing import finish, step

FIXTURE = Path(__file__).parents[1] / "fixtures" / "profile-v1.json"


@pytest.fixture
def elsewhere(tmp_path):
    with Tables(f"sqlite:///{tmp_path / 'elsewhere.db'}") as opened:
        yield Host(opened, "the other host's visitor")


def games(person):
    return person("GET tables")["tables"]


def test_solo_games_and_progress_move_to_another_host_and_play_on(people, stored, elsewhere):
    ann, bo, _ = people
    befriend(ann, bo)
    series = ann(
        "POST tables", game="apples", options={"dog": True}, series={"points": 3}, seat="B"
    )
    duet = ann("POST tables", game="duet", deal="daily", date="2027-01-04", partner="local")
    for _ in range(3):
        step(stored, series["id"], {"B": series["token"]})
    ann("PUT preferences/puzzles", streak=4)
    file = ann("GET profile/file")
    assert not any(each["token"] in json.dumps(file) for each in (series, duet))

    assert elsewhere("POST profile/file", body=file) == {"added": 2, "updated": 0, "known": 0}
    apples, daily = games(elsewhere)
    before = ann(f"GET tables/{series['id']}", series["token"])
    after = elsewhere(f"GET tables/{apples['id']}", apples["tokens"]["B"])
    assert after | {"id": 0, "version": 0} == before | {"id": 0, "version": 0}
    assert daily["assisted"] and finish(elsewhere.tables, daily["id"], daily["tokens"])
    assert elsewhere("GET profile")["name"] == "Ann"
    assert elsewhere("GET profile/file")["dailies"] == ["duet 2027-01-04"]


def test_carrying_a_file_to_and_fro_doubles_nothing_and_loses_no_way_of_a_game(tables, elsewhere):
    ann = Host(tables)
    made = ann("POST tables", game="apples", partner="local", seed=1)
    elsewhere("POST profile/file", body=ann("GET profile/file"))
    assert elsewhere("POST profile/file", body=ann("GET profile/file"))["known"] == 1
    (copy,) = games(elsewhere)
    step(elsewhere.tables, copy["id"], copy["tokens"])
    assert ann("POST profile/file", body=elsewhere("GET profile/file"))["updated"] == 1
    assert [(each["id"], each["moves"]) for each in games(ann)] == [(made["id"], 1)]

    for host, id, seats, choice in ((ann, made["id"], made, 0), (elsewhere, copy["id"], copy, 1)):
        host.tables.move(id, seats["tokens"]["B"], host.tables.get(id).view("B").legal[choice])
    for expected in ("added", "known"):
        assert ann("POST profile/file", body=elsewhere("GET profile/file"))[expected] == 1
    assert len(games(ann)) == 2


def test_a_file_of_version_1_opens_whole(elsewhere):
    file = json.loads(FIXTURE.read_bytes())
    assert elsewhere("POST profile/file", body=file)["added"] == len(file["games"]) == 2
    again = elsewhere("GET profile/file")
    assert {name: again[name] for name in file} == file


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "newer"),
        ({"format": "foxapple"}, "foxapple-profile"),
        ({"best": [{"game": "duet", "score": "9"}]}, "score"),
        ({"preferences": {"a b": 1}}, "a b"),
        ({"game": []}, "games"),
        ("move", "game 2: move 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_none_of_it_is_stored(elsewhere, change, words):
    file = json.loads(FIXTURE.read_bytes())
    if change == "move":
        file["games"][1]["record"]["moves"][0] = "z9"
    else:
        file = {
            name: v for name, v in file.items() if name != "games" or "game" not in change
        } | change
    with pytest.raises(FoxappleError, match=words):
        elsewhere("POST profile/file", body=file)
    assert everything(elsewhere.tables) == {}
