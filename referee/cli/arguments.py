"""The command line."""

import argparse
import re
from pathlib import Path
from typing import Any, NoReturn

from referee import __version__
from referee.files import InputError
from referee.recognition.engines import ENGINES

SETUP_FLAGS = ("game", "players", "topic", "mode", "strictness", "turn_seconds", "banned",
               "doubles", "deal", "wait_for_call", "plain", "no_hints")  # fmt: skip
PATHS = ("resume", "model", "second_model", "voice")  # or numbers or names, so they stay strings
NOT_TEXT = re.compile("[\ud800-\udfff]")  # what Python makes of bytes that it cannot decode


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        """A path may be any bytes, but words must be text."""
        parsed = super().parse_args(args, namespace)
        for name, given in vars(parsed).items():
            for text in given if isinstance(given, list) else [given]:
                if isinstance(text, str) and name not in PATHS and NOT_TEXT.search(text):
                    shown = NOT_TEXT.sub("?", text)
                    raise InputError(f"{name}: {shown!r} is not in this terminal's encoding")
        return parsed


def parser() -> Parser:
    top = Parser(prog="referee", description="An offline voice referee for Moose Master.")
    top.add_argument("--version", action="version", version=f"referee {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=does, description=f"{does.capitalize()}.")

    play = command("play", "referee a live table through the microphone")
    judge = command("judge", "rule on recordings, typed scripts, or folders of them")
    verify = command("verify", "judge fixtures and compare the penalties with those expected")
    cut = command("cut", "cut a recorded night into a fixture for each round")
    check = command("check", "settle a question about words")
    doctor = command("doctor", "check microphone, speakers, voice, models and lexicons")
    fetch = command("fetch", "fetch the models now, to play offline later")
    demo = command("demo", "judge a bundled recording")
    command("forget-voices", "delete the voices learnt at roll calls")

    for sub in (judge, verify):
        sub.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    for sub in (play, judge, demo):
        _add_table(sub)
        sub.add_argument("--json", action="store_true", help="print JSON Lines")
        sub.add_argument(
            "--explain", action="store_true", help="say what each utterance was taken for, and why"
        )
        sub.add_argument("--no-browser", action="store_true", help="do not open the table screen")
        sub.add_argument("--port", type=int, default=8421, help="of the table screen")
    for sub in (play, judge, demo, verify, cut, doctor, fetch):
        sub.add_argument("--engine", choices=ENGINES, default="whisper")
        sub.add_argument("--model", help="a folder, a Whisper model's name, or 'fetch' for Vosk's")
        sub.add_argument("--second-model", help="the Whisper model for second passes, or 'none'")
    for sub in (play, judge, demo, doctor, fetch):
        sub.add_argument("--voice", help="'system', or a Piper voice's name or .onnx file")
    for sub in (play, doctor):
        sub.add_argument("--device", help="the microphone: its number, or part of its name")
    play.add_argument("--setup", type=Path, metavar="FILE", help="a set-up file")
    play.add_argument(
        "--record", type=Path, metavar="FILE", help="write a WAV fixture and its TOML"
    )
    play.add_argument(
        "--resume", nargs="?", const="last", metavar="GAME",
        help="carry on with the last unfinished game, or with one that --saved lists",
    )  # fmt: skip
    play.add_argument("--saved", action="store_true", help="list the unfinished games, and exit")
    play.add_argument("--roll-call", action="store_true", help="learn the players' voices first")
    play.add_argument(
        "--or-demo", action="store_true", help="with no microphone, judge a recording"
    )
    for sub in (judge, demo):
        sub.add_argument("--speak", action="store_true", help="say the lines aloud")
        sub.add_argument(
            "--screen", action="store_true", help="play it with the table screen in step"
        )
    verify.add_argument("--junit", type=Path, metavar="FILE", help="also write JUnit XML")
    cut.add_argument("recording", type=Path, metavar="FILE", help="from play --record")
    cut.add_argument("--into", type=Path, metavar="FOLDER", help="the default is FILE-rounds")
    check.add_argument("kind", choices=("category", "rhyme", "repeat", "name", "question"))
    check.add_argument("words", nargs="*", metavar="WORD", help="none: read questions from input")
    return top


def _add_table(sub: argparse.ArgumentParser) -> None:
    switch: dict[str, Any] = {"action": "store_true", "default": None}
    sub.add_argument("--game", help="categories, rhyme, story, names, echo, or full (the default)")
    sub.add_argument("--players", metavar="ANN,BOB", help="in clockwise order")
    sub.add_argument("--topic", help="the category, the word to rhyme with, or the echo word")
    sub.add_argument("--mode", help="elimination (the default) or fewest")
    sub.add_argument("--strictness", help="lenient, normal (the default) or strict")
    sub.add_argument("--turn-seconds", type=float, metavar="S", help="the house limit; 0 for none")
    sub.add_argument("--banned", metavar="WORD,WORD", help="Moose Rules to listen for")
    sub.add_argument("--doubles", help="Name Game's reversing rule", **switch)
    sub.add_argument("--deal", help="the referee deals the cards", **switch)
    sub.add_argument("--wait-for-call", help="only confirm broken Moose Rules", **switch)
    sub.add_argument("--plain", help="one wording for each line, and no remarks", **switch)
    sub.add_argument("--no-hints", help="answer no question that gives an edge", **switch)


def setup_flags(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in SETUP_FLAGS if getattr(args, name) is not None}
