"""The screen before the game: a form for the table, and a microphone to try."""

import queue
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from referee.audio import meter_db
from referee.cli.arguments import setup_flags
from referee.cli.choice import REMEMBERED, ChosenTable, suggested
from referee.devices.microphone import Microphone, Output
from referee.devices.sound_cards import microphones
from referee.files import InputError
from referee.game.state import MOST_PLAYERS, MooseRule
from referee.screen import Screen
from referee.screen.relay import decode, meter, read_rule
from referee.screen.view.cards import moose_rule
from referee.storage import journal, setup
from referee.storage.setup import Setup


class _Retyped(Struct):
    renamed: dict[str, str] = {}


class SetupPage:
    """The handlers run on the server's thread and only queue. `poll` does the rest."""

    def __init__(
        self,
        screen: Screen,
        args: Namespace,
        output: Output,
        last: Setup | None,
        back: bool = False,
    ) -> None:
        """`back`: there are results to go back to."""
        self._screen, self._args, self._output = screen, args, output
        self._choices: queue.SimpleQueue[ChosenTable] = queue.SimpleQueue()
        self._devices: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self.device: str | None = args.device
        self._microphone: Microphone | None = Microphone(self.device, output)
        self._level_db, self._trouble, self._tries = -140.0, "", 0
        self._shown: dict[str, Any] = {}
        self._inputs = {str(number): name for number, name in microphones().items()}
        if self.device is not None and self.device not in self._inputs:  # part of a name
            self._inputs[self.device] = self._microphone.name
        self._saved = {} if args.record else _unfinished_games()
        form, games = suggested(args, last), list(self._saved.values())
        rules = [*map(MooseRule, form.banned), *(MooseRule(text, False) for text in form.rules)]
        screen.handlers = {
            "start": self._start,
            "resume": self._resume,
            "device": self._device,
            "rule": read_rule,
        }
        if back and last:
            screen.handlers["back"] = lambda _: self._choices.put(ChosenTable(last, back=True))
        screen.publish(
            "view",
            {
                "phase": "setup",
                "form": {key: getattr(form, key) for key in REMEMBERED},
                "roll_call": args.roll_call,
                "most_players": MOST_PLAYERS,
                "microphones": [{"id": key, "name": name} for key, name in self._inputs.items()],
                "rules": [*map(moose_rule, rules)],
                "games": games,
                "can_go_back": back,
                "saved": games[0]["seats"] if games else None,
            },
        )

    def poll(self) -> ChosenTable | None:
        """Takes about as long as a block of sound."""
        while not self._devices.empty():
            self._switch(self._devices.get())
        microphone = self._microphone
        if microphone:
            self._level_db = meter_db(self._level_db, microphone.read().sound)
        hearing = {
            "status": "setup" if microphone and not microphone.lost else "deaf",
            "level": meter(self._level_db),
            "device": self.device,
            "trouble": self._trouble,
            "tries": self._tries,
        }
        if hearing != self._shown:
            self._shown = hearing
            self._screen.publish("hearing", hearing)
        try:
            choice = self._choices.get(timeout=0 if microphone else 0.1)
        except queue.Empty:
            return None
        choice.device = self.device
        return choice

    def close(self) -> None:
        self._screen.handlers = {}
        self._release()

    def _release(self) -> None:
        microphone, self._microphone = self._microphone, None
        if microphone:
            microphone.close()

    def _switch(self, device: str | None) -> None:
        """One that cannot be opened is not chosen: the last one is opened again."""
        self._release()
        self._tries += 1
        self._trouble, self._level_db = "", -140.0
        for candidate in (device, self.device):
            try:
                self._microphone, self.device = Microphone(candidate, self._output), candidate
                return
            except InputError as error:
                self._trouble = self._trouble or str(error)

    def _device(self, body: bytes) -> None:
        device = decode(body, str)
        if device and device not in self._inputs:
            raise InputError("there is no such microphone")
        self._devices.put(device or None)

    def _start(self, body: bytes) -> None:
        form = decode(body, dict[str, Any])
        roll_call = form.pop("roll_call", False) is True
        form.pop("renamed", None)
        renamed = decode(body, _Retyped).renamed
        for key in form.keys() - set(REMEMBERED):
            raise InputError(f"the form has no {key[:40]!r}")
        chosen = setup.load(self._args.setup, setup_flags(self._args) | form)
        self._choices.put(ChosenTable(chosen, roll_call=roll_call, renamed=renamed))

    def _resume(self, body: bytes) -> None:
        """The game of that name, or else the newest."""
        name = None if body.strip() in (b"", b"null", b"{}") else decode(body, str)
        path = next((path for path in self._saved if name in (None, path.name)), None)
        if path is None:
            raise InputError(f"there is no {'such' if name else 'saved'} game to resume")
        self._choices.put(ChosenTable(Setup(), resume=path))


def _unfinished_games() -> dict[Path, dict[str, Any]]:
    """Newest first, each with its score."""
    games = {}
    for path, table in journal.unfinished().items():
        with suppress(OSError):  # it has gone since it was listed
            seats = [{"name": name, "cards": held} for name, held in table.cards.items()]
            games[path] = {"id": path.name, "saved_at": path.stat().st_mtime, "seats": seats}
    return games
