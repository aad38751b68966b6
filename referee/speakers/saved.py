"""A voice as a JSON file, and the folder of those that the table has asked to keep."""

import hashlib
import math
import re
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from safetensors.numpy import load_file

from referee import files
from referee.audio import Samples
from referee.files import InputError
from referee.speakers import encoder
from referee.speakers.embedding import SPECTRUM_SIZE, Embedding

FORMAT = 2  # a saved voice means nothing to another encoder, so a new one needs a migration
MIGRATION = Path(__file__).with_name("format1.safetensors")
PRINT_SIZE = 512  # format 1 holds a row from another encoder for each 0.25 s of speech

_Number = Annotated[float, Meta(ge=-2000, le=2000)]
_Print = Annotated[list[_Number], Meta(min_length=PRINT_SIZE, max_length=PRINT_SIZE)]


class _Header(msgspec.Struct):
    format: Annotated[int, Meta(ge=1)]


class _Format1(_Header):
    heard: Annotated[list[_Print], Meta(min_length=8)]


class _Format2(_Header):
    voice: Annotated[list[_Number], Meta(min_length=encoder.SIZE, max_length=encoder.SIZE)]
    spectrum: Annotated[list[_Number], Meta(min_length=SPECTRUM_SIZE, max_length=SPECTRUM_SIZE)]
    pitch: _Number | None  # JSON has null for what is not a number
    level_db: _Number | None
    snr_db: _Number
    seconds: _Number


def write(path: Path, one: Embedding) -> None:
    numbers = one.pitch, one.level_db, one.snr_db, one.seconds
    saved = _Format2(FORMAT, one.voice.tolist(), one.spectrum.tolist(), *numbers)
    files.write_atomically(path, msgspec.json.encode(saved))


def read(path: Path) -> Embedding:
    """A file of format 1 is converted as it is read, and left as it is."""
    text = files.read_text(path)
    try:
        if (number := msgspec.json.decode(text, type=_Header).format) > FORMAT:
            raise InputError(f"{path}: saved by a newer version of the referee")
        if number == 1:
            return migrated(np.array(msgspec.json.decode(text, type=_Format1).heard, np.float32))
        saved = msgspec.json.decode(text, type=_Format2)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: not a saved voice, or damaged") from error
    voice, spectrum = (np.array(part, np.float32) for part in (saved.voice, saved.spectrum))
    pitch, level_db = (math.nan if one is None else one for one in (saved.pitch, saved.level_db))
    return Embedding(voice, spectrum, pitch, level_db, saved.snr_db, saved.seconds, enrolled=True)


def migrated(prints: Samples) -> Embedding:
    """A linear map gives the voice, roughly. `likeness` has learnt how far to trust it."""
    weights = load_file(MIGRATION)
    voice = encoder.times(prints.mean(axis=0), weights["weight"]) + weights["bias"]
    unknown = np.zeros(SPECTRUM_SIZE, np.float32)
    return Embedding(voice, unknown, math.nan, math.nan, 25.0, len(prints) / 4, enrolled=True)


def path_of(name: str) -> Path:
    """Legal on every system. The digest keeps apart names that reduce to the same letters."""
    folded = name.casefold()
    digest = hashlib.sha256(folded.encode(errors="replace")).hexdigest()[:12]
    return _folder() / f"{re.sub('[^a-z0-9]', '', folded)[:24] or 'player'}-{digest}.json"


def forget_all() -> int:
    """Delete every remembered voice, and say how many there were."""
    try:
        saved = list(_folder().glob("*.json"))
        for path in [*saved, *_folder().glob(".*.tmp")]:  # a crash may have left a draft
            path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be deleted ({error.strerror})") from error
    return len(saved)


def _folder() -> Path:
    return files.home() / "voices"
