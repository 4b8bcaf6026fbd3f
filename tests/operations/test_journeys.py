"""Every stage of each journey, and the daily: their data, their tables and their stars."""

from functools import reduce

import pytest

from foxapple.apples.solver import open_search
from foxapple.core.errors import OptionError
from foxapple.core.record import Record
from foxapple.games import GAMES, game_journey, get_game, read_record
from foxapple.locales import LANGUAGES, catalogue
from foxapple.page import FOLDER
from foxapple.play.service import Tables
from tests.apples import ideas as apples
from tests.duet import ideas as duet
from tests.duet.games import winning_moves
from tests.operations.calling import Device
from tests.tables.playing import sit

CLAIMS = {"apples": apples.CLAIMS, "duet": duet.CLAIMS}
STAGES = [(game, stage.id) for game in CLAIMS for stage in game_journey(game).stages]


def test_the_stored_names_of_the_stages_never_change():
    assert [(game, id) for game, claims in CLAIMS.items() for id in claims] == STAGES


@pytest.mark.parametrize(("game", "id"), STAGES)
def test_a_stage_has_its_words_its_picture_and_a_position_that_proves_its_idea(tables, game, id):
    call = Device(tables)
    [stage] = [each for each in call("GET games")[game]["journey"] if each["id"] == id]
    for lang in LANGUAGES:
        assert {stage[part]["key"] for part in ("title", "story", "idea")} <= set(catalogue(lang))
    assert (FOLDER / f"{stage['picture']}.svg").is_file()

    idea = call(f"GET games/{game}/stages/{id}/idea")
    record, line = read_record(idea["record"]), idea["line"]
    state = record.state
    assert "A" in reduce(Record.play, line, record).state.result.winners
    assert CLAIMS[game][id](state, line) and GAMES[game].warnings(record.start) == []
    if game == "apples":
        assert open_search(state).keeping(state, 1) == [line[0]]
    else:
        assert winning_moves(state, idea["conditions"]["tricks"]) == [line[0]]
        assert state.options.rules == stage["options"]["rules"]


@pytest.mark.parametrize("id", [*apples.CLAIMS, "daily"])
def test_every_deal_of_apples_can_be_won(tables, id):
    state = tables.get(Device(tables)("POST tables", game="apples", stage=id)["id"]).state
    state = state.play("row 5") if state.face_down else state
    assert open_search(state).gains(state, "A", 1)


def test_each_rival_is_the_next_on_the_ladder():
    rivals = game_journey("apples").stages
    assert [stage.bot for stage in rivals] == list(get_game("apples").ladder({}))
    assert {name for stage in rivals for name in stage.options} == {"dog", "long", "rotten"}


def test_a_hint_and_an_undo_each_cost_a_star_and_a_rematch_starts_afresh(tables, ann):
    def stars(game):
        game.finish("expert")
        return game.view()["earned"]["goals"]

    game = sit(tables, "apples", stage="frog")
    assert game.view()["earned"] is None
    game.hint()
    assert stars(game) == [True, False, True]
    game.ask("A", "undo")
    assert stars(game) == [True, False, False]
    assert ann.progress()["stars"] == {"frog": [True, False, True]}
    again = game.rematch()
    assert again.table.to_act == ("A",) and stars(again) == [True, True, True]
    assert ann.progress()["stars"] == {"frog": [True, True, True]}


def test_a_lost_stage_earns_nothing(ann):
    view = ann.ask(ann("POST tables", game="duet", stage="edge")["id"], "resign")
    assert view["earned"]["goals"] == [False, False, False]


def test_the_experts_daily_is_what_it_earns_at_the_same_table(tables, ann):
    day = {"date": "2027-01-05"}
    for gentle in (False, True):
        game = sit(tables, "apples", stage="daily", partner="random", gentle=gentle, **day)
        game.finish("expert")
        asked = day | {"gentle": str(gentle).lower()}
        assert ann("GET games/apples/daily/expert", query=asked) == game.view()["earned"]
        assert game.view()["options"]["rotten"] != gentle
    assert ann("GET games/apples/daily", query=day)["options"] == game.view()["options"]
    assert game.rematch().table.stage is None


def test_a_stage_goes_with_a_profile_file(tables, tmp_path):
    call = Device(tables)
    call("POST tables", game="apples", stage="hare")
    with Tables(f"sqlite:///{tmp_path / 'elsewhere.db'}") as other:
        Device(other)("POST player/file", body=call("GET player/file"))
        assert [each["stage"]["id"] for each in Device(other)("GET tables")["tables"]] == ["hare"]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"stage": "wolf"}, "wolf"),
        ({"options": {"dog": True}}, "options"),
        ({"partner": "local"}, "local"),
        ({"stage": "daily", "seed": 1}, "seed"),
    ],
)
def test_what_a_stage_cannot_be_is_named(tables, fields, named):
    with pytest.raises(OptionError, match=named):
        Device(tables)("POST tables", **{"game": "apples", "stage": "hare"} | fields)
