"""What was said, and what the referee took each line for."""

from typing import Any

from referee.events import Purpose, Span, Trace
from referee.game.state import Table, Utterance
from referee.rounds.replay import Record
from referee.screen.view.spoilers import HIDDEN, hidden_round, is_secret, length_of, veil_speech
from referee.words.text import plain

SHOWN = 4  # as many as fit beside the stage
TURN_OR_TALK = (Purpose.TURN, Purpose.PARTIAL, Purpose.TALK)


class Utterances:
    """The last few. The round has the last word on each, since an undo leaves no trace."""

    def __init__(self) -> None:
        self.overlapped: Span | None = None  # the latest speech over the referee's own voice
        self._traces: list[tuple[Trace, int]] = []  # with the cards drawn by then

    def add(self, trace: Trace, table: Table) -> bool:
        """Returns whether it is new. Talk over the referee's lines is most likely their echo."""
        for place, (earlier, drawn) in enumerate(self._traces):
            if earlier.span == trace.span:
                self._traces[place] = trace, drawn
                return False
        if not trace.text or (trace.span == self.overlapped and trace.purpose is Purpose.TALK):
            return False
        traces = sorted([*self._traces, (trace, table.drawn)], key=lambda one: one[0].span.start)
        self._traces = traces[-SHOWN:]
        return (trace, table.drawn) in self._traces

    def shown(
        self, table: Table, record: Record | None, just_ruled: Span | None
    ) -> list[dict[str, Any]]:
        """Oldest first, with no spoilers."""
        hiding, rows = hidden_round(table), []
        said = {one.span: _line(record, one) for one in record.said} if record else {}
        earlier = [one.span for one in hiding.answers[:-1]] if hiding else []
        for trace, drawn in self._traces:
            at, this_card = trace.span.start, drawn == table.drawn
            row: dict[str, Any] = {"at": at, "text": trace.text, "open": False}
            row |= {"as": trace.purpose, "player": trace.speaker}
            if this_card and record and trace.purpose in TURN_OR_TALK:
                row |= said.get(trace.span) or {"as": Purpose.TALK}
                if trace.purpose is not Purpose.TURN and not row["player"]:
                    row |= {"as": trace.purpose, "player": trace.speaker}
            if this_card and hiding and is_secret(hiding):
                row["text"] = f"{HIDDEN} {length_of(row['text'])}"
            elif trace.span != just_ruled:
                secret = this_card and any(one.start <= at <= one.end for one in earlier)
                row["text"] = HIDDEN if secret else veil_speech(row["text"], table)
            rows.append(row | {"hidden": HIDDEN in row["text"]})
        return rows


def whole_round(record: Record | None) -> list[dict[str, Any]]:
    """Every line that can be corrected, in full. A tab gets these only by asking."""
    return [_line(record, one) for one in record.said if one.text] if record else []


def _line(record: Record, said: Utterance) -> dict[str, Any]:
    """The answer stands in for the recogniser's first guess, if it came from another."""
    answers = (one.text for one in record.activity.round.answers if one.number == said.number)
    answer, typed = next(answers, ""), said.heard and said.heard.typed
    return {
        "at": said.span.start,
        "text": said.text if typed or plain(answer) in plain(said.text) else answer,
        "as": Purpose.TURN if said.player else Purpose.TALK,
        "player": said.player,
        "open": True,
    }
