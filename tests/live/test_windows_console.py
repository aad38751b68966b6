"""Windows' keyboard, on a stand-in for the C runtime's console functions."""

import io
import sys
from collections import deque
from types import SimpleNamespace

import pytest

from referee.cli import keys, lobby, windows_console
from referee.cli.arguments import parser

# A special key is a pair.
CTRL_LEFT, CTRL_END, UP, F9 = ("\xe0", "s"), ("\xe0", "u"), ("\xe0", "H"), ("\x00", "C")


class NothingPressed(Exception):
    """The real one would wait."""


class Console:
    """`msvcrt`. A special key's second half waits in the place of a key that was put back."""

    def __init__(self):
        self.pressed, self._put_back = deque(), None

    def kbhit(self):
        return bool(self.pressed)

    def getwch(self):
        if self._put_back:
            key, self._put_back = self._put_back, None
            return key
        if not self.pressed:
            raise NothingPressed
        key = self.pressed.popleft()
        if isinstance(key, tuple):
            key, self._put_back = key
        return key

    def ungetwch(self, key):
        if self._put_back:
            raise OSError
        self._put_back = key

    def get_osfhandle(self, descriptor):
        return descriptor


@pytest.fixture
def console(monkeypatch):
    keyboard = SimpleNamespace(isatty=lambda: True, encoding="utf-8", fileno=lambda: 0)
    windows = SimpleNamespace(platform="win32", stdin=keyboard, stderr=io.StringIO())
    for module in (keys, lobby, windows_console):
        monkeypatch.setattr(module, "sys", windows)
    monkeypatch.setitem(sys.modules, "msvcrt", console := Console())
    monkeypatch.setitem(sys.modules, "_winapi", SimpleNamespace(PeekNamedPipe=lambda _: (0, 0)))
    console.keyboard = keyboard
    return console


@pytest.mark.parametrize(
    ("pressed", "orders"),
    [
        ([CTRL_LEFT, CTRL_END, F9, "o"], ["overrule"]),
        ([*"pBo", UP, *"x\bb\r"], ["penalty Bob"]),
        ([*"/voilà tout\r"], ["answer voilà tout"]),
        ([*"pBob \ud83d\ude00\r"], ["penalty Bob \U0001f600"]),
        ([*"pB\x03"], ["quit"]),
    ],
)
def test_keys_in_a_game(console, pressed, orders):
    console.pressed += pressed
    given = []
    with pytest.raises(NothingPressed):
        keys.Keys(given.append, lambda: None, lambda: given.append("quit"))._read()
    assert given == orders


@pytest.mark.parametrize(
    ("pressed", "players"),
    [
        ([*"Anx\bn,Bob\r"], ["Ann", "Bob"]),
        ([*"\b\bZoëë\b,Bob\r"], ["Zoë", "Bob"]),
        ([*"Ann", CTRL_LEFT, F9, *",Niccolà\x1b\r"], ["Ann", "Niccolà"]),
    ],
)
def test_names_typed_before_a_game(console, pressed, players):
    question = lobby.Question(parser().parse_args(["play"]), None)
    assert question.poll() is None
    console.pressed += pressed
    assert list(question.poll().players) == players


def test_an_empty_pipe_does_not_hold_up_the_set_up_page(console):
    console.keyboard.isatty = lambda: False
    assert lobby.Question(parser().parse_args(["play"]), None).poll() is None
