"""Whatever is put in the place of one good value gets an answer, or a refusal in words."""

import copy
import re
from contextlib import contextmanager

import pytest

import foxapple.web.app  # noqa: F401  # it registers the server's own operations
from foxapple.core.errors import FoxappleError
from foxapple.locales import LANGUAGES
from foxapple.operations.refusals import status_of
from foxapple.operations.registry import OPERATIONS
from foxapple.play.service import Tables
from tests.operations.calling import Device, befriend, play_on
from tests.profiles.test_file import fixture
from tests.tables.playing import played

TEXTS = ["\0", "x" * 300, "nan", "-1", "9" * 30]
ODD = [*TEXTS, "", "\ud800", None, True, -1, 10**30, float("nan"), ["\0"], {"\0": "\0"}]
RECORD = played("apples").undo()
GOOD = {
    "game": "apples",
    "record": RECORD.to_json() | {"table": {"id": "\0"}},
    "move": RECORD.state.legal()[0],
    "version": 2,
    "accept": False,
    "request": 1,
    "keys": [],
    "grade": "1",
    "number": "1",
    "stage": "hare",
    "topic": "basics",
    "puzzle": "1/1",
    "solved": True,
    "sheet": "apples-pencil",
    "partner": "friend",
    "text": "hello",
    "before": "1",
}


@contextmanager
def answered(*what):
    try:
        yield
    except FoxappleError as error:
        assert status_of(error) < 500 and all(map(error.text, LANGUAGES)), what
    except Exception as error:
        error.add_note(ascii(what))
        raise


def requests(operation, good):
    """Each has one odd value. The others are good ones, so that it gets as far as it can."""
    in_path = re.findall(r"\{(\w+)\}", operation.path)
    needed = {*operation.required, "game", "partner", "before", "text"}.intersection(
        operation.kinds
    )
    for name in operation.kinds:
        for value in TEXTS if name in in_path or operation.method == "GET" else ODD:
            given = {each: good.get(each, "x") for each in needed} | {name: value}
            path = operation.path.format(**{each: given.pop(each) for each in in_path})
            part = "query" if operation.method == "GET" else "body"
            yield f"{operation.method} {path}", {part: given.get("body", given)}


def test_no_operation_fails_on_an_odd_value(stored):
    """Passkeys need a real request, and have their own tests."""
    ann, bo = Device(stored, "ann"), Device(stored, "bo")
    for operation in (each for each in OPERATIONS if not each.path.startswith("passkeys")):
        ann.greet()
        good = GOOD | {"id": befriend(ann, bo), "friend": bo.player}
        good["kind"] = "device" if operation.path.startswith("links") else "undo"
        for request, fields in requests(operation, good):
            with answered(request, fields):
                ann(request, **fields)
        ann.greet()
        assert ann("GET player/file") and ann("GET inbox") and ann.progress()


def places(data, path=()):
    """The path to each part of some JSON. Of a list of plain values, only to the first."""
    parts = (
        data.items() if isinstance(data, dict) else enumerate(data) if type(data) is list else ()
    )
    for key, value in parts:
        if key == 0 or isinstance(key, str) or isinstance(value, dict):
            yield (*path, key)
            yield from places(value, (*path, key)) if key != "record" else ()


def with_only(file, path, value):
    """A file with one value replaced, and without the games and results that do not hold it."""
    spoilt = inner = copy.deepcopy(file)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    for name in {"games", "results"}.intersection(file):
        if path[0] != name:
            spoilt[name] = []
        elif path[1:]:
            spoilt[name] = [spoilt[name][path[1]]]
    return spoilt


@pytest.mark.parametrize("version", [1, 2])
def test_no_odd_value_in_a_profile_file_spoils_what_reads_it_later(postgres, version):
    file = fixture(version)
    fields = {tuple(key for key in path if isinstance(key, str)): path for path in places(file)}
    with Tables(postgres.empty_database()) as tables:
        ann = Device(tables)
        for path in fields.values():
            for value in ("\0", None, -(10**30), float("nan")):
                opened = False
                with answered(path, value):
                    opened = ann("POST player/file", body=with_only(file, path, value))
                if opened:
                    use(ann)


def use(device):
    """Do all that reads what a file has brought, and start afresh."""
    assert device.progress() and device.progress("duet")
    for id in device.listed():
        play_on(id, device, moves=2)
    assert device("POST player/file", body=device("GET player/file"))
    device("DELETE player")
    device.greet()
