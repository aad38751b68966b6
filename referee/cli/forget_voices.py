"""`referee forget-voices`."""

from argparse import Namespace

from referee.speakers.saved import forget_all


def run(args: Namespace) -> int:
    print(f"Voices forgotten: {forget_all()}")
    return 0
