"""What each stage's sentence claims of its position and of its `line`, in the rules' own terms."""

from functools import reduce

from foxapple.duet.puzzles.runs import Runs
from foxapple.duet.rules.cards import PAWS, rank


def news(state, line):
    return reduce(type(state).play, line, state).events[len(state.events) :]


def first(kind, state, line):
    return next((event for event in news(state, line) if event.kind == kind), None)


def ranks(state, line):
    return [rank(card) for card in first("trick", state, line).cards]


def wins_the_trick(state, line):
    return first("trick", state, line).seat == "A" and first("move", state, line).number <= -2


def loses_the_trick(state, line):
    led, reply = first("trick", state, line).cards
    return led[0] == reply[0] and first("move", state, line).number >= 2


def stands_still(state, line):
    return first("move", state, line).number == 0 and first("trick", state, line).seat == "A"


def paws_add_up(state, line):
    both = ranks(state, line)
    return abs(first("move", state, line).number) >= 4 and all(each % 2 == 0 for each in both)


def turns_round(state, line):
    walk = first("move", state, line)
    return ranks(state, line)[0] == 1 and walk.number * (1 if walk.seat == "A" else -1) > 0


def shortens(state, line):
    both, walk = ranks(state, line), first("move", state, line)
    return both[0] == 5 and both[1] % 2 == 0 and abs(walk.number) < sum(PAWS[r - 1] for r in both)


def changes_the_trump(state, line):
    swap, trick = first("swap", state, line), first("trick", state, line)
    if not swap or swap.cards[0][0] == state.decree[0] or ranks(state, line)[0] != 3:
        return False
    led, reply = trick.cards
    return led[0] != reply[0] and reply[0] in (swap.cards[0][0], state.decree[0])


def gives_what_is_needed(state, line):
    gifts = first("gifts", state, line)
    trick = first("trick", state, line)
    return ranks(state, line)[0] == 7 and gifts.cards[0] == trick.cards[1] and trick.seat == "B"


def lets_them_trump(state, line):
    led, reply = first("trick", state, line).cards
    return led[0] != reply[0] == state.decree[0]


def leaves_a_free_choice(state, line):
    led, reply = first("trick", state, line).cards
    return state.decree[0] != reply[0] != led[0]


def keeps_a_card_for_later(state, line):
    def reaches(lead):
        run = Runs().after(state, lead)
        return run.gems and first("gem", state, run.line).space

    later = [move for move in line[2:] if move[0] == "A"]
    same_gem = [lead for lead in state.legal() if reaches(lead) == reaches(line[0]) != 0]
    return any(lead in later for lead in same_gem)


def goes_far_first(state, line):
    gems = [event.space for event in news(state, line) if event.kind == "gem"]
    distances = [abs(space - state.path.marker) for space in gems]
    return len(gems) == 3 and distances[0] > max(distances[1:])


CLAIMS = {
    "edge": wins_the_trick,
    "brook": loses_the_trick,
    "clearing": stands_still,
    "stars": paws_add_up,
    "song": turns_round,
    "gazelle": shortens,
    "den": changes_the_trump,
    "gift": gives_what_is_needed,
    "spell": lets_them_trump,
    "marsh": leaves_a_free_choice,
    "thicket": keeps_a_card_for_later,
    "cage": goes_far_first,
}
