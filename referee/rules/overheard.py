"""What the referee does about the draws and the verdicts that it overhears."""

from msgspec.structs import replace

from referee.cards import deck
from referee.commands import appeals, calls, drawing
from referee.commands.conversation import did_you_mean
from referee.decide import night, policy, verdicts
from referee.decide.night import Choice, Context, NightEvent
from referee.decide.policy import INTERRUPTION, WAIT_S, Action
from referee.events import Command, Line, Reason, Span, Spoke, Verdict, line
from referee.game.command import Order
from referee.game.state import Call, DoubtKind, Foul, Round
from referee.game.step import Step
from referee.rounds.rulings import NAMED
from referee.terms import Verb

ABANDONED = 12  # lines with no turn in them, after which an overheard card is no longer played


def enter_draw(
    step: Step,
    order: Order,
    drawers: dict[str, float],
    card_chance: float,
    span: Span,
    revises: bool = False,
) -> None:
    """One that `revises` the last draw takes its place quietly."""
    table, said = step.table, len(step.out)
    table.awaited_reply, step.undoable = None, True
    if revises:
        drawing.take_back(step)
    else:
        settle_call(step)  # the table has moved on, so nobody contests it
        if table.winners:
            return
    drawing.turn_over(step, order, span.start, drawers, card_chance)
    if revises:
        step.out[said:] = [one for one in step.out[said:] if not isinstance(one, Line)]
    elif deck.needs_its_drawer(table) and not table.doubt:
        step.say("who_drew")
    elif table.night.sure > NAMED and span.seconds and table.drew_last:
        step.out.append(Spoke(table.drew_last, span))


def settle_drawer(step: Step, drawers: dict[str, float]) -> None:
    """By the chance that each player drew the card in play."""
    table, drawer = step.table, max(drawers, key=drawers.__getitem__)
    table.night = table.night_now
    if table.drew_last and drawer != table.drew_last:
        step.undoable = True
        _move_round(step, shift := table.seats_from(table.drew_last, drawer))
        master = table.masters.get(table.card)
        if master and master.partner != drawer:
            master.player = drawer
        for foul in table.penalties[table.night.penalties :]:
            counted = foul.reason is Reason.BOMB or (foul.is_counted and not table.voices)
            if counted and (was := foul.player) and was == foul.holder:
                foul.player = foul.holder = table.moved(was, shift)
                step.say("card_moved", player=foul.player, other=was)
        table.drew_last = drawer
    table.night.drawers = drawers


def note_line(step: Step, context: Context, drawn: float) -> None:
    """Of a line that was taken for no draw. `drawn` is the chance that it was one."""
    table, round_ = step.table, step.table.round
    table.night = table.night_now
    night.remember(table.night, context, drawn)
    if round_ and not round_.on_break and table.night.card_chance < 1:
        answers = round_.answers
        idle = round_.utterances - answers[-1].number if answers else table.night.lines
        if idle > ABANDONED:
            step.end_round()


def appeal(step: Step, choice: Choice, chance: float, cards: int) -> None:
    """The table lets a player off, or passes a card on. `cards` were held before this line."""
    table, (event, player) = step.table, choice
    if len(table.penalties) != cards:  # it was about another card
        return
    table.night.evidence, table.night.totals, table.night.call = {}, {}, None
    if (
        event is NightEvent.GIVE and table.penalties[-1].holder == player
    ):  # it moved with the drawer
        return
    if event is NightEvent.PARDON:
        step.undoable = True
        appeals.take_back(step, table.penalties[-1])
    elif policy.choose(chance, chance, table.options.strictness) is Action.PENALISE:
        step.undoable = True
        appeals.give.run(step, Order(Command(Verb.GIVE, player)))
    else:
        did_you_mean(step, Command(Verb.GIVE, player))


def note_evidence(step: Step, context: Context, cards: int = 0) -> None:
    """A line is noted against each player, and acted on once the table has had time to reply.

    So many `cards` were held before it.
    """
    table, span = step.table, context.heard.span
    table.night = table.night_now
    verdicts.note(table.night, context)
    for given in table.penalties[max(cards, table.night.penalties) :]:
        verdicts.forget(table.night, given.holder or "")
    table.night.call = Call(span, span.end + WAIT_S, context.settings)
    settle_call(step, may_wait=True)


def settle_call(step: Step, may_wait: bool = False) -> None:
    table, call = step.table, step.table.night_now.call
    table.night.call = None
    if not call or table.paused or table.winners or not table.present:
        return
    chances = night.chances(verdicts.calls(table, deck.phase(table), not may_wait), call.settings)
    (_, player), guilt = next(one for one in chances.items() if one[0].event is NightEvent.PENALTY)
    if not table.night.totals.get(player, {}).get("named"):  # it goes by the count of the seats
        guilt *= table.in_step
    anybody = 1 - chances[Choice(NightEvent.NOTHING)]
    action = policy.choose(guilt, anybody, table.options.strictness, may_wait, INTERRUPTION)
    foul = _foul(step, player, call.span)
    if action is Action.PENALISE:
        verdicts.forget(table.night, player)
        calls.overheard(step, foul)
    elif may_wait:
        table.night.call = call
    elif action is Action.ASK and not table.doubt and player not in table.night.asked:
        table.night.asked.append(player)
        if guilt < NAMED * anybody:
            step.doubt(DoubtKind.WHO, replace(foul, player=None, suspect=player))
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
    round_: Round | None = table.round or table.last_round
    if not round_ or round_.card is not table.card:
        return
    if table.voices and any(one.number for one in round_.answers):  # 0 came with the card
        return
    if table.doubt and (foul := table.doubt.foul).ends_round:
        foul.player = foul.player and table.moved(foul.player, seats)
        foul.suspect = foul.suspect and table.moved(foul.suspect, seats)
    round_.player = table.moved(round_.player, seats)
    round_.answers = [replace(one, player=table.moved(one.player, seats)) for one in round_.answers]
    for one in round_.hypotheses:
        one.player = table.moved(one.player, seats)
        one.answers = [
            replace(answer, player=table.moved(answer.player, seats)) for answer in one.answers
        ]
    for entry in round_.log:
        entry.player = entry.player and table.moved(entry.player, seats)
