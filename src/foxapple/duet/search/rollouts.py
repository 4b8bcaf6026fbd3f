"""The kernels that play the round out in a study's worlds.

Each seat plays from its own cards, so no plan counts on seeing a card that it cannot see.
"""

from foxapple.duet.search.engine import legal, step
from foxapple.duet.search.habits import company, follow_habit, group_of, notice
from foxapple.duet.search.layout import (
    FOREST,
    HAND,
    LEADS,
    LINE,
    MOST_WORLDS,
    NONE,
    PLANS,
    SEED,
    TOLD_WORLDS,
    TRICKS,
    TWIN,
    RoundState,
    Rules,
    Study,
    Workspace,
)
from foxapple.duet.search.policy import best_action, draw, score_actions, soften, uniform
from foxapple.duet.search.ranking import mix
from foxapple.duet.search.value import evaluate
from foxapple.kernel import helper, kernel
from foxapple.kernel.intrinsics import count, lowest

_OFTEN = 4  # the visits after which a later choice is worth planning
_READABLE = 0.02  # the log-odds given up for the policy's own move, which a partner reads best


@helper
def _enter(study: Study, workspace: Workspace, world: int) -> None:
    """Put the root in the workspace's state, with a world's hand and its kind of partner."""
    drawn = study.worlds[world]
    workspace.state = study.root
    workspace.state.hands[study.partner] = drawn[HAND]
    plans = drawn[LEADS] == NONE
    workspace.company = 0 if plans else company(study.partner, drawn[LEADS], drawn[LEADS + 1])


@helper
def _choose(
    study: Study, state: RoundState, rules: Rules, workspace: Workspace, world: int, history: int
) -> int:
    """Return the next action in a world, after the actions that `history` is a hash of."""
    actions, choice, drawn = legal(state, rules), workspace.choice, study.worlds[world]
    if count(actions) == 1:
        return lowest(actions)
    if state.turn == study.partner and drawn[LEADS] != NONE:
        lane = drawn[LEADS + group_of(state)]
        notice(state, rules, workspace, lane)
        follow_habit(choice, group_of(state), lane)
    elif drawn[LEADS] == NONE and drawn[SEED]:
        score_actions(state, rules, workspace, choice)
        soften(choice, 1.0, 0.0)
    else:
        if study.planned and state.turn != study.partner:
            slot = history >> 40 & PLANS - 1
            if study.plan_keys[slot] == history and study.plans[slot]:
                return lowest(study.plans[slot])
        return best_action(state, rules, workspace)
    # The luck is the same at the same point of every rollout in a world.
    point = (state.board.trick * 8 + state.board.phase) * 2 + state.turn
    action: int = choice.actions[draw(choice, uniform(drawn[SEED] + point))]
    return action


@helper
def _finish(
    study: Study, rules: Rules, workspace: Workspace, world: int, history: int, action: int
) -> float:
    """Take an action in the workspace's state, finish the round, and return the value reached."""
    state, tricks, steps = workspace.state, 0, 0
    while True:
        history, workspace.line[steps] = mix(history, action), 2 * action + state.turn
        step(state, rules, action)
        steps += 1
        if state.told:
            workspace.told[tricks], state.told = state.told, 0
            tricks += 1
        if state.board.phase >= FOREST:
            break
        action = _choose(study, state, rules, workspace, world, history)
    for trick in range(tricks, TRICKS):
        workspace.told[trick] = 0
    workspace.line[steps] = NONE
    study.spent += tricks
    return evaluate(state.board, rules, workspace, NONE)[0]


@helper
def _worth(study: Study, value: float) -> float:
    """Return a value with the odds that search adds in the later rounds."""
    worth: float = value * study.odds / (value * study.odds + 1.0 - value)
    return worth


@helper
def _plan(study: Study, rules: Rules, workspace: Workspace, world: int, action: int) -> None:
    """Play through a world, and try every option of the seat's later choices that often come up."""
    _enter(study, workspace, world)
    state, history = workspace.path, 0
    workspace.path = workspace.state
    while True:
        step(state, rules, action)
        history, state.told = mix(history, action), 0
        if state.board.phase >= FOREST or state.board.trick == TRICKS - 1:
            return
        actions, slot = legal(state, rules), history >> 40 & PLANS - 1
        if state.turn != study.partner and count(actions) > 1:
            if study.visits[slot] == 0:
                study.plan_keys[slot] = history
            study.visits[slot] += study.plan_keys[slot] == history
            if study.plan_keys[slot] != history or study.visits[slot] < _OFTEN:
                return
            usual, top, option = best_action(state, rules, workspace), -1.0, 0
            while actions:
                workspace.state = state
                value = _finish(study, rules, workspace, world, history, lowest(actions))
                study.sums[slot, option] += _worth(study, value)
                merit = study.sums[slot, option] + study.loyalty * (lowest(actions) == usual)
                if merit > top:
                    top, study.plans[slot] = merit, actions & -actions
                option, actions = option + 1, actions & actions - 1
        action = _choose(study, state, rules, workspace, world, history)


@kernel
def roll_out(
    study: Study,
    rules: Rules,
    planner: Workspace,
    habit: Workspace,
    options: int,
    lessons: int,
    stop: int,
) -> None:
    """Roll out each option in the mask `options`, in the worlds before `stop` that it still lacks.

    With `lessons`, it starts afresh, and first learns a plan in that many of the last worlds.
    """
    while options:
        option, options = lowest(options), options & options - 1
        action = study.choice.actions[option]
        if lessons:
            study.planned, study.done[option] = 1, 0
        for world in range(MOST_WORLDS - lessons, MOST_WORLDS):
            workspace = planner if study.worlds[world, LEADS] == NONE else habit
            _plan(study, rules, workspace, world, action)
        for world in range(study.done[option], stop):
            twin, told = study.worlds[world, TWIN], study.told[option]
            workspace = planner if study.worlds[world, LEADS] == NONE else habit
            if twin == world:
                _enter(study, workspace, world)
                value = _finish(study, rules, workspace, world, 0, action)
                study.values[option, world] = value
            study.values[option, world] = study.values[option, twin]
            for trick in range(TRICKS if world < TOLD_WORLDS else 0):
                told[world, trick] = workspace.told[trick] if twin == world else told[twin, trick]
            for moment in range(LINE if world == 0 else 0):
                study.lines[option, moment] = workspace.line[moment]
        study.done[option] = max(study.done[option], stop)


@kernel
def average(study: Study, options: int, stop: int) -> int:
    """Average these options' rollouts in the worlds before `stop`, and return the best option.

    Fills in each one's mean worth, and the variance of its gap to the best.
    """
    best, top = 0, -1.0
    for option in range(study.choice.size):
        if options >> option & 1:
            worths = 0.0
            for world in range(stop):
                worths += _worth(study, study.values[option, world])
            merit = study.worths[option] = worths / stop
            merit += _READABLE * merit * (1 - merit) * (option == study.favourite)
            merit += 1e-9 * study.choice.scores[option]  # the policy breaks ties
            best, top = (option, merit) if merit > top else (best, top)
    for option in range(study.choice.size):
        if options >> option & 1:
            gap, spread = study.worths[best] - study.worths[option], 0.0
            for world in range(stop):
                ours, theirs = study.values[best, world], study.values[option, world]
                noise = _worth(study, ours) - _worth(study, theirs) - gap
                spread += noise * noise
            study.variances[option] = spread / (stop * stop)
    return best
