"""What the referee says when asked. None of it changes the game."""

from referee.events import Command
from referee.rules import roll_call
from referee.rules.activities import SPOKEN
from referee.rules.cards import CARDS
from referee.rules.game import Game


def who_is_next(game: Game) -> None:
    table, round_ = game.table, game.table.round
    if table.winners:
        return
    if round_ and round_.card in (*SPOKEN, roll_call.CARD):
        game.say("your_turn", player=round_.player)
    elif table.options.game == "full":
        game.say("draws_next", player=table.due_to_draw)


def score(game: Game, command: Command) -> None:
    held = sorted(game.table.cards.items(), key=lambda pair: -pair[1])
    scores = ", ".join(f"{name} {count}" for name, count in held if count)
    game.say("score" if scores else "no_score", scores=scores)


def rules(game: Game, command: Command) -> None:
    listed = [f"no saying {r.text}" if r.heard else r.text for r in game.table.moose_rules]
    game.say("rules" if listed else "no_rules", rules=", and ".join(listed))


def story(game: Game, command: Command) -> None:
    """Only a finished story: reading it out in the round would give the answer away."""
    table = game.table
    if table.round and table.round.card == "story":
        game.say("story_is_secret")
    elif table.story:
        game.say("story_was", story=table.story)
    else:
        game.say("no_story")


def explain(game: Game, command: Command) -> None:
    game.say(f"how_{command.card}" if command.card in CARDS else "help")
