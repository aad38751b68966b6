"""The server's guards, and that no tab can hold up the game."""

import asyncio
import itertools
import json
import socket
import subprocess
from contextlib import closing

import aiohttp
import pytest
from screen_rig import PATIENCE_S, request

from referee.events import Command
from referee.files import InputError
from referee.screen import Screen, browser
from referee.terms import Verb

PAUSE = '{"verb": "pause"}'


def order(screen, body, path="/command", **headers):
    return request(screen, "POST", path, body, **{"X_Token": screen.token, **headers})


def test_it_listens_on_loopback_under_a_strict_policy(screen):
    assert screen.socket.getsockname()[0] == "127.0.0.1"
    page = request(screen)
    assert page.status == 200 and screen.token not in page.text
    assert "default-src 'none'" in page.getheader("Content-Security-Policy")


@pytest.mark.parametrize("path", ["/../server.py", "/%2e%2e/server.py", "/static", "/nothing.js"])
def test_only_the_page_is_served(screen, path):
    assert request(screen, path=path).status == 404


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"},
     {"Origin": "http://127.0.0.1:1"}],
)  # fmt: skip
def test_a_foreign_host_or_origin_is_refused(screen, game, headers):
    table = game()
    assert request(screen, **headers).status == 403
    assert request(screen, path="/live", **headers).status == 403
    assert order(screen, PAUSE, **headers).status == 403
    assert table.orders.empty()


def test_a_change_needs_this_runs_token(screen, game):
    table = game()
    with closing(Screen(0)) as other:
        for token in ("", "é", other.token):
            assert order(screen, PAUSE, X_Token=token).status == 403
    for path in ("/close", "/round"):
        assert request(screen, "POST", path).status == 403
    assert table.orders.empty()
    assert order(screen, PAUSE, Origin=f"http://127.0.0.1:{screen.port}").status == 204
    assert table.next_order() == Command(Verb.PAUSE)


def test_malformed_commands_never_reach_the_game(screen, game):
    table = game()
    commands = [[], {}, {"verb": 3}, {"verb": "dance"}, {"verb": "penalty", "player": "Nobody"},
                {"verb": "draw", "card": "joker"}, {"verb": "answer"}, {"verb": "ban", "text": "?"},
                {"verb": "ban", "text": "a\x1b"}, {"verb": "ban", "text": "\ud800"},
                {"verb": "answer", "text": "a" * 900}]  # fmt: skip
    for body in ["", "{", b"\xff", "[" * 9000, *map(json.dumps, commands)]:
        assert order(screen, body).status == 400, body
    for body in ["3", '""', '"dance a jig"']:
        assert order(screen, body, "/typed").status == 400, body
    assert table.orders.empty()


@pytest.mark.parametrize(
    "before", [[], ["referee categories fruit", "apple"], ["referee sky high"]]
)
def test_whatever_is_let_through_is_safe_to_obey(screen, game, before):
    details = {"player": (None, "Bob"), "text": ("", "moose"), "card": ("", "echo")}
    for verb, *rest in itertools.product(Verb, *details.values()):
        table = game()
        table.play(*before)
        try:
            command = {"verb": verb, **dict(zip(details, rest, strict=True))}
            screen.handlers["command"](json.dumps(command).encode())
        except InputError:
            continue
        assert table.obey().verb is verb


def test_a_stalled_tab_gets_only_the_latest_view(screen):
    async def watch():
        url = f"http://127.0.0.1:{screen.port}/live"
        async with aiohttp.ClientSession() as client:
            stalled, lively = await client.ws_connect(url), await client.ws_connect(url)
            for tab in (stalled, lively):
                await tab.receive_json()
            for number in range(1, 201):
                screen.publish("view", [number, "x" * 50_000])  # more than any buffer holds
                await lively.send_str("next")
                assert (await lively.receive_json())["view"]["data"][0] == number
            await stalled.send_str("next")
            assert (await stalled.receive_json())["view"]["data"][0] == 200

    screen.publish("view", [0])
    asyncio.run(asyncio.wait_for(watch(), PATIENCE_S))


def test_a_dropped_connection_prints_nothing(screen, caplog):
    """Windows raises this in one of the loop's own callbacks."""

    def drop():
        raise ConnectionResetError

    screen.handlers = {"drop": lambda _: asyncio.get_running_loop().call_soon(drop) and None}
    assert order(screen, "", "/drop").status == 204
    assert request(screen).status == 200
    assert [one.name for one in caplog.records] == ["referee.screen.server"]  # which is silent


def test_a_busy_port_is_no_failure():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        with closing(Screen(busy)) as screen:
            assert screen.port != busy and request(screen).status == 200


def test_no_browser_is_opened_without_a_display(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("it was started"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert not browser.open_page("about:blank")
