"""Echo Master: whenever the master says the word, the echo has three seconds to say it too.

Without known voices the utterances are paired: the first is the master's, the next the echo's.
One missed word would turn the pairs around, so any sign of that makes the referee ask instead.
"""

from dataclasses import dataclass, replace

from msgspec import structs

from referee.events import Hint, Look, Purpose, Reason, Span
from referee.rules.cards.master import MasterCard
from referee.rules.command import Order, Rule, command
from referee.rules.reading import Listening, Reading, talk
from referee.rules.table.state import Foul, Master, Table, line
from referee.rules.table.step import Step
from referee.rules.weighing import spotting
from referee.rules.weighing.activity import MeaningKind
from referee.terms import CardKey, Verb
from referee.words.sounds.likeness import distance
from referee.words.talk import answer_in

SECONDS = 3.0  # the rulebook's
# The rest were set on the errors of recorded rounds.
LATE_S = 1.0  # by which an echo commonly misses its clock
SURE = 0.8  # that the master said the word, for a missing echo to cost a card
LIKELY = 0.4  # that anybody did, for the clock to start
FAINT_CUE = 0.1  # that anybody did, for the word to be its echo if it follows in time
ECHOED = 0.05  # an echo is expected, so little is enough
POSSIBLE = 0.02
MADE_OUT = 1.2  # the most uncertainty in speech that was surely something else
TWICE_S = 0.9  # the least that two players need to say a word each
PLAIN = 0.95  # that the word was said, for a cue to need no second look
LATE_ECHO_S = 5.0  # after its deadline, an echo is still no move in an activity


class EchoMaster(MasterCard):
    title = "Echo Master"
    also = ("echo",)
    icon = "M4 12v.1M8 8q3 4 0 8M13 5q5 7 0 14M18 3q6 9 0 18"
    how = (
        "Pick a word and an echo. Each time you say the word, they have three seconds to say it "
        "too."
    )
    announcement = "{player} is Echo Master. {partner} echoes {word}."
    lines = {
        "choose_echo": "{player} is Echo Master. Which word, and for whom?",
        "choose_echo_word": "{player} is Echo Master. Which word does {partner} echo?",
        "choose_echo_partner": "{player} is Echo Master. Who echoes {word}?",
        "no_echo": "You didn't echo {word}.",
    }
    partner_does = "echoes"
    clock_label = "to echo"
    needs_word = hushes = True

    def claim(self, listening: Listening) -> Reading | None:
        table, master = listening.table, listening.table.master(self.key)
        if table.stopped:  # an echo given now still counts
            return _read(listening, master) if master and master.clock else None
        return talk("That was the echo, too late.") if _is_late(listening) else None

    def listen(self, listening: Listening) -> Reading | None:
        master = listening.table.master(self.key)
        if not master or not (reading := _read(listening, master)):
            return None
        return replace(reading, whole=_is_all(listening, master, reading))

    def requires(self, listening: Listening) -> str:
        master = listening.table.master(self.key)
        owed = master and master.clock and listening.heard.speaker in (None, master.partner)
        return master.word if master and owed else ""

    def hint(self, table: Table, hint: Hint) -> Hint:
        master = table.master(self.key)
        return structs.replace(hint, word=master.word) if master else hint

    def line_for(self, table: Table, master: Master) -> str:
        if bool(master.word) != bool(master.partner):
            return "choose_echo_partner" if master.word else "choose_echo_word"
        return super().line_for(table, master)

    def run_clock(self, step: Step) -> None:
        master = step.table.masters[self.key]
        if not master.clock or step.table.now <= master.clock.deadline + step.grace_s:
            return
        span, master.clock = Span(master.clock.deadline, master.clock.deadline), None
        master.maybe_at = span.end  # if this is only a doubt, a late echo is no sure cue
        why, cue = line("no_echo", word=master.word), master.cue
        foul = Foul(master.partner, Reason.TIMEOUT, why, span, earlier=cue, discards=self.key)
        step.charge(foul, master.sure)


@command(
    Verb.NO_ECHO,
    ("PLAYER ((didn't|did not|failed to|forgot to) echo [ANYTHING]|missed the echo)",),
    ("Bob didn't echo",),
    Rule.NOT_FOR_THE_ABSENT | Rule.COSTLY,
    in_place=lambda table, command: CardKey.ECHO in table.masters,
)
def no_echo(step: Step, order: Order) -> None:
    EchoMaster(CardKey.ECHO).settle(step, order.command.player, "no_echo")


@dataclass(frozen=True)
class Cue:
    master: Master
    echo: str
    span: Span
    sure: bool

    def play(self, step: Step) -> None:
        self.master.clock = step.table.clock_for(self.echo, SECONDS, self.span.end)
        self.master.cue, self.master.sure = self.span, self.sure


@dataclass(frozen=True)
class Echoed:
    master: Master
    echo: str
    span: Span
    maybe_at: float | None

    def play(self, step: Step) -> None:
        self.master.clock, self.master.cue, self.master.maybe_at = None, None, self.maybe_at
        step.accept(self.echo, self.master.word, self.span)


