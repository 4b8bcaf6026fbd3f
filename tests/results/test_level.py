"""A player's rating, their even rival, and drills, as the page gets them."""

import time

from tests.operations.calling import play_on


def progress(device):
    return device("GET games/apples/progress")


def play_even(device, bot, before=lambda id: None):
    id = device("POST tables", game="apples", partner="even")["id"]
    before(id)
    player = device.tables.get(id).game.make_bot(bot, 1)
    return play_on(id, device, choose=lambda view: player.move(device.tables.get(id).view("A")))


def test_wins_bring_stronger_rivals_and_a_child_begins_with_the_weakest(ann):
    first = progress(ann)["rating"]
    rivals = [play_even(ann, "expert").terms.partner for _ in range(4)]
    ladder, after = (
        list(ann.tables.get(ann.games()[0]["id"]).game.ladder({})),
        progress(ann)["rating"],
    )
    assert (
        rivals[0] == first["rival"] and ladder.index(after["rival"]) > ladder.index(rivals[0]) + 1
    )
    assert after["games"] == 4 and after["spread"] < first["spread"]
    kid = ann.add_player("Kid")
    kid("PATCH player", settings={"child": True})
    assert progress(kid)["rating"]["rival"] == "mouse"


def test_a_hint_an_undo_or_giving_up_at_once_leaves_the_rating_alone(ann):
    def undo(id):
        play_on(id, ann, moves=2)
        ann(f"POST tables/{id}/requests", kind="undo")

    def give_up(id):
        play_on(id, ann, moves=2)
        ann(f"POST tables/{id}/requests", kind="resign")

    for before in (lambda id: ann(f"POST tables/{id}/hint"), undo, give_up):
        assert play_even(ann, "medium", before).state.result
    assert progress(ann)["rating"]["games"] == 0


def test_a_missed_idea_comes_back_after_a_day_and_then_a_week(ann, monkeypatch):
    began = time.time()

    def on_day(day):
        monkeypatch.setattr(time, "time", lambda: began + day * 86_400)
        return progress(ann)["due"]

    def drill(solved):
        found = ann("GET games/apples/next-drill")
        ann("POST games/apples/drilled", puzzle=found["id"], solved=solved)
        return found

    start, missed = progress(ann)["puzzle_rating"], drill(False)
    ann("POST games/apples/drilled", puzzle=missed["id"], solved=True)  # only the first try counts
    assert progress(ann)["puzzle_rating"] < start
    assert (on_day(0.9), on_day(1.1)) == ([], [missed["idea"]])
    again = drill(True)
    assert again["idea"] == missed["idea"] and again["id"] != missed["id"]
    assert (on_day(6.9), on_day(7.1)) == ([], [missed["idea"]])
    drill(True)
    assert on_day(100) == []


def test_a_review_plots_the_chances_between_players_of_the_reviewed_ones_level(ann):
    ann("PATCH player", settings={"child": True})
    table = play_on(ann("POST tables", game="apples", partner="mouse", seed=3)["id"], ann)
    shown = [each["chance"] for each in ann(f"GET tables/{table.id}/review")["verdicts"]]
    own, middling = (
        [each.chance for each in table.game.review(table.record, 0, level)]
        for level in (progress(ann)["rating"]["rival"], "medium")
    )
    assert shown == own != middling


def test_the_costliest_idea_is_the_one_that_reviews_blame_most(ann):
    costs = {}
    for seed in range(6):
        id = ann("POST tables", game="apples", partner="cat", seed=seed)["id"]
        play_on(id, ann)
        for each in ann(f"GET tables/{id}/review")["verdicts"]:
            if each["seat"] == "A" and each["idea"]:
                costs[each["idea"]] = costs.get(each["idea"], 0) + each["chance_lost"]
    assert progress(ann)["costliest"] == max(costs, key=costs.get)
    assert None not in [each["mistakes"] for each in progress(ann)["recent"]]
