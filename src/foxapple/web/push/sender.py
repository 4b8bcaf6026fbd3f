"""Sending the notices that have fallen due, on threads that no move ever waits for."""

from __future__ import annotations

import json
import logging
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

import sqlalchemy as sa
from cachetools import TTLCache

from foxapple.core.errors import NotFoundError, StorageError
from foxapple.core.parsing import Json
from foxapple.core.seats import other
from foxapple.locales import Message
from foxapple.play.service import Tables
from foxapple.players.identity import people
from foxapple.storage.schema import devices, messages, notices
from foxapple.web.push.services import allowed_hosts, is_allowed, signing_key

log = logging.getLogger("foxapple")

SWEEP = 1.0
KEPT_SECONDS = 3 * 86_400
"""How long a push service keeps a message for a phone that is off."""
_TOKEN_SECONDS = 12 * 3600
_TRIES = 4
_LONGEST_WAIT = 300
_TIMEOUT = 10
_THREADS = 4


class Sender:
    """A process claims a notice by deleting it, so however many there are, it is sent once."""

    def __init__(self, tables: Tables, host: str | None) -> None:
        self._tables = tables
        # Services want a way to reach the sender, and Apple's refuses a name with no dot in it.
        self._contact = f"https://{host}" if host and "." in host else "mailto:foxapple@example.org"
        self._tokens: TTLCache[str, Json] = TTLCache(100, _TOKEN_SECONDS / 2)
        self._signing = threading.Lock()
        self._stopped = threading.Event()
        self._free = threading.Semaphore(_THREADS)
        threading.Thread(target=self._sweep, name="push", daemon=True).start()

    def close(self) -> None:
        self._stopped.set()

    def _sweep(self) -> None:
        while not self._stopped.wait(SWEEP):
            due = notices.select().where(notices.c.due < time.time()).order_by(notices.c.due)
            with suppress(StorageError):
                with self._tables.database.read() as connection:
                    rows = connection.execute(due.limit(500)).all()
                for row in rows:
                    with self._free:
                        self._claim(row.player, row.about)

    def _claim(self, player: str, about: str) -> None:
        own = (notices.c.player == player, notices.c.about == about, notices.c.due < time.time())
        with self._tables.database.write() as connection:
            kind = connection.scalar(notices.delete().where(*own).returning(notices.c.kind))
            held = sa.select(devices.c.subscription).where(devices.c.player == player)
            subscriptions = list(filter(None, connection.scalars(held)))
        for stored in subscriptions if kind else ():
            work = (player, about, kind, stored)
            threading.Thread(target=self._deliver, args=work, daemon=True).start()

    def _deliver(self, player: str, about: str, kind: str, stored: str) -> None:
        """Send a notice to one device, and again if its service asks, while the news holds."""
        own = (devices.c.player == player, devices.c.subscription == stored)
        to, database = json.loads(stored), self._tables.database
        with suppress(StorageError, NotFoundError):
            for attempt in range(_TRIES):
                with self._free:
                    with database.read() as connection:
                        wanted = connection.execute(devices.select().where(*own)).first()
                        content = wanted and self._compose(
                            connection, player, about, kind, to["lang"]
                        )
                    if not content or not is_allowed(to["endpoint"], allowed_hosts()):
                        return
                    status, wait = self._post(to, content)
                if status in (404, 410):
                    with database.write() as connection:
                        connection.execute(devices.update().where(*own).values(subscription=None))
                if (status != 429 and status < 500) or self._stopped.wait(wait or 5 * 4**attempt):
                    return

    def _compose(
        self, connection: sa.Connection, player: str, about: str, kind: str, lang: str
    ) -> Json | None:
        """Return a notice, if the news still holds. It names no move, no card and no word said."""
        if kind == "message":
            said = (messages.c.player == about, messages.c.other == player)
            unread = messages.select().where(*said, messages.c.state == "unread")
            if not connection.execute(unread).first():
                return None
            title, route = "Foxapple", f"friend/{about}"
            name = "".join(each["name"] for each in people(connection, [about]).values())
        else:
            table = self._tables.get(about)
            seats = [
                h.seat for h in table.holders if h.player == player and h.seat in table.awaited
            ]
            if not seats:
                return None
            title = Message.of(f"game.{table.game.name}").text(lang)
            route, name = (
                "" if table.waiting else f"table/{about}",
                table.names.get(other(seats[0]), ""),
            )
        body = Message.of(f"push.{kind}", name=name or Message.of("push.friend")).text(lang)
        return {
            "title": title,
            "body": body,
            "route": route,
            "player": player,
            "tag": about,
            "lang": lang,
        }

    def _post(self, to: Json, content: Json) -> tuple[int, float]:
        """Send one message. Return its status, and the seconds that the service asks to wait."""
        # Late: most servers never send one, and these would double an idle one's memory.
        import requests
        from pywebpush import WebPusher

        headers = {"Urgency": "high", **self._token(f"https://{urlsplit(to['endpoint']).netloc}")}
        with requests.Session() as session:
            session.max_redirects = 0  # a redirect could lead off the list of services
            try:
                pusher = WebPusher(to, requests_session=session)
                answer = pusher.send(json.dumps(content), headers, KEPT_SECONDS, timeout=_TIMEOUT)
            except requests.RequestException as error:
                # Not the error's text: it holds the subscription's address, which is a secret.
                log.warning("A push was not delivered: %s", type(error).__name__)
                return 400 if isinstance(error, requests.TooManyRedirects) else 503, 0
        if answer.status_code >= 300 and answer.status_code not in (404, 410):
            reason = answer.text.replace(to["endpoint"].rpartition("/")[2], "…")[:200]
            log.warning("A push was not delivered: %s %r", answer.status_code, reason)
        wait = answer.headers.get("Retry-After", "")
        return answer.status_code, min(int(wait), _LONGEST_WAIT) if wait.isdecimal() else 0

    def _token(self, service: str) -> Json:
        """Return the signed header for a service. Apple's asks for at most one new one an hour."""
        from py_vapid import Vapid

        with self._signing:
            if service not in self._tokens:
                claims = {
                    "sub": self._contact,
                    "aud": service,
                    "exp": int(time.time()) + _TOKEN_SECONDS,
                }
                self._tokens[service] = Vapid(signing_key(self._tables.database)).sign(claims)
            return self._tokens[service]
