"""Announcements as lines of output: JSON for tools, or a transcript for people."""

import json
import sys
from dataclasses import asdict
from typing import Any

from referee.app.judging import Decision
from referee.app.session import Announcement, Said, Subscriber
from referee.cards import deck
from referee.events import Drawn, Ruling, Score, Trace
from referee.words.text import printable as printable

MARKS = {"ok": "ok", "doubt": "doubt", "penalty": "PENALTY"}


def complain(problem: object) -> None:
    print(f"referee: {printable(problem)}", file=sys.stderr, flush=True)


def as_json(announcement: Announcement, explain: bool = False) -> dict[str, Any] | None:
    if isinstance(announcement, Trace) and explain:
        trace = announcement
        span = {"start": round(trace.span.start, 2), "end": round(trace.span.end, 2)}
        read = {"as": trace.purpose.value, "why": trace.why, "chance": round(trace.chance, 2)}
        return {"type": "heard", **span, "text": trace.text, "speaker": trace.speaker, **read}
    if isinstance(announcement, Ruling):
        return {"type": "ruling", **asdict(Decision.of(announcement))}
    if isinstance(announcement, Drawn):
        drawn = announcement
        return {
            "type": "card",
            "card": drawn.card,
            "player": drawn.player,
            "start": round(drawn.start, 2),
        }
    if isinstance(announcement, Said):
        return {"type": "say", "text": announcement.text}
    if isinstance(announcement, Score):
        score = announcement
        return {"type": "score", "cards": score.cards, "out": score.out, "winners": score.winners}
    return None


def as_text(announcement: Announcement, explain: bool = False) -> str | None:
    if isinstance(announcement, Trace) and explain:
        trace, purpose = announcement, announcement.purpose.replace("_", " ")
        said = f"{trace.speaker or '?'}: {trace.text or '(no words)'}"
        return printable(f"{trace.span.start:7.1f}  {'heard':8}{said} [{purpose}] {trace.why}")
    if isinstance(announcement, Ruling):
        ruling = announcement
        reason = f" ({ruling.reason.value.replace('_', ' ')})" if ruling.reason else ""
        what = f"{ruling.player or '?'}: {ruling.heard}".rstrip(": ")
        return printable(f"{ruling.span.start:7.1f}  {MARKS[ruling.verdict]:8}{what}{reason}")
    if isinstance(announcement, Drawn):
        drawn = announcement
        return printable(
            f"{drawn.start:7.1f}  {'card':8}{drawn.player}: {deck.card(drawn.card).title}"
        )
    if isinstance(announcement, Said):
        return f'{"":9}"{announcement.text}"'
    if isinstance(announcement, Score):
        cards = ", ".join(f"{name} {held}" for name, held in announcement.cards.items())
        return printable(f"{'':9}Cards: {cards}")
    return None


def print_json(event: dict[str, Any] | None, **more: Any) -> None:
    if event:
        print(json.dumps(event | more), flush=True)


def transcript(explain: bool = False) -> Subscriber:
    """Prints for people, who need not see the same score again at the end of a file."""
    last: Announcement | None = None

    def subscriber(announcement: Announcement) -> None:
        nonlocal last
        text = as_text(announcement, explain)
        if text and not (isinstance(announcement, Score) and announcement == last):
            print(text, flush=True)
            last = announcement

    return subscriber
