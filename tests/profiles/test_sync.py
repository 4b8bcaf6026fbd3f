"""Devices with databases of their own, which play apart, crash, and sync in any order."""

import json
import random
import shutil
from functools import partial

import pytest

from foxapple.core.errors import RecordError
from foxapple.games import get_game
from foxapple.offline import Host
from foxapple.play.service import Tables
from tests.operations.calling import Device, befriend, play_on


class Phone:
    """The engine in a browser, and that browser as the server knows it."""

    def __init__(self, server, folder, secret, player_of=None):
        self.path, self.online = folder / f"{secret}.db", Device(server, secret)
        if player_of:
            self.online.link(player_of.online)
        self.start()
        self.sync()
        self.own = Device(self.host.tables, "device-0")

    def start(self):
        self.host = Host(str(self.path))
        if hasattr(self, "own"):
            self.own.tables = self.host.tables

    def crash(self):
        self.host.close()
        self.start()

    def round(self, cut=False):
        """Return what was sent and what came back, and whether there is more to do."""
        sent = json.loads(self.host.upload("a phone"))["body"]
        answer = self.online("POST sync", body=sent)
        if cut:
            return sent, answer, True
        taken = json.loads(self.host.download(json.dumps(answer)))
        assert taken["status"] == 200, taken
        return sent, answer, taken["body"]

    def sync(self):
        for _ in range(500):
            if not self.round()[2]:
                return self
        raise AssertionError("The sync does not end.")


def holdings(device):
    file = device("GET player/file")
    games = [
        (g["id"], g["past"], g["record"]["moves"], g["record"].get("assisted"))
        for g in file["games"]
    ]
    return file["player"], file["results"], sorted(games, key=str)


def logs(device):
    return [(t.origin, t.log) for t in (device.tables.get(each["id"]) for each in device.games())]


@pytest.fixture
def pair(tables, tmp_path):
    one = Phone(tables, tmp_path, "one")
    return one, Phone(tables, tmp_path, "two", one)


def act(device, chance):
    """Do one thing that a player might, on a device or on the server."""
    tables, listed = device.tables, sorted(device.games(), key=lambda each: -each["updated"])[:3]
    what = chance.choice(["start", "daily", "move", "move", "move", "finish", "undo", "other"])
    if what == "start" or not listed:
        device("POST tables", game=chance.choice(["apples", "duet"]), partner="random")
    elif what == "daily":
        device("POST tables", game="apples", stage="daily", date="2027-01-04", resume=True)
    elif what in ("move", "finish"):
        moves = 2 if what == "move" else 500
        play_on(
            chance.choice(listed)["id"],
            device,
            moves=moves,
            choose=lambda v: chance.choice(v["legal"]),
        )
    elif what == "undo":
        if tables.get(id := chance.choice(listed)["id"]).undo_point("A") is not None:
            device(f"POST tables/{id}/requests", kind="undo")
    else:
        device("POST games/apples/solved", puzzle=f"1/{chance.randrange(5)}")
        device("PATCH player", settings={chance.choice("abc"): chance.randrange(9)})


def test_all_end_with_the_same_games_and_results_and_nothing_played_is_lost(db, tmp_path):
    chance = random.Random(db[:6])
    with Tables(db) as server:
        phones = [Phone(server, tmp_path, "first")]
        phones += [Phone(server, tmp_path, name, phones[0]) for name in ("second", "third")]
        played, earned = set(), set()
        for _ in range(70):
            phone, step = chance.choice(phones), chance.random()
            if step < 0.6:
                device = phone.own if step < 0.5 else phone.online
                act(device, chance)
                played.update(logs(device))
                earned.update(each["id"] for each in device("GET player/file")["results"])
            elif step < 0.95:
                phone.round(cut=step < 0.72)
            else:
                phone.crash()
        for phone in phones * 2:
            phone.sync()
        whole = holdings(phones[0].online)
        for phone in phones:
            assert holdings(phone.own) == whole
        assert {each["id"] for each in whole[1]} == earned
        ends = {
            (origin, log)
            for origin, log in played
            if not any(o == origin and g != log and g[: len(log)] == log for o, g in played)
        }
        assert sorted(logs(phones[0].online)) == sorted(ends)


