"""``replay``, ``hint`` and ``review``."""

import json

import pytest

from foxapple.core.game import BOTS
from foxapple.games import read_record
from foxapple.locales import LANGUAGES
from tests.cli.running import cases, fixture, run


def in_any_order(value):
    if isinstance(value, dict):
        return {key: in_any_order(item) for key, item in value.items()}
    return sorted(value) if isinstance(value, list) else value


@pytest.mark.parametrize("game", ["apples", "duet"])
def test_replay_prints_the_known_states(game, tmp_path):
    known = cases(f"{game}-games")[::6]
    paths = [tmp_path / f"{number}.json" for number in range(len(known))]
    for path, case in zip(paths, known, strict=True):
        path.write_text(json.dumps(case["record"]))
    printed = run("replay", *paths, "--json").json
    assert list(map(in_any_order, printed)) == [in_any_order(case["last"]) for case in known]
    steps = run("replay", "-", "--steps", "--json", stdin=json.dumps(known[0]["record"])).json
    assert len(steps) == len(known[0]["record"]["moves"]) + 1
    assert in_any_order(steps[known[0]["after"]]) == in_any_order(known[0]["state"])


def test_a_bad_record_is_named_with_its_move_after_the_good_ones(tmp_path):
    record = json.loads(fixture("apples").read_bytes())
    record["moves"][2] = record["moves"][0]
    (tmp_path / "bad.json").write_text(json.dumps(record))
    ran = run("replay", fixture("apples"), tmp_path / "bad.json", "--steps", "--json")
    assert "bad.json: move 3" in ran.refusal()
    assert len(ran.out.splitlines()) == len(record["moves"]) + 1


@pytest.mark.parametrize("lang", LANGUAGES)
def test_replay_draws_every_step(lang):
    for name in ("apples-variants", "apples-face-down", "apples-assisted", "duet-own-board"):
        record = read_record(fixture(name).read_bytes())
        ran = run("replay", fixture(name), "--steps", "--lang", lang)
        assert ran.status == 0
        assert all(f"\n{n}. {move}\n" in ran.out for n, move in enumerate(record.moves, 1))


@pytest.mark.parametrize("name", ["apples", "duet-full"])
def test_each_bot_and_the_coach_hint_a_legal_move(name):
    record = read_record(fixture(name).read_bytes()).undo(6)
    for flags in ([], *(["--bot", bot.upper(), "--seed", "-5"] for bot in BOTS)):
        [answer] = run("hint", "-", "--json", *flags, stdin=str(record)).json
        assert list(answer) == ["move"] and answer["move"] in record.state.legal()
    move, reason = run("hint", "-", stdin=str(record)).out.split("  ", 1)
    assert move in record.state.legal() and len(reason) > 10


def test_a_gift_is_hinted_for_either_seat():
    record = read_record(fixture("duet-full").read_bytes())
    while len(record.state.to_act) < 2:
        record = record.undo()
    for seat in "ab":
        [answer] = run(
            "hint", "-", "--seat", seat, "--bot", "easy", "--json", stdin=str(record)
        ).json
        assert answer["move"].startswith(f"{seat.upper()} give ")


def test_no_hint_without_a_move_to_make():
    assert "already over" in run("hint", fixture("apples")).refusal()
    assert "Seat A has no move" in run("hint", fixture("apples-face-down"), "--seat", "A").refusal()


@pytest.mark.parametrize("name", ["apples-assisted", "duet"])
def test_review_prints_a_line_a_move(name):
    moves = list(read_record(fixture(name).read_bytes()).moves)
    verdicts = run("review", fixture(name), "--json", "--lang", "ru").json
    assert [verdict["move"] for verdict in verdicts] == moves
    assert all(verdict["verdict"] for verdict in verdicts)
    lines = run("review", fixture(name), "--lang", "uk").out.splitlines()
    if name == "duet":
        assert "експерт" in lines.pop()
    lead, numbers = lines[1 : -len(moves) - 1], range(1, len(moves) + 1)
    assert [int(line.split(".")[0]) for line in lines[-len(moves) :]] == list(numbers)
    turning = {verdict["number"] for verdict in verdicts if verdict["turning"]}
    assert {int(line.split(".")[0]) for line in lead} == turning
