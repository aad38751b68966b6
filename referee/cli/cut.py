"""`referee cut`: a fixture for each spoken round of a recorded night."""

from argparse import Namespace
from pathlib import Path

from referee.app import cutting
from referee.app.judging import Judge, prepare, setup_beside
from referee.audio.recordings import Recording
from referee.cli import report
from referee.cli.verify import differences
from referee.files import InputError
from referee.words.text import counted


def run(args: Namespace) -> int:
    path: Path = args.recording
    if path.suffix.lower() == ".txt":
        raise InputError(f"{path}: a typed script; give a recording from play --record")
    if path.is_file() and path.suffix.lower() != ".toml" and not setup_beside(path):
        raise InputError(f"{path}: no {path.stem}.toml beside it, so the players are unknown")
    night = prepare(Judge(args.engine, args.model, args.second_model), path, {})
    folder: Path = args.into or path.with_name(f"{path.stem}-rounds")
    try:
        if folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder}: is not empty; choose another with --into")
        folder.mkdir(parents=True, exist_ok=True)
        watcher = cutting.Watcher(night.session, night.setup)
        result = night.run()
        rounds = enumerate(watcher.rounds(), start=1)
        cuts = {folder / f"{number:02}-{cut.name}.wav": cut for number, cut in rounds}
        cutting.write(Recording(path, night.setup.recorded), night.setup, cuts)
    except OSError as error:
        raise InputError(f"{folder}: cannot be written ({error.strerror})") from error
    for fixture, cut in cuts.items():
        expected = ", ".join(f"{foul.player} {foul.reason}" for foul in cut.fouls) or "no penalty"
        how = ", ".join(dict.fromkeys(cut.corrections)).replace("_", " ")
        mark, note = ("CORRECTED", f" ({how})") if how else ("stood", "")
        print(report.printable(f"{mark:11}{fixture}: {expected}{note}"))
    corrected = sum(bool(cut.corrections) for cut in cuts.values())
    print(f"{counted(len(cuts), 'round')} cut; the referee was corrected in {corrected or 'none'}")
    if night.setup.expect is not None and (found := differences(night.setup, result)):
        report.complain(f"{path}: not ruled as on the night ({found[0]}); check each `expect`")
    return 0
