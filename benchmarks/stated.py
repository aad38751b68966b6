"""Whether a topic is found in a chatty sentence, and chat alone is not taken for one.

python benchmarks/stated.py benchmarks/words/held-out-stated.tsv
"""

import argparse
from collections import Counter
from pathlib import Path

from referee.cards.categories import Categories
from referee.cards.rhyme import RhymeTime
from referee.game.state import Options, Round
from referee.rules.listeners.topic import stated_in
from referee.terms import CardKey
from referee.words.categories.lookup import find_category
from referee.words.text import plain

GAMES = {"categories": Categories, "rhyme": RhymeTime}
OPTIONS = Options(players=["Ann", "Bob", "Cleo", "Dev"])


def outcome(game: str, said: str, topic: str) -> str:
    found = stated_in(GAMES[game](Round(CardKey(game), "Ann"), OPTIONS), said)
    if topic == "-":
        return "wrong" if found else "right"
    meant = find_category(topic) if game == "categories" else None
    if found == topic or (meant and meant == find_category(found)):
        return "right"
    return "wrong" if found else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    lines = parser.parse_args().file.read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    for form, written in (("punctuated", str), ("unpunctuated", plain)):
        for name, chat in (("topics", False), ("chat", True)):
            group = [row for row in rows if (row[2] == "-") is chat]
            tally = Counter(outcome(game, written(said), topic) for game, said, topic in group)
            counts = "  ".join(f"{one} {tally[one]:3}" for one in ("right", "missed", "wrong"))
            print(f"{form:13}{name:7}{counts}")


if __name__ == "__main__":
    main()
