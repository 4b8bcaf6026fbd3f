"""A club room, as its host and its members use it."""

import io
import json
import re
import time
from collections import Counter

import openpyxl
import pytest
import sqlalchemy as sa

import foxapple.club.operations  # noqa: F401  # it registers them
from foxapple.core.errors import FoxappleError
from foxapple.storage import schema
from tests.operations.calling import Device, Program, play_on
from tests.servers import Server
from tests.web.clients import Api

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")


class Club:
    def __init__(self, tables, count, game="apples", **setup):
        self.tables, self.host = tables, Device(tables, "host")
        self.path = f"rooms/{self.host('POST rooms', game=game, **setup)['id']}"
        self.people = {}
        for name in NAMES[:count]:
            self.join(name)

    def __call__(self, request, by=None, **fields):
        method, _, rest = request.partition(" ")
        device = self.people[by] if by else self.host
        return device(f"{method} {self.path}/{rest}".rstrip("/"), **fields)

    def join(self, name):
        self.people[name] = Device(self.tables, name)
        return self("POST join", name, name=name)

    def table(self, name):
        return self("GET table", name)["table"]

    def member(self, name):
        return next(f"members/{m['id']}" for m in self("GET")["standings"] if m["name"] == name)

    def points(self):
        return {each["name"]: each["points"] for each in self("GET")["standings"]}

    def pairs(self, round):
        games = [each for each in self("GET")["games"] if each["round"] == round]
        return {frozenset(each["names"].values()) for each in games}

    def play(self, name, **how):
        return play_on(self.table(name), *self.people.values(), **how)

    def finish(self):
        for name in self.people:
            while self.table(name):
                assert self.play(name).state.result


def refusal(call, *arguments, **fields):
    with pytest.raises(FoxappleError) as caught:
        call(*arguments, **fields)
    return caught.value.message.key


def rows(tables, *names):
    with tables.database.read() as connection:
        count = sa.select(sa.func.count())
        return [connection.scalar(count.select_from(getattr(schema, name))) for name in names]


@pytest.mark.parametrize("options", [{}, {"long": True, "dog": True}])
def test_each_deal_is_played_from_both_sides_and_the_wins_are_counted(tables, options):
    club = Club(tables, 3, options=options, bot="random")
    club("POST rounds", round=1)
    assert sorted(map(len, club.pairs(1))) == [1, 2]
    expected = Counter()
    for pair in club.pairs(1):
        one, two = club.play(min(pair)), club.play(min(pair))
        assert two.record.start == one.record.start.mirrored()
        assert one.names == two.names and bool(one.bots) == (len(pair) == 1)
        for table in (one, two):
            winners = table.state.result.winners
            for seat, name in table.names.items():
                expected[name] += 2 * (seat in winners) if winners else 1
    assert club.points() == dict(expected)
    assert club("GET")["unfinished"] == 0
    assert rows(tables, "results", "friends") == [0, 0]
    assert club.people["Ann"].games() == []


def test_nobody_meets_twice_or_has_the_bot_twice_and_leaders_meet(tables):
    club, met = Club(tables, 7, bot="random"), set()
    for round in (1, 2, 3):
        before = club.points()
        for game in club("POST rounds", round=round)["games"][-8:]:
            club("POST results", game=game["id"], score=2)
        pairs = club.pairs(round)
        assert sorted(name for pair in pairs for name in pair) == list(NAMES)
        assert not pairs & met
        met |= pairs
        if round == 2:  # four have won and three have lost
            assert all(len({before[name] for name in pair}) == 1 for pair in pairs)


