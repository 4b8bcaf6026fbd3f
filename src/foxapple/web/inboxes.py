"""The pages that are open for each profile, which are nudged when its inbox may have changed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from foxapple.web.watcher import Watcher


class Inboxes:
    """It lives on the event loop. A nudge carries no news, so none can reach the wrong page."""

    def __init__(self) -> None:
        self._watchers: dict[str, list[Watcher]] = defaultdict(list)

    def __contains__(self, visitor: str) -> bool:
        return visitor in self._watchers

    @contextmanager
    def watch(self, visitor: str) -> Iterator[Watcher]:
        self._watchers[visitor].append(watcher := Watcher(None))
        watcher.push({"type": "inbox"})
        try:
            yield watcher
        finally:
            self._watchers[visitor].remove(watcher)
            if not self._watchers[visitor]:
                del self._watchers[visitor]

    def nudge(self, visitors: Iterable[str] | None = None) -> None:
        """Nudge these visitors' pages, or everyone's."""
        for visitor in self._watchers if visitors is None else visitors:
            for watcher in self._watchers.get(visitor, ()):
                watcher.push({"type": "inbox"})
