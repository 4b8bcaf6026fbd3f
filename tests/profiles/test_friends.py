"""Friends: becoming them, their score, challenges, what waits, talk, and parting."""

from dataclasses import replace

from foxapple.profiles import talk
from foxapple.tables.actions import Change
from tests.operations.calling import befriend, friend_id
from tests.tables.playing import FULL, finish, game_reaching, refused, step


def waiting(person):
    found = person("GET inbox")["tables"]
    return [(each["your_turn"], each["asked"], each["unread"]) for each in found]


def tokens(id, *people):
    return dict(zip("AB", (person.seat(id) for person in people), strict=True))


def test_after_one_invite_either_starts_the_next_game_and_the_other_answers(people):
    ann, bo, cy = people
    befriend(ann, bo)
    assert [(f["name"], f["avatar"]) for f in bo("GET inbox")["friends"]] == [("Ann", "fox")]
    made = bo(f"POST friends/{friend_id(bo)}/challenge", game="duet", options=FULL)
    (challenge,) = ann("GET inbox")["challenges"]
    assert (challenge["id"], challenge["friend"]["name"]) == (made["id"], "Бо")
    for answer in ("accept", "decline"):
        refused("error.friend.no-challenge", cy, f"POST challenges/{made['id']}/{answer}")
    seating = ann(f"POST challenges/{made['id']}/accept")
    assert ann(f"POST challenges/{made['id']}/accept") == seating
    view = ann(f"GET tables/{made['id']}", seating["token"])
    assert view["names"] == {"A": "Бо", "B": "Ann"} and len(view["hand"]) == 11

    path = f"POST friends/{friend_id(ann)}/challenge"
    unwanted = [ann(path, game="apples") for _ in range(3)]
    refused("error.friend.challenges", ann, path, game="apples")
    bo(f"POST challenges/{unwanted[0]['id']}/decline")
    ann(f"POST tables/{unwanted[1]['id']}/resign", unwanted[1]["token"])
    view = ann(f"GET tables/{unwanted[0]['id']}", unwanted[0]["token"])
    assert (view["cancelled"], view["legal"]) == (True, [])
    for called_off in unwanted[:2]:  # Bo could not delete a name that stayed there
        assert "Бо" not in str(ann(f"GET tables/{called_off['id']}")["names"])
    assert [each["id"] for each in bo("GET inbox")["challenges"]] == [unwanted[2]["id"]]


def test_the_running_score_follows_rematches_and_undo(people):
    ann, bo, _ = people
    id = befriend(ann, bo)
    seats = tokens(id, ann, bo)

    def score(person):
        (tally,) = person(f"GET friends/{friend_id(person)}")["tallies"]
        return tuple(tally[n] for n in ("played", "won", "friend_won", "points", "friend_points"))

    ann(f"POST tables/{id}/resign", seats["A"])
    ann(f"POST tables/{id}/undo", seats["A"])
    bo(f"POST tables/{id}/answer", seats["B"], accept=True)
    assert score(ann) == (0, 0, 0, 0, 0)
    for _ in range(2):
        bo(f"POST tables/{id}/resign", seats["B"])
        id = [ann(f"POST tables/{id}/rematch", token) for token in seats.values()][-1]["next"]
    assert (score(ann), score(bo)) == ((2, 2, 0, 4, 0), (2, 0, 2, 0, 4))
    games = bo(f"GET friends/{friend_id(bo)}")["games"]
    assert [game["outcome"] and game["outcome"]["winners"] for game in games] == [
        None,
        ["A"],
        ["A"],
    ]


def test_the_pairs_wins_and_best_in_a_cooperative_game(people, stored):
    ann, bo, _ = people
    record, at = game_reaching(lambda state: state.result and state.result.won, **FULL)
    id = befriend(ann, bo, record=record.to_json(), at=at - 1)
    stored.change(id, lambda t: Change(t.changed(record=replace(t.record, assisted=False))))
    stored.move(id, tokens(id, ann, bo)[record.moves[-1][0]], record.moves[-1])
    page = bo(f"GET friends/{friend_id(bo)}")
    assert [(each["game"], each["won"]) for each in page["tallies"]] == [("duet", 1)]
    assert [each["score"] for each in page["best"]] == [record.state.result.score]


def test_the_inbox_holds_turns_requests_and_messages_but_no_game_with_a_bot(people, stored):
    ann, bo, _ = people
    ann("POST tables", game="apples")
    id = befriend(ann, bo)
    seats = tokens(id, ann, bo)
    assert (waiting(ann), waiting(bo)) == ([(True, False, 0)], [])
    for _ in range(2):
        step(stored, id, seats)
    ann(f"POST tables/{id}/undo", seats["A"])
    assert waiting(bo) == [(False, True, 0)]
    bo(f"POST tables/{id}/answer", seats["B"], accept=False)
    finish(stored, id, seats)
    ann(f"POST tables/{id}/say", seats["A"], phrase="again")
    assert (waiting(ann), waiting(bo)) == ([], [(False, False, 1)])
    bo(f"POST tables/{id}/talk/read", seats["B"])
    assert waiting(bo) == []


