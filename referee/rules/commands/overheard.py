"""What the referee does about the draws and the verdicts that it overhears."""

from dataclasses import dataclass

from msgspec.structs import replace

from referee.decide import night, policy
from referee.decide.night import Choice, Deed, Scene
from referee.decide.policy import INTERRUPTION, SETTLED, WAIT_S, Action
from referee.events import Command, Line, Reason, Span, Spoke, Verdict
from referee.game.activity import Features
from referee.game.state import Call, DoubtKind, Foul, Round, line
from referee.game.step import Step
from referee.rules.cards import deck
from referee.rules.command import Order
from referee.rules.commands import appeals, calls, drawing
from referee.rules.commands.conversation import Offer
from referee.rules.rounds.rulings import NAMED
from referee.terms import Verb


@dataclass(frozen=True)
class Draw:
    order: Order
    drawers: dict[str, float]
    card_chance: float
    span: Span
    revises: bool = False  # the last draw, which is done quietly

    def play(self, step: Step) -> None:
        table, said = step.table, len(step.out)
        table.awaited_reply, step.undoable = None, True
        if self.revises:
            drawing.take_back(step)
        else:
            settle_call(step)  # the table has moved on, so nobody contests it
            if table.winners:
                return
        drawing.turn_over(step, self.order, self.span.start, self.drawers, self.card_chance)
        if self.revises:
            step.out[said:] = [one for one in step.out[said:] if not isinstance(one, Line)]
        elif table.night.lost and not table.doubt:
            step.say("who_drew")
        elif table.night.sure > NAMED and self.span.seconds and table.drew_last:
            step.out.append(Spoke(table.drew_last, self.span))


@dataclass(frozen=True)
class Drawer:
    """The chance that each player drew the card in play."""

    drawers: dict[str, float]

    def play(self, step: Step) -> None:
        table, drawer = step.table, max(self.drawers, key=self.drawers.__getitem__)
        table.night = table.night_now
        if table.drew_last and drawer != table.drew_last:
            step.undoable = True
            _move_round(step, table.seats_from(table.drew_last, drawer))
            master = table.masters.get(table.card)
            if master and master.partner != drawer:
                master.player = drawer
            for foul in table.penalties[table.night.penalties :]:
                if foul.reason is Reason.BOMB:
                    foul.player = foul.holder = drawer
            table.drew_last = drawer
        table.night.drawers = self.drawers


@dataclass(frozen=True)
class Verdicts:
    """A line's evidence is noted, and acted on once the table has had time to contest it."""

    scene: Scene
    against: dict[str, Features]
    chances: dict[Choice, float]
    cards: int  # that were held before this line
    drawn: float  # the chance that it told of a draw, though it was not taken to

    def play(self, step: Step) -> None:
        table, span = step.table, self.scene.heard.span
        table.night = table.night_now
        night.remember(table.night, self.scene, self.against, self.drawn)
        (deed, player), chance = next(iter(self.chances.items()))
        sure = policy.choose(chance, chance, table.options.strictness) is Action.PENALISE
        just_given = {one.holder for one in table.penalties[self.cards :]}
        for one in just_given:
            table.night.evidence.pop(one or "", None)
        if table.night.call and table.night.call.player in just_given:
            table.night.call = None
        called = {
            one.of: chance
            for one, chance in self.chances.items()
            if one.deed is Deed.PENALTY and one.of not in just_given
        }
        if table.winners or len(table.penalties) < self.cards or not called:
            return
        if deed is Deed.PARDON and not just_given:
            step.undoable = True
            appeals.take_back(step, table.penalties[-1])
        elif deed is Deed.GIVE and sure and not just_given:
            step.undoable = True
            appeals.give.run(step, Order(Command(Verb.GIVE, player)))
        elif deed is Deed.GIVE and not just_given:
            Offer(Command(Verb.GIVE, player)).play(step)
        else:
            since = table.night.call.span if table.night.call else span
            suspect, anybody = next(iter(called.items())), sum(called.values())
            table.night.call = Call(*suspect, anybody, since, span.end + WAIT_S)
            settle_call(step, may_wait=True)


def settle_call(step: Step, may_wait: bool = False) -> None:
    table, call = step.table, step.table.night_now.call
    if not call or table.paused or table.winners:
        table.night.call = None
        return
    strictness = table.options.strictness
    guilt, named = call.chance, table.night.evidence.get(call.player, {}).get("named")
    if not (named or table.voices):  # the player is known only by the turn order
        guilt *= table.night.sure
    elif not may_wait:  # most wrong calls are contested, and this one has not been
        guilt /= guilt + (1 - guilt) * SETTLED
    action = policy.choose(guilt, call.anybody, strictness, may_wait, INTERRUPTION)
    if action is Action.WAIT:
        return
    table.night.call = None
    foul = _foul(step, call.player, call.span)
    if action is Action.PENALISE and call.player in table.present:
        table.night.evidence.pop(call.player, None)
        calls.overheard(step, foul)
    elif action is Action.ASK and not table.doubt and call.player not in table.night.asked:
        table.night.asked.append(call.player)
        if call.chance < NAMED * call.anybody:
            step.doubt(DoubtKind.WHO, replace(foul, player=None, suspect=call.player))
        else:
            step.doubt(DoubtKind.CONFIRM, foul)


def _foul(step: Step, player: str, span: Span) -> Foul:
    """With the referee's own reason if it heard one, which it does not spell out to the table."""
    round_ = step.table.round
    foul = Foul(player, Reason.CALLED, line("called"), span, overheard=True)
    if round_ and deck.card(round_.card).activity and round_.answers:
        lasts = (one.answers[-1] for one in round_.hypotheses if one.answers)
        heard = next(
            (one for one in lasts if one.player == player and one.verdict is not Verdict.OK), None
        )
        foul.ends_round = bool(heard) or player in (round_.player, round_.answers[-1].player)
        if heard and heard.reason and heard.span == round_.answers[-1].span:
            return replace(foul, reason=heard.reason, heard=heard.text, span=heard.span)
    return foul


def _move_round(step: Step, seats: int) -> None:
    """Where no voice is known, every turn was counted from the drawer."""
    table = step.table
    round_: Round | None = table.round
    if not round_ or (round_.answers and table.voices):
        return
    round_.player = table.moved(round_.player, seats)
    round_.answers = [replace(one, player=table.moved(one.player, seats)) for one in round_.answers]
    for one in round_.hypotheses:
        one.player = table.moved(one.player, seats)
        one.answers = [
            replace(answer, player=table.moved(answer.player, seats)) for answer in one.answers
        ]
    for entry in round_.log:
        entry.player = entry.player and table.moved(entry.player, seats)
