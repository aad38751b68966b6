"""Rhyme Time: a new word that rhymes with the chosen one."""

from collections.abc import Sequence
from functools import lru_cache

from referee.cards.spoken import SpokenCard
from referee.events import Hint, Line, Reason, line
from referee.game.activity import AFTER_CARD, Activity, Meaning, MeaningKind
from referee.words import talk
from referee.words.categories.meanings import is_thing
from referee.words.finding import Fit
from referee.words.frequency import zipf
from referee.words.line_model import Act
from referee.words.repeats import repeats
from referee.words.sounds.likeness import SoundIndex, codes, distance
from referee.words.sounds.rhyme import hard_to_rhyme, rhymes, rhymes_for
from referee.words.sounds.rimes import CLITICS
from referee.words.text import plain, word_set

EXAMPLES = slice(8, 16)  # the commonest rhymes are left out, as they would be heard by mistake
RIVAL_ZIPF = 2.5
LONGEST = 2  # words, of what is chosen to rhyme with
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
    longest_listed = 2
    act = Act.RHYME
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

    def meanings(self, text: str, typed: bool) -> list[Meaning]:
        topic, more_words = self.round.topic, text.count(" ")
        if self.repeats(topic, text) is Fit.YES:
            why = line("chosen_word", answer=topic)
            return [Meaning(text, MeaningKind.FOUL, {"chosen_word": 1}, Reason.REPEAT, why)]
        topics = (topic, *self.round.other_topics)
        found = {_rhymes(chosen, text, self.options.strictness) for chosen in topics}
        if Fit.YES in found and zipf(text) >= INVENTED_ZIPF:
            by_phrase = bool(more_words) and _rhymes(topic, text.split()[-1]) is not Fit.YES
            features = {"listed": 1, "rhyme.by_phrase": by_phrase, "rhyme.more_words": more_words}
            return [
                Meaning(
                    text, MeaningKind.LEGAL, {"rhyme": 1, **features, **self.rarity("rhyme", text)}
                )
            ]
        kind, name = (
            (MeaningKind.FOUL, "no_rhyme")
            if found == {Fit.NO}
            else (MeaningKind.ARGUABLE, "near_rhyme")
        )
        features = {name: 1, f"{name}.more_words": more_words, f"{name}.thing": is_thing(text)}
        why = line("no_rhyme", answer=text, topic=topic)
        return [Meaning(text, kind, features | self.rarity(name, text), Reason.NO_RHYME, why)]

    def is_listed(self, text: str) -> bool:
        leans = text.count(" ") == 1 and text.split()[1] in CLITICS  # "kick it"
        return (leans or " " not in text) and _rhymes(self.round.topic, text) is Fit.YES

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
def _rhymes(topic: str, word: str, strictness: str = "normal") -> Fit:
    return rhymes(topic, word, strictness).fit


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
