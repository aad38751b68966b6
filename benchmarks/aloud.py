"""Play rounds aloud to `referee play` in a virtual room, and time it by the wall clock. Linux."""

import json
import os
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from referee.audio import RATE
from training.decision.played import Played

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "live"))
from virtual_room import Room, wait_for

LINGER_S = 6.0  # after the last turn, for a ruling that is slow or never comes
SILENCE_S = 20.0
AUDIBLE = 0.1  # the players peak near this only while speaking; the gong is well above it


@contextmanager
def playing(room: Any, *arguments: str) -> Iterator[tuple[Any, float, float]]:
    """The process once it is ready, its own time then, and how long it took to start listening."""
    command = (sys.executable, "-m", "referee", "play", "--json", "--no-browser", *arguments)
    began = time.monotonic()
    process = room.start(*command, stdout=subprocess.PIPE, text=True)
    try:
        ready = next(e for e in map(json.loads, process.stdout) if e["type"] == "ready")
        yield process, ready["at"], time.monotonic() - began - ready["at"]
    finally:
        process.kill()
        process.wait()


def time_round(room: Any, path: Path, truth: Played, figures: dict[str, list[float]]) -> None:
    arguments = ["--game", truth.game, "--players", ",".join(truth.players)]
    with playing(room, *arguments, "--topic", truth.topic or "") as (process, offset, start_s):
        figures["start"].append(start_s)
        player = room.start("paplay", "--latency-msec=30", path)
        began, turns = time.monotonic(), list(truth.turns)
        watchdog = threading.Timer(turns[-1].end + LINGER_S, process.kill)
        watchdog.start()
        for event in map(json.loads, process.stdout):
            now = time.monotonic() - began
            if event["type"] != "ruling":
                continue
            start, end = event["start"] - offset, event["end"] - offset
            if turn := next((t for t in turns if t.start - 0.3 < end and start < t.end), None):
                turns.remove(turn)
                figures[event["verdict"]].append(now - turn.end)
            if event["verdict"] == "penalty":
                figures["sound"].append(_until_audible(room))
                break
        watchdog.cancel()
        player.kill()


def _until_audible(room: Any) -> float:
    """From a ruling until the room's tape, itself 50 ms behind, holds its sound."""
    since = room.samples
    wait_for(lambda: room.samples > since + RATE, lambda: "a second of sound")
    loud = np.flatnonzero(np.abs(room.sound(since)) > AUDIBLE)
    return loud[0] / RATE if len(loud) else float("inf")


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(rounds: dict[Path, Played]) -> dict[str, list[float]]:
    figures: dict[str, list[float]] = defaultdict(list)
    with closing(Room()) as room:
        room.start_server()
        for path, truth in rounds.items():
            time_round(room, path, truth, figures)
        with playing(room, "--players", "Ann,Bob,Cleo") as (process, _, start_s):
            time.sleep(5)  # the common lines are being rendered
            before = processor_seconds(process.pid)
            time.sleep(SILENCE_S)
            figures["idle"].append((processor_seconds(process.pid) - before) / SILENCE_S)
            figures["full_start"].append(start_s)
    return figures
