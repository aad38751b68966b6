"""The game in a terminal: a transcript, and below it whose turn it is, the clock and the level."""

from collections.abc import Iterator
from contextlib import contextmanager

import rich.live
from rich.console import Console
from rich.text import Text

from referee.app.live import Live
from referee.app.session import Announcement
from referee.cards import deck
from referee.cli import report
from referee.cli.keys import HELP, Keys
from referee.events import Heard, Ruling
from referee.game.state import Table

METER = 20  # cells, for the 60 dB below full scale
STYLES = {"ok": "green", "doubt": "yellow", "penalty": "bold red"}


class Terminal:
    def __init__(self, live: Live, keys: Keys, explain: bool = False) -> None:
        self._explain = explain
        self._live, self._keys, self._heard = live, keys, ""
        self._console = Console(highlight=False)
        self._panel = rich.live.Live(console=self._console, auto_refresh=False, transient=True)
        self._drawn = ""

    @contextmanager
    def showing(self) -> Iterator[None]:
        self._live.session.subscribers.append(self._print)
        if not self._console.is_terminal:
            yield
            return
        self._console.print(Text(HELP, "dim"))
        self._live.on_refresh.append(self._refresh)
        with self._panel:
            yield

    def _print(self, announcement: Announcement) -> None:
        if isinstance(announcement, Heard):
            if not announcement.overlapped:  # that is mostly what is left of the referee's voice
                self._heard = announcement.text or "(noise)"
        elif text := report.as_text(announcement, self._explain):
            style = STYLES[announcement.verdict] if isinstance(announcement, Ruling) else ""
            self._console.print(Text(text, style), soft_wrap=True)

    def _refresh(self) -> None:
        live, table = self._live, self._live.session.table
        cells = round(METER * min(max(live.level_db / 60 + 1, 0), 1))
        masters = [
            f"{card.title}: {one.player}"
            for card in deck.masters()
            if (one := table.master(card.key))
        ]
        rows = [
            turn_line(table),
            score_line(table),
            " · ".join(masters + [f"Rule: {rule.text}" for rule in table.moose_rules]),
            f"[{'#' * cells:{METER}}] {live.status:10} heard: {self._heard}",
            *self._key_rows(),
        ]
        drawn = "\n" + "\n".join(report.printable(row) for row in rows if row)
        if drawn != self._drawn:
            self._drawn = drawn
            self._panel.update(Text(drawn, "bold"), refresh=True)

    def _key_rows(self) -> list[str]:
        if self._keys.typing is not None:
            return [f"> {self._keys.typing}_"]
        return HELP.splitlines() if self._keys.wants_help else ["? shows the keys"]


def score_line(table: Table) -> str:
    return " · ".join(
        f"{seat}. {name} {held}{'' if name in table.present else ' (not playing)'}"
        for seat, (name, held) in enumerate(table.cards.items(), 1)
    )


def turn_line(table: Table) -> str:
    round_ = table.round
    parts = [f"{table.or_next(table.drawer)} draws"] if table.options.game == "full" else []
    if table.winners:
        parts = [f"Won by {' and '.join(table.winners)}"]
    elif round_:
        card, activity = deck.card(round_.card), deck.activity_of(table, round_)
        title, letter = card.title, activity.letter if activity else ""
        turn = f"{round_.player}'s turn" if card.has_turns else ""
        left = f"{max(0.0, round_.clock.deadline - table.now):.0f} s" if round_.clock else ""
        parts = [title, round_.topic, letter and f"letter {letter}", turn, left]
    for held in deck.masters():
        if (one := table.master(held.key)) and one.partner and (one.word or one.clock):
            left = f" {max(0.0, one.clock.deadline - table.now):.1f} s" if one.clock else ""
            parts.append(f"{one.partner} {held.partner_does} {one.word}".rstrip() + left)
    return " · ".join(part for part in parts if part)
