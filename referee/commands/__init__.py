"""The commands, a family to a file, each with its wordings beside what it does."""
