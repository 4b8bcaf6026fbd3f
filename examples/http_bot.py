"""A bot that plays at a Foxapple table over HTTP, with only the standard library.

python examples/http_bot.py http://127.0.0.1:8022 duet    # a new game with the easy bot
python examples/http_bot.py "INVITE-LINK"                 # take a friend's seat
"""

import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def choose(view):
    """Your idea goes here. This one plays any legal move."""
    return random.choice(view["legal"])


def call(url, body=None, token=None):
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    with urlopen(Request(url, body and json.dumps(body).encode(), headers), timeout=30) as answer:
        return json.load(answer)


def play(table, token):
    while not (view := call(table, token=token))["result"]:
        if not view["legal"]:
            time.sleep(0.05)
            continue
        try:
            call(f"{table}/moves", {"move": choose(view), "version": view["version"]}, token)
        except HTTPError as error:
            if error.code != 409:  # 409: the table changed meanwhile, so look again
                raise
    return view["result"]


def main(address, game="apples"):
    server, _, invitation = address.partition("/#/join/")
    tables = f"{server.rstrip('/')}/api/tables"
    if invitation:
        id, invite = invitation.split("/")
        seating = call(f"{tables}/{id}/join", {"invite": invite, "name": "Example bot"})
    else:
        seating = call(tables, {"game": game, "partner": "easy"})
    print(json.dumps(play(f"{tables}/{seating['id']}", seating["token"])))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
