"""Fit an engine's calibration to folders of rounds, and print it.

    python benchmarks/fit_weights.py ROUNDS...

Each utterance is weighed with the true earlier answers, so one mistake does not spoil a round.
The fit maximises the chance of the true meaning, pulled towards the present numbers. Only what
the rounds can teach is fitted: they hold no unlisted answers, and nobody in them gives up.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from replay import Replay
from scipy.optimize import minimize

from referee.events import Heard, Look, Span
from referee.hearing.engines import calibrations
from referee.rules.cards import deck
from referee.rules.table.state import Answer, Options, Round
from referee.rules.weighing import evidence
from referee.rules.weighing.activity import Activity, MeaningKind
from referee.rules.weighing.spotting import uncertainty
from referee.terms import CardKey
from referee.words.finding import Fit

TRAITS, HEARING = calibrations.load("whisper").traits, calibrations.load("whisper").hearing
GAMES = ("categories", "rhyme", "names", "story")
UNTAUGHT = {"gave_up", "unlisted", "chosen_word", "unlisted_name", "one_name", "part_told"}
FIXED = UNTAUGHT | {"noise", "faint", "near_rhyme"}
PULL = 0.3  # the cost of moving a weight by 1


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


def examples(truth: dict[str, Any], utterances: list[Heard]) -> list[Example]:
    found = []
    for heard in utterances:
        start, end = heard.span.start, heard.span.end
        turns = [t for t in truth["turns"] if t["text"] and t["start"] < end and start < t["end"]]
        if len(turns) > 1 or (turns and end - start < 0.6 * (turns[0]["end"] - turns[0]["start"])):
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


def loss_and_slope(numbers: np.ndarray, data: list[Example]) -> tuple[float, np.ndarray]:
    place = {name: len(TRAITS) + index for index, name in enumerate(HEARING)}
    loss, slope = 0.0, np.zeros_like(numbers)
    for one in data:
        scores = one.traits @ numbers[: len(TRAITS)] + one.shares
        slopes = np.zeros((len(scores), len(numbers)))
        slopes[:, : len(TRAITS)] = one.traits
        for role, garbled, chances, apart in one.looks:
            costs = {"mishearing": apart > 0, "per_sound": apart}
            costs["spread"] = -np.log(chances + 1e-300)
            terms = np.exp(-sum(numbers[place[k]] * cost for k, cost in costs.items()))
            total, sure = terms.sum(1) + 1e-30, 1 / (1 + numbers[place["unsure"]] * garbled)
            trust = numbers[place[role]] * sure * one.listened
            scores += trust * np.log(total)
            slopes[:, place[role]] += np.log(total) * sure * one.listened
            slopes[:, place["unsure"]] -= trust * np.log(total) * garbled * sure
            for name, cost in costs.items():
                slopes[:, place[name]] -= trust * (terms * cost).sum(1) / total
        odds = np.exp(scores - scores.max()) + 1e-300
        good = odds * one.right
        loss -= np.log(good.sum() / odds.sum())
        slope += (odds / odds.sum() - good / good.sum()) @ slopes
    return loss, slope


def fit(data: list[Example]) -> dict[str, float]:
    present = TRAITS | HEARING
    start = np.array([*present.values()], float)

    def objective(numbers: np.ndarray) -> tuple[float, np.ndarray]:
        loss, slope = loss_and_slope(numbers, data)
        return loss + PULL * np.sum((numbers - start) ** 2), slope + 2 * PULL * (numbers - start)

    bounds = [
        (value, value) if name in FIXED else (0 if name in HEARING else None, None)
        for name, value in present.items()
    ]
    result = minimize(objective, start, jac=True, bounds=bounds, options={"maxiter": 100})
    before, after = (loss_and_slope(x, data)[0] / len(data) for x in (start, result.x))
    print(
        f"{len(data)} examples; mean loss {before:.3f} before, {after:.3f} after", file=sys.stderr
    )
    return {name: round(float(x), 2) for name, x in zip(present, result.x, strict=True)}


def main() -> None:
    data = []
    for folder in map(Path, sys.argv[1:]):
        replay = Replay(folder)
        for name, truth in json.loads((folder / "truth.json").read_text()).items():
            if truth["game"] in GAMES:
                data += examples(truth, hear(replay, name))
    print(json.dumps(fit(data), indent=4))


if __name__ == "__main__":
    main()
