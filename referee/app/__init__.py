"""A night's games, wired to the ear, the devices and the screen."""
