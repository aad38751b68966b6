"""Train the network of referee/words/intents.py. Needs torch and transformers.

    python scripts/train_intents.py DINNER.txt

It learns from the model-written templates in scripts/commands, and from the remarks of a real
dinner party, one a line (CHiME-6, CC BY-SA 4.0, by the CHiME Challenge's organisers and
transcribers). The first HELD_OUT of those are left for measuring. Each word's vector is learnt from
what TEACHER (Apache 2.0) makes of the word, so that a synonym which no template has still means
much the same.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from command_examples import Example, Maker
from torch import nn
from torch.nn.functional import cross_entropy, normalize, pad
from wordfreq import top_n_list

from referee.words import intents
from referee.words.intents import PAUSES, UNKNOWN, Mark, Part

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
HELD_OUT = 700
EMBEDDING, WIDTH, BATCH = 64, 112, 128
COMMON, CONSIDERED, WORDS = (
    2500,
    16_000,
    6500,
)  # beyond the common ones, those nearest to a command's
# How often a word is unknown, has only what the teacher gave it, or is some other word.
HIDDEN, UNTUNED, SWAPPED = 0.05, 0.4, 0.02
SHARE = 0.65  # of the half that reads the words in order
STEPS_PER_SPREAD = {"vectors": 4, "weight": 8}  # the coarser, the smaller the file


class Net(nn.Module):
    def __init__(self, taught: torch.Tensor, core: int, outputs: int) -> None:
        super().__init__()
        self.taught, self.core = taught, core
        self.projection = nn.Linear(taught.shape[1], EMBEDDING, bias=False)
        self.tuned = nn.Embedding(core + 2, EMBEDDING, padding_idx=core + 1)
        self.pauses, self.marks = (
            nn.Embedding(len(PAUSES), EMBEDDING),
            nn.Embedding(len(Mark), EMBEDDING),
        )
        for table in (self.tuned, self.pauses, self.marks):
            nn.init.zeros_(table.weight)
        self.first = nn.Linear(3 * EMBEDDING, WIDTH)
        self.second, self.third = nn.Linear(3 * WIDTH, WIDTH), nn.Linear(3 * WIDTH, WIDTH)
        self.context, self.sentence = nn.Linear(2 * WIDTH, WIDTH), nn.Linear(2 * WIDTH, WIDTH)
        self.in_order, self.part = nn.Linear(WIDTH, outputs), nn.Linear(WIDTH // 2, len(Part))
        self.own, self.given = nn.Linear(WIDTH, WIDTH // 2), nn.Linear(WIDTH, WIDTH // 2)
        self.word, self.any_order = nn.Linear(EMBEDDING, WIDTH), nn.Linear(2 * WIDTH, outputs)

    def vectors(self, words: torch.Tensor) -> torch.Tensor:
        distinct, places = words.unique(return_inverse=True)
        own = words.clamp(max=self.core + 1)
        if self.training:
            own[(torch.rand(own.shape) < UNTUNED) & (own != UNKNOWN)] = self.core + 1
        return nn.functional.embedding(places, self.projection(self.taught[distinct])) + self.tuned(
            own
        )

    def forward(self, numbers: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Every sentence of a batch has the same number of tokens."""

        def near(layer: nn.Linear, values: torch.Tensor) -> torch.Tensor:
            padded = pad(values, (0, 0, 1, 1))
            return layer(torch.cat([padded[:, :-2], values, padded[:, 2:]], 2)).relu()

        def whole(values: torch.Tensor) -> torch.Tensor:
            return torch.cat([values.max(1).values, values.mean(1)], 1)

        def dropped(values: torch.Tensor) -> torch.Tensor:
            return nn.functional.dropout(values, 0.15, self.training)

        words, pauses, marks = numbers.unbind(2)
        given = dropped(self.vectors(words)) + self.pauses(pauses) + self.marks(marks)
        hidden = near(self.first, given)
        hidden = hidden + near(self.second, hidden)
        hidden = hidden + near(self.third, hidden + self.context(whole(hidden))[:, None])
        sentence = self.sentence(dropped(whole(hidden))).relu()
        parts = self.part((self.own(hidden) + self.given(sentence)[:, None]).relu())
        return self.in_order(sentence), self.any_order(whole(self.word(given).relu())), parts


def teachers_vectors(words: list[str]) -> torch.Tensor:
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER)
    found, by_length = {}, defaultdict(list)
    for word, ids in zip(words, tokenizer(words)["input_ids"], strict=True):
        by_length[len(ids)].append((word, ids))
    with torch.no_grad():
        for same in by_length.values():
            batches = torch.tensor([ids for _, ids in same]).split(512)
            vectors = torch.cat([model(ids).last_hidden_state.mean(1) for ids in batches])
            found |= dict(zip((word for word, _ in same), vectors, strict=True))
    return torch.stack([found[word] for word in words])


