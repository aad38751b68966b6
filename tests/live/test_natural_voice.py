"""The Piper voice: choosing it, fetching it, and doing without it."""

import json
from contextlib import closing

import pytest
from bench import Hummer
from model_server import ModelServer
from running import offline, referee, referee_process
from virtual_room import wait_for

from referee import models
from referee.audio import RATE
from referee.cli import doctor
from referee.events import Hint
from referee.files import InputError
from referee.speech import choice
from referee.speech.voice import Voice
from referee.words.text import tokens


@pytest.fixture(scope="module")
def natural():
    choice.fetch(choice.DEFAULT)
    with closing(Voice(patience_s=60, name=choice.DEFAULT)) as voice:
        yield voice
        assert not voice.trouble


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_MODELS", str(tmp_path))
    monkeypatch.delenv("REFEREE_VOICE")


def test_it_is_understood(natural, whisper):
    line = "Sarah already said elephant."
    heard = whisper.first.guess(natural.render(line, RATE), Hint())[0].text
    assert len(set(tokens(line)) - set(tokens(heard))) <= 1, heard


@pytest.mark.parametrize("name", ["Zoë #2 😀", "[[h'aI]] <break/> \x01400S"])
def test_a_name_is_only_ever_text(natural, name):
    assert 0.3 < len(natural.render(f"Penalty, {name}.", RATE)) / RATE < 6


def test_a_line_with_nothing_to_pronounce_is_silence(natural):
    assert len(natural.render("?", RATE)) == 0 < len(natural.render("Who?", RATE))


def test_a_damaged_voice_gives_way_to_the_systems_and_the_doctor_says_so(tmp_path):
    (tmp_path / "cut.onnx").write_bytes(b"cut off")
    (tmp_path / "cut.onnx.json").write_text(json.dumps({}))
    (finding,) = doctor._voice(Voice(patience_s=60, name=str(tmp_path / "cut.onnx")))
    assert finding.state == "note" and "pyttsx3 speaks" in finding.text
    assert "cut.onnx" in finding.mend


@pytest.mark.parametrize("command", ["play", "doctor", "fetch"])
def test_what_is_no_voice_is_refused(command):
    assert "moose: not a voice" in referee(command, "--voice", "moose").refusal()


def test_the_default_is_tried_once_and_then_left_to_fetch(no_models, monkeypatch, capsys):
    asked = []

    def download(name, *_):
        asked.append(name)
        raise InputError("offline")

    monkeypatch.setattr(models, "download", download)
    for _ in range(2):
        with closing(Voice()) as voice:
            voice.make_ready()
            assert voice.model is None
    assert asked == [choice.DEFAULT]
    assert capsys.readouterr().err == "referee: the system's voice will speak: offline\n"


def test_fetch_gets_the_voice_and_then_needs_no_network(natural, tmp_path):
    name = "en_GB-moose-low"
    files = {f"{name}.onnx": b"weights", f"{name}.onnx.json": b"{}"}
    for model in models.cache().iterdir():
        if model.is_dir():
            (tmp_path / model.name).symlink_to(model, target_is_directory=True)
    variables = {"REFEREE_MODELS": tmp_path, "HF_HOME": tmp_path / "hub"}
    with ModelServer(files) as hub:
        for network in ({"HF_ENDPOINT": hub.url}, offline(tmp_path)):
            fetched = referee_process("fetch", "--voice", name, **variables, **network)
            assert fetched.status == 0, fetched.err
    assert {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} == files


def test_a_penalty_that_was_rendered_ahead_does_not_wait_for_the_voice(bench):
    class Counting(Hummer):
        def render(self, text, rate):
            rendered.append(text)
            return super().render(text, rate)

    rendered = []
    game = bench(voice=Counting())
    game.until_listening()
    game.type("Dan joins")
    wait_for(lambda: "Was that Dan?" in rendered, lambda: rendered)
    game.type("penalty Dan")
    game.type("penalty Bob")
    assert game.penalties == [("Dan", "called"), ("Bob", "called")]
    assert [rendered.count(f"Penalty, {name}.") for name in ("Ann", "Bob", "Dan")] == [1, 1, 1]
