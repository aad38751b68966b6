"""The traits that a reading has from how the speech was heard, rather than from its words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.events import Heard
from referee.rules.activities.activity import Kind, Reading
from referee.rules.weights import TOO_LOUD_DB
from referee.words.sounds.likeness import PHONE, codes, difference

STRONG_DB = 20.0  # above the room; anything weaker is ever more likely the room's own talk
FASTEST = 20.0  # sounds a second; words that would need more were not all there


@dataclass(frozen=True)
class Hearing:
    heard: Heard | None
    garble: float
    suggested: Sequence[str]  # by the prompt
    thought_of: Sequence[str]  # the leading guesses
    least: str  # words that any answer must hold

    def marked(self, reading: Reading, said: str | None) -> Reading:
        signs, heard = dict[str, float](), self.heard
        if reading.kind is Kind.TALK:
            signs["garbled_talk"] = self.garble * bool(reading.text)
            if heard:
                signs["faint"] = heard.faint
                snr_db = STRONG_DB if heard.snr_db is None else max(heard.snr_db, TOO_LOUD_DB)
                signs["weak"] = max(0, 1 - snr_db / STRONG_DB)
                signs["unvoiced"] = 0 if reading.text else 1 - heard.voiced
        elif said in self.suggested:
            signs |= {"suggested": 1, "suggested_garbled": self.garble}
        if said:
            signs["unlike"] = min((difference(said, one) for one in self.thought_of), default=1)
        needed = said or (self.least if reading.kind is Kind.UNCLEAR else "")
        if heard and needed:
            seconds = heard.span.end - heard.span.start
            signs["hurried"] = max(0.0, len(codes(needed)[0]) / PHONE - FASTEST * seconds)
        return replace(reading, traits=reading.traits | signs)
