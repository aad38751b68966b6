"""How far apart two phrases sound, and the nearest of many.

Each phone is written as a few letters, one for each of its features. A plain edit distance over
those letters is then a weighted one over phones: p/t costs 1, p/z costs 3, a lost consonant 3.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from referee.words.sounds.pronunciation import pronunciations

_TABLE = """
    P sl-  B sl+  T st-  D st+  K sk-  G sk+  CH cj-  JH cj+  M nl+  N nt+  NG nk+
    F fl-  V fl+  TH ft-  DH ft+  S zt-  Z zt+  SH zj-  ZH zj+  HH f-
    L wt+  R wr+  W wl+  Y wj+
    IY VHFI  IH VHFE  EY VMFI  EH VMFE  AE VLFE  AA VLBA  AO VMBA  AH VMCA  ER VMCr+
    OW VMBU  UH VHBA  UW VHBU  AY VLCI+  AW VLCU+  OY VMBI+
    AH0 VC  IH0 VF  ER0 VCr  IY0 VFI
""".split()  # noqa: SIM905
FEATURES = dict(zip(_TABLE[::2], _TABLE[1::2], strict=True))
PHONE = 3  # the cost of losing one ordinary sound


@lru_cache(maxsize=20_000)
def codes(text: str) -> tuple[str, ...]:
    """Each way to say the text, as features. What cannot be said stands for itself."""
    spelt = (
        "".join(FEATURES.get(phone) or FEATURES.get(phone.rstrip("012"), "") for phone in phones)
        for phones in pronunciations(text)
    )
    return tuple(dict.fromkeys(spelt)) or (text,)


def distance(first: str, second: str) -> float:
    """In sounds: 0 for homophones, a third for pat/bat, 1 for pat/at."""
    return min(Levenshtein.distance(a, b) for a in codes(first) for b in codes(second)) / PHONE


def difference(first: str, second: str) -> float:
    """The distance as a share of the longer phrase, from 0 to 1."""
    return min(Levenshtein.normalized_distance(a, b) for a in codes(first) for b in codes(second))


def start_difference(whole: str, start: str) -> float:
    """How unlike `start` is to `whole` broken off, from 0 to 1."""
    full, part = codes(whole)[0], codes(start)[0]
    size = min(len(full), len(part), 2 * PHONE + 2)  # a broken word's end is seldom heard right
    return Levenshtein.normalized_distance(full[:size], part[:size]) if whole and start else 1.0


class SoundIndex:
    """Finds the phrases of a list that sound most like what was heard."""

    def __init__(self, phrases: Iterable[str]) -> None:
        entries = [(phrase, code) for phrase in phrases for code in codes(phrase)]
        self._phrases = [phrase for phrase, _ in entries]
        self._codes = [code for _, code in entries]

    def nearest(self, heard: Sequence[str], each: int) -> list[str]:
        """For each heard text its nearest few; among equals, those listed first."""
        if not heard or not self._codes:
            return []
        costs = cdist([codes(text)[0] for text in heard], self._codes, scorer=Levenshtein.distance)
        best = np.argsort(costs, axis=1, kind="stable")[:, :each]
        return list(dict.fromkeys(self._phrases[index] for index in best.T.flat))
