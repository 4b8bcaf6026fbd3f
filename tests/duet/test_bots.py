import json
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings

from foxapple.core.chance import Chance
from foxapple.core.errors import IllegalMoveError, OptionError
from foxapple.core.game import BOTS
from foxapple.core.record import Record
from foxapple.core.seats import SEATS
from foxapple.duet import deal
from foxapple.duet.bots.levels import make_bot
from foxapple.duet.rules.cards import INDEX
from foxapple.duet.search.analysis import Budget, Search, playing_budget
from foxapple.duet.search.futures import NOW, mean
from foxapple.duet.search.layout import LEADS, NONE, REPLIES
from foxapple.duet.search.styles import BLIND_LEADS, HABITS
from foxapple.matches import Match
from tests.duet.games import PHASES, after, any_options, arranged, board, played, seeds, twin

ENDINGS = Path(__file__).parents[1] / "cases" / "duet-endings.jsonl"


@pytest.mark.parametrize("name", BOTS)
def test_unseen_cards_and_later_deals_never_change_a_move(name):
    record, chance = played(3, rules="full", level=3), Chance(1)
    phases, changed = set(), 0
    for count, state in enumerate(record.states):
        for seat in state.to_act:
            copy, bot = twin(record, count, seat, chance), make_bot(name, count)
            assert bot.move(copy.view(seat)) == bot.move(state.view(seat))
            changed += copy.hands != state.hands
            phases.add("mid-gift" if any(state.gifts) else state.phase)
    assert phases == PHASES | {"mid-gift"}
    assert changed > 50


@pytest.mark.parametrize("name", BOTS)
def test_a_gift_is_the_same_whoever_commits_first(name):
    state, bot = after(arranged("D7", "R2", "S1", rules="full"), "A D7"), make_bot(name, 5)
    for seat, partner in ("AB", "BA"):
        waited = state.play(state.view(partner).legal[0])
        assert bot.move(waited.view(seat)) == bot.move(state.view(seat))


@given(seeds, any_options)
def test_quick_bots_finish_any_game(seed, options):
    assert played(seed, ("medium", "easy"), **options).state.result
    assert played(seed, ("random", "medium"), **options).state.result


@settings(max_examples=4)
@given(seeds, any_options)
def test_the_expert_finishes_any_game_with_a_wild_partner(seed, options):
    assert played(seed, ("expert", "random"), **options).state.result


@pytest.mark.parametrize("name", BOTS[1:])
def test_the_last_gem_is_taken(name):
    # Of B's Doves only the 10 has three paws.
    start = arranged("D4", "D1 D5 D8 D10", "S1", board=board("0 0 0 0 0 0 1", -3, tiles=1))
    assert make_bot(name, 0).move(after(start, "A D4").view("B")) == "B D10"


@pytest.mark.parametrize("name", BOTS[1:])
def test_a_win_on_the_spot_is_never_put_off(name):
    own = board("0 0 0 0 1 0 0 0 0", -4, tiles=9)
    for seed in range(8):
        record = played(seed, (name, name), paws="both", board=own)
        for state in record.states[:-2]:
            if len(state.trick) == 1:
                assert not any(state.play(move).path.gems_at(0) == 0 for move in state.legal())


@pytest.mark.parametrize("name", BOTS[1:])
def test_a_loss_on_the_spot_is_avoided(name):
    # Winning with the 8 or the 10 would run off B's end, and use the only tile.
    start = arranged("D4", "D1 D8 D10", "S1", board=board("1 0 1 0 0", -3, tiles=1))
    assert make_bot(name, 0).move(after(start, "A D4").view("B")) == "B D1"


def test_medium_wins_more_than_easy_and_easy_more_than_random():
    random, easy, medium = (
        sum(played(seed, (name, name), level=1).state.result.won for seed in range(30))
        for name in BOTS[:3]
    )
    assert random < easy < medium


def can_win(state):
    """Whether some line wins with both hands open, by the plain rules."""
    if state.result:
        return state.result.won
    return any(can_win(state.play(move)) for move in state.view(state.to_act[0]).legal)


def endings_played_well(name):
    """For each ending, whether the bot's move keeps a win open in about the most possible deals."""
    for line in ENDINGS.read_text().splitlines():
        case = json.loads(line)
        record = Record(deal(case["seed"], first=SEATS[case["seed"] % 2], **case["options"]))
        for move in case["moves"].split(", "):
            record = record.play(move)
        view, chance = record.state.view(record.state.to_act[0]), Chance(0)
        deals = [twin(record, len(record.moves), view.seat, chance) for _ in range(20)]
        wins = {move: sum(can_win(state.play(move)) for state in deals) for move in view.legal}
        assert min(wins.values()) <= max(wins.values()) - 5
        yield wins[make_bot(name, 0).move(view)] >= max(wins.values()) - 1


