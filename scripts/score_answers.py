"""Put the bracketed answers of rounds of talk to the word judges, and count what they say.

python scripts/score_answers.py scripts/talk/train-c.talk [--errors]
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from referee.words.categories.lookup import find_category, fits
from referee.words.finding import Fit
from referee.words.names.famous import famous
from referee.words.sounds.rhyme import rhymes

TURN = re.compile(r"(?:\+[\d.]+ )?[\w ]+(?:>|!(\w+)) .*\[(.+?)\]")
# For each game, the foul that its judge is to find.
FOULS = {"categories": "not_in_category", "rhyme": "no_rhyme", "names": "not_a_name"}


def answers(path: Path) -> Iterator[tuple[str, str, str, bool]]:
    """The game, the topic, an answer and whether it is legal."""
    game = topic = ""
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("=="):
            game, topic = (part.strip() for part in line[2:].split("|")[:2])
        turn = TURN.match(line) if game in FOULS and (topic or game == "names") else None
        if turn and turn[1] in (None, FOULS[game]):
            yield game, topic, turn[2], turn[1] is None


def judge(game: str, topic: str, answer: str) -> tuple[str, Fit]:
    """The row in which an answer is counted, and the judge's finding."""
    if game == "rhyme":
        return game, rhymes(topic, answer).fit
    if game == "names":
        return game, famous(answer).fit
    category = find_category(topic)
    reach = "no list" if category is None else "covered" if category.covered else "open"
    return f"{game}, {reach}", fits(category, answer).fit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--errors", action="store_true", help="list what was not judged right")
    args = parser.parse_args()
    tallies: dict[str, Counter[Fit]] = defaultdict(Counter)
    errors = defaultdict(list)
    for game, topic, answer, legal in (one for path in args.files for one in answers(path)):
        row, fit = judge(game, topic, answer)
        for name in {game, row}:
            tallies[f"{'legal' if legal else 'foul'} {name}"][fit] += 1
        if fit is not (Fit.YES if legal else Fit.NO):
            errors[f"{row} | {topic}"].append(f"{answer} ({'' if legal else 'foul: '}{fit})")
    for heading, found in sorted(errors.items()) if args.errors else ():
        print(f"{heading}: {', '.join(dict.fromkeys(found))}")
    for name, tally in sorted(tallies.items()):
        shares = "  ".join(f"{fit} {100 * tally[fit] / tally.total():5.1f}%" for fit in Fit)
        print(f"{name:28}{tally.total():5}  {shares}")


if __name__ == "__main__":
    main()
