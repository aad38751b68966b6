"""Keep the laptop and its display awake. Nobody touches it during a game."""

import threading
from concurrent.futures import Future
from contextlib import suppress


class WakeLock:
    """Held by a thread of its own, since a desktop may take seconds to answer.

    The system drops it when the process ends, however that happens.
    """

    def __init__(self) -> None:
        self.held: Future[bool] = Future()
        self._released = threading.Event()
        threading.Thread(target=self._hold, daemon=True).start()

    def close(self) -> None:
        self._released.set()

    def _hold(self) -> None:
        with suppress(Exception):  # no desktop's failure is a reason to stop a game
            from wakepy import keep

            for mode in (keep.presenting, keep.running):  # the second lets the display go dark
                with mode(on_fail="pass") as lock:
                    if lock.active:
                        self.held.set_result(True)
                        self._released.wait()
                        return
        if not self.held.done():
            self.held.set_result(False)
