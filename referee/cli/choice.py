"""What the table chose before the game. The last table is remembered."""

import time
from argparse import Namespace
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import asdict

from referee.cli import report
from referee.cli.arguments import setup_flags
from referee.files import InputError, home
from referee.game.state import Table
from referee.storage import journal, setup
from referee.storage.setup import Setup

# What the set-up page asks, and is filled in with next time.
REMEMBERED = ("players", "children", "mode", "banned", "rules", "turn_seconds", "strictness",
              "doubles", "deal", "wait_for_call", "plain", "no_hints")  # fmt: skip
UNNAMED = ["?1", "?2"]  # lets everything else be checked before anybody is asked


@dataclass
class ChosenTable:
    setup: Setup
    device: str | None = None
    roll_call: bool = False
    resume: Path | None = None  # a saved game
    renamed: dict[str, str] = field(default_factory=dict)  # each name on the page, as it now reads
    back: bool = False  # to the game that has just ended, with nothing changed


def last_table() -> Setup | None:
    path = home() / "last-table.toml"
    try:
        return setup.load(path, {}) if path.is_file() else None
    except InputError as error:
        report.complain(f"ignoring the last table: {error}")
        return None


def remember(chosen: Setup) -> None:
    with suppress(OSError, InputError):  # a convenience, and a full disk is reported in play
        kept = Setup(**{key: getattr(chosen, key) for key in REMEMBERED})
        setup.save(home() / "last-table.toml", kept)


def suggested(args: Namespace, last: Setup | None) -> Setup:
    """The last table, but for what the command line says."""
    usual = {key: getattr(last, key) for key in REMEMBERED} if last else {"players": UNNAMED}
    form = setup.load(args.setup, setup_flags(args), usual)
    form.players = form.players if last else []
    return form


def as_it_stands(table: Table) -> Setup:
    """With whoever has joined or left, and the Moose Rules that are now in play."""
    chosen = Setup(**asdict(table.options))
    chosen.players = table.names
    chosen.children = [seat.name for seat in table.seats if seat.child]
    chosen.banned = [rule.text for rule in table.moose_rules if rule.heard]
    chosen.rules = [rule.text for rule in table.moose_rules if not rule.heard]
    return chosen


def saved_games() -> list[str]:
    """A line for each unfinished game, under the number that `--resume` takes."""
    lines = []
    for number, (path, table) in enumerate(journal.unfinished().items(), 1):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        score = ", ".join(f"{name} {held}" for name, held in table.cards.items())
        lines.append(report.printable(f"{number:3}  {when}  {score}"))
    return lines


def _saved_game(which: str) -> Path:
    if which == "last":
        newer: list[InputError] = []
        if not (saved := journal.latest(newer.append)):
            raise newer[0] if newer else InputError("there is no saved game to resume")
        for error in newer:
            report.complain(error)
        return saved
    if not which.isdecimal():
        return Path(which)
    numbered = {str(number): path for number, path in enumerate(journal.unfinished(), 1)}
    if which not in numbered:
        raise InputError(f"there is no saved game {which}; `referee play --saved` lists them")
    return numbered[which]


def from_arguments(args: Namespace) -> ChosenTable | None:
    """None, if the command line does not say who plays."""
    if args.resume:
        return ChosenTable(Setup(), args.device, args.roll_call, _saved_game(args.resume))
    chosen = setup.load(args.setup, setup_flags(args), {"players": UNNAMED})
    return None if chosen.players == UNNAMED else ChosenTable(chosen, args.device, args.roll_call)
