"""The Master cards, which keep running through everything else."""

from collections.abc import Sequence

from referee.cards.card import Card
from referee.cards.showing import Blank, Button, Prompt
from referee.events import Command, Guess, Line, Reason, line
from referee.game.state import Foul, Master, Table
from referee.game.step import Step
from referee.terms import Verb
from referee.words import talk
from referee.words.people import NAME_DIFFERENCE
from referee.words.templates import fits
from referee.words.text import plain

LONGEST_CHOICE = 3  # words of an echo word or a banned phrase
# A master's word or action (TEXT) and partner (PLAYER), in either order or alone.
_PARTNER = "(echo|mimic|copycat|copy cat|partner)"
_CHOSEN = "[[with] [the|my] (word|action) [is]|with|i (pick|choose)] TEXT"
CHOICES = (
    f"[for|with|and|i (pick|choose)] PLAYER [is (my|the) {_PARTNER}|copies [me]]",
    f"(my|the) {_PARTNER} is PLAYER",
    f"{_CHOSEN} [and] [my|the] {_PARTNER} [is] PLAYER",
    f"{_CHOSEN} [and|with] PLAYER ((is|as) (my|the) {_PARTNER}|echoes|copies [me])",
    f"{_CHOSEN} (for|four|to|with|and) PLAYER",
    "[for] PLAYER (echoes|copies|(has to|must|will) (echo|say|repeat|copy)) TEXT",
    f"[for] PLAYER [is (my|the) {_PARTNER}] [and] [the|my] word is TEXT",
    "[for] PLAYER <text:WORD>",
    "<text:WORD> PLAYER",
)
ONLY_CHOSEN = f"{_CHOSEN} [for [WORD]]"  # the partner is yet to come, or is nobody here


class MasterCard(Card):
    kind = "master"
    partner_repeats = ""  # a "word" or an "action" of the holder's
    hushes = False  # the referee's lines wait while its clock runs
    beeps = False  # for each second of its clock

    def with_words(self, text: str, drawer: str | None, names: list[str]) -> Command | None:
        if not self.partner_does:
            return super().with_words(text, drawer, names)
        word, partner = choice_in(text, names)
        return Command(Verb.DRAW, drawer, word, self.key, partner) if word or partner else None

    def awaits_choice(self, table: Table) -> bool:
        master = table.master(self.key)
        return master is not None and bool(
            (self.needs_word and not master.word) or (self.partner_does and not master.partner)
        )

    def draw(self, step: Step, drawer: str, command: Command, said: Sequence[Guess]) -> None:
        step.table.masters[self.key] = Master(drawer)
        self.choose(step, command, said)

    def play_alone(self, step: Step, first: str, topic: str) -> None:
        self.draw(step, first, Command(Verb.DRAW, text=topic, other=step.table.after(first)), ())

    def choose(self, step: Step, command: Command, said: Sequence[Guess]) -> None:
        table, master = step.table, step.table.masters[self.key]
        others = [name for name in table.present if name != master.player]
        master.word = plain(command.text) or master.word
        if command.other in others:
            master.partner = command.other
        elif self.partner_does and len(others) == 1:  # there is nobody else to choose
            master.partner = others[0]
        facts = {"player": master.player, "word": master.word, "partner": master.partner or ""}
        step.say(self.line_for(table, master), **facts)

    def shown(self, master: Master) -> dict[str, str | None]:
        """For the screen. Without a partner, a master's word is not for show."""
        choices = {"partner": master.partner, "word": master.word, "does": self.partner_does}
        return choices if self.partner_does else {}

    def in_words(self, master: Master) -> str:
        """For "who are the Masters?"."""
        does = f", and {master.partner} {self.partner_does} {master.word}" * bool(master.partner)
        return f"{master.player} is {self.title}{does}".strip()

    def line_for(self, table: Table, master: Master) -> str:
        """Announces the card, or asks for what is still missing."""
        return f"choose_{self.key}" if self.awaits_choice(table) else f"drew_{self.key}"

    def held(self, step: Step) -> Master | None:
        """For a command about this card: its master, or else the table is told of none."""
        master = step.table.master(self.key)
        if master is None or (self.partner_does and master.partner is None):
            step.say("no_such_master", card=self.title)
            return None
        return master

    def settle(self, step: Step, player: str | None, failed: bool = False) -> None:
        """The table says whether the partner did their part."""
        master, doubt = self.held(step), step.table.doubt
        if master and player not in (None, master.partner):
            step.say("not_the_partner", player=master.partner)
        elif master:
            master.clock, master.cues = None, []
            if doubt and doubt.foul.discards is self.key:
                step.close_doubt()
            if failed and master.partner:
                why, now = self.why_caught(step.table, master.partner), step.instant
                step.penalise(Foul(master.partner, Reason.CALLED, why, now, discards=self.key))
            else:
                step.say("play_on")

    def why_caught(self, table: Table, player: str) -> Line:
        master = table.masters[self.key]  # the Question Master's `word` is not for show
        return line(self.fault, master=master.player, word=master.word * self.needs_word)

    def prompt(self, table: Table) -> Prompt | None:
        if not (master := table.master(self.key)):
            return None
        if self.awaits_choice(table):
            task = "Say the word for" if master.partner else f"Click who {self.partner_does}"
            choices = self._choices(table, master)
            return Prompt(master.player, "chooses", task, master.partner or "", choices)
        if master.partner and (master.clock or table.options.game != "full"):
            buttons = tuple(one for one in self.buttons(table) if master.clock and not one.blanks)
            after = f"After {master.player}" + ":" * bool(master.word)
            return Prompt(master.partner, self.partner_does, after, master.word, buttons)
        return None

    def buttons(self, table: Table) -> tuple[Button, ...]:
        master = table.masters[self.key]
        choice = self._choices(table, master) if self.partner_does else ()
        caught = [name for name in table.present if self.can_catch(table, name)]
        foul = Command(Verb.PENALTY, card=self.key)
        if master.partner:
            missed = Command(Verb.PENALTY, master.partner, card=self.key)
            return Button(f"{master.partner} missed it", missed), *choice
        who = Blank("player", "Who was caught?", caught)
        return (Button("Somebody was caught", foul, (who,)),) if caught else choice

    def can_catch(self, table: Table, player: str) -> bool:
        master = table.masters[self.key]
        return player == master.partner if self.partner_does else player != master.player

    def _choices(self, table: Table, master: Master) -> tuple[Button, ...]:
        others = [name for name in table.present if name != master.player]
        who = Blank("other", f"Who {self.partner_does}?", others, sent_at_once=True)
        what = Blank("text", f"Which {self.partner_repeats}?")
        choose = Command(Verb.CHOOSE, card=self.key)
        if not master.partner:
            return (Button("Choose", choose, (who,) if master.word else (who, what)),)
        typing = f"{'Change' if master.word else 'Type'} the {self.partner_repeats}"
        return Button(typing, choose, (what,)), Button("Another partner", choose, (who,))


def choice_in(
    text: str, names: list[str], leeway: float = NAME_DIFFERENCE
) -> tuple[str, str | None]:
    """A master's word or action and their partner: "pickle for Cleo". Either may be missing."""
    for parts in fits(CHOICES, text, names, None, leeway):
        return parts.get("text", ""), parts["player"]
    word = next(fits([ONLY_CHOSEN], text, names), {}).get("text", "")
    is_talk = talk.is_remark(word) and (word == text or " " in word)
    is_talk |= word == text and any(plain(name) in word.split() for name in names)
    return "" if is_talk or len(word.split()) > LONGEST_CHOICE else word, None
