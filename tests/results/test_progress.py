"""Results are written when a game ends, and all progress is read from them."""

from itertools import count

from foxapple.apples.solver import solve
from foxapple.players import results
from foxapple.results.result import Played
from foxapple.tables.actions import Change
from tests.tables.playing import FULL, played, sit

DAY = "2027-01-05"


def with_bots(device):
    return [(each["played"], each["won"]) for each in device.progress()["opponents"]]


def winnable(tables):
    return sit(tables, "apples", deal="winnable")


def lose(game):
    """Play the move that is worst for A, to the end."""
    while not (table := game.table).state.result:
        if table.bot_to_act:
            game.step()
        else:
            game.move("A", min(table.state.legal(), key=lambda m: worth(table.state.play(m))))
    assert table.state.result.winners == ("B",)


def worth(state):
    if state.result:
        return state.result.points_for("A") - state.result.points_for("B")
    return solve(state).value * (1 if state.to_act == ("A",) else -1)


def test_a_game_that_a_bots_move_ends_counts_with_no_page_open_and_outlives_its_table(tables, ann):
    games = (sit(tables, "apples", stage="daily", date=f"2027-02-{day:02}") for day in count(1))
    game = next(each for each in games if each.finish("expert").record.states[-2].to_act == ("B",))
    progress, view = ann.progress(), game.view()
    assert progress["dailies"][view["date"]] == view["earned"]
    assert ann.progress(today=view["date"])["streak"] == len(progress["days"])
    ann(f"DELETE tables/{game.id}")
    assert ann.progress() == progress
    tables.store.prune(float("inf"), False)
    assert ann.progress() == progress | {"recent": []}


def test_the_first_result_of_a_daily_stands_through_replays_undos_and_merges(tables, ann, bo):
    def daily(device):
        return sit(tables, "apples", stage="daily", date=DAY, host=device)

    game = daily(ann)
    game.finish("expert")
    first = {DAY: game.view()["earned"]}
    assert first[DAY]["goals"] == [True] * 3
    game.ask("A", "undo")
    for later in (game, daily(ann), daily(bo)):
        later.ask("A", "resign")
    assert ann.progress()["dailies"] == first != bo.progress()["dailies"]
    assert ann.link(bo).progress()["dailies"] == first


def test_mistakes_follow_a_game_that_is_undone_and_played_again(tables, ann):
    def own_mistakes():
        review = ann(f"GET tables/{game.id}/review")
        return sum(review["verdicts"][n - 1]["seat"] == "A" for n in review["mistakes"])

    lose(game := winnable(tables))
    assert [each["mistakes"] for each in ann.progress()["recent"]] == [None]
    assert own_mistakes() == ann.progress()["recent"][0]["mistakes"]
    while game.table.record.moves:
        game.ask("A", "undo")
    assert game.finish("expert").state.result.winners == ("A",)
    count = own_mistakes()
    assert [(e["table"], e["mistakes"]) for e in ann.progress()["recent"]] == [(game.id, count)]
    assert with_bots(ann) == [(1, 0)]


def test_a_thrown_win_has_mistakes_and_the_experts_replay_has_none(tables, ann):
    lose(game := sit(tables, "apples", deal="winnable", seed=1))
    ann(f"GET tables/{game.id}/review")
    assert ann.progress()["recent"][0]["mistakes"] > 0
    while game.table.record.moves:
        game.ask("A", "undo")
    game.finish("expert")
    ann(f"GET tables/{game.id}/review")
    assert [(e["table"], e["mistakes"]) for e in ann.progress()["recent"]] == [(game.id, 0)]


def test_a_spilt_basket_is_a_mistake_though_best_play_would_lose_too(tables, ann):
    lose(game := sit(tables, "apples", seed=16))
    review = ann(f"GET tables/{game.id}/review")
    assert {each["verdict"] for each in review["verdicts"] if each["seat"] == "A"} == {"good"}
    assert review["mistakes"] == [len(game.table.record.moves)]
    assert ann.progress()["recent"][0]["mistakes"] == 1


def test_only_whole_unhelped_games_count_against_a_bot(tables, ann):
    hinted = winnable(tables)
    hinted.hint()
    record = hinted.finish("expert").record.marked(names={})
    moves = max(n for n, state in enumerate(record.states) if state.to_act == ("A",))
    sit(tables, record=record.to_json() | {"assisted": False}, at=moves).finish("expert")
    sit(tables, "apples", deal="winnable", seed=1).finish("expert")
    sit(tables, "apples").ask("A", "resign")
    sit(tables, "apples", partner="local").finish()
    assert with_bots(ann) == []
    winnable(tables).finish("expert")
    assert with_bots(ann) == [(1, 1)]


def test_no_number_of_results_or_settings_is_too_many(tables, ann):
    won = {"game": "apples", "partner": "easy", "won": True, "unhelped": True}
    with tables.database.write() as connection:
        earlier = (Played(id=str(n), origin=str(n), **won) for n in range(300))
        results.add(connection, ann.player, earlier)
    for number in range(60):
        settings = ann("PATCH player", settings={f"choice-{number}": number})["settings"]
    assert with_bots(ann) == [(300, 300)] and len(settings) == 60


def test_puzzles_and_lessons_count_once_each_for_their_own_player(ann):
    for puzzle in ("1/1", "1/2", "1/2", "1/4"):
        ann("POST games/apples/solved", puzzle=puzzle)
        ann("POST games/apples/learnt", topic="basics")
    progress = ann.progress()
    assert (progress["puzzles"], progress["lessons"]) == (
        {"1": {"solved": 3, "next": 3}},
        ["basics"],
    )
    assert ann.progress("duet")["puzzles"] == ann.add_player("Kid").progress()["puzzles"] == {}


def win(tables, partner="local", assisted=False, skip=0, **options):
    """Play a Duet that is known to be won, as if it had been dealt at the table."""
    games = (played("duet", seed, **options) for seed in count())
    won = (record for record in games if record.state.result.won)
    record = [next(won) for _ in range(skip + 1)][-1]
    game = sit(tables, "duet", options, partner)
    tables.change(game.id, lambda t: Change(t.changed(record=record.undo().marked(assisted))))
    return game.move(record.moves[-1][0], record.moves[-1]).state.result.score


def test_best_scores_count_unaided_wins_by_the_book_and_outlive_their_games(tables, ann, bo):
    win(tables, assisted=True, **FULL)
    win(tables, lead="first", **FULL)
    assert ann.progress("duet")["best"] == []
    best = max(win(tables, skip=skip, **FULL) for skip in range(3))
    tables.store.prune(float("inf"), False)
    options = {"rules": "full", "level": 1}
    assert ann.progress("duet")["best"] == [{"game": "duet", "options": options, "score": best}]
    assert bo.progress("duet")["best"] == []


def test_two_friends_share_their_wins_and_their_best_in_the_duet(tables, ann, bo):
    score = win(tables, "friend", **FULL)
    page = bo(f"GET friends/{ann.player}")
    assert page["tallies"]["duet"]["won"] == 1 and [e["score"] for e in page["best"]] == [score]


def test_an_imported_duet_sets_no_best_score(tables, ann):
    record = next(r for seed in count() if (r := played("duet", seed, **FULL)).state.result.won)
    whole = sit(tables, record=str(record), partner="local")
    assert not whole.table.record.assisted
    whole.ask("A", "undo")
    assert whole.move(record.moves[-1][0], record.moves[-1]).state.result
    assert sit(tables, record=record, at=3, partner="local").finish().record.assisted
    assert ann.progress("duet")["best"] == []
