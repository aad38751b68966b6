"""The referee's latest lines."""

import re
from collections import deque
from dataclasses import dataclass

from referee.app.session import Said
from referee.game.state import Table
from referee.rules.wording import templates
from referee.screen.view.spoilers import hidden_round, secrets, veil

KEPT = 8  # the winners and their awards are the longest run of lines
QUOTING = re.compile(r"\{(heard|why|answer|story)\}")  # a line that may repeat a player's words


@dataclass(frozen=True)
class Caption:
    text: str
    quoting: bool  # it may repeat a player's words
    veiled: str | None  # as first shown during a round; None if it was said outside one

    def during(self, table: Table) -> str | None:
        """Veiled again, since what was the latest answer may by now be an earlier one."""
        return veil(self.veiled, secrets(table)) if self.quoting and self.veiled else self.veiled


class Captions:
    def __init__(self) -> None:
        self._lines: deque[Caption] = deque(maxlen=KEPT)
        self.spoken = False  # the lines so far, so the next ones take their place

    def add(self, said: Said, table: Table) -> None:
        if self.spoken:
            self.clear()
        quoting = bool(QUOTING.search(templates().get(said.key, "")))
        veiled = veil(said.text, secrets(table)) if quoting else said.text
        self._lines.append(Caption(said.text, quoting, veiled if hidden_round(table) else None))

    def clear(self) -> None:
        self._lines.clear()
        self.spoken = False

    def shown(self, table: Table) -> list[str]:
        hiding = hidden_round(table)
        return [text for one in self._lines if (text := one.during(table) if hiding else one.text)]
