"""The web server: static files, a WebSocket of views, and orders by POST."""

import asyncio
import json
import logging
import secrets
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from referee.files import InputError
from referee.screen import LOOPBACK, Screen
from referee.screen.key import lasting_key

STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`: Windows may call a module text/plain, which a browser will not run.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
LARGEST_ORDER = 16 * 1024  # bytes
GOODBYE_S = 0.4  # for the tabs to take the last view
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# A broken request or connection is its sender's trouble, and must not print over the game.
LOG = logging.getLogger(__name__)
LOG.addHandler(logging.NullHandler())


class Tab:
    """It asks for each update when it has drawn the last, so a stalled tab has no backlog."""

    def __init__(self, screen: Screen, socket: web.WebSocketResponse) -> None:
        self.stirred, self.asking = asyncio.Event(), True
        self._screen, self._socket = screen, socket
        self._sent: dict[str, object] = {}

    async def feed(self) -> None:
        with suppress(ConnectionError):
            while not self._screen.closing:
                if self.asking and (news := self._news()):
                    self.asking = False
                    await self._socket.send_str(json.dumps(news))
                await self.stirred.wait()
                self.stirred.clear()
            await self._socket.send_str(json.dumps({**self._news(), "ended": {"data": True}}))
            await self._socket.close()

    def _news(self) -> dict[str, Any]:
        latest, sent, now = self._screen.latest, self._sent, time.monotonic()
        self._sent = dict(latest)
        return {
            channel: {"data": entry[0], "age": round(now - entry[1], 2)}
            for channel, entry in latest.items()
            if entry is not sent.get(channel)
        }


class Server:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._tabs: set[Tab] = set()
        self._closed = asyncio.Event()
        self._files = {path.name: path for path in STATIC.iterdir() if path.suffix in TYPES}
        port = "" if screen.port == 80 else f":{screen.port}"
        self._hosts = {f"{LOOPBACK}{port}", f"localhost{port}"}

    @cached_property
    def _key(self) -> str:
        return lasting_key()

    async def run(self) -> None:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            self._admit(request)
            return await handler(request)

        async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(HEADERS)

        app = web.Application(middlewares=[guard], client_max_size=LARGEST_ORDER)
        app.on_response_prepare.append(add_headers)
        app.router.add_get("/live", self._live)
        app.router.add_get("/{name:.*}", self._file)
        app.router.add_post("/key", self._give_key)
        app.router.add_post("/{name}", self._order)
        runner = web.AppRunner(app, access_log=None, logger=LOG, shutdown_timeout=GOODBYE_S)
        await runner.setup()
        await web.SockSite(runner, self._screen.socket).start()
        loop = asyncio.get_running_loop()

        def wake() -> None:
            if self._tabs or self._screen.closing:
                with suppress(RuntimeError):  # the loop has ended
                    loop.call_soon_threadsafe(self._stir)

        self._screen.wake = wake
        self._stir()
        await self._closed.wait()
        await asyncio.sleep(GOODBYE_S if self._tabs else 0)
        await runner.cleanup()

    def _stir(self) -> None:
        for tab in self._tabs:
            tab.stirred.set()
        if self._screen.closing:
            self._closed.set()

    def _admit(self, request: web.Request) -> None:
        """The Host stops a site that points its own name here; the Origin, one that calls here."""
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        if host not in self._hosts or origin not in (None, f"http://{host}"):
            raise web.HTTPForbidden(text="The table screen answers only its own page.")
        if request.method not in ("GET", "HEAD"):
            token, key = (request.headers.get(name, "") for name in ("X-Token", "X-Key"))
            if not (_same(token, self._screen.token) or (key and _same(key, self._key))):
                raise web.HTTPForbidden(
                    text="This tab can only watch. Open the whole address that the terminal shows."
                )

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"] or "index.html")
        if path is None:
            raise web.HTTPNotFound
        return web.Response(
            body=path.read_bytes(), content_type=TYPES[path.suffix], charset="utf-8"
        )

    async def _give_key(self, request: web.Request) -> web.Response:
        return web.json_response(self._key)

    async def _order(self, request: web.Request) -> web.Response:
        try:
            body = await request.read()
        except web.HTTPRequestEntityTooLarge as error:
            limit = f"an order may be at most {LARGEST_ORDER // 1024} kB"
            raise web.HTTPBadRequest(text=limit) from error
        handler = self._screen.handlers.get(request.match_info["name"])
        if handler is None:
            raise web.HTTPConflict(text="The referee is not ready for that.")
        try:
            reply = handler(body)
        except InputError as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        return web.Response(status=204) if reply is None else web.json_response(reply)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, max_msg_size=64, timeout=GOODBYE_S)
        await socket.prepare(request)
        self._tabs.add(tab := Tab(self._screen, socket))
        self._screen.watched.set()
        feeding = asyncio.create_task(tab.feed())
        try:
            async for _ in socket:
                tab.asking = True
                tab.stirred.set()
        finally:
            self._tabs.discard(tab)
            feeding.cancel()
        return socket


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def serve(screen: Screen) -> None:
    """Until the screen is closed."""
    # Windows' usual loop raises, and leaks the socket, when a tab drops its connection.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.get_loop().set_exception_handler(
            lambda _, trouble: LOG.error(trouble["message"], exc_info=trouble.get("exception"))
        )
        runner.run(Server(screen).run())
