"""How words sound: pronunciation, likeness and rhyme."""
