"""An offline voice referee for Moose Master. docs/fixtures.md describes this interface."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from referee.app.judging import Decision, Judge, Result
    from referee.files import InputError

# onnxruntime would report its use to its makers, and reads this only as it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__version__ = "0.1.0"
__all__ = ["Decision", "InputError", "Judge", "Result"]


def __getattr__(name: str) -> object:
    """The rules load on first use, so that `--help` and the child processes start quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("referee.app.judging"), name)
