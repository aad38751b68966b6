"""Fit the map from a stored voice of format 1 to the encoder's vector. Needs torch.

    python -m training.voices.format1 SPEECH CHECKPOINT

Format 1 holds prints by Resemblyzer 0.1.4 (Apache-2.0). CHECKPOINT is its pretrained.pt.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from referee.audio import Samples
from referee.audio.mel import mel_power
from referee.speakers import encoder, saved
from training.voices import speech
from training.voices.tables import Room, phrases

BANDS, WIDTH, PIECE_FRAMES = 40, 256, 45
RIDGE = 0.05  # of the mean variance


class Printer:
    """Makes prints as the release that wrote format 1 did, but with no overlap between pieces."""

    def __init__(self, checkpoint: Path) -> None:
        self._state = torch.load(checkpoint, "cpu", weights_only=True)["model_state"]
        self._layers = [torch.nn.LSTM(size, WIDTH) for size in (BANDS, WIDTH, WIDTH)]
        for n, layer in enumerate(self._layers):
            layer.load_state_dict({k: self._state[f"lstm.{k[:-1]}{n}"] for k in layer.state_dict()})

    @torch.no_grad()
    def __call__(self, sounds: list[Samples]) -> Samples:
        mel = np.concatenate([encoder.without_pauses(mel_power(one, BANDS)) for one in sounds])
        pieces = np.resize(mel, (max(1, len(mel) // PIECE_FRAMES), PIECE_FRAMES, BANDS))
        pieces /= pieces.sum(axis=2).mean(axis=1)[:, None, None] + 1e-20
        states = [torch.tensor(pieces).transpose(0, 1)]
        for layer in self._layers:
            states.append(layer(states[-1])[0])
        unit = torch.nn.functional.normalize
        raw = (states[-1] @ self._state["linear.weight"].T + self._state["linear.bias"]).relu()
        identity = unit(torch.einsum("t,tpw->pw", torch.arange(float(len(raw))), unit(raw, dim=2)))
        return (1000 * torch.hstack([identity, 1.5 * states[1].mean(0)])).numpy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("checkpoint", type=Path)
    args = parser.parse_args()
    printer, rng, prints, voices = Printer(args.checkpoint), random.Random(0), [], []
    rooms = [Room(args.speech, rng) for _ in range(60)]
    for some in speech.speakers(args.speech, held_out=False).values():
        for clips in some.values():
            for speed in speech.SPEEDS:
                talk = phrases(rng.sample(clips, len(clips)))[:2]
                sounds = [rng.choice(rooms).heard(rng.randrange(4), one, speed) for one in talk]
                mels = [encoder.without_pauses(encoder.mel(one)) for one in sounds]
                voice = encoder.encode(np.concatenate([one / one.mean() for one in mels]))
                prints += [printer([one]).mean(axis=0) for one in sounds]
                voices += [voice] * len(sounds)
    old, new = np.array(prints, float), np.array(voices, float)
    spread = np.cov(old.T)
    spread += np.eye(saved.PRINT_SIZE) * RIDGE * spread.diagonal().mean()
    weight = np.linalg.solve(spread, (old - old.mean(axis=0)).T @ new / len(old)).T
    fitted = {"weight": weight, "bias": new.mean(axis=0) - weight @ old.mean(axis=0)}
    save_file({name: one.astype("f4", order="C") for name, one in fitted.items()}, saved.MIGRATION)


if __name__ == "__main__":
    main()
