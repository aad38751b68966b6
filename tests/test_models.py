"""Fetching, converting and keeping models, against a hub of the tests' own."""

import contextlib
import io
import os
import shutil
import socket
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from model_server import ModelServer
from running import DEMO, HUNG_S, offline, referee, referee_process
from safetensors.numpy import load, save, save_file
from tiny_whisper import WIDTH, checkpoint

from referee import InputError, models
from referee.recognition import engines
from referee.recognition.engines import vosk

NAME, WEIGHTS = "tests/whisper-random", "model.safetensors"
JUDGE = ["judge", str(DEMO), "--json", "--model", NAME, "--second-model", "none"]
FETCH = ["fetch", *JUDGE[3:]]
VOSK_ZIP = f"{vosk.ENGLISH}.zip"


def vosk_zip():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(f"{vosk.ENGLISH}/am/final.mdl", "weights" * 999)
    return data.getvalue()


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    encoder = models.sentence_encoder()
    shutil.copytree(encoder, tmp_path / "models" / encoder.name)
    with ModelServer(checkpoint() | {VOSK_ZIP: vosk_zip()}) as server:
        for name in [name for name in os.environ if name.startswith("HF_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("REFEREE_VOSK_SITE", server.url)
        monkeypatch.setenv("REFEREE_MODELS", str(tmp_path / "models"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture
def nobody_there():
    with socket.socket() as held:  # bound but not listening, so connections are refused
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@contextlib.contextmanager
def started(stderr=subprocess.PIPE):
    command = [sys.executable, "-m", "referee", *FETCH]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=stderr, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def kept():
    folders = {path.name for path in models.cache().iterdir() if path.is_dir()}
    return sorted(folders - {models.cached(models.SENTENCE_ENCODER).name})


def assert_fetched():
    outcome = referee_process(*FETCH)
    assert outcome.status == 0, outcome.err
    assert engines.load("whisper", NAME, "none").first.unknown_words(["moose"]) == []


def assert_judged(outcome):
    assert outcome.status == 0, outcome.err
    assert outcome.events("score")


def test_a_model_is_fetched_once_and_then_needs_no_network(tmp_path):
    assert referee_process(*FETCH, **offline(tmp_path)).status == 99  # the guard does its job
    first = referee_process(*JUDGE)
    assert_judged(first)
    assert f"Fetching {NAME}" in first.err and kept() == ["tests--whisper-random"]
    again = referee_process(*JUDGE, **offline(tmp_path))
    assert (again.status, again.out, again.err) == (0, first.out, "")


def test_a_terminal_shows_a_progress_bar():
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    shown = b""
    with started(terminal), open(screen, "rb", 0) as reader:
        os.close(terminal)
        with contextlib.suppress(OSError):  # how Linux says that the other end is closed
            while part := reader.read(4096):
                shown += part
    assert WEIGHTS.encode() in shown and b"100%" in shown


def test_a_broken_connection_is_taken_up_again(hub):
    hub.faults[WEIGHTS] = "break"
    assert_fetched()
    assert len(hub.starts(WEIGHTS)) == 2


def test_a_start_killed_while_fetching_leaves_no_half_model(hub):
    hub.faults[WEIGHTS] = "stall"
    with started():
        assert hub.stalled.wait(HUNG_S)
    assert not models.cached(NAME).exists()
    assert_fetched()
    assert kept() == ["tests--whisper-random"]
    assert hub.starts("tokenizer.json") == [0]  # what had arrived whole is not fetched again


def test_two_starts_at_once_share_one_download(hub):
    hub.faults[WEIGHTS] = "stall"
    with started() as first:
        assert hub.stalled.wait(HUNG_S)
        with started() as second:
            assert "Waiting for another referee" in second.stderr.readline()
            hub.go_on.set()
            assert (first.wait(HUNG_S), second.wait(HUNG_S)) == (0, 0)
    assert hub.starts(WEIGHTS) == [0] and kept() == ["tests--whisper-random"]


def test_a_damaged_download_is_not_kept(hub):
    whole = hub.files[WEIGHTS]
    hub.files[WEIGHTS] = b"<html>Sign in to use this Wi-Fi</html>"
    outcome = referee_process(*FETCH)
    assert outcome.status == 2 and "could not be converted" in outcome.err and kept() == []
    hub.files[WEIGHTS] = whole
    assert_fetched()


def test_being_offline_is_one_clear_line(nobody_there):
    outcome = referee_process(*JUDGE, HF_ENDPOINT=nobody_there)
    notice, problem = outcome.err.splitlines()
    assert (outcome.status, notice) == (2, f"Fetching {NAME}, once.")
    assert problem.startswith(f"referee: {NAME}: could not be fetched; try again when online")


def test_a_batch_tries_a_missing_model_once(hub):
    del hub.files[WEIGHTS]
    outcome = referee_process("judge", DEMO, *JUDGE[1:])
    assert outcome.status == 2 and outcome.err.count("Fetching") == 1


def test_a_model_can_come_from_a_folder(tmp_path):
    published = tmp_path / "modèle à moi"
    published.mkdir()
    for name, content in checkpoint().items():
        (published / name).write_bytes(content)
    assert_judged(
        referee_process("judge", DEMO, "--json", "--model", published, **offline(tmp_path))
    )
    converted = models.whisper(str(published)).rename(tmp_path / "copied")
    assert_judged(referee("judge", DEMO, "--json", "--model", converted))
    (converted / "model.bin").write_bytes(b"")
    assert "not a usable Whisper model" in referee("judge", DEMO, "--model", converted).refusal()


def write_adapter(seed):
    random, layer = np.random.default_rng(seed), "encoder.layers.0.fc1"
    up, down = (random.normal(size=shape).astype("f2") for shape in ((WIDTH, 2), (2, WIDTH)))
    path = models.ADAPTERS / "whisper-random.safetensors"
    save_file({f"{layer}.up": up, f"{layer}.down": down}, path)
    return f"model.{layer}.weight", up.astype("f4") @ down.astype("f4")


@pytest.fixture
def downloads_in_process(hub, monkeypatch):
    """The hub's client reads its address once, so only a new process would find the tests' hub."""

    def download(name, repository, files, folder):
        folder.mkdir(parents=True)
        for file in files:
            (folder / file).write_bytes(hub.files[file])
        return folder

    monkeypatch.setattr(models, "download", download)


@pytest.mark.usefixtures("downloads_in_process")
def test_an_adapter_is_merged_into_the_published_weights(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(models, "ADAPTERS", tmp_path)
    name, (layer, change) = "openai/whisper-random+adapter", write_adapter(0)
    adapted = models.whisper(name)
    tensors = load(hub.files[WEIGHTS])
    hub.files[WEIGHTS] = save(tensors | {layer: tensors[layer] + change})
    by_hand = models.whisper(NAME)
    assert (adapted / "model.bin").read_bytes() == (by_hand / "model.bin").read_bytes()

    write_adapter(1)
    assert not models.cached(name).exists()  # an upgrade must not go on hearing with the old one
    assert models.is_adapted(str(adapted.rename(tmp_path / "copied")))


def test_a_published_model_keeps_its_published_second_pass():
    assert models.second_pass_for("openai/whisper-base") == "openai/whisper-small"
    assert models.second_pass_for(None) == models.second_pass_for(models.FIRST_PASS)


def test_an_adapter_that_there_is_not_is_refused(hub):
    assert "no adapter" in referee("judge", DEMO, "--model", f"{NAME}+adapter").refusal()
    assert hub.downloads == []


def test_a_script_that_lacks_the_line_model_is_refused_in_one_line(nobody_there, tmp_path):
    shutil.rmtree(models.sentence_encoder())
    (script := tmp_path / "round.txt").write_text("apple\npear\n")
    outcome = referee_process("judge", script, HF_ENDPOINT=nobody_there)
    assert outcome.status == 2 and "try again when online" in outcome.err.splitlines()[-1]


@pytest.mark.parametrize("model", ["base", "no/such/folder", "."])
def test_a_wrong_model_is_refused_without_asking_the_hub(model):
    assert "not a Whisper model" in referee("judge", DEMO, "--model", model).refusal()


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    shutil.rmtree(models.cache())
    models.cache().write_text("a file in its place")
    assert f"cannot be put in {models.cache()}" in referee(*JUDGE).refusal()


def test_vosk_fetches_only_on_request_and_only_once(hub, monkeypatch, capsys):
    with pytest.raises(InputError, match="--model fetch"):
        engines.load("vosk", None, None)
    assert hub.downloads == []
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert vosk.find_model("fetch") == vosk.find_model("fetch") == vosk.find_model(None)
    assert hub.starts(VOSK_ZIP) == [0] and "100%" in capsys.readouterr().err


def test_a_broken_off_vosk_download_restarts(hub):
    hub.faults[VOSK_ZIP] = "break"
    with pytest.raises(InputError, match="broke off"):
        vosk.find_model("fetch")
    assert (vosk.find_model("fetch") / "am" / "final.mdl").read_text() == "weights" * 999
    assert kept() == [vosk.ENGLISH]


def test_vosk_says_when_it_is_offline(monkeypatch, nobody_there):
    monkeypatch.setenv("REFEREE_VOSK_SITE", nobody_there)
    outcome = referee("fetch", "--engine", "vosk")
    assert outcome.status == 2 and "try again when online" in outcome.err.splitlines()[-1]
