"""The Activity cards that are played aloud. Each brings an `Activity`, which knows its answers."""

from collections.abc import Sequence
from typing import ClassVar

from referee.cards.card import Card
from referee.cards.showing import Blank, Button, Prompt
from referee.events import Command, Guess, Line, line
from referee.game.activity import Activity
from referee.game.state import Round, Table
from referee.game.step import Step
from referee.rounds import topics, turns
from referee.terms import Verb


class SpokenCard(Card):
    kind = "activity"
    has_turns = True
    activity: ClassVar[type[Activity]]

    def with_words(self, text: str, drawer: str | None, names: list[str]) -> Command | None:
        if self.activity.chooses:
            topic = self.activity.topic_after_card(text)
            return Command(Verb.DRAW, drawer, topic, self.key) if topic else None
        opened = Command(Verb.DRAW, drawer, text, self.key) if self.opens_with(text) else None
        return super().with_words(text, drawer, names) or opened

    def awaits_choice(self, table: Table) -> bool:
        round_ = table.round
        return bool(round_ and round_.card is self.key and self._of(table, round_).awaits_topic)

    def why_caught(self, table: Table, player: str) -> Line:
        due = table.round is not None and table.round.player == player
        return line("stuck" if due else "slipped", card=self.title)

    def task(self, activity: Activity) -> tuple[str, str]:
        """What a turn asks for, on the table screen: "Rhyme with", "cat"."""
        return "", activity.round.topic

    def prompt(self, table: Table) -> Prompt | None:
        if not (round_ := table.round):
            return None
        activity, player = self._of(table, round_), round_.player
        end = Button("End the round", Command(Verb.SKIP))
        if activity.awaits_topic:
            words = Blank("text", f"Which {activity.chooses}?")
            choose = Button(
                f"Type the {activity.chooses}", Command(Verb.CHOOSE, card=self.key), (words,)
            )
            return Prompt(player, "chooses", f"Say the {activity.chooses}", "", (choose, end))
        answer = Button(
            "Type the answer", Command(Verb.ANSWER), (Blank("text", "What is the answer?"),)
        )
        stuck = Button("Stuck: +1", Command(Verb.PENALTY, player, card=self.key))
        does = "is up, with the clock stopped" if round_.on_break else "is up"
        return Prompt(player, does, *self.task(activity), (answer, stuck, end))

    def draw(self, step: Step, drawer: str, command: Command, said: Sequence[Guess]) -> None:
        table = step.table
        if not command.text:
            super().draw(step, drawer, command, said)
            return
        round_ = table.round = Round(self.key, drawer)
        if self.activity.chooses:
            self.choose(step, command, said)
            return
        turns.open_with(step, self._of(table, round_), command.text)
        told = round_.answers[-1].text if round_.answers else command.text
        step.say("opened", card=self.title, answer=told, player=round_.player)

    def play_alone(self, step: Step, first: str, topic: str) -> None:
        if topic and self.activity.chooses:
            round_ = step.table.round = Round(self.key, first)
            activity = self._of(step.table, round_)
            topics.choose(step, activity, [Guess(topic, 1.0)], first, step.table.now)
        else:
            super().play_alone(step, first, topic)

    def choose(self, step: Step, command: Command, said: Sequence[Guess]) -> None:
        table, round_ = step.table, step.table.round
        assert round_
        first = round_.player if round_.topic else table.after(round_.player)
        said = said or [Guess(command.text, 1.0)]
        topics.choose(step, self._of(table, round_), said, first, table.now, command.answer)

    def give_turn(self, step: Step, round_: Round, player: str, start: float) -> None:
        turns.give_turn(step, self._of(step.table, round_), player, start)

    def run_clock(self, step: Step) -> None:
        if round_ := step.table.round:
            turns.run_clock(step, self._of(step.table, round_))

    def _of(self, table: Table, round_: Round) -> Activity:
        return self.activity(round_, table.options)
