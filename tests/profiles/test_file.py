"""The profile file: a backup, and the way between two hosts."""

import json
from functools import partial
from pathlib import Path

import pytest

from foxapple.core.errors import FoxappleError
from foxapple.play.service import Tables
from tests.operations.calling import Device, befriend, play_on
from tests.storage.contents import everything
from tests.tables.playing import at_once, played, sit

FIXTURES = Path(__file__).parents[1] / "fixtures"


def fixture(version):
    return json.loads((FIXTURES / f"profile-v{version}.json").read_bytes())


@pytest.fixture
def elsewhere(tmp_path):
    with Tables(f"sqlite:///{tmp_path / 'elsewhere.db'}") as opened:
        yield Device(opened, "another host's device")


def carry(source, target):
    """What became of the file's games, without the counts that are zero."""
    counts = target("POST player/file", body=source("GET player/file"))
    return {name: count for name, count in counts.items() if count}


def test_solo_games_and_progress_move_to_another_host_and_play_on(people, stored, elsewhere):
    ann, bo, _ = people
    bo.ask(befriend(ann, bo), "resign")
    series = sit(stored, "apples", {"dog": True}, series={"points": 3}, seat="B")
    daily = {"game": "duet", "deal": "daily", "date": "2027-01-04", "partner": "local"}
    duet = ann("POST tables", **daily)["id"]
    for _ in range(3):
        series.step()
    ann("POST games/apples/solved", puzzle="1/1")
    assert ann.secret not in json.dumps(ann("GET player/file"))

    assert carry(ann, elsewhere) == {"added": 2} and elsewhere.listed() == [series.id, duet]
    before, after = (each(f"GET tables/{series.id}") for each in (ann, elsewhere))
    assert after | {"players": 0, "version": 0} == before | {"players": 0, "version": 0}
    assert elsewhere.progress() == ann.progress() | {"people": {}}
    for id in (duet, elsewhere("POST tables", **daily)["id"]):
        assert elsewhere(f"GET tables/{id}")["assisted"]
    assert play_on(duet, elsewhere).state.result


def test_a_game_carried_to_and_fro_stays_one_game_at_its_newest(tables, ann, elsewhere):
    game = sit(tables, "apples", partner="local", seed=1)
    game.step()
    assert [carry(ann, elsewhere) for _ in range(2)] == [{"added": 1}, {"known": 1}]
    game.ask("A", "undo")
    game.move("A", game.view()["legal"][-1])
    for _ in range(2):
        game.step()
        assert carry(elsewhere, ann) == {"known": 1} and carry(ann, elsewhere) == {"updated": 1}
    play_on(game.id, elsewhere, moves=1)
    assert carry(elsewhere, ann) == {"updated": 1}
    assert [(each["id"], each["moves"]) for each in ann.games()] == [(game.id, 4)]


def test_a_long_orchards_row_is_carried_like_a_move(tables, ann, elsewhere):
    game = sit(tables, "apples", {"long": True})
    carry(ann, elsewhere)
    game.move("A", "row 3")
    assert carry(elsewhere, ann) == {"known": 1} and carry(ann, elsewhere) == {"updated": 1}
    assert elsewhere.tables.get(game.id).state == game.table.state


def test_a_game_that_went_two_ways_is_kept_in_both(tables, ann, elsewhere):
    id = sit(tables, "apples", partner="local", seed=1).id
    carry(ann, elsewhere)
    for device, choice in ((ann, 0), (elsewhere, 1)):
        play_on(id, device, moves=1, choose=lambda view, n=choice: view["legal"][n])
    assert [carry(elsewhere, ann) for _ in range(2)] == [{"added": 1}, {"known": 1}]
    play_on(id, elsewhere, moves=1)
    assert carry(elsewhere, ann) == {"updated": 1} and len(ann.listed()) == 2


def test_an_older_copy_takes_back_no_undo_and_no_choice(tables, ann):
    game = sit(tables, "apples")
    game.ask("A", "resign")
    ann("PATCH player", settings={"lang": "en", "sound": False})
    copy = ann("GET player/file")
    game.ask("A", "undo")
    chosen = ann("PATCH player", name="Anna", settings={"lang": "uk", "theme": "dark"})
    assert ann("POST player/file", body=copy) == {"added": 0, "updated": 0, "known": 1}
    assert game.table.state.result is None and ann.greet()["players"] == [chosen]


def test_one_file_opened_twice_at_once_is_added_once(people):
    ann, *_ = people
    answers = at_once(*[partial(ann, "POST player/file", body=fixture(1))] * 2)
    assert sorted(each["added"] for each in answers) == [0, 2] and len(ann.listed()) == 2


def test_a_file_of_version_1_opens_whole(elsewhere):
    file = fixture(1)
    assert elsewhere("POST player/file", body=file)["added"] == len(file["games"]) == 2
    again = elsewhere("GET player/file")
    for old, new in zip(file["games"], again["games"], strict=True):
        assert {name: new[name] for name in old} == old | {"record": new["record"]}
        assert {name: new["record"][name] for name in old["record"]} == old["record"]
    assert (again["player"]["name"], again["player"]["face"]) == ("Оля", "fox")
    assert elsewhere.progress("duet")["best"] == file["best"]
    assert elsewhere.progress()["puzzles"] == {"1": {"solved": 3, "next": 4}}
    id = elsewhere("POST tables", game="duet", deal="daily", date="2026-12-20")["id"]
    assert elsewhere(f"GET tables/{id}")["assisted"]


def test_a_file_of_version_2_opens_whole(elsewhere):
    file = fixture(2)
    assert elsewhere("POST player/file", body=file)["added"] == len(file["games"])
    assert elsewhere("GET player/file") == file
    assert elsewhere.progress()["stars"] == {"frog": [True, True, True]}


@pytest.mark.parametrize(
    ("version", "spoil", "words"),
    [
        (2, lambda file: file.update(version=3), "newer"),
        (2, lambda file: file.update(game=file.pop("games")), "games"),
        (2, lambda file: file.update(result=file.pop("results")), "results"),
        (2, lambda file: file["results"][0].update(game="chess"), "chess"),
        (2, lambda file: file["games"][1]["record"].update(moves=["z9"]), "game 2: move 1"),
        (2, lambda file: file["games"][1].update(partner="friend"), "game 2: .*friend"),
        (1, lambda file: file["best"][0].update(score="9"), "score"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_none_of_it_is_stored(
    elsewhere, version, spoil, words
):
    before = everything(elsewhere.tables)
    spoil(file := fixture(version))
    for path in ("player/file/check", "player/file"):
        with pytest.raises(FoxappleError, match=words):
            elsewhere(f"POST {path}", body=file)
    assert everything(elsewhere.tables) == before


def test_a_record_and_a_profile_file_are_told_apart(ann):
    with pytest.raises(FoxappleError, match="foxapple-profile"):
        ann("POST player/file", body=played("apples").to_json())
    with pytest.raises(FoxappleError, match="profile"):
        ann("POST tables", record=fixture(2))
