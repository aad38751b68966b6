"""Story Time: the whole story so far, in order, and one word more."""

import math
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from rapidfuzz.distance import LCSseq

from referee.cards.spoken import SpokenCard
from referee.decide.reading import Listening
from referee.events import Hint, Line, Reason, line
from referee.game.activity import Activity, Meaning, MeaningKind, log_share
from referee.game.command import Order, Rule, command
from referee.game.state import Round
from referee.game.step import Step
from referee.terms import CardKey, Verb
from referee.words import talk
from referee.words.frequency import zipf
from referee.words.line_model import Act
from referee.words.sounds.likeness import distance
from referee.words.text import plain, tokens

SAME = 0.4  # sounds; what accent and spelling may differ by over a telling
SHORTEST_ENDING, ENDING_ZIPF = 3, 3.5  # letters, and how common: "ing" and "pple" are no words


class StoryTime(Activity):
    cumulative = True
    act = Act.STORY
    usual_foul = Reason.STORY_MISMATCH

    @property
    def plain_hint(self) -> Hint:
        return Hint(story=tuple(self.story))

    @property
    def story(self) -> list[str]:
        return self.round.answers[-1].text.split() if self.round.answers else []

    @property
    def required_words(self) -> str:
        return " ".join(self.story)

    def clean(self, text: str) -> str:
        story = self.story
        if not story:
            said = talk.answer_in(text)  # which drops an article, though that is a word of a story
            return plain(text) if talk.ARTICLE.sub("", plain(text)) == said else said
        words = [w for w in tokens(text) if w in story or not talk.FILLER.fullmatch(w)]
        if words and story[-1] not in words[len(story) - 2 :]:
            words[-1:] = _unjoined(words[-1], story[-1])
        for start in range(len(words) - 1, 0, -1):  # drop a lead-in or a false start
            before = " ".join(words[:start])
            restarts = words[start] == story[0] and len(words) - start > len(story)
            if restarts and (talk.is_remark(before) or words[:start] == story[:start]):
                return " ".join(words[start:])
        return " ".join(words)

    def meanings(self, text: str, typed: bool) -> list[Meaning]:
        words, story, more_words = text.split(), self.story, min(text.count(" "), 4)
        if not story and not more_words:
            return [
                Meaning(
                    text,
                    MeaningKind.LEGAL,
                    {"listed": 1, "opening": 1, **self.rarity("opening", text)},
                )
            ]
        if not story:
            features: dict[str, float] = {"long_opening": 1, "long_opening.words": more_words}
            why = line("story_one_word")
            long = Meaning(text, MeaningKind.ARGUABLE, features, Reason.STORY_MISMATCH, why)
            return [long, *self._after_unheard(text, typed)]
        last = self.round.answers[-1]
        versions = [(told.split(), chance) for told, chance in last.chances.items()]
        if share := sum(chance for told, chance in versions if _same(words[:-1], told)):
            features = {
                "listed": 1,
                "telling.share": log_share(share),
                "telling.short": 1 / len(story),
            }
            if not _same(words, story):
                return [
                    Meaning(text, MeaningKind.LEGAL, features | self.rarity("telling", words[-1]))
                ]
        if any(_same(words, story[:end]) for end in range(1, len(story) + 1)):
            return [
                Meaning(
                    text,
                    MeaningKind.PARTIAL,
                    {"part_told": 1, "part_told.all": len(words) == len(story)},
                )
            ]
        kept = LCSseq.similarity(story, words)
        facts = {
            "kept": kept / len(story),
            "unrelated": not kept,
            "short_story": 1 / len(story),
            "wrong_length": min(abs(len(words) - len(story) - 1), 4),
            "new_word_only": not more_words,
            # A recogniser changes words, but seldom drops one and never swaps two.
            "reordered": kept < len(story) and set(story) <= set(words),
            "shortened": kept + 1 == len(story) == len(words),
            "apart": math.log(1 + distance(" ".join(words[:-1]) or text, " ".join(story))),
            # The newest word has been heard only once, with nothing after it to help.
            "newest": words[:-2] == story[:-1],
            "newest_unclear": (words[:-2] == story[:-1]) * (1 - last.clear),
            "story_unsure": 1 - last.chances.get(last.text, 0),
        }
        slip, blurred = (
            {name: 1, **{f"{name}.{k}": v for k, v in facts.items()}}
            for name in ("slip", "blurred")
        )
        foul = Meaning(
            text, MeaningKind.FOUL, slip, Reason.STORY_MISMATCH, _what_slipped(story, words), last
        )
        misheard = [Meaning(text, MeaningKind.LEGAL, blurred)] * (not typed)
        return [foul, *misheard, *self._after_unheard(text, typed)]

    def stand_in(self, heard: str) -> str:
        return " ".join([*self.story, *(heard.split() or ["something"])[-1:]])

    def rivals(self, heard: Sequence[str]) -> list[str]:
        return [*map(self.stand_in, heard)] if self.story else []

    def _after_unheard(self, text: str, typed: bool) -> list[Meaning]:
        two_more = _same(text.split()[:-2], self.story) and (
            not typed or self.round.deaf or not self.story
        )
        return [
            Meaning(text, MeaningKind.LEGAL, {"listed": 1, "telling.skips": 1}, skips=1)
        ] * two_more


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
        "story_swapped": "The story has {told} before {said}.",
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


def _all_told(story: list[str], words: list[str]) -> bool:
    return not Counter(story) - Counter(words)


def _what_slipped(story: list[str], words: list[str]) -> Line:
    for place, (told, said) in enumerate(zip(story, words, strict=False)):
        if told != said:
            if said in story[place:] and told in words[place:] and _all_told(story, words):
                return line("story_swapped", told=told, said=said)
            break
    for change, start, end, first, last in SequenceMatcher(None, story, words).get_opcodes():
        told, said = " ".join(story[start:end]), " ".join(words[first:last])
        if change == "equal" or (change != "insert" and distance(told, said or "?") == 0):
            continue
        if change == "insert":
            if end == len(story):
                return line("story_one_word")
            if {*said.split()} & {*story}:
                return line("story_changed", told=story[start], said=words[first])
            return line("story_added", said=said)
        if change == "delete" or (last == len(words) and last - first == 1):
            return line("story_left_out", told=told)
        return line("story_changed", told=told, said=" ".join(words[first : first + end - start]))
    return line("story_one_word")
