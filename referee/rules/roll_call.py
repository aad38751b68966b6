"""The roll call: each player talks for a while, so that the referee learns the voice."""

from referee.events import Enrol, Heard
from referee.rules import turns
from referee.rules.game import Game
from referee.rules.table import Round
from referee.rules.weights import TOO_LOUD_DB

CARD = "roll_call"
ENOUGH_S = 10.0  # of speech, which takes about 15 s to say
WEAK_DB = TOO_LOUD_DB + 4


def begin(game: Game, only: str | None) -> None:
    table = game.table
    waiting = [only] if only else table.present
    if not waiting:
        game.say("too_few")
        return
    if table.round and table.round.card != CARD:
        table.suspended, table.round.clock = table.round, None
    for master in table.masters.values():
        master.clock = None
    table.ask, table.paused = None, False
    table.round = Round(CARD, waiting[0], contestants=waiting)
    game.say("roll_call", player=waiting[0])


def hear(game: Game, round_: Round, heard: Heard) -> None:
    if heard.overlapped or not heard.text:
        return
    game.out.append(Enrol(round_.player, heard.span))
    round_.spoken_s += heard.span.end - heard.span.start
    if round_.spoken_s >= ENOUGH_S:
        if round_.player not in game.table.voices:
            game.table.voices.append(round_.player)
        weak = heard.snr_db is not None and heard.snr_db < WEAK_DB
        game.say("voice_weak" if weak else "voice_learnt", player=round_.player)
        call_next(game, round_)


def call_next(game: Game, round_: Round) -> None:
    present = game.table.present
    round_.contestants = [name for name in round_.contestants[1:] if name in present]
    if round_.contestants:
        round_.player, round_.spoken_s = round_.contestants[0], 0.0
        game.say("roll_call_next", player=round_.player)
    else:
        game.table.round, game.table.suspended = game.table.suspended, None
        if resumed := game.table.round:
            turns.give_turn(game, resumed, resumed.player, game.table.now)
        game.say("roll_call_over")
