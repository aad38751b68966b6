"""The state of a game, and the few ways in which anything may change it."""
