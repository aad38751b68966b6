"""Name Game: a famous person whose first name starts with the letter of the last surname."""

from collections.abc import Sequence
from functools import lru_cache

from referee.cards.spoken import SpokenCard
from referee.events import Hint, Reason, line
from referee.game.activity import Activity, Meaning, MeaningKind, log_share
from referee.words import talk
from referee.words.finding import Fit
from referee.words.line_model import Act
from referee.words.names import famous
from referee.words.repeats import repeats
from referee.words.sounds.likeness import SoundIndex
from referee.words.text import plain

SECONDS = 15.0  # the rulebook's
# Ears cannot tell which of these an unlisted name starts with: Kathy or Cathy, Erin or Aaron.
SPELT_ALIKE = ("CKQ", "CS", "GJ", "FP", "NK", "RW", "AEIOU", "ZX", "YU", "HJ")


class NameGame(Activity):
    longest_listed = 3
    act = Act.NAMES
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

    def meanings(self, text: str, typed: bool) -> list[Meaning]:
        allowed = (plain(one.answer) for one in self.taught if not one.category)
        listed = famous.find_name(text) is not None or plain(text) in allowed
        if famous.is_single_name(text):
            features: dict[str, float] = {"one_name": 1, "one_name.star": listed}
            fits = bool(self.letter) and self.letter in famous.first_letters(text)
            features["one_name.letter"] = fits
            features["one_name.first_name"] = fits and famous.is_first_name(text)
            return [
                Meaning(famous.spell(text), MeaningKind.PARTIAL, features, Reason.NOT_FULL_NAME)
            ]
        if " " not in text:
            return []
        name = famous.spell(text) if listed else text.title()
        sort = (
            "listed" if listed else "unlisted_name" if famous.looks_like_name(text) else "odd_name"
        )
        starts = set(famous.first_letters(name))
        right = self._chance_of(starts if listed or typed else _alike(starts), typed)
        made = {
            sort: 1,
            f"{sort}.more_words": min(text.count(" ") - 1, 4) * (not listed),
            "name": 1,
        }
        legal = Meaning(name, MeaningKind.LEGAL, {**made, "name.share": log_share(right)})
        if right >= 1:
            return [legal]
        features = {
            "wrong_letter": 1,
            **{f"wrong_letter.{key}": value for key, value in made.items() if key != "name"},
            "wrong_letter.share": log_share(1 - right),
            "wrong_letter.last_unclear": 1 - self.round.answers[-1].clear,
        }
        why, last = line("wrong_letter", answer=name, letter=self.letter), self.round.answers[-1]
        foul = Meaning(name, MeaningKind.FOUL, features, Reason.WRONG_LETTER, why, last)
        after_unheard = Meaning(name, MeaningKind.LEGAL, made, skips=1)
        return [foul, *[legal] * bool(right), *[after_unheard] * (not typed or self.round.deaf)]

    def is_listed(self, text: str) -> bool:
        """An unlisted name passes too, if it is made like one."""
        if " " not in text or talk.without_fillers(text) != text.split():
            return False
        name = famous.find_name(text)
        if name and text.count(" ") in (plain(form).count(" ") for form in name.forms):
            return True
        return text.count(" ") == 1 and famous.looks_like_name(text)

    def rivals(self, heard: Sequence[str]) -> list[str]:
        return _index(len(famous.all_names())).nearest(heard, 3)

    def repeats(self, earlier: str, new: str) -> Fit:
        return repeats("names", earlier, new).fit

    def reverses(self, answer: str) -> bool:
        double = (famous.first_letter(answer),) == famous.last_letters(answer)[:1]
        return self.options.doubles and double

    def _chance_of(self, letters: set[str], typed: bool) -> float:
        """That the last answer asked for one of these. One that was not made out may have."""
        others = 0.0
        for name, chance in self.round.answers[-1].chances.items() if self.round.answers else ():
            ends = set(famous.last_letters(name))
            others += chance * letters.isdisjoint(
                ends if typed or famous.find_name(name) else _alike(ends)
            )
        return max(1 - others, 0.0)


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
        return any(map(famous.find_name, (text, talk.answer_in(text)))) or famous.looks_like_name(
            text
        )


def _alike(letters: set[str]) -> set[str]:
    return letters.union(*(group for group in SPELT_ALIKE if letters & set(group)))


@lru_cache(maxsize=1)
def _index(size: int) -> SoundIndex:  # the size is the key, because the table may add names
    return SoundIndex(plain(form) for name in famous.all_names() for form in name.forms)
