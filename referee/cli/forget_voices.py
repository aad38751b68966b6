"""`referee forget-voices`."""

from argparse import Namespace

from referee.hearing.speakers.voices import forget_all


def run(args: Namespace) -> int:
    print(f"Voices forgotten: {forget_all()}")
    return 0
