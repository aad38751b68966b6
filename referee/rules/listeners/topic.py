"""Whether speech states the topic that a round is waiting for."""

from referee.events import Guess, Purpose
from referee.rules.reading import Listening, Reading, talk
from referee.rules.rounds.topics import Topic
from referee.rules.weighing.activity import Activity


def listen(listening: Listening, activity: Activity) -> Reading:
    heard, drawer = listening.heard, activity.round.player
    if heard.speaker not in (None, drawer) or heard.overlapped or heard.faint:
        return talk(f"The {activity.chooses} is for {drawer} to state, clearly.")
    guesses = heard.look.guesses
    if not heard.typed and activity.topic_in(heard.text):  # a whole round rests on it
        guesses += listening.second_look(heard.span, activity.hint).guesses
    said = [Guess(activity.topic_in(guess.text), guess.chance) for guess in guesses]
    chance = sum(g.chance for g in said if g.text) / (sum(g.chance for g in said) or 1)
    if chance <= 0.5:
        return talk(f"It states no {activity.chooses}.", chance=1 - chance)
    why = f"{drawer} chose the {activity.chooses}."
    return Reading(Purpose.TOPIC, why, (Topic(activity, said, heard.span.end),), chance, drawer)
