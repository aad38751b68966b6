"""Fit every weight of referee/decide/weights.toml together, on whole rounds.

    python -m training.decision.fit [--remarks DINNER.txt] [--passes 2]

After each utterance, the true course of the round so far is made as likely as it can be. The beam
depends on the weights, so the rounds are followed again after each fit.
"""

import argparse
import os
import random
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from multiprocessing.pool import Pool, ThreadPool
from pathlib import Path
from typing import Any

import numpy as np
import scipy.optimize
import scipy.sparse

from referee.decide import search
from training import corpus
from training.corpus import WrittenNight
from training.decision import lattice, nights, rounds, scripts
from training.decision.played import Played

WEIGHTS = Path(search.__file__).with_name("weights.toml")
# How firmly each table's weights are drawn to nothing. The others only correct the first. Firmer
# ones give less loss on unseen rounds, but learn too little of what is rare.
FIRMNESS = {"all": 1.0, "spoken": 3.0, "known": 15.0, "terse": 6.0, "terse_spoken": 10.0}
NIGHT_FIRMNESS = {"all": 2.5, "known": 12.0}
# A round that has gone wrong beyond repair would flatten every weight, so a step counts by this
# power of its chance of being right (generalised cross-entropy).
ROBUSTNESS = 0.05
OF_NIGHTS = ("draw", "revise", "call", "give", "pardon")  # how their features' names begin
# These features are log chances already, so their weights are drawn to 1.
LOG_CHANCES = (".share", ".prior", "answer.wording", "answer.run", "draw.wording", "draw.card")
HEADING = """# Log odds for each feature, fitted by training/decision/fit.py. Do not edit them.
# The other tables are added to [all] for speech, for a known speaker and among bare answers.
"""
Tables = dict[str, dict[str, float]]
Array = Any


class Problem:
    """Every option of every step, in arrays. Each is a row; a hypothesis is a node."""

    def __init__(self) -> None:
        self.columns: dict[tuple[str, str], int] = {}
        self.pieces: dict[str, list[Array]] = defaultdict(list)
        self.weights: list[float] = []  # of each step
        self.counts = {"part": 0, "step": 0, "node": 1}  # node 0 is where every round starts

    def add(self, steps: list[lattice.Frame], weight: float = 1.0) -> None:
        beam, counts, found = [0], self.counts, defaultdict(list)
        self.weights += [weight] * len(steps)
        for depth, step in enumerate(steps):
            parts: dict[int, int] = {}
            for option, true, child in zip(step.options, step.true, step.children, strict=True):
                for part in option.features:
                    if id(part) not in parts:
                        parts[id(part)] = self._part(part, step.settings, found)
                used = [parts[id(part)] for part in option.features]
                found["parts"].append(used + [-1] * (6 - len(used)))
                node = counts["node"] + child if child >= 0 and not step.aside else -1
                found["rows"].append(
                    (depth * (beam != [0]), counts["step"], beam[option.parent], node, true)
                )
            counts["step"] += 1
            if not step.aside:
                beam = [counts["node"] + place for place in range(max(step.children) + 1)]
                counts["node"] += len(beam)
        for name, values in found.items():
            self.pieces[name].append(np.array(values, np.float32 if name == "values" else np.int32))

    def _part(
        self, features: Mapping[str, float], settings: tuple[str, ...], found: dict[str, list[Any]]
    ) -> int:
        place, self.counts["part"] = self.counts["part"], self.counts["part"] + 1
        for name, value in features.items():
            for setting in settings if value else ():
                found["places"].append(
                    (place, self.columns.setdefault((setting, name), len(self.columns)))
                )
                found["values"].append(value)
        return place

    def prepare(self, columns: dict[tuple[str, str], int]) -> None:
        pieces = {name: np.concatenate(some) for name, some in self.pieces.items()}
        self.pieces.clear()
        moved = np.array([columns[key] for key in self.columns])
        places = pieces["places"][:, 0], moved[pieces["places"][:, 1]]
        shape = self.counts["part"] + 1, len(columns)  # the last part is empty
        self.features = scipy.sparse.csr_array((pieces["values"], places), shape)
        order = np.argsort(pieces["rows"][:, 0], kind="stable")
        rows, parts = pieces["rows"][order], pieces["parts"][order]
        used = np.nonzero(parts >= 0)
        self.parts = scipy.sparse.csr_array(
            (np.ones(len(used[0]), np.float32), (used[0], parts[used])), (len(rows), shape[0])
        )
        self.layers = {
            true: [
                (places, *rows[places, 1:4].T.astype(np.intp))
                for depth in range(rows[:, 0].max() + 1)
                if len(places := np.flatnonzero((rows[:, 0] == depth) & (rows[:, 4] >= true)))
            ]
            for true in (False, True)
        }

    def loss(self, weights: Array) -> tuple[float, Array]:
        scores = self.parts @ (self.features @ weights)
        (every, of_every), (true, of_true) = (self._forward(scores, true) for true in (False, True))
        counts = np.exp(ROBUSTNESS * (true - every)) * self.weights
        gradient = self._backward(of_every, counts, False) - self._backward(of_true, counts, True)
        loss = (self.weights - counts).sum() / ROBUSTNESS
        return loss, self.features.T @ (self.parts.T @ gradient)

    def _forward(self, scores: Array, true: bool) -> tuple[Array, list[tuple[Array, Array]]]:
        """At each step, the log odds of all paths or of the true ones; and each option's shares."""
        nodes, totals, shares = np.zeros(self.counts["node"] + 1), np.zeros(self.counts["step"]), []
        for places, steps, parents, children in self.layers[true]:
            paths = nodes[parents] + scores[places]
            starts = np.flatnonzero(np.diff(steps, prepend=-1))
            sizes = np.diff(starts, append=len(steps))
            top = np.repeat(np.maximum.reduceat(paths, starts), sizes)
            odds = np.exp(np.maximum(paths - top, -300))
            sums = np.add.reduceat(odds, starts)
            totals[steps[starts]] = np.log(sums) + top[starts]
            of_child = np.bincount(children + 1, odds)[children + 1]
            nodes[children] = np.log(of_child) + top
            shares.append((odds / np.repeat(sums, sizes), odds / of_child * (children >= 0)))
        return totals, shares

    def _backward(self, shares: list[tuple[Array, Array]], counts: Array, true: bool) -> Array:
        """The gradient of those log odds, with each step counted so much."""
        gradient, of_nodes = np.zeros(self.parts.shape[0]), np.zeros(self.counts["node"] + 1)
        for (places, steps, parents, children), (in_step, in_child) in zip(
            self.layers[true][::-1], shares[::-1], strict=True
        ):
            gradient[places] = found = in_step * counts[steps] + of_nodes[children] * in_child
            of_nodes += np.bincount(parents, found, len(of_nodes))
        return gradient


