"""A hint in the words that prime Whisper, and those words read back."""

from referee.events import Hint
from referee.words.text import plain

STORY_WORDS = 35  # of a long story, only the end fits in a prompt


def prompt(hint: Hint, second: bool) -> str:
    if hint.story is not None:
        return _story(hint.story[-STORY_WORDS:], second)
    if hint.rhymes_with:
        heading = f"Rhymes with {hint.rhymes_with}:"
        return heading if second else f"{heading} {', '.join(hint.examples)}."
    if hint.topic:
        return " ".join([f"{hint.topic.capitalize()}:", *(f"{one}," for one in hint.examples)])
    if hint.choosing:
        return f"The {hint.choosing} is"
    players = ", ".join(hint.players)
    if hint.calls:
        return f"Some calls: {', '.join(hint.calls)}. The players: {players}."
    # It must not begin like a command, or that command would be taken for the prompt read back.
    scene = f"A game of Moose Master, with {players} and the referee." if players else ""
    return f"{scene} The word is {hint.word}.".strip() if hint.word else scene


def parrots_story(hint: Hint, text: str) -> bool:
    """Whether a guess runs on into the prompt's task, and so says nothing of the speech."""
    if hint.story is None:
        return False
    said, story = plain(text), " ".join(hint.story)
    begun = said.endswith(" and add") and not story.endswith(" and")
    return begun or ("add a word" in said and "add a" not in story)


def _story(words: tuple[str, ...], second: bool) -> str:
    if not words:
        return "Say the first word of a story."
    if second:  # without their order, which a second pass must hear for itself
        return f"A story with the words {', '.join(sorted(set(words)))}:"
    # Worded as a task: given the bare story, Whisper skips the words that it knows.
    return f'Repeat "{" ".join(words)}" and add a word.'
