"""How a line is put: whether it reads as a turn or as talk, and where its answer lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from referee.rules.weighing.activity import Activity
from referee.words import roles, talk
from referee.words.categories.meanings import is_description, is_thing
from referee.words.frequency import zipf
from referee.words.roles import Role, Word
from referee.words.text import tokens

TALK_RUN = 5  # lines of talk in a row, from which on the table is simply in conversation
PLAINLY_TALK = 0.15
# Least chances of a turn; see `_least_turn`. An open topic has no list to vouch for an answer.
PLAIN, PLAIN_AND_LISTED, PLAIN_AND_OPEN = 0.68, 0.9, 0.985
CHATTY = 0.26  # the share of lines, other than bare answers, above which a table is
ALTERNATIVE = 0.15  # the chance at which a listed answer is taken over likelier unlisted words


@dataclass(frozen=True)
class Phrasing:
    roles: dict[Role, float]
    answer: str = ""  # if it is a turn
    answer_sure: float = 1.0  # that the answer is in those words
    bare: bool = True  # it is the answer and no more
    runs_on: bool = False  # more words follow it without a pause

    @property
    def turn(self) -> float:
        """Giving up is a turn too."""
        return self.roles[Role.GAVE_UP] + self.roles[Role.TURN] * (not self.gives_up)

    @property
    def is_talk(self) -> bool:
        return self.turn < PLAINLY_TALK

    @property
    def gives_up(self) -> bool:
        return self.roles[Role.GAVE_UP] > max(self.roles[Role.TURN], PLAINLY_TALK)


def of(activity: Activity, text: str, typed: bool) -> Phrasing:
    round_ = activity.round
    return _of(activity, text, typed, (round_.topic, round_.utterances, len(round_.answers)))


@lru_cache(maxsize=128)
def _of(activity: Activity, text: str, typed: bool, moment: object) -> Phrasing:
    """`moment` is only a key, since the activity's round changes under it."""
    if not (words := roles.words_of(text)):
        return Phrasing(dict.fromkeys(Role, 0.0) | {Role.TALK: 1.0})
    found = roles.read(features(activity, words, typed), expected_length(activity))
    spans = [one for one in found.spans if _is_whole(activity, words, *one[:2])] or found.spans
    texts = [" ".join(word.text for word in words[start:end]) for start, end, _ in spans]
    listed = (
        n for n, one in enumerate(spans) if one[2] > ALTERNATIVE and activity.is_listed(texts[n])
    )
    best = next(listed, 0)
    start, end, _ = spans[best]
    said = {word.text for word in words[start:end]}  # twice, perhaps
    sure = sum(one[2] for one in found.spans if said & {w.text for w in words[one[0] : one[1]]})
    bare = _nothing_but(text) == _nothing_but(texts[best])
    bare = bare and words[-1].pause != "?"
    chances = found.chances
    played = talk.plays_an_answer(text) and activity.is_listed(texts[best])
    if least := _least_turn(activity, text, bare) or PLAIN * played * (not activity.awaits_topic):
        chances = {role: chance * (1 - least) for role, chance in chances.items()}
        chances[Role.TURN] += least
    return Phrasing(chances, texts[best], sure, bare, end < len(words) and not words[end - 1].pause)


def _nothing_but(text: str) -> str:
    return talk.ARTICLE.sub("", " ".join(talk.folded(talk.without_fillers(text))))


def _least_turn(activity: Activity, text: str, bare: bool) -> float:
    """Training has too few wrong answers for the network to know one when it stands alone.

    So the name of a thing is a turn. At a table that says little but its answers, any word is.
    """
    if activity.awaits_topic:
        return 0.0
    log = [one for one in activity.round.log if one.text]
    chatty = sum(not (one.player and one.bare) for one in log)
    terse = chatty <= CHATTY * len(log)
    said = activity.clean(text)
    if activity.cumulative:
        slip = activity.read(said, typed=True).traits
        return PLAIN * (terse and "slip" in slip and not slip["unrelated"] and "?" not in text)
    if not bare or set(tokens(" ".join(activity.options.players))) & set(tokens(text)):
        return 0.0
    if talk.is_remark(text):
        return PLAIN_AND_LISTED * (terse and activity.is_listed(said))
    if terse and activity.answers_are == "open" and not is_description(said):
        return PLAIN_AND_OPEN
    if terse and max(len(log), len(activity.round.answers)) > 1:
        return PLAIN
    echoed = said in tokens(" ".join([activity.round.topic, *(one.text for one in log[-2:])]))
    return PLAIN * (is_thing(said) and not echoed and not talk.is_said_over(text))


