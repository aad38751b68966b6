"""What the spoken activities share: turns, topics and their clocks."""
