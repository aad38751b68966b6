"""A Piper voice, run on its ONNX file: espeak-ng's phonemes in, samples out."""

import json
import re
import unicodedata
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile

from referee.words.sounds import espeak

START, END, GAP = "^", "$", "_"  # in the model's alphabet
CLAUSE = re.compile(r"(.+?)([,.:;?!]+(?=\s|$)|$)")
RHYTHM_NOISE = 0.0  # so that a line always takes the same time


class Piper:
    def __init__(self, model: Path) -> None:
        self._config = json.loads(Path(f"{model}.json").read_bytes())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are the recogniser's
        options.enable_cpu_mem_arena = False  # it would keep the longest line's memory all night
        onnxruntime.set_seed(0)
        self._model = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def save(self, text: str, path: str) -> None:
        config, sound = self._config, np.zeros(0, np.float32)
        if phonemes := self._phonemes(text):
            alphabet, tuning = config["phoneme_id_map"], config["inference"]
            signs = GAP.join([START, *(one for one in phonemes if one in alphabet), END])
            ids = np.array([[number for sign in signs for number in alphabet[sign]]], np.int64)
            scales = [tuning["noise_scale"], tuning["length_scale"], RHYTHM_NOISE]
            feed = {
                "input": ids,
                "input_lengths": np.array([ids.size], np.int64),
                "scales": np.array(scales, np.float32),
            }
            if config["num_speakers"] > 1:
                feed["sid"] = np.zeros(1, np.int64)
            sound = self._model.run(None, feed)[0].ravel()
        with open(path, "wb") as file:
            soundfile.write(file, sound, config["audio"]["sample_rate"], "FLOAT", format="WAV")

    def _phonemes(self, text: str) -> str:
        """The model takes its tune from the punctuation, which espeak-ng drops."""
        accent = self._config["espeak"]["voice"]
        clauses = ((espeak.ipa(words, accent), mark[:1]) for words, mark in CLAUSE.findall(text))
        return unicodedata.normalize("NFD", " ".join(ipa + mark for ipa, mark in clauses if ipa))
