"""The one clock that the screen shows."""

from typing import Any

from referee.cards import deck
from referee.cards.card import Card
from referee.game.phase import Phase
from referee.game.state import Master, Round, Table


def clock(table: Table, now: float) -> dict[str, Any] | None:
    """The countdown that matters most. The Question Master's is a trap, so it is not shown."""
    if (phase := table.phase) is Phase.OVER:
        return None
    at, doubt = now if phase.runs_clocks else table.now, table.doubt
    holders: list[tuple[Card, Master | Round | None]]
    holders = [(card, table.master(card.key)) for card in reversed(deck.masters())]
    holders += [(deck.card(table.round.card), table.round)] if table.round else []
    running = [
        (c.clock_label, one.clock) for c, one in holders if one and one.clock and c.clock_label
    ]
    if doubt and not phase.is_a_break and (phase.is_a_vote or not running):
        return {"label": "to decide", "left": max(0.0, doubt.until - now), "limit": None}
    for label, one in running:
        left = min(max(0.0, one.deadline - at), one.limit)
        return {"label": label, "left": left, "limit": one.limit}
    return None
