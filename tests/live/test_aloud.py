"""`referee play` as a process, through real sounddevice, in the virtual room."""

import os
import signal
import tomllib

import numpy as np
import running
import soundfile
from bench import FIXTURES, utterances, with_pauses
from virtual_room import Referee

from referee.audio import RATE
from referee.decide.policy import WAIT_S
from referee.speech.voice import Voice
from referee.storage import journal

TABLE = ("--players", "Ann,Bob,Cleo")
QUICK_START = ("--second-model", "none")


def spectrogram(sound):
    frames = np.lib.stride_tricks.sliding_window_view(sound, 400)[::80]
    return np.abs(np.fft.rfft(frames * np.hanning(400)))[:, :100] ** 0.5


def likeness(line, sound):
    """The best correlation of the referee's voice saying a line with any part of a sound."""
    voice = Voice()
    try:
        wanted, heard = spectrogram(voice.render(line, RATE)), spectrogram(sound)
    finally:
        voice.close()
    starts = range(len(heard) - len(wanted))
    return max(np.corrcoef(wanted.flat, heard[n : n + len(wanted)].flat)[0, 1] for n in starts)


def answer_any_question(referee):
    """A busy machine loses sound, and the referee then asks about a foul. A table would reply."""
    last = referee.all("ruling")[-1:]
    if last and last[0]["verdict"] == "doubt" and last[0]["player"]:
        referee.type(f"penalty {last[0]['player']}")
        referee.wait_until_said(referee.expect("say", "Penalty"))


def test_a_round_played_aloud_is_penalised_aloud_and_its_recording_verifies(room, tmp_path):
    taped = tmp_path / "round one.wav"
    referee = Referee(room, "--setup", FIXTURES / "categories-repeat.toml", "--record", taped)
    since = room.samples
    for utterance in utterances("categories-repeat"):
        referee.hear(utterance)
    assert referee.penalties == [("Bob", "repeat")], referee.events
    assert referee.finish() == 0
    assert referee.all("say")[-1]["text"] == "Penalty, Bob. Cleo already said elephant."
    assert [one["player"] for one in referee.all("ruling")] == ["Ann", "Bob", "Cleo", "Ann", "Bob"]

    heard = room.sound(since)
    assert likeness("Penalty, Bob.", heard) > 0.85 > likeness("Nobody has a card.", heard)

    microphone, own_voice = soundfile.read(taped)[0].T
    assert microphone[np.abs(own_voice) > 0.01].std() > 0.02  # it holds the referee's voice
    expected = tomllib.loads(taped.with_suffix(".toml").read_text())["expect"]
    assert expected == [{"player": "Bob", "reason": "repeat"}]
    verified = running.referee("verify", taped)
    assert verified.status == 0, verified


def test_a_plain_repeat_in_a_real_voice_is_penalised_with_no_question(room):
    referee = Referee(room, "--setup", FIXTURES / "human-weekdays-repeat.toml")
    room.play(np.concatenate(utterances("human-weekdays-repeat")))
    referee.expect("say", "Penalty, Cleo. Ann already said Monday.")
    assert [one["verdict"] for one in referee.all("ruling")] == ["ok", "ok", "penalty"]


def test_the_full_game_played_aloud_ends_with_the_right_score(room):
    referee = Referee(room, "--setup", FIXTURES / "full-game.toml")
    for utterance in utterances("full-game"):
        referee.hear(utterance)
        answer_any_question(referee)
    score = referee.all("score")[-1]
    assert score["cards"] == {"Ann": 1, "Bob": 2, "Cleo": 3}, [
        one["text"] for one in referee.all("say")
    ]
    assert score["winners"] == ["Ann"]


def test_a_night_with_no_word_to_the_referee_ends_with_the_right_winners(room):
    referee = Referee(room, "--setup", FIXTURES / "night.toml", "--explain")
    for utterance, pause_s in with_pauses("night"):
        referee.overhear(utterance, min(pause_s, WAIT_S + 0.5))
    score = referee.all("score")[-1]
    said = " ".join(one["text"] for one in referee.all("say"))
    assert score["cards"] == {"Ann": 0, "Bob": 7, "Cleo": 1}, said
    assert score["winners"] == ["Ann", "Cleo"]


def test_nothing_is_lost_to_kill_9_or_to_ctrl_c_in_the_middle_of_a_line(room, tmp_path):
    referee = Referee(room, *TABLE, *QUICK_START, "--record", tmp_path / "game.wav")
    for command in ("thumb master", "bomb", "categories animals", "answer tiger"):
        referee.type(command)
    assert [referee.expect("ruling")["player"] for _ in range(2)] == ["Bob", "Ann"]
    referee.process.kill()
    referee.finish()
    assert soundfile.info(tmp_path / "game.wav").duration > referee.all("ready")[0]["at"] - 0.1
    expected = tomllib.loads((tmp_path / "game.toml").read_text())["expect"]
    assert expected == [{"player": "Bob", "reason": "bomb"}]

    saved = journal.latest()
    saved.write_bytes(saved.read_bytes().replace(b'"holder":"Bob"', b'"holder":"Ann"', 1))
    referee = Referee(room, "--resume", *QUICK_START)
    assert "saved game was damaged" in referee.all("say")[-1]["text"]
    assert referee.all("score")[0]["cards"] == {"Ann": 0, "Bob": 1, "Cleo": 0}
    since = room.samples
    for command in ("resume", "answer tiger", "thumb Cleo"):
        referee.type(command)
    referee.expect("say", "Penalty, Bob. Ann already said tiger.")  # the round was kept
    referee.expect("say", "Penalty, Cleo. Last thumb down.")  # and so was the Master
    room.wait_for_speech(since)
    os.killpg(referee.process.pid, signal.SIGINT)  # as a terminal does: the voice gets it too
    assert referee.finish() == 0
    assert "--resume" in referee.errors and "Traceback" not in referee.errors
    assert journal.restore(journal.latest())[0].cards == {"Ann": 0, "Bob": 2, "Cleo": 1}


def test_a_dead_sound_server_and_a_muted_microphone_cost_nobody_a_card(room):
    referee = Referee(room, *TABLE, *QUICK_START, "--turn-seconds", "5")
    referee.type("bomb")
    referee.type("categories animals")
    referee.wait_until_said(referee.expect("say", "Categories"))
    room.kill_server()
    referee.expect("say", "I have lost the microphone")
    room.start_server()
    referee.expect("say", "I can hear again")
    referee.expect("say", "Your turn, Cleo")

    room.mute_microphone(True)
    referee.expect("say", "The microphone is silent")
    since = room.samples
    room.mute_microphone(False)
    room.wait_for_speech(since)
    room.wait_for_quiet()
    room.play(utterances("categories-repeat")[2])
    ruling = referee.expect("ruling")
    assert (ruling["player"], ruling["verdict"], ruling["heard"]) == ("Cleo", "ok", "elephant")
    assert referee.penalties == [("Ann", "bomb")]
