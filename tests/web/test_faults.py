"""Kills, double clicks, undo and import over HTTP, and a database that fills up or goes away."""

import itertools
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
import sqlalchemy as sa
import uvicorn

from foxapple.play.service import Tables
from foxapple.web.addresses import ServerAddress
from foxapple.web.app import create_app
from foxapple.web.limits import Limits
from foxapple.web.parts import ServerParts
from foxapple.web.server import _listen
from tests.servers import Server
from tests.tables.playing import FULL, at_once, eventually, game_reaching, played
from tests.web.clients import Api, Seat, heard, ok, refusal

THINKING_FOR_EVER = """
import threading
from foxapple.cli import main
from foxapple.play.service import Tables

Tables.bot_move = lambda *_: print("thinking", flush=True) or threading.Event().wait()
main()
"""


def test_play_goes_on_after_a_kill_at_any_awkward_moment(tmp_path):
    moments = [game_reaching(lambda s: s.dog_to_move and s.dog is not None, "apples", dog=True)]
    for wanted in [("foxes", 1), ("swap", 1), ("give", 2), ("give", 1), ("move", 1), ("forest", 1)]:
        moments.append(game_reaching(lambda s, w=wanted: (s.phase, len(s.to_act)) == w, **FULL))
    stuck = Server(tmp_path, command=[sys.executable, "-c", THINKING_FOR_EVER])
    with stuck, Api(stuck) as api:
        games = [api.create(record=r.to_json(), at=at - 1, partner="friend") for r, at in moments]
        for seats, (record, at) in zip(games, moments, strict=True):
            move = record.moves[at - 1]
            ok(seats[record.states[at - 1].mover(move) == "B"].move(move))
        before = [[seat.view() for seat in seats] for seats in games]
        (alone,) = api.create(game="duet", partner="easy")
        ok(alone.move())
        eventually(lambda: "thinking" in stuck.output)

    with Server(tmp_path) as server, Api(server) as api:
        for old, views in zip(games, before, strict=True):
            seats = [Seat(api, seat.id, seat.token) for seat in old]
            assert [seat.view() for seat in seats] == views
            ok(seats[views[0]["to_act"][0] == "B"].move())
        eventually(lambda: Seat(api, alone.id).view()["version"] > 2)


def test_a_double_click_takes_one_token_and_does_not_place_the_dog(api):
    a, b = api.create(game="apples", options={"dog": True}, partner="local")
    ok(b.move())
    view = a.view()
    take = view["legal"][0]
    answers = at_once(*[lambda: a.move(take, view["version"])] * 2)
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert refusal(a.move(take)) == (422, "error.apples.dog-first")
    assert a.view()["dog_to_move"] and ok(a.get("/record"))["moves"][1:] == [take]


def test_of_two_tabs_moves_one_counts_and_both_show_it(api):
    seat, _ = api.create(game="duet", partner="friend")
    with seat.socket() as one, seat.socket() as two:
        view = heard(one, "view")
        assert heard(two, "view") == view
        answers = at_once(*[lambda m=m: seat.move(m, view["version"]) for m in view["legal"][:2]])
        won, lost = sorted(answers, key=lambda answer: answer.status_code)
        assert refusal(lost) == (409, "error.table.stale")
        assert heard(one, "view") == heard(two, "view") == ok(won) == seat.view()


@pytest.mark.parametrize("moment", ["between_rounds", "result"])
def test_undo_across_a_deal_or_the_end_gives_back_the_same_cards(api, moment):
    record, at = game_reaching(lambda state: getattr(state, moment), **FULL)
    seats = api.create(record=record.to_json(), at=at - 1, partner="friend")
    move = record.moves[at - 1]
    mover, partner = seats[:: 1 if move[0] == "A" else -1]

    def views():
        return [seat.view() | {"version": 0, "answered": []} for seat in seats]

    before, after = views(), ok(mover.move(move)) and views()
    mover.ask("undo")
    partner.agree()
    assert views() == before
    assert ok(mover.move(move)) and views() == after


