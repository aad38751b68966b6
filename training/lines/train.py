"""Train the line model: a low-rank adapter for the sentence encoder, and its heads. Needs torch.

    python -m training.lines.train DINNER.txt [--minutes 30]

DINNER.txt holds the remarks of a real dinner party, one a line (CHiME-6, CC BY-SA 4.0, by the
CHiME Challenge's organisers and transcribers).
"""

import argparse
import json
import random
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from referee import models
from referee.terms import CardKey
from referee.words.categories.catalogue import built_in
from referee.words.encoder import Marked, Pieces
from referee.words.line_model import WITH_NAME, WITH_WORDS, Act, Part, marked
from referee.words.text import plain, tokens
from training import corpus
from training.lines.commands import DATA
from training.lines.examples import Example, Examples

RANK, SCALE = 32, 2.0
WIDTH, HEADS = 384, 12  # of the published model
BATCH = 768  # pieces
TOPICS_IN_BATCH, TOPIC_SHARE = 20, 0.2  # of the steps
SHARPNESS = 15.0  # of a cosine, as log odds
IGNORED = -100


class LineNetwork(nn.Module):
    """BERT, whose published weights stay as they are."""

    def __init__(self, folder: Path, outputs: dict[str, int]) -> None:
        super().__init__()
        self.published, self.trained = load_file(folder / "model.safetensors"), {}
        for name, weight in self.published.items():
            if name.startswith("encoder.") and weight.dim() == 2:
                self.published[name], layer = weight.bfloat16(), name.removesuffix(".weight")
                self.trained[f"{layer}.down"] = torch.randn(RANK, weight.shape[1]) * 0.025
                self.trained[f"{layer}.up"] = torch.zeros(weight.shape[0], RANK)
        for name, size in outputs.items():
            self.trained[f"heads.{name}"] = torch.zeros(size, WIDTH)
            self.trained[f"heads.{name}_bias"] = torch.zeros(size)
        self.cutter = Pieces(folder)

    def linear(self, name: str, hidden: Tensor) -> Tensor:
        weight, bias = (self.published[f"{name}.{part}"] for part in ("weight", "bias"))
        low = hidden @ self.trained[f"{name}.down"].T * SCALE
        return functional.linear(hidden, weight, bias) + low @ self.trained[f"{name}.up"].T

    def norm(self, name: str, hidden: Tensor) -> Tensor:
        weight, bias = (self.published[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(hidden.float(), weight.shape, weight, bias, 1e-12)

    def head(self, name: str, hidden: Tensor) -> Tensor:
        return hidden @ self.trained[f"heads.{name}"].T + self.trained[f"heads.{name}_bias"]

    def forward(self, lines: Sequence[Sequence[Marked]]) -> tuple[Tensor, Tensor]:
        """A vector for each line, and one for each of its words."""
        pieces, types, starts = (padded(x) for x in zip(*map(self.cutter.of, lines), strict=True))
        given = {"word": pieces, "token_type": types, "position": torch.arange(pieces.shape[1])}
        hidden = sum(
            self.published[f"embeddings.{k}_embeddings.weight"][v] for k, v in given.items()
        )
        hidden, there = functional.dropout(self.norm("embeddings", hidden), 0.1), pieces > 0
        with torch.autocast("cpu", torch.bfloat16):
            for layer in (f"encoder.layer.{number}" for number in range(6)):
                half = hidden.bfloat16()
                query, key, value = (
                    self.linear(f"{layer}.attention.self.{part}", half)
                    .unflatten(2, (HEADS, -1))
                    .transpose(1, 2)
                    for part in ("query", "key", "value")
                )
                scores = query @ key.transpose(2, 3) * key.shape[3] ** -0.5
                scores = scores.masked_fill(~there[:, None, None], -1e4).softmax(3)
                mixed = (scores @ value).transpose(1, 2).flatten(2)
                mixed = self.linear(f"{layer}.attention.output.dense", mixed)
                hidden = self.norm(f"{layer}.attention.output", hidden + mixed)
                wide = functional.gelu(
                    self.linear(f"{layer}.intermediate.dense", hidden.bfloat16())
                )
                wide = self.linear(f"{layer}.output.dense", wide)
                hidden = self.norm(f"{layer}.output", hidden + wide)
        whole = (hidden * there[..., None]).sum(1) / there.sum(1, keepdim=True)
        return whole, hidden[torch.arange(len(lines))[:, None], starts]


def padded(rows: Sequence[Sequence[int]], filler: int = 0) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])


