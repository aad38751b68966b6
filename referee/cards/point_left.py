"""Point Left."""

from referee.cards.silent import ActionCard


class PointLeft(ActionCard):
    title = "Point Left"
    icon = "M21 12H3M10 5l-7 7 7 7"
    how = "Everyone points left. The slowest takes a card."
    announcement = "Point left! Tell me who was last."