def test_the_duet_has_one_deal_and_nothing_gives_it_away_until_all_are_done(tables):
    club = Club(tables, 3, "duet", bot="random")
    ids = [each["id"] for each in club("POST rounds", round=1)["games"]]
    club.join("Di")
    ids += [club("POST rounds", round=1)["games"][-1]["id"]]
    assert len({tables.get(id).record.start.start_json().__repr__() for id in ids}) == 1
    own = club.play("Ann").id
    club.play("Di", moves=5)
    walls = [club("GET", by, query={"wall": "true"}) for by in (None, "Ann")]
    assert all(each["board"]["gems"] for each in walls[0]["games"] if not each["points"])
    for shown in map(json.dumps, (*walls, club("GET", "Ann"))):
        assert not re.search(r'\b[DRS](10|[1-9])\b|"seed"', shown)
        assert [id for id in ids if id in shown and id != own] == []
    assert Program(tables)(f"GET tables/{own}")["room"] is None
    club.finish()
    assert [each["id"] for each in club("GET", "Ann")["games"] if each["id"]] == [own]
    club.join("Ed")
    assert refusal(club, "POST rounds", round=1) == "error.club.round"
    club("POST rounds", round=2)
    assert tables.get(club.table("Ed")).record.start != tables.get(own).record.start


def test_a_table_in_a_room_has_no_hints_undo_or_rematch(tables):
    club = Club(tables, 1, bot="random")
    club("POST rounds", round=1)
    ann, table = club.people["Ann"], f"tables/{club.play('Ann', moves=2).id}"
    assert ann(f"GET {table}")["undo"] is None
    assert refusal(ann, f"POST {table}/hint") == "error.table.no-coach"
    for request in ({"kind": "undo"}, {"kind": "coach", "seats": ["A"]}):
        assert refusal(ann, f"POST {table}/requests", **request) == "error.club.help"
    ann(f"POST {table}/requests", kind="resign")
    assert refusal(ann, f"POST {table}/requests", kind="rematch") == "error.table.no-player"


@pytest.mark.parametrize("game", ["apples", "duet"])
@pytest.mark.parametrize("leaver", ["Ann", "Bo"])
def test_the_bot_plays_on_for_a_leaver_who_may_come_back(stored, game, leaver):
    club = Club(stored, 2, game, bot="random")
    club("POST rounds", round=1)
    table = club.play("Ann", moves=2)
    while game == "duet" and not (table.paused or table.state.result):
        table = club.play("Ann", moves=1)
    unfinished = table.state.result is None
    club("POST leave", leaver)
    assert club.table(leaver) is None
    assert bool(club.people[leaver](f"GET tables/{table.id}/seats")["seats"]) != unfinished
    club.finish()
    assert club("GET")["unfinished"] == 0
    club("PATCH", open=False)
    assert club("POST rounds", round=2)["games"][-1]["names"] == {
        "A": min({"Ann", "Bo"} - {leaver})
    }
    club("POST join", leaver, name="a message to the class")
    club("POST rounds", round=2)
    assert stored.get(club.table(leaver)).names == {"A": leaver}


def test_the_next_round_does_not_wait_and_a_second_press_changes_nothing(tables):
    club = Club(tables, 2)
    club("POST rounds", round=1)
    abandoned = club.table("Ann")
    assert club("POST rounds", round=2) == club("POST rounds", round=2)
    assert tables.get(abandoned).cancelled and club.table("Ann") not in (None, abandoned)
    assert refusal(club, "POST rounds", round=1) == "error.club.round"
    assert refusal(Club(tables, 0), "POST rounds", round=1) == "error.club.empty"


def test_people_without_a_device_meet_on_paper_and_their_result_is_typed(tables):
    club = Club(tables, 3)
    for name in ("Pat", "Quin"):
        club("POST members", name=name)
    paper = [each for each in club("POST rounds", round=1)["games"] if not each["online"]]
    assert [each["names"] for each in paper] == [{"A": "Pat", "B": "Quin"}] * 2
    for game, score in ((paper[0], 2), (paper[1], 1), (paper[0], 0)):
        club("POST results", game=game["id"], score=score)
    assert club.points().items() >= {("Pat", 1), ("Quin", 3)}
    assert [each["place"] for each in club("GET")["standings"]] == [1, 2, 3, 3, 3]
    assert refusal(club, "POST results", game=paper[0]["id"], score=3).startswith("error.option")


