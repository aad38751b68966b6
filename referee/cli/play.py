"""`referee play`: referee a live table."""

import gc
import random
import signal
import threading
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, closing
from typing import TypeVar

from referee.cli import lobby, report
from referee.cli.choice import UNNAMED, ChosenTable, from_arguments, remember
from referee.cli.keys import Keys
from referee.devices.microphone import Microphone, NoMicrophone
from referee.events import Command
from referee.files import InputError
from referee.hearing import engines
from referee.hearing.ear import Ear
from referee.hearing.speakers.voices import Voices
from referee.play.live import Live
from referee.play.relay import Relay, invite
from referee.play.session import Session
from referee.play.typed import understand
from referee.rules.table.state import Options, Table
from referee.rules.warm_up import warm_up
from referee.screen import Screen
from referee.speaking.playback import Playback
from referee.speaking.voice import Voice
from referee.stored import journal, recorder
from referee.terms import Verb

T = TypeVar("T")


def run(args: Namespace) -> int:
    if args.record and args.resume:
        raise InputError("--record needs a game from its start, so it cannot go with --resume")
    record_to = recorder.check_free(args.record) if args.record else None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    choice = from_arguments(args)
    playback = Playback(Voice())
    with ExitStack() as stack:
        stack.callback(playback.close)
        try:
            Microphone(args.device, playback).close()  # fail now, not after the questions
        except NoMicrophone as error:
            if not args.or_demo:
                raise
            return _demonstrate(args, error)
        screen = stack.enter_context(closing(Screen(args.port)))
        loading = _meanwhile(
            lambda: engines.load(args.engine, args.model, args.second_model, wait=False)
        )
        asked = choice is None
        choice = choice or _ask(args, screen, playback, loading)
        if not choice.resume:
            remember(choice.setup)
        session, voices = _session(choice)
        _warm_up(session.table, waited_for=True)
        recognisers = loading.result()
        ear = session.ear = Ear(recognisers, voices, session.expectation, True, session.table.now)
        microphone = stack.enter_context(closing(Microphone(choice.device, playback)))
        taping = recorder.Recorder(record_to, choice.setup, voices) if record_to else None
        live = Live(session, ear, microphone, playback, taping)
        _attach_screen(live, screen, stack)
        if not asked:
            invite(screen, args)
        _attach_terminal(live, args, screen.url, stack)
        if choice.roll_call:
            live.submit(Command(Verb.ROLL_CALL))
        try:
            live.run(session.reopen if choice.resume else session.open)
        except KeyboardInterrupt:
            playback.hush()
            if session.table.options.game == "full" and not session.table.winners:
                report.complain("stopped; `referee play --resume` carries on with this game")
    return 0


def _warm_up(table: Table, waited_for: bool = False) -> None:
    """The indexes last all night, so looking for garbage in them only slows the start."""
    gc.disable()
    try:
        warm_up(table, waited_for)
        gc.freeze()
    finally:
        gc.enable()


def _meanwhile(work: Callable[[], T]) -> Future[T]:
    """On a daemon thread, unlike an executor's, so that Ctrl-C need not wait for a download."""
    future: Future[T] = Future()

    def do() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=do, daemon=True).start()
    return future


def _ask(args: Namespace, screen: Screen, playback: Playback, loading: Future[T]) -> ChosenTable:
    """The models load and the word indexes are built while the names are typed."""

    def check() -> None:
        if loading.done():
            loading.result()

    warming = _meanwhile(lambda: _warm_up(Table.set_for(Options(players=UNNAMED))))
    choice = lobby.ask(args, screen, playback, check)
    screen.publish("view", {"phase": "waiting"})
    screen.publish("hearing", {"status": "loading", "level": 0})
    warming.result()
    return choice


def _session(choice: ChosenTable) -> tuple[Session, Voices]:
    if choice.resume:
        table, rulings = journal.restore(choice.resume)
    else:
        choice.setup.seed = choice.setup.seed or random.randrange(1, 2**31)
        table, rulings = Table.set_for(choice.setup.options), []
    voices = Voices.remembered(table.names)
    voices.enrol_from_files(choice.setup.voices)
    table.voices = voices.names
    session = Session(table, journal=journal.Journal(choice.resume), learns=True)
    session.rulings = rulings
    return session, voices


def _attach_screen(live: Live, screen: Screen, stack: ExitStack) -> None:
    relay = Relay(screen, live.session, live.submit, live.stop)

    def refresh() -> None:
        relay.refresh(live.status, live.ear.now, live.level_db)

    live.on_refresh.append(refresh)
    stack.callback(refresh)  # the page keeps the last view when the program has gone


def _attach_terminal(live: Live, args: Namespace, url: str, stack: ExitStack) -> None:
    session = live.session
    keys = Keys(
        on_line=lambda typed: live.submit(understand(typed, session.table.names)),
        on_pause=lambda: live.submit(Command(Verb.RESUME if session.table.paused else Verb.PAUSE)),
        on_quit=live.stop,
    )
    stack.enter_context(keys.listening())
    if args.json:
        session.subscribers.append(lambda one: report.print_json(report.as_json(one, args.explain)))
        ready = {"type": "ready", "url": url}
        live.on_ready.append(lambda: report.print_json(ready, at=round(live.ear.now, 2)))
    else:
        from referee.cli.terminal import Terminal

        stack.enter_context(Terminal(live, keys, args.explain).showing())


def _demonstrate(args: Namespace, cause: NoMicrophone) -> int:
    from referee.cli import main

    report.complain(f"{cause}, so here is a bundled recording instead")
    model = ["--model", args.model] if args.model else []
    flags = [f"--{flag}" for flag in ("json", "explain") if getattr(args, flag)]
    return main(["demo", "--engine", args.engine, *model, *flags])
