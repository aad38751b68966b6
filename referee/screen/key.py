"""The key that lets a tab left open give orders to the next run, whose token it cannot know."""

import secrets
from contextlib import suppress
from typing import Literal

import msgspec

from referee.files import InputError, home, read_text, write_atomically


class Stored(msgspec.Struct):
    format: Literal[1]
    key: str


def lasting_key() -> str:
    """A file that cannot be read or written only means a key for this run."""
    path, key = home() / "screen-key.json", secrets.token_urlsafe(16)
    with suppress(InputError, msgspec.DecodeError):
        if path.exists():
            return msgspec.json.decode(read_text(path), type=Stored).key or key
        write_atomically(path, msgspec.json.encode(Stored(1, key)))
    return key
