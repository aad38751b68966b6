"""Fit the model that tells the same voice from another, and measure it on unseen speakers.

    python scripts/fit_likeness.py SPEECH [--synthetic FOLDER ...] [--kept FILE]

SPEECH holds clips.tsv, learners/, voices/, rooms/, noise/ and home/; docs/voices.md credits them.
Each synthetic FOLDER holds FLAC files of one voice. Writes referee/hearing/speakers/likeness.npz.
"""

import argparse
import pickle
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import scipy.linalg
import scipy.optimize
import scipy.special
from voice_tables import FOLDS, Table, tables

from referee.hearing.speakers import likeness, sketch

TABLES = 480
DIRECTIONS, HIDDEN = 64, 10
SHRINKAGE = 0.3  # of the mean variance, added in every direction
DECAY = 2e-4
WRONG_LABELS = 0.05  # of the utterances from which a player's voice is learnt
Trials = dict[str, np.ndarray]


def projection(some: list[Table]) -> dict[str, np.ndarray]:
    """Linear discriminants between the seats of a table, so that the room counts for nothing."""
    within, between, everything = [], [], []
    for table in some:
        timbres, seats = np.array([one.timbre for one in table.sketches]), np.array(table.seats)
        players = [timbres[seats == seat] for seat in set(table.seats)]
        within += [own - own.mean(axis=0) for own in players]
        between += [own.mean(axis=0) - timbres.mean(axis=0) for own in players]
        everything.append(timbres)
    spread = np.cov(np.concatenate(within).T)
    spread += np.eye(sketch.SIZE) * SHRINKAGE * spread.diagonal().mean()
    _, directions = scipy.linalg.eigh(np.cov(np.array(between).T), spread)
    return {
        "centre": np.concatenate(everything).mean(axis=0),
        "projection": np.ascontiguousarray(directions.T[::-1][:DIRECTIONS], np.float32),
    }


def rivals(table: Table, index: int, rng: random.Random) -> Iterator[tuple[int, sketch.Sketch]]:
    """Each earlier utterance, then each player as learnt from a few of their others."""
    yield from zip(table.seats[:index], table.sketches[:index], strict=True)
    rest = [n for n in range(len(table.seats)) if n != index]
    for seat in set(table.seats):
        own = [n for n in rest if table.seats[n] == seat]
        if len(own) > 1:
            own = rng.sample(own, rng.randint(2, len(own)))
            own = [rng.choice(rest) if rng.random() < WRONG_LABELS else n for n in own]
            yield seat, sketch.mean([table.sketches[n] for n in own])


def trials(some: list[Table], model: likeness.Model) -> Trials:
    rng, rows, facts = random.Random(0), [], []
    for table in some:
        for index, (seat, one) in enumerate(zip(table.seats, table.sketches, strict=True)):
            seats, others = zip(*rivals(table, index, rng), strict=True)
            rows.append(likeness.clues(model, one, others))
            facts += [
                (
                    seat == whose,
                    other.count,
                    min(one.seconds, other.seconds),
                    table.source,
                    table.room,
                )
                for whose, other in zip(seats, others, strict=True)
            ]
    columns = map(np.array, zip(*facts, strict=True))
    names = "same", "count", "seconds", "source", "room"
    return {"rows": np.concatenate(rows), **dict(zip(names, columns, strict=True))}


def joined(parts: list[Trials]) -> Trials:
    return {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}


