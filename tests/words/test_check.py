"""`referee check`."""

import io

import pytest

from referee.cli import main

Capture = pytest.CaptureFixture[str]


def run(kind: str, words: list[str]) -> int:
    return main(["check", kind, *words])


def verdicts(output: str) -> list[str]:
    return [line.split("\t")[0] for line in output.splitlines()]


@pytest.mark.parametrize(
    ("kind", "words", "verdict"),
    [
        ("category", ["fruit", "kiwi"], "yes"),
        ("rhyme", ["time", "line"], "unsure"),
        ("repeat", ["rhyme", "light", "flight"], "no"),
        ("name", ["Tom", "Hanks"], "yes"),
        ("question", ["is", "it", "my", "turn"], "yes"),
    ],
)
def test_one_question(capsys: Capture, kind: str, words: list[str], verdict: str) -> None:
    assert run(kind, words) == 0
    assert verdicts(capsys.readouterr().out) == [verdict]


@pytest.mark.parametrize(
    ("kind", "words"), [("colour", ["red"]), ("rhyme", ["cat"]), ("repeat", ["golf", "a", "b"])]
)
def test_a_bad_question_is_one_line(capsys: Capture, kind: str, words: list[str]) -> None:
    assert run(kind, words) == 2
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_line_is_answered(
    capsys: Capture, monkeypatch: pytest.MonkeyPatch, encoding: str
) -> None:
    lines = "café\tday\r\n\r\ncat\r\ncat\tdog\t\r\ncat\that"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode(encoding))))
    assert run("rhyme", []) == 2
    out, err = capsys.readouterr()
    assert verdicts(out) == ["yes", "unsure", "unsure", "no", "yes"]
    assert "line 3" in err and err.count("\n") == 1
