from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foxapple.apples import State, deal
from foxapple.apples.bots import strategy
from foxapple.apples.bots.ladder import RIVALS
from foxapple.apples.bots.levels import make_bot
from foxapple.apples.solver import solve
from foxapple.core.chance import Chance
from foxapple.core.errors import IllegalMoveError, OptionError
from foxapple.core.game import BOTS
from foxapple.games import get_game
from tests.apples import oracle

APPLES = get_game("apples")
EMPTY = "/.,.,.,.,." * 3
more = settings(max_examples=2 * settings().max_examples)


def choice(name, state, seed=0):
    return make_bot(name, seed).move(state.view(state.to_act[0]))


def play_out(state, names, seed=0):
    moves = []
    while not state.result:
        moves.append(choice(names[state.to_act[0] == "B"], state, seed))
        state = state.play(moves[-1])
    return state.result, moves


@more
@given(oracle.open_positions, st.integers(0, 9))
def test_expert_keeps_the_value_and_wins_soonest(state, seed):
    move, seat = choice("expert", state, seed), state.turn
    value = oracle.value(state, seat)
    assert oracle.move_values(state)[move] == value
    if value > 0:
        assert oracle.move_values(state, oracle.length(state, seat, value))[move] == value


@more
@given(oracle.open_positions)
def test_expert_overfills_only_when_every_safe_take_is_worse(state):
    if state.overflows(choice("expert", state)):
        assert all(oracle.move_values(state)[take] < -1 for take in strategy.safe_takes(state))


def test_a_lost_expert_prefers_a_take_that_invites_a_slip():
    """To one after which the win is plain to see."""
    tried = 0
    for state in map(oracle.late_position, range(100)):
        if oracle.value(state, state.turn) != -1:
            continue
        afters = {t: state.play(t) for t, value in oracle.move_values(state).items() if value == -1}
        plain = [t for t, after in afters.items() if oracle.value(after, state.turn, 2) < 0]
        inviting = [
            reply
            for take, after in afters.items()
            if oracle.value(after, state.turn, strategy.PERSON_SIGHT) == 0
            for reply, seen in oracle.move_values(after, strategy.PERSON_SIGHT).items()
            if seen == 0 and oracle.move_values(after)[reply] < 1
        ]
        if inviting and any(not state.overflows(take) for take in plain):
            tried += 1
            assert choice("expert", state) not in plain
    assert tried >= 3


def test_expert_wins_every_opening_that_can_be_won():
    for seed in range(6):
        state = deal(seed, rotten=seed > 2)
        value = solve(state).value
        result, _ = play_out(state, ("expert", "medium")[:: 1 if value >= 0 else -1])
        assert value == 0 or result.winner == ("A" if value > 0 else "B")


def test_expert_still_answers_where_an_exact_search_is_out_of_reach(monkeypatch):
    monkeypatch.setattr(strategy, "EXACT_WORK", 100_000)
    state = State.parse(oracle.SMALL_TOKENS)
    assert choice("expert", state) in state.legal()


@more
@given(oracle.open_positions, st.sampled_from(RIVALS[1:-1]), st.integers(0, 9))
def test_above_the_mouse_a_rival_counts_and_takes_a_win_that_is_there(state, name, seed):
    move, seen = choice(name, state, seed), oracle.move_values(state, 1)
    if not state.dog_to_move:
        assert (seen[move] > 0) == (max(seen.values()) > 0) or oracle.move_values(state)[move] > 0
        assert not state.overflows(move) or max(seen.values()) < 0


@pytest.mark.parametrize(
    "options", [{}, {"long": True}, {"dog": True}, {"dog": True, "long": True}]
)
def test_the_ladder_rises_and_the_levels_are_points_on_it(options):
    ratings = list(APPLES.ladder(options).values())
    assert all(50 < two - one < 300 for one, two in pairwise(ratings))
    state = oracle.late_position(3, options.get("dog", False))
    for level, rival in {"easy": "frog", "medium": "deer", "expert": "owl"}.items():
        assert play_out(state, (level, level)) == play_out(state, (rival, rival))


def test_a_won_deal_is_an_advantage_for_either_seat():
    won = APPLES.deal({}, "A", Chance(1), "winnable", "A")
    lost = APPLES.deal({}, "A", Chance(1), "winnable", "B")
    assert APPLES.advantage(won, "A") > APPLES.advantage(lost, "A") < 0
    assert APPLES.advantage(lost, "B") == -APPLES.advantage(lost, "A")
    assert APPLES.advantage(won.mirrored(), "B") == APPLES.advantage(won, "A")
    assert len({APPLES.advantage(deal(seed, long=True), "A") for seed in range(20)}) == 1


def test_easy_does_not_see_the_reply():
    state = State.parse(f"P,g1,r1,.,./g1,g1,.,.,.{EMPTY} 0,0 11,10 A -")
    assert {choice("easy", state, seed) for seed in range(20)} == {"a2", "b1", "c1"}
    assert "b1" not in {choice("medium", state, seed) for seed in range(20)}


@pytest.mark.parametrize("name", BOTS)
def test_a_game_follows_from_the_seed_in_any_thread(name):
    def game(seed):
        return play_out(deal(4, long=True, dog=name != "expert"), (name, name), seed)[1]

    with ThreadPoolExecutor(2) as pool:
        first, again, other = pool.map(game, (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("name", BOTS)
def test_the_blind_row_does_not_depend_on_the_faces(name):
    assert len({choice(name, deal(seed, long=True), 5) for seed in range(8)}) == 1


def test_refusals():
    with pytest.raises(OptionError, match="expert"):
        make_bot("wizard", 0)
    with pytest.raises(IllegalMoveError, match="turn"):
        make_bot("easy", 0).move(deal(1).view("B"))
    with pytest.raises(IllegalMoveError, match="over"):
        make_bot("easy", 0).move(deal(1).play("A resign").view("A"))
