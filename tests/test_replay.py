"""benchmarks/replay.py gives the rulings of the recording, with no model."""

import shutil
import sys

from running import ROOT

from referee import Judge

sys.path.append(str(ROOT / "benchmarks"))
from replay import Replay  # noqa: E402

NAME = "categories-repeat"


def test_a_kept_round_needs_no_model_until_a_look_is_lacking(tmp_path):
    (tmp_path / "rounds").mkdir()
    for path in (ROOT / "audio_fixtures").glob(f"{NAME}.*"):
        shutil.copy(path, tmp_path / "rounds")
    judge, deaf = Judge(), Judge(model=str(tmp_path / "no-model"))
    heard = judge.file(tmp_path / "rounds" / f"{NAME}.wav")
    assert heard.penalties
    Replay(tmp_path, judge=judge).prepare(NAME)
    assert Replay(tmp_path, judge=deaf).prepare(NAME).run() == heard

    with_models = Replay(tmp_path, judge=judge)
    changed = with_models.prepare(NAME, banned=["elephant"]).run()
    assert with_models.added > 0
    assert Replay(tmp_path, judge=deaf).prepare(NAME, banned=["elephant"]).run() == changed
