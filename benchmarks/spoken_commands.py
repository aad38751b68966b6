"""Twenty commands in natural words, spoken by synthetic voices through the `table` room.

    python benchmarks/spoken_commands.py SPEECH [--errors]

SPEECH holds the room: an impulse response for each seat in rooms/, and noise/babble*.flac. Each
command is given at the moment of a game where it belongs. It needs what scripts/make_fixtures.py
needs.
"""

import argparse
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import scipy.signal
import soundfile
import soxr
from msgspec.structs import astuple

from referee.app.judging import Judge, prepare
from referee.app.session import Announcement
from referee.app.typed import understand
from referee.audio import RATE
from referee.events import Trace
from referee.words.text import plain

sys.path.append(str(Path(__file__).resolve().parents[1] / "scripts"))
import make_fixtures as studio

PLAYERS = ["Ann", "Bob", "Cleo", "Dev"]
SPEECH_DB, BABBLE_DB, SEATS_DB = -26.0, -51.0, 4.0
SPEEDS = (0.94, 0.98, 1.02, 1.06)
ROUND = "categories fruit / answer apple"
FOUL = f"{ROUND} / answer apple"
# What is keyed in first, what is said, and the command's verb, player, text and card.
COMMANDS = (
    ("", "Hey ref, can we get a penalty on Bob?", "penalty Bob"),
    ("", "Cleo gets a card, referee.", "penalty Cleo"),
    ("", "Okay referee, I got the rhyming one.", "draw rhyme"),
    ("", "Referee, it's Categories, and I pick animals.", "draw animals categories"),
    ("", "Referee, it says everybody slaps the table and the slowest loses.", "draw slap_jack"),
    ("", "Referee, I'm the new Question Master.", "draw question"),
    ("", "Referee, from now on nobody can say sorry.", "ban sorry"),
    ("", "Referee, Bob went to the kitchen, so skip him.", "away Bob"),
    ("", "Referee, let's do thirty seconds a turn.", "clock thirty seconds"),
    ("sky high", "Referee, Dev was way too slow.", "last Dev"),
    ("bomb", "Referee, I'm passing my card to Cleo.", "give Cleo"),
    ("bomb", "Referee, who's in the lead?", "winning"),
    (ROUND, "Referee, hang on, somebody's at the door.", "pause"),
    (ROUND, "Referee, whose go is it now?", "whose_turn"),
    (ROUND, "Referee, what have we had so far?", "so_far"),
    (ROUND, "Referee, I want to challenge that one.", "challenge"),
    (f"{ROUND} / pause", "All right referee, we're ready to carry on.", "resume"),
    (FOUL, "Referee, that's not fair, take the card back.", "overrule"),
    (FOUL, "Referee, that wasn't an answer.", "not_a_turn"),
    (FOUL, "Referee, I said peach.", "misheard peach"),
)


def in_the_room(dry: np.ndarray, speech: Path, rng: np.random.Generator) -> np.ndarray:
    seat, babble = (
        soundfile.read(rng.choice(sorted(speech.glob(pattern))))[0]
        for pattern in ("rooms/*.flac", "noise/babble*.flac")
    )
    wet = scipy.signal.fftconvolve(soxr.resample(dry, RATE * rng.choice(SPEEDS), RATE), seat)
    wet = studio.at_level(wet, SPEECH_DB + rng.uniform(-SEATS_DB, SEATS_DB))
    sound = np.pad(wet, (2 * RATE, 2 * RATE))
    babble = np.resize(np.roll(babble, rng.integers(len(babble))), len(sound))
    return sound + studio.at_level(babble, BABBLE_DB)


def outcome(judge: Judge, path: Path, before: str, wanted: str) -> tuple[str, list[Trace]]:
    keyed = [{"at": 0, "command": understand(one, PLAYERS)} for one in before.split(" / ") if one]
    case, traces = prepare(judge, path, {"players": PLAYERS, "keyed": keyed}), list[Trace]()

    def note(one: Announcement) -> None:
        if isinstance(one, Trace) and one.span.end > 1:
            traces.append(one)

    case.session.subscribers.append(note)
    lines = case.run().lines
    if obeyed := [" ".join(filter(None, astuple(one.command))) for one in traces if one.command]:
        return "right" if plain(obeyed[-1]) == plain(wanted) else "another command", traces
    if any(line.startswith("Did you mean") for line in lines):
        return "asked to confirm", traces
    return "asked again" if any(one.purpose == "command" for one in traces) else "unheard", traces


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("--errors", action="store_true", help="print what was heard instead")
    args = parser.parse_args()
    judge, rng, counts = Judge(), np.random.default_rng(0), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "command.wav")
        for voice, (before, said, wanted) in product(studio.VOICES, COMMANDS):
            soundfile.write(path, in_the_room(studio.speech(voice, said), args.speech, rng), RATE)
            result, traces = outcome(judge, path, before, wanted)
            counts[result] += 1
            if args.errors and result != "right":
                print(f"{result}: {said}", *(f"{t.text} ({t.why})" for t in traces), sep="\n    ")
    print(", ".join(f"{result} {count}" for result, count in counts.most_common()))


if __name__ == "__main__":
    main()
