"""Rock Paper Scissors: the drawer picks two players, and the table says who loses."""

import re
from collections.abc import Sequence

from referee.cards import silent
from referee.cards.card import Card
from referee.cards.showing import Blank, Button, Prompt
from referee.events import Command, Guess
from referee.game.command import Order, Rule, command
from referee.game.state import Round, Table
from referee.game.step import Step
from referee.terms import CardKey, Verb
from referee.words.people import player_in

WINS_NEEDED = 2  # out of three


class RockPaperScissors(Card):
    title = "Rock Paper Scissors"
    kind = "activity"
    also = ("paper scissors rock", "rock paper and scissors")
    icon = "M6 15a3 3 0 1 0 .1 0M18 15a3 3 0 1 0 .1 0M8 15L18 2M16 15L6 2"
    how = "The drawer picks two players. Whoever loses two throws takes a card."
    announcement = (
        "Rock Paper Scissors. {player} picks two players. Tell me who loses two out of three."
    )
    lines = {
        "match": (
            "Rock Paper Scissors: {player} against {other}. Tell me who loses two out of three."
        ),
        "no_match": "Nobody is playing Rock Paper Scissors.",
        "pair_parted": "That match is off.",
        "throw_won": "One to {player}.",
        "who_lost": "That's two. Tell me who lost.",
        "not_a_contestant": "{player} isn't in this match.",
        "lost_match": "You lost the match.",
    }
    fault = "lost_match"
    by_eye = True

    def with_words(self, text: str, drawer: str | None, names: list[str]) -> Command | None:
        pair = re.split(" (?:and|against|versus|vs) ", re.sub("^(?:for|with|between) ", "", text))
        first, second = (player_in(name, names) for name in (pair[0], pair[-1]))
        return Command(Verb.DRAW, drawer, first, self.key, second) if first and second else None

    def draw(self, step: Step, drawer: str, command: Command, said: Sequence[Guess]) -> None:
        present, picked = step.table.present, (command.text, command.other)
        pair = present if len(present) == 2 else [name for name in present if name in picked]
        step.table.round = Round(self.key, drawer, contestants=pair)
        if len(pair) == 2:
            step.say("match", player=pair[0], other=pair[1])
        else:
            step.say("drew_rock_paper_scissors", player=drawer)

    def awaits_choice(self, table: Table) -> bool:
        return bool(table.round and table.round.card is self.key and not table.round.contestants)

    def choose(self, step: Step, command: Command, said: Sequence[Guess]) -> None:
        assert step.table.round
        self.draw(step, step.table.round.player, command, said)

    def waits_on(self, round_: Round) -> list[str]:
        return [round_.player, *round_.contestants]

    def skip_absent(self, step: Step, round_: Round) -> None:
        super().skip_absent(step, round_)
        if step.table.round and not {*round_.contestants} <= {*step.table.present}:
            step.say("pair_parted")
            if step.table.short_of_players:
                step.end_round()
            else:
                self.draw(step, round_.player, Command(Verb.DRAW), ())

    def prompt(self, table: Table) -> Prompt | None:
        if not (round_ := table.round):
            return None
        if self.awaits_choice(table):
            first = Blank("text", "Who plays?", table.present)
            second = Blank("other", "Against whom?", table.present)
            pick = Button("Pick the pair", Command(Verb.CHOOSE, card=self.key), (first, second))
            return Prompt(round_.player, "picks two", "Click the first player", buttons=(pick,))
        pair = round_.contestants
        among = pair if len(pair) == 2 else table.present
        won = Button("Who won it?", Command(Verb.WON), (Blank("player", "Who won it?", among),))
        score = " to ".join(str(round_.wins.count(name)) for name in pair)
        return Prompt(" v ".join(pair), "", "Click who wins each throw:", score, (won,))

    def can_catch(self, table: Table, player: str) -> bool:
        pair = table.round.contestants if table.round else []
        return len(pair) < 2 or player in pair


@command(
    Verb.WON,
    ("PLAYER (wins|won) [that one|it|that]",),
    ("Bob won",),
    Rule.NEEDS_PLAYER | Rule.NOT_FOR_THE_ABSENT,
    in_place=lambda table, command: table.card is CardKey.ROCK_PAPER_SCISSORS,
)
def won(step: Step, order: Order) -> None:
    round_, player = step.table.round, order.player
    if not round_ or round_.card is not CardKey.ROCK_PAPER_SCISSORS:
        step.say("no_match")
        return
    if player not in round_.contestants and len(round_.contestants) < 2:
        round_.contestants.append(player)
    if player not in round_.contestants:
        step.say("not_a_contestant", player=player)
        return
    round_.wins.append(player)
    others = [other for other in round_.contestants if other != player]
    if round_.wins.count(player) < WINS_NEEDED:
        step.say("throw_won", player=player)
    elif others and others[0] in step.table.present:
        silent.lost(step, RockPaperScissors(round_.card), others[0])
    else:
        step.ask_for("who_lost", Verb.PENALTY, "penalty")
