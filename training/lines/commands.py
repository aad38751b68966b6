"""Labelled commands, drawn from the templates in data/commands.

    = ban               a heading: the verb, and perhaps a card or a fixed text ("clock off")
    = $name             a piece, which any template may use as $name
    (a|b) [c|d] , ?     one of these, perhaps one of these, a pause, a question mark
    P  O  N             the command's player, its second player, and a player who is only named
    P:me                that word, standing for the player
    <...>  OLD          the command's text, and the Moose Rule that it replaces
    CARD NICK MASTER    a card's name, a loose name for it, and a Master card's name
    REF                 "referee". Every sentence without it gets one at the start, middle or end

The other capitals are filled from data/commands/fillers.txt and from `Maker.lists`.
"""

import math
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from referee.cards import deck
from referee.words.line_model import Part, Word, Words
from referee.words.people import SEATS
from referee.words.text import plain, tokens

DATA = Path(__file__).with_name("data")
SYMBOL = re.compile(
    r"\$he's|\$\w+|[][()|<>,?]|[PO]:[A-Za-z]+|[A-Z]+(?![a-z'])|[A-Z]{2,}|[PON](?=')|[\w']+"
)
CLOSES = {"(": ")", "[": "]", "<": ">"}
PEOPLE = {"P": Part.PLAYER, "O": Part.OTHER, "N": Part.NONE}
CARD_SLOTS = ("CARD", "NICK", "MASTER")
NAMES_THAT_ARE_WORDS = "will mark skip may bomb pat sue dad mom grace hope chip penny drew rob max"
# Where "referee" stands, and the talk around a command, with how often.
FRAMES = {
    "[$greet [,]|||] REF , [$lead [,]||] IT [, $tail|$tail|, $aside||]": 63,
    "[$greet [,]|||] REF , IT , CLAUSE": 9,
    "[$greet [,]|||] REF , ($aside|CLAUSE) , IT": 5,
    "[$lead [,]|$greet ,||] IT , REF [, $tail|, $aside||]": 17,
    "($aside|$aside|CLAUSE) , REF , IT": 3,
    "IT": 3,  # it goes at one of the sentence's own pauses
}
SHORT_FRAMES = (*["REF , IT"] * 6, "REF , please IT", "REF , IT please", "IT , REF")
SHORT_SHARE = 0.4  # so many more sentences are of the short forms
OFTENER = {
    "chat other": 3,
    "mention": 2,
    "no": 4,
    "join": 1.5,
    "draw categories": 1.5,
    "draw echo": 1.5,
}
NO_COMMAND = ("chat", "mention")

Choice = tuple[str, list[list["Node"]]]  # its bracket, and its alternatives
Node = str | Choice
Said = tuple[str, Part, bool]  # and whether it is taken for a name


@dataclass(frozen=True)
class Sentence:
    words: Words
    parts: list[Part]
    intent: str
    card: str


def parse(template: str) -> list[Node]:
    symbols = iter(SYMBOL.findall(template))

    def until(close: str) -> list[list[Node]]:
        found: list[list[Node]] = [[]]
        for symbol in symbols:
            if symbol == close:
                return found
            if symbol == "|":
                found.append([])
            else:
                found[-1].append((symbol, until(CLOSES[symbol])) if symbol in CLOSES else symbol)
        assert not close, f"no {close} in {template}"
        return found

    return [("(", until(""))]


def variety(nodes: list[Node]) -> int:
    choices = (node[1] for node in nodes if not isinstance(node, str))
    return math.prod(sum(map(variety, alternatives)) for alternatives in choices)


