"""Reading and writing the files that people edit, and where their own files live."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

MAX_TEXT_BYTES = 16 * 1024 * 1024  # far above any script or lexicon; stops a recording being read
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
PASTED_CODES = bytes.maketrans(b"\x1b\x1a", b"  ")  # a colour or a Ctrl-Z does not make it binary


class InputError(Exception):
    """Input that cannot be used. The message is one line that names the file and the cause."""


def cause(error: Exception) -> str:
    """Without an OSError's number and path."""
    return getattr(error, "strerror", None) or str(error)


def read_text(path: Path | str, most_bytes: int = MAX_TEXT_BYTES) -> str:
    """The text of a file, whichever editor saved it, with "\\n" ending its lines."""
    try:
        if Path(path).is_dir():  # Windows would report a lack of permission
            raise InputError(f"{path}: is a folder, not a file")
        with open(path, "rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if len(data) > most_bytes:
        raise InputError(
            f"{path}: too large for a text file of its kind (over {most_bytes >> 20} MB)"
        )
    return decode_text(data, str(path))


def decode_text(data: bytes, source: str) -> str:
    """Bytes in one of `ENCODINGS` as text. `source` names them in an error.

    UTF-16 of under five characters needs its byte order mark.
    """
    import chardet  # slow to import, and most commands read no file of the user's

    encoding = chardet.detect(
        data.translate(PASTED_CODES), include_encodings=ENCODINGS, max_bytes=MAX_TEXT_BYTES
    )["encoding"]
    with suppress(UnicodeDecodeError):
        if encoding and not CONTROL_CHARACTERS.search(text := data.decode(encoding)):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{source}: not a text file")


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
