"""The step that adds the page: the package's own files, and the scripts that give it an engine."""

import argparse
import json
import re
import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from foxapple.games import GAMES
from foxapple.locales import LANGUAGES
from foxapple.offline import Host
from foxapple.offline.builder.steps import HERE, BuildError, write_files
from foxapple.page import FOLDER, POLICY, font, page_catalogue

FIRST_ANSWERS = ("hello", "games", "tables", *(f"games/{game}/progress" for game in GAMES))
"""What the home page needs on a first visit, before the engine has arrived."""

_CHARSET = '<meta charset="utf-8" />'
# The engine is started first, since it takes longest.
_HEAD = """
    <meta http-equiv="Content-Security-Policy" content="{policy}" />
    <meta name="referrer" content="same-origin" />
    <script type="module" src="offline/engine.js"></script>
    <script type="module" src="offline/main.js"></script>"""
_END_OF_HEAD = """  <link rel="stylesheet" href="offline/offline.css" />
  """
# Copies of the site at different paths of one origin share the browser's storage.
_HOSTING = """export const hosting = {{
  offline: true,
  server: {server},
  storagePrefix: `foxapple ${{new URL("../../", import.meta.url).pathname}}`,
}};
"""


def server_address(text: str) -> str:
    """Check the address that ``--server`` gives, and return it with no slash at its end."""
    parts = urlsplit(text)
    plain = not re.search(r"[\s?#@\\]", text) and parts.port != 0
    if parts.scheme not in ("http", "https") or not parts.hostname or not plain:
        raise argparse.ArgumentTypeError("give an address such as https://games.example.org")
    return text.rstrip("/")


def write_page(site: Path, options: argparse.Namespace) -> None:
    not_served = shutil.ignore_patterns("*.ts", "*.py", "__pycache__")
    for source, target in {FOLDER: site, HERE.parent / "app": site / "offline"}.items():
        shutil.copytree(source, target, dirs_exist_ok=True, ignore=not_served)
    texts = {
        "index.html": _index((FOLDER / "index.html").read_text("utf-8")),
        "js/lib/hosting.js": _HOSTING.format(server=json.dumps(options.server or "")),
        "offline/first-answers.json": json.dumps(_first_answers()),
        **{f"locales/{lang}.json": page_catalogue(lang) for lang in LANGUAGES},
    }
    write_files(site, {name: text.encode() for name, text in texts.items()})
    write_files(site, {font.PATH: font.headings_font()})


def _index(html: str) -> str:
    if _CHARSET not in html or "</head>" not in html:
        raise BuildError(f"index.html must hold {_CHARSET} and </head>.")
    rules = [rule for rule in POLICY.split("; ") if not rule.startswith("frame-ancestors")]
    html = html.replace(_CHARSET, _CHARSET + _HEAD.format(policy="; ".join(rules)))
    return html.replace("</head>", f"{_END_OF_HEAD}</head>")


def _first_answers() -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder, closing(Host(f"{folder}/games.db")) as host:
        greeting = json.loads(host.request("POST", "device/offline"))
        player = greeting["body"].get("player", "")
        answers = {path: json.loads(host.request("GET", path, player)) for path in FIRST_ANSWERS}
    # Each device makes its own ids.
    answers["device/offline"] = json.loads(json.dumps(greeting).replace(player, ""))
    answers["hello"]["body"]["id"] = "offline"
    if refused := [answer for answer in answers.values() if answer["status"] != 200]:
        raise BuildError(f"The offline host does not answer: {refused}")
    return {path: answer["body"] for path, answer in answers.items()}
