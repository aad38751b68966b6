"""The table has the last word: calling a foul, settling a doubt, challenge and overrule."""

from referee.events import Command, Reason, Remember, Replay
from referee.rules import moose_rules, turns
from referee.rules.activities import SPOKEN, silent
from referee.rules.game import Game, line
from referee.rules.masters import moose
from referee.rules.table import Foul, Round

NOTICED_S = 20.0  # how long a held-back foul may still be called


def penalty(game: Game, command: Command) -> None:
    table, player, round_ = game.table, command.player, game.table.round
    noticed = table.noticed
    if noticed and table.now - noticed.span.end < NOTICED_S and _may_be(noticed, player):
        table.noticed, noticed.why = None, line("confirmed", **noticed.why.facts)
        _pin(game, noticed, player or noticed.player)
    elif table.ask and (
        _may_be(table.ask.foul, player)
        or table.ask.kind == "confirm"
        and (table.ask.foul.ends_round)
    ):
        ask, table.ask = table.ask, None
        if ask.kind == "antlers":
            game.penalise(ask.foul)
        else:
            _pin(game, ask.foul, player or ask.foul.player)
    elif player is None:
        game.say("nothing_noticed")
    elif round_ and round_.card not in SPOKEN:
        silent.lost(game, player)
    else:
        game.penalise(Foul(player, Reason.CALLED, line("called"), game.instant))
        if round_:  # the table may think the round over, so the clock waits for an answer
            round_.clock = None


def named(game: Game, command: Command) -> None:
    """A player's name, in reply to "who?"."""
    ask, master = game.table.ask, game.table.master("moose")
    if ask and ask.kind == "antlers" and master and command.player:
        moose.antlers(game, master, command.player)
    elif ask:
        penalty(game, command)


def counts(game: Game, command: Command) -> None:
    ask, game.table.ask = game.table.ask, None
    round_ = game.table.round
    if ask is None:
        game.say("nothing_asked")
        return
    foul = ask.foul
    if foul.ends_round and round_:
        if (
            foul.player
            and foul.heard
            and foul.reason is not Reason.NOT_FULL_NAME
            or (foul.player and ask.kind == "challenge")
        ):
            game.accept(foul.player, foul.heard, foul.span)
        if ask.kind != "retry":
            _remember(game, round_, foul)
        _reopen(game, round_)
    else:
        game.say("play_on")


def reject(game: Game, command: Command) -> None:
    """ "It doesn't count": of the answer in doubt, or else of the last one."""
    foul = game.table.ask.foul if game.table.ask else _last_answer(game)
    if foul is None or foul.player is None:
        game.say("nothing_asked")
        return
    game.table.ask = None
    game.penalise(foul)


def challenge(game: Game, command: Command) -> None:
    if foul := _last_answer(game):
        game.doubt("challenge", foul)
    else:
        game.say("nothing_to_challenge")


def overrule(game: Game, command: Command) -> None:
    table = game.table
    if not table.penalties:
        game.say("nothing_to_overrule")
        return
    foul = table.penalties.pop()
    game.say("overruled", player=foul.holder)
    current = table.masters.get(foul.discards)
    if foul.discarded and (current is None or current.player == foul.stolen_by):
        foul.discarded.clock = None
        table.masters[foul.discards] = foul.discarded
    if foul.ended and table.round is None:
        table.round, table.last_round, table.over = foul.ended, None, False
        _remember(game, foul.ended, foul)
        _reopen(game, foul.ended)


def give(game: Game, command: Command) -> None:
    if game.table.penalties:
        game.table.penalties[-1].holder = command.player
        game.say("given", player=command.player)
    else:
        game.say("nothing_to_give")


def replay(game: Game, command: Command) -> None:
    table = game.table
    foul = table.ask.foul if table.ask else table.penalties[-1] if table.penalties else None
    spans = [s for s in (foul.earlier, foul.span) if s and s.end > s.start] if foul else []
    if spans:
        game.out.append(Replay(tuple(spans)))
    else:
        game.say("nothing_to_replay")


def _may_be(foul: Foul, player: str | None) -> bool:
    return foul.player is None or player in (None, foul.player)


def _pin(game: Game, foul: Foul, player: str | None) -> None:
    foul.player = player
    if player is None:
        game.doubt("who", foul)
    elif foul.reason is Reason.BANNED_WORD and moose_rules.is_moose_master(game.table, player):
        game.doubt("antlers", foul)
    else:
        game.penalise(foul)


def _last_answer(game: Game) -> Foul | None:
    round_ = game.table.round
    if not round_ or not round_.answers:
        return None
    last, reason = round_.answers[-1], SPOKEN[round_.card].clashes
    why = line("rejected", answer=last.text)
    return Foul(last.player, reason, why, last.span, last.text, ends_round=True)


def _remember(game: Game, round_: Round, foul: Foul) -> None:
    if foul.reason is Reason.NOT_IN_CATEGORY:
        game.out.append(Remember(round_.topic, foul.heard))
    elif foul.reason is Reason.NOT_FULL_NAME and " " in foul.heard:
        game.out.append(Remember(None, foul.heard))


def _reopen(game: Game, round_: Round) -> None:
    if round_.answers:
        round_.answers[-1].doubted = False
    round_.shaky = 0.0  # the table is about to be told whose turn it is
    turns.give_turn(game, round_, round_.player, game.table.now)
    if round_.card in SPOKEN:
        game.say("your_turn", player=round_.player)