def build(some: Iterable[Played | tuple[WrittenNight, bool]]) -> Problem:
    """With the weights as they were last written."""
    search.weights.cache_clear()
    problem, rng = Problem(), random.Random(0)
    for one in some:
        if isinstance(one, Played):
            problem.add(lattice.follow(one, rng), one.weight)
        else:
            idle = len(one[0].rounds) == 1
            problem.add(nights.follow(*one, rng), nights.IDLE_WEIGHT if idle else 1.0)
    return problem


def fitted(tables: Tables, problems: list[Problem], iterations: int, only: str | None) -> Tables:
    keys = sorted({key for problem in problems for key in problem.columns})
    for problem in problems:
        problem.prepare({key: place for place, key in enumerate(keys)})
    squares = sum((one.features**2).sum(axis=0) for one in problems)
    uses = dict(zip(keys, squares, strict=True))
    firmness = np.array([_firmness(setting, name, uses) for setting, name in keys])
    centre = np.array([kind == "all" and name.endswith(LOG_CHANCES) for kind, name in keys])
    # Common features are taken in smaller steps, or the search would crawl.
    scale = (firmness + squares / 100) ** -0.5

    threads = ThreadPool(len(problems))

    def objective(scaled: Array) -> tuple[float, Array]:
        weights = scaled * scale
        losses, gradients = zip(*threads.map(lambda one: one.loss(weights), problems), strict=True)
        pull = firmness * (weights - centre)
        return sum(losses) + pull @ (weights - centre) / 2, (sum(gradients) + pull) * scale

    start = np.array([tables[setting].get(name, 0.0) for setting, name in keys]) / scale
    options = {"maxiter": iterations, "maxcor": 40}
    result = scipy.optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
    steps = sum(problem.counts["step"] for problem in problems)
    before, after = objective(start)[0] / steps, result.fun / steps
    print(f"{len(keys)} weights, {steps} steps: loss {before:.4f} to {after:.4f}", flush=True)

    def stays(name: str) -> bool:
        return only is not None and name.startswith(OF_NIGHTS) != (only == "nights")

    found = {kind: {k: w for k, w in tables[kind].items() if stays(k)} for kind in FIRMNESS}
    for (setting, name), weight in zip(keys, result.x * scale, strict=True):
        found[setting] |= {name: round(float(weight), 2)} if round(weight, 2) else {}
    return found


def _firmness(setting: str, name: str, uses: Mapping[tuple[str, str], float]) -> float:
    if name.endswith(".prior"):  # it is carried from line to line
        return 1e5
    if name.startswith(OF_NIGHTS):
        return NIGHT_FIRMNESS[setting]
    # The recorded rounds are few, and only they teach the features of the sound.
    of_sound = uses.get(("spoken", name)) == uses.get(("all", name))
    return max(FIRMNESS[setting], FIRMNESS["spoken"] * of_sound)


def write(tables: Tables) -> None:
    rows = (
        [f"\n[{name}]", *(f'"{k}" = {w}' for k, w in sorted(table.items()))]
        for name, table in tables.items()
    )
    WEIGHTS.write_text(HEADING + "\n".join(row for some in rows for row in some) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--remarks", type=Path, help="real talk, one remark a line; else written")
    parser.add_argument("--terse", type=int, default=2100, help="typed rounds of bare answers")
    parser.add_argument("--passes", type=int, default=2)
    parser.add_argument("--iterations", type=int, default=200)
    parser.add_argument("--every", type=int, default=1, help="take one round in so many")
    parser.add_argument("--only", choices=("rounds", "nights"))
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    args = parser.parse_args()
    remarks = [line.text for one in scripts.written() for line in one.lines if not line.is_turn]
    if args.remarks:
        remarks = args.remarks.read_text("utf-8").splitlines()[corpus.FIT_REMARKS]
    every: list[Any] = [] if args.only == "nights" else [*rounds.every(remarks, args.terse)]
    every += [] if args.only == "rounds" else nights.written(remarks)
    every, tables = every[:: args.every], tomllib.loads(WEIGHTS.read_text("utf-8"))
    shares = [
        [one for n, one in enumerate(every) if n // 6 % args.cores == core]
        for core in range(args.cores)
    ]
    with Pool(args.cores) as pool:
        for _ in range(args.passes):
            problems = pool.map(build, shares)
            tables = fitted(tables, problems, args.iterations, args.only)
            write(tables)


if __name__ == "__main__":
    main()
