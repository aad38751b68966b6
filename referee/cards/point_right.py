"""Point Right."""

from referee.cards.silent import ActionCard


class PointRight(ActionCard):
    title = "Point Right"
    icon = "M3 12h18M14 5l7 7-7 7"
    how = "Everyone points right. The slowest takes a card."
    announcement = "Point right! Tell me who was last."
