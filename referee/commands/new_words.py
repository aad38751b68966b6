"""An answer that the table allowed counts for the night, and for good only if it asks."""

from referee.events import Remember
from referee.game.command import Order, Rule, command
from referee.game.step import Step
from referee.terms import Verb


@command(
    Verb.KEEP_WORDS,
    ("(keep|save|remember) (our|the|tonight's) [new] words",),
    ("keep our words",),
    Rule.AFTER_THE_GAME,
    {
        "words_kept": "I'll know these next time: {words}.",
        "no_new_words": "You have allowed no new words tonight.",
    },
)
def keep_words(step: Step, order: Order) -> None:
    table = step.table
    table.kept = [*table.taught]
    step.say("words_kept" if table.kept else "no_new_words", words=_listed(table.kept))


@command(
    Verb.FORGET_WORDS,
    ("forget (our|the|tonight's) [new] words",),
    ("forget our words",),
    Rule.AFTER_THE_GAME,
    {"words_forgotten": "Forgotten: {words}."},
)
def forget_words(step: Step, order: Order) -> None:
    table = step.table
    step.say("words_forgotten" if table.taught else "no_new_words", words=_listed(table.taught))
    table.taught, table.kept = [], []


def _listed(words: list[Remember]) -> str:
    return ", ".join(
        f"{one.answer} for {one.category or 'Name Game'}" for one in dict.fromkeys(words)
    )
