"""Slap Jack."""

from referee.cards.silent import ActionCard


class SlapJack(ActionCard):
    title = "Slap Jack"
    also = ("slapjack",)
    icon = "M2 21h20M12 2v14M7 11l5 5 5-5M3 15l2 2M21 15l-2 2"
    how = "Everyone slaps the table. The slowest takes a card."
    announcement = "Slap the table! Tell me who was last."
