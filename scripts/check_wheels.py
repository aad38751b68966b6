"""Check that the dependencies resolve to wheels for each system and Python that the manual claims.

The claims are read from the table in docs/installing.md, with the parts that it says are left out.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from referee import optional

ROOT = Path(__file__).resolve().parents[1]
TARGETS = {
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, Arm": "aarch64-manylinux_2_28",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "macOS, Intel": "x86_64-apple-darwin",
    "Windows, x86-64": "x86_64-pc-windows-msvc",
}
OPTIONAL = {module.replace("_", "-") for module in optional.LOST_WITHOUT}
ROW = re.compile(r"^\| ([^|]+) \| 3\.(\d+)(?: to 3\.(\d+))? \| ([^|]*)\|", re.MULTILINE)


def claims() -> list[tuple[str, str, set[str]]]:
    rows = ROW.findall((ROOT / "docs" / "installing.md").read_text("utf-8"))
    return [
        (system, f"3.{minor}", set(re.findall("`(.+?)`", left_out)))
        for system, first, last, left_out in rows
        for minor in range(int(first), int(last or first) + 1)
    ]


def fault(claim: tuple[str, str, set[str]]) -> str:
    system, python, left_out = claim
    command = (
        *(sys.executable, "-m", "uv", "pip", "compile", ROOT / "pyproject.toml"),
        *("--python", sys.executable, "--no-python-downloads", "--no-header", "--no-annotate"),
        *("--python-platform", TARGETS[system], "--python-version", python),
        *("--only-binary", ":all:", "--no-binary", "srt"),  # pure Python, published as source
    )
    macos = {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | macos)
    names = {pin.partition("==")[0] for pin in done.stdout.splitlines()}
    if done.returncode:
        return done.stderr
    if "torch" in names:
        return "it needs torch"
    return f"it lacks {sorted(OPTIONAL - names)}" if OPTIONAL - names != left_out else ""


def main() -> int:
    wanted = claims()
    assert {system for system, *_ in wanted} == set(TARGETS)
    with ThreadPoolExecutor(4) as pool:  # the time goes on waiting for the index
        faults = list(pool.map(fault, wanted))
    for (system, python, _), found in zip(wanted, faults, strict=True):
        print(f"{system}, Python {python}: {found or 'as the manual says'}")
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())