def vocabulary(core: list[str]) -> tuple[list[str], torch.Tensor]:
    """The words, with the core ones first, and a row for each after the one for an unknown word."""
    others = [w for w in top_n_list("en", CONSIDERED) if w.isalpha() and w.isascii()]
    words = list(dict.fromkeys([*core, *others]))
    vectors = teachers_vectors(words)
    vectors = normalize(vectors - vectors.mean(0))
    nearness = (vectors @ vectors[: len(core)].T).amax(1) - 0.15 * torch.linspace(0, 1, len(words))
    nearness[: max(COMMON, len(core))] = 2
    kept = nearness.topk(WORDS).indices.sort().values
    return [words[n] for n in kept], pad(8 * vectors[kept], (0, 0, 1, 0))


def tensors(
    examples: list[Example], words: list[str], core: int, labels: list[list[str]]
) -> list[list[torch.Tensor]]:
    """One set for each length of sentence."""
    rows, by_length = {word: row for row, word in enumerate(words, start=1)}, defaultdict(list)
    for one in examples:
        meant = labels[0].index(one.intent), labels[1].index(one.card)
        by_length[len(one.tokens)].append(
            (intents.numbered(one.tokens, rows, core), one.parts, *meant)
        )
    return [
        [torch.from_numpy(np.array(part)) for part in zip(*same, strict=True)]
        for same in by_length.values()
    ]


def train(net: Net, sets: list[list[torch.Tensor]], count: int, wake: int, epochs: int) -> None:
    """`count` is of the intents, and `wake` the row of "referee", which is never hidden."""
    steps, rng = epochs * sum(-(-len(one[0]) // BATCH) for one in sets), random.Random(0)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.08, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 5e-3, total_steps=steps, pct_start=0.1
    )
    for _ in range(epochs):
        batches = [(one, rows) for one in sets for rows in torch.randperm(len(one[0])).split(BATCH)]
        total = 0.0
        for one, rows in rng.sample(batches, len(batches)):
            numbers, parts, intent, card = (part[rows] for part in one)
            words = numbers[..., 0]
            chance = torch.rand(words.shape) + (words == wake) + (numbers[..., 2] == Mark.NAME)
            noise = torch.randint(len(net.taught), words.shape) * (chance < SWAPPED)
            numbers[..., 0] = torch.where(chance < SWAPPED + HIDDEN, noise, words)
            *halves, of_parts = net(numbers)
            loss = 0.6 * parts.shape[1] * cross_entropy(of_parts.flatten(0, 1), parts.flatten())
            for scores, weight in zip(halves, (1.0, 0.5), strict=True):
                loss += weight * cross_entropy(scores[:, :count], intent, label_smoothing=0.02)
                loss += weight * cross_entropy(scores[:, count:], card, label_smoothing=0.02) / 2
            (loss * len(rows) / BATCH).backward()
            nn.utils.clip_grad_norm_(net.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            total += loss.item() / len(batches)
        print(f"loss {total:.3f}", flush=True)
    net.eval()


def stored(net: Net) -> dict[str, np.ndarray]:
    with torch.no_grad():
        weights = {"vectors": net.vectors(torch.arange(len(net.taught))), **net.state_dict()}
    found = {}
    for name, values in weights.items():
        if name.startswith(("projection", "tuned")):
            continue
        found[name] = values.numpy()
        if values.numel() > 1000:
            step = found[name].std() / STEPS_PER_SPREAD[name.rpartition(".")[2]]
            found[name] = (found[name] / step).round().clip(-127, 127).astype(np.int8)
            found[f"{name}.step"] = step
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dinner", type=Path)
    parser.add_argument("--sentences", type=int, default=240_000)
    parser.add_argument("--epochs", type=int, default=3)
    args = parser.parse_args()
    torch.manual_seed(0)
    maker = Maker(args.dinner.read_text("utf-8").splitlines()[HELD_OUT:])
    core = sorted(maker.words())
    words, taught = vocabulary(core)
    examples = list(maker.examples(args.sentences))
    labels = [sorted({one.intent for one in examples}), sorted({one.card for one in examples})]
    net = Net(taught, len(core), sum(map(len, labels)))
    sets = tensors(examples, words, len(core), labels)
    train(net, sets, len(labels[0]), words.index("referee") + 1, args.epochs)
    np.savez_compressed(
        Path(intents.__file__).with_suffix(".npz"),
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        core=len(core),
        share=SHARE,
        intents=labels[0],
        cards=labels[1],
        **stored(net),
    )


if __name__ == "__main__":
    main()
