"""A flood of orders, from a key that is held down or a program gone wrong."""

from collections import deque

from referee.events import Command, Line

REPEATS, WITHIN_S = 3, 5.0  # more often than this, nobody is asking because they did not hear


class Repeats:
    """Orders that changed nothing, such as `score`. One that changes the game is always taken."""

    def __init__(self) -> None:
        self._answered: deque[tuple[float, Command | Line]] = deque()

    def is_spent(self, order: Command | Line, now: float) -> bool:
        while self._answered and self._answered[0][0] < now - WITHIN_S:
            self._answered.popleft()
        return sum(one == order for _, one in self._answered) >= REPEATS

    def answered(self, order: Command | Line, now: float) -> None:
        self._answered.append((now, order))

    def clear(self) -> None:
        """The game has changed, and so may every answer."""
        self._answered.clear()
