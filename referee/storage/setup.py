"""The set-up file: who plays what, and for a fixture, what should be ruled."""

import difflib
import math
import re
import tomllib
from pathlib import Path
from typing import Any, get_args, get_type_hints

import msgspec
import tomli_w
from msgspec import Struct

from referee.cards import deck
from referee.events import Command, Reason, Span
from referee.files import InputError, read_text, write_atomically
from referee.game.state import FEWEST_PLAYERS, LONGEST_NAME, MOST_PLAYERS, Options
from referee.words.text import CONTROLS, plain

FORMAT = 1
LONGEST_TEXT = 200  # characters of a topic or a rule
LARGEST_FILE = 1 << 20  # bytes; a recorded game's holds some 10,000 keys and clicks
MOST_RULES = 100  # of each kind; the rulebook allows two
SEEDS = range(-(2**63), 2**64)  # what the state's encoding holds
# tomllib needs time and memory with the square of a key's parts. No key here has more than three.
MOST_KEY_PARTS = 8
KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
DEEP_KEY = re.compile(rf"(?m)(?:^|[\[{{,])(?:[ \t]*+{KEY_PART}[ \t]*+\.){{{MOST_KEY_PARTS}}}")
GAME_NAMES = {card.title.lower(): card.key.value for card in deck.drawable()}
STRAIGHT = str.maketrans("“”„‘’\u00a0", '"""\'\' ')


class Expected(Struct, forbid_unknown_fields=True):
    player: str
    reason: Reason


class Keyed(Struct):
    """A key or a click during a recorded game."""

    at: float
    command: Command


class Setup(Options, kw_only=True):
    format: int = FORMAT
    voices: dict[str, str] = {}  # a sample of each, relative to this file
    expect: list[Expected] | None = None
    answers: list[str] | None = None
    recorded: bool = False  # by `play --record`: the second channel is the referee's voice
    keyed: list[Keyed] = []
    held: list[Span] = []  # the table screen stopped the clocks

    @property
    def options(self) -> Options:
        return Options(**{name: getattr(self, name) for name in Options.__struct_fields__})


def load(path: Path | None, flags: dict[str, Any], defaults: dict[str, Any] | None = None) -> Setup:
    """Flags override the file, and the file the defaults."""
    given = _parse(path) if path else {}
    flags = {key: value for key, value in flags.items() if value is not None}
    setup = build({**(defaults or {}), **given, **flags}, str(path) if path else "")
    folder = path.parent if path else Path()
    setup.voices = {
        name: str(folder / sample.replace("\\", "/")) for name, sample in setup.voices.items()
    }
    return setup


def build(values: dict[str, Any], source: str = "") -> Setup:
    try:
        setup = msgspec.convert(_tidy(values), Setup, strict=False)
        _check(setup)
        msgspec.msgpack.encode(setup)
    except UnicodeError as error:
        cause = "a name or a word is not valid Unicode"
        raise InputError(f"{source}: {cause}" if source else cause) from error
    except (msgspec.ValidationError, InputError) as error:
        cause = str(error).replace("`$.", "`")
        raise InputError(f"{source}: {cause}" if source else cause) from error
    return setup


def save(path: Path, setup: Setup) -> None:
    """Only what differs from the defaults, after the format version."""
    usual, values = msgspec.to_builtins(Setup()), msgspec.to_builtins(setup)
    chosen = {key: _without_nulls(value) for key, value in values.items() if value != usual[key]}
    write_atomically(path, tomli_w.dumps({"format": FORMAT, **chosen}))


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [_without_nulls(inner) for inner in value] if isinstance(value, list) else value


