"""Listeners read the table and offer readings of an utterance. They change nothing."""
