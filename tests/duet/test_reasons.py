"""Each kind of sentence that the coach says, against the rules or rollouts in other worlds."""

import re
from collections import defaultdict

import pytest
from hypothesis import example, given, settings

from foxapple.core.chance import Chance
from foxapple.duet.coach.reasons import Reasons
from foxapple.duet.coach.words import Voice
from foxapple.duet.rules.cards import DECK, INDEX
from foxapple.duet.rules.previews import previews
from foxapple.duet.search.analysis import Budget, Search
from foxapple.locales import LANGUAGES, catalogue
from tests.duet.games import LARGEST, SMALLEST, any_options, played, seeds

WHY = "coach.duet.why."
KINDS = [key.removeprefix(WHY) for key in catalogue("en") if key.startswith(WHY)]
BUDGET = Budget(guesses=400, opening=64, tricks=2000)
GAMES = [(seed, {"level": 1 + seed % 3}) for seed in range(4)]
GAMES += [(seed, {"rules": "full", "level": 3}) for seed in range(3)]
FORESTS = [(seed, {"rules": "full", "level": 1 + seed % 3}) for seed in range(10, 40)]


@pytest.fixture(scope="module")
def said():
    """What the coach says of the best move against each worse one, and how much worse that is."""
    found = []
    for seed, options in GAMES + FORESTS:
        for state in played(seed, **options).states[:-1]:
            view = state.view(state.to_act[0])
            if len(view.legal) > 1 and ((seed, options) in GAMES or view.phase == "forest"):
                search = Search(view, Chance(seed), BUDGET, trusting=True)
                values, reasons = search.race(), Reasons(Voice(view, seed % 2 == 0), search)
                pairs = [(next(iter(values)), other) for other in values]
                if view.phase == "forest":  # what is said of either end must be true
                    pairs = [view.legal, view.legal[::-1]]
                for good, other in pairs:
                    if (gap := values[good] - values[other]) > 0.002 or view.phase == "forest":
                        found.append((gap, view, good, other, reasons.against(good, other)))
    return found


@pytest.fixture(scope="module")
def sentences(said):
    by_kind = defaultdict(list)
    for _, *case in said:
        by_kind[case[-1].key.removeprefix(WHY)].append(case)
    return by_kind


class Case:
    """A sentence read back into spaces and cards, with fresh rollouts of its two moves."""

    def __init__(self, view, good, other, reason):
        self.view, self.path, self.params = view, view.path, reason.params
        self.move, self.other_move, self.seat = good, other, int(view.seat == "B")
        search = Search(view, Chance(99, "fresh"), BUDGET, trusting=True)
        self.good, self.other = search.futures(good), search.futures(other)
        self.toward = 1 if good.endswith("B") else -1  # for a forest tile
        self.ends = (self.path.high, self.path.low)[:: self.toward]

    def whose(self, message):
        return self.seat if message.key.endswith((".you", ".player")) else 1 - self.seat

    def way(self, name):
        return 2 * self.whose(self.params[name]) - 1

    def space(self, name="place"):
        place = self.params[name].params
        return place["steps"] * (2 * self.whose(place["side"]) - 1) if place else 0

    @property
    def card(self):
        name = self.params["card"].params
        return INDEX[f"{name['suit'].key[-1]}{name['rank']}"]

    def often(self, futures, tricks):
        return futures.chance(tricks(futures).reshape(len(futures.shares), -1).any(axis=1))

    def gain(self, tricks):
        """How many more such tricks the good move brings."""
        counts = [tricks(f).reshape(len(f.shares), -1).sum(axis=1) for f in (self.good, self.other)]
        return self.good.chance(counts[0].astype(float) - counts[1])

    def with_card(self, f):
        return (f.cards == self.card).any(axis=0)

    def gem_there(self, f):
        return (f.gem & (f.space == self.space()))[:, 0]

    def off_there(self, f):
        return (f.off & (f.space * self.way("side") > 0))[:, 0]

    def card_gathers(self, won=None):
        def tricks(f):
            winning = (f.cards[0] == self.card) == (f.winner == 0)
            return (self.with_card(f) & f.gem & (won is None or winning == won))[:, 1:]

        return self.often(self.good, tricks) > 0.2

    def keeps(self):
        return self.other_move.split()[-1] == DECK[self.card] != self.move.split()[-1]

    def paws(self):
        return self.params["paws"].params.get("count", 0)


