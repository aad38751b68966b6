"""Check that pip finds wheels for each system and Python that the manual claims.

The claims are read from the table in docs/installing.md, with the parts that it says are left out.
"""

import os
import re
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

from referee import optional


class Machine(NamedTuple):
    target: str  # as uv names it
    sys_platform: str
    platform_machine: str
    macos: int = 0

    def requirements(self, python: str) -> list[str]:
        """The markers are settled here, since uv knows no `platform_version` for a target."""
        kernel = f"Darwin Kernel Version {self.macos + 9}.1.0" if self.macos else ""
        facts = self._asdict() | {"python_version": python, "platform_version": kernel}
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        return [
            f"{one.name}{one.specifier}"
            for one in map(Requirement, project["dependencies"])
            if not one.marker or one.marker.evaluate(facts)
        ]


ROOT = Path(__file__).resolve().parents[1]
APPLE_SILICON = ("aarch64-apple-darwin", "darwin", "arm64")
INTEL = ("x86_64-apple-darwin", "darwin", "x86_64")
MACHINES = {
    "Linux, x86-64": [Machine("x86_64-manylinux_2_28", "linux", "x86_64")],
    "Linux, Arm": [Machine("aarch64-manylinux_2_28", "linux", "aarch64")],
    "macOS 12, Apple silicon or Intel": [Machine(*APPLE_SILICON, 12), Machine(*INTEL, 12)],
    "macOS 13 and later, Apple silicon or Intel": [
        Machine(*APPLE_SILICON, 13),
        Machine(*APPLE_SILICON, 14),
        Machine(*INTEL, 13),
    ],
    "Windows, x86-64": [Machine("x86_64-pc-windows-msvc", "win32", "AMD64")],
}
OPTIONAL = {module.replace("_", "-") for module in optional.LOST_WITHOUT}
PURE_SOURCE = {"srt"}  # it needs no compiler
ROW = re.compile(r"^\| ([^|]+) \| 3\.(\d+)(?: to 3\.(\d+))? \| ([^|]*)\|", re.MULTILINE)


def claims() -> list[tuple[Machine, str, set[str]]]:
    rows = ROW.findall((ROOT / "docs" / "installing.md").read_text("utf-8"))
    assert {system for system, *_ in rows} == set(MACHINES)
    return [
        (machine, f"3.{minor}", set(re.findall("`(.+?)`", left_out)))
        for system, first, last, left_out in rows
        for machine in MACHINES[system]
        for minor in range(int(first), int(last or first) + 1)
    ]


def fault(claim: tuple[Machine, str, set[str]]) -> str:
    """As pip does, this takes the newest release even if it has only source for the machine."""
    machine, python, left_out = claim
    command = (
        *(sys.executable, "-m", "uv", "pip", "compile", "-", "--format", "pylock.toml"),
        *("--python", sys.executable, "--no-python-downloads"),
        *("--python-platform", machine.target, "--python-version", python),
    )
    wanted = "\n".join(machine.requirements(python))
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{machine.macos}.0"}
    done = subprocess.run(command, input=wanted, capture_output=True, text=True, env=variables)
    if done.returncode:
        return done.stderr
    packages = tomllib.loads(done.stdout)["packages"]
    names = {one["name"] for one in packages}
    if to_build := {one["name"] for one in packages if not one.get("wheels")} - PURE_SOURCE:
        return f"pip would have to build {sorted(to_build)}"
    if "torch" in names:
        return "it needs torch"
    return f"it lacks {sorted(OPTIONAL - names)}" if OPTIONAL - names != left_out else ""


def main() -> int:
    wanted = claims()
    with ThreadPoolExecutor(4) as pool:  # the time goes on waiting for the index
        faults = list(pool.map(fault, wanted))
    for (machine, python, _), found in zip(wanted, faults, strict=True):
        system = f"{machine.target} {machine.macos or ''}".strip()
        print(f"{system}, Python {python}: {found or 'as the manual says'}")
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())
