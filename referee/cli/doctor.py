"""`referee doctor`: find, before the guests arrive, what would spoil a game. It fetches nothing."""

import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

import numpy as np

from referee import models, optional
from referee.audio import RATE, Samples, level_db
from referee.cli import libraries
from referee.cli.report import printable
from referee.devices.microphone import Microphone
from referee.devices.wake_lock import WakeLock
from referee.files import InputError, home
from referee.recognition import engines
from referee.speech import choice
from referee.speech.playback import Playback
from referee.speech.voice import Voice, VoiceError
from referee.words import lexicon
from referee.words.categories import catalogue
from referee.words.names import name_lists
from referee.words.sounds import espeak, pronunciation

LISTEN_S = 1.0  # to the room, and again to the tone; some microphones lose their first half second
TONE_HZ = 880
TONE_STANDS_OUT = 10.0  # times what the room alone has at that pitch
LOUD_ROOM_DB = -30.0  # players are about this loud from across a table
WAKE_LOCK_S = 5.0  # for the desktop to answer
LEAST_FREE_MB = 50  # a night's saved game, with room to spare
RECORDING_MB_AN_HOUR = 230
PRIVACY = {
    "darwin": "allow this terminal in System Settings > Privacy & Security > Microphone",
    "win32": "allow desktop apps in Settings > Privacy & security > Microphone",
}.get(sys.platform, "raise its input volume in the sound settings")
GET_A_VOICE = {
    "darwin": "choose a system voice in System Settings > Accessibility > Spoken Content",
    "win32": "add a voice in Settings > Time & language > Speech",
}.get(sys.platform, "install the espeak-ng package")


@dataclass(frozen=True)
class Diagnosis:
    """A `note` does not stop a game."""

    state: Literal["ok", "note", "FAILED"]
    part: str
    text: str
    mend: str = ""


def run(args: Namespace) -> int:
    failed = False
    voice = Voice(name=args.voice)
    checks = _sound(args.device), _voice(voice), _models(args), _lexicons(), _disk(), _machine()
    for check in checks:
        for finding in check:
            failed |= finding.state == "FAILED"
            print(printable(f"{finding.state:8}{finding.part:12}{finding.text}"), flush=True)
            if finding.mend:
                print(printable(f"{'':20}To mend: {finding.mend}."), flush=True)
    print("Mend what failed, and run this again." if failed else "Ready to play.")
    return int(failed)


def _sound(device: str | None) -> Iterator[Diagnosis]:
    with closing(Playback(Voice())) as playback:
        try:
            microphone = Microphone(device, playback)
        except InputError as error:
            mend = "plug one in, close programs that hold it, or choose one with --device"
            yield Diagnosis(
                "FAILED", "microphone", str(error), mend * ("install" not in str(error))
            )
            yield Diagnosis("note", "speakers", "not tried: they share the microphone's stream")
            return
        with closing(microphone):
            room = _listen(microphone)
            playback.chime(((TONE_HZ, LISTEN_S / 2, 0.3),))
            with_tone = _listen(microphone)
    yield _microphone(microphone, room, with_tone)
    yield _speakers(microphone, room, with_tone)


def _listen(microphone: Microphone) -> Samples:
    sound = np.zeros(0, np.float32)
    while len(sound) < LISTEN_S * RATE:  # a lost device still gives silence, so this ends
        sound = np.concatenate([sound, microphone.read().sound])
    return sound[: round(LISTEN_S * RATE)]


def _microphone(microphone: Microphone, room: Samples, with_tone: Samples) -> Diagnosis:
    name = f"{microphone.name}, {microphone.rate} Hz"
    if microphone.lost:
        mend = "plug it in again, or restart the sound server"
        return Diagnosis("FAILED", "microphone", f"{name}: opens, but sends nothing", mend)
    if not room.any() and not with_tone.any():
        return Diagnosis(
            "FAILED", "microphone", f"{name}: pure silence", f"unmute it, and {PRIVACY}"
        )
    if not room.any():
        text = f"{name}: pure silence between sounds, so the clocks stand until somebody speaks"
        return Diagnosis("note", "microphone", text, "turn off its noise suppression")
    level = level_db(room - room.mean())
    if level > LOUD_ROOM_DB:
        mend = "turn music down, or lower the input volume"
        return Diagnosis("note", "microphone", f"{name}: the room is loud ({level:.0f} dB)", mend)
    return Diagnosis("ok", "microphone", f"{name}, the room at {level:.0f} dB")


def _speakers(microphone: Microphone, room: Samples, with_tone: Samples) -> Diagnosis:
    if not microphone.can_speak:
        mend = "choose an output device in the sound settings"
        return Diagnosis("FAILED", "speakers", "none could be opened", mend)
    if _tone_in(with_tone) > TONE_STANDS_OUT * _tone_in(room):
        return Diagnosis("ok", "speakers", "the microphone heard a test tone")
    mend = "if you did not either, turn the volume up and unplug any headphones"
    return Diagnosis("note", "speakers", "the microphone did not hear the test tone", mend)


