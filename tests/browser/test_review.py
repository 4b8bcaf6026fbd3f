"""The review, a player's mistakes as puzzles, and a bot partner's reasons."""

import re

import pytest
from playwright.sync_api import expect

from foxapple import Record
from foxapple.apples import deal
from foxapple.apples.puzzles import make_puzzle
from foxapple.duet.rules.cards import PAWS
from foxapple.games import GAMES, read_record
from tests.browser.floor import Display, breaches, looks_right
from tests.browser.games import LAST_TAKE, MISSED_WIN, full_duet

SIZES = [(320, 480, 100), (375, 553, 100), (667, 375, 100), (375, 553, 200), (1366, 690, 100)]


def review(player, record, partner="local", at=""):
    player.open_table(record=record, partner=partner)
    player.visit(f"review/{player.table_id}/{at}").page.wait_for_selector(".chart svg")
    return player


def assert_sound(player):
    """Hold what is on the screen to the floor and to axe."""
    display = Display(player.page)
    for size in SIZES:
        display.set(*size)
        assert breaches(player.page) == [], size
    looks_right(player)


def marks(player):
    return player.page.eval_on_selector_all(
        ".stage [data-mark]",
        "all => Object.fromEntries(all.map((e) => [e.dataset.mark, e.dataset.move]))",
    )


def thrown_away():
    """A won puzzle that is spoilt at once, and then lost move by move."""
    puzzle = make_puzzle(3, 1)
    record, game = puzzle.record, GAMES["apples"]
    tries = [game.compare(record.state.view("A"), move, 0) for move in record.state.legal()]
    worst = max((each for each in tries if each.cost >= 2), key=lambda c: len(c.played_line))
    return record.to_json() | {"moves": list(worst.played_line)}


@pytest.fixture(scope="module")
def blundered():
    """A Duet that is given up after the first real mistake of seat A, and that move's verdict."""
    record = read_record(full_duet() | {"moves": []})
    game = GAMES["duet"]
    while True:
        view = record.state.view(record.state.to_act[0])
        chances = game.hint(view, 0).moves
        worst = min(chances, key=lambda move: chances[move]["chance"])
        record = record.play(worst)
        loss = max(each["chance"] for each in chances.values()) - chances[worst]["chance"]
        if view.seat == "A" and view.phase == "play" and loss >= 0.03:
            for verdict in game.review(record, 0):
                if verdict.seat == "A" and verdict.verdict in ("slip", "mistake"):
                    cut = record.undo(len(record.moves) - verdict.number)
                    return cut.play("A resign").to_json(), verdict


def test_a_review_stands_before_the_move_marks_both_and_plays_either_line(arrive):
    player = review(arrive(), MISSED_WIN)
    expect(player.prompt).to_contain_text("d1: the chance to win fell from 100% to 0%")
    expect(player.page.locator(".turning")).to_contain_text("in a basket that holds 11")
    player.press("As a perfect player sees it")
    expect(player.prompt).to_contain_text("d1: this decided the game")
    expect(player.page.locator(".standing")).to_contain_text("Player A can force a win")
    player.press("Back to people’s chances")
    expect(player.page.locator(".standing")).to_contain_text("Player A’s chance to win: 100%")
    assert marks(player) == {"worse": "d1", "best": "b1"}
    expect(player.control("d1")).to_have_accessible_name(
        re.compile("^d1, 5 red apples, the weaker move")
    )
    shapes = player.page.eval_on_selector_all(
        ".square .mark path", "all => all.map((e) => e.getAttribute('d'))"
    )
    assert len(set(shapes)) == 4
    assert_sound(player)
    player.press("Best: b1. Play it out")
    expect(player.prompt).to_contain_text("exactly 11 green and 11 red")
    player.press("Played: d1. Play it out")
    expect(player.prompt).to_contain_text("more than 11 apples")
    player.press("Back to the choice")
    player.control("c1").click()
    expect(player.prompt).to_contain_text("What about c1?")
    assert "c1" in marks(player).values()
    player.press("Try again from here")
    expect(player.page).to_have_url(re.compile("#/table/"))
    assert (player.view()["position"], player.view()["partner"]) == (LAST_TAKE, "local")


def test_another_try_starts_before_the_game_was_lost_and_the_end_has_a_lesson(arrive):
    record = thrown_away()
    player = review(arrive(), record, "expert")
    player.press("The end")
    expect(player.prompt).to_contain_text("To remember: ")
    assert_sound(player)
    player.page.wait_for_url(re.compile(f"/{len(record['moves'])}$"))
    player.page.reload()
    expect(player.prompt).to_contain_text("To remember: ")
    player.page.locator(".under-chart").get_by_role("button", name="Try again from move 1").click()
    expect(player.page).to_have_url(re.compile("#/table/"))
    assert player.view()["position"] == record["start"]


def test_a_game_that_was_hopeless_from_the_start_offers_no_other_try(arrive):
    record = read_record(thrown_away())
    lost = {"start": str(record.states[2]), "moves": list(record.moves[2:])}
    player = review(arrive(), record.to_json() | lost, "expert")
    player.page.get_by_role("slider").fill(str(len(lost["moves"])))
    expect(player.page.locator(".banner")).to_have_text(re.compile("the end"))
    expect(player.page.get_by_role("button", name="Try again")).to_have_count(0)


