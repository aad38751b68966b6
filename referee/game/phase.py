"""The phases of a game. It is in exactly one, which `Table.phase` works out.

An earlier phase here covers a later one and changes nothing beneath it, so whatever a pause
interrupts is still there when it ends.
"""

from enum import Enum, auto


class Phase(Enum):
    OVER = auto()
    PAUSED = auto()
    WAITING = auto()  # for a second player
    CHALLENGE = auto()  # the table is voting on an answer
    ARGUABLE = auto()  # an answer counts unless it is challenged
    PLAYING = auto()  # a round, or between cards

    @property
    def runs_clocks(self) -> bool:
        return self is Phase.PLAYING

    @property
    def takes_turns(self) -> bool:
        return self in (Phase.PLAYING, Phase.ARGUABLE)

    @property
    def is_a_vote(self) -> bool:
        return self in (Phase.CHALLENGE, Phase.ARGUABLE)

    @property
    def is_a_break(self) -> bool:
        """A question to the table keeps the time that it had left."""
        return self in (Phase.PAUSED, Phase.WAITING)
