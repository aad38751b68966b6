"""The wins and the cards of the whole night."""

from collections import Counter
from typing import Any

from referee.game.state import Table
from referee.game.tally import Tally


def shown(tally: Tally, table: Table) -> dict[str, Any]:
    """Of the games that were played to their end, with the best player first."""
    names, games = tally.names, [*filter(None, tally.games.values())]
    wins, cards, winners = Counter[str](), Counter[str](), table.winners
    for game in games:
        wins.update(game.winners)
        cards.update(game.cards)
    players = [one for one in names if one in cards]
    players.sort(key=lambda one: (-wins[one], cards[one], names[one] not in winners))
    rows = [{"name": names[one], "wins": wins[one], "cards": cards[one]} for one in players]
    return {"games": len(games), "players": rows}
