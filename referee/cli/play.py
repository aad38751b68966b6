"""`referee play`: referee a live table."""

import gc
import random
import sys
import threading
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from referee import optional
from referee.app.live import Live
from referee.app.session import Session
from referee.app.typed import understand
from referee.cli import lobby, report
from referee.cli.arguments import SETUP_FLAGS
from referee.cli.choice import (
    UNNAMED,
    ChosenTable,
    as_it_stands,
    from_arguments,
    remember,
    saved_games,
)
from referee.cli.keys import Keys
from referee.cli.remembering import Remembering
from referee.cli.setup_page import SetupPage
from referee.cli.stopping import StopSignals
from referee.devices.microphone import Microphone, NoMicrophone
from referee.events import Command, Ruling
from referee.files import InputError
from referee.game.state import Options, Table
from referee.recognition import engines
from referee.recognition.transcriber import Transcriber
from referee.rules.warm_up import warm_up
from referee.screen import Screen
from referee.screen.relay import Relay, invite
from referee.speakers.voices import Voices
from referee.speech.playback import Playback
from referee.speech.voice import Voice
from referee.storage import journal, recorder
from referee.terms import Verb
from referee.words import encoder

T = TypeVar("T")
LOADING_S = 5.0  # is waited for on the way out: an exit in the midst of a native library aborts


@dataclass
class Game:
    """A table that is ready to play, new or as it was saved."""

    choice: ChosenTable
    table: Table
    saved: journal.Journal | None
    rulings: list[Ruling]

    @classmethod
    def of(cls, choice: ChosenTable) -> "Game":
        if choice.resume:
            saved = journal.Journal(choice.resume)
            table, rulings = saved.resume()
            return cls(choice, table, saved, rulings)
        choice.setup.seed = choice.setup.seed or random.randrange(1, 2**31)
        return cls(choice, Table.set_for(choice.setup.options), None, [])


def run(args: Namespace) -> int:
    if args.saved:
        print(*saved_games() or ["There is no unfinished game."], sep="\n")
        return 0
    if args.record and args.resume:
        raise InputError("--record needs a game from its start, so it cannot go with --resume")
    args.record = args.record and recorder.check_free(args.record)
    voice = Voice(name=args.voice)
    choice = from_arguments(args)
    game = Game.of(choice) if choice else None
    playback = Playback(voice)
    with StopSignals().handled() as signals, ExitStack() as stack:
        stack.callback(gc.unfreeze)  # or the sound libraries would report leaks at the exit
        stack.callback(playback.close)
        try:
            Microphone(args.device, playback).close()  # fail now, not after the questions
        except NoMicrophone as error:
            if not args.or_demo:
                raise
            return _demonstrate(args, error)
        for lost in optional.losses():
            report.complain(f"on this system there is {lost}")
        screen = stack.enter_context(closing(Screen(args.port)))
        loading = _meanwhile(lambda: _load_models(args, voice))
        stack.callback(wait, [loading], LOADING_S)
        game = game or Game.of(_ask(args, screen, playback, loading))
        voices, night = Voices.remembered([]), Remembering(game.table.names)
        night.rename(game.choice, voices)
        session = _session(game, night)
        stack.callback(session.release)
        voices.enrol_from_files(game.choice.setup.voices)
        _warm_up(game.table, waited_for=True)
        recognisers = loading.result()

        def devices(game: Game) -> tuple[Transcriber, Microphone, recorder.Recorder | None]:
            chosen, table = game.choice, game.table
            voices.recall(table.names)
            table.voices = [name for name in voices.names if name in table.names]
            transcriber = session.transcriber = Transcriber(
                recognisers, voices, session.expectation, True, table.now
            )
            microphone = stack.enter_context(closing(Microphone(chosen.device, playback)))
            if not game.saved:
                remember(chosen.setup)
            if not args.record:
                return transcriber, microphone, None
            path = recorder.next_free(args.record)
            return transcriber, microphone, recorder.Recorder(path, chosen.setup, voices, table.now)

        transcriber, microphone, taping = devices(game)
        live = Live(session, transcriber, microphone, playback, taping)
        live.attended = lambda: screen.watched.is_set() or _at_a_keyboard(args)
        signals.ask(live.stop)
        stack.callback(_save_at_last, live)
        relay = _attach_screen(live, screen, stack)
        if choice:
            invite(screen, args)
        _attach_terminal(live, args, screen.url, stack)
        _play(live, game, session.reopen if game.saved else session.open)
        while live.wants_new_table:
            live.microphone.close()
            if not (later := _ask_again(args, game.choice.device, screen, playback, live)):
                break
            game, game.table.now = later, max(later.table.now, live.transcriber.now)
            night.rename(game.choice, voices)
            live.listen_with(*devices(game))
            begin = partial(session.next_game, game.table, game.saved, game.rulings)
            _play(live, game, relay.come_back if game.choice.back else begin)
        if signals.received:
            playback.hush()
            if session.table.options.game == "full" and not session.table.winners:
                report.complain("stopped; `referee play --resume` carries on with this game")
    return 0


