"""Whisper through CTranslate2: several scored guesses from a short window."""

import math
import os
import re
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from referee import models
from referee.audio import RATE, Samples
from referee.audio.mel import HOP, mel_power
from referee.events import Guess, Hint
from referee.files import InputError
from referee.recognition.engines import Engines, whisper_prompts


@dataclass(frozen=True)
class Tuning:
    window_s: float  # at least; of the usual 30
    margin_s: float  # of silence after the speech, at least
    beam: int
    sentence_beam: int  # a sentence's runners-up differ little, and each costs time at every word
    step: int = 2  # frames; the library keeps a plan in memory for each length that it meets

    def frames(self, speech: int) -> int:
        least, margin = (round(seconds * RATE / HOP) for seconds in (self.window_s, self.margin_s))
        return min(3000, max(least, (speech + margin) // self.step * self.step))


# In a shorter window than these, a published model starts to loop.
PUBLISHED_FIRST, PUBLISHED_SECOND = Tuning(10, 2, 8, 8), Tuning(8, 2, 6, 6)
# The adapters were trained on such margins.
ADAPTED_FIRST, ADAPTED_SECOND = Tuning(0, 0.24, 8, 4, 16), Tuning(0, 0.24, 6, 4, 16)
SENTENCE_S = 1.8  # with the sound that is kept before and after it
TOKENS_PER_S = 6  # faster than anyone speaks; a cap on loops
LONGEST_PROMPT = 60  # tokens
# Left free to write "(laughs)" or "[cough]", Whisper tells noise from words by itself.
NOISE = re.compile(r"[(\[*♪][^)\]*♪]*[)\]*♪]?|<\|.*?\|>")  # or a stray timestamp
WORD = re.compile(r"[\w']+")


class Whisper:
    def __init__(self, folder: Path, second: bool = False, tuning: Tuning | None = None) -> None:
        adapted = models.is_adapted(str(folder))
        usual = (ADAPTED_FIRST, ADAPTED_SECOND) if adapted else (PUBLISHED_FIRST, PUBLISHED_SECOND)
        self._tuning, self._second = tuning or usual[second], second
        threads = int(os.environ.get("REFEREE_THREADS", min(4, os.cpu_count() or 1)))
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder), compute_type="int8", intra_threads=threads
            )
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        except Exception as error:  # both libraries raise bare exceptions
            raise InputError(f"{folder}: not a usable Whisper model ({error})") from error
        language = "<|en|><|transcribe|>" if self._model.is_multilingual else ""
        self._start = self._tokens(f"<|startoftranscript|>{language}")

    def guess(self, sound: Samples, hint: Hint, rivals: Sequence[str] = ()) -> tuple[Guess, ...]:
        """The likeliest texts, with each rival that is not among them scored too."""
        encoded = self._encode(sound)
        start, prompt = self._start, whisper_prompts.prompt(hint, self._second)
        if prompt:
            primer = self._tokens(" " + prompt.replace("<|", ""))[-LONGEST_PROMPT:]
            start = self._tokens("<|startofprev|>") + primer + start
        guesses = self._search(encoded, start, len(sound) / RATE)
        guesses = [Guess("", g.chance) if _parrots(prompt, g.text) else g for g in guesses]
        guesses = [g for g in guesses if not whisper_prompts.parrots_story(hint, g.text)]
        found = {_spelling(guess.text) for guess in guesses}
        missing = [rival for rival in rivals if _spelling(rival) not in found]
        guesses += self._score(encoded, start, missing)
        return tuple(sorted(guesses, key=lambda guess: -guess.chance))

    def unknown_words(self, words: Sequence[str]) -> list[str]:
        return []  # Whisper can spell anything

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _encode(self, sound: Samples) -> Any:
        sound = sound * np.float32(0.5 / max(float(np.abs(sound).max()), 1e-9))
        mel = np.log10(np.maximum(mel_power(sound, self._model.n_mels), 1e-10))[:3000]
        floor = mel.max() - 8
        frames = self._tuning.frames(len(mel))
        if frames == 2 * self._model.n_mels:  # the library would take the encoding for a spectrum
            frames += 2
        window = np.full((1, self._model.n_mels, frames), floor, np.float32)
        window[0, :, : len(mel)] = np.maximum(mel, floor).T
        return self._model.encode(ctranslate2.StorageView.from_array((window + 4) / 4))

    def _search(self, encoded: Any, start: list[int], seconds: float) -> list[Guess]:
        prompt = start + self._tokens("<|notimestamps|>")
        longest = 4 + round(TOKENS_PER_S * seconds)
        beam = self._tuning.beam if seconds < SENTENCE_S else self._tuning.sentence_beam
        result = self._model.generate(
            encoded,
            [prompt],
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=0,
            max_length=longest + max(longest, len(prompt)),  # at most half of this is written
            return_scores=True,
            suppress_tokens=[],
        )[0]
        chances: Counter[str] = Counter()
        texts: dict[str, str] = {}
        for ids, score in zip(result.sequences_ids, result.scores, strict=True):
            text = NOISE.sub("", self._tokenizer.decode(ids)).strip()
            spelling = _spelling(text)
            texts.setdefault(spelling, text if spelling else "")
            chances[spelling] += math.exp(score)  # type: ignore[assignment]
        return [Guess(texts[spelling], chance) for spelling, chance in chances.items()]

    def _score(self, encoded: Any, start: list[int], texts: list[str]) -> list[Guess]:
        if not texts:
            return []
        copies = ctranslate2.StorageView.from_array(np.repeat(np.array(encoded), len(texts), 0))
        # The full stop stands for "and no more", which `align` does not score.
        tokens = [self._tokens(f" {text[:1].upper()}{text[1:]}.") for text in texts]
        results = self._model.align(copies, start, tokens, 4, median_filter_width=1)
        return [
            Guess(text, math.prod(result.text_token_probs))
            for text, result in zip(texts, results, strict=True)
        ]


def load(model: str | None, second_model: str | None, wait: bool) -> Engines:
    engines = Engines(Whisper(models.whisper(model or models.FIRST_PASS)))
    name = second_model or models.second_pass_for(model)

    def load_second() -> None:
        engines.second = Whisper(models.whisper(name), second=True)

    def when_fetched() -> None:
        if models.fetch_in_background(name).wait() == 0:
            load_second()

    if name == "none":
        return engines
    if second_model or models.cached(name).is_dir():
        load_second()
    elif not wait:
        threading.Thread(target=when_fetched, daemon=True).start()
    elif not model:  # whoever brings their own model may have no network
        try:
            load_second()
        except InputError as error:
            print(f"referee: no second pass, so more fouls stay doubts: {error}", file=sys.stderr)
    return engines


def fetch(model: str | None, second_model: str | None) -> None:
    models.whisper(model or models.FIRST_PASS)
    if second_model != "none":
        models.whisper(second_model or models.second_pass_for(model))


def _parrots(prompt: str, text: str) -> bool:
    """Given a sound that is no speech, Whisper may read its prompt back."""
    said = _spelling(text)
    return " " in said and f"{_spelling(prompt)} ".startswith(f"{said} ")


def _spelling(text: str) -> str:
    return " ".join(WORD.findall(text.lower()))
