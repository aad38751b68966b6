"""Reading and writing the files that people edit, and where their own files live."""

import codecs
import contextlib
import os
import re
import tempfile
from pathlib import Path

import platformdirs

MAX_TEXT_BYTES = 16 * 1024 * 1024  # far above any script or lexicon; stops a recording being read
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class InputError(Exception):
    """Input that cannot be used. The message is one line that names the file and the cause."""


def read_text(path: Path | str) -> str:
    """The text of a file, whichever editor saved it, with "\\n" ending its lines."""
    try:
        if Path(path).is_dir():  # Windows would report a lack of permission
            raise InputError(f"{path}: is a folder, not a file")
        with open(path, "rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{path}: too large for a text file (over {MAX_TEXT_BYTES >> 20} MB)")
    return decode_text(data, str(path))


def decode_text(data: bytes, source: str) -> str:
    """Bytes in UTF-8, UTF-16 or Windows-1252 as text. `source` names them in an error."""
    for encoding in _likely_encodings(data):
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if not CONTROL_CHARACTERS.search(text):
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{source}: not a text file")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    # Unmarked UTF-16 gives itself away: every other byte of Latin text is zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:
        return ("utf-16-le",) if odd > even else ("utf-16-be",)
    return ("utf-8-sig", "cp1252")


def home() -> Path:
    """The user's own folder. It need not exist yet."""
    chosen = os.environ.get("REFEREE_HOME")
    return Path(chosen or platformdirs.user_data_dir("moose-referee")).expanduser()


def write_atomically(path: Path | str, data: bytes | str) -> None:
    """Replace a file so that a crash leaves the old content or the new, never half of it."""
    path = Path(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data.encode("utf-8") if isinstance(data, str) else data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from None
