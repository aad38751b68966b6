"""Which category a topic means, and what belongs in it."""
