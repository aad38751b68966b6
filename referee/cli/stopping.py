"""Being told to stop: by Ctrl-C, by the system, or by the terminal closing.

An exception from a signal handler comes at any instruction. A finaliser swallows it, and between
taking a lock and `try` it leaves the lock held, so that the clean-up waits for ever. A game is
therefore asked to stop, and ends between two steps. Only the waits before it are interrupted.
"""

import faulthandler
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

# Windows has no SIGHUP, and sends SIGBREAK when its console closes.
SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
PATIENCE_S = 30.0  # for a driver or a reader of the output that never answers


class StopSignals:
    def __init__(self) -> None:
        self.received = False
        self._stop: Callable[[], None] | None = None
        self._terminals = [descriptor for descriptor in (0, 1, 2) if os.isatty(descriptor)]

    @contextmanager
    def handled(self) -> Iterator["StopSignals"]:
        """Each acts as Ctrl-C does."""
        with ExitStack() as stack:
            for name in SIGNALS:
                number = getattr(signal, name, None)
                if number and signal.getsignal(number) != signal.SIG_IGN:  # as under `nohup`
                    stack.callback(signal.signal, number, signal.signal(number, self._receive))
            yield self

    def ask(self, stop: Callable[[], None] | None) -> None:
        """From now on, call this and raise nothing. It must only set a flag."""
        self._stop = stop
        if stop and self.received:
            stop()

    def _receive(self, *_: object) -> None:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in self._terminals:
            if not os.isatty(descriptor):  # it has closed, and every write would fail
                os.dup2(nowhere, descriptor)
        first, self.received = not self.received, True
        if first:  # this timer needs nothing of Python, which may be what is stuck
            faulthandler.dump_traceback_later(PATIENCE_S, file=nowhere, exit=True)
        if self._stop:
            self._stop()
        else:
            raise KeyboardInterrupt
