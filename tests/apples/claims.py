"""What each of the coach's sentences asserts, in terms of the plain rules and a plain search."""

from foxapple.apples.bots.strategy import safe_takes
from foxapple.apples.rules.orchard import token_name
from foxapple.core.record import Record
from foxapple.core.seats import other
from foxapple.locales import LANGUAGES, catalogue
from tests.apples import oracle

PREFIX = "coach.apples."


def written(*families):
    """The keys of some families of sentences. The hints' own have the family ""."""
    keys = {key.removeprefix(PREFIX) for key in catalogue("en") if key.startswith(PREFIX)}
    named = ("fault", "instead", "equal", "review", "lesson", "move")
    family = {key: key.split(".")[0] if key.startswith(named) else "" for key in keys}
    return {key for key in keys if family[key] in families} - {"both", "piece", "row"}


def sentences(message):
    """Each part of a reason, as its key's end and its parameters. There are two at most."""
    for lang in LANGUAGES:
        text = message.text(lang)
        assert "{" not in text and sum(map(text.count, ".!?")) <= 2 and len(text) < 260, text
    if message.key != PREFIX + "both":
        return [(message.key.removeprefix(PREFIX), dict(message.params))]
    return sentences(message.params["first"]) + sentences(message.params["second"])


def face(state, square):
    return state.cells[state.squares.index(square)]


def apples(state, square):
    return int(face(state, square)[1])


def named(state, piece):
    """The square that a sentence names, which must hold the token that it says."""
    square = piece.params["square"]
    assert piece.params["token"] == token_name(face(state, square))
    return square


def ends(state, move):
    result = state.play(move).result
    return result and (result.reason, result.winner)


def turns(after):
    """The positions in which the other player may next have to take."""
    return [after.play(move) for move in after.legal()] if after.dog_to_move else [after]


def can_finish(state):
    return any(ends(state, take) == ("exact", state.turn) for take in state.legal())


def room(state, seat):
    green, red = state.baskets[seat == "B"]
    return {"g": 11 - green, "r": 11 - red}


def fitting(state, seat):
    """The sizes of the tokens in line that fit, by square, the dog's included."""
    line = {state.squares[index]: state.cells[index] for index in state.in_reach()}
    return {at: int(t[1]) for at, t in line.items() if int(t[1]) <= room(state, seat)[t[0]]}


def sizes(state):
    return [apples(state, take) for take in safe_takes(state)]


def needs(state, seat, token):
    space = room(state, seat)
    return any(
        cell and token_name(cell) == token and space[cell[0]] == int(cell[1]) == sum(space.values())
        for cell in state.cells
    )


def hint_holds(state, move, key, params):
    me, foe, after = state.turn, other(state.turn), state.play(move)
    value, values = oracle.value(state, me), oracle.move_values(state)
    others = [rest for rest in state.legal() if rest != move]
    safe_others = [rest for rest in others if not state.overflows(rest)]
    count, theirs = params.get("count"), fitting(after, foe)
    square = named(state, params["piece"]) if "piece" in params else params.get("square")
    says_room = room(after, me) == {"g": params.get("green"), "r": params.get("red")}
    guards = move == f"@{square}" and square in theirs

    def roomier(colour, rest):
        space = room(state, me)
        return face(state, move)[0] == colour and (
            space[colour] == params["more"] > params["less"] == space[rest]
        )

    def lure():
        reply = named(state, params["reply"])
        refutes = oracle.move_values(state.play(square))[reply] > 0
        return apples(state, square) < apples(state, move) and values[square] < value and refutes

    return {
        "exact": lambda: ends(state, move) == ("exact", me),
        "strand-win": lambda: ends(state, move) == ("stranded", me),
        "strand-draw": lambda: ends(state, move) == ("stranded", None) and value == 0,
        "strand-loss": lambda: ends(state, move) == ("stranded", foe) and value == -1,
        "doomed": lambda: not safe_takes(state),
        "concede": lambda: state.overflows(move) and {values[t] for t in safe_others} == {-2},
        "corner": lambda: not after.dog_to_move and not safe_takes(after),
        "corner-then-dog": lambda: not safe_takes(after.play(f"@{square}")),
        "only-take": lambda: not others,
        "only-fit": lambda: others and not safe_others,
        "others-allow": lambda: all(
            all(map(can_finish, turns(state.play(t)))) for t in safe_others
        ),
        "others-lose": lambda: all(oracle.move_values(state, 3)[t] < 0 for t in others),
        "one-reply": lambda: list(theirs) == [square],
        "threat": lambda: needs(after, me, params["token"]),
        "only-big": lambda: min(theirs.values()) == count,
        "then-guard": lambda: min(sizes(after.play(f"@{square}"))) == count > theirs[square],
        "few-fit": lambda: len(theirs) == count > 1 and len(after.in_reach()) == params["total"],
        "small": lambda: says_room and apples(state, move) == min(sizes(state)),
        "lure": lure,
        "no-ones": lambda: (
            1 not in theirs.values()
            and any(1 in fitting(state.play(t), foe).values() for t in safe_others)
        ),
        "answer": lambda: all(min(sizes(after.play(t))) <= 2 for t in safe_takes(after)),
        "roomier.g": lambda: roomier("g", "r"),
        "roomier.r": lambda: roomier("r", "g"),
        "room": lambda: says_room,
        "dog-corner": lambda: not safe_takes(after),
        "dog-waits": lambda: (
            move == f"@{square}"
            and all(move not in after.play(t).legal() for t in after.legal())
            and any(square in fitting(after.play(t), me) for t in safe_takes(after))
        ),
        "dog-spare": lambda: move == f"@{square}" and square not in theirs,
        "dog-exact": lambda: guards and ends(state.play(others[0]), square) == ("exact", foe),
        "dog-needed": lambda: (
            guards and all(oracle.move_values(state.play(t))[square] > -value for t in others)
        ),
        "dog-small": lambda: guards and min(sizes(after)) == count > theirs[square],
        "dog-fewer": lambda: (
            guards
            and params["squares"]
            and {at for at in theirs if theirs[at] <= 2} == {square, *params["squares"]}
        ),
        "dog-guards": lambda: guards,
        "won": lambda: oracle.value(after, me, 1) > 0,
        "win": lambda: oracle.value(after, me, 2 * count + 1) >= 1,
        "eleven": lambda: oracle.value(after, me, 2 * count + 1) == 2,
        "ahead": lambda: values[move] > 0,
        "draw": lambda: value == 0,
        "hope": lambda: (
            value < 0
            and len(safe_takes(after)) == params["total"]
            and sum(oracle.move_values(after)[t] <= 0 for t in safe_takes(after)) == count
        ),
        "behind": lambda: value < 0,
        "deal": lambda: value < 0 and state.baskets == ((0, 0), (0, 0)),
    }[key]()


