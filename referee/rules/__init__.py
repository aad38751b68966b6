"""The rules of the game. No I/O, clock or thread: events go in and events come out."""
