"""Changing the table's settings in play, and suggestions for a drawer who is stuck."""

import random
import re
from typing import Any

from msgspec.structs import replace

from referee.cards import deck
from referee.commands import questions
from referee.decide.candidates import meaning_of
from referee.events import Command
from referee.game.activity import Activity, MeaningKind
from referee.game.command import Order, Rule, command
from referee.game.state import Options
from referee.game.step import Step
from referee.terms import CardKey, Verb
from referee.words.numbers import spell_number
from referee.words.text import counted

STEP_S = 5.0  # by which "longer" and "shorter" change a turn
SHORTEST_S, LONGEST_S = 3, 600
SPELT_UP_TO = 180
SPAN = re.compile(r"(?P<half>half )?(?P<number>.+?)(?: (?:(?P<minutes>minutes?)|sec\w*)(?: .+)?)?")


def seconds_in(text: str) -> float | None:
    numbers = {" ".join(spell_number(str(one))): one for one in range(1, SPELT_UP_TO + 1)}
    numbers |= {"a": 1, "a full": 1, "a whole": 1}
    if not (span := SPAN.fullmatch(text)) or span["number"] not in numbers:
        return None
    seconds = numbers[span["number"]] * (60 if span["minutes"] else 1) / (2 if span["half"] else 1)
    return seconds if SHORTEST_S <= seconds <= LONGEST_S else None


@command(
    Verb.CLOCK,
    ("(set|change) the (clock|timer) to TEXT", "[turn] [the] (clock|timer) <text:on|off>"),
    ("set the clock to 20 seconds", "clock off"),
    Rule.AFTER_THE_GAME | Rule.COSTLY,
    {
        "turn_seconds": "A turn lasts {seconds}.",
        "clock_off": "The clock is off, except in Name Game.",
        "how_long": "How many seconds a turn?",
    },
)
def clock(step: Step, order: Order) -> None:
    """The text is a length of time, or else on, off, longer or shorter."""
    table, text, usual = step.table, order.command.text, Options().turn_seconds
    now = table.options.turn_seconds
    changes = {
        "off": 0.0,
        "on": now or usual,
        "longer": now and now + STEP_S,
        "shorter": max(min(now, STEP_S), now - STEP_S) or usual,
    }
    seconds = changes.get(text, seconds_in(text))
    if seconds is None:
        step.ask_for("how_long", Verb.CLOCK, "set the clock to")
        return
    _set(step, turn_seconds=seconds)
    step.say("turn_seconds" if seconds else "clock_off", seconds=counted(round(seconds), "second"))
    activity = deck.activity_of(table, table.round)
    if activity and activity.seconds == seconds:  # the turn begins again, on the new clock
        deck.restart_turn(step, activity.round)


@command(
    Verb.STRICTNESS,
    (
        "be <text:strict|lenient|normal>",
        "you('re| are) [being] [way|far|a bit] <text:too strict>",
        "(don't be|stop being) <text:so strict> [on us]",
    ),
    ("be strict",),
    Rule.AFTER_THE_GAME | Rule.COSTLY,
    {"strictness": "My rulings are now {level}."},
)
def strictness(step: Step, order: Order) -> None:
    level = "lenient" if order.command.text in ("too strict", "so strict") else order.command.text
    if level in ("strict", "lenient", "normal"):
        _set(step, strictness=level)
    step.say("strictness", level=step.table.options.strictness)


@command(
    Verb.MANNER,
    ("be <text:plain|lively>",),
    ("be plain",),
    Rule.AFTER_THE_GAME,
    {"now_plain": "Rulings only, from now on.", "now_lively": "With pleasure."},
)
def manner(step: Step, order: Order) -> None:
    _set(step, plain=order.command.text == "plain")
    step.say("now_plain" if step.table.options.plain else "now_lively")


@command(
    Verb.HINTS,
    ("hints <text:on|off>",),
    ("hints off",),
    Rule.AFTER_THE_GAME,
    {"hints_off": "No more hints during a round.", "hints_on": "Ask me anything."},
)
def hints(step: Step, order: Order) -> None:
    _set(step, no_hints=order.command.text == "off")
    step.say("hints_off" if step.table.options.no_hints else "hints_on")


@command(
    Verb.SUGGEST,
    ("suggest (one|something)|you (pick|choose)", "suggest a <card:category>"),
    ("suggest a category",),
    Rule.ASKS,
    {
        "suggestion": "How about {topic}?",
        "clue": "I know one that starts with {letter}.",
        "no_clue": "You're on your own there.",
    },
)
def suggest(step: Step, order: Order) -> None:
    """A topic that the referee knows well, or a clue in a round that has its topic."""
    table, key = step.table, order.command.card
    activity = deck.activity_of(table, table.round)
    chance = random.Random(f"{table.options.seed}/{table.drawn}/{table.now}")
    if activity and not activity.awaits_topic and not key:
        _give_a_clue(step, activity, chance)
        return
    if not key and deck.card(CardKey.ECHO).awaits_choice(table):
        key = CardKey.RHYME
    named = deck.card(key or CardKey.CATEGORIES).activity
    kind = type(activity) if activity and activity.awaits_topic else named
    played = [round_.topic for round_ in (table.round, table.last_round) if round_]
    if topics := [topic for topic in (kind.suggestions if kind else ()) if topic not in played]:
        topic, awaited = (
            chance.choice(topics),
            table.card and deck.card(table.card).awaits_choice(table),
        )
        if awaited:
            step.offer("suggestion", Command(Verb.CHOOSE, text=topic, card=table.card), topic=topic)
        else:
            step.say("suggestion", topic=topic)
    else:
        step.say("no_clue")


def _give_a_clue(step: Step, activity: Activity, chance: random.Random) -> None:
    if questions.withheld(step):
        return
    known = activity.examples if activity.chooses else ()
    free = [one for one in known if meaning_of(activity, one).kind is MeaningKind.LEGAL]
    step.say("clue" if free else "no_clue", letter=chance.choice(free or [" "])[0].upper())


def _set(step: Step, **changes: Any) -> None:
    step.table.options = replace(step.table.options, **changes)
