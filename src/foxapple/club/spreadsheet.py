"""A room's results as a workbook. Its cells have types, so a name stays text, unlike in CSV."""

import io
from collections import Counter
from collections.abc import Sequence

import xlsxwriter

from foxapple.club.games import names_at
from foxapple.club.room import Room
from foxapple.core.seats import SEATS
from foxapple.locales import say

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def workbook(room: Room, lang: str) -> bytes:
    """Return a sheet of the standings with each round's points, and a sheet of the games."""
    place, name, gained = (say(lang, f"page.club.{key}") for key in ("place", "name", "points"))
    titles = say(lang, "page.club.standings"), say(lang, "spreadsheet.games")
    rounds, earned = range(1, room.round + 1), Counter[tuple[str, int]]()
    for id, round, points in room.earnings():
        earned[id, round] += points
    heading = [place, name, gained, titles[1]]
    standings: list[Sequence[object]] = [
        heading + [say(lang, "page.club.round", number=number) for number in rounds]
    ]
    for each in room.standings():
        by_round = (earned.get((each["id"], number)) for number in rounds)
        standings.append([each["place"], each["name"], each["points"], each["games"], *by_round])
    games: list[Sequence[object]] = [[say(lang, "spreadsheet.round"), name, gained, name, gained]]
    for game in room.games:
        names, scored = names_at(room, game), room.points(game)
        stand_in = say(lang, f"bot.{room.bot}" if game.online else "page.club.host")
        sides = (cell for seat in SEATS for cell in (names.get(seat, stand_in), scored.get(seat)))
        games.append([game.round, *sides])

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for title, rows in zip(titles, (standings, games), strict=True):
            sheet = book.add_worksheet(title)
            sheet.add_write_handler(str, type(sheet).write_string)  # never a formula or a link
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row, None if number else bold)
            sheet.autofit()
    return file.getvalue()