def test_the_expert_finds_endings_that_the_policy_alone_misses():
    assert list(endings_played_well("expert")) == [True] * 6
    assert not any(endings_played_well("medium"))


def share_of_worlds(state, fits):
    worlds = Search(state.view("A"), Chance(0), Budget(100, 1, 1)).worlds()
    return sum(fits(world[LEADS], world[REPLIES]) for world in worlds) / len(worlds)


@pytest.mark.parametrize(
    ("name", "fits"),
    [
        ("medium", lambda lead, _: lead == NONE),
        ("easy", lambda lead, _: lead == 0),
        ("random", lambda lead, _: lead != NONE and lead % HABITS >= BLIND_LEADS),
    ],
)
def test_a_partners_style_is_known_after_one_round(name, fits):
    own = board("2 2 2 2 2 2 2 2 2 2 2", -5, tiles=9)
    options = {"board": own} if name == "random" else {"level": 1}
    games = (played(seed, ("medium", name), **options).states for seed in range(8))
    turns = (s for g in games for s in g if s.round > 1 and s.to_act == ("A",))
    chances = [share_of_worlds(state, fits) for state in turns if len(state.hands[0]) == 11]
    assert len(chances) >= 8
    assert sum(chances) / len(chances) > share_of_worlds(deal(0), fits) + 0.25


def test_a_partner_who_has_slipped_is_expected_to_slip_again():
    def slips(one_in):
        shares = []
        for seed in range(6):
            state = deal(seed, board=board("2 2 2 2 2 2 2 2 2 2 2", -5, tiles=9))
            chance, bot = Chance(seed, "slips"), make_bot("easy", seed)
            while state.round < 3 and state.to_act:
                view = state.view(state.to_act[0])
                slipped = view.seat == "B" and not chance.below(one_in)
                state = state.play(chance.choice(view.legal) if slipped else bot.move(view))
            shares.append(share_of_worlds(state, lambda lead, _: lead >= HABITS))
        return sum(shares) / len(shares)

    assert slips(3) > slips(10**9) + 0.4


def test_a_planned_follow_up_is_worth_more_than_the_policys():
    gain = 0
    for seed in range(4):
        for state in played(seed, ("medium", "medium"), level=2).states[:-1]:
            view = state.view(state.to_act[0])
            if len(view.hand) == 6 and len(view.legal) > 1:
                for lessons, sign in ((0, -1), (160, 1)):
                    search = Search(view, Chance(0), Budget(300, 48, 4000, lessons))
                    gain += sign * search.worth(next(iter(search.race())), 512)
    assert gain > 0.03


def test_the_expert_foresees_what_a_partner_of_habit_will_reply():
    """Rollouts give the replies that `easy` really makes more weight than trusting ones do."""
    foreseen = [0, 0]
    for seed in range(6):
        record = played(seed, ("medium", "easy"), level=2)
        for state, (lead, reply) in zip(record.states, pairwise(record.moves), strict=False):
            if state.round > 1 and (state.phase, state.trick, lead[0]) == ("play", (), "A"):
                view = state.view("A")
                for trusting in (False, True):
                    search = Search(view, Chance(seed), playing_budget(view), trusting)
                    futures = search.futures(lead)
                    odds = mean(futures.played_by(1, [INDEX[reply[2:]]]) & NOW)
                    foreseen[trusting] += math.log(odds + 0.002)
    assert foreseen[False] > foreseen[True] + 3


def test_the_starter_bot_wins_some_games():
    starter = f"{Path(__file__).parents[2] / 'examples' / 'duet_bot.py'}:Bot"
    for options in ({"level": "gentle"}, {"rules": "full"}):
        assert 0.1 < Match("duet", (starter, starter), 30, options, seed=1).run().rate < 1


def test_two_easy_bots_usually_win_the_gentle_board_but_not_always():
    assert 70 <= sum(played(seed, level="gentle").state.result.won for seed in range(100)) < 100


def test_threads_sharing_a_bot_get_the_same_moves():
    views = [state.view(state.to_act[0]) for state in played(1, rules="full").states[:24]]
    bot = make_bot("expert", 2)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(bot.move, views)) == list(map(bot.move, views))


def test_the_simple_bots_and_previews_never_load_numba():
    code = (
        "import sys; from foxapple import duet, games; game = games.get_game('duet');"
        "view = duet.deal(1).view('A');"
        "[game.make_bot(name, 1).move(view) for name in ('random', 'easy')];"
        "game.previews(view); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_bot_with_nothing_to_do_says_why():
    with pytest.raises(OptionError, match="expert"):
        make_bot("clever", 0)
    with pytest.raises(IllegalMoveError, match="turn"):
        make_bot("easy", 0).move(deal(1).view("B"))
    with pytest.raises(IllegalMoveError, match="over"):
        make_bot("expert", 0).move(deal(1).play("A resign").view("A"))
