"""The table screen: a page on this machine that shows what is published and sends back orders.

It knows nothing of the game. The socket is opened at once, so the address is known, while the
server is imported and run on a thread of its own.
"""

import secrets
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from referee.files import InputError

LOOPBACK = "127.0.0.1"
FAREWELL_S = 2.0  # the longest that the program waits for its last view to go out
# It takes the body of a request, may return JSON, and refuses by raising `InputError`.
Handler = Callable[[bytes], object]


class Screen:
    """`handlers` are called on the server's thread, so they check an order and queue it."""

    def __init__(self, port: int) -> None:
        self.socket = _listen(port)
        self.port: int = self.socket.getsockname()[1]
        self.token = secrets.token_urlsafe(16)
        self.handlers: dict[str, Handler] = {}
        self.latest: dict[str, tuple[Any, float]] = {}  # of each channel, and when it came
        self.watched = threading.Event()  # some tab has connected
        self.closing = False
        self.wake: Callable[[], None] = lambda: None  # the server's, once it runs
        self._thread = threading.Thread(target=self._serve, name="screen", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        """The token is the fragment, which a browser sends to nobody."""
        return f"http://{LOOPBACK}:{self.port}/#{self.token}"

    def publish(self, channel: str, data: Any) -> None:
        """Never blocks: it replaces what no tab has taken yet. `data` must not change later."""
        self.latest = {**self.latest, channel: (data, time.monotonic())}
        self.wake()

    def close(self) -> None:
        self.closing = True
        self.wake()
        self._thread.join(FAREWELL_S)

    def _serve(self) -> None:
        from referee.screen.server import serve

        with self.socket:
            serve(self)


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"--port must be from 0 to 65535, not {port}")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:  # busy or forbidden, and any other will do
        return socket.create_server((LOOPBACK, 0))
