"""The puzzles' screens, and the progress that they keep."""

import datetime
import re

from playwright.sync_api import expect

from foxapple.apples.puzzles import daily_puzzle, make_puzzle
from foxapple.duet import puzzles as duet


def take(player, *moves):
    for move in moves:
        player.page.click(f'.legal[data-move="{move}"]')


def solve(player, puzzle):
    take(player, *puzzle.line[::2])
    expect(player.prompt).to_contain_text("Solved!")


def card(player, index):
    return player.page.locator(".grade").nth(index)


def test_a_wrong_move_is_refuted_on_the_board_and_then_set_against_the_right_one(arrive):
    puzzle = make_puzzle(1, 1)
    player = arrive().visit("puzzles")
    player.press("Solve: Blossom")
    start = puzzle.record.state
    wrong = next(m for m in start.legal() if m != puzzle.line[0] and not start.play(m).result)
    take(player, wrong)
    expect(player.prompt).to_contain_text(re.compile("lets the win slip.*(Owl wins|Owl has more)"))
    assert player.page.locator(".square .token").count() <= sum(map(bool, start.cells)) - 2
    assert player.page.locator("[data-mark]").count() == 0
    player.press("Why not this one?")
    expect(player.control(wrong)).to_have_attribute("data-mark", "worse")
    expect(player.control(puzzle.line[0])).to_have_attribute("data-mark", "best")
    player.press("Try again")
    player.press("Hint")
    expect(player.page.locator(".marked")).to_have_attribute("data-move", puzzle.line[0])
    solve(player, puzzle)


def test_an_old_link_opens_and_counts_as_one_puzzle_solved(arrive):
    player = arrive().visit("puzzle/1/40")
    solve(player, make_puzzle(1, 40))
    player.press("Puzzles")
    expect(card(player, 0).locator(".about")).to_have_text("Solved: 1")
    expect(player.button("Solve: Blossom")).to_have_attribute("href", "#/puzzle/apples/1/1")


def test_the_first_releases_progress_is_kept_and_added_to(arrive):
    player = arrive(timezone_id="UTC")
    player.page.clock.set_fixed_time(datetime.datetime(2026, 3, 3, 12, tzinfo=datetime.UTC))
    released = {"grades": {"1": 3, "2": 1}, "daily": "2026-03-02", "streak": 4}
    file = {"format": "foxapple-profile", "version": 1, "preferences": {"puzzles": released}}
    player.visit().ask("POST player/file", **file)
    for route, puzzle in (("1/2", make_puzzle(1, 2)), ("1/4", make_puzzle(1, 4))):
        solve(player.visit(f"puzzle/{route}"), puzzle)
    daily = daily_puzzle(datetime.date(2026, 3, 3))
    expect(player.visit("puzzle/daily").page).to_have_url(re.compile(f"/{daily.grade}/20260303$"))
    player.visit("puzzles")
    done = ["Solved: 4", "Solved: 1", "Solved: 0"]
    expect(player.page.locator(".grade .about")).to_have_text(done)
    expect(player.button("Solve: Blossom")).to_have_attribute("href", re.compile("/1/5$"))
    expect(player.visit("daily/apples").page.locator(".streak b")).to_have_text("4 days in a row")


def test_a_solve_during_a_network_cut_reaches_the_server_later(arrive):
    player = arrive().visit("puzzle/1/1")
    player.page.route("**/api/**", lambda route: route.abort())
    solve(player, make_puzzle(1, 1))
    player.page.reload()
    expect(player.notice).to_contain_text("does not answer")
    player.page.unroute("**/api/**")
    expect(card(player.visit("puzzles"), 0).locator(".about")).to_have_text("Solved: 1")


def test_a_duet_puzzle_is_refuted_hinted_and_solved_for_both_seats(arrive):
    puzzle = duet.make_puzzle(3, 1)
    player = arrive().visit()
    player.from_menu("duet", "More", "Puzzles")
    player.press("Solve: Fairy magic")
    expect(player.prompt).to_contain_text(f"Player {puzzle.line[0][0]} leads")
    assert (player.page.locator(".held").count(), player.page.locator(".slot .card").count()) == (
        8,
        0,
    )
    take(player, next(move for move in player.legal() if move != puzzle.line[0]))
    expect(player.prompt).to_contain_text(re.compile("leaves a gem behind.*wins the trick"))
    player.press("Try again")
    player.press("Hint")
    expect(player.page.locator(".marked")).to_have_attribute("data-move", puzzle.line[0])
    take(player, *puzzle.line)
    expect(player.prompt).to_contain_text("Solved! Every gem is gathered")
    player.press("Puzzles")
    expect(card(player, 2).locator(".about")).to_have_text("Solved: 1")