class Maker:
    def __init__(self, real_talk: list[str], seed: int = 0) -> None:
        self.rng, self.card = random.Random(seed), ""
        self.sections: dict[str, list[list[Node]]] = defaultdict(list)
        self.short: dict[str, list[list[Node]]] = defaultdict(list)
        for path in sorted((DATA / "commands").glob("*.txt")):
            for row in path.read_text("utf-8").splitlines():
                if row.startswith("= "):
                    section = (self.short if path.stem == "short" else self.sections)[row[2:]]
                elif row and not row.startswith("#"):
                    section.append(parse(row))
        for heading, rows in self.short.items():
            self.sections[heading] += rows
        self.headings = [name for name in self.sections if name.islower() and name[0] != "$"]
        self.frames = [parse(frame) for frame in FRAMES]
        self.cards = {str(card.key): card for card in deck.drawable()}
        self.lists = _lists(real_talk)

    def examples(self, count: int) -> Iterator[Sentence]:
        rows, weights = [], []
        for heading in self.headings:
            own = [math.log2(2 + variety(row)) for row in self.sections[heading]]
            real = [parse("TALK"), parse("ABOUT")]
            own = [
                sum(own) / 2 if row in real else weight
                for row, weight in zip(self.sections[heading], own, strict=True)
            ]
            scale = OFTENER.get(heading, 1) / sum(own) ** 0.3
            rows += [(heading, row) for row in self.sections[heading]]
            weights += [weight * scale for weight in own]
        for heading, row in self.rng.choices(rows, weights, k=count):
            yield self._example(heading, row)
        short = [(heading, row) for heading, some in self.short.items() for row in some]
        for heading, row in self.rng.choices(short, k=round(SHORT_SHARE * count)):
            yield self._example(heading, row, self.rng.choice(SHORT_FRAMES))

    def _example(self, heading: str, row: list[Node], frame: str = "") -> Sentence:
        verb, _, card = heading.partition(" ")
        intent, self.card = (verb, card) if card in self.cards else (heading, "")
        said = self._fill(row, Part.NONE, [])
        card = "" if verb in NO_COMMAND else self.card
        if frame:
            said = self._fill(parse(frame), Part.NONE, said)
        elif verb != "mention":
            said = self._framed(said)
        return Sentence(*self._as_heard(said), intent, card)

    def _framed(self, said: list[Said]) -> list[Said]:
        (frame,) = self.rng.choices(self.frames, list(FRAMES.values()))
        if frame is not self.frames[-1]:
            return self._fill(frame, Part.NONE, said)
        place = self.rng.choice([n for n, word in enumerate(said) if word[0] == ","] or [0])
        return [*said[:place], *self._fill([",", "REF", ","], Part.NONE, []), *said[place:]]

    def _fill(self, nodes: list[Node], part: Part, it: list[Said]) -> list[Said]:
        found, rng = [], self.rng
        for node in nodes:
            if not isinstance(node, str):
                if node[0] != "[" or rng.random() < 0.5:
                    found += self._fill(
                        rng.choice(node[1]), Part.TEXT if node[0] == "<" else part, it
                    )
            elif node == "IT":
                found += it
            elif node in PEOPLE:
                found.append(self._name(PEOPLE[node] or part))
            elif node[1:2] == ":":
                found.append((node[2:].lower(), PEOPLE[node[0]], False))
            elif node in CARD_SLOTS:
                found += self._card(node)
            elif node == "OLD":
                found += self._fill(["BANNED"], Part.REPLACED, it)
            elif node in self.lists and (node not in self.sections or rng.random() < 0.5):
                found += [(word, part, False) for word in rng.choice(self.lists[node]).split()]
            elif node[0] == "$" or (node.isupper() and node != "I"):
                found += self._fill(rng.choice(self.sections[node]), part, it)
            else:
                found.append((node.lower(), part, False))
        return found

    def _name(self, part: Part) -> Said:
        chance, rng = self.rng.random(), self.rng
        if chance > 0.95:
            return f"{rng.choice(('seat', 'seat', 'player'))} {rng.choice(SEATS)}", part, True
        if chance < 0.06:
            return rng.choice(NAMES_THAT_ARE_WORDS.split()), part, True
        if chance < 0.16:  # misheard, as another name or as a word
            kind = rng.choice(("NEW", "NEW", "THING"))
            return rng.choice(self.lists[kind]).split()[0], part, chance < 0.12
        return rng.choice(self.lists["NEW"]), part, True

    def _card(self, slot: str) -> list[Said]:
        among = [
            key for key, card in self.cards.items() if slot != "MASTER" or card.kind == "master"
        ]
        self.card = self.card or self.rng.choice(among)
        if slot == "NICK":
            return self._fill([f"${self.card}_nick"], Part.NONE, [])
        card = self.cards[self.card]
        name = self.rng.choice((card.title, card.title, card.title, *card.also))
        return [(word, Part.NONE, False) for word in tokens(name)]

    def _as_heard(self, said: list[Said]) -> tuple[Words, list[Part]]:
        """With the pauses that a recogniser would mark, and some words that sound like names."""
        rng, found, parts = self.rng, list[Word](), list[Part]()
        kept = rng.choice((0.0, 0.6, 0.9, 1.0, 1.0))
        for text, part, is_name in said:
            if text in (",", "?"):
                if found and rng.random() < kept:
                    pause = "." if text == "," and rng.random() < 0.2 else text
                    found[-1] = found[-1]._replace(pause=pause)
            elif text[0] == "'" and found:
                found[-1] = found[-1]._replace(text=found[-1].text + text)
            else:
                alike = rng.random() < (0.1 if text in NAMES_THAT_ARE_WORDS.split() else 0.005)
                found.append(Word(text, "", text * (is_name or alike)))
                parts.append(part)
        asks = {word.text for word in found[:4]} & {
            *["who", "what", "whose", "why", "how", "can", "could", "is"]
        }
        last = found[-1].pause == "?" or rng.random() < (0.6 * kept if asks else 0.01)
        found[-1] = found[-1]._replace(pause="?" * last)
        return tuple(found), parts


def _lists(real_talk: list[str]) -> dict[str, list[str]]:
    """Topics, answers and names from the training rounds, and remarks from a real table."""
    lists: dict[str, list[str]] = defaultdict(list)
    for path in sorted(DATA.glob("*.talk")):
        for row in path.read_text("utf-8").splitlines():
            if row.startswith("=="):
                game, topic, players = (part.strip() for part in row[2:].split("|"))
                lists["NEW"] += map(plain, players.split(","))
                lists["TOPIC"] += [plain(topic)] * (game == "categories")
            elif (answer := re.search(r"\[(.+?)\]", row)) and game != "story":
                kinds = {"names": ["FAMOUS"], "rhyme": ["THING"]}.get(game, ["ANSWER"])
                for kind in {*kinds, "ANSWER"}:
                    lists[kind].append(plain(answer[1]))
            elif remark := re.search(r"\w: ([a-z][a-z' ]{10,40})$", row):
                lists["CLAUSE"].append(plain(remark[1]))
    lists["THING"] += [one for one in lists["ANSWER"] if " " not in one]
    lists["BANNED"] = lists["THING"]
    talk = [plain(row) for row in real_talk]
    lists["TALK"] = [row for row in talk if 3 <= row.count(" ") < 16]
    lists["CLAUSE"] += [row for row in talk if 2 <= row.count(" ") < 7]
    about = (
        re.subn(r"\b(the|a|my|this|that|your) \w+", r"\1 referee", row, count=1) for row in talk
    )
    lists["ABOUT"] = [row for row, changes in about if changes and row.count(" ") < 16]
    return {kind: [*filter(None, found)] for kind, found in lists.items()}
