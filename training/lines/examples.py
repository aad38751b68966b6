"""Labelled lines, drawn afresh from the written rounds, nights and commands, and from real talk."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from referee.words.frequency import common_words
from referee.words.line_model import WITH_NAME, WITH_WORDS, Act, Part, Word, Words, words_of
from referee.words.names.famous import all_names
from referee.words.text import plain, tokens
from training import corpus
from training.corpus import ANSWER, TOPIC, WrittenLine, WrittenRound
from training.lines.commands import DATA, Maker

TURNS = WITH_WORDS[:4]
# The written rounds have only these tags, so they say nothing of the other acts.
OF_ROUNDS = (*TURNS, Act.GAVE_UP, Act.FOUL, Act.ARGUE, Act.BREAK, Act.RESUME, Act.DRAW, Act.TOPIC)
OF_NIGHTS = tuple(act for act in Act if act is not Act.QUESTION)
# What a command does, when it is said to the table and not to the referee.
COMMAND_ACTS = {
    **dict.fromkeys(("penalty", "another_penalty", "last", "no_echo", "no_copy"), Act.BLAME),
    "draw": Act.DRAW,
    "give": Act.GIVE,
    "overrule": Act.PARDON,
    "pause": Act.BREAK,
    "resume": Act.RESUME,
    "next": Act.NEXT,
    "drawer": Act.NEXT,
    "no": None,
    "mention": None,
}
CLAUSE = re.compile(r"(?<=[,.?!]) (?![^[{]*[]}])")
MAY_ASK = re.compile(r"(?i)(?:^|[,.] )(?:wh|how|is|are|was|do|did|can|could|should|have|has)")
FILLERS = ("um, ", "uh, ", "oh, ", "okay, ", "well, ", "so ", "er, ", "hmm, ", "right, ")


@dataclass
class Example:
    """Whatever is left out is unknown, and is not trained on."""

    words: Words
    acts: dict[Act, bool] = field(default_factory=dict)
    runs: dict[Act, tuple[int, int]] = field(default_factory=dict)
    players: dict[Act, set[str]] = field(default_factory=dict)
    card: str | None = None
    intent: str | None = None
    parts: list[Part] | None = None


class Examples:
    def __init__(self, real_talk: list[str], seed: int = 0) -> None:
        self.rng, self.real_talk = random.Random(seed), real_talk
        self.commands = Maker(real_talk, seed)
        self.rounds = [one for path in sorted(DATA.glob("*.talk")) for one in corpus.rounds(path)]
        nights = (night for path in sorted(DATA.glob("*.night")) for night in corpus.nights(path))
        self.draws = [one for night in nights for one in night.rounds]
        self.names = sorted({name for one in self.rounds + self.draws for name in one.players})
        files = sorted(DATA.glob("train-*.tsv"))
        self.single = [row.split("\t") for path in files for row in corpus.rows(path)]
        topics = [corpus.topics(path) for path in sorted(DATA.glob("topics-*.tsv"))]
        self.answers = {
            "categories": [a for some in topics for good, bad in some.values() for a in good + bad],
            "rhyme": [word for word in common_words(3.3)[300:] if word.isalpha()],
            "names": [name.full for name in all_names()],
        }
        words = self.answers["rhyme"]
        self.topics = {"categories": [one for some in topics for one in some]}
        self.topics["rhyme"] = [word for word in words if len(word) < 7]
        self.answers["rhyme"] = words + [f"{w} {end}" for w in words[:400] for end in ("it", "me")]
        self.frames = [*corpus.rows(DATA / "train-frames.txt")]
        asked = (one for row in corpus.rows(DATA / "questions.txt") for one in row.split(" | "))
        self.sentences = [*asked] * 3 + real_talk
        self.heard = defaultdict(list)  # what the recogniser made of some lines, when spoken
        for path in DATA.glob("misheard.tsv"):
            for row in corpus.rows(path):
                self.heard[row.split("\t")[0]].append(row.split("\t")[1])

    def epoch(self) -> list[Example]:
        written = self._rounds(), self._nights(), self._run_together(), self._single_lines()
        talk = self._mentions(), self._real_talk(), self._questions()
        every = chain(*written, self._bare(), *talk, self._commands())
        return [one for one in every if one.words]

    def _rounds(self) -> Iterator[Example]:
        for one in self.rng.sample(self.rounds, len(self.rounds) * 2 // 3):
            over = False
            for line in one.lines:
                # After the foul, players who go on answering are written as talk.
                if line.text and (line.tags or not over):
                    yield from self._said(one, line, OF_ROUNDS)
                over |= bool(line.foul)

    def _nights(self) -> Iterator[Example]:
        for one in self.draws:
            for line in one.lines:
                # Most of a night is talk and answers, which the rounds teach too.
                if line.text and (line.tags or "{" in line.marked or self.rng.random() < 0.7):
                    yield from self._said(one, line, OF_NIGHTS)

    def _run_together(self) -> Iterator[Example]:
        """One breath may do two things, or blame two players."""
        rng, calls, talk = self.rng, defaultdict(list), defaultdict(list)
        for one in self.draws:
            for line in (line for line in one.lines if line.text and not line.is_turn):
                kind = calls if "blame" in dict(line.tags) else talk
                kind[(*one.players,)] += [line] * ("{" not in line.marked)
        for players in rng.choices([one for one in calls if calls[one] and talk[one]], k=2500):
            both = rng.choice(rng.choice((calls, talk))[players]), rng.choice(calls[players])
            first, second = rng.sample(both, 2)
            if not any(tag == "draw" for tag, _ in (*first.tags, *second.tags)):
                text = f"{first.marked}{rng.choice(('. ', ', ', ', and '))}{second.marked}"
                line = WrittenLine("", ":", text, (*first.tags, *second.tags))
                yield from self._said(WrittenRound("", "", [*players]), line, OF_NIGHTS)

    def _said(
        self, round_: WrittenRound, line: WrittenLine, known: tuple[Act, ...]
    ) -> Iterator[Example]:
        """With other names and answers, and perhaps as a recogniser would cut or hear it."""
        rng, marked, game = self.rng, line.marked, round_.game
        names = {name: name for name in round_.players}
        if self.heard[line.text] and rng.random() < 0.5:
            marked = rng.choice(self.heard[line.text])
        else:
            if rng.random() < 0.6:
                names = dict(zip(names, rng.sample(self.names, len(names)), strict=True))
                marked = re.sub(r"[A-Z]\w+(?![^[]*\])", lambda m: names.get(m[0], m[0]), marked)
            if game in self.answers and rng.random() < 0.4:  # legal or not, it is put the same
                marked = ANSWER.sub(lambda _: f"[{rng.choice(self.answers[game])}]", marked)
            if rng.random() < 0.5:
                topics = self.topics["categories" if game == "categories" else "rhyme"]
                marked = TOPIC.sub(lambda _: f"{{{rng.choice(topics)}}}", marked)
        tags = tuple((tag, names.get(who, "")) for tag, who in line.tags)
        line = replace(line, marked=rng.choice(FILLERS) * (rng.random() < 0.06) + marked, tags=tags)
        clauses = CLAUSE.split(line.marked)
        if len(clauses) == 1 or rng.random() < 0.8:
            yield self._example(game, line, (*names.values(),), known)
            return
        cut = rng.randrange(1, len(clauses))
        for part in " ".join(clauses[:cut]), " ".join(clauses[cut:]):
            # A tag goes with its name. Any other may belong to either part.
            own = tuple((tag, who) for tag, who in tags if who and who in part)
            unsure = {*_acts(tags)} - {*_acts(own)} | ({Act.GAVE_UP} if line.foul else set())
            piece = WrittenLine("", ">" if "[" in part else ":", part, own)
            acts = tuple(act for act in known if act not in unsure)
            yield self._example(game, piece, (*names.values(),), acts)

    def _example(
        self, game: str, line: WrittenLine, names: tuple[str, ...], known: tuple[Act, ...]
    ) -> Example:
        one = Example(self._heard(words_of(line.text, names)), dict.fromkeys(known, False))
        one.acts |= dict.fromkeys(_acts(line.tags), True)
        if line.foul == "gave_up":
            one.acts = {
                act: one.acts[act] for act in one.acts if act not in (Act.CONFESS, Act.FOUL)
            }
            one.acts[Act.GAVE_UP] = True
        if line.answer and game in TURNS:
            # An answer in one game is neither an answer nor talk in another.
            one.acts = {act: one.acts[act] for act in one.acts if act not in TURNS}
            one.acts[Act(game)], one.runs[Act(game)] = True, _run(ANSWER, line.marked)
        if TOPIC.search(line.marked):
            one.acts[Act.TOPIC], one.runs[Act.TOPIC] = True, _run(TOPIC, line.marked)
        if len(words_of(ANSWER.sub("", TOPIC.sub("", line.marked)))) < 2 and one.runs:
            # On its own, it may be a topic or an answer, and may begin a card or go on with one.
            one.acts = {act: yes for act, yes in one.acts.items() if yes or act not in WITH_WORDS}
        for act in (act for act in WITH_NAME if act in one.acts):
            one.players[act] = {who for tag, who in line.tags if tag == act}
        if one.acts.get(Act.DRAW) or (line.answer and self.rng.random() < 0.2):
            one.card = game
        one.runs = {act: run for act, run in one.runs.items() if run[0] < run[1] <= len(one.words)}
        return one

    def _heard(self, words: Words) -> Words:
        """A recogniser loses punctuation, and some typists use none."""
        lost = self.rng.choice((0.0, 0.0, 0.0, 0.3, 1.0))
        return tuple(w._replace(pause="") if self.rng.random() < lost else w for w in words)

    def _single_lines(self) -> Iterator[Example]:
        for label, text in self.single:
            line, game = (
                WrittenLine("", ":", text),
                "rhyme" if label == "rhyme_word" else "categories",
            )
            if label in ("category", "rhyme_word"):
                line = WrittenLine("", ":", ANSWER.sub(r"{\1}", text))
            elif label == "gave_up":
                line = WrittenLine("", "!gave_up", text)
            elif label in tuple(Act):
                line = WrittenLine("", ":", text, ((label, ""),))
            known = OF_NIGHTS if label in ("chat", "choosing") else OF_ROUNDS
            yield from self._said(WrittenRound(game, "", []), line, known)

    def _bare(self) -> Iterator[Example]:
        """Any answer or topic, alone or in the frames that play it or merely mention it."""
        for game in self.rng.choices(list(self.answers), (2, 1, 1), k=2500):
            frame = self.rng.choice(self.frames) if self.rng.random() < 0.5 else "[{}]"
            answer = self.rng.choice(self.answers[game])
            if self.rng.random() < 0.05:  # stammered
                frame = (
                    self.rng.choice(("{}, ", f"{answer[:3]}, ", f"{answer[:3]}, uh, {{}}, "))
                    + "[{}]"
                )
            text = frame.replace("{}", answer)
            yield self._example(
                game, WrittenLine("", ">" if "[" in text else ":", text), (), OF_ROUNDS
            )
        for topic in self.rng.choices(self.topics["categories"], k=300):
            yield self._example("categories", WrittenLine("", ":", f"{{{topic}}}"), (), OF_NIGHTS)

    def _mentions(self) -> Iterator[Example]:
        titles = [card.title for card in self.commands.cards.values()]
        for frame in self.rng.choices([*corpus.rows(DATA / "train-mentions.txt")], k=900):
            line = WrittenLine("", ":", frame.replace("{}", self.rng.choice(titles)))
            yield self._example("", line, (), OF_NIGHTS)

    def _real_talk(self) -> Iterator[Example]:
        for text in self.real_talk:
            yield from self._said(WrittenRound("", "", []), WrittenLine("", ":", text), OF_NIGHTS)

    def _questions(self) -> Iterator[Example]:
        """By the wording alone."""
        lines = (line.text for one in self.rng.sample(self.draws, 400) for line in one.lines)
        # Some authors leave out their question marks.
        written = (text for text in lines if text.endswith("?") or not MAY_ASK.search(text))
        for text in (*self.sentences, *written):
            if (words := words_of(text)) and not any(word.pause == "?" for word in words[:-1]):
                bare = tuple(Word(word.text) for word in words)
                yield Example(bare, {Act.QUESTION: words[-1].pause == "?"})

    def _commands(self) -> Iterator[Example]:
        for said in self.commands.examples(19_000):
            one = Example(said.words, card=said.card, intent=said.intent, parts=said.parts)
            if (verb := said.intent.partition(" ")[0]) in COMMAND_ACTS and " " not in said.intent:
                act = COMMAND_ACTS[verb]
                one.acts = {each: each is act for each in COMMAND_ACTS.values() if each}
                roles = zip(said.words, said.parts, strict=True)
                if act in WITH_NAME:
                    one.players[act] = {word.player for word, part in roles if part is Part.PLAYER}
            yield one
            if one.acts and self.rng.random() < 0.5:
                words = tuple(word for word in said.words if word.text not in ("referee", "ref"))
                yield replace(one, words=words, intent=None, parts=None, card=said.card or None)


def _acts(tags: tuple[tuple[str, str], ...]) -> Iterator[Act]:
    for tag, _ in tags:
        yield from [Act(tag)] if tag in tuple(Act) else ()
        yield from [Act.FOUL] if tag in (Act.BLAME, Act.CONFESS) else ()


def _run(pattern: re.Pattern[str], marked: str) -> tuple[int, int]:
    """Of the last brackets or braces."""
    *_, match = pattern.finditer(marked)
    start = len(words_of(plain(marked[: match.start()])))
    return start, start + len(tokens(match[1]))
