"""From words to a `Command`: by the set wordings, by the line model, and by the state of play."""
