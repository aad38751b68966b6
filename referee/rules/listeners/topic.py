"""Whether speech states the topic that a round is waiting for, or changes it before any answer."""

from msgspec.structs import replace

from referee.decide.reading import Listening, Reading, move, talk
from referee.events import Guess, Purpose
from referee.game.activity import Activity
from referee.rounds.topics import set_topic
from referee.words import line_model, stating
from referee.words.line_model import Act
from referee.words.text import plain

LIKELY = 0.5
AWAITED = 2.0  # log odds: a line is several times likelier to hold a topic when one is awaited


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
    change = move(
        set_topic, activity, said, heard.span.end, _topic_and_answer(activity, heard.text)[1]
    )
    return Reading(Purpose.TOPIC, why, (change,), chance, drawer)


def stated_in(activity: Activity, text: str) -> str:
    """The topic in a line, however chatty; nothing if the line is only chat.

    The line model finds it, and the set phrases decide only where that finds none.
    """
    if all(both := _topic_and_answer(activity, text)):
        return both[0]
    text = stating.without_sign_off(text, activity.options.players)
    scores, whole = line_model.read(text, activity.options.players), activity.topic_in(text)
    sure = bool(whole) and activity.is_sure_topic(whole)
    # While a topic is awaited, what is put like an answer is one.
    stated = scores.acts[Act.TOPIC] + AWAITED > 0
    act = Act.TOPIC if stated else activity.act
    if not scores.words or not (stated or scores.acts[act] > 0):
        return whole if sure and whole == plain(text) else activity.topic_named_in(text)
    found = scores.text(*next(iter(scores.runs(act))))
    if whole and found.endswith(f" {whole}"):  # the model took in the end of a lead-in
        return whole
    # The model favours short topics, and would make "Tom Hanks" of "movies with Tom Hanks".
    unbroken = any(whole in plain(clause) for clause in stating.CLAUSE_END.split(text))
    named = whole == activity.topic_named_in(text) and whole in found
    return whole if sure and unbroken and (named or found in whole) else found


def _topic_and_answer(activity: Activity, text: str) -> tuple[str, str]:
    scores = line_model.read(text, activity.options.players)
    topic, answer = scores.topic_and_answer(activity.act, True) if scores.words else ("", "")
    return topic, answer * bool(topic)


def _hearings(listening: Listening, activity: Activity) -> tuple[list[Guess], float]:
    """The topic in each guess at the words, and the chance that there was one."""
    heard, guesses = listening.heard, listening.heard.first.guesses
    if not heard.typed and stated_in(activity, heard.text):  # a whole round rests on it
        guesses += listening.second_pass(heard.span, activity.hint).guesses
    said = [Guess(stated_in(activity, one.text), one.chance) for one in guesses]
    return said, sum(g.chance for g in said if g.text) / (sum(g.chance for g in said) or 1)


def _change(listening: Listening, activity: Activity) -> Reading | None:
    """Second thoughts: "actually, let's do fruit". The same words may also hold a first answer."""
    heard, round_ = listening.heard, activity.round
    if not activity.chooses or round_.answers or heard.overlapped or heard.faint:
        return None
    table, (topic, answer) = listening.table, _topic_and_answer(activity, heard.text)
    if heard.speaker not in (None, table.drawer, table.drew_last):
        return None
    named = activity.topic_named_in(stating.without_sign_off(heard.text, table.names))
    by_drawer = heard.speaker not in (None, round_.player)
    # A word on its own may as well be the first answer.
    worded = topic and (answer or by_drawer or activity.clean(heard.text) != activity.clean(topic))
    named = topic if worded else named * (by_drawer or stating.corrects(heard.text))
    if not named or named == round_.topic or activity.is_listed(named):
        return None
    said, chance = _hearings(listening, type(activity)(replace(round_, topic=""), activity.options))
    if chance <= LIKELY:
        return None
    why = f"The {activity.chooses} was changed before any answer."
    return Reading(
        Purpose.TOPIC, why, (move(set_topic, activity, said, heard.span.end, answer),), chance
    )
