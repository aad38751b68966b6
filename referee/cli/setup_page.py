"""The screen before the game: a form for the table, and a microphone to try."""

import queue
from argparse import Namespace
from pathlib import Path
from typing import Any

from referee.audio import RATE, level_db
from referee.cli.arguments import setup_flags
from referee.cli.choice import REMEMBERED, ChosenTable, suggested
from referee.devices.microphone import Microphone, Output, sound_system
from referee.files import InputError
from referee.play.relay import decode, meter
from referee.rules.table.state import MOST_PLAYERS
from referee.screen import Screen
from referee.stored import journal, setup
from referee.stored.setup import Setup


class SetupPage:
    """The handlers run on the server's thread and only queue. `poll` does the rest."""

    def __init__(self, screen: Screen, args: Namespace, output: Output, last: Setup | None) -> None:
        self._screen, self._args, self._output = screen, args, output
        self._choices: queue.SimpleQueue[ChosenTable] = queue.SimpleQueue()
        self._devices: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self.device: str | None = args.device
        self._microphone: Microphone | None = Microphone(self.device, output)
        self._level_db, self._trouble, self._tries = -140.0, "", 0
        self._shown: dict[str, Any] = {}
        self._inputs = {
            str(number): found["name"]
            for number, found in enumerate(sound_system().query_devices())
            if found["max_input_channels"]
        }
        if self.device is not None and self.device not in self._inputs:  # part of a name
            self._inputs[self.device] = self._microphone.name
        self._saved, summary = (None, None) if args.record else _saved_game()
        form = suggested(args, last)
        screen.handlers = {"start": self._start, "resume": self._resume, "device": self._device}
        screen.publish(
            "view",
            {
                "phase": "setup",
                "form": {key: getattr(form, key) for key in REMEMBERED},
                "roll_call": args.roll_call,
                "most_players": MOST_PLAYERS,
                "microphones": [{"id": key, "name": name} for key, name in self._inputs.items()],
                "saved": summary,
            },
        )

    def poll(self) -> ChosenTable | None:
        """Takes about as long as a block of sound."""
        while not self._devices.empty():
            self._switch(self._devices.get())
        microphone = self._microphone
        if microphone:
            sound = microphone.read().sound
            self._level_db = max(level_db(sound), self._level_db - 40 * len(sound) / RATE)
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
        for key in form.keys() - set(REMEMBERED):
            raise InputError(f"the form has no {key[:40]!r}")
        chosen = setup.load(self._args.setup, setup_flags(self._args) | form)
        self._choices.put(ChosenTable(chosen, roll_call=roll_call))

    def _resume(self, body: bytes) -> None:
        if self._saved is None:
            raise InputError("there is no saved game to resume")
        self._choices.put(ChosenTable(Setup(), resume=self._saved))


def _saved_game() -> tuple[Path | None, list[dict[str, Any]] | None]:
    """The last game and its score, if it can be carried on."""
    try:
        path = journal.latest()
        table = journal.restore(path)[0] if path else None
    except (InputError, OSError):
        return None, None
    if table is None or table.winners or (table.options.game != "full" and not table.round):
        return None, None
    return path, [{"name": name, "cards": held} for name, held in table.cards.items()]
