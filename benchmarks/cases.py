"""Short typed games with one right outcome.

    python -m benchmarks.cases [FILE.toml...]

A case has a `script`, in which " / " ends a line, and perhaps a `setup`. `penalties` lists every
penalty ruled, in order; `cards` is the last score without its zeros; `rulings` counts rulings of
any verdict, and `turns` names the players who were ticked. Each of `says` is in some line, each of
`last_says` in the last one, and `never` in none.
"""

import re
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from referee import Judge, Result

HELD_OUT = Path(__file__).with_name("held_out")
PLAYERS = ["Ann", "Bob", "Cleo", "Dev"]
Case = dict[str, Any]


def play(script: str, **setup: Any) -> Result:
    return Judge().script(script.replace(" / ", "\n"), **{"players": PLAYERS, **setup})


def differences(case: Case, holds: Callable[[str, str], object]) -> Case:
    """What came out, for each expectation that is not met. `holds` looks for words in a line."""
    result = play(case["script"], **case.get("setup", {}))
    said = " ".join(result.lines)
    got = {
        "penalties": [f"{r.player} {r.reason}" for r in result.rulings if r.verdict == "penalty"],
        "cards": {player: held for player, held in result.cards.items() if held},
        "winners": sorted(result.winners),
        "rulings": len(result.rulings),
        "turns": [r.player for r in result.rulings if r.verdict == "ok"],
        "says": [words for words in case.get("says", []) if holds(said, words)],
        "last_says": [one for one in case.get("last_says", []) if holds(result.lines[-1], one)],
        "never": said if holds(said, case.get("never", "")) else case["never"],
    }
    return {key: got[key] for key in case.keys() - {"script", "setup"} if got[key] != case[key]}


def _matches(line: str, pattern: str) -> bool:
    return bool(re.search(pattern, line, re.IGNORECASE))


def report(path: Path) -> None:
    cases = tomllib.loads(path.read_text("utf-8")).values()
    wrong = [one for one in cases if differences(one, _matches)]
    print(f"{path.stem:23}{len(cases) - len(wrong)} of {len(cases)}", flush=True)


if __name__ == "__main__":
    for file in [*map(Path, sys.argv[1:])] or sorted(HELD_OUT.glob("*.toml")):
        report(file)
