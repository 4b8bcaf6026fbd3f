"""The terminal itself: words in one language, colours where they are wanted, and typed lines."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.text import Text

from foxapple.core.reading import stream_lines
from foxapple.locales import Message, Param

WIDTH = 80


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit by itself, with status 1


class Screen:
    """A `plain` screen speaks in sentences, for screen readers. A `live` one is redrawn."""

    def __init__(self, lang: str, plain: bool = False) -> None:
        self.lang, self.plain = lang, plain
        bare = plain or bool(os.environ.get("NO_COLOR"))
        self._console = _Console(color_system=None if bare else "auto", highlight=False)
        self.typed = sys.stdin.isatty()
        self._movable = sys.stdout.isatty() and not self._console.is_dumb_terminal
        self.live = self.typed and self._movable and not bare
        self._lines: Iterator[str] | None = None
        self._unread: str | None = None

    @property
    def width(self) -> int:
        return min(self._console.width, WIDTH) if sys.stdout.isatty() else WIDTH

    @property
    def height(self) -> int:
        return self._console.height

    def say(self, key: str, /, **params: Param) -> str:
        return Message(key, params).text(self.lang)

    def words(self, message: Message | str) -> str:
        return message if isinstance(message, str) else message.text(self.lang)

    def wrap(self, message: Message | str, style: str = "") -> list[Text]:
        """A screen reader does better with whole sentences, so a plain screen never wraps."""
        text = Text(self.words(message), style)
        return [text] if self.plain else list(text.wrap(self._console, self.width - 1))

    def tell(self, message: Message | str = "", style: str = "") -> None:
        self.draw(self.wrap(message, style))

    def draw(self, lines: Iterable[Text]) -> None:
        for line in lines:
            line.rstrip()
            self._console.print(line, soft_wrap=True)

    def page(self, lines: list[Text]) -> None:
        """A long text. A live screen has no history to scroll, so it waits after each screenful."""
        if not self.live:
            self.draw(lines)
            return
        size = max(1, self.height - 2)
        for top in range(0, len(lines), size):
            self.clear()
            self.draw([*lines[top : top + size], Text()])
            if self.ask(self.say("terminal.more" if lines[top + size :] else "terminal.back")):
                break

    def clear(self) -> None:
        if self.live:
            self._console.clear()
        else:
            self.tell()

    def conceal(self) -> None:
        """Get a hand out of sight."""
        if self.live:
            self._console.clear()
        elif sys.stdout.isatty():
            self._console.line(self.height)

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Play on the alternate screen, which keeps no history that could show a partner's hand."""
        if self.typed and not self.plain:
            with suppress(ImportError):
                import readline  # noqa: F401  # gives `input` editing and history
        with suppress(BrokenPipeError):
            self._console.set_alt_screen(True) if self.live else None
        try:
            yield
        finally:
            self._console.set_alt_screen(False) if self.live else None

    def ask(self, prompt: str = "") -> str:
        """The next line; raises `EOFError` when there is none."""
        prompt = f"{prompt} > ".lstrip()
        if self._unread is not None:
            line, self._unread = self._unread, None
            return line
        if self.typed:
            try:
                return input(prompt).strip()
            except UnicodeDecodeError:
                return "\ufffd"
        print(prompt, end="", flush=True)
        self._lines = self._lines or stream_lines(sys.stdin.buffer)
        found = next(self._lines, None)
        print("".join(filter(str.isprintable, found or "")), flush=True)
        if found is None:
            raise EOFError
        return found.strip()

    def unread(self, line: str) -> None:
        """A line that was no answer to the question goes to the next one."""
        self._unread = line or None
