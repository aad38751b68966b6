"""Which voice speaks, and fetching it."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from referee import models, optional
from referee.files import InputError

SYSTEM = "system"  # pyttsx3, which needs no download
DEFAULT = "en_US-ljspeech-medium"  # of the voices tried, Whisper misheard it least in a room
REPOSITORY = "rhasspy/piper-voices"
PIPER_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")


def chosen(given: str | None) -> str:
    """The system's voice, a Piper voice's name, or its file."""
    name = given or os.environ.get("REFEREE_VOICE") or DEFAULT
    is_file = os.path.isfile(name) and os.path.isfile(f"{name}.json")
    if not (name == SYSTEM or PIPER_NAME.fullmatch(name) or is_file):
        raise InputError(
            f"{name}: not a voice; give {SYSTEM}, a Piper voice such as {DEFAULT}, "
            "or an .onnx file with its .onnx.json beside it"
        )
    return name if optional.has("onnxruntime") else SYSTEM


def model(name: str) -> Path | None:
    """A voice's file, if it has one and that is here."""
    path = models.cached(name) / f"{name}.onnx" if PIPER_NAME.fullmatch(name) else Path(name)
    return path if name != SYSTEM and os.path.isfile(path) else None


def fetch(name: str) -> None:
    if parts := PIPER_NAME.fullmatch(name):
        folder = "/".join(parts.group(2, 1, 3, 4))
        files = f"{folder}/{name}.onnx.json", f"{folder}/{name}.onnx"
        models.install(name, lambda to: models.download(name, REPOSITORY, files, to) / folder)


def fetch_if_possible(name: str) -> None:
    """A game can do without it, so after one failure the default waits for `referee fetch`."""
    failed = models.cached(f"{name}.failed")
    try:
        if name != DEFAULT or not failed.exists():
            fetch(name)
    except InputError as error:
        print(f"referee: the system's voice will speak: {error}", file=sys.stderr)
        with suppress(OSError):
            failed.touch()
