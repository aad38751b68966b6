"""Before the game: who plays, and how. The last table is remembered."""

import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from referee import journal, setup
from referee.cli import report
from referee.cli.arguments import setup_flags
from referee.files import InputError, home
from referee.setup import Setup


@dataclass
class Choice:
    setup: Setup
    device: str | None = None
    roll_call: bool = False
    resume: Path | None = None  # a saved game


def last_table() -> Setup | None:
    path = home() / "last-table.toml"
    try:
        return setup.load(path, {}) if path.is_file() else None
    except InputError as error:
        report.complain(f"ignoring the last table: {error}")
        return None


def remember(chosen: Setup) -> None:
    with suppress(OSError, InputError):  # a convenience, and a full disk is reported in play
        setup.save(
            home() / "last-table.toml", Setup(players=chosen.players, children=chosen.children)
        )


def from_arguments(args: Namespace) -> Choice | None:
    """None, if the command line does not say who plays."""
    if args.resume:
        saved = journal.latest()
        if saved is None:
            raise InputError("there is no saved game to resume")
        return Choice(Setup(), args.device, args.roll_call, saved)
    unnamed = ["?1", "?2"]  # lets everything else be checked before anybody is asked
    chosen = setup.load(args.setup, setup_flags(args), {"players": unnamed})
    return None if chosen.players == unnamed else _with(args, chosen)


def ask(args: Namespace) -> Choice:
    last = last_table()
    usual = ",".join(last.players) if last else ""
    while True:
        hint = f" [{report.printable(usual)}]" if usual else ""
        print(
            f"Who is playing? Names, clockwise, with commas{hint}: ",
            end="",
            file=sys.stderr,
            flush=True,
        )
        typed = sys.stdin.readline()
        if not typed and not usual:
            raise InputError("nobody is playing: give --players Ann,Bob,Cleo")
        children = {"children": last.children} if last and not typed.strip() else {}
        try:
            flags = setup_flags(args) | {"players": typed.strip() or usual}
            return _with(args, setup.load(args.setup, flags, children))
        except InputError as error:
            if not typed:
                raise
            report.complain(error)


def _with(args: Namespace, chosen: Setup) -> Choice:
    remember(chosen)
    return Choice(chosen, args.device, args.roll_call)
