"""The last few things that were said, and what the referee took each for."""

from collections import deque
from typing import Any

from referee.events import Purpose, Span, Trace
from referee.play.view.spoilers import HIDDEN, hidden_round, is_secret, veil_speech
from referee.rules.cards import deck
from referee.rules.table.state import Table

KEPT = 4  # as many as fit beside the stage
TURN_OR_TALK = (Purpose.TURN, Purpose.PARTIAL, Purpose.TALK)


class Utterances:
    def __init__(self) -> None:
        self.overlapped: Span | None = None  # the latest speech over the referee's own voice
        self._traces: deque[tuple[Trace, int]] = deque(maxlen=KEPT)  # with the cards drawn by then

    def add(self, trace: Trace, table: Table) -> bool:
        """Returns whether it is new. Talk over the referee's lines is most likely their echo."""
        for place, (earlier, drawn) in enumerate(self._traces):
            # Typed answers take no time, so several can share an instant.
            typed = trace.span.start == trace.span.end
            if earlier.span == trace.span and not (typed and earlier.text != trace.text):
                self._traces[place] = trace, drawn
                return False
        own = trace.span == self.overlapped and trace.purpose is Purpose.TALK
        past = any(trace.span.start < earlier.span.start for earlier, _ in self._traces)
        if own or past or not trace.text:
            return False
        self._traces.append((trace, table.drawn))
        return True

    def shown(self, table: Table) -> list[dict[str, Any]]:
        """Oldest first."""
        return [_row(trace, table, drawn == table.drawn) for trace, drawn in self._traces]


def _row(trace: Trace, table: Table, this_card: bool) -> dict[str, Any]:
    """The round says which were turns, since an undo changes that without a new trace."""
    ending = (foul for foul in table.penalties[-1:] if foul.ended and foul.ends_round)
    card = None if table.round else next(ending, None)
    activity = deck.activity_of(table, card.ended if card else table.round)
    purpose, player, open_ = trace.purpose, trace.speaker, False
    text = veil_speech(trace.text, table)
    if activity and this_card and not activity.awaits_topic and purpose in TURN_OR_TALK:
        answers = activity.round.answers
        turns = {one.span: one.player for one in ([card] if card else [])} | {
            one.span: one.player for one in answers
        }
        open_, player = True, turns.get(trace.span, trace.speaker)
        if trace.span in turns:
            purpose = Purpose.TURN
        elif purpose is Purpose.TURN:
            purpose = Purpose.TALK
    if (hidden := hidden_round(table)) and this_card:
        earlier = hidden.answers if is_secret(hidden) else hidden.answers[:-1]
        if any(one.span.start <= trace.span.start <= one.span.end for one in earlier):
            text = HIDDEN
    return {"at": trace.span.start, "text": text, "as": purpose, "player": player, "open": open_}
