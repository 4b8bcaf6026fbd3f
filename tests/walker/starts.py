"""Where a stretch of the walk begins. Between them, these must reach every route of the page."""

from urllib.parse import quote

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.games import GAMES, game_journey

NAMES = (
    {"A": "דנה", "B": "יוסי"},
    {},
    {"A": "Ann", "B": "Bo"},
    {"A": "Олександра-Анастасія Вишневецька", "B": "<b>W</b>" * 5},
)
_LONGEST = {str(space): "9+" if space % 3 else "4" for space in range(-9, 10)}
OPTIONS = {
    "apples": [{}, {"dog": True}, {"long": True}, {"long": True, "dog": True}, {"rotten": True}],
    "duet": [
        {},
        *({"rules": "full", "level": level} for level in (1, 2, 3)),
        {"rules": "full", "board": {"score": 5, "tiles": 9, "spaces": _LONGEST}},
    ],
}
PAGES = (
    *(
        "",
        "nowhere",
        "real-table",
        "printed/apples/1-1",
        "box/trick",
        "box/score",
        "print",
        "puzzles",
        "analysis",
        "profile",
        "link",
        "carry",
        "board",
        "faces",
    ),
    *(f"{route}/{game}" for route in ("new", "rules", "journey", "practice") for game in GAMES),
    "new/duet/house",
    *(f"club/{game}" for game in GAMES),
)
LESSONS = (*(f"learn/{game}" for game in GAMES), "learn/duet/abilities")


def random_record(chance, name, share):
    """The first `share` of a game of random moves."""
    game = GAMES[name]
    options = game.read_options(chance.choice(OPTIONS.get(name, [{}])))
    record = Record(game.deal(options, chance.choice("AB"), Chance(chance.randrange(10**6))))
    while record.state.result is None:
        record = record.play(chance.choice(record.state.legal()))
    cut = len(record.moves) - int(len(record.moves) * share)
    return record.undo(cut) if cut else record


def _table(walk, partner, share=None):
    chance = walk.chance
    name = chance.choice(list(GAMES))
    request = {"game": name, "partner": partner, "names": chance.choice(NAMES)}
    if partner not in ("local", "friend"):
        request["names"] = {"A": "Ann"}
    elif chance.random() < 0.7:
        request["hints_for"] = ["A", "B"]
    if share is None and partner != "friend" and chance.random() < 0.6:
        share = chance.random()
    if share is None:
        request["options"] = chance.choice(OPTIONS.get(name, [{}]))
        request |= chance.choice([{}, {}, {"series": {"games": 2}}])
    else:
        request["record"] = random_record(chance, name, share).to_json()
    walk.note(f"open a table: {request}")
    walk.device.player.visit().open_table(**request)
    return walk.device.player.table_id


def _open(walk, route):
    walk.note(f"open #/{route}")
    walk.device.open(route)


def page(walk):
    _open(walk, walk.next_of(PAGES))


def lesson(walk):
    _open(walk, walk.next_of(LESSONS))


def puzzle(walk):
    chance = walk.chance
    numbered = [f"{game}/{chance.randint(1, 3)}/{chance.randint(1, 50)}" for game in GAMES]
    _open(walk, f"puzzle/{chance.choice(['apples/daily', *numbered, *numbered])}")


def _a_stage(walk):
    game = walk.next_of(tuple(GAMES))
    return f"{game}/{walk.chance.choice(game_journey(game).stages).id}"


def stage(walk):
    _open(walk, f"stage/{_a_stage(walk)}")


def idea(walk):
    _open(walk, f"idea/{_a_stage(walk)}")


def daily(walk):
    _open(walk, f"daily/{walk.chance.choice(list(GAMES))}")


def progress(walk):
    _table(walk, "easy", share=1)
    _open(walk, "progress")


def analysis(walk):
    position = random_record(walk.chance, "apples", walk.chance.uniform(0.4, 0.9)).state
    _open(walk, f"analysis/{quote(str(position), safe='')}")


def bot_game(walk):
    _table(walk, walk.chance.choice(["easy", "random"]))


def one_screen(walk):
    _table(walk, "local")


def review(walk):
    _open(walk, f"review/{_table(walk, walk.chance.choice(['easy', 'local']), share=1)}")


def mistakes(walk):
    """A game of random moves is full of them."""
    _open(walk, f"mistakes/{_table(walk, 'local', share=1)}")


def partner(walk):
    _open(walk, f"partner/{_table(walk, 'easy', share=1)}")


def two_devices(walk):
    _table(walk, "friend")
    link = walk.device.page.locator("dialog input[readonly]").input_value()
    walk.add_device()
    _open(walk, link.split("#/")[1])
    walk.device.page.click("main .primary")
    walk.device.page.wait_for_selector(".stage")


def friends(walk):
    two_devices(walk)
    _open(walk, f"friend/{walk.device.player.ask('GET inbox')['friends'][0]['id']}")


def second_phone(walk):
    walk.device.player.visit("profile")
    code = walk.device.player.ask("POST links", kind="device")["code"]
    walk.add_device()
    _open(walk, f"link/{code}")


def family(walk):
    second = walk.device.player.visit().ask("POST players", name="Оля", face="frog")
    _open(walk, f"as/{second['id']}/")


def seat_link(walk):
    setup = {"game": walk.chance.choice(list(GAMES))}
    table = walk.device.page.request.post(f"{walk.server.url}/api/tables", data=setup).json()
    _open(walk, f"seat/{table['id']}/{table['token']}")


def _room(walk):
    """Open a room with two people who play on paper."""
    host, name = walk.device.player.visit("club"), walk.next_of(tuple(GAMES))
    options = walk.chance.choice(OPTIONS.get(name, [{}]))
    id = host.ask("POST rooms", game=name, options=options)["id"]
    for each in NAMES[-1].values():
        host.ask(f"POST rooms/{id}/members", name=each)
    return host, id


def club_host(walk):
    host, id = _room(walk)
    host.ask(f"POST rooms/{id}/join", name="Ann")
    host.ask(f"POST rooms/{id}/rounds", round=1)
    _open(walk, f"wall/{id}")


def club_member(walk):
    host, id = _room(walk)
    walk.add_device()
    walk.device.player.visit().ask(f"POST rooms/{id}/join", name="Bo")
    host.ask(f"POST rooms/{id}/rounds", round=1)
    _open(walk, f"room/{id}")


STARTS = (
    *(page, bot_game, one_screen, page, two_devices, lesson, page, review),
    *(puzzle, mistakes, partner, page, one_screen, analysis, seat_link, friends),
    *(family, stage, second_phone, idea, daily, stage, progress),
    *(club_host, club_member),
)
