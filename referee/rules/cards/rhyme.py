"""Rhyme Time: a new word that rhymes with the chosen one."""

from collections.abc import Sequence
from functools import lru_cache

from referee.events import Hint, Line, Reason
from referee.rules.cards.spoken import SpokenCard
from referee.rules.table.state import line
from referee.rules.weighing.activity import AFTER_CARD, Activity, Meaning, MeaningKind, remark
from referee.rules.weighing.signs import unlisted_traits, word_traits
from referee.words import talk
from referee.words.finding import Fit
from referee.words.frequency import zipf
from referee.words.repeats import repeats
from referee.words.sounds.likeness import SoundIndex, codes, distance
from referee.words.sounds.rhyme import hard_to_rhyme, rhymes, rhymes_for
from referee.words.text import plain, word_set

EXAMPLES = slice(8, 16)  # the commonest rhymes are left out, as they would be heard by mistake
RIVAL_ZIPF = 2.5
LONGEST = 2  # words; a longer phrase is an answer only if it rhymes
INVENTED_ZIPF = 1.0  # a word rarer than this is the table's to allow
NO_WORD_YET = word_set("something anything one it this that a the to going gonna just")


class RhymeTime(Activity):
    chooses = "word"
    sample_topic = "moose"
    suggestions = (
        "cat",
        "light",
        "cake",
        "ring",
        "chair",
        "train",
        "snow",
        "bell",
        "clock",
        "tree",
    )
    slow_to_index = True
    longest_listed = 1
    answers_are = "words"
    answers_differ = False
    usual_foul = Reason.NO_RHYME

    @property
    def examples(self) -> Sequence[str]:
        return _everyday_rhymes(self.round.topic)[EXAMPLES]

    @property
    def plain_hint(self) -> Hint:
        return Hint(rhymes_with=self.round.topic)

    @classmethod
    def is_topic(cls, text: str) -> bool:
        sentence = " " in text and talk.is_remark(text)
        return not (sentence or talk.is_interjection(text) or text.count(" ") >= LONGEST)

    @classmethod
    def is_sure_topic(cls, text: str) -> bool:
        return " " not in text and text not in NO_WORD_YET

    @classmethod
    def topic_after_card(cls, text: str) -> str:
        """There, even "cool" is a word to rhyme with."""
        said = AFTER_CARD.sub("", text)
        return cls.topic_in(said) or ("" if " " in said else said)

    def is_another_topic(self, text: str) -> bool:
        return distance(text, self.round.topic) > 0

    def opening_line(self) -> Line:
        key = "rhyme_hard" if hard_to_rhyme(self.round.topic) else "rhyme_begins"
        return line(key, topic=self.round.topic, player=self.round.player)

    def clean(self, text: str) -> str:
        return talk.answer_in(text) or plain(text)  # "oh" rhymes with "toe"

    def read(self, text: str, typed: bool) -> Meaning:
        words, topic = text.split(), self.round.topic
        filler = not talk.without_fillers(text) and not (typed and text in ("oh", "ah", "ha"))
        if talk.is_remark(text) and (len(words) > 1 or filler):
            return remark(text)
        if self.repeats(topic, text) is Fit.YES:
            why = line("chosen_word", answer=topic)
            return Meaning(text, MeaningKind.FOUL, {"chosen_word": 1}, Reason.REPEAT, why)
        topics = (topic, *self.round.other_topics)
        found = {rhymes(chosen, text, self.options.strictness).fit for chosen in topics}
        if Fit.YES in found and zipf(text) >= INVENTED_ZIPF:
            traits = {"rhyme": 1, "more_words": len(words) - 1, **word_traits("rhyme", text)}
            return Meaning(text, MeaningKind.LEGAL, traits)
        if talk.is_remark(text) or len(words) > LONGEST:
            return remark(text)
        # A room's echo often sounds like a final s.
        hiss = not typed and text.endswith("s") and rhymes(topic, text[:-1]).fit is Fit.YES
        kind = MeaningKind.FOUL if found == {Fit.NO} and not hiss else MeaningKind.ARGUABLE
        why = line("no_rhyme", answer=text, topic=topic)
        traits = unlisted_traits(text) | {
            "near_rhyme" if kind is MeaningKind.ARGUABLE else "no_rhyme": 1
        }
        return Meaning(text, kind, traits, Reason.NO_RHYME, why)

    def is_listed(self, text: str) -> bool:
        return " " not in text and _rhymes(self.round.topic, text)

    def rivals(self, heard: Sequence[str]) -> list[str]:
        return _index(self.round.topic).nearest(heard, 6)

    def repeats(self, earlier: str, new: str) -> Fit:
        return repeats("rhyme", earlier, new).fit


class RhymeTimeCard(SpokenCard):
    title = "Rhyme Time"
    also = ("rhymes", "rhyme", "rhyming time")
    icon = "M9 18V5l11-2v13M6 15a3 3 0 1 0 .1 0M17 13a3 3 0 1 0 .1 0"
    how = "The drawer picks a word. Go round saying new words that rhyme with it."
    announcement = "Rhyme Time. Choose a word, {player}."
    lines = {
        "rhyme_begins": "Rhyme with {topic}. {player} starts.",
        "rhyme_hard": "Careful, almost nothing rhymes with {topic}. {player} starts.",
        "chosen_word": "{answer} is the word itself.",
        "no_rhyme": "{answer} doesn't rhyme with {topic}.",
    }
    activity = RhymeTime

    def task(self, activity: Activity) -> tuple[str, str]:
        return "Rhyme with", activity.round.topic


@lru_cache(maxsize=5_000)
def _rhymes(topic: str, word: str) -> bool:
    return rhymes(topic, word).fit is Fit.YES


@lru_cache(maxsize=4)
def _everyday_rhymes(topic: str) -> list[str]:
    """One spelling for each sound, commonest first: "clock" has no rival in "klock"."""
    by_sound: dict[str, str] = {}
    for word in rhymes_for(topic):
        if zipf(word) >= RIVAL_ZIPF:
            by_sound.setdefault(codes(word)[0], word)
    return list(by_sound.values())


@lru_cache(maxsize=4)
def _index(topic: str) -> SoundIndex:
    return SoundIndex(_everyday_rhymes(topic))
