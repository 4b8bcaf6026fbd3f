"""The terminal itself: words in one language, colours where they are wanted, and typed lines."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from rich.console import Console
from rich.text import Text

from foxapple.core.parsing import stream_lines, tidy
from foxapple.locales import LANGUAGES, Message, Param, say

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
        self.live = self.typed and self._movable and not plain
        self.alternate = False
        """Whether it has gone over to the alternate screen, which keeps no history."""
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

    def wrap(self, message: Message | str, style: str = "", hang: int = 0) -> list[Text]:
        """Break a text into lines. A plain screen keeps it whole, for screen readers."""
        text = Text(self.words(message), style)
        if self.plain:
            return [text]
        first, *rest = text.wrap(self._console, self.width - 1 - hang)
        return [first, *(Text(" " * hang) + line for line in rest)]

    def tell(self, message: Message | str = "", style: str = "") -> None:
        self.draw(self.wrap(message, style))

    def draw(self, lines: Iterable[Text]) -> None:
        for line in lines:
            line.rstrip()
            self._console.print(line, soft_wrap=True)

    def page(self, lines: list[Text]) -> None:
        """Show a long text, a screenful at a time where there is no history to scroll."""
        if not self.alternate:
            self.draw(lines)
            return
        lines = [row for line in lines for row in line.wrap(self._console, self._console.width)]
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
        if self._movable:
            self._console.clear()
        elif sys.stdout.isatty():
            self._console.line(self.height)

    def busy(self, message: Message) -> AbstractContextManager[object]:
        if not self.live:
            return nullcontext()
        spinner = "dots" if self._console.encoding.startswith("utf") else "line"
        return self._console.status(Text(self.words(message), "dim"), spinner=spinner)

    @contextmanager
    def fullscreen(self, secret: bool) -> Iterator[None]:
        """Use the alternate screen if this one is live, or if its history must hold no `secret`."""
        self.alternate = self.live or (secret and self.typed and self._movable)
        if not self.alternate:
            yield
            return
        if self.live and sys.platform != "win32":
            with suppress(ImportError):
                import readline  # gives `input` line editing

                readline.set_auto_history(False)  # the up arrow must not recall a secret move
        with self._console.screen(hide_cursor=False):
            yield

    def ask(self, prompt: str = "") -> str:
        """Return the next line; raises `EOFError` when there is none."""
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
        """Keep a line that did not answer this question for the next one."""
        self._unread = line or None

    def word(self, word: str) -> str:
        """Return how this language types a command or an answer."""
        return self.say(f"terminal.word.{word}").split(", ")[0]

    def means(self, typed: str, word: str) -> bool:
        """Return whether `typed` is a spelling of `word`, in any language."""
        spellings = (say(lang, f"terminal.word.{word}").split(", ") for lang in LANGUAGES)
        return any(tidy(typed) in map(tidy, words) for words in spellings)

    def confirm(self, question: Message, repeat: str = "") -> bool:
        """Ask for yes, or for `repeat` again. Any other answer but no becomes the next line."""
        self.tell(question, "bold")
        answer = self.ask(self.say("terminal.yes-no"))
        if self.means(answer, "yes") or (bool(repeat) and tidy(answer) == tidy(repeat)):
            return True
        if not self.means(answer, "no"):
            self.unread(answer)
        return False
