"""What each sentence of the coach claims, in terms of the rollouts of the moves that it names."""

from functools import lru_cache

from foxapple.duet.rules.cards import DECK, INDEX
from foxapple.duet.rules.previews import previews
from foxapple.duet.search.futures import LATER, NEXT, NOW, after, chance, mean

_previews = lru_cache(maxsize=None)(previews)


class Case:
    """A reason read back into spaces and cards. `good` and `other` are its moves' futures."""

    def __init__(self, view, move, other_move, reason, futures):
        self.view, self.path, self.seat = view, view.path, int(view.seat == "B")
        self.move, self.other_move, self.futures = move, other_move, futures
        self.good, self.other = futures(move), futures(other_move)
        self.does = reason.params.get("does")
        self.params = {**(self.does.params if self.does else {}), **reason.params}
        self.toward = 1 if move.endswith("B") else -1  # for a forest tile
        self.ends = (self.path.high, self.path.low)[:: self.toward]
        self.fatal = self.path.tiles <= (view.options.defeat == "last-tile")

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

    def gain(self, tricks):
        """How many more such tricks the good move brings."""
        return mean(tricks(self.good)) - mean(tricks(self.other))

    def there(self, f, name="place"):
        return f.sent_to([self.space(name)]) & ~f.off

    def card_gathers(self, won=None):
        f = self.good
        how = {None: -1, True: f.won_with(self.card), False: ~f.won_with(self.card)}[won]
        return chance(f.with_card(self.card) & f.gem & how & LATER) > 0.2

    def keeps(self):
        return self.other_move.split()[-1] == DECK[self.card] != self.move.split()[-1]

    def paws(self):
        return self.params["paws"].params.get("count", 0)


def does_what_it_says(view, move, does, futures):
    """Check a sentence about one move's present trick."""
    c, kind = Case(view, move, move, does, futures), does.key.removeprefix("coach.duet.does.")
    f, preview, sends = c.good, _previews(view).get(move, {}), does.params.get("sends")
    tricks = NOW & (f.off_at(c.way("side")) if kind == "off" else c.there(f))
    how = sends.key.split(".")[3] if sends else None
    wins = mean(tricks & f.won_by(c.seat)) / mean(tricks)
    sure = not (sends or does).key.endswith(("maybe", "risky"))
    return (
        (not sure or (preview["sure"] and tricks == NOW))
        and {"wins": wins > 0.5, "yields": wins < 0.5}.get(how, True)
        and (kind == "off" or bool(c.path.gems_at(c.space())) != kind.startswith("lands"))
        and (kind != "gem" or c.space() != c.path.marker)
        and (not kind.startswith("stay") or c.space() == c.path.marker)
        and (kind != "lands.risky" or f.off & NOW)
    )


def gathers(c):
    return c.gain(lambda f: f.gem & c.there(f) & NOW) > 0


def safer(c):
    return c.gain(lambda f: f.off & NOW) < 0


def jumps(c):
    return mean(c.good.off & NOW) > 0.4 and c.gain(lambda f: f.off & NOW) > 0


def spares(c):
    """The fox runs off less often in the whole round, the present trick included."""
    return c.gain(lambda f: f.off) < 0


def leads(c):
    return c.gain(lambda f: f.won_by(c.whose(c.params["player"])) & NOW) > 0.15


def nears(c):
    there = after(c.there(c.good) & NOW) & c.good.gem & c.there(c.good, "target")
    return there and c.gain(lambda f: c.there(f) & NOW) > 0 and c.gain(lambda f: f.gem & NEXT) > 0


def most_gems_that_way(c):
    spaces = enumerate(c.path.gems, c.path.low)
    ways = [(at - c.path.marker) * c.way("player") for at, gems in spaces for _ in range(gems)]
    return sum(way > 0 for way in ways) > sum(way < 0 for way in ways)


def distance(c, space):
    return sum(gems * abs(at - space) for at, gems in enumerate(c.path.gems, c.path.low))


def stops(c, f):
    return {at: mean(f.sent_to([at]) & ~f.off & NOW) for at in range(c.path.low, c.path.high + 1)}


def nearer_from_the_start(c):
    odds = stops(c, c.other)
    return distance(c, 0) < max(distance(c, at) for at in (c.path.marker, max(odds, key=odds.get)))


def drift(c, f):
    return sum(at * share for at, share in stops(c, f).items())


def piles(c, end):
    covered = c.path.covered(end)
    return covered.gems_at(covered.outermost(end)) > max(
        c.path.gems_at(covered.outermost(end)), c.path.gems_at(c.path.outermost(end))
    )