def takes_of(state, line):
    """Each take after a line's first move, with the position before it; and the last state."""
    states = Record(state, line).states
    steps = zip(states[1:], line[1:], strict=False)
    return [step for step in steps if not step[0].dog_to_move], states[-1]


def fault_holds(state, played, better, key, params):
    """`played` and `better` are whole lines, which the caller has checked to be best play."""
    me, foe, move, after = state.turn, other(state.turn), played[0], state.play(played[0])
    (takes, end), (instead, _) = takes_of(state, played), takes_of(state, better)
    kind, _, colour = key.removeprefix("fault.").partition(".")
    count, least, left = map(params.get, ("count", "least", "left"))
    square = named(state, params["piece"]) if "piece" in params else params.get("square")
    if kind == "unguarded-small":  # the line may go another way
        given, reply = after, named(state, params["reply"])
    elif "reply" in params:
        given, reply = takes[0]
        assert named(state, params["reply"]) == reply and given.turn == foe
    back = takes[1][0] if takes[1:] else None
    totals = [sum(end.baskets[seat == "B"]) for seat in (me, foe)]
    scored = totals == [params.get("mine"), params.get("theirs")]
    outcome = end.result.reason, end.result.winner
    if colour:
        assert face(state, move)[0] == colour and room(after, me)[colour] == (left or 0)
    if kind in ("too-big", "big"):
        assert apples(state, move) == count > least == apples(state, better[0])

    def runs_out():
        return outcome == ("overflow", foe) and not safe_takes(takes[-1][0])

    def hands():
        return reply in safe_takes(given) and apples(state, reply) < least == min(
            sizes(instead[0][0])
        )

    def guarded():
        return better[0] == f"@{reply}"

    return {
        "overflow": lambda: (
            params["token"] == token_name(face(state, move))
            and max(after.baskets[me == "B"]) == params["total"] > 11
        ),
        "stranded": lambda: after.result.reason == "stranded" and scored,
        "allows": lambda: ends(given, reply) == ("exact", foe),
        "allows-strand": lambda: ends(given, reply)[0] == "stranded" and scored,
        "cornered": lambda: not fitting(back, me),
        "cornered-by-dog": lambda: list(fitting(back, me)) == [back.squares[back.dog]],
        "missed": lambda: ends(state, square) == ("exact", me),
        "lets-off": lambda: not safe_takes(instead[0][0]) and reply in safe_takes(given),
        "opens-eleven": lambda: outcome == ("exact", foe) and played[-1] == square,
        "escape": lambda: outcome == ("overflow", me) and played[-1] == square,
        "hands-small": lambda: hands() and apples(state, reply) <= 2,
        "hands-smaller": hands,
        "too-big": runs_out,
        "big": lambda: room(after, me)[colour] >= 0,
        "fills": lambda: (
            count == sum(c[0] == colour and int(c[1]) > left for c in after.cells if c) > 0
        ),
        "full": lambda: any(cell and cell[0] == colour for cell in after.cells),
        "unguarded-small": lambda: guarded() and apples(state, reply) == min(sizes(given)),
        "unguarded": lambda: guarded() and oracle.value(after, me) < oracle.value(state, me),
        "dog-steals": lambda: (
            played[2] == better[0] == f"@{square}"
            and apples(state, square) <= room(state, me)[face(state, square)[0]]
        ),
        "forced": lambda: safe_takes(back) == [square],
        "only-big": lambda: min(sizes(back)) == count,
        "threat": lambda: needs(back, foe, params["token"]),
        "more-choice": lambda: (
            len(safe_takes(takes[0][0])) == count > least == len(safe_takes(instead[0][0]))
        ),
        "contested": lambda: better[0] == reply,
        "opens": lambda: move[0] != "@" and fitting(given, foe)[reply] <= 2,
        "runs-out": lambda: runs_out() and state.squares[takes[-1][0].picker] == square,
        "ends-stranded": lambda: outcome[0] == "stranded" and played[-1] == square,
        "general": lambda: oracle.move_values(given)[reply] == oracle.value(given, foe),
    }[kind]()
