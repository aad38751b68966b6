"""The table has the last word: settling a doubt, challenge, overrule, and giving a card away."""

from referee.events import Command, Reason, Remember, Replay
from referee.rules import turns
from referee.rules.activities import SPOKEN
from referee.rules.game import Game, line
from referee.rules.table import Foul, Round

RECENT_S = 30.0  # an older penalty is not what "overrule" means while a doubt is open


def counts(game: Game, command: Command) -> None:
    """Of the answer in doubt, or else of the one that has just cost a card."""
    table = game.table
    if not table.ask and any(foul.ended and foul.heard for foul in table.penalties[-1:]):
        overrule(game, Command("overrule"))
    else:
        fine(game, command)


def fine(game: Game, command: Command) -> None:
    """The suspected foul was none."""
    ask, game.table.ask = game.table.ask, None
    round_ = game.table.round
    if ask is None:
        game.say("nothing_asked")
    elif ask.foul.ends_round and round_:
        foul = ask.foul
        if foul.player and any(answer.span == foul.span for answer in round_.answers):
            game.accept(foul.player, foul.heard, foul.span)
        if ask.kind != "retry":
            _remember(game, round_, foul)
        _reopen(game, round_)
    else:
        game.say("play_on")


def reject(game: Game, command: Command) -> None:
    """The answer in doubt, or else the last one, does not count."""
    ask = game.table.ask
    foul = ask.foul if ask else _last_answer(game)
    if foul is None or foul.player is None:
        game.say("nothing_asked")
        return
    game.table.ask = None
    if ask is None or ask.kind == "challenge":
        foul.reason = Reason.CALLED
    game.penalise(foul)


def challenge(game: Game, command: Command) -> None:
    if foul := _last_answer(game):
        game.doubt("challenge", foul)
    else:
        game.say("nothing_to_challenge")


def overrule(game: Game, command: Command) -> None:
    table = game.table
    held = [n for n, foul in enumerate(table.penalties) if command.player in (None, foul.holder)]
    recent = bool(held) and table.now - table.penalties[held[-1]].span.end < RECENT_S
    if table.ask and not command.player and (table.ask.kind == "challenge" or not recent):
        fine(game, command)
        return
    if not held:
        game.say("nothing_to_overrule")
        return
    foul = table.penalties.pop(held[-1])
    game.say("overruled", player=foul.holder)
    current = table.masters.get(foul.discards)
    if foul.discarded and (current is None or current.player == foul.stolen_by):
        foul.discarded.clock = None
        table.masters[foul.discards] = foul.discarded
        game.say("master_restored", player=foul.discarded.player)
    if foul.ended:
        _remember(game, foul.ended, foul)
        _take_up_again(game, foul)


def give(game: Game, command: Command) -> None:
    table = game.table
    if not table.penalties:
        game.say("nothing_to_give")
    elif command.player is None:
        game.ask_for("to_whom", "give", "give it to")
    else:
        foul = table.penalties[-1]
        foul.holder = command.player
        game.say("given", player=command.player)
        if not foul.ends_round and not table.winners:  # only the game's end had stopped it
            _take_up_again(game, foul)


def replay(game: Game, command: Command) -> None:
    table = game.table
    foul = table.ask.foul if table.ask else table.penalties[-1] if table.penalties else None
    spans = [s for s in (foul.earlier, foul.span) if s and s.end > s.start] if foul else []
    if spans:
        game.out.append(Replay(tuple(spans)))
    else:
        game.say("nothing_to_replay")


def _last_answer(game: Game) -> Foul | None:
    round_ = game.table.round
    if not round_ or not round_.answers or round_.answers[-1].player not in game.table.present:
        return None
    last, reason = round_.answers[-1], SPOKEN[round_.card].clashes
    why = line("rejected", answer=last.text)
    return Foul(last.player, reason, why, last.span, last.text, ends_round=True)


def _remember(game: Game, round_: Round, foul: Foul) -> None:
    if foul.reason is Reason.NOT_IN_CATEGORY:
        game.out.append(Remember(round_.topic, foul.heard))
    elif foul.reason is Reason.NOT_FULL_NAME and " " in foul.heard:
        game.out.append(Remember(None, foul.heard))


def _take_up_again(game: Game, foul: Foul) -> None:
    table, round_ = game.table, foul.ended
    if round_ and table.round is None and not table.over:
        table.round, table.last_round, foul.ended = round_, None, None
        round_.wins.clear()
        _reopen(game, round_)


def _reopen(game: Game, round_: Round) -> None:
    if round_.answers:
        round_.answers[-1].doubted = False
    round_.shaky = 0.0  # the table is about to be told whose turn it is
    turns.give_turn(game, round_, round_.player, game.table.now)
    if round_.card in SPOKEN:
        game.say("your_turn", player=round_.player)
