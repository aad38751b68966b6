"""The guard on wrong penalties: the fixtures again, with a room's echo and a murmur of talk."""

import shutil

import soundfile
from made_up_room import in_a_room
from running import ROOT

from referee import Judge
from referee.audio import RATE
from referee.storage import setup

GAMES = ("categories", "human", "rhyme", "story", "names", "echo")
LONGEST_S = 8


def test_a_room_costs_no_wrong_penalty_and_most_fouls_are_still_caught(tmp_path):
    judge, wrong, fouls, caught, passed = Judge(), [], 0, 0, 0
    for seed, clean in enumerate(sorted((ROOT / "audio_fixtures").glob("*.wav"))):
        sound, rate = soundfile.read(clean)
        if not clean.name.startswith(GAMES) or len(sound) > LONGEST_S * rate:
            continue
        soundfile.write(tmp_path / clean.name, in_a_room(sound, seed), RATE)
        shutil.copy(clean.with_suffix(".toml"), tmp_path)
        result = judge.file(tmp_path / clean.name)
        guilty = [foul.player for foul in setup.load(clean.with_suffix(".toml"), {}).expect]
        # Each foul is the last turn, so a penalty well before the end is for a legal one.
        right = [
            one for one in result.penalties
            if one.player in guilty and one.end > len(sound) / rate - 3
        ]  # fmt: skip
        wrong += [(clean.stem, one) for one in result.penalties if one not in right]
        fouls, caught = fouls + len(guilty), caught + len(right)
        passed += sum(one.verdict == "ok" for one in result.rulings)
    assert wrong == []
    assert fouls >= 12 and caught >= 0.6 * fouls  # a referee that never rules is never wrong
    assert passed >= 50
