"""Opening sound cards of every sort."""

import numpy as np
import pytest
from bench import Hummer

from referee.audio import RATE
from referee.devices.microphone import LONGEST_BACKLOG_S, Microphone, NoMicrophone
from referee.files import InputError
from referee.speech.playback import Playback


@pytest.fixture
def playback():
    playback = Playback(Hummer())
    yield playback
    playback.close()


@pytest.mark.parametrize("rate", [8_000, 16_000, 22_050, 44_100, 96_000])
@pytest.mark.parametrize("channels", [1, 2])
def test_a_card_with_one_format_is_heard_at_the_right_pitch(card, playback, rate, channels):
    card.rates, card.channels = (rate,), (channels,)
    microphone = Microphone(None, playback)
    card.voice = 0.3 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    for _ in range(50):
        card.advance()
    sound = np.concatenate([microphone.read().sound for _ in range(50)])
    assert len(sound) == pytest.approx(RATE, rel=0.1)
    pitch = np.abs(np.fft.rfft(sound)).argmax() * RATE / len(sound)
    assert pitch == pytest.approx(440, abs=2)
    assert playback.rate == rate


def test_one_stream_stays_open_and_plays_each_line_to_its_last_sample(bench, card):
    game = bench(game="names")
    game.until_listening()
    played, hum = np.concatenate(card.played), Hummer().render("", RATE)
    last = np.flatnonzero(played)[-1] + 1
    assert np.array_equal(played[last - len(hum) : last], hum)
    assert card.opened == 1


def test_without_loudspeakers_the_game_is_still_refereed(bench, card):
    card.speakers = False
    game = bench(game="names")
    game.until(lambda: game.penalties)
    assert any("no loudspeaker" in line.text for line in game.said)


def test_a_backlog_beyond_the_limit_is_dropped_and_marked(card, playback):
    microphone = Microphone(None, playback)
    for _ in range(int(LONGEST_BACKLOG_S + 5) * 50):
        card.advance()
    assert microphone.backlog_s < LONGEST_BACKLOG_S + 1
    assert not any(microphone.read().lost for _ in range(round(microphone.backlog_s * 50)))
    card.advance()
    assert microphone.read().lost


def test_an_unknown_device_is_refused_with_the_choices(card, playback):
    with pytest.raises(InputError, match="'Yeti'.*Fake USB"):
        Microphone("Yeti", playback)


def test_no_microphone_is_named_as_such(card, playback):
    card.plugged_in = False
    with pytest.raises(NoMicrophone, match="no microphone"):
        Microphone(None, playback)