def chosen(scores: Tensor, right: Tensor | list[int]) -> Tensor:
    return functional.cross_entropy(scores, torch.as_tensor(right), reduction="sum")


def each_known(scores: Tensor, right: Tensor) -> Tensor:
    known = right != IGNORED
    losses = functional.binary_cross_entropy_with_logits
    return losses(scores[known], right[known].float(), reduction="sum")


def line_loss(net: LineNetwork, batch: list[Example], labels: dict[str, list[str]]) -> Tensor:
    whole, each = net([marked(one.words) for one in batch])
    acts = torch.tensor([[int(one.acts.get(act, IGNORED)) for act in Act] for one in batch])
    loss = each_known(net.head("acts", whole), acts)
    for name, field in ("cards", "card"), ("intents", "intent"):
        given = (getattr(one, field) for one in batch)
        right = [IGNORED if label is None else labels[name].index(label) for label in given]
        loss = loss + chosen(net.head(name, whole), right)
    parts = padded([one.parts or [IGNORED] * len(one.words) for one in batch], IGNORED)
    loss = loss + chosen(net.head("parts", each).flatten(0, 1), parts.flatten()) / 2
    names, ends = net.head("names", each), net.head("ends", each).unflatten(2, (-1, 2))
    for place, act in enumerate(WITH_NAME):
        right = [
            [
                int(word.player in one.players[act])
                if word.player and act in one.players
                else IGNORED
                for word in one.words
            ]
            for one in batch
        ]
        loss = loss + each_known(names[..., place], padded(right, IGNORED))
    width = each.shape[1]
    possible = (
        padded([[1] * len(one.words) for one in batch])[:, None] * torch.ones(width, width).triu()
    )
    for place, act in enumerate(WITH_WORDS):
        scores = ends[:, :, None, place, 0] + ends[:, None, :, place, 1] - 1e4 * (1 - possible)
        runs = (one.runs.get(act) for one in batch)
        right = [run[0] * width + run[1] - 1 if run else IGNORED for run in runs]
        loss = loss + chosen(scores.flatten(1), right)
    return loss / len(batch)


