"""The kernel that guesses the partner's hand and style, from its choices in this game."""

from math import comb

import numpy as np

from foxapple.duet.search.engine import legal, step
from foxapple.duet.search.habits import group_of, likelihoods, notice
from foxapple.duet.search.layout import (
    FOREST,
    HAND,
    LEADS,
    MOST_WORLDS,
    NONE,
    REPLIES,
    SEED,
    TWIN,
    RoundState,
    Rules,
    Study,
    Workspace,
)
from foxapple.duet.search.policy import score_actions, soften, uniform
from foxapple.duet.search.styles import AT_RATE, HABITS, LEAD, PLANNERS, RATES, REPLY, SLIPS
from foxapple.kernel import helper, kernel
from foxapple.kernel.arguments import IntMatrix
from foxapple.kernel.intrinsics import count, dot, plus, product, put_row, row, times

# What `weigh_hands` is to make of the hands.
REPLAY = 0  # nothing: only the root is wanted
LEARN = 1  # the round is over, so its one hand updates the study's belief in each style
ADAPT = 2  # worlds in which the partner goes on as it has played so far
TRUST = 3  # worlds in which the partner takes the policy's best moves from now on
LOOSEN = 4  # worlds in which both seats draw among the policy's good moves, but for the first

_RULED_OUT = 0.003  # planning or habit is left out, if the earlier rounds make it this unlikely
_FLOOR = 1e-25  # keeps a likelihood clear of slow, denormal numbers
_GOLDEN = 0.6180339887498949
_BINOMIAL = np.array([[comb(n, k) for k in range(12)] for n in range(19)], np.int64)


@helper
def _subset(cards: int, size: int, index: int) -> int:
    """Return subset number `index` among those of `size` cards."""
    chosen = 0
    while size:
        with_first = _BINOMIAL[count(cards) - 1, size - 1]
        if index < with_first:
            chosen |= cards & -cards
            size -= 1
        else:
            index -= with_first
        cards &= cards - 1
    return chosen


@helper
def _replay(study: Study, rules: Rules, workspace: Workspace, history: IntMatrix, at: int) -> None:
    """Play the round so far from the root, and weigh the partner's choices for guess `at`."""
    state, choice, evidence = study.root, workspace.choice, workspace.evidence
    planning = study.planners[0] + study.planners[1]
    plans = study.wanted != REPLAY and planning > _RULED_OUT
    habits = study.wanted != REPLAY and planning < 1 - _RULED_OUT
    for group in range(2):
        put_row(evidence, 2 * at + group, times(row(study.lanes, group), 1.0 if habits else 0.0))
    careful, casual = (study.planners[0], study.planners[1]) if plans else (0.0, 0.0)
    for moment in range(len(history)):
        action = history[moment, 1]
        if history[moment, 0] != state.board.phase:
            continue  # it had a single outcome, and has happened by itself
        actions = legal(state, rules)
        if state.turn == study.partner and count(actions) > 1:
            option = count(actions & (1 << action) - 1)
            if plans:
                score_actions(state, rules, workspace, choice)
                soften(choice, PLANNERS[0, 0], PLANNERS[0, 1])
                careful *= choice.shares[option]
                soften(choice, PLANNERS[1, 0], PLANNERS[1, 1])
                casual *= choice.shares[option]
            if habits:
                notice(state, rules, workspace, NONE)
                group = group_of(state)
                lanes = product(
                    row(evidence, 2 * at + group), likelihoods(workspace, group, option)
                )
                put_row(evidence, 2 * at + group, plus(lanes, times(row(SLIPS, 1), _FLOOR)))
        step(state, rules, action)
    workspace.planning[at, 0], workspace.planning[at, 1] = careful, casual


@helper
def _sum(workspace: Workspace, at: int, group: int, rate: int) -> float:
    return dot(row(workspace.evidence, 2 * at + group), row(AT_RATE, rate))


