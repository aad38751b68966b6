"""start.py's decisions, with the installers replaced. `.ci/run` runs it for real."""

import importlib.util
import sys

import pytest
from running import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's packages")


@pytest.fixture
def start(tmp_path, monkeypatch):
    """start.py on a Debian machine with sudo and no sound packages. `ran` is what it runs."""
    (tmp_path / "start.py").write_bytes((ROOT / "start.py").read_bytes())
    (tmp_path / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ran, module.programs, module.failing = [], {"apt-get", "sudo"}, ()

    def succeeds(*command):
        module.ran.append(" ".join(map(str, command)))
        module.BIN.mkdir(parents=True, exist_ok=True)
        module.PYTHON.touch()
        return not any(word in command for word in module.failing)

    def hand_over(*arguments):
        raise SystemExit(" ".join(arguments))

    module.succeeds, module.hand_over, module.is_present = succeeds, hand_over, lambda _: False
    monkeypatch.setattr("shutil.which", lambda name: name in module.programs)
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.chdir(tmp_path)
    return module


def ending(start, *arguments):
    start.ran.clear()
    with pytest.raises(SystemExit) as stop:
        start.main(list(arguments))
    return stop.value.code


def ran(start, *words):
    return any(all(word in command for word in words) for command in start.ran)


@pytest.mark.parametrize(
    ("given", "handed"),
    [
        ("", "-m referee play --or-demo"),
        ("--players Ann,Bob", "-m referee play --or-demo --players Ann,Bob"),
        ("judge a.wav --json", "-m referee judge a.wav --json"),
        ("test -k rhyme", "-m pytest --numprocesses=2 --dist=worksteal -k rhyme"),
    ],
)
def test_arguments_are_passed_on(start, given, handed):
    assert ending(start, *given.split()) == handed


def test_only_the_first_start_installs(start):
    ending(start)
    assert ran(start, "sudo", "apt-get install", "libportaudio2 espeak-ng")
    assert ran(start, "pip install") and not ran(start, "chromium")
    ending(start)
    assert start.ran == []
    (start.ROOT / "pyproject.toml").write_text("second")
    ending(start)
    assert ran(start, "pip install")


def test_the_tests_get_what_they_need_after_a_plain_start(start):
    ending(start)
    ending(start, "test")
    assert ran(start, "apt-get install", "pulseaudio-utils libasound2-plugins chromium")
    assert ran(start, "pip install", "[test]") and ran(start, "referee fetch")


def test_without_sudo_it_says_what_to_install_and_goes_on(start, capsys):
    start.programs = {"dnf"}
    assert "play" in ending(start)
    assert not ran(start, "dnf install")
    assert "sudo dnf install portaudio espeak-ng" in capsys.readouterr().err


def test_a_failed_installation_is_tried_again(start):
    start.failing = ("pip",)
    assert ending(start) == 2
    start.failing = ()
    assert "play" in ending(start) and ran(start, "pip install")
