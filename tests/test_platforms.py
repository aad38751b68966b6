"""Older systems. `scripts/check_wheels.py` holds the same markers against the package index."""

import ctypes.util
import sys

import pytest
from packaging.requirements import Requirement
from running import run

from scripts.check_wheels import APPLE_SILICON, INTEL, Machine


def allows(machine, python, name, version):
    wanted = [one for one in map(Requirement, machine.requirements(python)) if one.name == name]
    return bool(wanted) and all(version in one.specifier for one in wanted)


@pytest.mark.parametrize("processor", [APPLE_SILICON, INTEL])
def test_macos_12_is_asked_only_for_an_onnxruntime_that_it_has(processor):
    assert allows(Machine(*processor, 12), "3.12", "onnxruntime", "1.19.2")
    assert not allows(Machine(*processor, 12), "3.13", "onnxruntime", "1.23.2")
    assert allows(Machine(*processor, 13), "3.13", "onnxruntime", "1.23.2")


@pytest.mark.parametrize(("macos", "newest"), [(12, "14.2.0"), (13, "15.1.0"), (14, "18.1.1")])
def test_apple_silicon_gets_the_newest_pyav_that_has_a_wheel(macos, newest):
    releases, machine = ["14.2.0", "14.4.0", "15.1.0", "18.1.1"], Machine(*APPLE_SILICON, macos)
    assert [one for one in releases if allows(machine, "3.12", "av", one)][-1] == newest


@pytest.mark.skipif(
    sys.platform != "linux" or not ctypes.util.find_library("espeak-ng"),
    reason="it takes Linux's own espeak-ng",
)
def test_where_the_wheels_espeak_will_not_load_the_systems_is_used():
    program = (
        "import espeakng_loader; espeakng_loader.get_library_path = lambda: '/dev/null'\n"
        "from referee.words.sounds import espeak; print(*espeak.guess('zorb'))"
    )
    guessed = run(sys.executable, "-c", program)
    assert (guessed.out, guessed.err) == ("Z AO1 R B\n", "")
