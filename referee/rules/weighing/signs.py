"""The traits that a meaning has from how the speech was heard, and from how rare its words are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.events import Heard
from referee.rules.table.room import TOO_LOUD_DB
from referee.rules.weighing.activity import Meaning, MeaningKind
from referee.rules.weighing.spotting import CLEARLY
from referee.words.frequency import zipf
from referee.words.sounds.likeness import PHONE, codes, difference, distance

STRONG_DB = 20.0  # above the room; anything weaker is ever more likely the room's own talk
FASTEST = 20.0  # sounds a second; words that would need more were not all there
# A look that is sure of other words rules more out than one that gropes. The last look first.
GAINSAID = ("gainsaid", "gainsaid_before")
FAR = 3.0  # sounds; words any further apart are simply other words
EVERYDAY_ZIPF, MOST_RARITY = 4.5, 3.5  # rarity is counted from the first, up to the second


@dataclass(frozen=True)
class SoundTraits:
    heard: Heard | None
    uncertainty: float
    suggested: Sequence[str]  # by the hint
    thought_of: Sequence[str]  # the leading guesses
    required_words: str  # words that any answer must hold
    guessed: Sequence[dict[str, float]]  # by each look, with chances that need not add up to 1

    def marked(self, meaning: Meaning, said: str | None) -> Meaning:
        signs, heard = dict[str, float](), self.heard
        if meaning.kind is MeaningKind.TALK:
            signs["garbled_talk"] = self.uncertainty * bool(meaning.text)
            if heard:
                signs["faint"] = heard.faint
                snr_db = STRONG_DB if heard.snr_db is None else max(heard.snr_db, TOO_LOUD_DB)
                signs["weak"] = max(0, 1 - snr_db / STRONG_DB)
                signs["unvoiced"] = 0 if meaning.text else 1 - heard.voiced
        elif said in self.suggested:
            signs |= {"suggested": 1, "suggested_garbled": self.uncertainty}
        if said:
            signs["unlike"] = min((difference(said, one) for one in self.thought_of), default=1)
            for trait, guesses in zip(GAINSAID, reversed(self.guessed), strict=False):
                apart = (min(distance(said, one), FAR) * guesses[one] for one in guesses if one)
                signs[trait] = sum(apart)
        else:
            best = (max((look[one] for one in look if one), default=0.0) for look in self.guessed)
            signs["made_out"] = sum(max(chance - CLEARLY, 0) / (1 - CLEARLY) for chance in best)
        needed = said or (self.required_words if meaning.kind is MeaningKind.UNCLEAR else "")
        if heard and needed:
            seconds = heard.span.end - heard.span.start
            signs["hurried"] = max(0.0, len(codes(needed)[0]) / PHONE - FASTEST * seconds)
        return replace(meaning, traits=meaning.traits | signs)


def word_traits(name: str, text: str) -> dict[str, float]:
    """Recognisers favour common words, and so do players, each to their own degree."""
    return {f"{name}_rare": min(max(EVERYDAY_ZIPF - zipf(text), 0.0), MOST_RARITY)}


def unlisted_traits(text: str) -> dict[str, float]:
    return {"outsider": 1, "more_words": text.count(" "), **word_traits("outsider", text)}
