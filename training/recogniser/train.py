"""Fit a low-rank adapter to Whisper's encoder, for a window no longer than the speech.

The decoder is left alone, and with it all that Whisper knows of the language.
"""

import argparse
import random
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from transformers import WhisperForConditionalGeneration
from transformers.audio_utils import mel_filter_bank

from training.recogniser.clips import TrainingClip, TrainingClips
from training.recogniser.voices import RATE, Sound

LAYERS = ("q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2")
SCALE = 2.0
WORST = 7.0  # a token less likely than e to the minus this was probably not said: synthesis slips
WARM_UP = 0.04  # of the time
SAVE_EVERY_S = 60
FILTERS = torch.tensor(mel_filter_bank(201, 80, 0, RATE / 2, RATE, "slaney", "slaney").T).float()


@torch.autocast("cpu", enabled=False)
def spectrogram(samples: Sound, frames: int) -> torch.Tensor:
    sound = torch.from_numpy(samples * np.float32(0.5 / np.abs(samples).max()))
    window = torch.hann_window(400)
    power = torch.stft(sound, 400, 160, window=window, return_complex=True).abs() ** 2
    mel = (FILTERS @ power).clamp(1e-10).log10()
    mel = torch.nn.functional.pad(mel, (0, frames - mel.shape[1]), value=-99)
    return (mel.maximum(mel.max() - 8) + 4) / 4


class Adapted(torch.nn.Module):
    def __init__(self, layer: torch.nn.Linear, rank: int) -> None:
        super().__init__()
        self.layer, bound = layer, layer.in_features**-0.5
        self.down = torch.nn.Parameter(torch.empty(rank, layer.in_features).uniform_(-bound, bound))
        self.up = torch.nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, hidden: torch.Tensor) -> Any:
        return self.layer(hidden) + (hidden @ self.down.T * SCALE) @ self.up.T


class AdaptedWhisper:
    def __init__(self, model: str, rank: int) -> None:
        # The fused attention is slow in bfloat16 on a processor.
        self.whisper: Any = WhisperForConditionalGeneration.from_pretrained(
            model, attn_implementation="eager"
        )
        self.whisper.eval().requires_grad_(False)
        for layer in self.whisper.modules():  # or autocast would convert them at every step
            if isinstance(layer, torch.nn.Linear | torch.nn.Conv1d):
                layer.bfloat16()
        self.tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
        self.adapted = {}
        for name, layer in list(self.whisper.model.named_modules()):
            if name.startswith("encoder.") and name.endswith(LAYERS):
                self.adapted[name] = Adapted(layer, rank)
                self.whisper.model.set_submodule(name, self.adapted[name])
        self.weights = [weight for one in self.adapted.values() for weight in (one.down, one.up)]

    def tokens(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def encode(self, batch: list[TrainingClip]) -> Any:
        """As the engine does it. The library's own forward insists on 30 s."""
        frames = (max(len(one.sound) for one in batch) // 160 + random.randint(2, 24)) // 2 * 2
        mels = [spectrogram(one.sound, frames) for one in batch]
        encoder, gelu = self.whisper.model.encoder, torch.nn.functional.gelu
        hidden = gelu(encoder.conv2(gelu(encoder.conv1(torch.stack(mels))))).transpose(1, 2)
        hidden = hidden + encoder.embed_positions.weight[: hidden.shape[1]]
        for layer in encoder.layers:
            hidden = layer(hidden, None)
        return encoder.layer_norm(hidden)

    def loss(self, batch: list[TrainingClip]) -> Any:
        rows, taught = [], []
        for one in batch:
            given = self.tokens(f"<|startofprev|> {one.prompt}") if one.prompt else []
            given += self.tokens("<|startoftranscript|><|notimestamps|>")
            text = self.tokens(f" {one.text}<|endoftext|>")
            marks = [True] * (len(text) - 2) + [one.punctuated, True]
            rows.append(torch.tensor(given + text))
            taught.append(torch.tensor([False] * len(given) + marks))
        ids, mask = (torch.nn.utils.rnn.pad_sequence(x, batch_first=True) for x in (rows, taught))
        decoder, heard = self.whisper.model.decoder, self.encode(batch)
        hidden = decoder(ids[:, :-1], encoder_hidden_states=heard, use_cache=False)[0]
        logits = self.whisper.proj_out(hidden[mask[:, 1:]])
        losses = torch.nn.functional.cross_entropy(logits.float(), ids[mask], reduction="none")
        return torch.where(losses > WORST, WORST + 0.3 * (losses - WORST), losses).mean()

    def save(self, path: Path) -> None:
        """A layer's weight is to be raised by up @ down."""
        tensors = {f"{name}.up": one.up * SCALE for name, one in self.adapted.items()}
        tensors |= {f"{name}.down": one.down for name, one in self.adapted.items()}
        save_file({name: one.detach().half() for name, one in tensors.items()}, path)

    def load(self, path: Path) -> None:
        tensors = load_file(path)
        for name, one in self.adapted.items():
            one.up.data = tensors[f"{name}.up"].float() / SCALE
            one.down.data = tensors[f"{name}.down"].float()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path, help="recorded speech, rooms and noises")
    parser.add_argument("said", type=Path, help="what say.py made")
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", default="openai/whisper-base.en")
    parser.add_argument("--minutes", type=float, default=35)
    parser.add_argument("--rank", type=int, default=24)
    parser.add_argument("--rate", type=float, default=6e-4)
    parser.add_argument("--batch", type=float, default=20, help="seconds of sound")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="an adapter to carry on from")
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    random.seed(args.seed)
    whisper, material = (
        AdaptedWhisper(args.model, args.rank),
        TrainingClips(args.speech, args.said, args.seed),
    )
    if args.resume:
        whisper.load(args.resume)
    optimiser = torch.optim.AdamW(whisper.weights, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    began = saved = time.monotonic()
    losses, clips = [], 0
    while (done := (time.monotonic() - began) / 60 / args.minutes) < 1:
        optimiser.param_groups[0]["lr"] = args.rate * min(done / WARM_UP + 0.02, 1 - done)
        batch = material.batch(args.batch)
        with torch.autocast("cpu", torch.bfloat16):
            loss = whisper.loss(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(whisper.weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        clips += len(batch)
        if time.monotonic() > saved + SAVE_EVERY_S:
            saved = time.monotonic()
            whisper.save(args.out)
            print(f"{len(losses)} steps, {clips} clips: {np.mean(losses[-50:]):.2f}", flush=True)
    whisper.save(args.out)
    print(f"{len(losses)} steps, {clips} clips")


if __name__ == "__main__":
    main()
