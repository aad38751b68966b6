"""Carry out a command. `phrases` turns speech into these verbs."""

from collections.abc import Callable, Sequence

from referee.events import Command, Enrol, Guess
from referee.rules import appeals, cards, moose_rules, roll_call, seating, topics, turns
from referee.rules.activities import SPOKEN, silent
from referee.rules.cards import CARDS
from referee.rules.game import Game
from referee.rules.masters import copy_cat, moose, thumb
from referee.rules.table import MooseRule

AFTER_THE_GAME = {"overrule", "give", "score", "replay", "help", "forget"}


def carry_out(game: Game, command: Command, said: Sequence[Guess] = ()) -> None:
    """`said` holds every hearing of the command's own words, such as a topic."""
    table, verb = game.table, command.verb
    if unknown := [n for n in (command.player, command.other) if n and n not in table.names]:
        game.say("no_such_player", player=unknown[0])
    elif table.winners and verb not in AFTER_THE_GAME:
        game.say("game_is_over")
    elif verb == "draw":
        _draw(game, command, said)
    elif verb in ABOUT_A_PLAYER and command.player:
        ABOUT_A_PLAYER[verb](game, command.player)
    elif verb in ORDERS and (command.player or verb != "give"):
        ORDERS[verb](game, command)
    else:
        game.say("pardon")


def _draw(game: Game, command: Command, said: Sequence[Guess]) -> None:
    table = game.table
    if table.options.game != "full":
        game.say("one_activity")
    elif command.card in CARDS:
        table.paused = False
        cards.draw(game, command, said)
        if command.card == "rock_paper_scissors" and table.round:
            table.round.contestants = [n for n in (command.text, command.other) if n in table.names]
    elif table.options.deal:
        card = cards.top_card(table.options.seed, table.drawn)
        _draw(game, Command("draw", command.player, card=card), ())
    else:
        game.say("which_card")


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
    game.table.drawer = player
    game.say("draws_next", player=game.table.or_next(player))


def _topic(game: Game, command: Command) -> None:
    round_, echo = game.table.round, game.table.masters.get("echo")
    if round_ and round_.card in SPOKEN and SPOKEN[round_.card].needs_topic and command.text:
        first = round_.player if round_.topic else game.table.after(round_.player)
        topics.choose(game, round_, [Guess(command.text, 1.0)], first, game.table.now)
    elif echo:
        cards.choose_for_master(game, "echo", command.text, None)
    else:
        game.say("pardon")


def _choose(game: Game, command: Command) -> None:
    if command.card in game.table.masters:
        cards.choose_for_master(game, command.card, command.text, command.other)


def _with_master(game: Game, command: Command) -> None:
    key = {"antlers": "moose", "thumb": "thumb"}.get(command.verb, "copy_cat")
    master = game.table.master(key)
    if master is None or (key == "copy_cat" and master.partner is None):
        game.say("no_such_master", card=CARDS[key].title)
    elif command.verb == "antlers":
        moose.antlers(game, master, command.player or master.player)
    elif command.verb == "thumb":
        thumb.last_thumb(game, command.player)
    elif command.verb == "copy":
        copy_cat.cue(game, master)
    else:
        game.table.ask = master.clock = None
        game.penalise(copy_cat.failure(master, game.instant))


def _was_last(game: Game, player: str) -> None:
    table = game.table
    playing = table.round is not None and table.round.card not in SPOKEN
    if table.master("thumb") and not playing and not table.ask:
        thumb.last_thumb(game, player)
    else:
        appeals.penalty(game, Command("penalty", player))


def _won(game: Game, player: str) -> None:
    round_ = game.table.round
    if round_ and round_.card == "rock_paper_scissors":
        silent.won_a_throw(game, round_, player)
    else:
        game.say("pardon")


def _pause(game: Game, command: Command) -> None:
    game.table.paused = True
    game.say("paused")


def _resume(game: Game, command: Command) -> None:
    table = game.table
    table.paused = False
    if table.ask and table.frozen:
        table.ask = None
    if table.round and table.round.card in SPOKEN:
        turns.give_turn(game, table.round, table.round.player, table.now)
        game.say("your_turn", player=table.round.player)
    else:
        game.say("play_on")


def _skip(game: Game, command: Command) -> None:
    round_ = game.table.round
    if round_ and round_.card == roll_call.CARD:
        roll_call.call_next(game, round_)
    else:
        game.end_round()
        game.say("draws_next", player=game.table.or_next(game.table.drawer))


def _score(game: Game, command: Command) -> None:
    held = sorted(game.table.cards.items(), key=lambda pair: -pair[1])
    scores = ", ".join(f"{name} {count}" for name, count in held if count)
    game.say("score" if scores else "no_score", scores=scores)


def _whose_turn(game: Game, command: Command) -> None:
    table = game.table
    if table.round and table.round.card in SPOKEN:
        game.say("your_turn", player=table.round.player)
    else:
        game.say("draws_next", player=table.or_next(table.drawer))


def _list_rules(game: Game, command: Command) -> None:
    rules = [f"no saying {r.text}" if r.heard else r.text for r in game.table.moose_rules]
    game.say("rules" if rules else "no_rules", rules=", and ".join(rules))


def _change_rule(game: Game, command: Command) -> None:
    new, _, old = command.text.partition(" instead of ")
    if not new.strip():
        game.say("pardon")
    elif command.verb == "allow":
        moose_rules.drop(game, command.text)
    else:
        moose_rules.add(game, MooseRule(new.strip(), heard=command.verb == "ban"), old)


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
    "last": _was_last,
    "won": _won,
}
ORDERS: dict[str, Callable[[Game, Command], None]] = {
    "penalty": appeals.penalty,
    "named": appeals.named,
    "counts": appeals.counts,
    "reject": appeals.reject,
    "challenge": appeals.challenge,
    "overrule": appeals.overrule,
    "give": appeals.give,
    "replay": appeals.replay,
    "join": seating.join,
    "reseat": seating.reseat,
    "topic": _topic,
    "choose": _choose,
    **dict.fromkeys(("antlers", "thumb", "copy", "no_copy"), _with_master),
    **dict.fromkeys(("ban", "allow", "rule"), _change_rule),
    "rules": _list_rules,
    "pause": _pause,
    "resume": _resume,
    "skip": _skip,
    "score": _score,
    "whose_turn": _whose_turn,
    "help": lambda game, command: game.say(
        f"how_{command.card}" if command.card in CARDS else "help"
    ),
    "roll_call": lambda game, command: roll_call.begin(game, command.player),
    "forget": _forget,
    "game_over": _game_over,
}
