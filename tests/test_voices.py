"""Who spoke. The players are synthetic (espeak-ng): this tests the workings, not the accuracy."""

import json
import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soundfile
from espeak_players import COUNT, DAY, Night, in_a_room, say

from referee.audio import RATE, silence
from referee.audio.recordings import Recording
from referee.audio.segmenter import Segmenter
from referee.events import Command
from referee.files import InputError
from referee.speakers.saved import FORMAT, forget_all, path_of
from referee.speakers.voices import Voices
from referee.terms import Verb

FORMAT_1 = Path(__file__).parent / "voices" / "bob-format-1.json"  # from a short sample of "Bob"
HUMAN = Path(__file__).parents[1] / "audio_fixtures" / "human-months-clean.wav"
WORDS = ["banana", "no way", "elephant", "maybe", "Thursday", "drinking"]


@cache
def strangers_words():
    """A human: espeak-ng's variants are too much one voice to stand for strangers."""
    segmenter = Segmenter()
    return [one.sound for one in (*segmenter.feed(Recording(HUMAN).sound()), *segmenter.flush())]


def named(voices, speaker):
    return [voices.identify(say(speaker, word)) for word in WORDS]


@pytest.fixture(scope="module")
def voices(tmp_path_factory):
    folder, voices = tmp_path_factory.mktemp("samples"), Voices()
    for name in ("Ann", "Bob"):
        soundfile.write(folder / f"{name}.wav", in_a_room(say(name, DAY), say(name, COUNT)), RATE)
        voices.enrol_from_files({name: folder / f"{name}.wav"})
    return voices


@pytest.mark.parametrize("name", ["Ann", "Bob"])
def test_words_that_were_not_in_the_sample_are_recognised(voices, name):
    names = [one for one in named(voices, name) if one]
    assert set(names) == {name}
    assert len(names) >= len(WORDS) / 2


def test_loudness_is_no_part_of_a_voice(voices):
    assert voices.identify(say("Ann", "Is it my turn already?") * np.float32(0.01)) == "Ann"


def test_a_stranger_is_nobody(voices):
    assert set(map(voices.identify, strangers_words())) == {None}


def test_a_player_who_did_not_enrol_is_not_the_only_one_who_did():
    voices = Voices()
    voices.enrol("Ann", say("Ann", DAY))
    assert set(named(voices, "Bob")) == {None}


def test_two_players_in_one_utterance_are_nobody(voices):
    assert voices.identify(np.concatenate([say("Ann", COUNT), say("Bob", "Oh no, never")])) is None
    assert voices.identify(say("Ann", COUNT)) == "Ann"


def test_twins_are_nobody():
    voices = Voices()
    voices.enrol_from_files({"Bob": FORMAT_1, "Rob": FORMAT_1})
    assert set(named(voices, "Bob")) == {None}


def test_what_is_not_speech_is_nobody(voices):
    hiss = np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32)
    tone = np.sin(np.arange(RATE, dtype=np.float32) / 10)
    for sound in (silence(0), silence(1), hiss, tone, say("Ann", DAY)[:800]):
        assert voices.identify(sound) is None
    assert voices.identify(say("Ann", DAY)) == "Ann"


def test_a_saved_voice_is_the_same_voice(voices, tmp_path):
    for name in voices.names:
        voices.save(name, tmp_path / f"{name}.json")
    copy = Voices()
    copy.enrol_from_files({name: tmp_path / f"{name}.json" for name in voices.names})
    assert named(copy, "Ann") == named(voices, "Ann")


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_voice_saved_in_any_format_still_works(number):
    voices = Voices()
    voices.enrol_from_files({"Bob": FORMAT_1.with_name(f"bob-format-{number}.json")})
    assert set(named(voices, "Bob")) == {"Bob"}
    assert set(named(voices, "Ann")) == {None}
    assert voices.identify(say("Bob", COUNT)) == "Bob"
    assert voices.identify(say("Ann", COUNT)) is None


