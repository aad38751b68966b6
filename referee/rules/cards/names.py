"""Name Game: a famous person whose first name starts with the letter of the last surname."""

from collections.abc import Sequence
from functools import lru_cache

from referee.events import Hint, Reason
from referee.rules.cards.spoken import SpokenCard
from referee.rules.table.state import line
from referee.rules.weighing.activity import Activity, Meaning, MeaningKind, remark
from referee.rules.weighing.spotting import uncertainty
from referee.words import talk
from referee.words.finding import Fit
from referee.words.names import famous
from referee.words.repeats import repeats
from referee.words.sounds.likeness import SoundIndex
from referee.words.text import plain

SECONDS = 15.0  # the rulebook's
# Ears cannot tell which of these an unlisted name starts with: Kathy or Cathy, Erin or Aaron.
SPELT_ALIKE = ("CKQ", "CS", "GJ", "FP", "NK", "RW", "AEIOU", "ZX", "YU", "HJ")
MADE_OUT = 2.0  # the most uncertainty in a name whose letter can be held against the next player
PLAUSIBLE = 0.03  # the chance at which another hearing of the last name also sets the letter


class NameGame(Activity):
    said_in_parts = True
    longest_listed = 3
    answers_are = "names"
    usual_foul = Reason.NOT_FULL_NAME

    @property
    def seconds(self) -> float:
        return SECONDS

    @property
    def examples(self) -> Sequence[str]:
        return ("Judi Dench", "Carl Lewis", "Frida Kahlo")

    @property
    def plain_hint(self) -> Hint:
        return Hint(topic="famous people")

    @property
    def letter(self) -> str:
        answers = self.round.answers
        return "".join(famous.last_letters(answers[-1].text)[:1]) if answers else ""

    def clean(self, text: str) -> str:
        return plain(text) if famous.find_name(text) else talk.answer_in(text)

    def read(self, text: str, typed: bool) -> Meaning:
        listed = famous.find_name(text) is not None
        if not listed and talk.is_remark(text):
            return remark(text)
        if famous.is_single_name(text):
            name = famous.spell(text)
            return Meaning(name, MeaningKind.PARTIAL, {"one_name": 1}, Reason.NOT_FULL_NAME)
        if " " not in text:
            return Meaning(famous.spell(text), MeaningKind.TALK, {"stray": 1})
        if not listed and not famous.looks_like_name(text):
            return Meaning(text, MeaningKind.TALK, {"odd_name": 1})
        name = famous.spell(text) if listed else text.title()
        traits: dict[str, float] = {"listed_name" if listed else "unlisted_name": 1}
        starts = set(famous.first_letters(name))
        allowed = self._allowed()
        if not allowed or allowed & (starts if listed or typed else _alike(starts)):
            return Meaning(name, MeaningKind.LEGAL, traits)
        why = line("wrong_letter", answer=name, letter=self.letter)
        traits["wrong_letter"] = 1
        last = self.round.answers[-1]
        # A name that was garbled, or taken for talk, may have set another letter.
        unsafe = last.looks and (self.round.unexplained or uncertainty(last.looks) > MADE_OUT)
        kind = MeaningKind.ARGUABLE if unsafe else MeaningKind.FOUL
        return Meaning(name, kind, traits, Reason.WRONG_LETTER, why, last)

    def is_listed(self, text: str) -> bool:
        """An unlisted name passes too, if it is made like one."""
        if " " not in text or talk.without_fillers(text) != text.split():
            return False
        name = famous.find_name(text)
        if name and text.count(" ") in (plain(form).count(" ") for form in name.forms):
            return True
        return text.count(" ") == 1 and famous.looks_like_name(text)

    def marks(self, listed: str) -> set[str]:
        allowed = self._allowed()
        wrong = bool(allowed) and not allowed & set(famous.first_letters(listed))
        return {"wrong letter" if wrong else "right letter"} | (
            set() if famous.find_name(listed) else {"unknown name"}
        )

    def rivals(self, heard: Sequence[str]) -> list[str]:
        return _index(len(famous.all_names())).nearest(heard, 3)

    def repeats(self, earlier: str, new: str) -> Fit:
        return repeats("names", earlier, new).fit

    def reverses(self, answer: str) -> bool:
        double = (famous.first_letter(answer),) == famous.last_letters(answer)[:1]
        return self.options.doubles and double

    def _allowed(self) -> set[str]:
        """Every letter that the last answer may have asked for."""
        if not self.round.answers:
            return set()
        last, letters = self.round.answers[-1], set[str]()
        if last.looks and sum(last.chances.values()) < 0.5:  # it was not made out at all
            return letters
        for name in (last.text, *(n for n, chance in last.chances.items() if chance > PLAUSIBLE)):
            ends = set(famous.last_letters(name))
            letters |= _alike(ends) if last.looks and not famous.find_name(name) else ends
        return letters


class NameGameCard(SpokenCard):
    title = "Name Game"
    also = ("names game",)
    icon = "M12 2l3 7 7 1-5 5 1 7-6-4-6 4 1-7-5-5 7-1z"
    how = (
        "Name someone famous, first and last name. The next name starts with the first letter of "
        "that last name. Fifteen seconds, no repeats."
    )
    announcement = "Name Game. {player} starts."
    lines = {
        "wrong_letter": "{answer} doesn't start with {letter}.",
        "not_full_name": "{answer} is only one name.",
        "hint": "First and last name, {player}.",
    }
    activity = NameGame

    def task(self, activity: Activity) -> tuple[str, str]:
        return "A famous name" + " that starts with" * bool(activity.letter), activity.letter

    def opens_with(self, text: str) -> bool:
        return any(map(famous.find_name, (text, talk.answer_in(text))))


def _alike(letters: set[str]) -> set[str]:
    return letters.union(*(group for group in SPELT_ALIKE if letters & set(group)))


@lru_cache(maxsize=1)
def _index(size: int) -> SoundIndex:  # the size is the key, because the table may add names
    return SoundIndex(plain(form) for name in famous.all_names() for form in name.forms)
