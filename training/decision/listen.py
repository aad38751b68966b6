"""Keep what the recognisers guess at a folder of rounds, so that it need be heard only once.

    python -m training.decision.listen FOLDER OUT.json.gz [--part 0/2]

FOLDER holds rounds/ and truth.json. Every utterance gets a second pass, whether or not the
referee would ask for one. The prompts go by the true answers, so they do not depend on a fit.
"""

import argparse
from pathlib import Path

import msgspec
from msgspec.structs import replace

from referee.audio.recordings import Recording
from referee.cards import deck
from referee.decide.tracker import Observation
from referee.events import Guess, Heard, Hint, Pass, SecondPass
from referee.game.state import Answer, Options, Table
from referee.recognition import engines
from referee.recognition.transcriber import Transcriber
from referee.rules.referee import Referee
from referee.speakers.voices import Voices
from referee.words.text import plain
from training.decision import played
from training.decision.played import Played


def begin(one: Played) -> Referee:
    options = Options(game=one.game, topic=one.topic or "", players=one.players)
    referee = Referee(Table.set_for(options))
    referee.open()
    referee.table.drew_last = one.drawer or None
    return referee


def listen(one: Played, path: Path, recognisers: engines.Engines) -> Played:
    referee, recording, found = begin(one), Recording(path), []
    table, told = referee.table, [turn for turn in one.turns if turn.role == "turn"]

    def keep(heard: Heard) -> None:
        if activity := deck.activity_of(table, table.round):
            request = SecondPass(
                heard.span, activity.plain_hint, Observation(table, activity, heard).rivals()
            )
            texts = [
                plain(turn.answer or turn.text) for turn in told if turn.end < heard.span.end + 0.3
            ]
            activity.round.answers = [
                Answer("", text, heard.span, {text: 1.0}) for text in texts if text
            ]
        else:
            request = SecondPass(heard.span, Hint(word=one.topic or ""), (one.topic or "",))
        rounded = {
            name: round(getattr(heard, name), 2)
            for name in ("snr_db", "voiced", "rising", "voice_s")
            if getattr(heard, name)
        }
        second = _short(transcriber.second_pass(request))
        found.append(replace(heard, first=_short(heard.first), second_passes=(second,), **rounded))

    transcriber = Transcriber(recognisers, Voices(), referee.expectation)
    for events in (*map(transcriber.listen, recording.blocks()), transcriber.finish()):
        for event in events:
            if isinstance(event, Heard):
                keep(event)
    return replace(one, heard=found, end=round(recording.seconds, 2))


def _short(one: Pass) -> Pass:
    return replace(one, guesses=tuple(Guess(g.text, float(f"{g.chance:.2g}")) for g in one.guesses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--part", default="0/1", help="so that each core may take one")
    args = parser.parse_args()
    part, parts = map(int, args.part.split("/"))
    truth = msgspec.json.decode((args.folder / "truth.json").read_bytes(), type=dict[str, Played])
    recognisers = engines.load("whisper", None, None)
    chosen = list(truth.items())[part::parts]
    played.save(
        args.out,
        [listen(one, args.folder / f"rounds/{name}.wav", recognisers) for name, one in chosen],
    )


if __name__ == "__main__":
    main()
