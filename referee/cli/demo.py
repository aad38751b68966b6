"""`referee demo`: judge a bundled recording."""

from argparse import Namespace
from pathlib import Path

from referee.cli import judge

PACKAGE = Path(__file__).resolve().parents[1]
RECORDING = "night.wav"


def run(args: Namespace) -> int:
    folders = (PACKAGE / "demo", PACKAGE.parent / "audio_fixtures")  # in the wheel, in a checkout
    args.paths = [next((f for f in folders if f.is_dir()), folders[0]) / RECORDING]
    return judge.run(args)
