"""Each folder imports only what the design allows it."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

import referee
from referee.terms import CardKey

PACKAGE = Path(referee.__file__).parent
SHARED = "events terms files optional"
RULES = "game decide rounds cards commands rules"
# Beside itself and the shared files. docs/architecture.md lists them in the same order.
MAY_IMPORT = {
    "models": "",
    "words": "models",
    "audio": "",
    "speakers": "audio",
    "recognition": "models words.text audio speakers",
    "game": "words",
    "decide": "words game",
    "rounds": "words game decide",
    "cards": "words game decide rounds",
    "commands": "words game decide rounds cards",
    "rules": f"words {RULES}",
    "speech": "models words.sounds.espeak audio",
    "devices": "audio speech",
    "storage": "words audio speakers game cards",
    "app": f"words audio speakers recognition {RULES} speech devices storage",
    "screen": f"words {RULES} app",
}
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


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_its_share(folder):
    allowed = tuple(f"referee.{one}." for one in f"{folder} {SHARED} {MAY_IMPORT[folder]}".split())
    used = {
        (path.relative_to(PACKAGE).as_posix(), name)
        for path in (PACKAGE / folder).rglob("*.py")
        for name in imports(path)
        if name.startswith("referee.")
    }
    assert used and [one for one in used if not f"{one[1]}.".startswith(allowed)] == []


def test_every_folder_has_its_place_after_those_that_it_imports():
    order = [*MAY_IMPORT, "cli"]
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == {*order}
    for place, shares in enumerate(MAY_IMPORT.values()):
        assert {one.partition(".")[0] for one in shares.split()} <= {*order[: place + 1]}
    page = (PACKAGE.parent / "docs/architecture.md").read_text("utf-8")
    assert re.findall(r"^\| `(\w+)/` \|", page, re.MULTILINE) == order


def test_no_two_classes_share_a_name():
    folders = (PACKAGE.parent / one for one in ("referee", "training", "benchmarks", "scripts"))
    found = (node for folder in folders for path in folder.rglob("*.py") for node in nodes(path))
    names = Counter(node.name for node in found if isinstance(node, ast.ClassDef))
    assert names["Table"] == 1 and [name for name, count in names.items() if count > 1] == []


def test_no_listener_has_the_means_to_change_the_table():
    names = {name for path in (PACKAGE / "rules/listeners").rglob("*.py") for name in imports(path)}
    assert "referee.decide.reading.Listening" in names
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
    paths = [path for part in RULES.split() for path in (PACKAGE / part).rglob("*.py")]
    assert {name.split(".")[0] for path in paths for name in imports(path)} - PURE == {"referee"}
    names = {node.id for path in paths for node in nodes(path) if isinstance(node, ast.Name)}
    assert names & {"open", "print", "input", "__import__"} == set()
