"""The keyboard: a key for each command, and a line for those that need a name or a word."""

import codecs
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from referee.cli import windows_console
from referee.storage.scripts import LONGEST_LINE
from referee.words.text import CONTROLS

# A key types these words for you. Those that end in a space wait for the rest, and Enter.
KEYS = {
    "o": "overrule", "c": "challenge", "u": "undo", "s": "score", "h": "help", "r": "replay",
    "y": "it counts", "n": "it doesn't count", "d": "next card", "k": "skip", "m": "countdown",
    "v": "roll call", "E": "game over ",
    "p": "penalty ", "g": "give it to ", "t": "next ", "a": "away ", "b": "back ",
    "x": "ban ", "z": "allow ", "w": "play ", "/": "answer ", ":": " ",
}  # fmt: skip
HELP = """\
space pause, resume   o overrule     y it counts    n it doesn't    c challenge
w the card drawn      d deal         k skip         u undo          r replay
p penalty             g give it to   t whose turn   a away          b back
/ type an answer      x ban          z allow        m countdown     s score
: any spoken command  v roll call    h help         E game over     q quit
Enter sends a typed line and Esc drops it. A seat number serves for a name."""
SPECIAL_KEY = re.compile(r"\x1b(?:\[[\d;]*|O)[@-~]")  # an arrow or a function key is no command


class Keys:
    def __init__(self, on_line: Callable[[str], None], on_pause: Callable[[], None],
                 on_quit: Callable[[], None]) -> None:  # fmt: skip
        self.typing: str | None = None
        self.wants_help = False
        self._on_line, self._on_pause, self._on_quit = on_line, on_pause, on_quit

    def press(self, key: str) -> None:
        if key == "\x03":  # Windows gives Ctrl-C as a key
            self._on_quit()
        elif self.typing is None:
            self._begin(key)
        elif key in "\r\n":
            line, self.typing = self.typing, None
            if line.strip():
                self._on_line(line)
        elif key == "\x1b":
            self.typing = None
        elif key in "\x7f\b":
            self.typing = self.typing[:-1]
        elif not CONTROLS.match(key) and len(self.typing) < LONGEST_LINE:
            self.typing += key

    def _begin(self, key: str) -> None:
        words = KEYS.get(key, "")
        self.wants_help = key == "?" and not self.wants_help
        if key == " ":
            self._on_pause()
        elif key == "q":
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
            try:
                yield
            finally:
                # The thread cannot be stopped, and must not keep the game alive while Python
                # shuts down: the sound libraries would print warnings of leaks.
                self._on_line = lambda line: None
                self._on_pause = self._on_quit = lambda: None

    def _read(self) -> None:
        if sys.stdin is None:
            return
        if sys.platform == "win32" and sys.stdin.isatty():
            while True:
                if key := windows_console.key():
                    self.press(key)
        piped, descriptor = not sys.stdin.isatty(), sys.stdin.fileno()
        decoder = codecs.getincrementaldecoder("utf-8")("replace")  # a read may split a letter
        # Not through sys.stdin, whose lock a thread must not hold when the program ends.
        while data := os.read(descriptor, 4096):
            for key in SPECIAL_KEY.sub("", decoder.decode(data)):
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
        with suppress(termios.error):  # the terminal has closed
            termios.tcsetattr(sys.stdin, termios.TCSANOW, was)