def network(fit: Trials) -> dict[str, np.ndarray]:
    """Both answers get equal weight at each count, so its output is a likelihood ratio."""
    same, count = fit["same"], fit["count"]
    kinds = 2 * count + same
    weights = np.bincount(count)[count] / np.bincount(kinds)[kinds] / 2 / len(same)
    mean, spread = fit["rows"].mean(axis=0), fit["rows"].std(axis=0) + 1e-6
    rows, signs = (fit["rows"] - mean) / spread, np.where(same, 1, -1).astype(np.float32)
    weights, width = weights.astype(np.float32), rows.shape[1]

    def unpack(flat: np.ndarray) -> list[np.ndarray]:
        first, *rest = np.split(flat.astype(np.float32), HIDDEN * (width + np.arange(3)))
        return [first.reshape(HIDDEN, width), *rest]

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        first, first_bias, second, second_bias = unpack(flat)
        hidden = np.tanh(rows @ first.T + first_bias)
        margins = signs * (hidden @ second + second_bias)
        slope = -signs * weights * scipy.special.expit(-margins)
        back = np.outer(slope, second) * (1 - hidden**2)
        slopes = (back.T @ rows).ravel(), back.sum(axis=0), slope @ hidden, [slope.sum()]
        loss = float(weights @ np.logaddexp(0, -margins)) + DECAY * flat @ flat
        return loss, np.concatenate(slopes) + 2 * DECAY * flat

    start = np.random.default_rng(0).normal(0, 0.2, HIDDEN * (width + 2) + 1)
    best = scipy.optimize.minimize(
        cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 90}
    )
    first, first_bias, second, second_bias = unpack(best.x)
    return {
        "first": first / spread,
        "first_bias": first_bias - first @ (mean / spread),
        "second": second[None],
        "second_bias": second_bias,
    }


def figures(odds: np.ndarray, same: np.ndarray) -> str:
    """The cost is Cllr: 0 bits is perfect, and 1 is what saying nothing costs."""
    ours, theirs = np.sort(odds[same]), np.sort(odds[~same])
    missed = np.searchsorted(ours, theirs) / len(ours)
    equal = np.maximum(missed, np.linspace(1, 0, len(theirs))).min()
    bits = (np.logaddexp(0, -ours).mean() + np.logaddexp(0, theirs).mean()) / 2 / np.log(2)
    return (
        f"{len(odds):7} trials, equal error {equal:5.1%}, cost {bits:.2f} bits; wrong by more than"
        f" 3: {np.mean(ours < -3):.1%} of same, {np.mean(theirs > 3):.1%} of other"
    )


def calibration(odds: np.ndarray, same: np.ndarray) -> Iterator[str]:
    for low in range(-7, 7, 2):
        inside = (odds >= low) & (odds <= low + 2)
        if inside.any():
            found = np.log((inside[same].mean() + 1e-6) / (inside[~same].mean() + 1e-6))
            yield f"said {odds[inside].mean():+.1f}, found {found:+.1f} ({inside.sum()} trials)"


def report(held: Trials) -> None:
    pairs = held["count"] == 1
    groups = {"two utterances": pairs, "a learnt player": ~pairs}
    groups |= {"under 0.6 s": pairs & (held["seconds"] < 0.6)}
    groups |= {"both over 1 s": pairs & (held["seconds"] > 1)}
    for key in ("source", "room"):
        groups |= {name: pairs & (held[key] == name) for name in np.unique(held[key])}
    for name, chosen in groups.items():
        print(f"{name:16}{figures(held['odds'][chosen], held['same'][chosen])}")
    print(*calibration(held["odds"], held["same"]), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("--synthetic", type=Path, nargs="*", default=[])
    parser.add_argument("--kept", type=Path, help="a file in which the sketches are kept")
    args = parser.parse_args()
    if args.kept and args.kept.exists():
        everyone = pickle.loads(args.kept.read_bytes())
    else:
        everyone = list(tables(args.speech, args.synthetic, TABLES, seed=0))
        if args.kept:
            args.kept.write_bytes(pickle.dumps(everyone))
    # The network must see distances as they are for speakers that the projection has never met.
    folds = [
        trials(
            [table for table in everyone if table.fold == fold],
            projection([table for table in everyone if table.fold != fold]),
        )
        for fold in range(FOLDS)
    ]
    np.savez(likeness.FITTED, **projection(everyone), **network(joined(folds)))
    others = [joined([one for one in folds if one is not held]) for held in folds]
    odds = [
        likeness.weigh(network(fit), held["rows"]) for fit, held in zip(others, folds, strict=True)
    ]
    report(joined(folds) | {"odds": np.concatenate(odds)})


if __name__ == "__main__":
    main()
