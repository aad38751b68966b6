"""How late the referee's voice comes back is measured, so that Bluetooth speakers work."""

from contextlib import closing

import numpy as np
import pytest
from bench import utterances

from referee import optional
from referee.audio import RATE, level_db
from referee.audio.echo_control import EchoControl
from referee.recognition.transcriber import STEP
from referee.speech.voice import Voice


@pytest.fixture(scope="module")
def own():
    """Two lines, each followed by two seconds of silence."""
    with closing(Voice(patience_s=60, name="system")) as voice:
        lines = [voice.render(text, RATE) for text in ("Welcome to Moose Master.", "Go, Bob.")]
    sound = np.concatenate([np.pad(line, (0, 2 * RATE)) for line in lines])
    return sound[: len(sound) // STEP * STEP]


def through_a_room(own, delay_s):
    random, clock = np.random.default_rng(0), np.arange(RATE // 8) / RATE
    echo = random.normal(0, 0.02, len(clock)) * 10 ** (-20 * clock)
    echo[0] = 0.5
    late = np.convolve(np.pad(own, (round(delay_s * RATE), 0)), echo)[: len(own)]
    return (late + random.normal(0, 0.001, len(own))).astype(np.float32)


def listen(sound, own):
    """The control, what it lets through, and for each block whether an echo was expected."""
    control, cleaned, expected = EchoControl(), [], []
    for start in range(0, len(own), STEP):
        cleaned.append(control.clean(sound[start : start + STEP], own[start : start + STEP]))
        expected.append(control.active)
    return control, np.array(cleaned), np.array(expected)


@pytest.mark.parametrize("delay_s", [0.03, 0.25, 0.45, 0.8])
def test_no_part_of_a_line_is_taken_for_a_player(own, delay_s):
    control, cleaned, expected = listen(through_a_room(own, delay_s), own)
    assert control.delay_s == pytest.approx(delay_s, abs=0.01)
    assert max(map(level_db, cleaned[~expected])) < -55
    lingers_s = (np.flatnonzero(expected)[-1] * STEP - np.flatnonzero(own)[-1]) / RATE
    assert lingers_s < delay_s + 0.35  # or the clocks would start late


def test_a_speaker_that_is_connected_between_two_lines_is_followed(own):
    sound = np.concatenate([through_a_room(own, 0.03), through_a_room(own, 0.5)])
    control, cleaned, expected = listen(sound, np.tile(own, 2))
    later = slice(len(own) // STEP, None)
    assert control.delay_s == pytest.approx(0.5, abs=0.01)
    assert max(map(level_db, cleaned[later][~expected[later]])) < -55


def test_with_headphones_a_player_is_not_taken_for_the_echo(own):
    player = np.resize(np.concatenate(utterances("categories-repeat")), len(own))
    assert listen(player, own)[0].delay_s is None
    assert listen(player + np.roll(own, RATE // 4), own)[0].delay_s == pytest.approx(0.25, abs=0.02)


def test_without_the_canceller_its_own_voice_is_still_not_heard(own, monkeypatch):
    monkeypatch.setattr(optional, "has", lambda module: False)
    assert max(map(level_db, listen(through_a_room(own, 0.45), own)[1])) < -55
