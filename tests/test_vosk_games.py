"""All five games from guesses shaped like Vosk's: lower case, unpunctuated, with no second pass.

Only the library's decoder is scripted. The adapter, the ear and the rules are the real ones.
"""

import json
from unittest.mock import Mock

import numpy as np
import pytest
import soundfile
import vosk
from running import DEMO

from referee import Judge
from referee.audio import RATE
from referee.audio.recordings import Recording
from referee.audio.segmenter import Segmenter

TURN_S = 2
# One look at a word that was not expected may be too little for a penalty.
MAY_BE_DOUBTED = ("not_in_category", "no_rhyme", "gave_up", "wrong_letter", "timeout")
# The topic; the utterances, each as alternatives, best first; who is then penalised, and why.
ROUNDS = {
    "categories": [
        ("animals", "tiger|tigers, the|, um a monkey|um a monk he, rabbit|rabid", None),
        ("animals", "elephant|elephants, monkey, elephant|elephants", ("Cleo", "repeat")),
        ("car brands", "toyota, honda|hon the, banana|bananas", ("Cleo", "not_in_category")),
        ("fruit", "apple, i give up", ("Bob", "gave_up")),
    ],
    "rhyme": [
        ("bright", "light|like, night|knight, delight|the light", None),
        ("station", "nation, vacation|vacations, window|windows", ("Cleo", "no_rhyme")),
    ],
    "story": [
        ("", "seven, seven purple|seven people, seven purple monkeys|seven purple monkey's", None),
        (
            "",
            "seven, seven purple, seven yellow monkeys|seven yellow monkey's",
            ("Cleo", "story_mismatch"),
        ),
    ],
    "names": [
        ("", "selena gomez|salina gomez, george clooney, charlie chaplin|charlie chaplain", None),
        ("", "selena gomez, michael jackson|michael jackson's", ("Bob", "wrong_letter")),
    ],
    "echo": [
        ("banana", "i would like a banana|i'd like a banana, banana|bananas, the", None),
        ("banana", "i would like a banana|i'd like a banana, the, the", ("Bob", "timeout")),
    ],
}


@pytest.fixture(scope="module")
def word():
    return next(Segmenter().feed(Recording(DEMO).sound())).sound


def as_vosk_puts_it(utterance):
    texts = enumerate(utterance.split("|"))
    return json.dumps(
        {"alternatives": [{"text": text, "confidence": 230.5 - 3 * n} for n, text in texts]}
    )


@pytest.mark.parametrize(
    ("game", "topic", "said", "penalty"),
    [(game, *one) for game, rounds in ROUNDS.items() for one in rounds],
)
def test_a_round(tmp_path, monkeypatch, word, game, topic, said, penalty):
    utterances = said.split(", ")
    decoder = Mock(**{"FinalResult.side_effect": map(as_vosk_puts_it, utterances)})
    monkeypatch.setattr(vosk, "Model", lambda model_path: Mock(vosk_model_find_word=lambda _: 1))
    monkeypatch.setattr(vosk, "KaldiRecognizer", lambda model, rate: decoder)
    (tmp_path / "final.mdl").touch()
    sound = np.random.default_rng(0).normal(0, 1e-3, (len(utterances) + 1, TURN_S * RATE))
    sound[1:, : len(word)] += word
    soundfile.write(tmp_path / "round.wav", sound.ravel(), RATE)

    result = Judge("vosk", str(tmp_path)).file(
        tmp_path / "round.wav", game=game, topic=topic, players=["Ann", "Bob", "Cleo"]
    )

    assert decoder.FinalResult.call_count == len(utterances)
    ruled = [(one.player, one.reason or one.verdict) for one in result.rulings]
    players = ["Bob"] if game == "echo" else ["Ann", "Bob", "Cleo"]
    if penalty:
        player, reason = penalty
        assert ruled[:-1] == [(other, "ok") for other in players[: players.index(player)]]
        assert ruled[-1] == penalty or (reason in MAY_BE_DOUBTED and ruled[-1] == (player, "doubt"))
    else:
        assert ruled == [(player, "ok") for player in players]
