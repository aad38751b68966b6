"""Carry out a command. `phrases` turns speech into these verbs."""

from collections.abc import Callable, Sequence

from referee.events import Command, Enrol, Guess
from referee.rules import (
    appeals,
    calls,
    cards,
    clocks,
    moose_rules,
    reports,
    roll_call,
    seating,
    turns,
)
from referee.rules.activities import SPOKEN
from referee.rules.game import Game
from referee.rules.table import MooseRule
from referee.words.text import plain

AFTER_THE_GAME = {"overrule", "counts", "give", "score", "story", "replay", "help", "forget"}
NOT_FOR_THE_OUT = {"penalty", "said", "named", "give"}
NOT_FOR_THE_ABSENT = {
    *("draw", "next", "drawer", "roll_call"),
    *("antlers", "thumb", "last", "won", "no_copy", "no_echo"),
}


def carry_out(game: Game, command: Command, said: Sequence[Guess] = ()) -> None:
    """`said` holds every hearing of the command's own words, such as a topic."""
    table, verb, player = game.table, command.verb, command.player
    if unknown := [name for name in (player, command.other) if name and name not in table.names]:
        game.say("no_such_player", player=unknown[0])
    elif table.winners and verb not in AFTER_THE_GAME:
        game.say("game_is_over")
    elif player in table.out and verb in NOT_FOR_THE_OUT | NOT_FOR_THE_ABSENT:
        game.say("is_out", player=player)
    elif player and player not in table.present and verb in NOT_FOR_THE_ABSENT:
        game.say("is_away", player=player)
    elif verb == "draw":
        cards.announce(game, command, said)
    elif verb in ("topic", "choose"):
        cards.choose(game, command, said)
    elif verb in ABOUT_A_PLAYER and player:
        ABOUT_A_PLAYER[verb](game, player)
    elif verb in ORDERS:
        ORDERS[verb](game, command)
    else:
        game.say("pardon")


def _is_next(game: Game, player: str) -> None:
    round_ = game.table.round
    if round_ and round_.card in SPOKEN:
        round_.shaky = 0.0
        if game.table.ask and game.table.ask.foul.ends_round:
            game.table.ask = None
        turns.give_turn(game, round_, player, game.table.now)
        game.say("your_turn", player=round_.player)
    else:
        _draws_next(game, player)


def _draws_next(game: Game, player: str) -> None:
    game.table.drew_last = game.table.seat_before(player)
    game.say("draws_next", player=player)


def _pause(game: Game, command: Command) -> None:
    game.table.paused = True
    game.say("paused")


def _resume(game: Game, command: Command) -> None:
    table = game.table
    table.paused = False
    if table.ask and table.frozen:
        table.ask = None
    if not table.round or table.round.card not in SPOKEN:
        game.say("play_on")
    clocks.carry_on(game)


def _skip(game: Game, command: Command) -> None:
    round_ = game.table.round
    if round_ and round_.card == roll_call.CARD:
        roll_call.call_next(game, round_)
    elif round_:
        game.end_round()
    else:
        reports.who_is_next(game)


def _change_rule(game: Game, command: Command) -> None:
    new, _, old = command.text.partition(" instead of ")
    ask = game.table.ask
    if not plain(new):
        game.say("pardon")
    elif command.verb != "allow":
        moose_rules.add(game, MooseRule(new.strip(), heard=command.verb == "ban"), old)
    elif ask and ask.foul.ends_round and plain(ask.foul.heard) == plain(new):  # "allow tomato"
        appeals.counts(game, command)
    else:
        moose_rules.drop(game, command.text)


def _forget(game: Game, command: Command) -> None:
    game.table.voices = []
    game.out.append(Enrol(None, game.instant))
    game.say("voices_forgotten")


def _game_over(game: Game, command: Command) -> None:
    game.table.over = True


ABOUT_A_PLAYER: dict[str, Callable[[Game, str], None]] = {
    "next": _is_next,
    "drawer": _draws_next,
    "away": seating.away,
    "back": seating.back,
    "leave": seating.leave,
    "more_time": seating.more_time,
    "usual_time": seating.usual_time,
    "last": calls.was_last,
    "won": calls.won,
}
ORDERS: dict[str, Callable[[Game, Command], None]] = {
    "penalty": calls.penalty,
    "said": calls.said,
    "named": calls.named,
    "nobody": calls.nobody,
    **dict.fromkeys(calls.MASTER_OF, calls.about_a_master),
    "counts": appeals.counts,
    "fine": appeals.fine,
    "reject": appeals.reject,
    "challenge": appeals.challenge,
    "overrule": appeals.overrule,
    "give": appeals.give,
    "replay": appeals.replay,
    "join": seating.join,
    "reseat": seating.reseat,
    "swap": seating.swap,
    **dict.fromkeys(("ban", "allow", "rule"), _change_rule),
    "rules": reports.rules,
    "score": reports.score,
    "story": reports.story,
    "help": reports.explain,
    "whose_turn": lambda game, command: reports.who_is_next(game),
    "pause": _pause,
    "resume": _resume,
    "skip": _skip,
    "roll_call": lambda game, command: roll_call.begin(game, command.player),
    "forget": _forget,
    "game_over": _game_over,
}