def as_much(c):
    return c.gain(lambda f: f.gem) < 0.1


CLAIMS = {
    "path": lambda c: safer(c) and not c.good.off & NOW and not c.fatal,
    "path.safer": lambda c: safer(c) and not c.fatal,
    "path.fatal": lambda c: safer(c) and c.fatal,
    "gem": lambda c: gathers(c) and not c.other.gem & NOW,
    "gem.likelier": lambda c: gathers(c) and c.gain(lambda f: f.gem & NOW) > 0,
    "gem.last": lambda c: gathers(c) and sum(c.path.gems) == 1,
    "far": lambda c: gathers(c) and abs(c.space()) >= 3,
    "pile": lambda c: gathers(c) and c.path.gems_at(c.space()) > 1,
    "jump": lambda c: jumps(c) and not c.fatal and nearer_from_the_start(c),
    "jump.anyway": lambda c: jumps(c) and not c.fatal and chance(c.other.off) > 0.4,
    "jump.push": lambda c: jumps(c) and not c.fatal and c.path.gems[-(c.way("side") > 0)],
    "jump.start": lambda c: jumps(c) and not c.fatal,
    "gamble": lambda c: jumps(c) and c.fatal,
    "keep": lambda c: c.keeps() and c.paws() and c.card_gathers(),
    "keep.there": lambda c: (
        c.keeps() and chance(c.good.with_card(c.card) & c.good.gem & c.there(c.good)) > 0.15
    ),
    "keep.ability.1": lambda c: c.keeps() and c.card % 10 == 0 and c.card_gathers(),
    "keep.ability.5": lambda c: c.keeps() and c.card % 10 == 4 and c.card_gathers(),
    "trump": lambda c: (
        c.keeps() and DECK[c.card][0] == c.view.decree[0] and c.card_gathers(won=True)
    ),
    "duck": lambda c: c.keeps() and c.card_gathers(won=False),
    "escape.low": lambda c: c.keeps() and spares(c),
    "escape.slow": lambda c: c.keeps() and c.paws() <= 1 and spares(c),
    "shed": lambda c: c.paws() and spares(c) and c.gain(lambda f: f.with_card(c.card) & f.off) < 0,
    "dud": lambda c: not c.paws() and chance(c.other.won_with(c.card) & ~c.other.gem) > 0.25,
    "gift": lambda c: "give" in c.move and c.gain(lambda f: f.with_card(c.card) & f.gem) > 0,
    "decree": lambda c: (
        DECK[c.card] == c.view.decree and chance(c.good.with_card(c.card) & c.good.gem) > 0.3
    ),
    "suit": lambda c: (
        most_gems_that_way(c)
        and mean(c.good.trump("DRS".index(c.params["suit"].key[-1])) & NOW) > 0.5
        and c.gain(lambda f: f.won_by(c.whose(c.params["player"]))) > 0
    ),
    "void": lambda c: (
        [card for card in c.view.hand if card[0] == DECK[c.card][0]] == [DECK[c.card]]
    ),
    "near": nears,
    "edge": lambda c: (
        min(c.space() - c.path.low, c.path.high - c.space()) <= 2
        and c.gain(lambda f: c.there(f) & NOW) < 0
        and chance(c.other.off & (NEXT | after(NEXT))) > chance(c.good.off & (NEXT | after(NEXT)))
    ),
    "lead": lambda c: leads(c) and c.gain(lambda f: f.gem & NEXT) > 0,
    "lead.safe": lambda c: leads(c) and spares(c),
    "side": lambda c: (
        most_gems_that_way(c) and (drift(c, c.good) - drift(c, c.other)) * c.way("player") > 0
    ),
    "freed": lambda c: spares(c) and chance(c.other.off & c.other.won_by(1 - c.seat) & LATER) > 0,
    "cover.gems": lambda c: c.path.gems_at(c.ends[0]),
    "cover.pile": lambda c: piles(c, c.other_move[-1]) and not piles(c, c.move[-1]),
    "cover.long": lambda c: abs(c.ends[0]) > abs(c.ends[1]),
    "cover.room": lambda c: abs(c.ends[0] - c.path.marker) > abs(c.ends[1] - c.path.marker),
    "cover.empty": lambda c: not c.path.gems_at(c.ends[0]),
    "rest.off": spares,
    "rest.gems": lambda c: c.gain(lambda f: f.gem) > 0,
    "rest.left": lambda c: c.gain(lambda f: f.gem & c.there(f)) > 0,
    "rest.next": lambda c: c.view.round < 3 and as_much(c),
    "rest.late": lambda c: c.view.round == 3 and as_much(c),
}
