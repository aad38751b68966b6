"""Sky High."""

from referee.cards.silent import ActionCard


class SkyHigh(ActionCard):
    title = "Sky High"
    icon = "M12 21V3M5 10l7-7 7 7"
    how = "Everyone reaches for the sky. The slowest takes a card."
    announcement = "Sky high! Tell me who was last."