class Topics:
    """Draws a topic near its answers, and each answer near the others."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        # The last file is left for fitting the decision, which must see how new topics fare.
        files = sorted(DATA.glob("topics-*.tsv"))[:-1]
        self.written = [one for path in files for one in corpus.topics(path).items()]
        self.listed = [
            (entry.title, ([forms[0] for forms in entry.members[:80]], list[str]()))
            for entry in built_in().values()
            if len(entry.members) >= 8 and zlib.crc32(entry.title.encode()) % 6
        ]

    def loss(self, net: LineNetwork) -> Tensor:
        rng, texts, owners, members = self.rng, [], [], []
        some = rng.sample(self.written, TOPICS_IN_BATCH * 2 // 3)
        some += rng.sample(self.listed, TOPICS_IN_BATCH - len(some))
        for place, (_, (good, bad)) in enumerate(some):
            texts += rng.sample(good, min(5, len(good))) + rng.sample(bad, min(3, len(bad)))
            owners += [place] * (len(texts) - len(owners))
            members.append({*map(plain, good)})
        topics, answers = (
            functional.normalize(net([[(word, False) for word in tokens(x)[:5]] for x in xs])[0])
            for xs in ([topic for topic, _ in some], texts)
        )
        fits = torch.tensor([[plain(text) in good for good in members] for text in texts])
        own = functional.one_hot(torch.tensor(owners), len(some)).bool()
        fellows = (fits & own).float()
        # Against the mean of the topic's other answers too.
        total = fellows.T @ answers
        others = functional.normalize(total[None] - fellows[..., None] * answers[:, None], dim=2)
        cosines = (answers @ topics.T + (answers[:, None] * others).sum(2)) / 2
        # Another topic's answer may fit by chance, so it counts for less than one written as wrong.
        weights = torch.where(own, 1.0, 0.04)
        losses = functional.binary_cross_entropy_with_logits
        return losses(SHARPNESS * (cosines - 0.4), fits.float(), weights, reduction="sum") / len(
            texts
        )


def batches(examples: Examples, cutter: Pieces) -> Iterator[list[Example]]:
    """Of like lengths, so that little of each is padding."""
    while True:
        by_length = defaultdict(list)
        for one in examples.epoch():
            by_length[len(cutter.of(marked(one.words))[0]) // 2 * 2 + 1].append(one)
        found = []
        for length, some in by_length.items():
            examples.rng.shuffle(some)
            size = min(BATCH // length, 96)
            found += [some[start : start + size] for start in range(0, len(some), size)]
        print(f"an epoch of {sum(map(len, found))} lines in {len(found)} batches", flush=True)
        yield from examples.rng.sample(found, len(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dinner", type=Path)
    parser.add_argument("--out", type=Path, default=models.adapter(models.SENTENCE_ENCODER))
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--resume", type=Path, help="an adapter to carry on from")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    real_talk = args.dinner.read_text("utf-8").splitlines()[corpus.TRAIN_REMARKS]
    examples = Examples([*filter(tokens, real_talk)], args.seed)
    cards = [str(key) for key in CardKey if key.copies or not key]
    headings = (one.partition(" ") for one in examples.commands.headings)
    intents = sorted({verb if rest in cards else f"{verb} {rest}" for verb, _, rest in headings})
    labels = {"cards": cards, "intents": intents}
    sizes = {"acts": len(Act), "parts": len(Part), "names": len(WITH_NAME)}
    sizes |= {"ends": 2 * len(WITH_WORDS), "cards": len(cards), "intents": len(intents)}
    name = models.SENTENCE_ENCODER.removesuffix(models.ADAPTED)
    net = LineNetwork(Path(snapshot_download(name, allow_patterns=[*models.CHECKPOINT])), sizes)
    for name, weight in load_file(args.resume).items() if args.resume else ():
        if weight.shape == net.trained[name].shape:  # a head with new labels begins afresh
            net.trained[name] = weight.float() / (SCALE if name.endswith(".up") else 1)
    groups = [
        {"params": [w.requires_grad_() for k, w in net.trained.items() if k.startswith(part)]}
        for part in ("encoder", "heads")
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    topics, lines, losses = Topics(examples.rng), batches(examples, net.cutter), defaultdict(list)
    began, steps = time.monotonic(), 0
    while (done := (time.monotonic() - began) / 60 / args.minutes) < 1:
        for group, share in zip(optimiser.param_groups, (1, 4), strict=True):
            group["lr"] = share * args.rate * min(done / 0.05 + 0.02, 1 - done)
        of_topics = examples.rng.random() < TOPIC_SHARE
        loss = 2 * topics.loss(net) if of_topics else line_loss(net, next(lines), labels)
        loss.backward()
        nn.utils.clip_grad_norm_(net.trained.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses[of_topics].append(loss.item())
        if (steps := steps + 1) % 200 == 0:
            print(steps, *(f"{np.mean(losses[kind][-100:]):.3f}" for kind in (0, 1)), flush=True)
    weights = {
        k: (w * (SCALE if k.endswith(".up") else 1)).detach().half() for k, w in net.trained.items()
    }
    save_file(weights, args.out, {"labels": json.dumps(labels)})


if __name__ == "__main__":
    main()
