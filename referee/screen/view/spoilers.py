"""What no page may hold while a spoken round runs: remembering is the game."""

import re
from collections.abc import Iterable

from referee.cards import deck
from referee.game.state import Round, Table
from referee.words.text import counted

HIDDEN = "•••"


def hidden_round(table: Table) -> Round | None:
    """The spoken round that is running, or that will go on after a roll call."""
    return next(
        (one for one in (table.round, table.suspended) if deck.activity_of(table, one)), None
    )


def is_secret(round_: Round) -> bool:
    """Whether its latest answer gives the earlier ones away, as a story does."""
    activity = deck.card(round_.card).activity
    return activity is not None and activity.cumulative


def length_of(telling: str) -> str:
    """All that may be shown of a story."""
    return counted(len(telling.split()), "word")


def secrets(table: Table) -> list[str]:
    """The latest answer is no secret, for the table may have to vote on it. A story always is."""
    if not (round_ := hidden_round(table)):
        return []
    answers = [answer.text for answer in round_.answers]
    if not is_secret(round_):
        return answers[:-1]
    facts = table.doubt.foul.why.facts if table.doubt else {}
    return [*answers, facts.get("told", ""), facts.get("said", "")]


def veil(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        stem = r"\W+".join(map(re.escape, secret.removesuffix("s").split() or [secret]))
        text = re.sub(rf"(?i)(?<!\w){stem}(?:e?s)?(?!\w)", HIDDEN, text)
    return text


def veil_speech(text: str, table: Table) -> str:
    """During a story any speech may be a piece of it, however misheard."""
    if text and (round_ := hidden_round(table)) and is_secret(round_):
        return HIDDEN
    return veil(text, secrets(table))
