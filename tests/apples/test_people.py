"""The kernels that model people, held to the plain rules."""

from hypothesis import given, settings
from hypothesis import strategies as st

from foxapple.apples import State, deal
from foxapple.apples.bots import people
from foxapple.apples.bots.people import Board, Style
from tests.apples import oracle

seeds = st.integers(0, 2**32 - 1)
more = settings(max_examples=2 * settings().max_examples)


def has_dog(state):
    return state.dog_to_move or state.dog is not None


@more
@given(oracle.open_positions, st.integers(1, 5), st.sampled_from([-0.3, 0, 2]), seeds)
def test_a_person_misses_no_win_and_no_loss_within_sight(state, sight, care, seed):
    sight = 1 if has_dog(state) else sight  # further on, where the dog must move is only guessed
    seen = oracle.move_values(state, sight)
    found, best = seen[Board(state).move(Style(sight, care), seed)], max(seen.values())
    assert (found > 0, found < 0) == (best > 0, best < 0)


@more
@given(oracle.open_positions, seeds)
def test_imagined_games_end_as_real_ones(state, seed):
    """A player who sees the whole of a short game wins it if it can be won."""
    board, whole = Board(state), Style(8, 1)
    for move, value in oracle.move_values(state).items():
        chance, after = board.chance(whole, whole, 2, move, seed), state.play(move)
        if after.result or (not has_dog(state) and sum(map(bool, after.cells)) <= whole.sight):
            assert chance == (0.5 if value == 0 else value > 0)


def test_imagined_games_with_the_dog_match_games_by_the_rules():
    start, style = deal(5, dog=True), Style(1, 1)
    won = 0
    for game in range(300):
        state = start
        while not state.result:
            state = state.play(Board(state).move(style, 7919 * game + len(state.events)))
        won += state.result.winner == start.turn
    assert abs(Board(start).chance(style, style, 5000) - won / 300) < 0.08


def test_a_person_sees_that_the_dog_will_guard_the_only_token_that_fits():
    state = State.parse("P,g1,.,.,./r1,g1,r1,.,./r1,g5,.,.,./.,.,.,.,./.,.,.,.,r5 0,0 9,9 A e5")
    assert oracle.move_values(state, 2) == {"b1": 1, "a2": 0, "a3": 1}
    assert {Board(state).move(Style(2, 0), seed) for seed in range(20)} == {"b1", "a3"}


def test_plain_python_chooses_as_the_kernel_does(monkeypatch):
    states = [oracle.late_position(seed, seed % 2 == 0) for seed in range(30)]

    def moves():
        return [Board(state).move(Style(1.5, 0.5), 2**32 - 1 - n) for n, state in enumerate(states)]

    plain = moves()
    monkeypatch.setattr(people, "_UNCOMPILED_SIGHT", 0)
    assert moves() == plain
