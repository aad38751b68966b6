"""Fit an engine's calibration to folders of rounds, and print it.

    python benchmarks/fit_weights.py ROUNDS...

Each utterance is weighed with the true earlier answers, so one mistake does not spoil a round.
The fit maximises the chance of the true meaning, pulled towards whisper.toml. Only what
the rounds can teach is fitted: they hold no unlisted answers, and nobody in them gives up.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w
from replay import Replay
from scipy.optimize import minimize

from referee.events import Heard, Look, Span
from referee.hearing.engines import calibrations
from referee.rules.cards import deck
from referee.rules.table.state import Answer, Options, Round
from referee.rules.weighing import evidence
from referee.rules.weighing.activity import Activity, MeaningKind
from referee.rules.weighing.signs import STRONG_DB
from referee.rules.weighing.spotting import uncertainty
from referee.terms import CardKey
from referee.words.finding import Fit
from referee.words.talk import is_remark

TRAITS, HEARING = calibrations.load("whisper").traits, calibrations.load("whisper").hearing
NAMES = [*TRAITS, *HEARING]
GAMES = ("categories", "rhyme", "names", "story")
UNTAUGHT = {"gave_up", "unlisted", "chosen_word", "unlisted_name", "one_name", "part_told"}
FIXED = UNTAUGHT | {"noise", "faint", "near_rhyme"}
PLAINLY = 0.3  # the chance of a guess
PULL = 1.0  # the cost of moving a weight by 1; high, since the rounds have few speakers


@dataclass
class Example:
    traits: np.ndarray  # candidates by traits
    shares: np.ndarray
    looks: list[tuple[str, float, np.ndarray, np.ndarray]]  # role, garble, chances, distances
    listened: np.ndarray  # the candidates that are compared with the guesses
    right: np.ndarray


def hear(replay: Replay, name: str) -> list[Heard]:
    """Each utterance of a recording, with the second looks that it was given."""
    prepared, events = replay.prepare(name), []
    prepared.session.after_event.append(events.append)
    prepared.run()
    return [event for event in events if isinstance(event, Heard)]


def is_a_remark(heard: Heard) -> bool:
    """Whether plain speech was meant as a turn is for its wording to say, not for its sound."""
    last = (*heard.second_looks, heard.look)[0].guesses or heard.look.guesses
    near = not heard.faint and (heard.snr_db or 0) > STRONG_DB
    return (
        near
        and bool(last and last[0].text)
        and last[0].chance > PLAINLY
        and not is_remark(last[0].text)
    )


def examples(truth: dict[str, Any], utterances: list[Heard]) -> list[Example]:
    found = []
    for heard in utterances:
        start, end = heard.span.start, heard.span.end
        turns = [t for t in truth["turns"] if t["text"] and t["start"] < end and start < t["end"]]
        if len(turns) > 1 or (turns and end - start < 0.6 * (turns[0]["end"] - turns[0]["start"])):
            continue
        if not turns and is_a_remark(heard):
            continue
        earlier = [t["text"] for t in truth["turns"] if t["end"] < start and t not in turns]
        answers = [Answer("", text, Span(0, 0), {text: 1.0}) for text in earlier if text]
        round_ = Round(CardKey(truth["game"]), "", truth["topic"] or "", answers=answers)
        activity = deck.card(round_.card).activity(round_, Options())
        closer = [look for look in heard.second_looks if look.span == heard.span]
        for looks in [[heard.look]] + [[heard.look, look] for look in closer]:
            found.append(example(activity, heard, looks, turns[0] if turns else None))
    return found


def example(
    activity: Activity, heard: Heard, looks: list[Look], turn: dict[str, Any] | None
) -> Example:
    looks = [look for look in looks if look.guesses]
    every = evidence.candidates(activity, looks, heard)
    candidates = [one for one in every if not UNTAUGHT & one.meaning.traits.keys()]
    meanings = [candidate.meaning for candidate in candidates]
    right = [meaning.kind is MeaningKind.TALK for meaning in meanings]
    if turn:
        kinds = (MeaningKind.FOUL, MeaningKind.ARGUABLE) if turn["foul"] else (MeaningKind.LEGAL,)
        same = [activity.repeats(turn["text"], r.text) is Fit.YES for r in meanings]
        if turn["foul"] not in ("", "repeat"):  # any outsider is as good as another
            same = [r.reason != "repeat" for r in meanings]
        same = [True] * len(same) if activity.cumulative else same
        right = [r.kind in kinds and alike for r, alike in zip(meanings, same, strict=True)]
        right = (
            right if any(right) else [meaning.kind is MeaningKind.UNCLEAR for meaning in meanings]
        )
    compared = []
    for look in looks:
        guesses = evidence.cleaned(activity, look)
        apart = [
            [evidence.sounds_apart(c.said or "", text) for text in guesses] for c in candidates
        ]
        role, garbled = evidence.role(look, looks), uncertainty([look])
        compared.append((role, garbled, np.array([*guesses.values()]), np.array(apart)))
    return Example(
        np.array([[meaning.traits.get(trait, 0) for trait in TRAITS] for meaning in meanings]),
        np.log([candidate.share for candidate in candidates]),
        compared,
        np.array([candidate.said is not None for candidate in candidates]),
        np.array(right),
    )


class Loss:
    """Of all the examples at once: their candidates are the rows of a few arrays."""

    def __init__(self, data: list[Example]) -> None:
        sizes = [len(one.shares) for one in data]
        self._starts = np.cumsum([0, *sizes[:-1]])
        self._example = np.repeat(range(len(data)), sizes)
        self._traits, self._shares, self._right = (
            np.concatenate([getattr(one, part) for one in data])
            for part in ("traits", "shares", "right")
        )
        pairs, costs = [], []  # a candidate and a look; such a pair and one of the look's guesses
        for start, one in zip(self._starts, data, strict=True):
            for role, garbled, chances, apart in one.looks:
                for row in np.flatnonzero(one.listened):
                    pair = np.full(len(chances), len(pairs))
                    costs.append([pair, apart[row] > 0, apart[row], -np.log(chances + 1e-300)])
                    pairs.append((start + row, NAMES.index(role), garbled))
        self._row, self._role, self._garbled = map(np.array, zip(*pairs, strict=True))
        pair, *columns = np.concatenate(costs, axis=1)
        self._pair, self._costs = pair.astype(int), np.array(columns)

    def __call__(self, numbers: np.ndarray) -> tuple[float, np.ndarray]:
        """With its slope."""
        costs = [NAMES.index(name) for name in ("mishearing", "per_sound", "spread")]
        terms = np.exp(-numbers[costs] @ self._costs)
        total = np.bincount(self._pair, terms) + 1e-30
        sure = 1 / (1 + numbers[NAMES.index("unsure")] * self._garbled)
        trust, fits = numbers[self._role] * sure, np.log(total)
        scores = self._traits @ numbers[: len(TRAITS)] + self._shares
        scores += np.bincount(self._row, trust * fits, len(scores))
        odds = np.exp(scores - np.maximum.reduceat(scores, self._starts)[self._example]) + 1e-300
        every, good = (np.add.reduceat(one, self._starts) for one in (odds, odds * self._right))
        excess = odds / every[self._example] - odds * self._right / good[self._example]
        pull = excess[self._row]
        slope = np.bincount(self._role, pull * fits * sure, len(numbers))
        slope[: len(TRAITS)] = excess @ self._traits
        slope[NAMES.index("unsure")] = -np.sum(pull * trust * fits * self._garbled * sure)
        slope[costs] = -self._costs @ (terms * (pull * trust / total)[self._pair])
        return float(-np.log(good / every).sum()), slope


def fit(data: list[Example]) -> dict[str, float]:
    start, loss_and_slope = np.array([*(TRAITS | HEARING).values()], float), Loss(data)

    def objective(numbers: np.ndarray) -> tuple[float, np.ndarray]:
        loss, slope = loss_and_slope(numbers)
        return loss + PULL * np.sum((numbers - start) ** 2), slope + 2 * PULL * (numbers - start)

    bounds = [
        (value, value) if name in FIXED else (0 if name in HEARING else None, None)
        for name, value in zip(NAMES, start, strict=True)
    ]
    result = minimize(objective, start, jac=True, bounds=bounds, options={"maxiter": 200})
    before, after = (loss_and_slope(x)[0] / len(data) for x in (start, result.x))
    print(
        f"{len(data)} examples; mean loss {before:.3f} before, {after:.3f} after", file=sys.stderr
    )
    return {name: round(float(x), 2) for name, x in zip(NAMES, result.x, strict=True)}


def gather(folder: Path) -> list[Example]:
    replay, truths = Replay(folder), json.loads((folder / "truth.json").read_text("utf-8"))
    played = {name: truth for name, truth in truths.items() if truth["game"] in GAMES}
    return [one for name, truth in played.items() for one in examples(truth, hear(replay, name))]


def as_toml(numbers: dict[str, float]) -> str:
    parts = {"hearing": HEARING, "traits": [name for name in TRAITS if name not in FIXED]}
    tables = {part: {name: numbers[name] for name in names} for part, names in parts.items()}
    return tomli_w.dumps({"based_on": "whisper", **tables})


if __name__ == "__main__":
    print(as_toml(fit([one for folder in sys.argv[1:] for one in gather(Path(folder))])), end="")
