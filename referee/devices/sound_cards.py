"""PortAudio's list of devices, and which of them a player means."""

import ctypes
import re
import sys
from contextlib import suppress
from functools import cache
from typing import Any

from referee.files import InputError

Device = dict[str, Any]  # as `sounddevice.query_devices` describes one

# Windows offers each microphone through MME, its default, and again through each of these.
TWINS_OF_MME = ("Windows DirectSound", "Windows WASAPI", "Windows WDM-KS", "ASIO")
MME_NAME_LENGTH = 31  # it cuts names off there


class NoMicrophone(InputError):
    pass


@cache
def _hush_drivers() -> None:
    """ALSA and PortAudio print at every underrun, straight through the terminal's panel.

    PortAudio has no switch for that, so C's `stderr` is pointed elsewhere. Python's is not.
    """
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        libc.fopen.restype = ctypes.c_void_p
        ctypes.c_void_p.in_dll(libc, "stderr").value = libc.fopen(b"/dev/null", b"we")


def sound_system() -> Any:
    try:
        import sounddevice  # needs PortAudio, which `judge` and `check` can do without
    except OSError as error:
        raise NoMicrophone(
            "PortAudio is missing; install libportaudio2 (Debian, Ubuntu) or portaudio (others)"
        ) from error
    except Exception as error:  # it connects to the sound server while being imported
        raise NoMicrophone(f"the sound system does not answer ({error})") from error
    _hush_drivers()
    return sounddevice


def host_api(device: Device) -> str:
    return str(sound_system().query_hostapis(device["hostapi"])["name"])


def microphones() -> dict[int, str]:
    """Each one once, by its number."""
    inputs = _inputs()
    firsts = [one for one in inputs if host_api(one) not in TWINS_OF_MME]
    return {one["index"]: one["name"] for one in firsts or inputs}


def find_microphone(wanted: str | None) -> Device:
    """By its number, or by words of its name and host API. None is the system's default."""
    inputs, listed = _inputs(), microphones()
    if wanted is None:
        with suppress(ValueError, sound_system().PortAudioError):
            default = sound_system().query_devices(kind="input")
            return next((one for one in inputs if one["index"] == default["index"]), default)
        if not inputs:
            raise NoMicrophone("no microphone was found")
        return inputs[0]
    if wanted.isdecimal():
        found = [one for one in inputs if str(one["index"]) == (wanted.lstrip("0") or "0")]
    else:
        words = re.compile(".*".join(map(re.escape, wanted.split())), re.IGNORECASE)
        found = [one for one in inputs if words.search(_names(one)[1])]
        found = [one for one in found if wanted.lower() in _names(one)] or found
        found = [one for one in found if one["index"] in listed] or found
    if len({one["name"] for one in found}) != 1:
        known = "; ".join(f"{number} {name}" for number, name in listed.items()) or "none"
        raise InputError(f"no one microphone is {wanted!r}; there are: {known}")
    return found[0]


def loudspeaker_beside(microphone: Device) -> Device | None:
    """The default output of the microphone's host API: one stream cannot span two."""
    system = sound_system()
    number = system.query_hostapis(microphone["hostapi"])["default_output_device"]
    return system.query_devices(number) if number >= 0 else None


def _inputs() -> list[Device]:
    inputs = [one for one in sound_system().query_devices() if one["max_input_channels"]]

    def in_full(name: str) -> str:
        longer = (one["name"] for one in inputs if one["name"].startswith(name))
        return max(longer, key=len) if len(name) == MME_NAME_LENGTH else name

    return [
        one | {"name": in_full(one["name"])} if host_api(one) == "MME" else one for one in inputs
    ]


def _names(device: Device) -> tuple[str, str]:
    return device["name"].lower(), f"{device['name']}, {host_api(device)}".lower()
