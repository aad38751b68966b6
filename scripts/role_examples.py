"""Labelled lines for `train_roles.py`, each with the features that it would have in its round."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import talk_rounds
from msgspec import structs
from talk_rounds import Line, TalkRound

from referee.events import Span
from referee.rules.cards import deck
from referee.rules.table.state import Answer, Options, Round, Utterance
from referee.rules.weighing import phrasing
from referee.rules.weighing.activity import Activity
from referee.terms import CardKey
from referee.words import roles, talk
from referee.words.roles import Role
from referee.words.text import plain, tokens

TALK = Path(__file__).parent / "talk"
ANSWER = re.compile(r"\[(.*?)\]")
CLAUSE = re.compile(r"(?<=[,.?!]) (?![^\[]*\])")
PLAYS = re.compile(
    r"\b(?:say|saying|go(?:ing)? (?:with|for)|pick|choose|answer|(?:how|what) about)\b"
)
CUT = 0.5  # the chance that the segmenter cuts at a comma or a stop
NOWHERE = Span(0, 0)


@dataclass(frozen=True)
class Example:
    rows: roles.Features
    role: Role
    span: tuple[int, int] | None
    expected: int
    weight: float
    group: int  # its round, so that none is split between training and checking


class Maker:
    def __init__(self, real_talk: list[str], seed: int = 0) -> None:
        self.rng, self.real_talk = random.Random(seed), real_talk
        self.rounds = [
            one for path in sorted(TALK.glob("*.talk")) for one in talk_rounds.read(path)
        ]
        files = sorted(TALK.glob("*.tsv"))
        self.single = [row.split("\t") for path in files for row in talk_rounds.rows(path)]
        self.scenes: list[Activity] = []  # moments in rounds, to put single lines into
        self.frames = [
            line.text.replace(answer[1], "{}")
            for one in self.rounds
            for line in one.lines
            if one.game != "story" and (answer := ANSWER.search(line.text))
        ]
        written = [*talk_rounds.rows(TALK / "train-frames.txt")]
        self.mentions = [frame for frame in written if "[" not in frame]
        self.plays = [frame for frame in written if "[" in frame]
        self.plays += [frame for frame in self.frames if PLAYS.search(frame)]
        self.anecdotes = [
            frame.replace("[{}]", "{}")
            for frame in self.frames
            if frame.count(" ") > 3 and "?" not in frame and not PLAYS.search(frame)
        ]
        self.things = [
            answer[1]
            for one in self.rounds
            for line in one.lines
            if one.game == "categories" and (answer := ANSWER.search(line.text))
        ]

    def examples(self) -> Iterator[Example]:
        rng = self.rng
        for group, one in enumerate(self.rounds):
            yield from self._played(one, True, 1.0, group)
            yield from self._played(self._cut_up(one), False, 0.7, group)
            if rng.random() < 0.4:
                yield from self._played(self._terse(one), rng.random() < 0.5, 0.7, group)
            if one.game == "categories" and rng.random() < 0.3:
                yield from self._played(replace(one, topic="zzz"), rng.random() < 0.5, 0.7, group)
        yield from self._single_lines()
        yield from self._conversation()

    def _played(self, one: TalkRound, typed: bool, weight: float, group: int) -> Iterator[Example]:
        activity, over = begin(one.game, one.topic, one.players), False
        for line in one.lines:
            answer = ANSWER.search(line.text)
            # After the foul, players who go on answering are written as talk.
            if not tokens(line.text) or (over and not line.tag):
                continue
            role = Role.GAVE_UP if line.mark == "!gave_up" else Role(line.tag or "talk")
            role = Role.TURN if answer else role
            yield example(activity, line.text, role, typed, weight, group)
            if not over:
                self.scenes.append(activity)
            if answer and line.mark == ">":
                for worded in self._reworded(activity, line.text, answer[1]):
                    yield example(activity, worded, role, typed, weight / 2, group)
                if activity.round.answers and not activity.cumulative and self.rng.random() < 0.3:
                    yield example(activity, self._mention(activity), Role.TALK, typed, 0.5, group)
            activity, over = after(activity, line), over or line.mark[0] == "!"

    def _reworded(self, activity: Activity, text: str, answer: str) -> Iterator[str]:
        """Any answer may be put in any words. A wrong one is a turn only if it is played."""
        rng = self.rng
        if rng.random() < (0.5 if activity.cumulative else 0.2) and activity.round.answers:
            foul = self._slip(answer.split()) if activity.cumulative else self._foul(activity)
            frame = text.replace(answer, "{}")
            if not activity.cumulative and frame.count(" ") > 3:
                frame = rng.choice(self.plays)
            yield frame.replace("{}", foul) if rng.random() < 0.6 else f"[{foul}]"
        if rng.random() < 0.25 and not activity.cumulative:
            yield rng.choice(rng.choice((self.frames, self.frames, self.plays))).replace(
                "{}", answer
            )
        if rng.random() < 0.04:
            broken = rng.choice((answer[0], answer[:3], answer.split()[0]))
            yield f"{broken}{rng.choice((',', '...', ', uh,'))} [{answer}]"

    def _mention(self, activity: Activity) -> str:
        """A fresh answer in an anecdote may be a turn. A used or a wrong one is only talked of."""
        frames = self.mentions if self.rng.random() < 0.65 else self.anecdotes
        return self.rng.choice(frames).replace("{}", self._foul(activity))

    def _foul(self, activity: Activity) -> str:
        answers, draw = activity.round.answers, self.rng.random()
        if draw < 0.5 and activity.chooses:
            single = activity.answers_are == "words"
            return self.rng.choice(self.things).split(" " if single else "|")[-1]
        return answers[-1].text if draw > 0.88 else self.rng.choice(answers[:-1] or answers).text

    def _slip(self, words: list[str]) -> str:
        place, others = self.rng.randrange(len(words)), tokens(self.rng.choice(self.real_talk))
        other = self.rng.choice(others)
        instead = self.rng.choice(([], [other], [other], [other, words[place]]))
        return plain(" ".join([*words[:place], *instead, *words[place + 1 :]])) or words[0]

    def _cut_up(self, one: TalkRound) -> TalkRound:
        lines = []
        for line in one.lines:
            pieces = self._pieces(line.text)
            main = next((one for one in pieces if "[" in one), max(pieces, key=len))
            lines += [replace(line, text=p) if p is main else Line("", ":", p) for p in pieces]
        return replace(one, lines=lines)

    def _pieces(self, text: str) -> list[str]:
        first, *rest = CLAUSE.split(text)
        pieces = [first]
        for clause in rest:
            if self.rng.random() < CUT:
                pieces.append(clause)
            else:
                pieces[-1] += f" {clause}"
        return pieces

    def _terse(self, one: TalkRound) -> TalkRound:
        """Some tables say their answers and nothing else."""
        bare = ((line, ANSWER.search(line.text)) for line in one.lines)
        lines = [replace(line, text=answer[0]) for line, answer in bare if answer]
        if one.game != "story" and len(lines) > 1 and self.rng.random() < 0.6:
            lines = lines[: self.rng.randrange(1, len(lines))]
            wrong = f"[{self.rng.choice(self.things)}]"
            wrong = wrong if one.topic and self.rng.random() < 0.4 else self.rng.choice(lines).text
            lines.append(Line("", "!repeat", wrong))
        return replace(one, lines=lines)

    def _single_lines(self) -> Iterator[Example]:
        rng = self.rng
        topics = {
            kind: [one.topic for one in self.rounds if one.game == game]
            for kind, game in (("category", "categories"), ("rhyme_word", "rhyme"))
        }
        choosing = {"category": begin("categories", "", []), "rhyme_word": begin("rhyme", "", [])}
        for group, (label, text) in enumerate(self.single):
            for copy in range(3):
                if label in topics:
                    topic = f"[{rng.choice(topics[label])}]"
                    for said in (ANSWER.sub(topic, text), topic) if copy else (text,):
                        yield example(choosing[label], said, Role.TURN, True, 0.5, group)
                elif label == "choosing":
                    for said in text, rng.choice(self.real_talk):
                        scene = rng.choice([*choosing.values()])
                        yield example(scene, said, Role.TALK, True, 0.7, group)
                elif copy:
                    role = Role.TALK if label in ("stalling", "chat") else Role(label)
                    yield example(rng.choice(self.scenes), text, role, copy == 1, 0.4, group)

    def _conversation(self) -> Iterator[Example]:
        """Real talk, both as stray remarks and as a table that has stopped playing."""
        for group in range(len(self.real_talk) // 6):
            lines, activity = (
                self.real_talk[6 * group : 6 * group + 6],
                self.rng.choice(self.scenes),
            )
            for text in lines:
                yield example(self.rng.choice(self.scenes), text, Role.TALK, True, 0.4, group)
                for piece in filter(tokens, self._pieces(text)):
                    yield example(activity, piece, Role.TALK, False, 0.3, group)
                    activity = after(activity, Line("", ":", piece))


def begin(game: str, topic: str, players: list[str]) -> Activity:
    return deck.card(CardKey(game)).activity(
        Round(CardKey(game), "", topic), Options(players=players)
    )


def after(activity: Activity, line: Line) -> Activity:
    round_, answer, text = activity.round, ANSWER.search(line.text), ANSWER.sub(r"\1", line.text)
    said = (
        [Answer(line.player, plain(answer[1]), NOWHERE, {plain(answer[1]): 1.0})] if answer else []
    )
    bare = bool(answer) and talk.without_fillers(text) == tokens(answer[1]) and "?" not in text
    log = [*round_.log, Utterance(NOWHERE, text, "", line.player if answer else None, bare)]
    changed = structs.replace(round_, answers=round_.answers + said, log=log)
    return type(activity)(changed, activity.options)


def example(
    activity: Activity, marked: str, role: Role, typed: bool, weight: float, group: int
) -> Example:
    words, span = roles.words_of(ANSWER.sub(r"\1", marked)), None
    if role is Role.TURN and (answer := ANSWER.search(marked)):
        start = len(roles.words_of(marked[: answer.start()]))
        span = start, min(start + len(roles.words_of(answer[1])), len(words))
    rows = phrasing.features(activity, words, typed)
    return Example(rows, role, span, phrasing.expected_length(activity), weight, group)
