"""`referee play`: referee a live table."""

import random
import signal
from argparse import Namespace
from contextlib import ExitStack, closing

from referee import journal, recorder
from referee.cli import lobby, report
from referee.cli.keys import Keys, understand
from referee.events import Command
from referee.files import InputError
from referee.hearing import engines
from referee.hearing.ear import Ear
from referee.hearing.microphone import Microphone, NoMicrophone
from referee.hearing.voices import Voices
from referee.live import Live
from referee.rules.table import Table
from referee.rules.warm_up import warm_up
from referee.session import Session
from referee.speaking.playback import Playback
from referee.speaking.voice import Voice


def run(args: Namespace) -> int:
    if args.record and args.resume:
        raise InputError("--record needs a game from its start, so it cannot go with --resume")
    record_to = recorder.check_free(args.record) if args.record else None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    choice = lobby.from_arguments(args)
    playback = Playback(Voice())
    with ExitStack() as stack:
        stack.callback(playback.close)
        try:
            Microphone(args.device, playback).close()  # fail now, not after the questions
        except NoMicrophone as error:
            if not args.or_demo:
                raise
            return _demonstrate(args, error)
        recognisers = engines.load(args.engine, args.model, args.second_model, wait=False)
        choice = choice or lobby.ask(args)
        session, voices = _session(choice)
        warm_up(session.table)
        session.ear = Ear(recognisers, voices, session.referee.expectation, True, session.table.now)
        microphone = stack.enter_context(closing(Microphone(choice.device, playback)))
        taping = recorder.Recorder(record_to, choice.setup, voices) if record_to else None
        live = Live(session, session.ear, microphone, playback, taping)
        _attach_terminal(live, args, stack)
        if choice.roll_call:
            live.submit(Command("roll_call"))
        try:
            live.run(session.reopen if choice.resume else session.open)
        except KeyboardInterrupt:
            playback.hush()
            if session.table.options.game == "full" and not session.table.winners:
                report.complain("stopped; `referee play --resume` carries on with this game")
    return 0


def _session(choice: lobby.Choice) -> tuple[Session, Voices]:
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


def _attach_terminal(live: Live, args: Namespace, stack: ExitStack) -> None:
    session = live.session
    keys = Keys(
        on_line=lambda typed: live.submit(understand(typed, session.table.names)),
        on_pause=lambda: live.submit(Command("resume" if session.table.paused else "pause")),
        on_quit=live.stop,
    )
    stack.enter_context(keys.listening())
    if args.json:
        session.listeners.append(lambda one: report.print_json(report.as_json(one)))
        ready = {"type": "ready", "url": None}
        live.on_ready.append(lambda: report.print_json(ready, at=round(live.ear.now, 2)))
    else:
        from referee.cli.terminal import Terminal

        stack.enter_context(Terminal(live, keys).showing())


def _demonstrate(args: Namespace, cause: NoMicrophone) -> int:
    from referee.cli import main

    report.complain(f"{cause}, so here is a bundled recording instead")
    model = ["--model", args.model] if args.model else []
    return main(["demo", "--engine", args.engine, *model, *(["--json"] * args.json)])
