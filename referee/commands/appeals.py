"""The table has the last word: settling a doubt, challenge, overrule, and giving a card away."""

from referee.cards import deck
from referee.commands import corrections
from referee.commands.fragments import THAT, THE_CARD
from referee.events import Command, Reason, Remember, Replay, Span, line
from referee.game.command import Order, Rule, command
from referee.game.state import DoubtKind, Foul, Round, Table
from referee.game.step import Step
from referee.terms import Verb
from referee.words.categories.meanings import kinds

RECENT_S = 30.0  # an older penalty is not what "overrule" means while a doubt is open
HECKLES = ("person", "adjective")  # WordNet's kinds of the words that people call each other


@command(
    Verb.COUNTS,
    (
        "[yes] [it|that] counts|(it|that) does count|let it stand|(it|that) stands",
        "[we['ll]|i'll] (allow|accept) (it|that|that one)|(it's|that's) allowed",
    ),
    ("it counts",),
    Rule.AFTER_THE_GAME,
    in_place=lambda table, command: bool(table.doubt) or _an_answer_cost_a_card(table),
)
def counts(step: Step, order: Order) -> None:
    """Of the answer in doubt, or else of the one that has just cost a card."""
    if not step.table.doubt and _an_answer_cost_a_card(step.table):
        overrule.run(step, Order(Command(Verb.COUNTS)))
    else:
        fine.run(step, order)


@command(Verb.FINE, ("(it's|that's|it is|that is) (fine|good|okay|ok)|no foul",), ("that's fine",))
def fine(step: Step, order: Order) -> None:
    """The suspected foul was none."""
    doubt, round_ = step.close_doubt(), step.table.round
    if doubt is None:
        step.say("nothing_asked")
    elif doubt.foul.ends_round and round_:
        foul = doubt.foul
        if foul.player and any(answer.span == foul.span for answer in round_.answers):
            step.accept(foul.player, foul.heard, foul.span)
            _allow(round_, foul)
        if doubt.kind is not DoubtKind.RETRY and any(a.span == foul.span for a in round_.answers):
            _remember(step, round_, foul)
        _reopen(step, round_)
    else:
        step.say("play_on")


@command(
    Verb.REJECT,
    (
        "[no] [it|that] (doesn't|does not|don't) count",
        f"[it's|that's] (no good|not allowed)|[we] reject {THAT}",
    ),
    ("it doesn't count",),
    Rule.COSTLY,
    in_place=lambda table, command: bool(_to_reject(table)),
)
def reject(step: Step, order: Order) -> None:
    """The answer in doubt, or else the last one, does not count."""
    if not (foul := _to_reject(step.table)):
        step.say("nothing_asked")
        return
    doubt = step.close_doubt()
    if doubt is None or doubt.kind is DoubtKind.CHALLENGE:
        foul.reason = Reason.CALLED
    foul.decided = True
    step.penalise(foul)


@command(
    Verb.CHALLENGE,
    (
        f"[i|we] challenge {THAT}|objection|(i|we) object",
        "[i|we] challenge (the|that) [last] (answer|one|word|name)",
    ),
    ("challenge",),
    lines={"offer_overrule": "Shall I take back {player}'s card?"},
    in_place=lambda table, command: bool(_last_answer(table)) and not table.challenged,
)
def challenge(step: Step, order: Order) -> None:
    table = step.table
    if foul := _last_answer(table):
        step.doubt(DoubtKind.CHALLENGE, foul)
    elif recent := [one for one in table.penalties[-1:] if table.now - one.span.end < RECENT_S]:
        step.offer("offer_overrule", Command(Verb.OVERRULE), player=recent[0].holder)
    else:
        step.say("nothing_to_challenge")


@command(
    Verb.OVERRULE,
    (
        f"[i|we] (overrule|over rule)[d] {THAT}|take (it|that) back|no penalty|overall",
        f"([i|we] (overrule|over rule)|cancel|take back|remove) {THE_CARD}|take {THE_CARD} back",
        "(overrule|over rule|cancel|take back|remove) PLAYER [last] (penalty|card)",
    ),
    ("overrule", "take back Bob's card"),
    Rule.AFTER_THE_GAME,
    in_place=lambda table, command: bool(table.penalties or table.doubt),
)
def overrule(step: Step, order: Order) -> None:
    table, player = step.table, order.command.player
    held = [n for n, foul in enumerate(table.penalties) if player in (None, foul.holder)]
    recent = bool(held) and table.now - table.penalties[held[-1]].span.end < RECENT_S
    if table.doubt and not player and (table.doubt.kind is DoubtKind.CHALLENGE or not recent):
        heckle = table.doubt.kind is not DoubtKind.CHALLENGE and _was_a_heckle(
            table, table.doubt.foul
        )
        (corrections.not_a_turn if heckle else fine).run(step, order)
        return
    if not held:
        step.say("nothing_to_overrule")
        return
    foul = table.penalties[held[-1]]
    if order.command.verb is Verb.OVERRULE and _was_a_heckle(table, foul):
        corrections.not_a_turn.run(step, Order(Command(Verb.NOT_A_TURN, at=foul.span.start)))
        return
    if foul.ended:
        _remember(step, foul.ended, foul)
    take_back(step, foul)