def _tone_in(sound: Samples) -> float:
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE)
    return float(np.abs(np.fft.rfft(sound))[np.abs(hertz - TONE_HZ) < 10].max())


def _voice(voice: Voice) -> Iterator[Diagnosis]:
    with closing(voice):
        try:
            voice.render("Ready to play.", RATE)
        except VoiceError as error:
            yield Diagnosis("FAILED", "voice", str(error), GET_A_VOICE)
            return
    if voice.model or voice.name == choice.SYSTEM:
        yield Diagnosis("ok", "voice", f"{voice.name if voice.model else 'pyttsx3'} speaks")
    elif voice.trouble:
        text = f"{voice.name} fails ({voice.trouble}), so pyttsx3 speaks"
        yield Diagnosis("note", "voice", text, f"replace {choice.model(voice.name)}")
    else:
        text = f"{voice.name} is not fetched, so pyttsx3 speaks"
        yield Diagnosis("note", "voice", text, "run `referee fetch` with this --voice while online")


def _machine() -> Iterator[Diagnosis]:
    for lost in optional.losses():
        yield Diagnosis("note", "packages", lost)
    with closing(WakeLock()) as lock:
        wait([lock.held], WAKE_LOCK_S)
        if lock.held.done() and lock.held.result():
            yield Diagnosis("ok", "sleep", "the laptop will stay awake")
        else:
            mend = "turn sleep off in the power settings before you play"
            yield Diagnosis("note", "sleep", "this desktop cannot be kept awake", mend)


def _models(args: Namespace) -> Iterator[Diagnosis]:
    if args.engine != "whisper":
        yield _recogniser(args.engine, None if args.model == "fetch" else args.model)
    else:
        yield _whisper(args.model or models.FIRST_PASS)
        if args.second_model != "none":
            second = args.second_model or models.second_pass_for(args.model)
            yield _whisper(second, needed=bool(args.second_model))
    if not models.cached(models.SENTENCE_ENCODER).is_dir():
        text = "the model that reads what a line is doing is not fetched"
        yield Diagnosis("FAILED", "models", text, "run `referee fetch` while online")


def _whisper(name: str, needed: bool = True) -> Diagnosis:
    if _at_hand(name):
        return _recogniser("whisper", name)
    if needed:
        mend = f"run `referee fetch --model {name}` while online"
        return Diagnosis("FAILED", "models", f"{name} is not fetched", mend)
    text = f"{name} is not fetched, so more fouls will stay doubts"
    return Diagnosis("note", "models", text, "run `referee fetch` while online")


def _at_hand(name: str) -> bool:
    """Whether loading it would stay off the network."""
    return models.cached(name).is_dir() or not models.HUB_NAME.fullmatch(name)


def _recogniser(engine: str, name: str | None) -> Diagnosis:
    try:
        engines.load(engine, name, "none")
    except Exception as error:  # a damaged model fails in its library's own way
        if problem := libraries.failure(error):
            return Diagnosis("FAILED", "models", problem)
        cached = models.cached(name or "")
        mend = "give --model a model's folder, or run `referee fetch` with this --engine"
        if name and cached.is_dir():
            mend = f"delete {cached} and run `referee fetch`"
        return Diagnosis("FAILED", "models", str(error), mend)
    return Diagnosis("ok", "models", f"{name or 'Vosk'} loads")


def _lexicons() -> Iterator[Diagnosis]:
    try:
        categories, names = catalogue.catalogue(), name_lists.listings()
        pronunciation.listed()
    except InputError as error:
        mend = f"correct that file, or move it out of {lexicon.user_folder()}"
        yield Diagnosis("FAILED", "lexicons", str(error), mend)
        return
    if not categories or not names:
        yield Diagnosis("FAILED", "lexicons", f"none in {lexicon.BUILT_IN}", "install again")
        return
    yield Diagnosis("ok", "lexicons", f"{len(categories)} categories, {len(names)} names")
    if not espeak.guess("moose"):
        text = "words that the dictionary lacks cannot be rhymed"
        mend = "install espeak-ng on Linux, and elsewhere the espeakng-loader package again"
        yield Diagnosis("note", "lexicons", text, mend)


def _disk() -> Iterator[Diagnosis]:
    folder, mend = home(), "free some space, or set REFEREE_HOME to a folder that can be written"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(b"moose")
        free_mb = shutil.disk_usage(folder).free // 10**6
    except OSError as error:
        yield Diagnosis("FAILED", "disk", f"{folder}: cannot be written ({error.strerror})", mend)
        return
    text = f"{folder}: {free_mb} MB free"
    if free_mb < LEAST_FREE_MB:
        yield Diagnosis("FAILED", "disk", f"{text}, too little to be sure of saving a game", mend)
    elif free_mb < 4 * RECORDING_MB_AN_HOUR:
        yield Diagnosis("note", "disk", f"{text}; --record takes {RECORDING_MB_AN_HOUR} MB an hour")
    else:
        yield Diagnosis("ok", "disk", text)
