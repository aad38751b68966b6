"""How far each recogniser's guesses are believed. `benchmarks/fit_weights.py` makes the files."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from referee.events import Calibration


@cache
def load(name: str) -> Calibration:
    text = (files(__package__) / f"{name}.toml").read_text("utf-8")
    return msgspec.convert({"name": name} | tomllib.loads(text), Calibration)