@dataclass(frozen=True)
class Perhaps:
    """The word may have been said, which unsettles the pairing."""

    master: Master
    sure: bool
    maybe_at: float | None
    cue: Span | None = None  # too faint to start the clock

    def play(self, step: Step) -> None:
        self.master.sure, self.master.maybe_at = self.sure, self.maybe_at
        self.master.cue = self.cue or self.master.cue


def _read(listening: Listening, master: Master) -> Reading | None:
    heard, echo = listening.heard, master.partner
    if not master.word or echo is None:
        return None
    if heard.speaker not in (None, echo if master.clock else master.player):
        return None
    chance = _chance(listening, master)
    cued = master.cue and heard.span.start - master.cue.end < SECONDS and not heard.speaker
    if chance > (ECHOED if master.clock else LIKELY) and (master.clock or cued):
        # If not, the real echo may be still to come.
        in_step = master.clock and master.sure and chance > SURE
        move = Echoed(master, echo, heard.span, None if in_step else heard.span.end)
        return Reading(Purpose.ECHO, f"{echo} echoed {master.word} in time.", (move,), chance, echo)
    if master.clock:
        other = chance < POSSIBLE and not heard.overlapped
        other &= heard.faint or not spotting.is_blurred(heard.look)
        why = "" if other else "It was too unclear to rule out the echo."
        return talk(why, Perhaps(master, master.sure and other, master.maybe_at))
    if chance > LIKELY and not heard.overlapped:
        return _cue(listening, master, echo, chance)
    if chance > POSSIBLE:  # if that was the cue, a late echo is no new one
        why = f"It sounded a little like {master.word}, but too little to start the clock."
        cue = heard.span if chance > FAINT_CUE and not cued else None
        return talk(why, Perhaps(master, master.sure, heard.span.end + LATE_S, cue))
    if spotting.is_blurred(heard.look) and not (heard.faint or heard.speaker):
        return talk("", Perhaps(master, master.sure, heard.span.end))  # it may have been any word
    return talk("")


def _chance(listening: Listening, master: Master) -> float:
    """That the word was said. A short sound that nobody can make out may have been it."""
    heard = listening.heard
    if heard.typed:
        return float(spotting.times_sounded(master.word, heard.text) > 0)
    looks: list[Look] = [heard.look]
    short = heard.span.end - heard.span.start < spotting.LONE_S

    def weighed() -> float:
        spotted = spotting.average(looks, lambda text: spotting.resemblance(master.word, text))
        speech = spotting.average(looks, bool)
        unsure = max(
            spotting.uncertainty([look]) for look in looks if look.guesses or look is heard.look
        )
        unclear = short * speech * min(max(unsure - MADE_OUT, 0.0) * LIKELY / 2, LIKELY / 2)
        return spotted + (1 - spotted) * unclear

    if POSSIBLE / 4 < weighed() < (LIKELY if master.clock else PLAIN) and not heard.overlapped:
        looks.append(listening.second_look(heard.span, Hint(word=master.word), (master.word,)))
    return weighed()


def _cue(listening: Listening, master: Master, echo: str, chance: float) -> Reading:
    table, heard, span = listening.table, listening.heard, listening.heard.span
    twice = spotting.average([heard.look], lambda t: spotting.times_sounded(master.word, t) > 1)
    if heard.speaker is None and twice > 0.5 and (heard.typed or span.end - span.start > TWICE_S):
        why = f"{echo} echoed {master.word} so promptly that both share one utterance."
        return Reading(Purpose.ECHO, why, (Echoed(master, echo, span, master.maybe_at),), chance)
    perhaps_the_echo = master.maybe_at is not None and span.start - master.maybe_at < SECONDS
    stranger = heard.speaker is None and bool(table.voices or table.round)
    sure = chance > SURE and not heard.faint and not stranger
    sure &= heard.speaker is not None or not perhaps_the_echo
    why = f"{master.player} said {master.word}, so {echo} must echo it."
    return Reading(Purpose.CUE, why, (Cue(master, echo, span, sure),), chance, master.player)


def _is_all(listening: Listening, master: Master, reading: Reading) -> bool:
    """The echo word must cost no card in the activity, but may also be a good answer in it."""
    activity, heard, owed = listening.activity, listening.heard, master.clock is not None
    bare = distance(master.word, answer_in(heard.text)) == 0
    clock_changes = reading.purpose is (Purpose.ECHO if owed else Purpose.CUE)
    if not activity or not (bare or clock_changes):
        return bare
    if bare and (owed or activity.round.player != master.player):
        return True
    if activity.awaits_topic or (activity.cumulative and not bare):
        return bare
    meaning = activity.read(activity.clean(heard.text), heard.typed)
    new = all(meaning.text != answer.text for answer in activity.round.answers)
    return not (meaning.kind is MeaningKind.LEGAL and "unlisted" not in meaning.traits and new)


def _is_late(listening: Listening) -> bool:
    heard = listening.heard
    return any(
        foul.discards is CardKey.ECHO
        and foul.discarded is not None
        and heard.span.start - foul.span.end < LATE_ECHO_S
        and heard.speaker in (None, foul.player)
        and len(heard.text.split()) <= len(foul.discarded.word.split()) + 1
        and spotting.times_sounded(foul.discarded.word, heard.text) > 0
        for foul in listening.table.penalties[-1:]
    )
