"""Fouls that the table calls, and its answers to "who was it?"."""

from referee.events import Command, Reason
from referee.rules import appeals, moose_rules, roll_call
from referee.rules.activities import SPOKEN, silent
from referee.rules.cards import CARDS
from referee.rules.game import Game, line
from referee.rules.masters import copy_cat, moose, thumb
from referee.rules.table import Foul, Round

ALREADY_RULED_S = 10.0  # a call this soon after a banned word's penalty is about the same word
MASTER_OF = {
    "antlers": "moose",
    "thumb": "thumb",
    "copy": "copy_cat",
    "copied": "copy_cat",
    "no_copy": "copy_cat",
    "no_echo": "echo",
}


def penalty(game: Game, command: Command) -> None:
    _penalty(game, command.player)
    if command.other in game.table.present and not game.table.winners:
        _penalty(game, command.other)


def said(game: Game, command: Command) -> None:
    """A call of a banned word, which the referee may have ruled on already."""
    table, player = game.table, command.player
    if any(
        (foul.player, foul.reason) == (player, Reason.BANNED_WORD)
        and table.now - foul.span.end < ALREADY_RULED_S
        for foul in table.penalties[-1:]
    ) and not moose_rules.noticed_of(table, player):
        game.say("already_ruled", player=player)
    elif player is None or moose_rules.noticed_of(table, player) or _is_asked(game, player):
        _penalty(game, player)
    else:
        why = line("banned_word", word=command.text)
        _pin(game, Foul(player, Reason.CALLED, why, game.instant), player)


def named(game: Game, command: Command) -> None:
    """A player's name alone, in reply to "who?"."""
    ask, master = game.table.ask, game.table.master("moose")
    if ask and ask.kind == "antlers" and master and command.player:
        moose.antlers(game, master, command.player)
    elif ask or silent.awaits_loser(game.table):
        _penalty(game, command.player)
    else:
        game.say("pardon")


def nobody(game: Game, command: Command) -> None:
    ask = game.table.ask
    if ask and ask.kind == "antlers":  # so nothing saved the Moose Master
        appeals.reject(game, command)
    elif not ask and silent.awaits_loser(game.table):
        game.end_round()
    else:
        appeals.fine(game, command)


def was_last(game: Game, player: str) -> None:
    table = game.table
    thumbs = table.master("thumb")
    if thumbs and not silent.awaits_loser(table) and not _is_asked(game, player):
        thumb.last_thumb(game, thumbs, player)
    else:
        _penalty(game, player)


def won(game: Game, player: str) -> None:
    round_ = game.table.round
    if round_ and round_.card == "rock_paper_scissors":
        silent.won_a_throw(game, round_, player)
    else:
        game.say("no_match")


def about_a_master(game: Game, command: Command) -> None:
    table, verb, key = game.table, command.verb, MASTER_OF[command.verb]
    master = table.master(key)
    if master is None or (key in ("copy_cat", "echo") and master.partner is None):
        game.say("no_such_master", card=CARDS[key].title)
    elif verb == "antlers":
        moose.antlers(game, master, command.player or master.player)
    elif verb == "thumb":
        thumb.last_thumb(game, master, command.player)
    elif verb == "copy":
        copy_cat.cue(game, master)
    elif command.player not in (None, master.partner):
        game.say("not_the_partner", player=master.partner)
    else:
        master.clock = None
        if table.ask and table.ask.foul.discards == key:
            table.ask = None
        if verb == "copied":
            game.say("play_on")
        else:
            why = line(verb, word=master.word)
            game.penalise(Foul(master.partner, Reason.CALLED, why, game.instant, discards=key))


def _penalty(game: Game, player: str | None) -> None:
    table, round_, mimicked = game.table, game.table.round, game.table.master("copy_cat")
    # In a silent card, "penalty Bob" names its loser, whatever Bob let slip a while ago.
    silently = round_ is not None and round_.card not in (*SPOKEN, roll_call.CARD)
    noticed = None if silently and player else moose_rules.noticed_of(table, player)
    if table.ask and _is_asked(game, player):
        if table.ask.kind in ("antlers", "challenge"):
            appeals.reject(game, Command("reject"))
        else:
            foul, table.ask = table.ask.foul, None
            _pin(game, foul, player or foul.player)
    elif noticed:
        moose_rules.forget(table, noticed)
        noticed.why = line("confirmed", **noticed.why.facts)
        _pin(game, noticed, player or noticed.player)
    elif player is None:
        game.ask_for("nothing_noticed", "penalty", "penalty")
    elif mimicked and mimicked.clock and player == mimicked.partner:
        game.penalise(copy_cat.failure(mimicked, game.instant))
    elif silently:
        silent.lost(game, player)
    else:
        game.penalise(Foul(player, Reason.CALLED, line("called"), game.instant))
        if round_ and round_.card in SPOKEN:
            _after_a_call(game, round_, player)


def _after_a_call(game: Game, round_: Round, player: str) -> None:
    """The call may be about the turn, and so the round's end. Only the next answer will tell."""
    if player in (round_.player, *(answer.player for answer in round_.answers[-1:])):
        round_.clock, round_.called_at = None, game.table.now


def _is_asked(game: Game, player: str | None) -> bool:
    """Whether a penalty for this player answers the referee's open question."""
    ask = game.table.ask
    if ask is None:
        return False
    lost_track = ask.kind == "confirm" and ask.foul.ends_round
    return lost_track or ask.foul.player is None or player in (None, ask.foul.player)


def _pin(game: Game, foul: Foul, player: str | None) -> None:
    foul.player = player
    broke_a_rule = foul.why.key in ("banned_word", "first_name", "confirmed")
    if player is None:
        game.doubt("who", foul)
    elif broke_a_rule and moose_rules.is_moose_master(game.table, player):
        game.doubt("antlers", foul)
    else:
        game.penalise(foul)
