"""Who gets a seat: by an invite, an invitation or a token, and when the same wish comes twice."""

import time
from functools import partial

import pytest

from foxapple.players import links
from tests.operations.calling import Device, Program, befriend
from tests.storage.contents import everything
from tests.tables.playing import at_once, played, refused, sit

DAILY = {"game": "duet", "stage": "daily", "date": "2027-01-04", "resume": True}


def invite(host, guest, **choices):
    setup = {"game": "apples", "partner": "friend", "other": guest.player} | choices
    return host("POST tables", **setup)["id"]


def test_an_invite_seats_one_person_once_and_can_be_replaced(tables, ann, bo):
    path = f"tables/{ann('POST tables', game='duet', partner='friend', seat='B')['id']}"
    old, fresh, more = (ann(f"POST {path}/invite", only=only) for only in (False, True, False))
    for route in ("join", "invite/check"):
        refused("error.table.invite", bo, f"POST {path}/{route}", **old)
    refused("error.table.no-seat", bo, f"POST {path}/invite")
    assert bo(f"POST {path}/invite/check", **more) == {"seats": ["A"]}
    assert Program(tables)(f"POST {path}/join", name=" Оля  К ", **fresh)["seat"] == "A"
    assert bo(f"GET {path}")["names"] == {"A": "Оля К", "B": "Ann"}
    for used in (fresh, more):
        refused("error.table.taken", bo, f"POST {path}/join", **used)
    refused("error.table.taken", ann, f"POST {path}/invite")


def test_an_invite_opens_only_its_own_table_and_not_for_ever(tables, monkeypatch):
    anyone = Program(tables)
    one, two = (anyone("POST tables", game="apples", partner="friend") for _ in range(2))
    join = partial(anyone, f"POST tables/{one['id']}/join")
    refused("error.table.invite", join, invite=two["invite"])
    later = time.time() + links.SECONDS["invite"] + 1
    monkeypatch.setattr(time, "time", lambda: later)
    refused("error.table.invite", join, invite=one["invite"])


def test_only_a_program_may_move_before_its_friend_has_joined(tables, ann):
    id = ann("POST tables", game="apples", partner="friend", pause=True)["id"]
    assert ann(f"GET tables/{id}")["legal"] == []
    refused("error.table.waiting", tables.move, id, ann.who, tables.get(id).state.legal()[0])
    made = Program(tables)("POST tables", game="apples", partner="friend")
    bot, path = Program(tables, made["token"]), f"tables/{made['id']}"
    assert bot(f"POST {path}/moves", move=bot(f"GET {path}")["legal"][0], version=1)["version"] == 2


def test_a_token_opens_only_its_own_seat_at_its_own_table(tables):
    made, other = (Program(tables)("POST tables", game="duet", partner="local") for _ in range(2))
    table, move = tables.get(made["id"]), f"POST tables/{made['id']}/moves"
    lead = table.view("A").legal[0]
    for token in (None, other["token"], table.holders[0].key):
        refused("error.table.token", Program(tables, token), move, move=lead, version=1)
    b = Program(tables, made["tokens"]["B"])
    # The same refusal for a card that A holds and for one that A does not.
    for card in (lead[2:], table.view("B").hand[0]):
        refused("error.move.turn", b, move, move=f"A {card}", version=1)


def test_a_seats_link_puts_the_game_in_a_list_but_its_token_opens_no_rematch(tables, ann):
    made = Program(tables)("POST tables", game="duet")
    id, bot = made["id"], Program(tables, made["token"])
    refused("error.table.token", ann, f"POST tables/{id}/claim", token="guess")
    ann(f"POST tables/{id}/claim", token=made["token"])
    assert ann.listed() == [id] and ann(f"GET tables/{id}")["hand"]
    ann.ask(id, "resign")
    following = ann.ask(id, "rematch")["next"]
    assert ann(f"GET tables/{following}")["hand"] and bot(f"GET tables/{id}")["seat"] == "A"
    refused("error.table.token", bot, f"GET tables/{following}")


