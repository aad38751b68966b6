"""start.py's decisions, with the installers replaced. `.ci/run` runs it for real."""

import ast
import importlib.util
import os
import shutil
import sys
from types import SimpleNamespace

import pytest
from running import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's packages")


# The ends of what pip prints.
NO_NETWORK = """WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError'
ERROR: No matching distribution found for hatchling<2,>=1.27"""
NO_WHEEL = "ERROR: No matching distribution found for ctranslate2<5,>=4.6"
FULL_DISK = "ERROR: Could not install packages: [Errno 28] No space left on device"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """start.py on a Debian machine with sudo and no sound packages. `ran` is what it runs."""
    (tmp_path / "start.py").write_bytes((ROOT / "start.py").read_bytes())
    (tmp_path / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ran, module.programs, module.pip_fails = [], {"apt-get", "sudo"}, ""
    module.sys = SimpleNamespace(**vars(sys) | {"version_info": (3, 12), "executable": "this"})

    def minor_of(*python, having="sys"):
        """Here, the environment's Python is a file that holds its version."""
        if python[0] == module.PYTHON:
            return int(module.PYTHON.read_text()) if module.PYTHON.exists() else 0
        return module.sys.version_info[1] if python[0] == "this" else int(python[-1][-2:])

    def outcome(*command):
        module.ran.append(line := " ".join(map(str, command)))
        if "-m venv --clear" in line:
            shutil.rmtree(module.VENV, ignore_errors=True)
            module.BIN.mkdir(parents=True)
            module.PYTHON.write_text(str(minor_of(*command[: command.index("-m")])))
        if "pip install" in line:
            return not module.pip_fails, module.pip_fails
        if "referee.optional" in line:
            return True, "no echo control" * (minor_of(module.PYTHON) > 14)
        return command[0] != module.PYTHON or module.PYTHON.exists() and "webrtc" not in line, ""

    def hand_over(*arguments):
        raise SystemExit(" ".join(arguments))

    module.minor_of, module.outcome, module.hand_over = minor_of, outcome, hand_over
    module.succeeds, module.is_present = lambda *command: outcome(*command)[0], lambda _: False
    monkeypatch.setattr("shutil.which", lambda name: name in module.programs)
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("os.environ", dict(os.environ))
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
        ("test -k rhyme", "-m pytest --numprocesses=3 --dist=worksteal -k rhyme"),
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
    start.programs, start.sys.stderr = {"dnf"}, sys.stderr
    assert "play" in ending(start)
    assert not ran(start, "dnf install")
    assert "sudo dnf install portaudio espeak-ng" in capsys.readouterr().err


def last_line(start, capsys):
    start.sys.stderr = sys.stderr
    return ending(start), capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize(
    ("minor", "printed", "cause"),
    [
        (12, NO_NETWORK, "needs the network"),
        (15, NO_NETWORK, "needs the network"),
        (12, FULL_DISK, "disk is full"),
        (12, NO_WHEEL, "no ctranslate2 for Python 3.12 on Linux"),
        (16, NO_WHEEL, "Python 3.16 is too new for them; install Python 3.11 to 3.14"),
    ],
)
def test_a_failed_installation_names_its_cause_and_is_made_again(
    start, capsys, minor, printed, cause
):
    start.sys.version_info, start.pip_fails = (3, minor), printed
    status, line = last_line(start, capsys)
    assert status == 2 and cause in line and ("network" in line) == ("network" in cause)
    (start.VENV / "half-a-package").touch()
    start.sys.version_info, start.pip_fails = (3, 13), ""
    assert "play" in ending(start) and ran(start, "pip install")
    assert start.PYTHON.read_text() == "13" and not (start.VENV / "half-a-package").exists()


def test_windows_on_arm_is_told_which_python_to_use(start, capsys, monkeypatch):
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    start.pip_fails = NO_WHEEL
    assert "use an x86-64 Python" in last_line(start, capsys)[1]


def test_an_old_python_alone_is_refused_with_the_remedy(start, capsys):
    start.sys.version_info = (3, 9)
    status, line = last_line(start, capsys)
    assert status == 2 and "3.9 is too old" in line and "install Python 3.11 to 3.14" in line


@pytest.mark.parametrize("minor", [9, 15])
@pytest.mark.parametrize(("program", "made"), [("python3.13", "13"), ("py", "14")])
def test_a_python_that_works_is_used_if_there_is_one(start, minor, program, made):
    start.sys.version_info = (3, minor)
    start.programs.add(program)
    assert "play" in ending(start) and start.PYTHON.read_text() == made
    assert "play" in ending(start) and start.ran == []


def test_a_new_python_alone_plays_and_says_what_is_lost_until_an_older_one_comes(start, capsys):
    start.sys.version_info = (3, 15)
    handed, line = last_line(start, capsys)
    assert "play" in handed and line.endswith("with Python 3.15, there is no echo control")
    assert "play" in ending(start) and start.ran == []
    start.sys.version_info = (3, 14)
    assert "play" in ending(start) and start.PYTHON.read_text() == "14"


def test_a_part_that_the_markers_leave_out_is_still_tried(start):
    shutil.copy(ROOT / "pyproject.toml", start.ROOT)
    ending(start)
    (tried,) = [command for command in start.ran if "--only-binary" in command]
    assert "--only-binary pywebrtc-audio pywebrtc-audio>=" in tried


def test_an_environment_that_works_is_kept_whichever_python_starts(start):
    ending(start)
    start.sys.version_info = (3, 11)
    assert "play" in ending(start) and start.ran == []


@pytest.mark.parametrize("mishap", ["its Python is gone", "it has been moved"])
def test_an_environment_that_no_longer_works_is_made_again(start, mishap):
    ending(start)
    if "gone" in mishap:
        start.PYTHON.unlink()
    else:
        (start.VENV / "made-for").write_text("elsewhere")
    assert "play" in ending(start) and ran(start, "venv --clear") and ran(start, "pip install")


@pytest.mark.parametrize(("minor", "kept"), [(13, True), (9, False)])
def test_somebodys_own_environment_is_added_to_if_its_python_will_do(start, minor, kept):
    start.BIN.mkdir(parents=True)
    start.PYTHON.write_text(str(minor))
    assert "play" in ending(start) and ran(start, "pip install")
    assert ran(start, "venv --clear") != kept


def test_it_can_be_read_by_an_old_python():
    ast.parse((ROOT / "start.py").read_text("utf-8"), feature_version=(3, 6))