@helper
def _learn(study: Study, workspace: Workspace) -> None:
    """Make the only guess's evidence the belief, scaled to add up to 1."""
    whole, replies = workspace.running[RATES], 1e-30
    for rate in range(RATES):
        replies += _sum(workspace, 0, REPLY, rate)
    put_row(study.lanes, LEAD, times(row(workspace.evidence, LEAD), replies / whole))
    put_row(study.lanes, REPLY, times(row(workspace.evidence, REPLY), 1 / replies))
    for style in range(2):
        study.planners[style] = workspace.planning[0, style] / whole


@helper
def _draw_lane(workspace: Workspace, at: int, group: int, rate: int, seed: int) -> int:
    point, lane = uniform(seed + group) * _sum(workspace, at, group, rate), HABITS * rate
    while lane < HABITS * rate + HABITS - 1 and point >= workspace.evidence[2 * at + group, lane]:
        point -= workspace.evidence[2 * at + group, lane]
        lane += 1
    return lane


@helper
def _draw_worlds(study: Study, workspace: Workspace, guesses: int) -> None:
    """Draw worlds of equal weight, spread so that any first few of them stand for all."""
    running, point = workspace.running, uniform(study.seed)
    for at in range(guesses):
        workspace.firsts[at] = NONE
    for world in range(MOST_WORLDS):
        point += _GOLDEN - (1.0 if point + _GOLDEN >= 1.0 else 0.0)
        low, high = 0, guesses * (RATES + 1) - 1
        sought = point * running[high]
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if running[middle] > sought else (middle + 1, high)
        at, rate = low // (RATES + 1), low % (RATES + 1)
        drawn, seed = study.worlds[world], study.seed + (world + 1 << 16)
        drawn[HAND], drawn[TWIN] = workspace.hands[at], world
        drawn[LEADS], drawn[REPLIES], drawn[SEED] = NONE, NONE, seed
        if study.wanted == ADAPT and rate < RATES:
            drawn[LEADS] = _draw_lane(workspace, at, LEAD, rate, seed - 2)
            drawn[REPLIES] = _draw_lane(workspace, at, REPLY, rate, seed - 2)
        elif study.wanted != LOOSEN or world == 0:
            if workspace.firsts[at] == NONE:
                workspace.firsts[at] = world
            drawn[SEED], drawn[TWIN] = 0, workspace.firsts[at]


@kernel
def weigh_hands(
    study: Study,
    start: RoundState,
    rules: Rules,
    workspace: Workspace,
    history: IntMatrix,
    unseen: int,
    size: int,
    most: int,
) -> None:
    """Deal the partner up to `most` sets of `size` unseen cards, and replay the round with each.

    Leaves the position in the study's root, and its moves, scored, in the study's choice.
    """
    state, partner, total = study.root, study.partner, _BINOMIAL[count(unseen), size]
    guesses, whole = min(most, total), 0.0
    workspace.company = 0
    for at in range(guesses):
        first, last = at * total // guesses, (at + 1) * total // guesses
        number = first + int(uniform(study.seed - at - 1) * (last - first))
        study.root = start
        state.hands[partner] |= _subset(unseen, size, number)
        _replay(study, rules, workspace, history, at)
        workspace.hands[at] = state.hands[partner]
        # Each guess adds its habits at each rate, and then its planners, to a running weight.
        for rate in range(RATES):
            leads = _sum(workspace, at, LEAD, rate)
            whole += (last - first) * leads * _sum(workspace, at, REPLY, rate)
            workspace.running[at * (RATES + 1) + rate] = whole
        whole += (last - first) * (workspace.planning[at, 0] + workspace.planning[at, 1])
        workspace.running[at * (RATES + 1) + RATES] = whole
    if study.wanted == LEARN:
        _learn(study, workspace)
        return
    if study.wanted != REPLAY:
        _draw_worlds(study, workspace, guesses)
    # Either seat may be the first to commit a gift, and neither sees the other's.
    state.turn = 1 - partner
    state.gifts[partner] = NONE
    state.told = 0
    if state.board.phase <= FOREST:
        study.favourite = score_actions(state, rules, workspace, study.choice)