def test_the_review_opens_on_ones_costliest_move_and_offers_it_again(arrive):
    game, record = GAMES["apples"], Record(deal(5))
    while not record.state.result:
        bot = game.make_bot("hare" if record.state.turn == "A" else "badger", 0)
        record = record.play(bot.move(record.state.open_view()))
    with (player := arrive()).page.expect_response("**/review") as answer:
        review(player, record.to_json(), "medium")
    verdicts = answer.value.json()
    own = [each for each in verdicts["verdicts"] if each["turning"] and each["seat"] == "A"]
    worst = max(own, key=lambda each: each["chance_lost"])
    expect(player.prompt).to_contain_text(f"You, {worst['move']}: the chance to win fell")
    assert marks(player) == {"worse": worst["move"], "best": worst["better"]}
    player.page.locator(".turning").get_by_role("button", name="Try again").first.click()
    expect(player.page).to_have_url(re.compile("#/table/"))
    assert player.view()["position"] == str(record.states[worst["number"] - 1])


def test_a_hard_move_that_was_found_is_praised(arrive):
    puzzle = make_puzzle(3, 1)
    player = review(arrive(), puzzle.record.to_json() | {"moves": list(puzzle.line)}, "expert")
    player.page.locator(".notes").get_by_role("button", name="a hard move to spot").first.click()
    expect(player.prompt).to_contain_text("a hard move to spot!")
    assert list(marks(player)) == ["best"]


def test_the_same_deal_is_played_again_with_the_same_people(arrive):
    player = review(arrive(), MISSED_WIN)
    player.press("Play this deal again")
    expect(player.page).to_have_url(re.compile("#/table/"))
    assert (player.view()["partner"], player.view()["position"]) == ("local", LAST_TAKE)

    host = arrive().open_table(record=MISSED_WIN, at=0, partner="friend")
    id, link = host.table_id, host.page.locator("dialog input[readonly]").input_value()
    guest = arrive().visit(link.split("#/")[1])
    guest.page.click("main .primary")
    guest.page.wait_for_selector(".stage")
    host.page.wait_for_selector("dialog[open]", state="detached")
    host.play("d1")
    host.visit(f"review/{id}").press("Play this deal again")
    expect(host.page).to_have_url(re.compile(f"#/table/{id}"))
    (request,) = guest.view()["requests"]
    assert (request["kind"], request["same_deal"]) == ("rematch", True)


def test_a_duet_review_shows_paws_one_chance_and_both_cards(arrive, blundered):
    record, verdict = blundered
    player = review(arrive(), record, "easy", at=verdict.number - 1)
    assert marks(player) == {"worse": verdict.move, "best": verdict.better}
    hands = read_record(record).states[verdict.number - 1].hands
    paws = player.page.eval_on_selector_all(
        ".chip-paws", "all => all.map((e) => e.children.length)"
    )
    assert paws == [PAWS[int(card[1:]) - 1] for card in hands[1] + hands[0]]
    expect(player.page.locator(".standing")).to_have_text(re.compile(r"^Before this move\. .*\d%$"))
    assert player.page.locator("main").inner_text().count("Better") <= 1
    assert_sound(player)
    player.page.get_by_role("button", name="Best: ").click()
    expect(player.prompt).to_contain_text("After ")
    expect(player.page.locator("[data-mark]")).to_have_count(0)


def test_a_mistake_is_set_as_a_puzzle_from_its_players_own_view(arrive, blundered):
    record, verdict = blundered
    player = review(arrive(), record, "easy")
    player.page.route("**/review", lambda route: route.abort(), times=1)
    player.press("Learn from my mistakes")
    player.press("Ask the coach again")
    expect(player.prompt).to_contain_text(f"Move {verdict.number}, You")
    state = read_record(record).states[verdict.number - 1]
    held = player.page.eval_on_selector_all(".held", "all => all.map((e) => e.dataset.card)")
    assert (tuple(held), player.page.locator(".chip").count()) == (state.hand("A"), 0)
    assert marks(player) == {"worse": verdict.move}
    player.control(verdict.move).click()
    expect(player.prompt).to_contain_text("there is a stronger move")
    player.control(verdict.better).click()
    expect(player.prompt).to_contain_text("You found it!")
    assert_sound(player)
    player.press("That was the last one")
    expect(player.page.locator(".banner")).to_have_text("Review: the end")


def test_a_bot_partner_is_explained_at_the_pause_and_not_before(arrive):
    record = read_record(full_duet())
    end = next(at for at, state in enumerate(record.states) if state.between_rounds)
    last = record.moves[end - 1]
    seat = record.states[end - 1].mover(last)
    player = arrive().open_table(record=record.to_json(), at=end - 1, seat=seat, partner="easy")
    id = player.table_id
    player.visit(f"partner/{id}")
    expect(player.page).to_have_url(re.compile(f"#/table/{id}"))
    player.play(last)
    player.press("Why did my partner play so?")
    plays = [move for move in record.moves[:end] if not move.startswith(seat)]
    expect(player.page.locator(".banner")).to_have_text(f"Partner's play 1 of {len(plays)}")
    expect(player.prompt).to_have_text(re.compile(r"^Easy bot, .+\. .+\.$"))
    assert plays[0].split()[1][1:] == player.page.locator("[data-mark=played]").inner_text().strip()
    assert_sound(player)
    player.press("Back to the game")
    expect(player.button("Next round")).to_be_visible()


def test_the_result_sheet_sets_a_duet_beside_the_experts(arrive):
    player = arrive()
    player.open_table(game="duet", partner="easy", seed=2, options={"level": 3})
    player.play_out()
    player.press("How did we do?")
    expect(player.page.locator(".recap [role=status]")).to_contain_text("experts")
    assert_sound(player)
