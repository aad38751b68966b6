"""From sound to scored guesses at what was said, and by whom."""
