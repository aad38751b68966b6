"""Categories: a new member of the chosen category."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from referee.events import Line, Reason
from referee.rules.cards.spoken import SpokenCard
from referee.rules.table.state import line
from referee.rules.weighing.activity import Activity, Meaning, MeaningKind, remark
from referee.rules.weighing.signs import unlisted_traits, word_traits
from referee.words import talk
from referee.words.categories.lookup import Category, find_category, fits
from referee.words.categories.members import roster
from referee.words.categories.topics import without_lead_in
from referee.words.finding import Fit
from referee.words.repeats import repeats
from referee.words.sounds.likeness import SoundIndex
from referee.words.text import plain

EXAMPLES = slice(22, 25)  # of the list: seldom said, so seldom heard by mistake
LONGEST_UNLISTED = 3  # words; more than this is talk, unless the list has it
LIKE_A_TOPIC = re.compile(
    r"(?:things?|types?|kinds?|words?|names?|places?|people|stuff|ways) "
    r"|(?:\w+ )?\w+[^'s]s (?:that|which|who|you|we|with|in|from|to) \w"  # "animals that fly"
)
KNOWN_TOPIC_ODDS = 10.0  # how much likelier a listed category is than its sound-alikes


class Categories(Activity):
    chooses = "category"
    sample_topic = "animals"
    longest_listed = 4
    suggestions = (
        *("animals", "fruit", "vegetables", "countries", "colors", "sports", "birds", "drinks"),
        *("body parts", "musical instruments", "capital cities", "flowers", "trees", "clothes"),
    )
    usual_foul = Reason.NOT_IN_CATEGORY

    @property
    def category(self) -> Category | None:
        return find_category(self.round.topic)

    @property
    def examples(self) -> Sequence[str]:
        listed = self.category.members if self.category else ()
        members = [one for one in listed if one.common and not one.arguable]
        return [one.name for one in members[EXAMPLES]] if len(members) > 2 * EXAMPLES.stop else ()

    @classmethod
    def is_topic(cls, text: str) -> bool:
        if not talk.is_remark(text) or ((category := find_category(text)) and category.exact):
            return True
        return bool(LIKE_A_TOPIC.match(text)) and not talk.is_remark(text.partition(" ")[0])

    @classmethod
    def is_sure_topic(cls, text: str) -> bool:
        category = find_category(text)
        worded = LIKE_A_TOPIC.match(text) or (category and (category.exact or category.initial))
        opens_a_sentence = talk.is_remark(text.partition(" ")[0]) or without_lead_in(text) != text
        return bool(worded) and not opens_a_sentence

    def topic_odds(self, text: str) -> float:
        return KNOWN_TOPIC_ODDS if find_category(text) else 1.0

    def is_another_topic(self, text: str) -> bool:
        return self.category is not None and find_category(text) not in (None, self.category)

    def opening_line(self) -> Line:
        category, topic, player = self.category, self.round.topic, self.round.player
        if category is None:
            return line("category_unknown", topic=topic, player=player)
        same = category.exact or plain(category.title) == plain(topic)
        key = "category_begins" if same else "category_wider"
        key = key if category.covered else "category_open"
        return line(key, topic=topic, title=category.title, player=player)

    def clean(self, text: str) -> str:
        answer, category = talk.answer_in(text), self.category
        if category and not category.member(answer) and category.member(plain(text)):
            return plain(text)  # "Let's Go Crazy" has no lead-in
        return answer

    def read(self, text: str, typed: bool) -> Meaning:
        category = self.category
        member = category.member(text) if category else None
        too_long = len(text.split()) > (LONGEST_UNLISTED if category else 2 * LONGEST_UNLISTED)
        if not member and (talk.is_remark(text) or too_long):
            return remark(text)
        fit = fits(category, text).fit
        if category is None or (fit is Fit.UNSURE and not member and not category.covered):
            return Meaning(text, MeaningKind.LEGAL, {"unlisted": 1})  # the table's to challenge
        if fit is Fit.YES and member:
            rank = category.rank(member)
            traits = {"member": 1, "rank": math.log(rank + 10), **word_traits("member", text)}
            return Meaning(member.name, MeaningKind.LEGAL, traits)
        kind = {
            Fit.YES: MeaningKind.LEGAL,
            Fit.UNSURE: MeaningKind.ARGUABLE,
            Fit.NO: MeaningKind.FOUL,
        }[fit]
        if kind is MeaningKind.FOUL and self.round.other_topics:  # the topic itself may be misheard
            kind = MeaningKind.ARGUABLE
        why = line("not_in_category", answer=text, topic=self.round.topic)
        return Meaning(text, kind, unlisted_traits(text), Reason.NOT_IN_CATEGORY, why)

    @property
    def answers_are(self) -> str:
        if not self.category or not self.category.covered:
            return "open"
        return "members" if self.category.titles else "words"

    def is_listed(self, text: str) -> bool:
        category = self.category
        if category and not category.titles:
            return " " not in text and text.startswith(category.initial) and len(text) > 1
        return category is not None and roster(category.titles).spelt(text) is not None

    def rivals(self, heard: Sequence[str]) -> list[str]:
        category = self.category
        return _index(category, len(category.members)).nearest(heard, 4) if category else []

    def repeats(self, earlier: str, new: str) -> Fit:
        return repeats("categories", earlier, new, self.category).fit


class CategoriesCard(SpokenCard):
    title = "Categories"
    also = ("category",)
    icon = "M3 3h7v7H3zM17.5 3a3.5 3.5 0 1 0 .1 0M3 21l3.5-7 3.5 7zM14 14h7v7h-7z"
    how = (
        "The drawer picks a category. Go round naming things in it, until someone repeats one or "
        "runs dry."
    )
    announcement = "Categories. Choose one, {player}."
    lines = {
        "category_begins": "Categories: {title}. {player} starts.",
        "category_wider": (
            "Categories: {topic}. I'll check for {title}; the rest is your call. {player} starts."
        ),
        "category_unknown": (
            "Categories: {topic}. I have no list for that, so challenge what doesn't fit. {player} "
            "starts."
        ),
        "category_open": "Categories: {topic}. Challenge what doesn't fit. {player} starts.",
        "not_in_category": "{answer} doesn't fit {topic}.",
    }
    activity = Categories

    def task(self, activity: Activity) -> tuple[str, str]:
        return "Category:", activity.round.topic


# The size is part of the key, because the table may add to a list.
@lru_cache(maxsize=4)
def _index(category: Category, size: int) -> SoundIndex:
    members = [member for member in category.members if member.common]
    return SoundIndex(plain(form) for member in members for form in (member.name, *member.aliases))
