"""Before the game: the set-up page and a question in the terminal race to say who plays."""

import os
import select
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing

from referee.cli import report, windows_console
from referee.cli.arguments import setup_flags
from referee.cli.choice import ChosenTable, last_table
from referee.cli.setup_page import SetupPage
from referee.devices.microphone import Output
from referee.files import InputError
from referee.screen import Screen
from referee.screen.relay import invite
from referee.storage import setup
from referee.storage.setup import Setup


def ask(args: Namespace, screen: Screen, output: Output, check: Callable[[], None]) -> ChosenTable:
    """`check` is called all the while, and raises if the game cannot start after all."""
    last = last_table()
    with closing(SetupPage(screen, args, output, last)) as page:
        if args.json:
            report.print_json({"type": "setup", "url": screen.url})
        invite(screen, args)
        question = Question(args, last)
        try:
            while True:
                check()
                if chosen := question.poll():
                    return ChosenTable(chosen, page.device, args.roll_call)
                if choice := page.poll():
                    return choice
        finally:
            question.withdraw()


class Question:
    """It never reads ahead or waits, since what is typed after it belongs to the game."""

    def __init__(self, args: Namespace, last: Setup | None) -> None:
        self._args, self._last = args, last
        self._typed, self._open = b"", True
        self._prompt()

    def poll(self) -> Setup | None:
        while self._open and (sign := self._next()) is not None:
            self._typed += sign
            if sign in (b"", b"\n"):
                return self._answer(at_end=not sign)
        return None

    def withdraw(self) -> None:
        if self._open:
            print(file=sys.stderr)

    def _next(self) -> bytes | None:
        """None if nothing has been typed yet, and no bytes at the end of the input."""
        try:
            if sys.stdin is None:
                return b""
            if sys.platform == "win32":
                if not windows_console.input_waits():
                    return None
                if sys.stdin.isatty():
                    return self._edit(windows_console.key())
            elif not select.select([sys.stdin], [], [], 0)[0]:
                return None
            return os.read(sys.stdin.fileno(), 1)
        except (OSError, ValueError):
            return b""

    def _edit(self, key: str) -> bytes | None:
        """Windows' console neither shows nor rubs out what is read from it key by key."""
        key, encoding = key.replace("\r", "\n"), sys.stdin.encoding
        if key == "\b" and self._typed:
            self._typed = self._typed.decode(encoding)[:-1].encode(encoding)
            print("\b \b", end="", file=sys.stderr, flush=True)
        elif key == "\n" or key >= " ":
            print(key, end="", file=sys.stderr, flush=True)
            return key.encode(encoding, "replace")
        return self._next()

    def _prompt(self) -> None:
        hint = f" [{report.printable(','.join(self._last.players))}]" if self._last else ""
        question = f"Who is playing? Names, clockwise, with commas{hint}: "
        print(question, end="", file=sys.stderr, flush=True)

    def _answer(self, at_end: bool) -> Setup | None:
        args, last = self._args, self._last
        encoding = getattr(sys.stdin, "encoding", None) or "utf-8"
        typed, self._typed = self._typed.decode(encoding, "replace").strip(), b""
        self._open = False
        if at_end and not typed:
            print(file=sys.stderr)
            if not args.or_demo:
                report.complain("nothing can be typed here, so set the table up on the screen")
                return None
            if not last:
                raise InputError("nobody is playing: give --players Ann,Bob,Cleo")
        usual = {"players": last.players, "children": last.children} if last else {"players": []}
        try:
            given = {"players": typed} if typed else usual
            return setup.load(args.setup, setup_flags(args) | given)
        except InputError as error:
            report.complain(error)
            self._open = True
            self._prompt()
            return None
