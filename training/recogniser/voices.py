"""Synthetic speakers: Piper, Kokoro and Flite, each giving 16 kHz samples."""

import io
import json
import os
import random
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

RATE = 16_000
Sound = NDArray[np.float32]
PIPER = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
TRAINED_PIPER = ("john", "ljspeech")
FLITE = ("slt", "rms", "awb", "kal16")


def _session(repository: str, file: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read at the import
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(hf_hub_download(repository, file), options)


@cache
def _piper(voice: str) -> Any:
    from piper import PiperConfig, PiperVoice

    config = Path(hf_hub_download("rhasspy/piper-voices", f"{PIPER[voice]}.json")).read_text()
    session = _session("rhasspy/piper-voices", PIPER[voice])
    return PiperVoice(session=session, config=PiperConfig.from_dict(json.loads(config)))


def piper(text: str, rng: random.Random, voice: str = "") -> Sound:
    from piper import SynthesisConfig

    pace = rng.uniform(0.8, 1.1) if text.count(" ") > 1 else rng.uniform(1.0, 1.4)
    config = SynthesisConfig(length_scale=pace, noise_scale=0.55, noise_w_scale=0.6)
    chunks = list(_piper(voice or rng.choice(TRAINED_PIPER)).synthesize(text, config))
    sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
    return np.asarray(soxr.resample(sound, chunks[0].sample_rate, RATE), np.float32)


def flite(text: str, rng: random.Random) -> Sound:
    pace = f"duration_stretch={rng.uniform(0.85, 1.25)}"
    command = ["flite", "-voice", rng.choice(FLITE), "--setf", pace, "-t", text, "/dev/stdout"]
    wave = subprocess.run(command, capture_output=True, check=True).stdout
    return np.asarray(soundfile.read(io.BytesIO(wave))[0], np.float32)


@cache
def _kokoro() -> tuple[Any, Any]:
    from kokoro_onnx.tokenizer import Tokenizer

    return _session("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx"), Tokenizer()


def kokoro(text: str, style: Sound, british: bool, speed: float) -> Sound:
    """`style` has a row for each length of text."""
    session, tokenizer = _kokoro()
    tokens = tokenizer.tokenize(tokenizer.phonemize(text, "en-gb" if british else "en-us"))
    style = style.reshape(-1, 256)
    inputs = {
        "input_ids": np.array([[0, *tokens, 0]]),
        "style": style[min(len(tokens), len(style) - 1)][None].astype(np.float32),
        "speed": np.array([speed], np.float32),
    }
    return np.asarray(soxr.resample(session.run(None, inputs)[0].ravel(), 24_000, RATE), np.float32)
