"""Each package imports only what the design allows it."""

import ast
from pathlib import Path

import pytest

import referee
from referee.terms import CardKey

PACKAGE = Path(referee.__file__).parent
SHARED = ("events", "terms", "audio", "files", "optional", "models")
MAY_IMPORT = {
    "words": ("files", "models"),
    "game": ("events", "terms", "words"),
    "decide": ("events", "terms", "words", "game"),
    "rules": ("events", "terms", "words", "game", "decide"),
    "hearing": (*SHARED, "words.text"),
    "speaking": (*SHARED, "words.sounds.espeak"),
    "devices": ("audio", "files", "speaking"),
    "screen": SHARED,
    "stored": (*SHARED, "words", "game", "rules", "hearing"),
    "play": (
        *SHARED,
        "words",
        "game",
        "rules",
        "wording",
        "hearing",
        "speaking",
        "devices",
        "screen",
        "stored",
    ),
}
# Each part of the rules imports only from itself and from those before it.
LAYERS = ("reading", "command", "rounds", "cards", "commands", "listeners")
# None of these has I/O, a clock or a thread. `random` is only ever seeded, and `pkgutil` only
# finds the cards and the commands.
PURE = {
    *("collections", "dataclasses", "difflib", "enum", "functools", "itertools", "math"),
    *("importlib", "msgspec", "pkgutil", "random", "rapidfuzz", "re", "statistics", "typing"),
    "tomllib",  # for the fitted weights
}


def nodes(path):
    return ast.walk(ast.parse(path.read_text("utf-8")))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "referee.relative" if node.level else node.module
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("room", MAY_IMPORT)
def test_a_package_imports_only_its_share(room):
    strays = []
    for path in (PACKAGE / room).rglob("*.py"):
        file = path.relative_to(PACKAGE).as_posix()
        allowed = tuple(f"referee.{part}." for part in (room, *MAY_IMPORT[room]))
        own = (name for name in imports(path) if name.startswith("referee."))
        strays += [(file, name) for name in own if not f"{name}.".startswith(allowed)]
    assert strays == []


@pytest.mark.parametrize("layer", LAYERS)
def test_a_part_of_the_rules_imports_only_earlier_parts(layer):
    folder = PACKAGE / "rules" / layer
    paths = list(folder.rglob("*.py")) if folder.is_dir() else [folder.with_suffix(".py")]
    names = (name for path in paths for name in imports(path))
    used = {name.split(".")[2] for name in names if name.startswith("referee.rules.")}
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_no_listener_has_the_means_to_change_the_table():
    names = {name for path in (PACKAGE / "rules/listeners").rglob("*.py") for name in imports(path)}
    assert "referee.rules.reading.Listening" in names
    assert not any(name.startswith("referee.game.step") for name in names)


def test_only_cards_and_commands_name_a_card():
    naming = {
        path.parent.name
        for path in PACKAGE.rglob("*.py")
        for node in nodes(path)
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "CardKey"
        if CardKey.__members__.get(node.attr)
    }
    assert naming == {"cards", "commands"}


def test_the_rules_have_no_io_clock_or_thread():
    paths = [
        path for part in ("game", "decide", "rules") for path in (PACKAGE / part).rglob("*.py")
    ]
    assert {name.split(".")[0] for path in paths for name in imports(path)} - PURE == {"referee"}
    names = {node.id for path in paths for node in nodes(path) if isinstance(node, ast.Name)}
    assert names & {"open", "print", "input", "__import__"} == set()
