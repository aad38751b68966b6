"""Each package imports only what the design allows it."""

import ast
from pathlib import Path

import pytest

import referee

PACKAGE = Path(referee.__file__).parent
SHARED = ("referee.events", "referee.audio", "referee.files")
MAY_IMPORT = {
    "words": ("referee.files",),
    "rules": ("referee.events", "referee.words"),
    "hearing": SHARED,
    "speaking": SHARED,
    "screen": SHARED,
}
ALSO = {"hearing/vosk.py": ("referee.words.text",)}
# None of these has I/O, a clock or a thread. `random` is only ever seeded.
PURE = {
    *("collections", "dataclasses", "difflib", "enum", "functools", "itertools", "math"),
    *("msgspec", "random", "rapidfuzz", "re", "statistics", "typing"),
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
        allowed = (f"referee.{room}", *MAY_IMPORT[room], *ALSO.get(file, ()))
        own = (name for name in imports(path) if name.startswith("referee."))
        strays += [(file, name) for name in own if not name.startswith(allowed)]
    assert strays == []


def test_the_rules_have_no_io_clock_or_thread():
    paths = list((PACKAGE / "rules").rglob("*.py"))
    assert {name.split(".")[0] for path in paths for name in imports(path)} - PURE == {"referee"}
    names = {node.id for path in paths for node in nodes(path) if isinstance(node, ast.Name)}
    assert names & {"open", "print", "input", "__import__"} == set()
