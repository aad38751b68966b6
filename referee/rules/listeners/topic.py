"""Whether speech states the topic that a round is waiting for, or changes it before any answer."""

from msgspec.structs import replace

from referee.events import Guess, Purpose
from referee.rules.reading import Listening, Reading, talk
from referee.rules.rounds.topics import Topic
from referee.rules.weighing import phrasing
from referee.rules.weighing.activity import Activity
from referee.words import roles, stating
from referee.words.text import plain

LIKELY = 0.5


def listen(listening: Listening, activity: Activity) -> Reading | None:
    """None once the round is under way."""
    heard, drawer = listening.heard, activity.round.player
    if not activity.awaits_topic:
        return _change(listening, activity)
    if heard.speaker not in (None, drawer) or heard.overlapped or heard.faint:
        return talk(f"The {activity.chooses} is for {drawer} to state, clearly.")
    said, chance = _hearings(listening, activity)
    if chance <= LIKELY:
        return talk(f"It states no {activity.chooses}.", chance=1 - chance)
    why = f"{drawer} chose the {activity.chooses}."
    return Reading(Purpose.TOPIC, why, (Topic(activity, said, heard.span.end),), chance, drawer)


def stated_in(activity: Activity, text: str, typed: bool) -> str:
    """The topic in a line, however chatty; nothing if the line is only chat."""
    text = stating.without_sign_off(text, activity.options.players)
    put = phrasing.of(activity, text, typed)
    whole = activity.topic_in(text)
    sure = bool(whole) and activity.is_sure_topic(whole)
    if put.roles[roles.Role.TURN] <= LIKELY:
        return whole if sure and whole == plain(text) else activity.topic_named_in(text)
    if whole and put.answer.endswith(f" {whole}"):  # the model took in the end of a lead-in
        return whole
    # The model favours short topics, and would make "Tom Hanks" of "movies with Tom Hanks".
    unbroken = any(whole in plain(clause) for clause in stating.CLAUSE_END.split(text))
    named = whole == activity.topic_named_in(text) and whole in put.answer
    return whole if sure and unbroken and (named or put.answer in whole) else put.answer


def _hearings(listening: Listening, activity: Activity) -> tuple[list[Guess], float]:
    """The topic in each guess at the words, and the chance that there was one."""
    heard, guesses = listening.heard, listening.heard.look.guesses
    if not heard.typed and stated_in(activity, heard.text, False):  # a whole round rests on it
        guesses += listening.second_look(heard.span, activity.hint).guesses
    said = [Guess(stated_in(activity, one.text, heard.typed), one.chance) for one in guesses]
    return said, sum(g.chance for g in said if g.text) / (sum(g.chance for g in said) or 1)


def _change(listening: Listening, activity: Activity) -> Reading | None:
    """Second thoughts: "actually, let's do fruit". The same words may also hold a first answer."""
    heard, round_ = listening.heard, activity.round
    if not activity.chooses or round_.answers or heard.overlapped or heard.faint:
        return None
    by_drawer = heard.speaker == listening.table.drawer != round_.player
    if not by_drawer and (heard.speaker or not stating.corrects(heard.text)):
        return None
    named = activity.topic_named_in(stating.without_sign_off(heard.text, listening.table.names))
    if not named or named == round_.topic or activity.is_listed(named):
        return None
    said, chance = _hearings(listening, type(activity)(replace(round_, topic=""), activity.options))
    if chance <= LIKELY:
        return None
    why = f"The {activity.chooses} was changed before any answer."
    return Reading(Purpose.TOPIC, why, (Topic(activity, said, heard.span.end),), chance)
