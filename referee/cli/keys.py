"""The keyboard: a key for each command, and a line for those that need a name or a word."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from referee.events import Command, Line
from referee.rules import phrases
from referee.words.text import plain

# A key types these words for you. Those that end in a space wait for the rest, and Enter.
KEYS = {
    "o": "overrule", "c": "challenge", "u": "undo", "s": "score", "h": "help", "r": "replay",
    "y": "it counts", "n": "it doesn't count", "d": "next card", "k": "skip", "m": "countdown",
    "v": "roll call", "E": "game over",
    "p": "penalty ", "g": "give it to ", "t": "next ", "a": "away ", "b": "back ",
    "x": "ban ", "z": "allow ", "w": "I drew ", "/": "answer ", ":": " ",
}  # fmt: skip
HELP = (
    "Keys: space pause/resume · o overrule · c challenge · y/n counts or not · u undo · r replay\n"
    "s score · p penalty · g give it to · t whose turn is next · a away · b back · x ban · z allow\n"
    "w the card drawn · d deal · k skip · m countdown · v roll call · / type an answer · h help\n"
    ": any command, as you would say it · E game over · q quit. A seat number serves for a name."
)
NAME_FIRST = {"next": "is next", "away": "is away", "back": "is back"}


def understand(typed: str, names: list[str]) -> Command | Line:
    first, _, rest = typed.strip().partition(" ")
    if first == "answer" and rest:
        return Command("answer", text=rest)
    if first in NAME_FIRST and phrases.player_in(rest, names):
        typed = f"{rest} {NAME_FIRST[first]}"
    return phrases.parse(phrases.after_wake_word(typed) or plain(typed), names) or Line("pardon")


class Keys:
    def __init__(self, on_line: Callable[[str], None], on_pause: Callable[[], None],
                 on_quit: Callable[[], None]) -> None:  # fmt: skip
        self.typing: str | None = None
        self._on_line, self._on_pause, self._on_quit = on_line, on_pause, on_quit

    def press(self, key: str) -> None:
        if self.typing is None:
            self._begin(key)
        elif key in "\r\n":
            line, self.typing = self.typing, None
            if line.strip():
                self._on_line(line)
        elif key == "\x1b":
            self.typing = None
        elif key in "\x7f\b":
            self.typing = self.typing[:-1]
        elif key.isprintable():
            self.typing += key

    def _begin(self, key: str) -> None:
        words = KEYS.get(key, "")
        if key == " ":
            self._on_pause()
        elif key in "q\x03":
            self._on_quit()
        elif words.endswith(" "):
            self.typing = words.lstrip()
        elif words:
            self._on_line(words)

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Single keys from a terminal; whole commands, one a line, from a pipe."""
        with _unbuffered_terminal():
            threading.Thread(target=self._read, daemon=True).start()
            yield

    def _read(self) -> None:
        if sys.stdin is None:
            return
        if sys.platform == "win32" and sys.stdin.isatty():
            import msvcrt

            while True:
                self.press(msvcrt.getwch())
        piped = not sys.stdin.isatty()
        # Not through sys.stdin, whose lock a thread must not hold when the program ends.
        while data := os.read(sys.stdin.fileno(), 4096):
            text = data.decode(errors="replace")
            for key in "" if text.startswith("\x1b[") else text:  # an arrow key is no command
                self.typing = self.typing or "" if piped else self.typing
                self.press(key)


@contextmanager
def _unbuffered_terminal() -> Iterator[None]:
    if sys.platform == "win32" or sys.stdin is None or not sys.stdin.isatty():
        yield
        return
    import termios
    import tty

    was = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, was)
