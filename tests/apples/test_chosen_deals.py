import json
from collections import Counter
from itertools import product

import pytest

from foxapple.apples import chosen_deals
from foxapple.apples.chosen_deals import chosen_deal, deal_kinds
from foxapple.apples.rules import dealing
from foxapple.apples.rules.orchard import BOX, BROWN_FACES, ROTTEN_OUT
from foxapple.apples.solver import open_search
from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError

VARIANTS = [dict(zip(dealing.VARIANTS, on, strict=True)) for on in product((False, True), repeat=3)]
OWN_FACES = ["g1", "g2", "g4", "g6", "r3", "r4", "r4", "r7"]


def value_for(seat, state, row=5):
    state = state.play(f"row {row}") if state.face_down else state
    return open_search(state).value(state, seat)


def assert_from_the_box(state, options):
    tokens = Counter(filter(None, state.cells))
    plain = Counter(BOX) - Counter(ROTTEN_OUT * options["rotten"])
    assert tokens.total() == 24
    assert plain <= tokens <= plain + Counter(options.get("faces", BROWN_FACES))
    assert (state.dog_to_move, state.width == 3) == (options["dog"], options["long"])


@pytest.mark.parametrize(
    "options", VARIANTS, ids=lambda options: chosen_deals.stock_name(options, "deals")
)
def test_every_kind_offered_is_dealt(options):
    wishes = [("winnable", "A", "A"), ("winnable", "A", "B"), ("drawn", "B", "A")]
    for kind, first, seat in wishes[: len(deal_kinds(options)) + 1]:
        state = chosen_deal(options, first, Chance(1), kind, seat)
        assert_from_the_box(state, options)
        assert state.first == first
        assert min(value_for(seat, state), 1) == (kind == "winnable")


def test_a_prepared_long_orchard_is_face_down_and_won_from_every_row():
    state = chosen_deal({"long": True}, "B", Chance(2), "winnable", "B")
    assert state.view("B").state is None
    assert all(value_for("B", state, row) > 0 for row in range(1, 9))


def test_a_seed_repeats_a_deal():
    first, again, other = (chosen_deal({}, "A", Chance(seed), "winnable") for seed in (1, 1, 2))
    assert first == again != other


def test_a_rare_deal_is_fitted_with_the_players_own_faces():
    options = {"dog": True, "long": True, "rotten": True, "faces": OWN_FACES}
    state = chosen_deal(options, "A", Chance(1), "winnable", "A")
    assert_from_the_box(state, options)
    assert value_for("A", state) > 0


def test_the_stock_holds_only_the_boxs_tokens():
    stock = json.loads(chosen_deals.STOCK.read_bytes())
    assert stock
    for name, layouts in stock.items():
        options = {variant: variant in name for variant in dealing.VARIANTS}
        for layout in layouts:
            cells = tuple(None if c == "P" else c for c in layout.replace("/", ",").split(","))
            assert_from_the_box(dealing.lay_out(cells, True, "A"), options)


def test_drawn_deals_are_refused_where_none_is_known():
    options = {"dog": True, "rotten": True, "faces": OWN_FACES}
    assert deal_kinds(options) == ("winnable",)
    assert deal_kinds({}) == deal_kinds(options | {"dog": False}) == ("winnable", "drawn")
    with pytest.raises(OptionError, match="too few drawn"):
        chosen_deal(options, "A", Chance(1), "drawn")


def test_the_hunt_is_bounded(monkeypatch):
    monkeypatch.setattr(chosen_deals, "WORK", 10_000)
    with pytest.raises(OptionError, match="no such deal"):
        chosen_deal({}, "A", Chance(1), "drawn")
