"""Train the network of referee/words/roles.py, and write its weights. Needs torch.

    python scripts/train_roles.py DINNER.txt

It learns from the model-written rounds in scripts/talk, and from the remarks of a real dinner
party, one a line (CHiME-6, CC BY-SA 4.0, by the CHiME Challenge's organisers and transcribers).
The first HELD_OUT of those are left for measuring.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from role_examples import Example, Maker
from torch import nn

from referee.words import roles
from referee.words.roles import Role
from referee.words.text import tokens

HELD_OUT = 700
EMBEDDING, WIDTH, BATCH = 40, 56, 96
STEPS = 128  # to a weight of one; rounded weights pack into half the space
LEAST_ROUNDS = 4  # that a feature must occur in
# How often a feature is hidden. A recogniser loses punctuation, and new talk brings new words.
HIDDEN = {"word": 0.12, "end": 0.2, "kind": 0.1, "pause": 0.12, "whole": 0.15}


class Net(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, EMBEDDING, mode="sum", padding_idx=0)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.first = nn.Linear(3 * EMBEDDING, WIDTH)
        self.second, self.third = nn.Linear(3 * WIDTH, WIDTH), nn.Linear(3 * WIDTH, WIDTH)
        self.context, self.line = nn.Linear(2 * WIDTH, WIDTH), nn.Linear(2 * WIDTH, WIDTH)
        self.span, self.role = nn.Linear(WIDTH, 3), nn.Linear(WIDTH, len(Role))
        self.lengths = nn.Parameter(torch.zeros(roles.LONGEST_SPAN + 6))
        self.dropout = nn.Dropout(0.15)

    def forward(
        self, ids: torch.Tensor, lengths: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Every line of a batch has the same number of words."""

        def near(layer: nn.Linear, values: torch.Tensor) -> torch.Tensor:
            padded = nn.functional.pad(values, (0, 0, 1, 1))
            return layer(torch.cat([padded[:, :-2], values, padded[:, 2:]], 2)).relu()

        def whole(values: torch.Tensor) -> torch.Tensor:
            return torch.cat([values.amax(1), values.mean(1)], 1)

        hidden = self.embedding(ids.flatten(0, 1)).unflatten(0, ids.shape[:2])
        hidden = near(self.first, self.dropout(hidden))
        hidden = hidden + near(self.second, hidden)
        hidden = hidden + near(self.third, hidden + self.context(whole(hidden))[:, None])
        start, end, inside = self.span(hidden).unbind(2)
        total = inside.cumsum(1)
        scores = (
            (start - total + inside)[:, :, None] + (end + total)[:, None] + self.lengths[lengths]
        )
        scores = scores + torch.full(scores.shape[1:], -1e4).tril(-1)
        return self.role(self.line(self.dropout(whole(hidden))).relu()), scores.flatten(1)


def tensors(examples: list[Example], index: dict[str, int]) -> list[list[torch.Tensor]]:
    """One set for each length of line."""
    sets, width = [], max(len(row) for one in examples for row in one.rows)
    for count in sorted({len(one.rows) for one in examples}):
        same = [one for one in examples if len(one.rows) == count]
        ids = [
            [[index.get(name, 0) for name in row] + [0] * (width - len(row)) for row in one.rows]
            for one in same
        ]
        lengths = np.array([roles.length_classes(count, one.expected) for one in same])
        role = [list(Role).index(one.role) for one in same]
        span = [one.span[0] * count + one.span[1] - 1 if one.span else -100 for one in same]
        sets.append([*map(torch.tensor, (ids, lengths, role, span, [one.weight for one in same]))])
    return sets


def losses(net: Net, batch: list[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
    ids, lengths, role, span, weight = batch
    pairs = zip(net(ids, lengths), (role, span), strict=True)
    of_role, of_span = (nn.functional.cross_entropy(*pair, reduction="none") for pair in pairs)
    return (of_role * weight).sum(), (of_span * weight).sum()


def train(sets: list[list[torch.Tensor]], names: list[str], epochs: int, seed: int) -> Net:
    torch.manual_seed(seed)
    net, rng = Net(len(names)), random.Random(seed)
    hidden = torch.tensor([HIDDEN.get(name.partition("=")[0], 0.0) for name in names])
    steps = epochs * sum(-(-len(one[0]) // BATCH) for one in sets)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    for _ in range(epochs):
        batches = [(one, rows) for one in sets for rows in torch.randperm(len(one[0])).split(BATCH)]
        for one, rows in rng.sample(batches, len(batches)):
            ids, *rest = (part[rows] for part in one)
            ids = ids * (torch.rand(ids.shape) >= hidden[ids])
            of_role, of_span = losses(net, [ids, *rest])
            ((of_role + of_span / 2) / BATCH).backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    return net.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dinner", type=Path)
    parser.add_argument("--nets", type=int, default=4, help="whose chances are averaged")
    parser.add_argument("--epochs", type=int, default=6)
    args = parser.parse_args()
    real_talk = [*filter(tokens, args.dinner.read_text("utf-8").splitlines()[HELD_OUT:])]
    examples = list(Maker(real_talk).examples())
    seen = Counter(
        name for name, _ in {(n, e.group) for e in examples for row in e.rows for n in row}
    )
    names = ["", *sorted(name for name, count in seen.items() if count >= LEAST_ROUNDS)]
    print(f"{len(examples)} lines, {len(names)} features", flush=True)
    sets = tensors(examples, {name: number for number, name in enumerate(names)})
    nets = [train(sets, names, args.epochs, seed).state_dict() for seed in range(args.nets)]
    stacked = {name: torch.stack([net[name] for net in nets]) for name in nets[0]}
    weights = {name: ((w * STEPS).round() / STEPS).half().numpy() for name, w in stacked.items()}
    np.savez_compressed(Path(roles.__file__).with_suffix(".npz"), features=names, **weights)


if __name__ == "__main__":
    main()
