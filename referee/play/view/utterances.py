"""The last few things that were said, and what the referee took each for."""

from collections import deque
from typing import Any

from referee.events import Purpose, Span, Trace
from referee.game.state import Round, Table
from referee.play.view.spoilers import HIDDEN, hidden_round, is_secret, length_of, veil_speech
from referee.rules.cards import deck
from referee.words.text import plain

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
    purpose, player, said, open_ = trace.purpose, trace.speaker, trace.text, False
    if this_card and purpose in TURN_OR_TALK and (record := _correctable(table)):
        round_, turns = record
        if turn := turns.get(trace.span):
            purpose, (player, answer) = Purpose.TURN, turn
            said = said if plain(answer) in plain(said) else answer
        elif purpose is Purpose.TURN:
            purpose, player = Purpose.TALK, None
        open_ = bool(turn) or any(one.span == trace.span for one in round_.log)
    text = veil_speech(said, table)
    if (hidden := hidden_round(table)) and this_card:
        if is_secret(hidden):
            text = f"{HIDDEN} {length_of(said)}"
        elif any(one.span.start <= trace.span.start <= one.span.end for one in hidden.answers[:-1]):
            text = HIDDEN
    return {"at": trace.span.start, "text": text, "as": purpose, "player": player, "open": open_}


def _correctable(table: Table) -> tuple[Round, dict[Span, tuple[str | None, str]]] | None:
    """The round that runs or that a penalty has just ended, with who said what in its turns."""
    ending = (foul for foul in reversed(table.penalties) if foul.ended and foul.ends_round)
    card = None if table.round else next(ending, None)
    round_ = card.ended if card else table.round
    if not round_ or not deck.activity_of(table, round_):
        return None
    if card and round_ != table.last_round:
        return None
    gave_up = {card.span: (card.player, card.heard)} if card else {}
    return round_, gave_up | {one.span: (one.player, one.text) for one in round_.answers}
