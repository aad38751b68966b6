"""What is held in memory during play, and never written to disk."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from referee.events import Heard, Line, Pass, Span
from referee.game.state import Master, Round, Table

# Wherever one of these is saved, the fields named here go back to their defaults.
WORKING_MEMORY: dict[type[Struct], tuple[str, ...]] = {
    Heard: ("like_earlier", "like_players"),  # they can tell voices apart
    Table: ("last_talk", "unfinished_command", "prompt_at", "command_before", "night"),  # of talk
    Round: ("log", "hypotheses", "waits_until", "quiet_at"),  # they hold the words of table talk
    Master: ("cues", "weak"),
}
LEAVES = (str, float, int, type(None), Span, Pass, Line)  # nothing of the above is inside these


def without_working_memory(value: Any) -> Any:
    """A copy, at any depth."""
    if isinstance(value, LEAVES):
        return value
    if isinstance(value, Struct):
        blank = _blank_fields(type(value))
        kept = (name for name in value.__struct_fields__ if name not in blank)
        inner = {name: without_working_memory(getattr(value, name)) for name in kept}
        return replace(value, **inner, **blank)
    if isinstance(value, dict):
        return {key: without_working_memory(one) for key, one in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(without_working_memory, value))
    return value


@cache
def _blank_fields(kind: type[Struct]) -> dict[str, Any]:
    return {
        field.name: field.default_factory() if field.default is msgspec.NODEFAULT else field.default
        for field in fields(kind)
        if field.name in WORKING_MEMORY.get(kind, ())
    }
