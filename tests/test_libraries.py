"""Libraries that are absent, will not load, or have limits of their own."""

import ssl
import sys
import urllib.request
from pathlib import Path

import espeakng_loader
import pytest
import truststore
from running import DEMO, referee, run

from referee import InputError, optional
from referee.cli import doctor
from referee.recognition.engines import vosk
from referee.speech import choice

# As Windows words it when MSVCP140.dll is absent: for an import, and for ctypes.
IMPORT = "ImportError('DLL load failed while importing _ext: The specified module was not found.')"
CTYPES = FileNotFoundError("Could not find module 'ctranslate2.dll' (or one of its dependencies).")


@pytest.mark.parametrize("command", ["play", "doctor", f"judge {DEMO.name}"])
def test_without_the_visual_c_runtime_one_line_names_it(tmp_path, command):
    for module in ("numpy", "msgspec", "rapidfuzz", "soxr", "ctranslate2"):
        (tmp_path / f"{module}.py").write_text(f"raise {IMPORT}")
    program = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import referee.__main__"
    assert "Visual C++ runtime" in run(sys.executable, "-c", program, *command.split()).refusal()


def test_the_runtime_is_named_when_only_the_recogniser_needs_it(monkeypatch):
    def load(*choice):
        raise CTYPES

    monkeypatch.setattr("referee.recognition.engines.load", load)
    assert "Visual C++ runtime" in referee("judge", DEMO).refusal()
    finding = doctor._recogniser("whisper", "openai/whisper-base")
    assert "Visual C++ runtime" in finding.text and not finding.mend


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "vosk", None)
    monkeypatch.delitem(sys.modules, vosk.__name__)
    assert "(import of vosk" in referee("judge", DEMO, "--engine", "vosk").refusal()


def test_without_the_optional_parts_the_doctor_says_what_is_lost(monkeypatch):
    monkeypatch.setattr(optional, "has", lambda module: False)
    notes = [one.text for one in doctor._machine() if one.state == "note"]
    assert notes == list(optional.LOST_WITHOUT.values())
    assert choice.chosen(choice.DEFAULT) == choice.SYSTEM


def test_vosk_is_fetched_with_the_systems_certificates(tmp_path, monkeypatch):
    """python.org's Python for macOS has none of its own."""
    contexts = []

    def urlopen(url, timeout, context=None):
        contexts.append(context)
        raise OSError("offline")

    monkeypatch.setattr(urllib.request, "urlopen", urlopen)
    monkeypatch.setenv("REFEREE_MODELS", str(tmp_path))
    with pytest.raises(InputError):
        vosk.find_model("fetch")
    assert isinstance(contexts[0], truststore.SSLContext)
    assert contexts[0].verify_mode == ssl.CERT_REQUIRED


@pytest.mark.skipif(sys.platform != "linux", reason="it takes a link and XDG's cache folder")
@pytest.mark.parametrize("cache", ["cache", "c" * 150])
def test_a_pronunciation_is_guessed_in_a_deep_checkout(tmp_path_factory, cache):
    folder = tmp_path_factory.mktemp("d")
    deep = folder / ("deep" * 50) / "espeak-ng-data"
    deep.parent.mkdir()
    deep.symlink_to(Path(espeakng_loader.get_data_path()))
    program = (
        f"import espeakng_loader; espeakng_loader.get_data_path = lambda: {str(deep)!r}\n"
        "from referee.words.sounds import espeak; print(*espeak.guess('zorb'))"
    )
    guessed = run(sys.executable, "-c", program, XDG_CACHE_HOME=folder / cache)
    assert (guessed.out, guessed.err) == ("Z AO1 R B\n", "")
