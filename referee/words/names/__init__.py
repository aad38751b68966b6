"""Famous names and their parts."""
