"""What is a command, and what the referee has words for."""

import ast
from pathlib import Path

import pytest
from msgspec.structs import astuple

import referee
from referee.cards import deck
from referee.commands.parser import grammar, wake_word
from referee.commands.registry import specs
from referee.events import Line, Reason
from referee.game.state import DoubtKind
from referee.rules.wording import UNSURE, templates, words_for

PACKAGE = Path(referee.__file__).parent
ROWS = (Path(__file__).parent / "data/wordings.tsv").read_text("utf-8").splitlines()[1:]
SPEAKS = {"say", "line", "Line", "ask_for", "offer"}
# Keys that are put together from a card's name.
OF_CARDS = {
    *(f"how_{card.key}" for card in deck.drawable()),
    *(f"drew_{card.key}" for card in deck.drawable() if card.key != "bomb"),
    *("choose_echo", "choose_copy_cat"),
}


@pytest.mark.parametrize("row", ROWS)
def test_wording(row):
    said, _, expected = row.partition("\t")
    rest = wake_word.after_wake_word(said)
    command = grammar.parse(rest, ["Ann", "Bob", "Cleo", "Dev"]) if rest else None
    command = command and grammar.as_written(command, said)
    assert " ".join(filter(None, astuple(command) if command else ())) == expected


@pytest.mark.parametrize("spec", specs().values(), ids=list(specs()))
def test_a_commands_examples_mean_it(spec):
    assert bool(spec.examples) == bool(spec.wordings)
    for example in spec.examples:
        said = wake_word.after_wake_word(f"referee {example}")
        assert grammar.parse(said, ["Ann", "Bob", "Cleo", "Dev"]).verb is spec.verb, example


def nodes(folder):
    for path in folder.rglob("*.py"):
        if path.name != "wording.py" and "words" not in path.relative_to(PACKAGE).parts:
            yield from ast.walk(ast.parse(path.read_text("utf-8")))


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) | literals(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) else set()


def test_every_line_has_wording():
    keys = OF_CARDS | {*DoubtKind, Reason.TIMEOUT, Reason.NOT_FULL_NAME}
    for node in nodes(PACKAGE):
        if isinstance(node, ast.Call) and node.args:
            if getattr(node.func, "attr", getattr(node.func, "id", "")) in SPEAKS:
                keys |= literals(node.args[0])
        elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "key":
            keys |= literals(node.value)
    assert keys - templates().keys() == set()


def test_no_wording_is_unused():
    found = list(nodes(PACKAGE))
    pairs = (
        pair
        for n in found
        if isinstance(n, ast.Dict)
        for pair in zip(n.keys, n.values, strict=True)
    )
    defined = {key for key, words in pairs if isinstance(words, ast.Constant)}
    used = {n.value for n in found if isinstance(n, ast.Constant) and n not in defined}
    assert {*templates(), *UNSURE} - used - OF_CARDS == set()


def test_a_penalty_names_the_player_and_the_reason():
    facts = {"player": "Bob", "why": "repeat", "first": "Ann", "answer": "apple"}
    assert words_for(Line("penalty", facts)) == "Penalty, Bob. Ann already said apple."
