"""Story Time: the whole story so far, in order, and one word more."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from rapidfuzz.distance import LCSseq

from referee.events import Hint, Line, Reason
from referee.rules.cards.spoken import SpokenCard
from referee.rules.command import Order, Rule, command
from referee.rules.reading import Listening
from referee.rules.table.state import Round, line
from referee.rules.table.step import Step
from referee.rules.weighing.activity import Activity, Meaning, MeaningKind, remark
from referee.rules.weighing.thresholds import SHAKY
from referee.terms import CardKey, Verb
from referee.words import talk
from referee.words.frequency import zipf
from referee.words.sounds.likeness import difference, distance, worst_stretch
from referee.words.text import tokens, word_set

SAME = 0.4  # sounds; what accent and spelling may differ by over a telling
BLURRED = 1.4  # sounds in one place; so small a change is put down to the recogniser
HEARD_ONCE = 0.98  # the most that a single hearing of a word is trusted
MISHEARD = 0.6  # share of its sounds by which the newest word may have been heard amiss
OPENERS = word_set("so well hello please good great nice cool maybe actually god amazing")
ALIKE = 0.25  # share of its sounds by which a word may differ and still be recognised
MISSED = 0.03  # the chance of a missed turn at which it explains two new words
SHORTEST_ENDING, ENDING_ZIPF = 3, 3.5  # letters, and how common: "ing" and "pple" are no words
LIKE_A_TELLING = 0.5  # share of the words in common with the story


class StoryTime(Activity):
    said_in_parts = True
    cumulative = True
    answers_are = "tellings"
    answers_differ = False
    usual_foul = Reason.STORY_MISMATCH

    @property
    def plain_hint(self) -> Hint:
        return Hint(story=tuple(self.story))

    @property
    def story(self) -> list[str]:
        return self.round.answers[-1].text.split() if self.round.answers else []

    @property
    def _versions(self) -> list[list[str]]:
        """The story as it was understood, and as it may have been."""
        others = self.round.answers[-1].chances
        return [self.story, *(text.split() for text in others if text.split() != self.story)]

    @property
    def required_words(self) -> str:
        return " ".join(self.story)

    def clean(self, text: str) -> str:
        story = self.story
        if not story:
            return talk.answer_in(text)
        words = [w for w in tokens(text) if w in story or not talk.FILLER.fullmatch(w)]
        if words and story[-1] not in words[len(story) - 2 :]:
            words[-1:] = _unjoined(words[-1], story[-1])
        for start in range(len(words) - 1, 0, -1):  # drop a lead-in or a false start
            before = " ".join(words[:start])
            restarts = words[start] == story[0] and len(words) - start > len(story)
            if restarts and (talk.is_remark(before) or words[:start] == story[:start]):
                return " ".join(words[start:])
        return " ".join(words)

    def read(self, text: str, typed: bool) -> Meaning:
        words, story = text.split(), self.story
        if not story:
            return self._opening(text)
        if reading := self._told_rightly(words, typed):
            return reading
        shared = SequenceMatcher(None, story, words).get_matching_blocks()
        common = sum(block.size for block in shared)
        unrelated = (
            common < LIKE_A_TELLING * min(len(story), len(words)) or common < (len(story) > 3) * 2
        )
        if unrelated and (talk.is_remark(text) or abs(len(words) - len(story) - 1) > 1):
            return remark(text)
        last = self.round.answers[-1]
        traits: dict[str, float] = {"slip": 1, "unrelated": unrelated}
        # A recogniser changes words, but seldom drops one and never swaps two.
        kept = sum(any(_alike(word, said) for said in words) for word in story)
        traits["reordered"] = kept == len(story) > _in_order(story, words)
        traits["shortened"] = kept + 1 == len(story) == len(words) > 2
        # Two new words may be one misheard, too few may be a telling cut in two, and a doubted
        # story is nothing to go by.
        unsafe = unrelated or last.doubted or _same(words[:-2], story) or len(words) < len(story)
        kind = MeaningKind.ARGUABLE if unsafe and not typed else MeaningKind.FOUL
        # The newest word has been heard only once, with nothing after it to help.
        newest = len(words) == len(story) + 1 and _same(words[:-2], story[:-1])
        alike = (chance for told, chance in last.chances.items() if _same(told.split(), story))
        sure = min(sum(alike), HEARD_ONCE) if newest and last.looks else 1.0
        why = _what_slipped(story, words)
        return Meaning(text, kind, traits, Reason.STORY_MISMATCH, why, last, sure)

    def keeps_step(self, answer: str) -> bool:
        return len(answer.split()) == len(self.story) + 1

    def rivals(self, heard: Sequence[str]) -> list[str]:
        if not self.story:
            return []
        endings = dict.fromkeys(text.split()[-1] for text in heard)
        return [" ".join([*self.story, word]) for word in endings]

    def _told_rightly(self, words: list[str], typed: bool) -> Meaning | None:
        text, story, versions = " ".join(words), self.story, self._versions
        if any(_same(words[:-1], version) for version in versions) and not _same(words, story):
            return Meaning(text, MeaningKind.LEGAL, {"telling": 1})
        if any(_same(words, v[:end]) for v in versions for end in range(1, len(v) + 1)):
            return Meaning(text, MeaningKind.PARTIAL, {"part_told": 1})
        if typed:
            return None
        if (self.round.unexplained or self.round.shaky > MISSED) and _same(words[:-2], story):
            return Meaning(text, MeaningKind.LEGAL, {"telling": 1}, skips=1)
        *earlier, last = self.round.answers
        if last.doubted and earlier and _same(words[:-2], earlier[-1].text.split()):
            return Meaning(text, MeaningKind.LEGAL, {"telling": 1})  # the doubt was a mishearing
        if len(story) == len(words) == 1 and self.round.shaky > 0.1 and not talk.is_remark(text):
            return Meaning(text, MeaningKind.LEGAL, {"opening": 1}, skips=-1)
        retold = len(words) == len(story) > 1 and _same(words[:-1], story[:-1])
        if retold and self.round.shaky >= SHAKY:  # the last word was never part of the story
            return Meaning(text, MeaningKind.LEGAL, {"telling": 1}, skips=-1)
        if len(words) <= len(story):
            return None
        slip = min(worst_stretch(" ".join(words[:-1]), " ".join(v)) for v in versions)
        if slip <= BLURRED and len(words) == len(story) + 1:
            return Meaning(text, MeaningKind.LEGAL, {"telling": 1, "blurred": slip})
        if _same(words[:-2], story[:-1]) and difference(words[-2], story[-1]) <= MISHEARD:
            return Meaning(text, MeaningKind.LEGAL, {"telling": 1, "blurred": BLURRED})
        return None

    def _opening(self, text: str) -> Meaning:
        if " " not in text and (text in OPENERS or not talk.is_interjection(text)):
            return Meaning(text, MeaningKind.LEGAL, {"opening": 1})
        if talk.is_remark(text) or text.count(" ") > 2:
            return remark(text)
        if self.round.unexplained and text.count(" ") == 1:
            return Meaning(text, MeaningKind.LEGAL, {"opening": 1}, skips=1)
        why = line("story_one_word")
        return Meaning(
            text, MeaningKind.ARGUABLE, {"slip": 1, "unrelated": 1}, Reason.STORY_MISMATCH, why
        )


class StoryTimeCard(SpokenCard):
    title = "Story Time"
    also = ("storytime",)
    icon = "M12 6Q7 3 2 5v14q5-2 10 1 5-3 10-1V5q-5-2-10 1v14"
    how = "Tell the whole story so far and add one word. The first to get it wrong takes a card."
    announcement = "Story Time. First word, {player}."
    lines = {
        "story_one_word": "Add just one word.",
        "story_added": "The story has no {said}.",
        "story_left_out": "You left out {told}.",
        "story_changed": "It was {told}, not {said}.",
        "story_was": "The story was: {story}.",
        "story_so_far": "The story so far: {story}.",
        "story_is_secret": "I'll read it when the round is over.",
        "no_story": "There is no story yet.",
    }
    activity = StoryTime

    def task(self, activity: Activity) -> tuple[str, str]:
        if activity.round.answers:
            return "The story, and", "one word more"
        return "The story's", "first word"

    def opens_with(self, text: str) -> bool:
        return " " not in text and not talk.is_interjection(text)

    def requires(self, listening: Listening) -> str:
        activity = listening.activity
        return (
            activity.required_words if isinstance(activity, StoryTime) and listening.is_turn else ""
        )

    def ended(self, step: Step, round_: Round) -> None:
        table = step.table
        fouled = {foul.span for foul in table.penalties[-1:] if foul.ends_round}
        if told := [answer.text for answer in round_.answers if answer.span not in fouled]:
            table.story = told[-1]
            if table.card is self.key and not table.round:  # not over the next card
                step.say("story_was", story=table.story)


@command(
    Verb.STORY,
    ("(read|tell|what's|what is|what was) [us|me|back] the story [back]",),
    ("read us the story",),
    Rule.AFTER_THE_GAME | Rule.ASKS,
)
def read_back(step: Step, order: Order) -> None:
    table, round_ = step.table, step.table.round
    telling = round_ is not None and round_.card is CardKey.STORY
    if telling and table.options.no_hints:
        step.say("story_is_secret")
    elif telling and round_ and round_.answers:
        step.say("story_so_far", story=round_.answers[-1].text)
    elif table.story and not telling:
        step.say("story_was", story=table.story)
    else:
        step.say("no_story")


def _unjoined(word: str, last: str) -> list[str]:
    """ "Under water" is written as one word. "Apple" is not "a" and another word."""
    ending = word.removeprefix(last)
    is_word = ending != word and len(ending) >= SHORTEST_ENDING and zipf(ending) >= ENDING_ZIPF
    return [last, ending] if is_word and distance(word, f"{last} {ending}") <= SAME else [word]


def _same(words: list[str], other: list[str]) -> bool:
    if not words or not other or words == other:
        return words == other
    return distance(" ".join(words), " ".join(other)) <= SAME


def _alike(word: str, other: str) -> bool:
    return difference(word, other) <= ALIKE


def _in_order(story: list[str], words: list[str]) -> int:
    """How many of the story's words were said in their order."""
    said = [next((told for told in story if _alike(told, word)), word) for word in words]
    return LCSseq.similarity(story, said)


def _what_slipped(story: list[str], words: list[str]) -> Line:
    for change, start, end, first, last in SequenceMatcher(None, story, words).get_opcodes():
        told, said = " ".join(story[start:end]), " ".join(words[first:last])
        if change == "equal" or (change != "insert" and distance(told, said or "?") == 0):
            continue
        if change == "insert":
            return line("story_one_word") if end == len(story) else line("story_added", said=said)
        if change == "delete" or (last == len(words) and last - first == 1):
            return line("story_left_out", told=told)
        return line("story_changed", told=told, said=" ".join(words[first : first + end - start]))
    return line("story_one_word")
