import os
from functools import cache

import pytest
from hypothesis import settings

from referee import models
from referee.recognition import engines

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

IN_REAL_TIME = {
    "room",
    "program",
    "watcher",
}  # fixtures of tests that mostly wait, but must keep up
NICENESS = 10


def in_real_time(test):
    return bool(IN_REAL_TIME.intersection(test.fixturenames))


def pytest_collection_modifyitems(items):
    """So one worker takes all of these, while the other two have a core each."""
    items.sort(key=lambda test: not in_real_time(test))
    for test in items:
        if "room" in test.fixturenames:  # these sometimes fail on a busy machine
            test.add_marker(pytest.mark.flaky(reruns=2))


def pytest_runtest_setup(item):
    if "PYTEST_XDIST_WORKER" in os.environ and hasattr(os, "nice") and not in_real_time(item):
        os.nice(max(0, NICENESS - os.nice(0)))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the user's own folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REFEREE_HOME", str(folder))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")  # nor the user's desktop
    monkeypatch.setenv("REFEREE_VOICE", "system")  # far quicker; the natural voice's tests unset it
    return folder


class Remembering:
    """A real recogniser that works each guess out once. Many tests hear the same recordings."""

    def __init__(self, recogniser):
        self._recogniser, self._guesses = recogniser, {}

    def __getattr__(self, name):
        return getattr(self._recogniser, name)

    def guess(self, sound, hint, rivals=()):
        key = hash(sound.tobytes()), hint, tuple(rivals)
        if key not in self._guesses:
            self._guesses[key] = self._recogniser.guess(sound, hint, rivals)
        return self._guesses[key]


@pytest.fixture(scope="session", autouse=True)
def usual_models_load_once():
    load, usual_folder = engines.load, models.cache()

    @cache
    def usual(second_model):
        loaded = load("whisper", None, second_model)
        return Remembering(loaded.first), loaded.second and Remembering(loaded.second)

    def load_once(name, model, second_model, wait=True):
        is_usual = (name, model, models.cache()) == ("whisper", None, usual_folder)
        if is_usual and second_model in (None, "none"):
            return engines.Engines(*usual(second_model))
        return load(name, model, second_model, wait)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engines, "load", load_once)
        yield
