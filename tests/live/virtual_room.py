"""A room with no sound card: a private PulseAudio server whose output comes back as its input."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import soundfile

from referee.audio import RATE, level_db

TOOLS = ("pulseaudio", "pactl", "pacat", "parec")
PATIENCE_S = 90.0  # only a failing test waits this long
RAW = ("--raw", "--format=float32le", f"--rate={RATE}", "--channels=1")
HUM = 0.001  # without it the room is digitally silent, which the referee takes for a fault
QUIET_DB = -50.0


def wait_for(condition, what):
    """The condition's first true value. `what` is called to describe a failure."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what()}"
        time.sleep(0.02)
    return found


class Room:
    def __init__(self):
        # Not under pytest's folder: the path of a unix socket must stay below 108 bytes.
        self._folder = folder = Path(tempfile.mkdtemp(prefix="room-", dir="/tmp"))
        self._processes, self._tape = [], bytearray()
        # Without norewinds an idle sink sleeps, and the start of each sound is lost.
        (folder / "server.pa").write_text(
            f"load-module module-native-protocol-unix socket={folder}/socket"
            f" auth-cookie={folder}/cookie\n"
            "load-module module-null-sink sink_name=room rate=48000 channels=1 norewinds=1\n"
            "set-default-sink room\nset-default-source room.monitor\n"
        )
        (folder / "client.conf").write_text(f"autospawn = no\ncookie-file = {folder}/cookie\n")
        # This replaces ALSA's whole configuration, so real sound cards stay out of it.
        (folder / "alsa.conf").write_text("pcm.default { type pulse }\nctl.default { type pulse }")
        hum = np.random.default_rng(0).normal(0, HUM, 600 * RATE)
        soundfile.write(folder / "hum.wav", hum, RATE)
        self.env = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SINK": "room",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_COOKIE": f"{folder}/cookie",
            "PULSE_CLIENTCONFIG": f"{folder}/client.conf",
            "ALSA_CONFIG_PATH": f"{folder}/alsa.conf",
        }

    def start_server(self):
        own = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), str(self._folder))
        self._server = self.start(
            "pulseaudio", "-n", f"--file={self._folder}/server.pa", "--daemonize=no",
            "--use-pid-file=no", "--exit-idle-time=-1", "--disable-shm", "--realtime=no",
            "--high-priority=no", env=self.env | own,
        )  # fmt: skip
        wait_for(lambda: self._control("get-sink-mute", "room"), lambda: "the sound server")
        self.start("pacat", "--file-format=wav", "--latency-msec=500", self._folder / "hum.wav")
        tape = self.start("parec", *RAW, "--latency-msec=50", stdout=subprocess.PIPE)
        threading.Thread(target=self._record, args=(tape.stdout,), daemon=True).start()

    def kill_server(self):
        self._server.kill()
        self._server.wait()

    def mute_microphone(self, muted):
        assert self._control("set-source-mute", "room.monitor", str(int(muted)))

    def play(self, sound):
        command = ["pacat", *RAW, "--latency-msec=150"]
        data = sound.astype("<f4").tobytes()
        subprocess.run(command, input=data, env=self.env, check=True, timeout=PATIENCE_S)

    def sound(self, since=0):
        """All that has been heard in the room, from a sample on."""
        data = bytes(self._tape[4 * since :])
        return np.frombuffer(data[: len(data) // 4 * 4], "<f4")

    @property
    def samples(self):
        return len(self._tape) // 4

    def wait_for_speech(self, since):
        wait_for(lambda: self._loud(since).sum() >= 4, lambda: "speech in the room")

    def wait_for_quiet(self, seconds=0.8):
        def quiet():
            return not self._loud(max(0, self.samples - int(seconds * RATE))).any()

        wait_for(quiet, lambda: "the room to go quiet")

    def start(self, *command, **options):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        process = subprocess.Popen(command, **{"env": self.env, **quiet, **options})
        self._processes.append(process)
        return process

    def close(self):
        for process in reversed(self._processes):
            process.kill()
            process.wait()
        shutil.rmtree(self._folder)

    def _loud(self, since):
        sound, tenth = self.sound(since), RATE // 10
        frames = sound[: len(sound) // tenth * tenth].reshape(-1, tenth)
        return np.array([level_db(frame) > QUIET_DB for frame in frames], bool)

    def _control(self, *words):
        return not subprocess.run(["pactl", *words], env=self.env, capture_output=True).returncode

    def _record(self, pipe):
        with pipe:
            while data := pipe.read(4 * RATE // 50):
                self._tape += data[: len(data) // 4 * 4]


class Referee:
    """`referee play --json` in a room, once it is ready."""

    def __init__(self, room, *arguments):
        self.events, self._read, self._room = [], 0, room
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115  (it outlives the process)
        command = (sys.executable, "-m", "referee", "play", "--json", "--no-browser", "--port=0")
        self.process = room.start(
            *command, *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=self._errors, text=True, start_new_session=True,
        )  # fmt: skip
        self._reader = threading.Thread(target=self._follow, daemon=True)
        self._reader.start()
        self.expect("ready")

    def expect(self, kinds, text=""):
        """The next event of one of these kinds whose text starts like this."""

        def found():
            ended = not self._reader.is_alive()
            for event in self.events[self._read :]:
                self._read += 1
                if event["type"] in kinds.split() and event.get("text", "").startswith(text):
                    return event
            assert not ended, f"the referee ended before {describe()}"
            return None

        def describe():
            return "\n".join([f"{kinds} {text!r}", *map(str, self.events), self.errors])

        return wait_for(found, describe)

    def hear(self, utterance):
        """Speak in the room and, as people do, wait for the reply, however slow the machine."""
        self._read = len(self.events)
        self._room.play(utterance)
        reply = self.expect("ruling say")
        if reply.get("verdict") != "ok":
            self.wait_until_said(reply if reply["type"] == "say" else self.expect("say"))

    def overhear(self, utterance, pause_s):
        """Speak, and let the referee catch up and have its say, if it has any. Needs --explain."""
        since = len(self.events)
        self._room.play(utterance)
        wait_for(
            lambda: any(one["type"] == "heard" and one["text"] for one in self.events[since:]),
            lambda: f"the words after {self.events}",
        )
        while True:
            time.sleep(pause_s)
            lines = [one for one in self.events[since:] if one["type"] == "say"]
            since = len(self.events)
            if not lines:
                return
            self.wait_until_said(lines[-1])
            pause_s = 0.3

    def wait_until_said(self, line):
        self._room.wait_for_speech(line["sample"])
        self._room.wait_for_quiet()

    def type(self, command):
        print(command, file=self.process.stdin, flush=True)

    def finish(self):
        """The exit status."""
        wait_for(lambda: not self._reader.is_alive(), lambda: f"the end after {self.events}")
        return self.process.wait(PATIENCE_S)

    def all(self, kind):
        return [event for event in self.events if event["type"] == kind]

    @property
    def penalties(self):
        return [(r["player"], r["reason"]) for r in self.all("ruling") if r["verdict"] == "penalty"]

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def _follow(self):
        for line in self.process.stdout:
            self.events.append(json.loads(line) | {"sample": self._room.samples})
