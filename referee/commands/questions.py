"""Questions on the round. With `no_hints`, those that would give a player an edge go unanswered."""

from referee.cards import deck
from referee.commands import reports
from referee.decide.candidates import meaning_of
from referee.game.activity import Activity, MeaningKind
from referee.game.command import Order, Rule, command
from referee.game.state import Table
from referee.game.step import Step
from referee.terms import CardKey, Verb
from referee.words.text import counted, listed


def latest(table: Table) -> Activity | None:
    """The spoken round that is running, or else the one that has just ended."""
    round_ = table.round or table.last_round
    return deck.activity_of(table, round_) if round_ and round_.card is table.card else None


def withheld(step: Step) -> bool:
    if secret := step.table.options.no_hints and step.table.round is not None:
        step.say("no_hints")
    return secret


@command(
    Verb.WHAT_TOPIC,
    ("what('s| is| was) the (category|topic|word)",),
    ("what's the topic",),
    Rule.AFTER_THE_GAME | Rule.ASKS,
    {
        "topic_is": "The {kind} is {topic}.",
        "topic_awaited": "{player} has yet to choose the {kind}.",
        "card_is": "The card is {card}.",
        "no_card": "No card has been drawn yet.",
    },
)
def what_topic(step: Step, order: Order) -> None:
    table, activity = step.table, latest(step.table)
    if activity and activity.awaits_topic:
        step.say("topic_awaited", player=activity.round.player, kind=activity.chooses)
    elif activity and activity.chooses:
        step.say("topic_is", kind=activity.chooses, topic=activity.round.topic)
    elif activity and activity.letter:
        step.say("letter_is", letter=activity.letter)
    elif not table.round and table.master(CardKey.ECHO):
        reports.masters.run(step, order)
    elif table.card:
        step.say("card_is", card=deck.card(table.card).title)
    else:
        step.say("no_card")


@command(
    Verb.LETTER,
    ("(what|which) letter [is it]|what('s| is) (the|my) letter",),
    ("what letter is it",),
    Rule.ASKS,
    {"letter_is": "The letter is {letter}.", "any_letter": "Any letter will do."},
)
def letter(step: Step, order: Order) -> None:
    activity = latest(step.table)
    if activity and activity.letter:
        step.say("letter_is", letter=activity.letter)
    elif activity and not activity.chooses:
        step.say("any_letter")
    else:
        what_topic.run(step, order)


@command(
    Verb.SO_FAR,
    ("what('s| has) been said [so far]",),
    ("what's been said",),
    Rule.AFTER_THE_GAME | Rule.ASKS,
    {
        "so_far": "So far: {answers}.",
        "no_answers": "No answer has been given yet.",
        "no_hints": "No hints at this table. Ask me after the round.",
    },
)
def so_far(step: Step, order: Order) -> None:
    activity = latest(step.table)
    if not activity or not activity.round.answers:
        step.say("no_answers")
    elif not withheld(step):
        answers = [answer.text for answer in activity.round.answers]
        step.say("so_far", answers=answers[-1] if activity.cumulative else listed(answers))


@command(
    Verb.LAST_ANSWER,
    ("what was the last (answer|word|name)", "what did PLAYER [just] say"),
    ("what was the last answer", "what did Bob say"),
    Rule.AFTER_THE_GAME | Rule.ASKS,
    {"last_answer": "{player} said {answer}.", "none_from": "I have no answer from {player}."},
)
def last_answer(step: Step, order: Order) -> None:
    activity, player = latest(step.table), order.command.player
    given = activity.round.answers if activity else []
    theirs = [answer for answer in given if player in (None, answer.player)]
    if not activity or not theirs:
        step.say("none_from" if player else "no_answers", player=player or "")
    elif not (activity.cumulative and withheld(step)):
        step.say("last_answer", player=theirs[-1].player, answer=theirs[-1].text)


@command(
    Verb.CHECK,
    ("has (anyone|anybody) said TEXT [yet]",),
    ("has anyone said kiwi",),
    Rule.AFTER_THE_GAME | Rule.ASKS | Rule.NEEDS_TEXT,
    {
        "would_count": "{answer} hasn't been said, and I would take it.",
        "would_be_a_foul": "{why}",
        "would_be_arguable": "{answer} hasn't been said. Whether it counts is the table's call.",
        "no_round": "No spoken round is being played.",
    },
)
def check(step: Step, order: Order) -> None:
    activity = latest(step.table)
    if not activity or activity.awaits_topic:
        step.say("no_round")
    elif not withheld(step):
        answer = activity.clean(order.command.text) or order.command.text
        meaning = meaning_of(activity, answer)
        if meaning.kind is MeaningKind.FOUL and meaning.why:
            step.say("would_be_a_foul", why=meaning.why)
        else:
            legal = meaning.kind is MeaningKind.LEGAL
            step.say("would_count" if legal else "would_be_arguable", answer=answer)


@command(
    Verb.TIME_LEFT,
    ("how (long|much time) is left|time left",),
    ("how much time is left",),
    Rule.ASKS,
    {"time_left": "{seconds} left, {player}.", "no_clock": "No clock is running."},
)
def time_left(step: Step, order: Order) -> None:
    table, round_ = step.table, step.table.round
    if round_ and round_.clock:
        seconds = max(1, round(round_.clock.deadline - table.now))
        step.say("time_left", seconds=counted(seconds, "second"), player=round_.player)
        return
    step.say("no_clock")
    if table.options.turn_seconds:
        step.say("turn_seconds", seconds=counted(round(table.options.turn_seconds), "second"))