def take_back(step: Step, foul: Foul) -> None:
    table = step.table
    place = max(n for n, one in enumerate(table.penalties) if one is foul)
    del table.penalties[place]
    if table.now - foul.span.end < RECENT_S and place >= table.night_now.penalties:
        step.say("overruled", player=foul.holder)
    else:  # the table may have meant another
        why = line("table_called") if foul.why.key == "called" else foul.why
        step.say("overruled_earlier", player=foul.holder, why=why)
    current = table.masters.get(foul.discards)
    if foul.discarded and (current is None or current.player == foul.stolen_by):
        foul.discarded.clock = None
        table.masters[foul.discards] = foul.discarded
        step.say("master_restored", player=foul.discarded.player)
    _take_up_again(step, foul)


@command(
    Verb.GIVE,
    (
        f"[i|i'll|i'm] (give|giving|pass|passing|hand) [it|that|this|{THE_CARD}] "
        "[on|over] to PLAYER",
        f"give PLAYER {THE_CARD}",
        f"(it|that|{THE_CARD}) goes to PLAYER",
        f"WORD (gives|passes) (it|that|{THE_CARD}) to PLAYER",
        f"[i|i'll] give (it|that|{THE_CARD}) away",
    ),
    ("give it to Cleo",),
    Rule.AFTER_THE_GAME | Rule.NOT_FOR_THE_OUT | Rule.COSTLY,
    in_place=lambda table, command: bool(table.penalties),
)
def give(step: Step, order: Order) -> None:
    """The newest card. A click may name another, by its holder and its time."""
    table, told = step.table, order.command
    meant = [foul for foul in table.penalties if told.other in (None, foul.holder)]
    if (at := told.at) is not None:  # the nearest, since a recording keeps a click's time roughly
        meant.sort(key=lambda foul: -abs(foul.span.start - at))
    if not meant:
        step.say("nothing_to_give")
    elif told.player is None:
        step.ask_for("to_whom", Verb.GIVE, "give it to")
    else:
        meant[-1].holder, last = told.player, table.penalties[-1]
        step.say("given", player=told.player)
        if not last.ends_round and not table.winners:  # only the game's end had stopped it
            _take_up_again(step, last)


@command(
    Verb.REPLAY,
    (f"[instant] replay {THAT}|play (it|that) (back|again)",),
    ("replay",),
    Rule.AFTER_THE_GAME,
    in_place=lambda table, command: bool(_evidence(table)),
)
def replay(step: Step, order: Order) -> None:
    if spans := _evidence(step.table):
        step.out.append(Replay(spans))
    else:
        step.say("nothing_to_replay")


def _was_a_heckle(table: Table, foul: Foul) -> bool:
    """ "Loser" and "boring" are no tries at fruit, so they neither stand nor are remembered."""
    record = corrections.record_of(table)
    activity = record.activity if record and foul.ends_round else None
    if not activity or foul.reason not in (Reason.NOT_IN_CATEGORY, Reason.NO_RHYME):
        return False
    kind = "".join(kinds(foul.heard.rpartition(" ")[2])[:1])
    others = [one.text for one in activity.round.answers if one.span != foul.span]
    alike = [one for one in (*others, *activity.examples) if kind in kinds(one)[:1]]
    return kind in HECKLES and (foul.reason is Reason.NO_RHYME or not alike)


def _an_answer_cost_a_card(table: Table) -> bool:
    return any(foul.ended and foul.heard for foul in table.penalties[-1:])


def _to_reject(table: Table) -> Foul | None:
    foul = table.doubt.foul if table.doubt else _last_answer(table)
    return foul if foul and foul.player else None


def _evidence(table: Table) -> tuple[Span, ...]:
    foul = table.doubt.foul if table.doubt else table.penalties[-1] if table.penalties else None
    return tuple(one for one in (foul.earlier, foul.span) if one and one.seconds) if foul else ()


def _last_answer(table: Table) -> Foul | None:
    activity = deck.activity_of(table, table.round)
    last = activity.round.answers[-1] if activity and activity.round.answers else None
    if not activity or not last or last.player not in table.present:
        return None
    why = line("rejected", answer=last.text)
    return Foul(last.player, activity.usual_foul, why, last.span, last.text, ends_round=True)


def _remember(step: Step, round_: Round, foul: Foul) -> None:
    """For the night, unless its line is later corrected."""
    if foul.reason is Reason.NOT_IN_CATEGORY:
        lesson = Remember(round_.topic, foul.heard)
    elif foul.reason is Reason.NOT_FULL_NAME and " " in foul.heard:
        lesson = Remember(None, foul.heard)
    else:
        return
    step.table.taught.append(lesson)


def _take_up_again(step: Step, foul: Foul) -> None:
    table, round_ = step.table, foul.ended
    if round_ and table.round is None and not table.over:
        table.round, table.last_round, foul.ended = round_, None, None
        round_.wins.clear()
        _allow(round_, foul)
        _reopen(step, round_)


def _allow(round_: Round, foul: Foul) -> None:
    for answer in round_.answers:
        answer.allowed |= answer.span == foul.span


def _reopen(step: Step, round_: Round) -> None:
    deck.restart_turn(step, round_)
    if deck.card(round_.card).activity:
        step.say("your_turn", player=round_.player)
