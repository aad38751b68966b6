"""A night's games, from the transcriber through the rules to the voice and the disk."""
