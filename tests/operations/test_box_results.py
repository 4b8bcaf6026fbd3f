"""Results that are typed in after a game with the Duet's box."""

import pytest

from foxapple.core.errors import ForbiddenError, OptionError
from tests.operations.calling import befriend, play_on

KEEP = "POST games/duet/box/results"
FULL = {"rules": "full", "level": 1}
WIN = {"round": 2, "cards": 3, "tiles": 1}


@pytest.mark.parametrize("one_device", [True, False])
def test_a_result_is_kept_once_for_both_and_marked(ann, bo, one_device):
    if one_device:
        bo = ann.add_player("Bo")
    else:
        befriend(ann, bo)
    for _ in range(2):
        ann(KEEP, key="won", options=FULL, win=WIN, other=bo.player)
    bo(KEEP, key="won", options=FULL, other=ann.player)
    best = [{"game": "duet", "options": FULL, "score": 29, "typed_in": True}]
    for one, other in ((ann, bo), (bo, ann)):
        page, progress = one(f"GET friends/{other.player}"), one.progress("duet")
        assert page["best"] == progress["best"] == best
        assert page["typed_in"] == progress["typed_in"]
        games = sorted((each["won"], each["points"], each["other"]) for each in page["typed_in"])
        assert games == [(False, 0, other.player), (True, 29, other.player)]
        assert (page["tallies"]["duet"]["played"], page["tallies"]["duet"]["won"]) == (2, 1)


def test_either_of_the_pair_removes_a_slip_for_both_and_an_older_copy_does_not_bring_it_back(
    ann, bo
):
    befriend(ann, bo)
    ann(KEEP, key="slip", options=FULL, win=WIN, other=bo.player)
    copy, [slip] = ann("GET player/file"), ann.progress("duet")["typed_in"]
    bo(f"DELETE typed-results/{slip['id']}")
    ann("POST player/file", body=copy)
    for one, other in ((ann, bo), (bo, ann)):
        for shown in (one.progress("duet"), one(f"GET friends/{other.player}")):
            assert shown["typed_in"] == shown["best"] == []


def test_a_game_that_was_played_here_cannot_be_removed(ann):
    table = play_on(ann("POST tables", game="apples", partner="mouse")["id"], ann)
    with pytest.raises(ForbiddenError, match="typed in"):
        ann(f"DELETE typed-results/{table.ending}")


def test_house_rules_are_kept_but_set_no_best_score(ann):
    ann(KEEP, key="k", options=FULL | {"paws": "winner"}, win=WIN)
    progress = ann.progress("duet")
    assert (len(progress["typed_in"]), progress["best"]) == (1, [])


def test_nothing_is_kept_for_a_stranger_for_oneself_twice_or_of_a_win_that_cannot_be(ann, bo):
    for other in (bo.player, ann.player, ""):
        with pytest.raises(ForbiddenError):
            ann(KEEP, key="k", options=FULL, win=WIN, other=other)
    with pytest.raises(OptionError, match="tiles"):
        ann(KEEP, key="k", options=FULL, win=WIN | {"tiles": 4})
    assert ann.progress("duet")["typed_in"] == bo.progress("duet")["typed_in"] == []
