"""The drawer's choice of a category or of a word to rhyme with."""

from collections import defaultdict
from collections.abc import Sequence

from referee.events import Guess
from referee.game.activity import Activity
from referee.game.step import Step
from referee.rounds import turns

PLAUSIBLE = 0.1  # the chance at which another hearing of the topic is kept; set by judgement


def set_topic(
    step: Step, activity: Activity, said: Sequence[Guess], at: float, answer: str = ""
) -> None:
    step.undoable = True
    round_ = activity.round
    first = round_.player if round_.topic else step.table.after(round_.player)
    choose(step, activity, said, first, at, answer)


def choose(
    step: Step,
    activity: Activity,
    said: Sequence[Guess],
    first: str,
    start: float,
    answer: str = "",
) -> None:
    """Take the likeliest topic, say which was understood, and start the first turn.

    `answer` is the drawer's own, if it came in the same breath.
    """
    round_, chances = activity.round, defaultdict[str, float](float)
    for guess in said:
        chances[guess.text] += guess.chance * activity.topic_odds(guess.text)
    chances.pop("", None)
    round_.topic, *others = sorted(chances, key=lambda text: -chances[text])
    plausible = (text for text in others if chances[text] > PLAUSIBLE * sum(chances.values()))
    round_.other_topics = [text for text in plausible if activity.is_another_topic(text)]
    turns.give_turn(step, activity, first, start)
    if answer:
        round_.player = step.table.drew_last or step.table.seat_before(first)
        turns.open_with(step, activity, answer)
    step.out.append(activity.opening_line())