def test_the_first_daily_stands_and_is_one_game_however_the_two_arrive(pair):
    daily = {"game": "apples", "stage": "daily", "date": "2027-01-04", "resume": True}
    first, second = pair
    for phone, name in ((first, "random"), (second, "expert")):
        id, bot = phone.own("POST tables", **daily)["id"], get_game("apples").make_bot(name, 1)
        seen = partial(phone.own.tables.get, id)
        play_on(id, phone.own, choose=lambda _, bot=bot, seen=seen: bot.move(seen().view("A")))
    own = [each.own("GET games/apples/progress")["dailies"] for each in pair]
    assert own[0] != own[1]
    for phone in (second, first, second):
        phone.sync()
    for device in (first.own, second.own, first.online):
        progress = device("GET games/apples/progress")
        assert progress["dailies"] == own[0]
        assert [each["played"] for each in progress["opponents"]] == [1]


def test_a_synced_duet_is_not_marked_as_helped_and_the_servers_bot_leaves_it_alone(pair, tables):
    one, two = pair
    id = one.own("POST tables", game="duet", first="B")["id"]
    one.sync(), two.sync()
    assert not two.own(f"GET tables/{id}")["assisted"]
    assert tables.get(id).bot_to_act and tables.store.bots_due(2**40) == []
    one.own(f"DELETE tables/{id}")
    one.sync(), two.sync()
    assert two.own.games() == []


def test_a_game_with_a_friend_sends_its_result_but_never_its_cards(pair, tables):
    one, friend = pair[0], Device(tables, "friend")
    over, live = (befriend(one.online, friend, game="duet") for _ in range(2))
    play_on(over, one.online, friend)
    _, answer, _ = one.round()
    assert live not in json.dumps(answer) and answer["players"][one.own.player]["games"] == []
    assert [each["other"] for each in one.own("GET games/duet/progress")["opponents"]] == [
        friend.player
    ]


def test_a_device_that_was_signed_out_or_whose_player_was_deleted_can_send_nothing(pair, tables):
    one, two = pair
    player, _ = one.own.player, two.own("POST tables", game="apples")
    one.online.sign_out(two.online)
    assert two.round()[1]["ids"] == {player: None}
    assert one.online.games() == [] and two.own.greet()["signed_out"]
    one.own("POST tables", game="apples")
    one.online("DELETE player")
    assert one.round()[1]["ids"] == {player: None}


def test_players_made_offline_reach_the_server_and_a_merge_there_reaches_the_device(pair):
    one, two = pair
    kid = one.own.add_player("Kid")
    id = one.own("POST tables", game="apples", partner="local", other=kid.player)["id"]
    play_on(id, one.own)
    one.sync(), two.sync()
    assert [each["name"] for each in one.online.greet()["players"]] == ["", "Kid"]
    assert [each["id"] for each in one.online.switch(kid.player).games()] == [id]
    assert two.own(f"GET tables/{id}")["names"]["B"] == "Kid"
    one.online.switch(kid.player).link(two.online)
    one.sync()
    assert [each["name"] for each in one.own.greet()["players"]] == ["Kid"]
    assert holdings(one.own) == holdings(one.online)


def test_the_server_keeps_only_what_passes_its_checks_within_its_limits(pair):
    one = pair[0]
    ids = [one.own("POST tables", game="apples")["id"] for _ in range(2)]
    sent = json.loads(one.host.upload(""))["body"]
    (part,) = sent["players"].values()
    part["games"][0]["record"]["moves"] = ["a1", "a1"]
    assert one.online("POST sync", body=sent)["refused"] == 1
    assert [each["id"] for each in one.online.games()] == ids[1:]
    part["games"] *= 51
    with pytest.raises(RecordError, match="at most"):
        one.online("POST sync", body=sent)


def test_a_server_restored_from_a_backup_gets_back_what_it_lost(tmp_path):
    url, backup = f"sqlite:///{tmp_path / 'server.db'}", tmp_path / "backup.db"
    with Tables(url) as server:
        phone = Phone(server, tmp_path, "phone")
    shutil.copy(tmp_path / "server.db", backup)
    with Tables(url) as phone.online.tables:
        phone.own("PATCH player", name="Ann")
        play_on(phone.own("POST tables", game="apples", partner="random")["id"], phone.own)
        phone.sync()
    for lost in (backup, tmp_path / "empty.db"):
        with Tables(f"sqlite:///{lost}") as phone.online.tables:
            before = holdings(phone.own)
            phone.sync()
            assert holdings(phone.online)[1:] == holdings(phone.own)[1:] == before[1:]
