"""Run the `referee` command as a user does, in this process or in one of its own."""

import contextlib
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from referee.cli import main

ROOT = Path(__file__).resolve().parents[1]
DEMO = ROOT / "audio_fixtures" / "categories-repeat.wav"
HUNG_S = 600
NO_NETWORK = """
import os, sys

def forbid(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print("used the network:", event, details, file=sys.stderr, flush=True)
        os._exit(99)  # an exception might be caught and go unnoticed

sys.addaudithook(forbid)
"""


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    def events(self, kind):
        return [one for one in map(json.loads, self.out.splitlines()) if one["type"] == kind]

    @property
    def penalties(self):
        rulings = self.events("ruling")
        return [(one["player"], one["reason"]) for one in rulings if one["verdict"] == "penalty"]

    def refusal(self):
        """The one line that must come with exit status 2."""
        assert self.status == 2, self
        assert len(self.err.splitlines()) == 1, self.err
        return self.err


def referee(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([*map(str, arguments)])
    return Outcome(status, out.getvalue(), err.getvalue())


def run(*command, cwd=None, **variables):
    done = subprocess.run(
        [*map(str, command)],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=HUNG_S,
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def referee_process(*arguments, **variables):
    return run(sys.executable, "-m", "referee", *arguments, **variables)


def offline(folder):
    """Variables under which any Python process dies at its first use of the network."""
    (folder / "offline").mkdir(exist_ok=True)
    (folder / "offline" / "sitecustomize.py").write_text(NO_NETWORK)
    return {"PYTHONPATH": str(folder / "offline")}
