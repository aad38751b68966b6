"""Fit the log odds that two embeddings are of one voice. Needs torch.

    python -m training.voices.fit SPEECH CHECKPOINT

The odds are fitted on speakers whom the encoder has never met, as players are. format1.py says
what CHECKPOINT is.
"""

import argparse
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import scipy.linalg
import scipy.optimize
import scipy.special
from safetensors.numpy import save_file

from referee.audio import Samples
from referee.speakers import likeness, saved
from referee.speakers.embedding import SPECTRUM_SIZE, Embedding, embed, mean
from training.voices import speech
from training.voices.format1 import Printer
from training.voices.tables import SpeakerSet, tables

PROJECTION_TABLES, ODDS_TABLES = 80, 160
DIRECTIONS, HIDDEN = 28, 10
SHRINKAGE = 0.3  # of the mean variance, added in every direction
DECAY = 2e-4
WRONG_LABELS = 0.05  # of the utterances from which a player's voice is learnt
UTTERANCE, LEARNT, ENROLLED, MIGRATED = range(4)  # what an utterance is compared with
Trial = tuple[Samples, bool, int]  # its features, whether it is one voice, and its kind


def embedded(sounds: list[Samples]) -> list[Embedding]:
    return [*filter(None, map(embed, sounds))]


def projection(some: Iterable[SpeakerSet]) -> dict[str, np.ndarray]:
    """Linear discriminants between the seats of a table, so that the room counts for nothing."""
    within, between = [], []
    for table in some:
        players = [np.array([one.spectrum for one in embedded(own)]) for own in table.turns]
        within += [own - own.mean(axis=0) for own in players]
        between += [own.mean(axis=0) - np.concatenate(players).mean(axis=0) for own in players]
    spread = np.cov(np.concatenate(within).T)
    spread += np.eye(SPECTRUM_SIZE) * SHRINKAGE * spread.diagonal().mean()
    _, directions = scipy.linalg.eigh(np.cov(np.array(between).T), spread)
    return {"projection": directions.T[::-1][:DIRECTIONS]}


def trials(table: SpeakerSet, model: likeness.Model, printer: Printer) -> Iterator[Trial]:
    enrolled = []
    for seat, (here, there) in enumerate(zip(table.roll_call, table.elsewhere, strict=True)):
        enrolled += [(seat, ENROLLED, mean(embedded(one), enrolled=True)) for one in (here, there)]
        enrolled.append((seat, MIGRATED, saved.migrated(printer(random.choice([here, there])))))
    said = [(seat, one) for seat, own in enumerate(table.turns) for one in embedded(own)]
    for index, (seat, one) in enumerate([*said, *((None, n) for n in embedded(table.noises))]):
        others = list(enrolled)
        if seat is not None:
            others += [(whose, UTTERANCE, other) for whose, other in said[:index]]
            others += learnt(said[:index] + said[index + 1 :])
        rows = likeness.features(model, one, [other for *_, other in others])
        for row, (whose, kind, _) in zip(rows, others, strict=True):
            yield row, seat == whose, kind


def learnt(said: list[tuple[int, Embedding]]) -> Iterator[tuple[int, int, Embedding]]:
    """Each player, from a few of their turns."""
    for seat in {seat for seat, _ in said}:
        if len(own := [one for whose, one in said if whose == seat]) > 1:
            own = random.sample(own, random.randint(2, len(own)))
            own = [random.choice(said)[1] if random.random() < WRONG_LABELS else n for n in own]
            yield seat, LEARNT, mean(own)


def network(rows: np.ndarray, same: np.ndarray, kind: np.ndarray) -> dict[str, np.ndarray]:
    """Both answers get equal weight in each kind of trial, so its output is a likelihood ratio."""
    groups = 2 * kind + same
    weights = np.bincount(kind)[kind] / np.bincount(groups)[groups] / 2 / len(same)
    centre, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    rows, signs = (rows - centre) / spread, np.where(same, 1, -1).astype(np.float32)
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
        cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    first, first_bias, second, second_bias = unpack(best.x)
    return {
        "first": first / spread,
        "first_bias": first_bias - first @ (centre / spread),
        "second": second[None],
        "second_bias": second_bias,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("checkpoint", type=Path)
    args = parser.parse_args()
    random.seed(0)

    def seated(held_out: bool, count: int) -> Iterator[SpeakerSet]:
        found = speech.speakers(args.speech, held_out)
        corpora = [found[name] for name in ("learners", "libri", "commands", "learners", "an4")]
        return tables(args.speech, corpora, count, speech.SPEEDS)

    model, printer = projection(seated(False, PROJECTION_TABLES)), Printer(args.checkpoint)
    found = [one for table in seated(True, ODDS_TABLES) for one in trials(table, model, printer)]
    model |= network(*map(np.array, zip(*found, strict=True)))
    save_file({name: one.astype("f4", order="C") for name, one in model.items()}, likeness.WEIGHTS)


if __name__ == "__main__":
    main()
