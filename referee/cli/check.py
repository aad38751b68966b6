"""`referee check`: settle questions about words, one line of output for each."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator

from referee.files import MAX_TEXT_BYTES, InputError, decode_text
from referee.words.categories.lookup import find_category, fits
from referee.words.finding import Finding, Fit
from referee.words.names.famous import famous
from referee.words.questions import is_question
from referee.words.repeats import GAMES, repeats
from referee.words.sounds.rhyme import rhymes
from referee.words.text import visible


def _category(topic: str, answer: str) -> Finding:
    return fits(find_category(topic), answer)


def _repeat(game: str, earlier: str, new: str) -> Finding:
    if game.lower() not in GAMES:
        raise _BadQuestionError(f"the game must be one of {', '.join(GAMES)}")
    return repeats(game.lower(), earlier, new)


# For each kind of question, its judge and what its columns are.
KINDS: dict[str, tuple[Callable[..., Finding], tuple[str, ...]]] = {
    "category": (_category, ("topic", "answer")),
    "rhyme": (rhymes, ("word", "word")),
    "repeat": (_repeat, ("game", "earlier answer", "new answer")),
    "name": (famous, ("name",)),
    "question": (is_question, ("sentence",)),
}


class _BadQuestionError(Exception):
    """A question that cannot be put to a judge. The others in a batch are still answered."""


def run(args: Namespace) -> int:
    """Answer the question on the command line, or else each line of standard input."""
    if not args.words:
        return _answer_lines(args.kind)
    try:
        _show(_answer(args.kind, args.words))
    except _BadQuestionError as error:
        raise InputError(f"check {args.kind}: {error}") from error
    return 0


def _answer_lines(kind: str) -> int:
    status = 0
    for number, line in enumerate(_input_lines(), start=1):
        try:
            if not line.strip():
                _show(Finding(Fit.UNSURE, "an empty line"))
            else:
                _show(_answer(kind, line.rstrip("\r\n").split("\t")))
        except _BadQuestionError as error:
            _show(Finding(Fit.UNSURE, str(error)))
            print(f"referee: standard input, line {number}: {error}", file=sys.stderr)
            status = 2
    return status


def _answer(kind: str, columns: list[str]) -> Finding:
    judge, wanted = KINDS[kind]
    if len(wanted) == 1:  # a name or a sentence needs no quotes
        columns = [" ".join(columns)]
    while len(columns) > len(wanted) and not columns[-1].strip():  # spreadsheets pad with tabs
        columns = columns[:-1]
    if len(columns) != len(wanted):
        raise _BadQuestionError(
            f"expected {len(wanted)} parts ({', '.join(wanted)}) but got {len(columns)}; "
            "quote a part of several words, or separate the parts of a line by tabs"
        )
    return judge(*(column.strip() for column in columns))


def _input_lines() -> Iterator[str]:
    """Lines as they arrive, so that a program can ask one question at a time."""
    if not hasattr(sys.stdin, "buffer"):
        yield from sys.stdin or ()
        return
    waiting = b""
    while arrived := sys.stdin.buffer.read1():  # type: ignore[union-attr]
        waiting += arrived
        if len(waiting) > MAX_TEXT_BYTES:
            raise InputError(f"standard input: a line is longer than {MAX_TEXT_BYTES >> 20} MB")
        if waiting.endswith((b"\n", b"\n\0")):  # the second ends a line of UTF-16
            yield from _lines_of(waiting)
            waiting = b""
    yield from _lines_of(waiting) if waiting else ()


def _lines_of(data: bytes) -> list[str]:
    return visible(decode_text(data, "standard input")).removesuffix("\n").split("\n")


def _show(finding: Finding) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    why = " ".join(finding.why.split()).encode(encoding, "replace").decode(encoding)
    print(f"{finding.fit}\t{why}", flush=True)
