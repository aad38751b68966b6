"""Rounds to fit on, as lines: the written ones, and terse ones made from lists of words."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from referee.words.categories.catalogue import built_in, homes
from referee.words.categories.lookup import find_category, fits
from referee.words.categories.meanings import is_thing
from referee.words.finding import Fit
from referee.words.frequency import common_words
from referee.words.names import famous
from referee.words.repeats import repeats
from referee.words.sounds.rhyme import rhymes
from referee.words.sounds.rimes import rimes
from referee.words.text import plain
from training import corpus
from training.corpus import WrittenLine, WrittenRound

DATA = Path(__file__).with_name("data")
LINES = Path(__file__).parents[1] / "lines" / "data"
PLAYERS = ["Amy", "Ben", "Carla", "Dan", "Ella", "Femi", "Gus", "Hana"]
PLAYERS += ["Ivan", "Jo", "Kofi", "Liz", "Nina", "Omar", "Priya", "Raj"]
Topics = dict[str, tuple[list[str], list[str]]]  # each with its answers, and those that are none
# Marks for the rarer things that are said. `played.Turn.role` gets their names.
PART, AGAIN, RETRY, CUE, STRAY = ">part", ">again", ">retry", ">cue", ">stray"


def written() -> list[WrittenRound]:
    return [one for path in sorted(DATA.glob("*.talk")) for one in corpus.rounds(path)]


def open_topics() -> Topics:
    """The file that the line model never saw."""
    return corpus.topics(sorted(LINES.glob("topics-*.tsv"))[-1])


def listed_topics(rng: random.Random) -> Topics:
    """The wrong answers are things of any kind, and what the list refuses of a like list."""
    things = [one for _, wrong in open_topics().values() for one in wrong[:3]]
    everyday = [word for word in common_words(3.8) if is_thing(word) and homes(word)]
    entries = [one for one in built_in().values() if len(one.members) > 40 and one.realm != "mixed"]
    found = {}
    for entry in entries:
        alike = [one for one in entries if one.realm == entry.realm]
        near = [rng.choice(rng.choice(alike).members[:20])[0] for _ in range(5)]
        near += rng.sample(everyday, 8)
        refused = [one for one in near if fits(find_category(entry.title), one).fit is Fit.NO]
        usual = [forms[0] for forms in entry.members[: rng.choice((20, 60))]]
        found[entry.title] = usual, rng.sample(things, 4) + refused
    return found


def rhyme_families(words: Iterable[str], phrases: Iterable[str] = ()) -> Topics:
    families, every = defaultdict(list), sorted(words)
    for word in every:
        if len(found := rimes(word)) == 1:
            families[min(found)].append(word)
    for phrase in phrases:
        for family in (families[rime] for rime in rimes(phrase) - rimes(phrase.split()[-1])):
            family += [phrase] * (0 < len(family) < 8)
    return {
        topic: (others, every) for topic, *others in filter(None, families.values()) if others[2:]
    }


def common_rhymes() -> Topics:
    """With some rhymes of two words, such as "kick it" for "ticket"."""
    words = [word for word in common_words(3.3)[60:] if word.isalpha() and len(word) > 1]
    return rhyme_families(
        words, (f"{word} {end}" for word in words[:800] for end in ("it", "me", "you"))
    )


class Writer:
    def __init__(self, rng: random.Random, remarks: list[str]) -> None:
        self.rng, self.remarks = rng, remarks
        self.frames = [*corpus.rows(DATA / "frames.txt")]
        self.broadcasts = [*corpus.rows(DATA / "broadcasts.txt")]
        self.stories = [one for one in written() if one.game == "story" and one.lines[0].answer]
        lines = (line for one in written() for line in one.lines)
        self.giving_up = [
            line.text for line in lines if line.foul == "gave_up" and line.text.count(" ") < 4
        ]

    def listing(self, game: str, topics: Topics, typed: bool) -> WrittenRound:
        rng = self.rng
        topic = rng.choice(sorted(topics))
        good, bad = topics[topic]
        answers: list[str] = []
        for one in rng.sample(good, min(len(good), rng.choice((1, 1, 2, 2, 3, 3, 4, 5, 6, 8)))):
            before = (*answers, topic) if game == "rhyme" else answers
            answers += [one] * all(repeats(game, other, one).fit is Fit.NO for other in before)
        if game == "rhyme":
            bad = [one for one in rng.sample(bad, 9) if rhymes(topic, one).fit is Fit.NO] or [
                "orange"
            ]
        reason = "no_rhyme" if game == "rhyme" else "not_in_category"
        fouls = [("repeat", rng.choice(answers or good)), (reason, rng.choice(bad))]
        fouls = fouls * 10 + [("repeat", topic)] * (game == "rhyme")
        foul = rng.choice(fouls)
        at_once = foul[0] == reason and rng.random() < 0.1
        one = self._round(game, topic, [] if at_once else answers, foul, typed)
        return self.framed(one, good) if typed and rng.random() < 0.15 else one

    def framed(self, one: WrittenRound, answers: list[str]) -> WrittenRound:
        """Answers inside sentences, and talk that only mentions one."""
        rng, lines, said = self.rng, [], []
        plays, mentions = ([f for f in self.frames if ("[" in f) is yes] for yes in (True, False))
        for line in one.lines:
            while said and line.text and rng.random() < 0.35:
                text = rng.choice(mentions).replace("{}", rng.choice(rng.choice((said, answers))))
                lines.append(WrittenLine(rng.choice(one.players), ":", text))
            if line.answer and rng.random() < 0.5:
                line = replace(line, marked=rng.choice(plays).replace("{}", line.answer))
            lines.append(line)
            said += [line.answer] * bool(line.answer)
        return replace(one, lines=lines)

    def names(self, everyone: list[str], typed: bool) -> WrittenRound:
        rng, chain = self.rng, [self.rng.choice(everyone)]

        def fitting(names: list[str]) -> list[str]:
            letter = famous.last_letters(chain[-1])[0]
            return [one for one in names if one[0] == letter]

        for _ in range(rng.randint(1, 7)):
            fresh = [one for one in fitting(everyone) if one not in chain]
            chain += rng.sample(fresh, min(1, len(fresh)))
        letters = famous.last_letters(chain[-1])
        wrong = rng.choice([one for one in everyone if one[0] not in letters])
        foul = ("repeat" if wrong in chain else "wrong_letter", wrong)
        if fitting(chain) or rng.random() < 0.15:
            foul = "repeat", rng.choice(fitting(chain) or chain)
        if rng.random() < 0.15:
            foul = "timeout", rng.choice(fitting(everyone) or everyone).split()[rng.choice((0, -1))]
        return self._round("names", "", chain, foul, typed)

    def story(self, typed: bool) -> WrittenRound:
        rng = self.rng
        tellings = [
            plain(line.answer) for line in rng.choice(self.stories).lines if line.mark == ">"
        ]
        said = plain(rng.choice(rng.choice((self.remarks, self.giving_up)))).split()
        if said[2:] and rng.random() < 0.4:  # a story may sound like any other talk
            tellings = [" ".join(said[: end + 1]) for end in range(len(said))]
        *tellings, last = tellings[: rng.randint(3, 9)]
        words, other = last.split(), plain(rng.choice(rng.choice(self.stories).lines).text).split()
        place, other = rng.randrange(len(words) - 1), rng.choice(other or ["very"])
        before, word, after = words[:place], words[place], words[place + 1 :]
        slips = [[*before, other + "y" * (other == word), *after]] * 5 + [[*before, *after]] * 3
        slips += [[*before, after[0], word, *after[1:]]] * 2 + [[*before, other, word, *after]]
        slip = " ".join(rng.choice([*slips, words[-1:]]))
        return self._round("story", "", tellings, ("story_mismatch", slip), typed)

    def echo(self, word: str, others: list[str]) -> WrittenRound:
        rng, players = self.rng, self.rng.sample(PLAYERS, self.rng.randint(3, 5))
        lines, holding = [], [one for one in others if plain(one).split()[1:].count(word) == 1]
        others = [one for one in others if word not in plain(one).split()]
        short = [one for one in others if one.count(" ") < 2]  # they fit inside the clock
        for last in [*[False] * rng.randint(0, 5), True]:
            for _ in range(rng.choice((0, 1, 1, 2))):
                lines.append(
                    WrittenLine(
                        rng.choice(players), ":", rng.choice(others), gap=rng.uniform(0.5, 4)
                    )
                )
            if rng.random() < 0.005:
                lines.append(
                    WrittenLine(rng.choice(players[2:]), STRAY, word, gap=rng.uniform(1, 5))
                )
            if holding and rng.random() < len(holding) / (len(holding) + 40):
                said = rng.choice(holding)
                lines.append(
                    WrittenLine(rng.choice(players[1:]), STRAY, said, gap=rng.uniform(1, 5))
                )
            cue = rng.choice(holding) if holding and rng.random() < 0.15 else word
            lines.append(WrittenLine(players[0], CUE, cue, gap=rng.uniform(0.8, 6)))
            if last and rng.random() < 0.8:
                while rng.random() < 0.35:  # an echo is mostly missed in talk
                    lines.append(WrittenLine(rng.choice(players), ":", rng.choice(short), gap=0.5))
                lines.append(WrittenLine(players[1], "!timeout", ""))
                lines += [
                    WrittenLine(players[1], STRAY, word, gap=rng.uniform(0.3, 2))
                ] * rng.randint(0, 1)
            elif rng.random() < 0.1:
                lines.append(WrittenLine(rng.choice(players), ":", rng.choice(short), gap=0.3))
                lines.append(WrittenLine(players[1], ">", word, gap=rng.uniform(0.3, 0.8)))
            else:
                lines.append(WrittenLine(players[1], ">", word, gap=rng.uniform(0.15, 2.5)))
        return WrittenRound("echo", word, players, lines)

    def conversation(self, topics: Topics) -> WrittenRound:
        """Nobody plays."""
        rng, players = self.rng, self.rng.sample(PLAYERS, 4)
        game = rng.choice(("categories", "categories", "rhyme", "names", "story"))
        topic = {
            "categories": rng.choice(sorted(topics)),
            "rhyme": rng.choice(("cat", "day", "toe")),
        }
        start = rng.randrange(len(self.remarks))
        lines = [
            WrittenLine(rng.choice(players), ":", one) for one in self.remarks[start : start + 14]
        ]
        return WrittenRound(game, topic.get(game, ""), players, lines)

    def played_on(self, one: WrittenRound) -> WrittenRound:
        """Nobody notices the foul, and the next player answers."""
        turns = [place for place, line in enumerate(one.lines) if line.is_turn]
        if len(turns) < 4 or not (foul := one.lines[turns[-1]]).foul or not foul.answer:
            return one
        after = one.players[(one.players.index(foul.player) + 1) % len(one.players)]
        last, lines = one.lines[turns[-2]], one.lines[: turns[-1] + 1]
        if one.game == "story":
            return replace(one, lines=[*lines, WrittenLine(after, ">", f"[{foul.answer} again]")])
        if one.game == "names":
            letter, names = famous.last_letters(foul.answer)[0], famous.all_names()
            name = self.rng.choice([n.full for n in names if n.full[0] == letter and " " in n.full])
            return replace(one, lines=[*lines, WrittenLine(after, ">", f"[{name}]")])
        if last.mark != ">" or repeats(one.game, last.answer, foul.answer).fit is not Fit.NO:
            return one
        swapped = replace(foul, player=last.player), replace(last, player=foul.player)
        return replace(one, lines=[*lines[: turns[-2]], *swapped])

    def with_mishaps(self, one: WrittenRound) -> WrittenRound:
        """A television talks, an answer is queried, or a player at once adds a second one."""
        rng, lines, answers = self.rng, [], [line.answer for line in one.lines if line.answer]
        television, spare, first = rng.random() < 0.15, "", one.lines[0]
        listing = one.game in ("categories", "rhyme") and first.mark == ">" and not one.drawer
        if listing and all(line.foul != "repeat" for line in one.lines) and rng.random() < 0.3:
            spare, players = first.answer, [*one.players[1:], one.players[0]]
            one = replace(one, lines=one.lines[1:], players=players)
        for line in one.lines:
            while television and lines and line.text and not line.gap and rng.random() < 0.35:
                text = rng.choice(self.broadcasts).replace("{}", rng.choice(answers or ["it"]))
                lines.append(WrittenLine("television", ":", text, gap=rng.uniform(0.2, 0.6)))
            lines.append(line)
            if listing and line.mark == ">" and line.answer and rng.random() < 0.02:
                lines.append(WrittenLine(rng.choice(one.players), ":", f"{line.answer}?"))
            elif spare and line.mark == ">" and rng.random() < 0.4:
                lines.append(WrittenLine(line.player, ":", spare, gap=rng.uniform(0.25, 0.8)))
                spare = ""
        return replace(one, lines=lines)

    def amid_remarks(self, one: WrittenRound, share: float) -> WrittenRound:
        """The same turns, with real talk between them in place of the written."""
        lines = []
        for turn in (line for line in one.lines if line.is_turn):
            while lines and turn.text and self.rng.random() < share:
                lines.append(
                    WrittenLine(self.rng.choice(one.players), ":", self.rng.choice(self.remarks))
                )
            lines.append(turn)
        return replace(one, lines=lines)

    def _round(
        self, game: str, topic: str, answers: list[str], foul: tuple[str, str], typed: bool
    ) -> WrittenRound:
        rng, players = self.rng, self.rng.sample(PLAYERS, self.rng.randint(2, 6))
        turns = [(">", one) for one in answers]
        reason, text = rng.choices(
            [foul, ("timeout", ""), ("gave_up", rng.choice(self.giving_up)), ("", "")],
            (65, 12, 5 * typed, 15),
        )[0]
        turns += [(f"!{reason}", text)] if reason else [] if turns else [(f"!{foul[0]}", foul[1])]
        lines = [
            line
            for place, (mark, text) in enumerate(turns)
            for line in self._said(
                WrittenLine(players[place % len(players)], mark, text), game, typed
            )
        ]
        one = WrittenRound(game, topic, players, lines)
        whole = all(line.mark not in (PART, AGAIN, RETRY) for line in lines)
        return self.amid_remarks(one, 0.25) if whole and rng.random() < 0.25 else one

    def _said(self, line: WrittenLine, game: str, typed: bool) -> Iterator[WrittenLine]:
        """Now and then in two parts, or twice."""
        rng, words = self.rng, line.marked.split()
        if line.foul == "timeout":
            yield from [replace(line, mark=PART)] * bool(words) + [replace(line, marked="")]
            return
        if line.foul == "gave_up":
            yield line
            return
        whole, gap = replace(line, marked=f"[{line.marked}]"), rng.uniform(0.3, 1.5)
        if game in ("names", "story") and words[1:] and rng.random() < 0.06:
            cut = rng.randrange(1, len(words))
            yield replace(line, mark=PART, marked=" ".join(words[:cut]))
            yield replace(
                line, marked=" ".join(words[cut:]), tags=(("whole", line.marked),), gap=gap
            )
            return
        yield whole
        if not typed and rng.random() < 0.025:
            yield replace(whole, mark=AGAIN, gap=rng.uniform(0.3, 0.9))
        elif rng.random() < 0.025:
            yield replace(whole, mark=RETRY, gap=rng.uniform(1, 3.5))