VARIANTS = [
    *(
        ("apples", dict(zip(("dog", "long", "rotten"), flags, strict=True)))
        for flags in itertools.product((False, True), repeat=3)
    ),
    *(("duet", {"rules": r, "level": n}) for r in ("basic", "full") for n in (1, 2, 3, "gentle")),
    ("duet", {"paws": "both", "cover": "choose"}),
]


@pytest.mark.parametrize(("game", "options"), VARIANTS, ids=str)
def test_export_and_import_keep_every_step(api, game, options):
    record = played(game, **options)
    seats = api.create(record=record.to_json(), at=len(record.moves) - 2, partner="local")
    while to_act := seats[0].view()["to_act"]:
        ok(seats[to_act[0] == "B"].move())
    file, steps = seats[0].get("/record").text, ok(seats[0].get("/steps"))
    (copy,) = api.create(record=f"\ufeff{file}\r\n")
    assert copy.get("/record").text == file
    assert (
        ok(copy.get("/steps")) == ok(api.post("/api/study/steps", json={"record": file})) == steps
    )
    assert steps["steps"][1] == record.states[1].open_view().to_json()


@pytest.fixture
def in_process(tmp_path):
    """The app and its tables in this process, where the test can reach the database."""
    listener = _listen("127.0.0.1", 0)
    reach = ServerAddress(*listener.getsockname())
    with listener, Tables(f"sqlite:///{tmp_path / 'games.db'}") as tables:
        config = uvicorn.Config(
            create_app(ServerParts(tables, reach, Limits())),
            loop="asyncio",
            ws="none",
            log_config=None,
        )
        server = uvicorn.Server(config)
        with ThreadPoolExecutor(1) as pool, Api(SimpleNamespace(url=reach.local_url)) as client:
            pool.submit(server.run, [listener])
            yield client, tables
            server.should_exit = True


def test_a_full_disk_refuses_a_move_whole_and_play_goes_on_once_there_is_room(in_process):
    client, tables = in_process
    record, pages = played("duet", **FULL), [1]  # SQLite reads 1 as "no more than it has"
    sa.event.listen(
        tables.database.engine,
        "checkout",
        lambda connection, *_: connection.execute(f"PRAGMA max_page_count = {pages[0]}").fetchall(),
    )
    setup, games = {"record": record.to_json(), "at": 0, "partner": "local"}, []
    while (answer := client.post("/api/tables", json=setup)).status_code == 200:
        games.append(
            {s: Seat(client, ok(answer)["id"], t) for s, t in ok(answer)["tokens"].items()}
        )
    assert refusal(answer) == (503, "error.storage.full")
    for move, seats in itertools.product(record.moves, games):
        before = seats[move[0]].view()
        if (answer := seats[move[0]].move(move)).status_code != 200:
            break
    assert refusal(answer) == (503, "error.storage.full")
    assert seats[move[0]].view() == before
    pages[0] = 10_000
    assert ok(seats[move[0]].move(move))["version"] == before["version"] + 1


def test_no_move_is_acknowledged_into_a_deleted_database(in_process, tmp_path):
    client, _ = in_process
    made = ok(client.post("/api/tables", json={"game": "apples", "partner": "friend"}))
    seat, file = Seat(client, made["id"], made["token"]), tmp_path / "games.db"
    view = seat.view()
    try:
        moved = file.rename(tmp_path / "elsewhere.db")
    except PermissionError:  # Windows lets nobody take an open database away
        assert ok(seat.move())["version"] == 2
        return
    assert refusal(seat.move(view["legal"][0], 1)) == (503, "error.storage.lost")
    assert client.get("/healthz").status_code == 503
    moved.rename(file)
    assert seat.view() == view


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's files")
def test_the_health_check_fails_for_as_long_as_no_file_can_grow(tmp_path):
    with Server(tmp_path) as server, Api(server) as api:
        seat, _ = api.create(game="apples", partner="local")
        limit = partial(psutil.Process(server.process.pid).rlimit, psutil.RLIMIT_FSIZE)
        usual = limit()
        limit(((tmp_path / "games.db-wal").stat().st_size, usual[1]))
        for answer in (seat.move(), api.get("/healthz")):
            assert refusal(answer) == (503, "error.storage.full")
        limit(usual)
        assert ok(api.get("/healthz")) and ok(seat.move())["version"] == 2
