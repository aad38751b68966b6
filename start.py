#!/usr/bin/env python3
"""Install the referee into .venv, once, and run it.

python3 start.py [FLAG...]         referee a table; with no microphone, a bundled recording
python3 start.py COMMAND [ARG...]  any other command: judge, verify, check, doctor, demo, fetch
python3 start.py test [ARG...]     install what the tests need too, and run pytest
"""

from __future__ import annotations

import ctypes.util
import glob
import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)

INSTALLERS = {
    # Without --no-remove, PulseAudio would push out a desktop's own sound server.
    "apt-get": ["install", "-y", "--no-install-recommends", "--no-remove"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
}


class Need(NamedTuple):
    """A Linux package: what shows that it is there, and its name for each of the installers."""

    signs: str  # programs, libraries or paths; any one will do
    packages: tuple[str, str, str]

    def is_met(self) -> bool:
        return any(map(is_present, self.signs.split()))


TO_PLAY = [
    Need("libportaudio", ("libportaudio2", "portaudio", "portaudio")),
    Need("espeak-ng", ("espeak-ng", "espeak-ng", "espeak-ng")),
]
TO_TEST = [
    Need("git", ("git", "git", "git")),
    Need("pulseaudio", ("pulseaudio", "pulseaudio", "pulseaudio")),
    Need("pactl", ("pulseaudio-utils", "pulseaudio-utils", "libpulse")),
    Need(
        "/usr/lib*/alsa-lib/*pcm_pulse.so /usr/lib/*/alsa-lib/*pcm_pulse.so",
        ("libasound2-plugins", "alsa-plugins-pulseaudio", "alsa-plugins"),
    ),
    Need("chromium chromium-browser google-chrome", ("chromium", "chromium", "chromium")),
]


def say(message: str) -> None:
    print(f"start.py: {message}", file=sys.stderr, flush=True)


def fail(message: str) -> NoReturn:
    say(message)
    sys.exit(2)


def succeeds(*command: str | Path) -> bool:
    """Installers write to standard error, so that `--json` output stays clean."""
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.call([*map(str, command)], stdout=sys.stderr, env=quiet) == 0


def is_present(sign: str) -> bool:
    if sign.startswith("/"):
        return bool(glob.glob(sign))
    if sign.startswith("lib"):
        return bool(ctypes.util.find_library(sign[3:]))
    return bool(shutil.which(sign))


def as_root() -> list[str] | None:
    """What to put before a command that needs root. None, if there is no way."""
    if os.geteuid() == 0:
        return []
    if not shutil.which("sudo"):
        return None
    return ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]


def install_packages(installer: str, packages: list[str]) -> None:
    root = as_root()
    if root is None:
        return
    say(f"installing {', '.join(packages)} with {' '.join([*root[:1], installer])}")
    if root and not succeeds(*root, "true"):
        return
    if installer == "apt-get":
        succeeds(*root, installer, "update", "-qq")
    command = [*root, installer, *INSTALLERS[installer]]
    if not succeeds(*command, *packages) and len(packages) > 1:
        for package in packages:  # one that cannot be had must not hold up the others
            succeeds(*command, package)


def install_system(needs: list[Need], insist: bool) -> None:
    """Elsewhere than on Linux, the wheels and the system bring all that playing needs."""
    missing = [need for need in needs if sys.platform == "linux" and not need.is_met()]
    installer = next(filter(shutil.which, INSTALLERS), None)
    column = list(INSTALLERS).index(installer) if installer else 0
    tried = VENV / "tried-system-packages"  # so that a later start neither asks nor goes online
    if missing and installer and (insist or not tried.exists()):
        install_packages(installer, [need.packages[column] for need in missing])
        tried.touch()
    if names := " ".join(need.packages[column] for need in missing if not need.is_met()):
        how = f"sudo {installer} {INSTALLERS[installer][0]}" if installer else "your system's"
        say(f"some parts will not work until you install: {how} {names}")


def make_environment() -> None:
    marker = VENV / "made-for"
    wanted = str(ROOT).encode(errors="replace")  # a moved environment points at its old place
    if PYTHON.exists() and marker.exists() and marker.read_bytes() == wanted:
        return
    if not importlib.util.find_spec("ensurepip") and shutil.which("apt-get"):
        install_packages("apt-get", [f"python3.{sys.version_info.minor}-venv"])
    # One that somebody made themselves is added to, not emptied.
    afresh = ["--clear"] if marker.exists() else []
    if not succeeds(sys.executable, "-m", "venv", *afresh, VENV):
        fail(f"could not make {VENV}; on Debian or Ubuntu, install python3-venv")
    marker.write_bytes(wanted)


def install_project(extra: str = "") -> None:
    stamp = VENV / f"installed-{extra or 'project'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    say("installing into .venv, once; this takes a minute or two")
    project = f"{ROOT}[{extra}]" if extra else ROOT
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "-e", project):
        fail("the packages could not be installed; the first start needs the network")
    for done in (stamp, VENV / "installed-project"):
        done.write_text(wanted)


def hand_over(*arguments: str) -> NoReturn:
    """Become the environment's Python, so that Ctrl-C and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name == "nt":  # there, exec would give the prompt back at once
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def referee_arguments(given: list[str]) -> list[str]:
    if given and (not given[0].startswith("-") or given[0] == "--version"):
        return given
    return ["play", "--or-demo", *given]


def main(given: list[str]) -> None:
    if given[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    if sys.version_info < OLDEST_PYTHON:
        fail(f"this is Python {sys.version.split()[0]}; the referee needs 3.11 or later")
    testing = given[:1] == ["test"]
    make_environment()
    install_system(TO_PLAY + TO_TEST if testing else TO_PLAY, insist=testing)
    install_project("test" if testing else "")
    if not testing:
        hand_over("-m", "referee", *referee_arguments(given))
    os.chdir(ROOT)
    if not succeeds(PYTHON, "-m", "referee", "fetch"):
        fail("the tests need the models")
    # Two at a time, with a core each: the tests that play aloud spend minutes waiting.
    os.environ.setdefault("REFEREE_THREADS", "1")
    hand_over("-m", "pytest", "--numprocesses=2", "--dist=worksteal", *given[1:])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        fail(str(error))