def test_a_stored_voice_of_format_1_survives_a_night_a_rename_and_a_recording(home, tmp_path):
    (home / "voices").mkdir(parents=True)
    shutil.copy(FORMAT_1, path_of("Bob"))
    tonight = Voices.remembered(["Bob"])
    tonight.learn("Bob", say("Bob", DAY))
    tonight.rename("Bob", "Rob")
    assert tonight.keep() == ["Rob"]
    assert [path.read_bytes() for path in (home / "voices").iterdir()] == [FORMAT_1.read_bytes()]

    tonight.save("Rob", tmp_path / "copy.json")
    replay = Voices()
    replay.enrol_from_files({"Rob": tmp_path / "copy.json"})
    assert [replay.identify(say(name, COUNT)) for name in ("Bob", "Ann")] == ["Rob", None]


def test_any_name_is_remembered_and_then_forgotten(home):
    names = ["../Zoë: 2?", "李", "王"]
    tonight = Voices.remembered(names)
    for name in names:
        tonight.enrol(name, say("Ann", COUNT))
    assert {path.parent for path in home.rglob("*.json")} == {home / "voices"}
    assert Voices.remembered([*names, "Bob"]).names == names
    Voices().forget()  # a recording that says "forget our voices" deletes nobody's
    assert forget_all() == 3
    assert Voices.remembered(names).names == []
    assert forget_all() == 0


def test_a_new_roll_call_replaces_the_old_once_it_has_enough(home):
    Voices.remembered(["Sam"]).enrol("Sam", say("Ann", COUNT))
    (path,) = (home / "voices").iterdir()
    old, tonight = path.read_bytes(), Voices.remembered(["Sam"])
    tonight.enrol("Sam", silence(0))
    tonight.enrol("Sam", say("Bob", "Hello"))
    assert path.read_bytes() == old
    tonight.enrol("Sam", say("Bob", DAY))
    later = Voices.remembered(["Sam"])
    assert later.identify(say("Bob", COUNT)) == "Sam"
    assert later.identify(say("Ann", COUNT)) is None


def test_a_damaged_voice_is_skipped_with_one_line(home, capsys):
    Voices.remembered(["Ann"]).enrol("Ann", say("Ann", COUNT))
    (path,) = (home / "voices").iterdir()
    whole = json.loads(path.read_text())
    changes = {"format": FORMAT + 1}, {"format": 1}, {"voice": [1]}, {"seconds": 1e99}
    damaged = [[], {"format": 1, "heard": [[1]] * 9}, *(whole | change for change in changes)]
    for content in (b"", b"\x00\xff\x01", *(json.dumps(one).encode() for one in damaged)):
        path.write_bytes(content)
        assert Voices.remembered(["Ann"]).names == []
        (complaint,) = capsys.readouterr().err.splitlines()
        assert path.name in complaint


def test_too_little_speech_is_refused(tmp_path):
    for sound in (in_a_room(say("Ann", "Hello")), in_a_room(silence(5)), silence(5)):
        soundfile.write(tmp_path / "ann.wav", sound, RATE)
        with pytest.raises(InputError, match=r"ann\.wav: too little speech"):
            Voices().enrol_from_files({"Ann": tmp_path / "ann.wav"})


def test_after_a_roll_call_a_banned_word_is_pinned_on_its_speaker():
    night = Night(banned=["banana"])
    session, voices, speak = night.session, night.voices, night.speak
    session.send(Command(Verb.ROLL_CALL))
    for name in ("Ann", "Bob"):
        for text in (DAY, COUNT) * 3:
            if name not in session.table.voices:
                speak(name, text)
    assert session.table.voices == Voices.remembered(["Ann", "Bob"]).names == ["Ann", "Bob"]

    speak("Bob", "I would like a banana")
    speak("stranger", "banana", strangers_words()[0])
    rulings = [(ruling.player, ruling.verdict.value) for ruling in session.rulings]
    assert rulings == [("Bob", "penalty"), (None, "doubt")]

    session.send(Command(Verb.FORGET))
    assert voices.names == Voices.remembered(["Ann", "Bob"]).names == []
