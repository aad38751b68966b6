"""Games for the screen's tests: typed ones in this process, and the real program in its own."""

import http.client
import json
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

from referee.app.session import Session
from referee.events import Guess, Heard, Pass, Span
from referee.game.state import Options, Table
from referee.screen.relay import Relay

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_S = 45.0  # only a failing test waits this long
ZOE = "<b>Zoë</b>"


class TypedGame:
    def __init__(self, screen, players=("Ann", "Bob", "Cleo"), **options):
        self.screen, self.orders = screen, queue.SimpleQueue()
        self.session = Session(Table.set_for(Options(players=list(players), **options)), typed=True)
        self.relay = Relay(screen, self.session, self.orders.put, lambda: None, lambda: None)
        self.session.open()
        self.play()

    def play(self, *events, status="listening"):
        """Words take half a second, a second apart."""
        for event in events:
            if isinstance(event, str):
                at = self.session.table.now + 1
                event = Heard(Pass(Span(at, at + 0.5), (Guess(event, 1.0),)), typed=True)
            self.session.send(event)
            self.relay.refresh(status, self.session.table.now)
        self.relay.refresh(status, self.session.table.now)

    def next_order(self):
        return self.orders.get(timeout=PATIENCE_S)

    def obey(self):
        """Carries out the page's next order, and returns it."""
        self.play(order := self.next_order())
        return order

    @property
    def view(self):
        return self.screen.latest["view"][0]

    @property
    def published(self):
        """All that any tab could be sent."""
        return json.dumps(self.screen.latest).lower()


class Program:
    def __init__(self, *arguments, stdin=subprocess.DEVNULL, env=None, port=0):
        flags = "--json", "--no-browser", f"--port={port}"
        self.process = subprocess.Popen(
            [sys.executable, "-m", "referee", *arguments, *flags],
            stdin=stdin,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=env or os.environ,
        )
        self._events = queue.SimpleQueue()
        threading.Thread(target=self._follow, daemon=True).start()

    def expect(self, kind):
        while event := self._events.get(timeout=PATIENCE_S):
            if event["type"] == kind:
                return event
        raise AssertionError(f"the referee ended before any {kind!r}")

    def status(self):
        return self.process.wait(PATIENCE_S)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _follow(self):
        with self.process.stdout as lines:
            for line in lines:
                self._events.put(json.loads(line))
        self._events.put(None)


def request(screen, method="GET", path="/", body=None, **headers):
    """Always to the test's own server, whatever the headers claim."""
    connection = http.client.HTTPConnection("127.0.0.1", screen.port, timeout=PATIENCE_S)
    try:
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        reply = connection.getresponse()
        reply.text = reply.read().decode()
        return reply
    finally:
        connection.close()
