"""Echo Master: whenever the master says the word, the echo has three seconds to say it too."""

from dataclasses import replace

from msgspec import structs

from referee.cards.master import MasterCard
from referee.decide import acoustic, echo, policy, search
from referee.decide.echo import SECONDS, EchoRole
from referee.decide.policy import Action
from referee.decide.reading import Listening, Reading, move, talk
from referee.events import Hint, Pass, Purpose, Reason, Span, line
from referee.game.command import Order, Rule, command
from referee.game.state import Cue, Foul, Master, Table
from referee.game.step import Step
from referee.terms import CardKey, Verb
from referee.words.sounds.likeness import distance
from referee.words.spotting import times_sounded
from referee.words.talk import answer_in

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
    fault = "no_echo"
    partner_does, partner_repeats = "echoes", "word"
    clock_label = "to echo"
    needs_word = hushes = True

    def claim(self, listening: Listening) -> Reading | None:
        table, master = listening.table, listening.table.master(self.key)
        if not table.phase.takes_turns:  # an echo given now still counts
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
        weights = search.weights(search.settings(step.typed))
        master.cues = master.cues or [Cue(1.0, master.cue)]
        found = search.branches(
            [one.chance for one in master.cues], echo.silence(master, step.typed), weights
        )
        guilt = sum(branch.chance for branch in found if branch.best.outcome)
        master.cues, master.lapsed, master.deaf = [], span.end, False
        why, cue = line("no_echo", word=master.word), master.cue
        foul = Foul(master.partner, Reason.TIMEOUT, why, span, earlier=cue, discards=self.key)
        action = policy.choose(guilt, guilt, step.table.options.strictness)
        if action is not Action.LET_GO:
            step.charge(foul, action is Action.PENALISE)


@command(
    Verb.NO_ECHO,
    ("PLAYER ((didn't|did not|failed to|forgot to) echo [ANYTHING]|missed the echo)",),
    ("Bob didn't echo",),
    Rule.NOT_FOR_THE_ABSENT | Rule.COSTLY,
    in_place=lambda table, command: CardKey.ECHO in table.masters,
)
def no_echo(step: Step, order: Order) -> None:
    EchoMaster(CardKey.ECHO).settle(step, order.command.player, failed=True)


def _follow_cues(
    step: Step, master: Master, cues: list[Cue], echoed: Span | None, weak: float
) -> None:
    partner = master.partner or ""
    owed = next((one for one in cues if one.span), Cue(0.0, None))
    master.cues, master.weak = cues, weak
    # The clock runs for any cue that might be worth a question.
    if (
        not owed.span
        or policy.choose(0, owed.chance, step.table.options.strictness) is Action.LET_GO
    ):
        master.clock = master.cue = None
    elif owed.span != master.cue or not master.clock:
        master.clock, master.cue = (
            step.table.clock_for(partner, SECONDS, owed.span.end),
            owed.span,
        )
    if echoed:
        master.deaf = False
        step.accept(partner, master.word, echoed)


def _read(listening: Listening, master: Master) -> Reading | None:
    table, heard = listening.table, listening.heard
    if not master.word or master.partner is None:
        return None

    def weighed(second: Pass | None) -> tuple[list[search.Branch[EchoRole]], dict[EchoRole, float]]:
        chances, weights = (
            [one.chance for one in echo.cues(master)],
            search.weights(search.settings(heard.typed, heard.speaker)),
        )
        found = search.pruned(
            search.branches(chances, echo.options(master, heard, second), weights)
        )
        return found, {
            role: sum(one.chance for one in found if one.best.outcome is role) for role in EchoRole
        }

    found, roles = weighed(None)
    unsure = min(roles[EchoRole.OTHER_WORDS], 1 - roles[EchoRole.OTHER_WORDS])
    if not (heard.typed or heard.overlapped) and policy.wants_second_pass(
        0, unsure, 0, table.options.strictness
    ):
        found, roles = weighed(
            listening.second_pass(heard.span, Hint(word=master.word), (master.word,))
        )
    role = max(roles, key=roles.__getitem__)
    change = move(
        _follow_cues,
        master,
        echo.after(master, heard, found),
        heard.span if role is EchoRole.ECHO else None,
        acoustic.weakness(heard),
    )
    if role is EchoRole.ECHO:
        why = f"{master.partner} echoed {master.word} in time."
        return Reading(Purpose.ECHO, why, (change,), roles[role], master.partner)
    if role is EchoRole.CUE:
        why = f"{master.player} said {master.word}, so {master.partner} must echo it."
        return Reading(Purpose.CUE, why, (change,), roles[role], master.player)
    return talk("", change)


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
    said = activity.clean(heard.text)
    return not listening.fits(said) or any(said == one.text for one in activity.round.answers)


def _is_late(listening: Listening) -> bool:
    heard = listening.heard
    return any(
        foul.discards is CardKey.ECHO
        and foul.discarded is not None
        and heard.span.start - foul.span.end < LATE_ECHO_S
        and heard.speaker in (None, foul.player)
        and len(heard.text.split()) <= len(foul.discarded.word.split()) + 1
        and times_sounded(foul.discarded.word, heard.text) > 0
        for foul in listening.table.penalties[-1:]
    )
