"""Friends: their score, what waits, their talk, and parting."""

from functools import partial

from foxapple.core.names import MAX_TEXT
from foxapple.operations import friends
from tests.operations.calling import Device, befriend
from tests.tables.playing import FULL, at_once, game_reaching, refused, sit


def waiting(device):
    """Whether it is their turn and whether they are asked, by game, and their unread messages."""
    inbox = device("GET inbox")
    games = [(each["your_turn"], each["seat"] in each["asked"]) for each in inbox["tables"]]
    return games, sum(friend["unread"] for friend in inbox["friends"])


def say(device, friend, **words):
    return device(f"POST friends/{friend.player}/talk", **words)


def read(device, friend):
    lines = device(f"GET friends/{friend.player}/talk")["messages"]
    return [each["text"] or each["phrase"] for each in lines]


def test_the_running_score_follows_rematches_and_undo(people, stored):
    ann, bo, _ = people

    def score(device, friend):
        return tuple(device(f"GET friends/{friend.player}")["tallies"]["apples"].values())

    game = sit(stored, "apples", partner="friend")
    game.ask("A", "resign")
    assert score(ann, bo) == (1, 0, 1, 0, 2)
    game.ask("A", "undo")
    game.answer("B", True)
    for _ in range(2):
        game.ask("B", "resign")
        game = game.rematch()
    assert (score(ann, bo), score(bo, ann)) == ((2, 2, 0, 4, 0), (2, 0, 2, 0, 4))
    games = bo(f"GET friends/{ann.player}")["games"]
    assert [each["outcome"] and each["outcome"]["winners"] for each in games].count(["A"]) == 2
    assert len(games) == 3 and [f["name"] for f in bo("GET inbox")["friends"]] == ["Ann"]


def test_the_inbox_holds_turns_requests_and_messages_but_no_game_with_a_bot(people, stored):
    ann, bo, _ = people
    ann("POST tables", game="apples")
    game = sit(stored, "apples", partner="friend")
    assert (waiting(ann), waiting(bo)) == (([(True, False)], 0), ([], 0))
    game.step()
    seen = say(ann, bo, phrase="oops")["messages"][0]["key"]
    assert waiting(bo) == ([(True, False)], 1)
    game.finish()
    game.ask("A", "rematch")
    say(ann, bo, phrase="again")
    assert (waiting(ann), waiting(bo)) == (([], 0), ([(False, True)], 2))
    bo(f"POST friends/{ann.player}/talk/read", keys=[seen])
    assert waiting(bo)[1] == 1


def test_talk_is_kept_as_text_for_the_two_friends_within_its_limits(people, monkeypatch):
    ann, bo, cy = people
    befriend(ann, bo)
    at_once(*[partial(say, ann, bo, text=" <b>{name}</b>\n\u202e🦊\0 ", key="k")] * 2)
    say(bo, ann, phrase="thanks")
    assert read(bo, ann) == read(ann, bo) == ["<b>{name}</b> 🦊", "thanks"]
    refused("error.friend.gone", read, cy, ann)
    refused("error.friend.gone", say, cy, ann, text="hello")
    for text in (" ", "x" * (MAX_TEXT + 1)):
        refused("error.talk.length", say, ann, bo, text=text)
    monkeypatch.setattr(friends, "KEPT", 2)
    for text in "123":
        say(ann, bo, text=text)
    assert read(bo, ann) == ["2", "3"] and waiting(bo)[1] == 2


def in_last_trick(tables):
    record, at = game_reaching(lambda state: state.phase == "forest", **FULL)
    return sit(tables, partner="friend", record=record, at=at - 1), record.moves[at - 1]


def test_talk_waits_until_the_two_are_in_no_round_of_the_duet(people, stored):
    ann, bo, cy = people
    befriend(ann, cy)
    (game, last), other = in_last_trick(stored), befriend(ann, bo, game="duet")
    assert say(ann, bo, text="S10")["hushed_by"] in (game.id, other)
    say(ann, cy, text="hello")
    assert read(ann, bo) == ["S10"] and read(cy, ann) == ["hello"]
    game.move(last[0], last)
    assert read(bo, ann) == [] and waiting(bo)[1] == 0
    bo(f"DELETE tables/{other}")
    assert read(bo, ann) == ["S10"] and waiting(bo)[1] == 1


def test_a_message_sent_as_the_round_ends_is_not_left_waiting(people, stored):
    ann, bo, _ = people
    game, last = in_last_trick(stored)
    at_once(partial(game.move, last[0], last), partial(say, ann, bo, text="left?"))
    assert read(bo, ann) == ["left?"]


def test_a_message_held_for_a_game_that_is_gone_arrives_with_the_next(tables, ann, bo):
    befriend(ann, bo, game="duet")
    say(ann, bo, text="one")
    tables.store.prune(float("inf"), False)
    say(ann, bo, text="two")
    assert read(bo, ann) == ["one", "two"]


def test_removing_a_friend_ends_all_contact(people, stored):
    ann, bo, _ = people
    over, going = befriend(ann, bo), sit(stored, "apples", partner="friend", first="B")
    bo.ask(over, "resign")
    bo.ask(over, "rematch")
    say(bo, ann, text="again!")
    invite = partial(bo, "POST tables", game="duet", partner="friend", other=ann.player)
    invitation, move = invite()["id"], going.view("B")["legal"][0]
    ann(f"DELETE friends/{bo.player}")

    asks = [partial(bo.ask, over, kind) for kind in ("rematch", "undo")]
    for contact in (invite, partial(say, bo, ann, text="hi"), *asks):
        refused("error.friend.gone", contact)
    refused("error.table.cancelled", going.move, "B", move)
    assert bo(f"GET tables/{invitation}")["status"] == "cancelled"
    for device in (ann, bo):
        assert waiting(device) == ([], 0) and over in device.listed()
        assert device("GET inbox")["friends"] == device("GET inbox")["invitations"] == []
    befriend(bo, ann)
    assert read(ann, bo) == []


def test_one_rule_cleans_a_name_wherever_it_enters(stored):
    pasted, name = " \u2068Оля\u2069\0\n К\x1b ", "Оля К"
    ann = Device(stored, "ann", pasted)
    made = ann("POST tables", game="apples", partner="local", names={"B": pasted})["id"]
    record = ann(f"GET tables/{made}/record")
    assert record["names"] == {"A": name, "B": name}
    assert ann("POST players", name=pasted, face="fox")["name"] == name
    file = ann("GET player/file")
    file["player"]["name"] = file["games"][0]["record"]["names"]["B"] = pasted
    bo, cy = Device(stored, "bo"), Device(stored, "cy")
    bo("POST player/file", body=file)
    cy("POST tables", record=record | {"names": {"A": pasted, "B": pasted}}, partner="local")
    for device in (bo, cy):
        assert device.games()[0]["names"] == {"A": name, "B": name}
    refused("error.table.name", ann, "PATCH player", name="x" * 41)
