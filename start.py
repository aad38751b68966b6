#!/usr/bin/env python3
"""Install the referee into .venv, once, and run it. On Windows, type py for python3.

python3 start.py [FLAG...]         referee a table; with no microphone, a bundled recording
python3 start.py COMMAND [ARG...]  any other command: judge, verify, check, doctor, demo, fetch
python3 start.py test [ARG...]     install what the tests need too, and run pytest
"""

# This file keeps to Python 3.6, so that an old Python can find a newer one or say how to get it.

import ctypes.util
import glob
import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
MINORS = range(11, 15)  # of the Pythons for which every part has wheels
VERSIONS = f"3.{MINORS[0]} to 3.{MINORS[-1]}"
GET_PYTHON = {
    "darwin": f"from python.org, or with `brew install python@3.{MINORS[-1]}`",
    "win32": f"from python.org, or with `winget install Python.Python.3.{MINORS[-1]}`",
}.get(sys.platform, f"from your system's packages, or with `uv python install 3.{MINORS[-1]}`")
REMEDY = f"install Python {VERSIONS} {GET_PYTHON}, and run start.py with that"
OFFLINE = re.compile("Retrying|ConnectionError|ProxyError|SSLError|timed out|Network is unreach")

INSTALLERS = {
    # Without --no-remove, PulseAudio would push out a desktop's own sound server.
    "apt-get": ["install", "-y", "--no-install-recommends", "--no-remove"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
}


class Need(NamedTuple):
    """A Linux package: what shows that it is there, and its name for each of the installers."""

    signs: str  # programs, libraries or paths; any one will do
    packages: "tuple[str, str, str]"

    def is_met(self) -> bool:
        return any(map(is_present, self.signs.split()))


TO_PLAY = [
    Need("libportaudio", ("libportaudio2", "portaudio", "portaudio")),
    Need("espeak-ng", ("espeak-ng", "espeak-ng", "espeak-ng")),
]
TO_TEST = [
    Need("git", ("git", "git", "git")),
    Need("strace", ("strace", "strace", "strace")),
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


def succeeds(*command: "str | Path") -> bool:
    """Installers write to standard error, so that `--json` output stays clean."""
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.call([*map(str, command)], stdout=sys.stderr, env=quiet) == 0


def outcome(*command: "str | Path") -> "tuple[bool, str]":
    """Whether it succeeds, and all that it prints."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    try:
        done = subprocess.run([*map(str, command)], **pipes)  # type: ignore[call-overload]
    except OSError as error:
        return False, str(error)
    return done.returncode == 0, done.stdout.decode(errors="replace").strip()


def is_present(sign: str) -> bool:
    if sign.startswith("/"):
        return bool(glob.glob(sign))
    if sign.startswith("lib"):
        return bool(ctypes.util.find_library(sign[3:]))
    return bool(shutil.which(sign))


def as_root() -> "list[str] | None":
    """What to put before a command that needs root. None, if there is no way."""
    if os.geteuid() == 0:
        return []
    if not shutil.which("sudo"):
        return None
    return ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]


def install_packages(installer: str, packages: "list[str]") -> None:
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


def install_system(needs: "list[Need]", insist: bool) -> None:
    """Elsewhere than on Linux, the wheels and the system bring all that playing needs."""
    missing = [need for need in needs if sys.platform == "linux" and not need.is_met()]
    installer = next(filter(shutil.which, INSTALLERS), None)
    column = list(INSTALLERS).index(installer) if installer else 0
    tried = VENV / "tried-system-packages"  # so that a later start neither asks nor goes online
    if missing and installer and (insist or not tried.exists()):
        install_packages(installer, [need.packages[column] for need in missing])
        tried.touch()
    names = " ".join(need.packages[column] for need in missing if not need.is_met())
    if names:
        how = f"sudo {installer} {INSTALLERS[installer][0]}" if installer else "your system's"
        say(f"some parts will not work until you install: {how} {names}")


def minor_of(*python: "str | Path", having: str = "sys") -> int:
    """11 for Python 3.11. It is 0 for one that does not run, or lacks the module."""
    runs, text = outcome(*python, "-c", f"import sys, {having}; print(sys.version_info[1])")
    return int(text) if runs and text.isdigit() else 0


def choose_python() -> "tuple[list[str], int]":
    """This one if it will do, or else the newest here that will. Its command, and its version."""
    this = sys.version_info[1]
    if this in MINORS:
        return [sys.executable], this
    for minor in reversed(MINORS):
        for command in ([f"python3.{minor}"], ["py", f"-3.{minor}"]):
            if shutil.which(command[0]) and minor_of(*command) == minor:
                say(f"this is Python 3.{this}, so `{' '.join(command)}` is used instead")
                return command, minor
    if this < MINORS[0]:
        fail(f"Python 3.{this} is too old for the referee; {REMEDY}")
    say(f"Python 3.{this} is too new for some parts of the referee; to have them all, {REMEDY}")
    return [sys.executable], this


def make_environment() -> int:
    """Returns its Python's version. One that works is kept, since a new one needs the network."""
    marker, installed = VENV / "made-for", (VENV / "installed-project").exists()
    wanted = str(ROOT).encode(errors="replace")  # a moved environment points at its old place
    if marker.exists():
        whole = marker.read_bytes() == wanted and installed
    else:  # one that somebody made themselves is added to, not emptied
        whole = installed or outcome(PYTHON, "-m", "ensurepip")[0]
    minor = minor_of(PYTHON, having="pip") if whole else 0
    if minor in MINORS or (minor > MINORS[-1] and sys.version_info[1] not in MINORS):
        return minor
    python, minor = choose_python()
    if not minor_of(*python, having="ensurepip") and shutil.which("apt-get"):
        install_packages("apt-get", [f"python3.{minor}-venv"])
    if not succeeds(*python, "-m", "venv", "--clear", "--without-pip", VENV):
        fail(f"could not make {VENV}")
    marker.write_bytes(wanted)
    if not outcome(PYTHON, "-m", "ensurepip", "--default-pip")[0]:
        fail(f"could not put pip in {VENV}; on Debian or Ubuntu, install python3.{minor}-venv")
    return minor


def install_project(minor: int, extra: str = "") -> None:
    stamp, listing = VENV / f"installed-{extra or 'project'}", ROOT / "pyproject.toml"
    wanted = hashlib.sha256(listing.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    say("installing into .venv, once; this takes a minute or two")
    pip = (str(PYTHON), "-m", "pip", "install", "--quiet", "--no-compile", "--prefer-binary")
    done, text = outcome(*pip, "-e", f"{ROOT}[{extra}]" if extra else ROOT)
    if not done:
        print(text, file=sys.stderr)
        fail(f"the packages could not be installed: {why_not(text, minor)}")
    # The markers leave a part out where it had no wheel. It may have one here, or by now.
    for part, name in re.findall(r'"(([\w-]+)[^";]*);', listing.read_text("utf-8")):
        module = name.replace("-", "_")
        found = f"import importlib.util as u; assert u.find_spec('{module}')"
        if not outcome(PYTHON, "-c", found)[0]:
            outcome(*pip, "--only-binary", name, part)
    for lost in outcome(PYTHON, "-m", "referee.optional")[1].splitlines():
        say(f"on this system, with Python 3.{minor}, there is {lost}")
    for one in (stamp, VENV / "installed-project"):
        one.write_text(wanted)


def why_not(text: str, minor: int) -> str:
    """The cause of pip's failure, with its remedy."""
    if re.search("No space left|not enough space", text):
        return "the disk is full; the referee needs about 2 GB"
    if OFFLINE.search(text):
        return "the first start needs the network"
    if sysconfig.get_platform() == "win-arm64":
        return f"some are not built for Windows on Arm; use an x86-64 Python, {VERSIONS}"
    if minor not in MINORS:
        return f"Python 3.{minor} is too new for them; {REMEDY}"
    absent = re.search(r"(?:No matching distribution found|building wheel) for ([\w-]+)", text)
    if absent:
        machine = f"{platform.platform(terse=True)} on {platform.machine()}"
        return f"pip finds no {absent[1]} for Python 3.{minor} on {machine}; see docs/installing.md"
    return "pip gives the cause above"


def hand_over(*arguments: str) -> NoReturn:
    """Become the environment's Python, so that Ctrl-C and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name == "nt":  # there, exec would give the prompt back at once
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def referee_arguments(given: "list[str]") -> "list[str]":
    if given and (not given[0].startswith("-") or given[0] == "--version"):
        return given
    return ["play", "--or-demo", *given]


def install(testing: bool) -> None:
    with open(__file__) as lock:
        if sys.platform != "win32":  # or a second start would take the first's for half-made
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        minor = make_environment()
        install_system(TO_PLAY + TO_TEST if testing else TO_PLAY, insist=testing)
        install_project(minor, "test" if testing else "")


def main(given: "list[str]") -> None:
    if given[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    testing = given[:1] == ["test"]
    install(testing)
    if not testing:
        hand_over("-m", "referee", *referee_arguments(given))
    os.chdir(ROOT)
    if not succeeds(PYTHON, "-m", "referee", "fetch"):
        fail("the tests need the models")
    for variable in ("REFEREE_THREADS", "OPENBLAS_NUM_THREADS"):  # see tests/conftest.py
        os.environ.setdefault(variable, "1")
    hand_over("-m", "pytest", "--numprocesses=3", "--dist=worksteal", *given[1:])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        fail(str(error))
