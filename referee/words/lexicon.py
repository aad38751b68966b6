"""Where the lexicon files are, and the syntax that they all share (docs/lexicons.md)."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar, cast

from referee.files import InputError, home, read_text, write_atomically
from referee.words.text import visible

FORMAT = 1
REMEMBERED = "remembered.txt"  # in each of the user's folders, what the table has accepted
KEY = re.compile(r"([A-Za-z]+)\s*:(.*)")
SYNTAX_SIGNS = re.compile(r"[\[\]:,=#\x00-\x1f]")

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the lexicons inside the package, a checkout beside it.
BUILT_IN = (_PACKAGE if (_PACKAGE / "lexicons").is_dir() else _PACKAGE.parent) / "lexicons"

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Row(NamedTuple):
    """A line that says something. `key` is "[" for a heading and empty for a line of entries."""

    path: Path
    number: int
    key: str
    text: str

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.path}, line {self.number}: {cause}")


def user_folder() -> Path:
    """The user's own lexicons, laid out like the built-in ones."""
    return home() / "lexicons"


def user_files(kind: str) -> list[Path]:
    """The user's files of categories, names or pronunciations."""
    single = user_folder() / f"{kind}.txt"
    return [single] * single.exists() + text_files(user_folder() / kind)


def text_files(folder: Path) -> list[Path]:
    """The lexicon files in a folder, without the hidden copies that editors and macOS leave."""
    paths = sorted(folder.glob("*"))
    return [path for path in paths if path.suffix.lower() == ".txt" and path.name[0] not in ".~"]


def cached(
    *kinds: str, size: int = 1
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Cache a function for as long as the user's lexicons of these kinds stay the same."""

    def decorate(function: Callable[..., Result]) -> Callable[Arguments, Result]:
        @lru_cache(maxsize=size)
        def compute(_edition: int, /, *arguments: object, **named: object) -> Result:
            return function(*arguments, **named)

        @wraps(function)
        def look_up(*arguments: object, **named: object) -> Result:
            return compute(_edition(os.environ.get("REFEREE_HOME"), kinds), *arguments, **named)

        return cast("Callable[Arguments, Result]", look_up)

    return decorate


def reload() -> None:
    """Notice changes to the user's lexicons. They are otherwise read once."""
    _edition.cache_clear()


@cache
def _edition(_home: str | None, kinds: tuple[str, ...]) -> int:
    paths = [path for kind in kinds for path in user_files(kind) if path.is_file()]
    return hash(tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths))


def read_lines(path: Path) -> Iterator[Row]:
    """The lines of a lexicon, without comments, once its format has been checked."""
    whole = path.read_text("utf-8") if path.is_relative_to(BUILT_IN) else visible(read_text(path))
    for number, written in enumerate(whole.split("\n"), start=1):
        text = written.partition("#")[0].strip()
        if not text:
            continue
        line = Row(path, number, "", text)
        if text.startswith("["):
            if not text.endswith("]") or not any(sign.isalnum() for sign in text):
                raise line.error("a heading is a title in brackets, like [fruit]")
            line = Row(path, number, "[", " ".join(text[1:-1].split()))
        elif keyed := KEY.fullmatch(text):
            line = Row(path, number, keyed[1].lower(), keyed[2].strip())
        if line.key == "format":
            _check_format(line)
        else:
            yield line


def _check_format(line: Row) -> None:
    if not re.fullmatch(r"[0-9]{1,6}", line.text):
        raise line.error(f"the format must be a whole number, like 'format: {FORMAT}'")
    if int(line.text) > FORMAT:
        raise line.error(
            f"format {line.text} needs a newer referee; this one reads format {FORMAT}"
        )


def entries(line: Row) -> list[tuple[str, ...]]:
    """The comma-separated entries of a line, each with the aliases that "=" gives it."""
    if any(sign in line.text for sign in "[]:"):
        raise line.error("an entry cannot hold a colon or a square bracket")
    found = []
    for entry in line.text.split(","):
        forms = tuple(map(str.strip, entry.split("=")))
        if all(forms):
            found.append(forms)
        elif len(forms) > 1:
            raise line.error("'=' needs a name on both sides")
    return found


def as_entry(text: str) -> str:
    """A text without the signs that mean something in a lexicon."""
    return " ".join(SYNTAX_SIGNS.sub(" ", text).split()).strip(" .!?")


def append_remembered(kind: str, heading: str, entry: str, includes: Sequence[str] = ()) -> None:
    """Add an entry under a heading of the user's file of accepted answers, keeping their edits."""
    path = user_folder() / kind / REMEMBERED
    fresh = f"# Answers that your table accepted. Edit or delete them freely.\nformat: {FORMAT}"
    lines = (read_text(path) if path.exists() else fresh).rstrip("\n").split("\n")
    if f"[{heading}]" not in lines:
        lines += ["", f"[{heading}]"] + [f"includes: {', '.join(includes)}"] * bool(includes)
    lines.insert(lines.index(f"[{heading}]") + 1, entry)
    write_atomically(path, "\n".join(lines) + "\n")
    reload()


def remove_remembered(kind: str, heading: str, entry: str) -> None:
    """Undo `append_remembered`. A heading goes with its last entry, so no list is left empty."""
    path = user_folder() / kind / REMEMBERED
    lines = read_text(path).rstrip("\n").split("\n") if path.exists() else []
    if f"[{heading}]" not in lines:
        return
    start = lines.index(f"[{heading}]")
    end = next((at for at in range(start + 1, len(lines)) if lines[at][:1] == "["), len(lines))
    section = lines[start:end]
    if not entry or entry not in section:
        return
    section.remove(entry)
    if all(not line or line.startswith("includes:") for line in section[1:]):
        section = []
    write_atomically(path, "\n".join(lines[:start] + section + lines[end:]).rstrip("\n") + "\n")
    reload()