def _load_models(args: Namespace, voice: Voice) -> engines.Engines:
    if at_hand := voice.model:
        voice.make_ready()
    recognisers = engines.load(args.engine, args.model, args.second_model, wait=False)
    encoder.load()
    if not at_hand:  # last, so that a first start with no network fails in one line
        voice.make_ready()
    return recognisers


def _play(live: Live, game: Game, opening: Callable[[], None]) -> None:
    def begin() -> None:
        opening()
        if game.choice.roll_call:
            live.submit(Command(Verb.ROLL_CALL))

    live.run(begin)


def _at_a_keyboard(args: Namespace) -> bool:
    """A program that reads JSON may have been started from a terminal, and waits for the exit."""
    return not args.json and sys.stdin is not None and sys.stdin.isatty()


def _save_at_last(live: Live) -> None:
    if error := live.session.save_again():
        report.complain(f"the last moves of the game could not be saved ({error.strerror})")
    for cause in live.unsaved:
        report.complain(f"the end of the recording could not be saved ({cause})")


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


def _ask_again(
    args: Namespace, device: str | None, screen: Screen, playback: Playback, live: Live
) -> Game | None:
    """The set-up page, filled in with the table as it stands. None, if the night ends there."""
    playback.hush()
    answered = dict.fromkeys((*SETUP_FLAGS, "setup")) | {"device": device, "roll_call": False}
    table = live.session.table
    form, last = Namespace(**vars(args) | answered), as_it_stands(table)
    if not table.finished:  # so the way back to it is to resume it
        live.session.set_aside()
    if args.json:
        report.print_json({"type": "setup", "url": screen.url})
    while not live.stopped:
        with closing(SetupPage(screen, form, playback, last, table.finished)) as page:
            choice = None
            while not (live.stopped or choice):
                choice = page.poll()
        if choice and choice.back:
            return Game(choice, table, None, live.session.rulings)
        try:
            return Game.of(choice) if choice else None
        except InputError as error:  # another referee has taken that game meanwhile
            report.complain(error)
    return None


def _session(game: Game, night: Remembering) -> Session:
    saved = game.saved or journal.Journal()
    session = Session(game.table, journal=saved, learns=True, tally=night.tally)
    night.follow(session)
    session.rulings = game.rulings
    return session


def _attach_screen(live: Live, screen: Screen, stack: ExitStack) -> Relay:
    relay = Relay(screen, live.session, live.submit, live.stop, live.change_table)

    def refresh() -> None:
        relay.refresh(live.status, live.transcriber.now, live.level_db)

    live.on_refresh.append(refresh)
    stack.callback(refresh)  # the page keeps the last view when the program has gone
    return relay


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
        live.on_ready.append(lambda: report.print_json(ready, at=round(live.transcriber.now, 2)))
    else:
        from referee.cli.terminal import Terminal

        stack.enter_context(Terminal(live, keys, args.explain).showing())


def _demonstrate(args: Namespace, cause: NoMicrophone) -> int:
    from referee.cli import main

    report.complain(f"{cause}, so here is a bundled recording instead")
    model = ["--model", args.model] if args.model else []
    flags = [f"--{flag}" for flag in ("json", "explain") if getattr(args, flag)]
    return main(["demo", "--engine", args.engine, *model, *flags])
