"""Write docs/rules-NAME.md for each game: `python tools/write_rules.py`.

The text is the English catalogue's ``rules.NAME.*``, which the page, the terminal and the printed
sheets read too. The game's ``rules_page`` adds tables from its data, and notes on the program.
"""

from __future__ import annotations

import textwrap
from itertools import groupby
from pathlib import Path

from foxapple.core.game import Game
from foxapple.core.rulebook import SHORT, read_topics
from foxapple.games import GAMES, game_part
from foxapple.locales import say

DOCS = Path(__file__).parents[1] / "docs"


def rules_page(game: Game) -> str:
    """Return the game's page as Markdown."""
    extras, name = game_part(game, "rules_page"), game.name
    ruling, additions = say("en", "rules.ruling"), extras.additions()
    labels = getattr(extras, "CONDITIONS", {})
    cover = f"../src/foxapple/page/games/{name}/art/scene-{name}.svg"
    blocks = [
        f"<!-- Written by tools/write_rules.py. Edit locales/en/rules.json or rules_page.py in "
        f"src/foxapple/{name}/. -->",
        f"# The rules of {say('en', f'game.{name}')}",
        f'<img src="{cover}" alt="{extras.COVER}" width="400">',
        f"**{ruling}** settles something that {extras.SOURCES} leave open.",
    ]
    topics = [topic for topic in read_topics(name, "en") if topic.name != SHORT]
    for part, group in groupby(topics, lambda topic: topic.part):
        blocks.append("## " + say("en", f"rules.{name}.{part}.part"))
        for topic in group:
            only = f" ({labels[topic.condition]})" if topic.condition else ""
            blocks.append(f"### {topic.title}{only}")
            for one in topic.paragraphs:
                marks = [labels[one.condition]] if one.condition else []
                marks += [ruling] * one.is_ruling
                blocks.append("".join(f"**{mark}:** " for mark in marks) + one.text)
                blocks += additions.pop(one.name, [])
    if additions:
        raise KeyError(f"The rules of {name} have no paragraph {', '.join(additions)}.")
    return "\n\n".join(map(markdown, blocks)) + "\n"


def markdown(block: str | list[list[str]]) -> str:
    """Lay out a table's rows, or wrap a paragraph. HTML and fenced text stay as they are."""
    if isinstance(block, list):
        head, *body = (f"| {' | '.join(row)} |" for row in block)
        return "\n".join([head, "|---" * len(block[0]) + "|", *body])
    if block.startswith(("<", "```")):
        return block
    return textwrap.fill(block, 100, break_on_hyphens=False)


def pages() -> dict[Path, str]:
    """Return what each rules page should hold."""
    return {DOCS / f"rules-{name}.md": rules_page(game) for name, game in GAMES.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
