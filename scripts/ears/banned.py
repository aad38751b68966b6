"""Is a banned word spotted in the sentences of children and adults who were not trained on?

    python -m scripts.ears.banned SPEECH BANK [--model NAME] [--kept FILE]

Each word of a sentence is banned in turn, and then each of some everyday words that it lacks.
Whose voice it was is not asked. Half of the speakers were for choosing the thresholds.
"""

import argparse
import pickle
import random
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from wordfreq import top_n_list

from referee.audio import RATE, Samples
from referee.events import Guess, Heard, Hint, Look, Span
from referee.hearing import engines
from referee.rules.listeners import banned_word
from referee.rules.reading import ListenAgain, Listening
from referee.rules.table.state import Options, Table
from referee.words.text import tokens
from scripts.ears.check import CHILD, at_a_table, read
from scripts.ears.split import REPORT, half, learner_part, read_tsv

PLAYERS = ("Ann", "Bob", "Cleo")
USUAL = ("no", "yes", "like", "what", "you", "okay", "turn", "card", "drink", "moose", "sorry")
EVERYDAY = [word for word in top_n_list("en", 400)[30:] if word.isalpha() and len(word) > 2]
Looks = dict[tuple[str, bool], tuple[Guess, ...]]


class Spotter:
    def __init__(self, model: str | None, second_model: str | None, looks: Looks) -> None:
        self._engines = cache(lambda: engines.load("whisper", model, second_model))
        self._looks = looks

    def spots(self, word: str, name: str, sound: Samples) -> tuple[bool, bool]:
        """Whether it is called a foul, and whether that took a second look."""
        span, table = Span(0, len(sound) / RATE - 0.4), _table(word)
        heard = Heard(Look(span, self._guesses(name, sound, Hint(players=PLAYERS), False)))
        calibration = engines.calibrations.load("whisper")  # this listener does not use it
        while True:
            try:
                reading = banned_word.listen(Listening(table, heard, calibration, None))
                return reading is not None, bool(heard.requests)
            except ListenAgain as again:
                guesses = self._guesses(name, sound, again.request.hint, True)
                heard = heard.with_look(again.request, Look(span, guesses, second=True))

    def _guesses(self, name: str, sound: Samples, hint: Hint, second: bool) -> tuple[Guess, ...]:
        if (name, second) not in self._looks:
            recogniser = self._engines().second if second else self._engines().first
            self._looks[name, second] = recogniser.guess(sound, hint) if recogniser else ()
        return self._looks[name, second]


@cache
def _table(word: str) -> Table:
    return Table.set_for(Options(players=list(PLAYERS), banned=[word]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("bank", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--second-model")
    parser.add_argument("--kept", type=Path, help="for the guesses, so that a second run is quick")
    args = parser.parse_args()
    looks: Looks = pickle.loads(args.kept.read_bytes()) if args.kept and args.kept.exists() else {}
    spotter = Spotter(args.model, args.second_model, looks)
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in read_tsv(args.speech / "learners/clips.tsv"):
        if learner_part(row["speaker"]) != REPORT:
            continue
        name, said = row["path"], set(tokens(row["text"]))
        rng = random.Random(name)
        sound = at_a_table(read(args.speech / "learners" / name), args.bank, rng)
        total = totals[half(row["speaker"]), "children" if int(row["age"]) < CHILD else "adults"]
        for word in sorted(word for word in said if word.isalpha() and len(word) > 3):
            total.update(said=1, spotted=spotter.spots(word, name, sound)[0])
        for word in sorted({*USUAL, *rng.sample(EVERYDAY, 40)} - said):
            wrong, looked = spotter.spots(word, name, sound)
            total.update(unsaid=1, wrong=wrong, looked=looked)
    for (part, age), total in sorted(totals.items()):
        print(
            f"{part:7}{age:9}spotted {total['spotted']} of {total['said']}; "
            f"of {total['unsaid']} unsaid, {total['wrong']} called, {total['looked']} heard again"
        )
    if args.kept:
        args.kept.write_bytes(pickle.dumps(looks))


if __name__ == "__main__":
    main()
