"""Categories: a new member of the chosen category."""

import math
from collections.abc import Sequence
from functools import lru_cache

from referee.events import Reason
from referee.rules.activities.activity import Activity, Kind, Reading, remark
from referee.rules.game import line
from referee.rules.weights import unlisted_traits, word_traits
from referee.words import talk
from referee.words.categories.lookup import Category, find_category, fits
from referee.words.finding import Fit
from referee.words.repeats import repeats
from referee.words.sounds.likeness import SoundIndex
from referee.words.text import plain

EXAMPLES = slice(22, 25)  # of the list: seldom said, so seldom heard by mistake
LONGEST_UNLISTED = 3  # words; more than this is talk, unless the list has it


class Categories(Activity):
    needs_topic = True
    clashes = Reason.NOT_IN_CATEGORY

    @property
    def category(self) -> Category | None:
        return find_category(self.round.topic)

    @property
    def examples(self) -> Sequence[str]:
        members = self.category.members if self.category else ()
        return [one.name for one in members[EXAMPLES]] if len(members) > 2 * EXAMPLES.stop else ()

    @property
    def plain_prompt(self) -> str:
        return f"{self.round.topic.capitalize()}:"

    def clean(self, text: str) -> str:
        answer, category = talk.answer_in(text), self.category
        if category and not category.member(answer) and category.member(plain(text)):
            return plain(text)  # "Let's Go Crazy" has no lead-in
        return answer

    def read(self, text: str, typed: bool) -> Reading:
        category = self.category
        member = category.member(text) if category else None
        too_long = len(text.split()) > (LONGEST_UNLISTED if category else 2 * LONGEST_UNLISTED)
        if not member and (talk.is_remark(text) or too_long):
            return remark(text)
        fit = fits(category, text).fit
        if category is None or (fit is Fit.UNSURE and not member and not category.covered):
            return Reading(text, Kind.LEGAL, {"unlisted": 1})  # the table's to challenge
        if fit is Fit.YES and member:
            rank = category.rank(member)
            traits = {"member": 1, "rank": math.log(rank + 10), **word_traits("member", text)}
            return Reading(member.name, Kind.LEGAL, traits)
        kind = {Fit.YES: Kind.LEGAL, Fit.UNSURE: Kind.ARGUABLE, Fit.NO: Kind.FOUL}[fit]
        if kind is Kind.FOUL and self.round.other_topics:  # the topic itself may be misheard
            kind = Kind.ARGUABLE
        why = line("not_in_category", answer=text, topic=self.round.topic)
        return Reading(text, kind, unlisted_traits(text), Reason.NOT_IN_CATEGORY, why)

    def rivals(self, heard: Sequence[str]) -> list[str]:
        category = self.category
        return _index(category, len(category.members)).nearest(heard, 4) if category else []

    def repeats(self, earlier: str, new: str) -> Fit:
        return repeats("categories", earlier, new, self.category).fit


# The size is part of the key, because the table may add to a list.
@lru_cache(maxsize=4)
def _index(category: Category, size: int) -> SoundIndex:
    members = [member for member in category.members if member.common]
    return SoundIndex(plain(form) for member in members for form in (member.name, *member.aliases))