def expected_length(activity: Activity) -> int:
    return len(activity.required_words.split()) + 1 if activity.cumulative else 0


def features(activity: Activity, words: Sequence[Word], typed: bool) -> roles.Features:
    said = [word.text for word in words]
    scene = [*_scene(activity, typed), *_as_a_whole(activity, " ".join(said))]
    return roles.features(words, _marks(activity, said), scene)


def _is_whole(activity: Activity, words: Sequence[Word], start: int, end: int) -> bool:
    """A word straight before or after a telling is part of it, not an aside."""
    if not (story := activity.required_words.split()):
        return not activity.cumulative or end != len(words) - 1 or bool(words[end - 1].pause)
    begins = not start or words[start - 1].pause or words[start].text == story[0]
    return bool(begins and (end != len(words) - 1 or words[end - 1].pause))


def _as_a_whole(activity: Activity, text: str) -> list[str]:
    """What the line would be if all of it were the answer."""
    said = activity.clean(text)
    if activity.awaits_topic or not said or (said.count(" ") > 2 and not activity.cumulative):
        return []
    meaning = activity.read(said, typed=True)
    related = "unrelated" if meaning.traits.get("unrelated") else ""
    return [f"whole={activity.answers_are} {meaning.kind.name} {related}"]


def _scene(activity: Activity, typed: bool) -> list[str]:
    round_, mode = activity.round, "typed" if typed else "spoken"
    if activity.awaits_topic:
        return [f"choosing={activity.chooses}"]
    log = [one for one in round_.log if one.text]
    run = next((n for n, one in enumerate(reversed(log)) if one.player), len(log))
    # Alike for every account, or the scene would count as evidence between them.
    turns = max(len(round_.answers), sum(bool(one.player) for one in log))
    chatty = sum(not (one.player and one.bare) for one in log)
    return [
        mode,
        f"answers={activity.answers_are}",
        f"{activity.answers_are} so far={min(turns, 2)}",
        f"talk run={min(run, TALK_RUN)}",
        f"chatty={min(chatty, 2)} of {min(len(log), 3)}",
        *["after a question"] * bool(run and "?" in log[-1].text),
    ]


def _marks(activity: Activity, words: list[str]) -> list[set[str]]:
    round_, stems = activity.round, [*map(_stem, words)]
    marks: list[set[str]] = [set() for _ in words]
    if activity.awaits_topic:
        return marks
    answers = [answer.text for answer in round_.answers]
    known = {
        "topic": [round_.topic],
        "player": activity.options.players,
        "mentioned": [one.text for one in round_.log[-2:] if not one.player],
    }
    for mark, texts in known.items():
        held = {_stem(word) for text in texts for word in tokens(text)}
        for marked, word, stem in zip(marks, words, stems, strict=True):
            if stem in held and zipf(word) < roles.FUNCTION_ZIPF:
                marked.add(mark)
    for mark, texts in (
        ("just said", answers[-1:]),
        ("said", [] if activity.cumulative else answers[:-1]),
    ):
        for said in ([*map(_stem, tokens(text))] for text in texts):
            for start, stem in enumerate(stems):
                if stems[start : start + len(said)] == said:
                    for marked in marks[start : start + len(said)]:
                        marked.add(mark)
                elif stem in said and (activity.cumulative or zipf(stem) < roles.FUNCTION_ZIPF):
                    marks[start].add(f"part {mark}")
    for size in range(activity.longest_listed, 0, -1):
        for start in range(len(words) - size + 1):
            inside, text = marks[start : start + size], " ".join(words[start : start + size])
            if not any("listed" in marked for marked in inside) and activity.is_listed(text):
                for marked in inside:
                    marked |= {"listed", *activity.marks(text)}
                inside[0].add("listed from")
                inside[-1].add("listed to")
    return marks


@lru_cache(maxsize=5_000)
def _stem(word: str) -> str:
    return word.removesuffix("'s").removesuffix("s").removesuffix("e") or word
