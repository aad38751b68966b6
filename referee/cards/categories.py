"""Categories: a new member of the chosen category."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from referee.cards.spoken import SpokenCard
from referee.events import Line, Reason, line
from referee.game.activity import Activity, Meaning, MeaningKind
from referee.words import talk
from referee.words.categories.catalogue import homes
from referee.words.categories.lookup import Category, find_category, fits, is_doubtful
from referee.words.categories.meanings import is_description, is_thing
from referee.words.categories.members import roster
from referee.words.categories.similarity import similarity
from referee.words.categories.topics import without_lead_in
from referee.words.finding import Fit
from referee.words.repeats import repeats
from referee.words.sounds.likeness import SoundIndex
from referee.words.text import plain

EXAMPLES = slice(22, 25)  # of the list: seldom said, so seldom heard by mistake
FELLOWS = 12  # members, and earlier answers, that an unlisted answer is compared with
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

    def meanings(self, text: str, typed: bool) -> list[Meaning]:
        category, why = self.category, line("not_in_category", answer=text, topic=self.round.topic)
        member = category.member(text) if category else None
        fit = Fit.YES if self._was_allowed(text) else fits(category, text).fit
        if member and fit is not Fit.YES:
            return [
                Meaning(text, MeaningKind.ARGUABLE, {"arguable": 1}, Reason.NOT_IN_CATEGORY, why)
            ]
        if fit is Fit.YES:
            rank = math.log(category.rank(member) + 10) if category and member else 0.0
            features = {"listed": 1, "member": bool(member), "member.rank": rank}
            features |= self.rarity("member", text)
            legal = Meaning(member.name if member else text, MeaningKind.LEGAL, features)
            if not category or category.exact or category.initial or self._was_allowed(text):
                return [legal]
            facts = {"narrowed": 1.0, **self._similarity(text)}  # "red fruit"
        else:
            facts = {
                **self._similarity(text),
                "known_as_other": fit is Fit.NO,
                "covered": bool(category and category.covered),
                "complete": bool(category and category.complete),
                "doubtful": fit is Fit.UNSURE and is_doubtful(category, text),
                "no_list": category is None,
                "thing": is_thing(text),
                "in_some_list": bool(homes(text)),
                "description": is_description(text),
                "more_words": min(text.count(" "), 4),
            }
            features = {f"unlisted.{name}": value for name, value in facts.items()}
            legal = Meaning(text, MeaningKind.LEGAL, features | self.rarity("unlisted", text))
        features = {f"outsider.{name}": value for name, value in facts.items()}
        # The topic itself may have been misheard.
        kind = MeaningKind.ARGUABLE if self.round.other_topics else MeaningKind.FOUL
        features |= {"outsider": 1, **self.rarity("outsider", text)}
        return [legal, Meaning(text, kind, features, Reason.NOT_IN_CATEGORY, why)]

    def _was_allowed(self, text: str) -> bool:
        topic = self.category or plain(self.round.topic)
        return any(
            one.category
            and (find_category(one.category) or plain(one.category)) == topic
            and self.repeats(one.answer, text) is Fit.YES
            for one in self.taught
        )

    def _similarity(self, text: str) -> dict[str, float]:
        """To the topic and to its other answers, by the sentence encoder."""
        members = self.category.members if self.category and not self.category.loose else ()
        listed = [one.name for one in members[:FELLOWS]]
        said = [one.text for one in self.round.answers[-FELLOWS:] if one.chances]
        topic, mean, nearest = similarity(text, self.round.topic, (*listed, *said))
        features = {"like_topic": topic, "like_others": mean, "like_one": nearest}
        return features | {"unlike": max(0.0, -topic - mean)}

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