def test_nobody_holds_both_seats_of_a_game_between_two_devices(tables, ann):
    id = ann("POST tables", game="duet", partner="friend")["id"]
    link, phone = ann(f"POST tables/{id}/invite"), Device(tables, "phone").link(ann)
    for device in (ann, phone):
        refused("error.table.own-invite", device, f"POST tables/{id}/join", **link)
    guest = Program(tables)(f"POST tables/{id}/join", **link)
    refused("error.table.other-seat", ann, f"POST tables/{id}/claim", token=guest["token"])
    refused("error.table.no-seat", ann, f"GET tables/{id}", "B")


def test_two_players_of_one_device_play_as_themselves(tables, ann, bo):
    child = ann.add_player("Kid")
    together = ann("POST tables", game="apples", partner="local", other=child.player)["id"]
    assert ann(f"GET tables/{together}")["names"] == {"A": "Ann", "B": "Kid"}
    ann.ask(together, "resign")
    assert [each.progress()["opponents"][0]["won"] for each in (ann, child)] == [0, 1]
    refused("error.player.not-here", sit, tables, "apples", partner="local", other=bo.player)

    apart = befriend(ann, child, game="duet")
    assert [each(f"GET tables/{apart}")["seat"] for each in (ann, child)] == ["A", "B"]
    refused("error.table.no-seat", ann, f"GET tables/{apart}", "B")


def test_the_database_holds_no_secret(people, stored):
    ann, *_ = people
    made = Program(stored)("POST tables", game="duet", partner="friend")
    codes = [ann("POST links", kind=kind)["code"] for kind in ("device", "recovery")]
    dump = str([tuple(row) for rows in everything(stored).values() for row in rows])
    assert made["id"] in dump
    assert not any(each in dump for each in (made["token"], made["invite"], *codes))


def test_a_repeated_start_or_join_gives_the_same_seat_but_only_to_the_same_player(people):
    ann, bo, cy = people
    start = {"game": "duet", "partner": "friend", "key": "k"}
    host, *repeats = at_once(*[partial(ann, "POST tables", **start)] * 4)
    assert repeats == [host] * 3 and ann.listed() == [host["id"]]
    for other in (bo, ann.add_player("Kid")):
        assert other("POST tables", **start)["id"] != host["id"]
    assert ann("POST tables", **start | {"game": "apples"})["id"] != host["id"]
    link, join = ann(f"POST tables/{host['id']}/invite"), f"POST tables/{host['id']}/join"
    assert at_once(*[partial(bo, join, **link)] * 2) == [{"id": host["id"], "seat": "B"}] * 2
    refused("error.table.taken", cy, join, **link)


def test_the_daily_is_one_game_on_every_device_until_it_is_over(people):
    ann, _, phone = people
    phone.link(ann)
    first, *same = at_once(*[partial(each, "POST tables", **DAILY) for each in (ann, phone) * 2])
    assert same == [first] * 3 and not ann(f"GET tables/{first['id']}")["assisted"]
    for _ in range(51):
        ann("POST tables", game="apples")
    ann(f"DELETE tables/{first['id']}")
    assert phone("POST tables", **DAILY) == first and first["id"] in ann.listed()
    assert ann("POST tables", **DAILY | {"date": "2027-01-05"}) != first
    ann.ask(first["id"], "resign")
    assert ann("POST tables", **DAILY) != first


def test_only_a_first_try_at_the_daily_deal_is_unaided(tables, ann, bo):
    def assisted(caller, date="2027-01-01", **choices):
        made = caller("POST tables", game="duet", deal="daily", date=date, **choices)
        return tables.get(made["id"]).record.assisted

    assert not assisted(ann) and not assisted(ann, "2027-01-02")
    assert assisted(ann, options={"level": 2}) and assisted(Program(tables))
    shared = befriend(bo, ann, game="duet", deal="daily", date="2027-01-01")
    assert tables.get(shared).record.assisted


