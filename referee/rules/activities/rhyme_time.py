"""Rhyme Time: a new word that rhymes with the chosen one."""

from collections.abc import Sequence
from functools import lru_cache

from referee.events import Reason
from referee.rules.activities.activity import Activity, Kind, Reading, remark
from referee.rules.game import line
from referee.rules.weights import unlisted_traits, word_traits
from referee.words import talk
from referee.words.finding import Fit
from referee.words.frequency import zipf
from referee.words.repeats import repeats
from referee.words.sounds.likeness import SoundIndex, codes
from referee.words.sounds.rhyme import rhymes, rhymes_for
from referee.words.text import plain

EXAMPLES = slice(8, 16)  # the commonest rhymes are left out, as they would be heard by mistake
RIVAL_ZIPF = 2.5
LONGEST = 2  # words; a longer phrase is an answer only if it rhymes
INVENTED_ZIPF = 1.0  # a word rarer than this is the table's to allow


class RhymeTime(Activity):
    needs_topic = True
    clashes = Reason.NO_RHYME

    @property
    def examples(self) -> Sequence[str]:
        return _everyday_rhymes(self.round.topic)[EXAMPLES]

    @property
    def prompt(self) -> str:
        return f"{self.plain_prompt} {', '.join(self.examples)}."

    @property
    def plain_prompt(self) -> str:
        return f"Rhymes with {self.round.topic}:"

    def clean(self, text: str) -> str:
        return talk.answer_in(text) or plain(text)  # "oh" rhymes with "toe"

    def read(self, text: str, typed: bool) -> Reading:
        words, topic = text.split(), self.round.topic
        filler = not talk.without_fillers(text) and not (typed and text in ("oh", "ah", "ha"))
        if talk.is_remark(text) and (len(words) > 1 or filler):
            return remark(text)
        if self.repeats(topic, text) is Fit.YES:
            why = line("chosen_word", answer=topic)
            return Reading(text, Kind.FOUL, {"chosen_word": 1}, Reason.REPEAT, why)
        topics = (topic, *self.round.other_topics)
        found = {rhymes(chosen, text, self.options.strictness).fit for chosen in topics}
        if Fit.YES in found and zipf(text) >= INVENTED_ZIPF:
            traits = {"rhyme": 1, "more_words": len(words) - 1, **word_traits("rhyme", text)}
            return Reading(text, Kind.LEGAL, traits)
        if talk.is_remark(text) or len(words) > LONGEST:
            return remark(text)
        # A room's echo often sounds like a final s.
        hiss = not typed and text.endswith("s") and rhymes(topic, text[:-1]).fit is Fit.YES
        kind = Kind.FOUL if found == {Fit.NO} and not hiss else Kind.ARGUABLE
        why = line("no_rhyme", answer=text, topic=topic)
        traits = unlisted_traits(text) | {"near_rhyme" if kind is Kind.ARGUABLE else "no_rhyme": 1}
        return Reading(text, kind, traits, Reason.NO_RHYME, why)

    def rivals(self, heard: Sequence[str]) -> list[str]:
        return _index(self.round.topic).nearest(heard, 6)

    def repeats(self, earlier: str, new: str) -> Fit:
        return repeats("rhyme", earlier, new).fit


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
