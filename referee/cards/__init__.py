"""One file for each card, named after its `CardKey`; the deck; and the Moose Rules."""
