"""A muted microphone stops the clocks. A noise gate and a silent table do not."""

import numpy as np
import pytest

from referee.audio import RATE
from referee.audio.muting import Muting
from referee.events import Span
from referee.recognition.transcriber import STEP

DB = {"speech": -25, "room": -55, "soft room": -72, "hiss": -78, "dead": -90, "zeros": -np.inf}
DB |= {"own heard": -30, "own unheard": -np.inf}
GATED_WORD = [("zeros", 1), ("speech", 0.6), ("room", 0.2)]
WORD = [("room", 4), ("speech", 0.6)]


def after(*parts):
    """The transcriber reports each stretch of speech a little after its end."""
    muting, noise, now, reports = Muting(), np.random.default_rng(0), 0.0, []
    for kind, seconds in parts:
        reports += [Span(now, now + seconds)] * (kind == "speech")
        own = np.full(STEP, 0.1 * kind.startswith("own"), np.float32)
        for _ in range(round(seconds * RATE / STEP)):
            span, now = Span(now, now + STEP / RATE), now + STEP / RATE
            sound = (noise.normal(size=STEP) * 10 ** (DB[kind] / 20)).astype(np.float32)
            muting.listen(span, sound, own, own.any(), kind == "speech")
            if reports and now > reports[0].end + 0.45:
                muting.spoken(reports.pop(0))
    return muting


MUTED = {
    "from the start": [("zeros", 8)],
    "from the start, with a trace of hiss": [("dead", 8)],
    "to zeros": [*WORD, ("room", 1), ("zeros", 8)],
    "to a hiss": [*WORD, ("room", 1), ("hiss", 8)],
    "to a hiss, straight after a word": [*WORD, ("hiss", 8)],
    "while the referee talks": [*WORD, ("hiss", 3), ("own unheard", 2), ("hiss", 3)],
    "again, after one word": [*WORD, ("room", 1), *GATED_WORD, ("zeros", 8)],
    "after the gate was turned off": [*GATED_WORD * 3, ("room", 5), ("zeros", 8)],
    "behind a gate that used to open for the referee": [
        *[("zeros", 1), ("own heard", 2), *GATED_WORD, ("zeros", 3)],
        *[("own unheard", 2), ("zeros", 8)],
    ],
}
WORKING = {
    "a silent table": [*WORD, ("room", 20)],
    "a gate, after one word": [*GATED_WORD, ("zeros", 20)],
    "a gate that opened for the referee": [("zeros", 1), ("own heard", 2), ("zeros", 20)],
    "a gate that removes the referee": [*GATED_WORD, ("own unheard", 3), ("zeros", 20)],
    "a gate turned on in play": [*WORD, *GATED_WORD * 2, ("zeros", 20)],
    "a gate that leaves a hiss": [("hiss", 2), ("speech", 1), ("room", 0.2), ("hiss", 20)],
    "a fan turned off": [*WORD, ("soft room", 3), ("speech", 0.6), ("soft room", 20)],
    "a very quiet microphone": [("dead", 2), ("speech", 0.6), ("dead", 20)],
    "unmuted": [*WORD, ("hiss", 8), ("room", 0.1)],
}


@pytest.mark.parametrize("how", MUTED)
def test_muted(how):
    muting = after(*MUTED[how])
    assert muting.muted_s > 5
    assert muting.deaf


@pytest.mark.parametrize("how", WORKING)
def test_working(how):
    assert after(*WORKING[how]).muted_s == 0


def test_a_short_mute_may_have_hidden_an_answer_but_a_new_gate_has_not():
    assert after(*WORD, ("zeros", 2)).deaf
    assert not after(("zeros", 2)).deaf
