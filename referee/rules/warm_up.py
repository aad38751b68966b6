"""Build the word indexes before the first turn, so that no ruling waits for them."""

from referee.events import Guess, Look, Span
from referee.rules import evidence, phrases
from referee.rules.activities import SPOKEN
from referee.rules.table import Round, Table

SAMPLE_TOPICS = {"categories": "animals", "rhyme": "moose"}


def warm_up(table: Table, waited_for: bool) -> None:
    """If the table is waiting, a full game's rhymes are left until a word is chosen."""
    options = table.options
    phrases.parse("nothing much", table.names)
    for card, activity in SPOKEN.items():
        if options.game == card or (
            options.game == "full" and not (waited_for and card == "rhyme")
        ):
            round_ = Round(card, table.drawer, options.topic or SAMPLE_TOPICS.get(card, ""))
            look = Look(Span(0, 1), (Guess("green goose", 0.5), Guess("spoon", 0.5)))
            evidence.weigh(activity(round_, options), [look])
