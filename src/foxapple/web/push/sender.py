"""Sending the notices that have fallen due, on threads that no move ever waits for."""

from __future__ import annotations

import json
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import sqlalchemy as sa

from foxapple.core.seats import Seat, other
from foxapple.locales import Message
from foxapple.tables import StorageError, Tables
from foxapple.tables.errors import NotFoundError
from foxapple.tables.storage.schema import listings, notices

if TYPE_CHECKING:
    from foxapple.web.push.subscriptions import Subscription, Subscriptions

log = logging.getLogger("foxapple")

SWEEP = 1.0
KEPT_SECONDS = 3 * 86_400
"""How long a push service keeps a message for a phone that is off."""
_TIMEOUT = 10
_THREADS = 4


class Sender:
    """A process claims a notice by deleting it, so however many there are, it is sent once."""

    def __init__(
        self, tables: Tables, subscriptions: Callable[[], Subscriptions | None], contact: str
    ) -> None:
        self._tables, self._subscriptions, self._contact = tables, subscriptions, contact
        self._stopped = threading.Event()
        self._free = threading.Semaphore(_THREADS)
        threading.Thread(target=self._sweep, name="push", daemon=True).start()

    def close(self) -> None:
        self._stopped.set()

    def _sweep(self) -> None:
        while not self._stopped.wait(SWEEP):
            with suppress(StorageError):
                for visitor, id in self._due():
                    self._free.acquire()
                    threading.Thread(target=self._deliver, args=(visitor, id), daemon=True).start()

    def _due(self) -> list[sa.Row[str, str]]:
        due = sa.select(notices.c.visitor, notices.c.table_id).where(notices.c.due < time.time())
        with self._tables.database.read() as connection:
            return list(connection.execute(due.order_by(notices.c.due).limit(500)))

    def _deliver(self, visitor: str, id: str) -> None:
        try:
            own = (notices.c.visitor == visitor, notices.c.table_id == id)
            claim = notices.delete().where(*own, notices.c.due < time.time())
            with self._tables.database.write() as connection:
                kind = connection.scalar(claim.returning(notices.c.kind))
            subscriptions = self._subscriptions()
            if kind and subscriptions and (words := self._compose(visitor, id, kind)):
                for each in subscriptions.of(visitor):
                    title, body = (message.text(each.lang) for message in words)
                    route = "" if kind == "challenge" else f"table/{id}"
                    content = {"title": title, "body": body, "route": route, "tag": id}
                    if not self._post(subscriptions, each, content | {"lang": each.lang}):
                        subscriptions.drop(visitor, each)
        except (StorageError, NotFoundError):
            pass
        finally:
            self._free.release()

    def _compose(self, visitor: str, id: str, kind: str) -> tuple[Message, Message] | None:
        """Return a title and a line, if the news still holds. They name no move and no card."""
        table = self._tables.get(id)
        own = listings.select().where(listings.c.table_id == id, listings.c.visitor == visitor)
        with self._tables.database.read() as connection:
            listed = connection.execute(own).first()
        friend: Seat = table.host
        if kind == "challenge":
            holds = table.waiting
        else:
            holds = bool(listed and (listed.unread if kind == "message" else listed.awaited))
            friend = other("A" if listed and listed.sealed_a else "B")
        name = table.record.names.get(friend) or Message.of("push.friend")
        words = Message.of(f"game.{table.game.name}"), Message.of(f"push.{kind}", name=name)
        return words if holds else None

    def _post(self, sender: Subscriptions, to: Subscription, content: dict[str, str]) -> bool:
        """Send one message, and say whether the subscription is still alive."""
        # Late: most servers never send one, and these would double an idle one's memory.
        import requests
        from py_vapid import Vapid
        from pywebpush import WebPushException, webpush

        with requests.Session() as session:
            session.max_redirects = 0  # a redirect could lead off the list of services
            try:
                webpush(
                    to.address,
                    json.dumps(content),
                    Vapid(sender.private_key),
                    {"sub": self._contact},
                    timeout=_TIMEOUT,
                    ttl=KEPT_SECONDS,
                    headers={"Topic": content["tag"], "Urgency": "high"},
                    requests_session=session,
                )
            except (WebPushException, requests.RequestException) as error:
                status = getattr(error.response, "status_code", None)
                if status in (404, 410):
                    return False
                # Not the error's text: it holds the subscription's address, which is a secret.
                log.warning("A push was not delivered: %s", status or type(error).__name__)
        return True
