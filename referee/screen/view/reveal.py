"""A spoken round laid open once it is over, with its foul marked."""

from difflib import SequenceMatcher
from typing import Any

from referee.game.state import Answer, Table
from referee.screen.view.rulings import reason_given
from referee.screen.view.spoilers import is_secret


def reveal(table: Table) -> dict[str, Any] | None:
    """The round that has just ended, until the next card is drawn."""
    ended = table.last_round
    if table.round or not ended or not ended.answers or ended.card != table.card:
        return None
    foul = next((one for one in reversed(table.penalties) if one.ended == ended), None)
    answers = [{"player": one.player, "text": one.text, "mark": ""} for one in ended.answers]
    last = ended.answers[-1]
    botched = bool(foul and (foul.span, foul.heard) == (last.span, last.text))
    if foul and botched:
        answers[-1]["mark"] = "foul"
        earlier = [n for n, one in enumerate(ended.answers[:-1]) if one.span == foul.earlier]
        # Typed answers can share an instant, and then the reason tells which was meant.
        named = [n for n in earlier if answers[n]["text"] == foul.why.facts.get("answer")]
        for place in (named or earlier)[-1:]:
            answers[place]["mark"] = "earlier"
    story = None
    if is_secret(ended):
        told = ended.answers[:-1] if botched else ended.answers
        story = _story(told[-1].text if told else "", last if botched else None)
    return {
        "topic": ended.topic,
        "answers": [] if story else answers,
        "story": story,
        "foul": foul and {"player": foul.player, "reason": foul.reason, "why": reason_given(foul)},
        "replay": bool(foul and foul is table.penalties[-1] and foul.span.end > foul.span.start),
    }


def _story(story: str, botched: Answer | None) -> list[dict[str, Any]]:
    """The story and the telling that went wrong, word by word, with their differences marked."""
    told, said = story.split(), botched.text.split() if botched else []
    if not botched:
        return [{"player": None, "words": [{"text": word, "mark": ""} for word in told]}]
    same = SequenceMatcher(None, told, said, autojunk=False).get_matching_blocks()
    kept = {n for block in same for n in range(block.a, block.a + block.size)}
    right = {n for block in same for n in range(block.b, block.b + block.size)}
    right.add(len(said) - 1)  # the last word was the player's own to choose
    versions = [(None, told, kept, "earlier"), (botched.player, said, right, "foul")]
    return [
        {
            "player": player,
            "words": [{"text": w, "mark": "" if n in good else mark} for n, w in enumerate(words)],
        }
        for player, words, good, mark in versions
        if words
    ]