def gathers(c):
    return c.path.gems_at(c.space()) and c.gain(c.gem_there) > 0


def risks(c):
    return c.gain(c.off_there) < 0


def spares(c):
    return c.gain(lambda f: f.off[:, 1:]) < 0


def leads(c):
    return c.gain(lambda f: f.winner[:, 0] == c.whose(c.params["player"])) > 0.15


def nears(c):
    def both(f):
        return (f.space[:, 0] == c.space()) & f.gem[:, 1] & (f.space[:, 1] == c.space("target"))

    return c.gain(both) > 0 and c.gain(lambda f: f.gem[:, 1]) > 0


def most_gems_that_way(c):
    spaces = enumerate(c.path.gems, c.path.low)
    ways = [(at - c.path.marker) * c.way("player") for at, gems in spaces for _ in range(gems)]
    return sum(way > 0 for way in ways) > sum(way < 0 for way in ways)


def distance(c, space):
    return sum(gems * abs(at - space) for at, gems in enumerate(c.path.gems, c.path.low))


def stop(futures):
    return futures.likeliest(futures.space[:, 0], ~futures.off[:, 0])[0]


def piles(c, end):
    covered = c.path.covered(end)
    return covered.gems_at(covered.outermost(end)) > max(
        c.path.gems_at(covered.outermost(end)), c.path.gems_at(c.path.outermost(end))
    )


