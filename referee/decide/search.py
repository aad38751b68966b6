"""A beam search under one linear model: the forward pass of a conditional random field."""

import math
import tomllib
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Generic, NamedTuple, TypeVar

from referee.game.activity import Features, Meaning

BEAM = 12  # hypotheses; each costs time at every utterance
NEGLIGIBLE = 1e-4  # the chance below which nothing that follows could bring one back

Outcome = TypeVar("Outcome", bound=Hashable)


class Option(NamedTuple, Generic[Outcome]):
    """One way to go on from a hypothesis."""

    parent: int  # its place in the beam
    outcome: Outcome  # the options of a parent that share it become one hypothesis
    features: tuple[Features, ...]  # from each source
    meaning: Meaning | None = None


class Branch(NamedTuple, Generic[Outcome]):
    chance: float
    options: list[tuple[float, Option[Outcome]]]  # with their shares, likeliest first

    @property
    def best(self) -> Option[Outcome]:
        return self.options[0][1]


def settings(typed: bool, speaker: str | None = None) -> tuple[str, ...]:
    """Each has a table of its own in weights.toml, which is added to the first."""
    return ("all", *["spoken"] * (not typed), *["known"] * bool(speaker))


@cache
def weights(chosen: tuple[str, ...] = ("all",)) -> Mapping[str, float]:
    tables = tomllib.loads((files(__package__) / "weights.toml").read_text("utf-8"))
    total: dict[str, float] = defaultdict(float)
    for name, weight in (pair for table in chosen for pair in tables[table].items()):
        total[name] += weight
    return total


def score(features: Features, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in features.items())


def branches(
    chances: Sequence[float], options: Sequence[Option[Outcome]], weights: Mapping[str, float]
) -> list[Branch[Outcome]]:
    """Every next hypothesis, likeliest first. `chances` are those of the beam."""
    parts = {id(part): part for option in options for part in option.features}  # most are shared
    scored = {key: score(part, weights) for key, part in parts.items()}
    scores = [
        math.log(chances[one.parent]) + sum(scored[id(part)] for part in one.features)
        for one in options
    ]
    top, grouped = max(scores), defaultdict(list)
    for one, option in sorted(zip(scores, options, strict=True), key=lambda pair: -pair[0]):
        grouped[option.parent, option.outcome].append((math.exp(one - top) + 1e-300, option))
    totals = {key: sum(odds for odds, _ in group) for key, group in grouped.items()}
    whole = sum(totals.values())
    found = (
        Branch(totals[key] / whole, [(odds / totals[key], option) for odds, option in group])
        for key, group in grouped.items()
    )
    return sorted(found, key=lambda branch: -branch.chance)


def pruned(found: Sequence[Branch[Outcome]]) -> list[Branch[Outcome]]:
    kept = [branch for branch in found[:BEAM] if branch.chance > NEGLIGIBLE]
    whole = sum(branch.chance for branch in kept)
    return [branch._replace(chance=branch.chance / whole) for branch in kept]
