"""Vosk, the light engine. It gets no grammar, which would turn every foul into a listed word."""

import json
import math
import os
import ssl
import sys
import urllib.request
import zipfile
import zlib
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path

import numpy as np
import truststore
import vosk
from rich.console import Console
from rich.progress import Progress

from referee import models
from referee.audio import RATE, Samples, silence
from referee.events import Guess, Hint
from referee.files import InputError
from referee.recognition.engines import Engines
from referee.words.text import tokens

ENGLISH = "vosk-model-small-en-us-0.15"
MAKERS_SITE = "https://alphacephei.com/vosk/models"
ALTERNATIVES = 8
TOTAL_CHANCE = 0.7  # its scores are only relative; three in four clear Whisper beams add up to more
GHOSTS = ("the", "huh", "[unk]")  # what it makes of a sound that is no word


def load(model: str | None, second_model: str | None, wait: bool) -> Engines:
    return Engines(Vosk(find_model(model)))


def fetch(model: str | None, second_model: str | None) -> None:
    find_model(model or "fetch")


def find_model(model: str | None) -> Path:
    """A checked folder: given a wrong one, the library fails without saying why."""
    if model == "fetch":
        return models.install(ENGLISH, _fetch)
    folder = Path(model) if model else models.cached(ENGLISH)
    if not model and not folder.is_dir():
        raise InputError(
            "Vosk has no model: give --model FOLDER, or --model fetch for English (40 MB)"
        )
    if folder.is_file():
        advice = "unpack it first" if zipfile.is_zipfile(folder) else "give its folder"
        raise InputError(f"{folder}: a file, not a Vosk model; {advice}")
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    for inner in (folder, *sorted(folder.iterdir())):  # unpacking often adds a level
        if (inner / "am" / "final.mdl").is_file() or (inner / "final.mdl").is_file():
            if sys.platform == "win32" and not str(inner.resolve()).isascii():
                raise InputError(
                    f"{inner}: on Windows, Vosk cannot open a path with accents; move it"
                )
            return inner
    raise InputError(f"{folder}: not a Vosk model (it has no am/final.mdl)")


def _fetch(scratch: Path) -> Path:
    url = f"{os.environ.get('REFEREE_VOSK_SITE', MAKERS_SITE)}/{ENGLISH}.zip"
    print(f"Fetching {ENGLISH}, once.", file=sys.stderr)
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Python may have no certificates
    terminal = Console(stderr=True)
    try:
        with (
            urllib.request.urlopen(url, timeout=30, context=trusted) as reply,
            (scratch / "model.zip").open("wb") as file,
            Progress(console=terminal, disable=not terminal.is_terminal) as progress,
        ):
            bar = progress.add_task(ENGLISH, total=reply.length)
            while part := reply.read(2**16):
                progress.advance(bar, file.write(part))
            if reply.length:  # what is still owed
                raise ConnectionError("the download broke off")
        with zipfile.ZipFile(scratch / "model.zip") as archive:
            archive.extractall(scratch / "model")
    except (OSError, ValueError, HTTPException, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{url}: could not be fetched; try again when online ({error})") from error
    return find_model(str(scratch / "model"))


class Vosk:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-3)  # not even errors: they are raised too
        try:
            self._model = vosk.Model(model_path=str(folder))
        except Exception as error:  # the library raises nothing narrower
            raise InputError(f"{folder}: the Vosk model is damaged ({error})") from error

    def guess(self, sound: Samples, hint: Hint, rivals: Sequence[str] = ()) -> tuple[Guess, ...]:
        """Vosk takes no prompt. Times are the segmenter's, since its own run on after a reset."""
        recogniser = vosk.KaldiRecognizer(self._model, RATE)
        recogniser.SetMaxAlternatives(ALTERNATIVES)
        loud = np.concatenate([sound, silence(0.2)]) * (16_000 / max(np.abs(sound).max(), 1e-9))
        recogniser.AcceptWaveform(loud.astype("<i2").tobytes())
        found = json.loads(recogniser.FinalResult()).get("alternatives") or [{"text": ""}]
        best = max(one.get("confidence", 0.0) for one in found)  # raw log scores
        story = ["the"] if hint.story is not None else []
        expected = tokens(" ".join([hint.word, *hint.listened_for, *rivals, *story]))
        ghosts = set(GHOSTS) - set(expected)
        odds: dict[str, float] = {}
        for one in found:
            text = "" if one["text"].strip() in ghosts else one["text"].strip()
            odds[text] = odds.get(text, 0.0) + math.exp(max(one.get("confidence", 0.0) - best, -30))
        guesses = (
            Guess(text, TOTAL_CHANCE * one / sum(odds.values())) for text, one in odds.items()
        )
        return tuple(sorted(guesses, key=lambda guess: -guess.chance))

    def unknown_words(self, words: Sequence[str]) -> list[str]:
        """Those that it can never hear."""
        find = self._model.vosk_model_find_word
        return [phrase for phrase in words if any(find(word) < 0 for word in tokens(phrase))]