def test_talk_is_kept_as_text_for_the_two_players_within_its_limits(people, monkeypatch):
    ann, bo, cy = people
    id = befriend(ann, bo)
    path, seats = f"tables/{id}/talk", tokens(id, ann, bo)
    for _ in range(2):
        ann(f"POST {path}", seats["A"], text=" <b>{name}</b>\n\u202e🦊\0 ", key="k")
    bo(f"POST tables/{id}/say", seats["B"], phrase="thanks")
    read = bo(f"GET {path}", seats["B"])
    said = [(line["seat"], line["text"], line["phrase"]) for line in read["messages"]]
    assert said == [("A", "<b>{name}</b> 🦊", None), ("B", None, "thanks")]
    assert read["friend"]["name"] == "Ann"
    refused("error.table.token", cy, f"GET {path}")
    for text in (" ", "x" * (talk.MAX_TEXT + 1)):
        refused("error.talk.length", ann, f"POST {path}", seats["A"], text=text)
    monkeypatch.setattr(talk, "KEPT", 2)
    ann(f"POST {path}", seats["A"], text="last")
    assert [line["text"] for line in bo(f"GET {path}", seats["B"])["messages"]] == [None, "last"]


def test_free_text_is_closed_during_a_round_of_the_duet(people):
    ann, bo, _ = people
    record, at = game_reaching(lambda state: state.phase == "forest", **FULL)
    during, between = (befriend(ann, bo, record=record.to_json(), at=n) for n in (at - 1, at))
    refused("error.talk.closed", ann, f"POST tables/{during}/talk", ann.seat(during), text="S10")
    assert ann(f"POST tables/{between}/talk", ann.seat(between), text="left?")["text"] == "left?"


def test_removing_a_friend_ends_all_contact(people):
    ann, bo, _ = people
    over, going = befriend(ann, bo), befriend(ann, bo, first="B")
    bo(f"POST tables/{over}/resign", bo.seat(over))
    bo(f"POST tables/{over}/rematch", bo.seat(over))
    bo(f"POST tables/{over}/talk", bo.seat(over), text="again!")
    handle = friend_id(bo)
    challenge = bo(f"POST friends/{handle}/challenge", game="duet")
    move = bo(f"GET tables/{going}", bo.seat(going))["legal"][0]
    ann(f"DELETE friends/{friend_id(ann)}")

    refused("error.friend.gone", bo, f"POST friends/{handle}/challenge", game="duet")
    for route, body in (
        ("rematch", {}),
        ("undo", {}),
        ("talk", {"text": "hi"}),
        ("invite-back", {}),
    ):
        refused("error.friend.gone", bo, f"POST tables/{over}/{route}", bo.seat(over), **body)
    version = bo(f"GET tables/{going}")["version"]
    moving = {"move": move, "version": version}
    refused("error.table.cancelled", bo, f"POST tables/{going}/moves", bo.seat(going), **moving)
    assert bo(f"GET tables/{challenge['id']}")["cancelled"]
    assert ann(f"GET tables/{over}/talk", ann.seat(over)) == {"messages": [], "friend": None}
    assert ann("GET inbox") == bo("GET inbox") == {"tables": [], "challenges": [], "friends": []}
    befriend(bo, ann)
    assert len(ann(f"GET friends/{friend_id(ann)}")["games"]) == 1


def test_a_partner_is_invited_back_into_a_lost_seat_and_a_duet_then_counts_as_helped(people):
    ann, bo, new_phone = people
    for game, helped in (("apples", False), ("duet", True)):
        id = befriend(ann, bo, game=game)
        before = bo(f"GET tables/{id}", lost := bo.seat(id))
        invite = ann(f"POST tables/{id}/invite-back", ann.seat(id))
        refused("error.table.own-invite", ann, f"POST tables/{id}/join", **invite)
        seating = new_phone(f"POST tables/{id}/join", **invite)
        view = new_phone(f"GET tables/{id}", seating["token"])
        assert (view["seat"], view.get("hand"), view["assisted"]) == (
            "B",
            before.get("hand"),
            helped,
        )
        assert bo(f"GET tables/{id}", lost)["seat"] == "B"
        assert new_phone(f"GET friends/{friend_id(new_phone)}")["games"][0]["id"] == id
