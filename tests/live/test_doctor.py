"""`referee doctor` names each fault and its cure."""

import shutil
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import pytest
from bench import Hummer

from referee import models
from referee.cli import doctor, main
from referee.devices.microphone import Microphone
from referee.speech.voice import Voice


@pytest.fixture
def examine(card, clock, monkeypatch, capsys, tmp_path):
    """Runs the doctor on a fake machine, healthy until a test breaks it."""
    read = Microphone.read

    def advance_and_read(microphone):
        card.advance()
        clock.awake_s += 0.1
        return read(microphone)

    monkeypatch.setattr(Microphone, "read", advance_and_read)
    monkeypatch.setattr(doctor, "Voice", Hummer)
    monkeypatch.setattr(doctor, "engines", SimpleNamespace(load=lambda *choice: None))
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10**11))
    monkeypatch.setenv("REFEREE_MODELS", str(tmp_path / "models"))
    whispers = models.FIRST_PASS, models.SECOND_PASS
    for name in (*whispers, models.SENTENCE_ENCODER):
        models.cached(name).mkdir(parents=True)

    def run(*arguments):
        """The exit status, and each finding that is not ok, with its cure, on one line."""
        status = main(["doctor", *arguments])
        lines = capsys.readouterr().out.replace("\n ", " ").splitlines()[:-1]
        return status, [" ".join(line.split()) for line in lines if not line.startswith("ok")]

    return run


def assert_fails(outcome, part, cause, cure):
    status, troubles = outcome
    (failure,) = [line for line in troubles if line.startswith("FAILED")]
    found, _, mend = failure.partition("To mend:")
    assert status == 1
    assert found.startswith(f"FAILED {part}") and cause in found and cure in mend


def test_a_real_machine_with_a_room_is_ready(room, whisper):
    command = [sys.executable, "-m", "referee", "doctor", "--second-model", "none"]
    done = subprocess.run(command, env=room.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    fine = {line.split()[1] for line in done.stdout.splitlines() if line.startswith("ok")}
    assert fine >= {"microphone", "speakers", "voice", "models", "lexicons"}


def test_a_healthy_machine_has_nothing_to_mend(examine):
    assert examine() == (0, [])


def test_no_microphone(examine, card):
    card.plugged_in = False
    assert_fails(examine(), "microphone", "no microphone", "plug one in")


def test_digital_zero(examine, card):
    card.muted = True
    assert_fails(examine(), "microphone", "pure silence", "unmute")


def test_a_microphone_that_opens_and_sends_nothing(examine, card):
    card.advance = lambda: None
    assert_fails(examine(), "microphone", "sends nothing", "plug it in again")


def test_no_speakers(examine, card):
    card.speakers = False
    assert_fails(examine(), "speakers", "none could be opened", "output device")


def test_unheard_speakers_are_only_a_note(examine, card):
    card.echo = lambda played: 0.0
    status, (note,) = examine()
    assert status == 0 and note.startswith("note speakers") and "volume" in note


def test_a_voice_that_hangs(examine, monkeypatch):
    hangs = [sys.executable, "-c", "import time; time.sleep(600)"]
    monkeypatch.setattr(doctor, "Voice", partial(Voice, hangs, 0.1))
    assert_fails(examine(), "voice", "stopped answering", doctor.GET_A_VOICE)


def test_missing_models_are_not_fetched(examine, monkeypatch):
    shutil.rmtree(models.cache())
    monkeypatch.setattr(doctor.engines, "load", lambda *choice: pytest.fail("it would download"))
    models.cached(models.SENTENCE_ENCODER).mkdir(parents=True, exist_ok=True)
    outcome = examine()
    assert_fails(outcome, "models", models.FIRST_PASS, "referee fetch")
    assert len(outcome[1]) == 2  # the second pass is only a note


def test_a_damaged_model(examine, monkeypatch):
    monkeypatch.setattr(doctor, "engines", sys.modules["referee.recognition.engines"])
    folder = models.cached(models.FIRST_PASS)
    (folder / "model.bin").write_bytes(b"cut off")
    assert_fails(examine("--second-model", "none"), "models", "", f"delete {folder}")


def test_vosk_without_a_model(examine, monkeypatch):
    monkeypatch.setattr(doctor, "engines", sys.modules["referee.recognition.engines"])
    outcome = examine("--engine", "vosk", "--model", "fetch")
    assert_fails(outcome, "models", "Vosk has no model", "referee fetch")


def test_a_mistake_in_the_users_lexicon(examine, home):
    (home / "lexicons").mkdir()
    (home / "lexicons" / "categories.txt").write_text("[cheeses\nbrie")
    assert_fails(examine(), "lexicons", "categories.txt, line 1", "correct that file")


def test_a_full_disk(examine, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=2 * 10**6))
    assert_fails(examine(), "disk", "2 MB free", "free some space")


def test_a_home_that_cannot_be_written(examine, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "file" / "home"))
    assert_fails(examine(), "disk", "cannot be written", "REFEREE_HOME")
