"""Build the word indexes before the first turn, so that no ruling waits for them."""

from referee.cards import deck
from referee.commands.parser import understanding
from referee.decide.tracker import Observation
from referee.events import Guess, Heard, Pass, Span
from referee.game.state import Round, Table


def warm_up(table: Table, waited_for: bool) -> None:
    """If the table is waiting, a full game's slow indexes are left until they are needed."""
    options = table.options
    understanding.typed("nothing much", table.names)
    for card in deck.every():
        if (activity := card.activity) and (
            options.game == card.key
            or (options.game == "full" and not (waited_for and activity.slow_to_index))
        ):
            round_ = Round(card.key, table.drawer, options.topic or activity.sample_topic)
            first = Pass(Span(0, 1), (Guess("green goose", 0.5), Guess("spoon", 0.5)))
            Observation(table, activity(round_, options), Heard(first)).branches()
