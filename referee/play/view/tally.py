"""The wins and the cards of the whole night."""

from collections import Counter
from typing import Any

from referee.play.session import Session


class Tally:
    """A player who is renamed keeps what they won under the old name."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._seated = set(session.table.names)
        self._now_called: list[dict[str, str]] = []  # for each earlier game, by its own names

    def follow(self) -> None:
        """After every announcement. One name in place of another is a renaming, or its undo."""
        seated, games = set(self._session.table.names), self._session.earlier_games
        gone, come, self._seated = self._seated - seated, seated - self._seated, seated
        if new_games := games[len(self._now_called) :]:
            self._now_called += [{name: name for name in game.table.names} for game in new_games]
        elif len(gone) == len(come) == 1:
            (old,), (new,) = gone, come
            for called in self._now_called:
                called |= {then: new for then, now in called.items() if now == old}

    def shown(self) -> dict[str, Any]:
        """Of the games that were played to their end, with the best player first."""
        self.follow()
        wins, cards, finished = Counter[str](), Counter[str](), 0
        for game, called in zip(self._session.games, [*self._now_called, {}], strict=True):
            finished += bool(game.table.winners)
            for name, held in game.table.cards.items() if game.table.winners else ():
                wins[called.get(name, name)] += name in game.table.winners
                cards[called.get(name, name)] += held
        winners = self._session.table.winners
        ranked = sorted(cards, key=lambda name: (-wins[name], cards[name], name not in winners))
        players = [{"name": name, "wins": wins[name], "cards": cards[name]} for name in ranked]
        return {"games": finished, "players": players}
