"""What every card has, and what it may do. Each hook has a default."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from referee.cards.showing import Button, Prompt
from referee.decide.reading import Listening, Reading
from referee.events import Command, Guess, Hint, Line, line
from referee.game.activity import Activity
from referee.game.state import Round, Table
from referee.game.step import Step
from referee.terms import CardKey, Verb
from referee.words.people import player_in


class Card:
    title: ClassVar[str]
    kind: ClassVar[Literal["master", "activity", "action", "voices"]]
    also: ClassVar[tuple[str, ...]] = ()  # other ways to call it
    icon: ClassVar[str]  # an SVG path on a 24 by 24 grid
    how: ClassVar[str] = ""  # it is played, for "referee, what is...?"
    announcement: ClassVar[str] = ""  # when it is drawn
    lines: ClassVar[dict[str, str]] = {}  # that only this card says
    fault = "slipped"  # the line that says why it cost a card, when the table calls that
    activity: ClassVar[type[Activity] | None] = None  # if it is spoken
    partner_does = ""  # "echoes", if the drawer chooses a partner
    needs_word = False  # for that partner
    has_turns = False  # so the referee says whose it is
    one_loser = False  # so a name alone says who lost
    by_eye = False  # the table says who lost it, so the drawer hardly matters
    clock_label = "to answer"  # beside its countdown; none if that is not shown

    def __init__(self, key: CardKey) -> None:
        self.key = key

    # Reading. None of these changes the table.

    def with_words(self, text: str, drawer: str | None, names: list[str]) -> Command | None:
        """The draw meant by this card's name and then more words. None if that is mere talk."""
        holder = player_in(text.removeprefix("for ").removeprefix("is "), names)
        return Command(Verb.DRAW, holder, card=self.key) if holder else None

    def opens_with(self, text: str) -> bool:
        """Whether words that follow the card's name are its first answer."""
        return False

    def claim(self, listening: Listening) -> Reading | None:
        """Speech that belongs to this card alone, and that nothing else may judge."""
        return None

    def listen(self, listening: Listening) -> Reading | None:
        """What speech means to this card, whatever else it is."""
        return None

    def requires(self, listening: Listening) -> str:
        """Words that this card makes the speaker say, so that they break no Moose Rule."""
        return ""

    def hint(self, table: Table, hint: Hint) -> Hint:
        """Adds what this card expects to hear, outside a spoken round."""
        return hint

    def awaits_choice(self, table: Table) -> bool:
        """Whether the drawer has yet to choose a topic, a word or a partner."""
        return False

    # Showing, on the table screen

    def prompt(self, table: Table) -> Prompt | None:
        """What the table is to do about this card now. With none, the next card is due."""
        return None

    def penalty_buttons(self, table: Table, player: str) -> tuple[Button, ...]:
        """What a Penalty card for this player may be for, while this card is in play."""
        called = Button(self.title, Command(Verb.PENALTY, player, card=self.key))
        return (called,) if self.can_catch(table, player) else ()

    def why_caught(self, table: Table, player: str) -> Line:
        """The reason for a foul against this card that the table has called."""
        return line(self.fault, card=self.title)

    def can_catch(self, table: Table, player: str) -> bool:
        """Whether a Penalty card for this player may be for this card, which is in play."""
        return True

    # Playing

    def draw(self, step: Step, drawer: str, command: Command, said: Sequence[Guess]) -> None:
        round_ = step.table.round = Round(self.key, drawer)
        self.give_turn(step, round_, drawer, step.table.now)
        step.say(f"drew_{self.key}", player=drawer)

    def play_alone(self, step: Step, first: str, topic: str) -> None:
        """As the whole game, with `--game`."""
        self.draw(step, first, Command(Verb.DRAW), ())

    def choose(self, step: Step, command: Command, said: Sequence[Guess]) -> None:
        """The drawer's choices, made or corrected after the card was drawn."""
        step.say("pardon")

    def give_turn(self, step: Step, round_: Round, player: str, start: float) -> None:
        round_.player = step.table.or_next(player, round_.direction)

    def run_clock(self, step: Step) -> None:
        """Time has passed while this card is in play."""

    def skip(self, step: Step, round_: Round) -> None:
        step.end_round()

    def waits_on(self, round_: Round) -> list[str]:
        """The players without whom its round cannot go on."""
        return [round_.player]

    def skip_absent(self, step: Step, round_: Round) -> None:
        """One of those has gone."""
        if step.table.present:
            self.give_turn(step, round_, round_.player, step.table.now)
        else:
            step.end_round()

    def ended(self, step: Step, round_: Round) -> None:
        """Its round has just ended."""
