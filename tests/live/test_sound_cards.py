"""The sound cards of Windows and macOS, interfaces with several inputs, and the wake lock."""

import os
import sys
from contextlib import closing

import numpy as np
import pytest
from bench import Hummer, utterances
from fake_card import ARRAY, MACOS, WASAPI, WINDOWS, YETI
from running import run
from virtual_room import PATIENCE_S, wait_for
from wakepy.core.constants import IdentifiedPlatformType

from referee.audio import RATE, level_db
from referee.devices.channels import Mixer
from referee.devices.microphone import Microphone
from referee.devices.sound_cards import host_api, microphones
from referee.devices.wake_lock import WakeLock
from referee.files import InputError
from referee.speech.playback import Playback


@pytest.fixture
def playback():
    with closing(Playback(Hummer())) as playback:
        yield playback


def listen(card, microphone, seconds):
    blocks = []
    for _ in range(round(50 * seconds)):
        card.advance()
        blocks.append(microphone.read())
    assert not any(block.lost for block in blocks)
    return np.concatenate([block.sound for block in blocks])


def test_windows_lists_each_microphone_once_by_its_whole_name(card):
    card.devices = WINDOWS
    assert microphones() == {0: "Microsoft Sound Mapper - Input", 1: ARRAY, 2: YETI}


@pytest.mark.parametrize(
    ("devices", "wanted", "name", "api"),
    [
        (WINDOWS, None, "Microsoft Sound Mapper - Input", "MME"),
        (WINDOWS, "yeti", YETI, "MME"),
        (WINDOWS, YETI, YETI, "MME"),
        (WINDOWS, "array", ARRAY, "MME"),
        (WINDOWS, "Yeti WASAPI", YETI, WASAPI),
        (WINDOWS, "9", ARRAY, WASAPI),
        (MACOS, None, "MacBook Air Microphone", "Core Audio"),
        (MACOS, "scarlett", "Scarlett 4i4 USB", "Core Audio"),
    ],
)
def test_the_chosen_microphone_opens_with_a_voice_and_loses_no_sound(
    card, playback, devices, wanted, name, api
):
    card.devices = devices
    with closing(Microphone(wanted, playback)) as microphone:
        assert (microphone.name, host_api(card.stream.device)) == (name, api)
        assert microphone.can_speak
        assert listen(card, microphone, 0.2).any()


@pytest.mark.parametrize("wanted", ["microphone", "speakers", "3", "99", "²"])
def test_a_name_that_fits_two_microphones_or_none_is_refused_with_the_list(card, playback, wanted):
    card.devices = WINDOWS
    with pytest.raises(InputError) as refusal:
        Microphone(wanted, playback)
    assert str(refusal.value).endswith(f"1 {ARRAY}; 2 {YETI}")


def test_a_microphone_chosen_by_number_is_found_again_under_another(card, clock, playback):
    card.devices = MACOS
    with closing(Microphone("2", playback)) as microphone:
        card.devices = [MACOS[2], *MACOS[:2]]
        while not microphone.read().lost:
            clock.awake_s += 0.4
        assert (card.opened, card.stream.device["name"]) == (2, "Scarlett 4i4 USB")


@pytest.mark.parametrize("wiring", [(0, 1), (1, 0), (1, -1), (0, 0, 1, 0), (0, 0, 0, 1)])
def test_speech_is_heard_on_whichever_input_carries_it(card, playback, wiring):
    card.devices, card.channels = [("Interface", "Core Audio", len(wiring), 2)], (1, 2, 4)
    card.wiring, said = wiring, utterances("categories-repeat")[0]
    with closing(Microphone(None, playback)) as microphone:
        listen(card, microphone, 0.5)
        card.voice = said
        heard = listen(card, microphone, len(said) / RATE)
    assert level_db(heard) > level_db(said) - 7


def test_an_empty_input_that_hums_is_dropped_once_another_carries_speech():
    said = np.pad(utterances("categories-repeat")[0], (RATE // 2, RATE))
    said += np.random.default_rng(0).normal(0, 0.001, len(said))
    hum = 0.05 * np.sin(2 * np.pi * 50 * np.arange(len(said)) / RATE)
    both, mixer = np.stack([hum, said], axis=1).astype(np.float32), Mixer(2)
    mixed = [mixer.mix(both[start : start + 320]) for start in range(0, len(said), 320)]
    assert level_db(mixed[0]) > -40 and level_db(mixed[-2]) < -60


def test_the_stand_in_describes_a_device_as_portaudio_does(room, card):
    shown = "import sounddevice as s; print(*sorted({**s.query_devices(0), **s.query_hostapis(0)}))"
    real = run(sys.executable, "-c", shown, **room.env)
    assert real.out.split() == sorted(card.query_devices(0) | card.query_hostapis(0))


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")
def test_on_macos_the_display_stays_awake_from_the_first_sound_to_the_last(
    card, playback, tmp_path, monkeypatch
):
    """wakepy itself, with a `caffeinate` that notes how it is run."""
    program, noted = tmp_path / "caffeinate", tmp_path / "noted"
    program.write_text(f'#!/bin/sh\ntrap "" TERM\necho "$@" > "{noted}"\ncat\nrm "{noted}"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    for part in ("mode", "method"):
        monkeypatch.setattr(f"wakepy.core.{part}.CURRENT_PLATFORM", IdentifiedPlatformType.MACOS)
    with closing(Microphone(None, playback)) as microphone:
        listen(card, microphone, 0.1)
        wait_for(lambda: noted.exists() and noted.read_text() == "-d cat\n", lambda: "the lock")
    wait_for(lambda: not noted.exists(), lambda: "its release")


def test_a_desktop_that_offers_no_lock_is_no_failure(monkeypatch, capfd):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "yes")
    with closing(WakeLock()) as lock:
        assert lock.held.result(PATIENCE_S) is False
    assert capfd.readouterr() == ("", "")
