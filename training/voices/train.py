"""Train the encoder to tell speakers apart by half a second of speech in a room. Needs torch.

python -m training.voices.train SPEECH [--steps 7000]
"""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import scipy.signal
import soxr
import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from referee.audio import RATE, Samples
from referee.speakers import encoder
from training.voices import speech

ROOMS, ROOM_S = 4, 9  # each speaker is heard in so many rooms, for at most so long in each
BATCH, LENGTHS = 128, (24, 32, 40, 52, 68)  # frames
MARGIN, SCALE = 0.2, 24.0  # of the additive-margin softmax
LEARNING_RATE, DECAY = 4e-3, 0.15


class VoiceNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        widths = [encoder.BANDS, *(width for *_, width in encoder.LAYERS)]
        sizes = [(a * seen, b) for a, (seen, _, b) in zip(widths, encoder.LAYERS, strict=False)]
        sizes.append((2 * widths[-1], encoder.SIZE))
        self.linears = nn.ModuleList(nn.Linear(*size, bias=False) for size in sizes)
        self.norms = nn.ModuleList(nn.BatchNorm1d(size[1]) for size in sizes)

    def forward(self, power: Tensor) -> Tensor:
        rows = torch.log10(power / power.sum(2).mean(1)[:, None, None] + encoder.FLOOR) + 3
        rows = rows.bfloat16()
        for layer, (seen, stride, width) in enumerate(encoder.LAYERS):
            count = rows.shape[1] - seen + 1
            rows = torch.cat([rows[:, n : n + count : stride] for n in range(seen)], 2)
            rows = self.norms[layer](self.linears[layer](rows.flatten(0, 1)))
            rows = rows.relu().view(len(power), -1, width)
        mean = rows.mean(1, keepdim=True)
        pooled = torch.cat([mean[:, 0], ((rows - mean).square().mean(1) + 1e-4).sqrt()], 1)
        return self.norms[-1](
            self.linears[-1](functional.dropout(pooled, 0.1, self.training))
        ).float()

    def folded(self) -> dict[str, Tensor]:
        """As `encoder.encode` reads them: each norm merged in, and a window's frames innermost."""
        weights = {}
        shapes = [*((n, seen) for n, (seen, *_) in enumerate(encoder.LAYERS)), ("out", 1)]
        for (name, seen), linear, norm in zip(shapes, self.linears, self.norms, strict=True):
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            weight = (linear.weight * gain[:, None]).view(len(gain), seen, -1).transpose(1, 2)
            weights[f"{name}.weight"] = weight.flatten(1)
            weights[f"{name}.bias"] = norm.bias - norm.running_mean * gain
        return {name: one.detach().half().contiguous() for name, one in weights.items()}


def in_rooms(
    clips: list[Samples], speed: float, echoes: list[Samples], rng: random.Random
) -> Tensor:
    """Mel power, with the rooms one after another."""
    parts = []
    for _ in range(ROOMS):
        dry = np.concatenate(rng.sample(clips, min(len(clips), 16)))
        start = rng.randrange(max(1, len(dry) - ROOM_S * RATE))
        sound = soxr.resample(dry[start : start + ROOM_S * RATE], RATE * speed, RATE, "MQ")
        if rng.random() < 0.85:
            echo = speech.moved(rng.choice(echoes), rng)
            sound = scipy.signal.fftconvolve(sound, echo)[: len(sound)]
        power = encoder.without_pauses(encoder.mel(sound), 24)
        parts.append(power / power.sum(axis=1).mean())
    frames = np.concatenate(parts)
    return torch.tensor(np.resize(frames, (max(len(frames), 100), encoder.BANDS))).bfloat16()


def classes(folder: Path) -> Iterator[Tensor]:
    rng, echoes = random.Random(0), speech.sounds(folder, "rooms/*.flac", "home/rooms/*.flac")
    for some in speech.speakers(folder, held_out=False).values():
        for clips in some.values():
            yield from (in_rooms(clips, speed, echoes, rng) for speed in speech.SPEEDS)
    yield from (in_rooms(clips, 1, echoes, rng) for clips in speech.not_speech(folder))


def batches(voices: list[Tensor], noises: list[Samples]) -> Iterator[tuple[Tensor, Tensor]]:
    sizes, frames = torch.tensor([*map(len, voices)]), torch.cat(voices)
    starts, bands = sizes.cumsum(0) - sizes, torch.linspace(0, 1, encoder.BANDS)
    ripples = torch.stack([torch.cos(torch.pi * n * bands) / n**0.5 for n in range(1, 9)])
    powers = [encoder.mel(one) for one in noises]
    noise = torch.tensor(np.concatenate([one / one.sum(axis=1).mean() for one in powers]))

    def chance(share: float) -> Tensor:
        return torch.rand(BATCH, 1, 1) < share

    while True:
        steps = torch.arange(length := random.choice(LENGTHS))
        who = torch.multinomial(sizes.float() ** 0.7, BATCH, replacement=True)
        # Two stretches joined make a word that the speaker never said.
        first, second = starts[who] + (torch.rand(2, BATCH) * (sizes[who] - length)).long()
        cut = torch.randint(length // 3, 2 * length, (BATCH, 1))
        power = frames[torch.where(steps < cut, first[:, None], second[:, None]) + steps].float()
        # Each speaker has a microphone of their own, which must not be what is learnt.
        power *= 10 ** (0.2 * torch.randn(BATCH, 1, len(ripples)) @ ripples)
        power *= 1 - 0.999 * chance(0.15) * (bands > 0.6 + 0.4 * torch.rand(BATCH, 1, 1))
        power /= power.sum(2).mean(1)[:, None, None] + 1e-9
        power *= ~(chance(0.2) & (steps[:, None] < torch.rand(BATCH, 1, 1) * length / 3))
        behind = noise[torch.randint(len(noise) - length, (BATCH, 1)) + steps]
        yield power + behind * 10 ** -(1.1 + 3 * torch.rand(BATCH, 1, 1)), who


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("--steps", type=int, default=7000)
    args = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    voices = list(classes(args.speech))
    noises = speech.sounds(args.speech, "noise/babble*", "home/backgrounds/*")
    network, centres = VoiceNetwork(), nn.Parameter(0.1 * torch.randn(len(voices), encoder.SIZE))
    optimiser = torch.optim.AdamW([*network.parameters(), centres], weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, args.steps, pct_start=0.1
    )
    for step, (power, who) in zip(range(args.steps), batches(voices, noises), strict=False):
        with torch.autocast("cpu", torch.bfloat16):
            vectors = network(power)
        cosines = functional.normalize(vectors) @ functional.normalize(centres).T
        margins = MARGIN * min(1, 3 * step / args.steps) * functional.one_hot(who, len(voices))
        optimiser.zero_grad()
        functional.cross_entropy(SCALE * (cosines - margins), who).backward()
        optimiser.step()
        schedule.step()
        if step % 200 == 0:
            right = (cosines.argmax(1) == who).float().mean()
            print(f"{step}: {right:.0%} of {len(voices)}, {time.process_time():.0f} s", flush=True)
    save_file(network.folded(), encoder.WEIGHTS)


if __name__ == "__main__":
    main()
