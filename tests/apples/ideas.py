"""What each stage's sentence claims of its position and of its `line`, in the rules' own terms."""

from functools import reduce

from foxapple.apples.bots.strategy import safe_takes


def token(state, square):
    return state.cells[state.squares.index(square)]


def size(state, square):
    return int(token(state, square)[1])


def end(state, line):
    return reduce(type(state).play, line, state).result.reason


def others(state, line):
    return [take for take in safe_takes(state) if take != line[0]]


def only_one_fits(state, line):
    return len(state.legal()) > 2 and safe_takes(state) == [line[0]] and len(line) <= 2


def nothing_fits_them(state, line):
    return len(line) == 2 and len(others(state, line)) > 1 and not safe_takes(state.play(line[0]))


def two_takes_to_eleven(state, line):
    return len(line) == 3 and bool(others(state, line)) and end(state, line) == "exact"


def strands(state, line):
    return len(line) == 1 and len(others(state, line)) > 0 and end(state, line) == "stranded"


def takes_the_smallest(state, line):
    sizes = [size(state, take) for take in others(state, line)]
    return len(line) == 4 and len(sizes) > 1 and size(state, line[0]) < min(sizes) and 4 in sizes


def hands_over_nothing_small(state, line):
    def opens_a_one(take):
        after = state.play(take)
        return any(size(after, reply) == 1 for reply in safe_takes(after))

    rest = others(state, line)
    return len(line) == 4 and rest and all(map(opens_a_one, rest)) and not opens_a_one(line[0])


def leaves_one_take(state, line):
    forced = safe_takes(state.play(line[0])) == list(line[1:2])
    return len(line) == 4 and len(others(state, line)) > 1 and forced


def keeps_room_in_both(state, line):
    def fills(take):
        return 11 in state.basket_after(state.squares.index(take))

    return len(line) == 4 and not fills(line[0]) and any(map(fills, others(state, line)))


def guards_their_only_take(state, line):
    if not state.dog_to_move or len(line) != 2:
        return False
    free = next(state.play(m) for m in state.legal() if m != line[0])
    return len(free.legal()) > 2 and safe_takes(free) == [line[0][1:]]


def takes_what_they_need(state, line):
    green, red = state.baskets[1]
    needed = f"g{11 - green}" if red == 11 else f"r{11 - red}" if green == 11 else None
    return len(line) <= 4 and bool(others(state, line)) and token(state, line[0]) == needed


def take_and_guard(state, line):
    if state.dog_to_move or len(line) != 3 or len(others(state, line)) < 2:
        return False
    return guards_their_only_take(state.play(line[0]), line[1:])


def outlasts_them(state, line):
    return len(line) == 8 and len(others(state, line)) > 1 and end(state, line) == "overflow"


CLAIMS = {
    "mouse": only_one_fits,
    "frog": nothing_fits_them,
    "hare": two_takes_to_eleven,
    "hedgehog": strands,
    "squirrel": takes_the_smallest,
    "cat": hands_over_nothing_small,
    "deer": leaves_one_take,
    "badger": keeps_room_in_both,
    "dog": guards_their_only_take,
    "bear": takes_what_they_need,
    "fox": take_and_guard,
    "owl": outlasts_them,
}