def _parse(path: Path) -> dict[str, Any]:
    text = read_text(path, LARGEST_FILE)
    try:
        try:
            written = _toml(text)
        except tomllib.TOMLDecodeError:
            written = _toml(_as_toml(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}") from error
    values: dict[str, Any] = {}
    for key, value in written.items():
        if key.lower() in values:
            raise InputError(f"{path}: the key {key.lower()!r} is given twice")
        values[key.lower()] = value
    return values


def _toml(text: str) -> dict[str, Any]:
    if DEEP_KEY.search(text):
        raise ValueError(f"a key has more than the limit of {MOST_KEY_PARTS} parts")
    return tomllib.loads(text)


def _as_toml(text: str) -> str:
    """Undo the habits of word processors, of other countries and of pasting from a web page."""
    text = re.sub(r"(?m)^```\w*$", "", text.translate(STRAIGHT))
    text = re.sub(r"(?m)(= *\d+),(\d+\s*(?:#.*)?)$", r"\1.\2", text)
    return re.sub(r"(?i)= *(true|false)\b", lambda match: f"= {match[1].lower()}", text)


def _suggest(word: str, choices: Any) -> str:
    near = difflib.get_close_matches(word[:50], choices, 1, 0.5)
    return f"did you mean {near[0]!r}?" if near else f"use one of {', '.join(choices)}"


def _tidy(values: dict[str, Any]) -> dict[str, Any]:
    version = values.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"format {version} is from a newer referee; this one reads up to {FORMAT}")
    tidy, hints = {}, get_type_hints(Setup)
    for key, value in values.items():
        if key not in hints:
            raise InputError(f"unknown key {key[:50]!r}; {_suggest(key, Setup.__struct_fields__)}")
        if key in ("game", "mode", "strictness") and isinstance(value, str):
            value, choices = GAME_NAMES.get(plain(value), plain(value)), get_args(hints[key])
            if value not in choices:
                raise InputError(f"unknown {key} {value[:50]!r}; {_suggest(value, choices)}")
        elif hints[key] == list[str] and isinstance(value, str):
            value = [part for part in value.split(",") if part.strip()]
        elif key == "expect" and isinstance(value, list):
            value = [_tidy_expected(one) if isinstance(one, dict) else one for one in value]
        tidy[key] = value
    return tidy


def _tidy_expected(written: dict[str, Any]) -> dict[str, Any]:
    expected = {key.lower(): value for key, value in written.items()}
    for key in expected.keys() - {"player", "reason"}:
        raise InputError(f"unknown key {key!r} in expect; {_suggest(key, ('player', 'reason'))}")
    reason = re.sub(r"[ -]", "_", str(expected.get("reason", "")).strip().lower())
    if reason not in (reasons := [known.value for known in Reason]):
        raise InputError(f"unknown reason {reason!r} in expect; {_suggest(reason, reasons)}")
    return expected | {"reason": reason}


def _check(setup: Setup) -> None:
    setup.players = [" ".join(name.split()) for name in setup.players]
    by_name: dict[str, str] = {}
    for name in setup.players:
        if len(name) > LONGEST_NAME or not plain(name) or CONTROLS.search(name):
            raise InputError(
                f"the player {name[:50]!r} needs a name of 1 to {LONGEST_NAME} letters"
            )
        if plain(name) in by_name:
            raise InputError(f"duplicate player {name!r}: each needs a name of their own")
        by_name[plain(name)] = name
    if not FEWEST_PLAYERS <= len(by_name) <= MOST_PLAYERS:
        raise InputError(
            f"a table has {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(by_name)}"
        )

    def player(name: str, key: str) -> str:
        if plain(name) not in by_name:
            raise InputError(f"{name!r} in {key} is not one of the players")
        return by_name[plain(name)]

    setup.children = [player(name, "children") for name in setup.children]
    setup.voices = {player(name, "voices"): sample for name, sample in setup.voices.items()}
    for expected in setup.expect or []:
        expected.player = by_name.get(plain(expected.player), expected.player)  # may join later
    if any("\0" in sample for sample in setup.voices.values()):
        raise InputError("a path in voices holds a null character")
    if setup.seed not in SEEDS:
        raise InputError("seed must fit in 64 bits: any number of up to 18 digits does")
    if max(len(setup.banned), len(setup.rules)) > MOST_RULES:
        raise InputError(f"there are more than the limit of {MOST_RULES} Moose Rules")
    for key in setup.keyed:
        if not (math.isfinite(key.at) and math.isfinite(key.command.at or 0)):
            raise InputError("a time in keyed is not a number")
    if not 0 <= setup.turn_seconds <= 3600:
        raise InputError("turn_seconds must be from 0 (no limit) to 3600")
    for text in (setup.topic, *setup.banned, *setup.rules):
        if len(text) > LONGEST_TEXT or (text and not plain(text)):
            raise InputError(f"{text[:50]!r} must be words, at most {LONGEST_TEXT} characters")
    setup.topic = setup.topic.strip()
    setup.banned = [word.strip() for word in setup.banned if word]
