"""A fair game between a parent and a child."""

import pytest

from foxapple.core.errors import ConflictError, ForbiddenError
from tests.operations.calling import Device, befriend, play_on


@pytest.fixture
def family(ann, bo):
    """A parent and a child, who are friends on two devices."""
    bo("PATCH player", settings={"child": True})
    befriend(ann, bo)
    return ann, bo


def offer(one, two):
    return one("GET games/apples/head-start", query={"other": two.player})["head_start"]


def start(parent, kid):
    id = parent("POST tables", game="apples", partner="friend", other=kid.player, fair=True)["id"]
    kid(f"POST tables/{id}/invitation", accept=True)
    return id


def test_both_see_the_head_start_and_only_the_weaker_can_use_it_up(family):
    parent, kid = family
    offered = offer(parent, kid)
    assert offered["seat"] == "B" and offer(kid, parent) == offered | {"seat": "A"}
    id = start(parent, kid)
    assert (
        parent(f"GET tables/{id}")["head_start"] == kid(f"GET tables/{id}")["head_start"] == offered
    )
    assert offered["hints"] + offered["take_backs"] > 0

    def to_the_kids_turn():
        while play_on(id, parent, kid, moves=1).to_act != ("B",):
            pass

    for _ in range(offered["hints"]):
        to_the_kids_turn()
        assert kid(f"POST tables/{id}/hint") == kid(f"POST tables/{id}/hint")
    to_the_kids_turn()
    for _ in range(offered["take_backs"]):
        before = kid(f"GET tables/{id}")["position"]
        play_on(id, parent, kid, moves=2)
        with pytest.raises(ConflictError):
            parent(f"POST tables/{id}/take-back")
        assert kid(f"POST tables/{id}/take-back")["position"] == before
    with pytest.raises(ForbiddenError):
        kid(f"POST tables/{id}/hint")
    with pytest.raises(ConflictError):
        kid(f"POST tables/{id}/take-back")


def test_it_shrinks_as_the_child_wins_and_then_changes_sides(family):
    parent, kid = family
    id, given = start(parent, kid), []
    for _ in range(12):
        head_start = kid(f"GET tables/{id}")["head_start"] or {"points": 0, "seat": "B"}
        given.append(head_start["points"] * (1 if head_start["seat"] == "B" else -1))
        play_on(id, parent, kid, moves=4)
        parent(f"POST tables/{id}/requests", kind="resign")
        id = [each(f"POST tables/{id}/requests", kind="rematch") for each in family][-1]["next"]
    assert given == sorted(given, reverse=True) and given[0] > 0 > given[-1]


def test_a_strangers_strength_is_not_told(family):
    with pytest.raises(ForbiddenError):
        offer(Device(family[0].tables, "stranger"), family[1])
