"""Which events reach the journal, and trying again when the disk would not take them."""

import msgspec
from msgspec.structs import replace

from referee.events import Command, Event, Heard, Hold, Output, Purpose, Ruling, Tick, Trace
from referee.game.state import Table
from referee.storage.journal import Journal
from referee.storage.unsaved import without_working_memory


class Autosave:
    def __init__(self, journal: Journal, table: Table) -> None:
        self._journal = journal
        self._earlier: list[Journal] = []  # of games that are over, until they are on disk
        self._quiet_until: Tick | None = None  # the latest time that passed unrecorded
        self._saved = _essence(table)

    def begin(self, table: Table) -> None:
        """The opening alone is not worth a file."""
        self._saved = _essence(table)

    def switch_to(self, journal: Journal) -> None:
        self._earlier.append(self._journal)
        self._journal, self._quiet_until = journal, None

    def keep(self, event: Event, out: list[Output], table: Table) -> None:
        """Raises OSError, and `flush` tries again."""
        decided = any(not isinstance(one, Trace) for one in out)
        if isinstance(event, Hold):
            self._journal.note(event)
            return
        if isinstance(event, Tick) and not decided:
            self._quiet_until = event
            return
        if isinstance(event, Command) and self._quiet_until:  # a key carries no time of its own
            self._journal.note(self._quiet_until)
        self._quiet_until = Tick(event.span.start) if isinstance(event, Heard) else None
        before, self._saved = self._saved, _essence(table)
        if decided or self._saved != before:
            if isinstance(event, Heard) and _is_talk(event, out):
                event = Tick(event.span.start)
            self._journal.note(event)
            self._journal.write([one for one in out if isinstance(one, Ruling)], table)

    def flush(self) -> None:
        """Raises OSError."""
        while self._earlier:
            self._earlier[0].flush()
            self._earlier.pop(0).release()
        self._journal.flush()

    def release(self) -> None:
        for journal in (*self._earlier, self._journal):
            journal.release()


def _is_talk(heard: Heard, out: list[Output]) -> bool:
    """Of talk, only the time is kept, even if a clock ran out or a doubt grew with it."""
    traces = (one for one in out if isinstance(one, Trace))
    own = [one for one in traces if heard.span.start <= one.span.start <= heard.span.end]
    return all(one.purpose is Purpose.TALK for one in own)


def _essence(table: Table) -> bytes:
    """The table without what changes all the time."""
    return msgspec.json.encode(without_working_memory(replace(table, now=0.0, loudness=[])))
