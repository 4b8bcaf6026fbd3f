from foxapple.core.advice import Verdict, mark_turning
from foxapple.locales import Message


def test_each_seats_two_costliest_moves_are_turning_if_they_cost_much():
    losses = [0.2, 0.1, 0.6, 0.3, 0.4, 0.0]
    verdicts = [
        Verdict(number, "BA"[number % 2], "a1", "good", Message("any"), 0, chance_lost=lost)
        for number, lost in enumerate(losses, 1)
    ]
    assert [each.number for each in mark_turning(verdicts) if each.turning] == [3, 4, 5]


def test_where_no_move_costs_much_the_costliest_is_turning_unless_it_is_a_trifle():
    losses = enumerate(zip("ABAB", (0.06, 0.04, 0.11, 0.01), strict=True), 1)
    verdicts = [
        Verdict(number, seat, "", "good", Message.of("x"), 0, 0, chance_lost=lost)
        for number, (seat, lost) in losses
    ]
    assert [each.number for each in mark_turning(verdicts) if each.turning] == [3]