def test_the_host_renames_and_removes_people_at_their_tables_too(tables):
    club = Club(tables, 2)
    club("POST rounds", round=1)
    finished, playing = club.play("Ann").id, club.table("Ann")
    assert refusal(club, f"PATCH {club.member('Bo')}", name=" ANN") == "error.club.name"
    club(f"PATCH {club.member('Bo')}", name="Rude")
    assert club.people["Ann"](f"GET tables/{playing}")["names"] == {"A": "Ann", "B": "Rude"}
    points = club.points()["Ann"]
    club(f"DELETE {club.member('Rude')}")
    assert club.points() == {"Ann": points}
    assert "Rude" not in str([club("GET"), *(tables.get(id).dump() for id in (finished, playing))])
    club("PATCH", open=False)
    assert refusal(club, "POST join", "Bo", name="Bo") == "error.club.door"
    outside = club("GET", "Bo", query={"wall": "true"})
    assert (outside["standings"], outside["games"]) == ([], [])


def test_only_the_host_runs_the_room(tables):
    club = Club(tables, 2)
    game, bo = club("POST rounds", round=1)["games"][0]["id"], club.member("Bo")
    for request, fields in {
        "PATCH": {"open": False},
        "DELETE": {},
        "POST rounds": {"round": 2},
        "POST members": {"name": "X"},
        f"PATCH {bo}": {"name": "X"},
        f"DELETE {bo}": {},
        "POST results": {"game": game, "score": 2},
        "GET results": {},
    }.items():
        assert refusal(club, request, "Ann", **fields) == "error.club.host"


def test_names_stay_text_in_the_spreadsheet(tables):
    names = ["=1+1", "+7", "-2", "@A1", "007", "1/2", "Їжачок", "{=A1}", "<r>&</r>", "mailto:a"]
    club = Club(tables, 0)
    for name in names:
        club("POST members", name=name)
    first = club("POST rounds", round=1)["games"][0]
    club("POST results", game=first["id"], score=2)
    file = club("GET results", query={"lang": "uk"}).data
    standings, games = openpyxl.load_workbook(io.BytesIO(file))
    for cells in (standings["B"][1:], games["B"][1:] + games["D"][1:]):
        assert {(c.value, c.data_type, c.hyperlink) for c in cells} == {
            (n, "s", None) for n in names
        }
    assert list(standings.values)[:2] == [
        ("Місце", "Ім’я", "Очки", "Партії", "Тур 1"),
        (1, first["names"]["A"], 2, 1, 2),
    ]


@pytest.mark.parametrize(
    "end",
    [
        lambda club: club("DELETE"),
        lambda club: club.host("DELETE player"),
        lambda club: club.tables.store.prune(time.time() + 1, False),
    ],
    ids=["closed", "host deleted", "pruned"],
)
def test_a_rooms_end_leaves_nothing_of_its_guests(stored, end):
    club = Club(stored, 2)
    club("POST rounds", round=1)
    end(club)
    assert rows(stored, "rooms", "tables", "seats") == [0, 0, 0]
    assert refusal(club, "GET", "Ann") == "error.club.missing"


def test_a_room_in_use_survives_pruning_and_follows_a_merged_host(stored):
    club = Club(stored, 2)
    club("POST rounds", round=1)
    club.play("Ann")
    cutoff, points = time.time(), club.points()
    club.play("Ann", moves=1)
    assert stored.store.prune(cutoff, False) == stored.store.prune(time.time() + 1, True) == 0
    phone = Device(stored, "phone")
    club.host.link(phone)
    assert [f"rooms/{each['id']}" for each in phone("GET rooms")] == [club.path]
    assert phone(f"GET {club.path}")["hosting"] and club.points() == points


def test_only_wrong_numbers_count_against_an_address(tmp_path):
    relayed = {"x-forwarded-for": "203.0.113.7"}
    with (
        Server(tmp_path, limits={"codes_per_minute": 2}) as server,
        Api(server, headers=relayed) as api,
    ):
        id = api.greet()("POST rooms", game="apples")["id"]
        code = api(f"GET rooms/{id}")["code"]
        tries = [f" {code[:4]}-{code[4:]}."] * 5 + ["1", "2", code]
        statuses = [api.post("/api/room-code", json={"code": each}).status_code for each in tries]
    assert statuses == [200] * 5 + [404, 404, 429]
