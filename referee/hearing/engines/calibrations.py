"""How far each recogniser's guesses are believed. `benchmarks/fit_weights.py` makes the files."""

import tomllib
from functools import cache
from importlib.resources import files

from referee.events import Calibration


@cache
def load(name: str) -> Calibration:
    """A file may be `based_on` another, which gives the numbers that it leaves out."""
    own = tomllib.loads((files(__package__) / f"{name}.toml").read_text("utf-8"))
    base = load(own["based_on"]) if "based_on" in own else Calibration()
    return Calibration(
        name, base.hearing | own.get("hearing", {}), base.traits | own.get("traits", {})
    )