def test_a_friend_is_invited_to_any_game_and_accepts_or_declines(tables, ann, bo):
    befriend(ann, bo)
    cy = Device(tables, "cy")
    refused("error.friend.gone", invite, cy, ann)
    id = invite(bo, ann, deal="winnable", deal_for="B", hints_for=["B"])
    (waiting,) = ann("GET inbox")["invitations"]
    assert (waiting["id"], waiting["names"]["A"]) == (id, "Бо") and id not in ann.listed()
    assert ann(f"GET tables/{id}")["seat"] is None
    for stranger in (cy, bo):
        refused("error.friend.no-invitation", stranger, f"POST tables/{id}/invitation", accept=True)
    ann(f"POST tables/{id}/invitation", accept=True)
    view = ann(f"GET tables/{id}")
    assert (view["seat"], view["deal"], view["requests"][0]["seats"]) == ("B", "winnable", ["B"])

    declined, withdrawn, open = (invite(ann, bo) for _ in range(3))
    for _ in range(2):
        bo(f"POST tables/{declined}/invitation", accept=False)
    view = ann(f"GET tables/{declined}")
    assert (view["status"], view["names"]["B"], view["legal"]) == ("declined", "Бо", [])
    ann.ask(withdrawn, "resign")
    refused("error.table.cancelled", bo, f"POST tables/{withdrawn}/invitation", accept=True)
    assert [each["id"] for each in bo("GET inbox")["invitations"]] == [open]


def test_invitations_that_are_sent_or_accepted_at_once_count_once(people):
    ann, bo, phone = people
    befriend(ann, bo)
    phone.link(bo)
    sent = at_once(*[partial(invite, ann, bo, key=str(n)) for n in range(6)])
    assert sent.count("error.friend.invitations") == 3
    number, id = next((n, id) for n, id in enumerate(sent) if "." not in id)
    assert invite(ann, bo, key=str(number)) == id
    accept = [partial(each, f"POST tables/{id}/invitation", accept=True) for each in (bo, phone)]
    assert at_once(*accept) == [{"id": id, "seat": "B"}] * 2
    assert bo(f"GET tables/{id}")["version"] == 2


def test_two_friends_who_invite_each_other_at_once_get_one_game(people):
    ann, bo, _ = people
    befriend(ann, bo, game="duet")
    one, two = at_once(partial(invite, ann, bo), partial(invite, bo, ann))
    assert one == two and ann(f"GET tables/{one}")["status"] == "playing"


def test_a_record_that_is_opened_twice_is_listed_once_with_its_bot(people):
    ann, bo, _ = people
    game = sit(ann.tables, "apples", partner="medium", seat="B", first="B")
    game.ask("B", "resign")
    record = ann(f"GET tables/{game.id}/record")
    assert ann("POST tables", record=record, partner="local")["id"] == game.id
    told = {name: record["table"][name] for name in ("partner", "seat")}
    one, two = at_once(*[partial(bo, "POST tables", record=record, **told)] * 2)
    (line,) = bo.games()
    assert one == two and (line["partner"], line["names"]) == ("medium", {"B": "Ann"})


@pytest.mark.parametrize("names", [{}, {"A": "Ann", "B": "Old rival"}])
def test_a_position_is_offered_in_ones_own_name_to_each_friend_and_again(tables, ann, bo, names):
    cy = Device(tables, "cy")
    befriend(ann, bo)
    befriend(ann, cy)
    position = {"record": played("apples").marked(names=names).to_json(), "at": 2, "seat": "B"}
    first = invite(ann, bo, **position)
    assert bo("GET inbox")["invitations"][0]["names"] == {"A": "Бо", "B": "Ann"}
    assert invite(ann, cy, **position) != first
    bo(f"POST tables/{first}/invitation", accept=False)
    assert invite(ann, bo, **position) != first