CHECKS = {
    "path": lambda c: risks(c) and not c.good.off[:, 0].any(),
    "path.safer": risks,
    "path.fatal": lambda c: risks(c) and c.path.tiles == (c.view.options.rules == "basic"),
    "gem": lambda c: gathers(c) and not c.other.gem[:, 0].any(),
    "gem.likelier": lambda c: gathers(c) and c.gain(lambda f: f.gem[:, 0]) > 0,
    "gem.last": lambda c: gathers(c) and sum(c.path.gems) == 1,
    "far": lambda c: gathers(c) and abs(c.space()) >= 3,
    "pile": lambda c: gathers(c) and c.path.gems_at(c.space()) > 1,
    "jump": lambda c: c.gain(c.off_there) > 0.3 and distance(c, 0) < distance(c, stop(c.other)),
    "jump.push": lambda c: (
        c.gain(c.off_there) > 0.3 and c.path.gems[0 if c.way("side") < 0 else -1]
    ),
    "keep": lambda c: c.keeps() and c.paws() and c.card_gathers(),
    "keep.there": lambda c: (
        c.keeps()
        and c.often(c.good, lambda f: c.with_card(f) & f.gem & (f.space == c.space())) > 0.15
    ),
    "keep.ability.1": lambda c: c.keeps() and c.card % 10 == 0 and c.card_gathers(),
    "keep.ability.5": lambda c: c.keeps() and c.card % 10 == 4 and c.card_gathers(),
    "trump": lambda c: (
        c.keeps() and DECK[c.card][0] == c.view.decree[0] and c.card_gathers(won=True)
    ),
    "duck": lambda c: c.keeps() and c.card_gathers(won=False),
    "escape.low": lambda c: c.keeps() and spares(c),
    "escape.slow": lambda c: c.keeps() and c.paws() <= 1 and spares(c),
    "shed": lambda c: c.paws() and c.gain(lambda f: c.with_card(f) & f.off) < 0,
    "dud": lambda c: (
        not c.paws()
        and c.often(c.other, lambda f: c.with_card(f) & ~f.gem & (f.winner == c.seat)) > 0.25
    ),
    "gift": lambda c: "give" in c.move and c.gain(lambda f: (c.with_card(f) & f.gem)[:, 1:]) > 0,
    "decree": lambda c: DECK[c.card] == c.view.decree and c.card_gathers(),
    "suit": lambda c: (
        most_gems_that_way(c)
        and c.often(c.good, lambda f: f.trump[:, 0] == "DRS".index(c.params["suit"].key[-1])) > 0.5
        and c.gain(lambda f: f.played & (f.winner == c.whose(c.params["player"]))) > 0
    ),
    "void": lambda c: (
        [card for card in c.view.hand if card[0] == DECK[c.card][0]] == [DECK[c.card]]
    ),
    "near": nears,
    "edge": lambda c: (
        min(c.space() - c.path.low, c.path.high - c.space()) <= 2
        and c.gain(lambda f: f.space[:, 0] == c.space()) < 0
        and c.gain(lambda f: f.off[:, 1:3]) < 0
    ),
    "lead": lambda c: leads(c) and c.gain(lambda f: f.gem[:, 1]) > 0,
    "lead.safe": lambda c: leads(c) and c.gain(lambda f: f.off[:, 1:3]) < 0,
    "side": lambda c: (
        most_gems_that_way(c) and c.gain(lambda f: f.space[:, 0]) * c.way("player") > 0
    ),
    "freed": lambda c: c.gain(lambda f: (f.off & (f.winner != c.seat))[:, 1:]) < 0,
    "cover.gems": lambda c: c.path.gems_at(c.ends[0]),
    "cover.pile": lambda c: piles(c, c.other_move[-1]) and not piles(c, c.move[-1]),
    "cover.long": lambda c: abs(c.ends[0]) > abs(c.ends[1]),
    "cover.room": lambda c: abs(c.ends[0] - c.path.marker) > abs(c.ends[1] - c.path.marker),
    "cover.empty": lambda c: not c.path.gems_at(c.ends[0]),
    "general": lambda c: c.good.chance(c.good.values - c.other.values) > -0.01,
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_cause_is_true(sentences, kind):
    found = sentences[kind]
    tried = found[:: 1 + len(found) // 10]
    held = [bool(CHECKS[kind](Case(*case))) for case in tried]
    # A small difference may be the luck of the first worlds, but only now and then.
    assert held
    assert held.count(False) <= len(held) // 5, [
        str(case[-1]) for case, true in zip(tried, held, strict=True) if not true
    ]


def test_what_is_said_to_be_sure_follows_from_the_rules(sentences):
    sure = 0
    for kind, found in sentences.items():
        for view, good, other, reason in found:
            sends = reason.params.get("sends")
            if sends and not sends.key.endswith("maybe"):
                preview, sure = previews(view)[other if "path" in kind else good], sure + 1
                assert preview["sure"]
                assert preview["off"] == kind.startswith(("path", "jump"))
                assert sends.key.endswith(("wins" if preview["wins"] else "yields", "moves"))
    assert sure > 20


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_reason_is_two_short_sentences_with_no_negative_number_and_no_chance(sentences, lang):
    for kind, found in sentences.items():
        for *_, reason in found:
            text = reason.text(lang)
            assert len(re.findall(r"[.!?]( |$)", text)) == 2, kind
            assert len(text.split()) <= 45
            assert text[0].isupper()
            assert not re.search(r"[-−]\d|%|[{}]", text)


def test_few_flagged_moves_are_left_to_general_words(said):
    kinds = [reason.key for gap, *_, reason in said if gap >= 0.05]
    assert kinds.count(WHY + "general") < 0.1 * len(kinds)


@settings(max_examples=12)
@given(seeds, any_options)
@example(1, {"rules": "full", "board": LARGEST})
@example(2, {"rules": "full", "board": SMALLEST})
def test_any_move_of_any_game_has_a_reason(seed, options):
    for state in played(seed, ("random", "easy"), **options).states[:-1:2]:
        view = state.view(state.to_act[0])
        reasons = Reasons(Voice(view, True), Search(view, Chance(seed), Budget(12, 4, 10)))
        first, last = view.legal[0], view.legal[-1]
        messages = [reasons.for_move(first, []), reasons.for_move(last, view.legal[:-1][:1])]
        for message in messages + [reasons.against(first, last)] * (first != last):
            assert "{" not in message.text("uk")
