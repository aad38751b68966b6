"""Fouls that the table calls, and its answers to "who was it?"."""

from msgspec.structs import replace

from referee.cards import copy_cat, deck, moose, moose_rules, silent, thumb
from referee.commands import appeals
from referee.commands.fragments import A_CARD, WORD
from referee.events import Command, Reason, line
from referee.game.command import Order, Rule, command
from referee.game.state import DoubtKind, Foul, Round
from referee.game.step import Step
from referee.terms import CardKey, Verb

ALREADY_RULED_S = 10.0  # a call this soon after the referee's penalty is about the same foul
A_CALL = Rule.NOT_FOR_THE_OUT | Rule.COSTS_A_CARD


@command(
    Verb.PENALTY,
    (
        "[a|that's a|that is a|give a] (penalty|foul) [card] [[for|to|on|against|by] PLAYER]",
        "[a] (penalty|foul) [card] [for|to|on] PLAYER (for|because|he|she) ANYTHING",
        "[a] (penalty|penalties) [for|to|on] PLAYER and OTHER",
        "(penalize|penalise) PLAYER",
        f"give PLAYER {A_CARD}",
        f"PLAYER ((gets|takes) {A_CARD}|(draws|drew|got) a penalty [card]|penalty)",
        "PLAYER (lost|loses|messed up|slipped|made a mistake|broke (a|the) [moose] rule)",
    ),
    ("penalty Bob", "Cleo lost"),
    A_CALL,
)
def penalty(step: Step, order: Order) -> None:
    player, key = order.command.player, order.command.card
    if player and key.copies:
        _penalty_for(step, player, key)
    elif ruled := _just_ruled(step, player):
        step.say("already_ruled", player=ruled.player)
    else:
        _penalty(step, player)
    if order.command.other in step.table.present and not step.table.winners:
        _penalty(step, order.command.other)


@command(
    Verb.ANOTHER_PENALTY,
    (
        "[and] (another|a second|an extra|one more) (penalty card|penalty|card)"
        " (for|to|on) PLAYER [for ANYTHING]",
    ),
    ("another penalty for Bob",),
    Rule.NEEDS_PLAYER | A_CALL,
)
def another_penalty(step: Step, order: Order) -> None:
    """A plain card: it answers no question, ends no round and spends no Master."""
    step.penalise(Foul(order.player, Reason.CALLED, line("called"), step.instant))


@command(
    Verb.SAID,
    (f"PLAYER [just] said {WORD}",),
    ("Bob said no",),
    Rule.NOT_FOR_THE_OUT | Rule.NEEDS_TEXT | Rule.COSTLY,
    {"not_banned": "I know of no rule against {word}. Is it a penalty anyway?"},
)
def said(step: Step, order: Order) -> None:
    """A call of a banned word, which the referee may have ruled on already."""
    table, player = step.table, order.command.player
    if any(
        (foul.player, foul.reason) == (player, Reason.BANNED_WORD)
        and table.now - foul.span.end < ALREADY_RULED_S
        for foul in table.penalties[-1:]
    ) and not moose_rules.uncalled(table, player):
        step.say("already_ruled", player=player)
    elif moose_rules.uncalled(table, player) or (table.doubt and not table.doubt.foul.player):
        _penalty(step, player)
    elif not moose_rules.forbids(table, order.command.text):  # the table may watch such a rule
        step.offer("not_banned", Command(Verb.PENALTY, player), word=order.command.text)
    elif player is None or _is_asked(step, player):
        _penalty(step, player)
    else:
        why = line("banned_word", word=order.command.text)
        _blame(step, Foul(player, Reason.CALLED, why, step.instant), player)


@command(
    Verb.NAMED,
    ("[it was|that was|it's] PLAYER [did|was|said it]",),
    ("it was Bob",),
    A_CALL,
    {"who_is_me": "I don't know that voice. Your name, or your seat?"},
)
def named(step: Step, order: Order) -> None:
    """A player's name alone, in reply to "who?"."""
    table, doubt, player = step.table, step.table.doubt, order.command.player
    if player is None:  # "it was me"
        if doubt:
            step.open_doubt(doubt.kind, doubt.foul, table.now)
        step.ask_for("who_is_me", Verb.PENALTY, "penalty")
    elif doubt and doubt.kind is DoubtKind.ANTLERS and table.master(CardKey.MOOSE):
        moose.antlers.run(step, order)
    elif doubt or deck.awaits_loser(table):
        _penalty(step, player)
    else:
        step.say("pardon")


@command(Verb.NOBODY, ("(nobody|no one) [did|was|said it]|no antlers",), ("nobody",))
def nobody(step: Step, order: Order) -> None:
    doubt = step.table.doubt
    if doubt and doubt.kind is DoubtKind.ANTLERS:  # so nothing saved the Moose Master
        appeals.reject.run(step, order)
    elif not doubt and deck.awaits_loser(step.table):
        step.end_round()
    else:
        appeals.fine.run(step, order)


@command(
    Verb.LAST,
    ("PLAYER (was|is|came) [the] (last|slowest) [one]",),
    ("Dev was last",),
    Rule.NEEDS_PLAYER | Rule.NOT_FOR_THE_ABSENT | A_CALL,
)
def was_last(step: Step, order: Order) -> None:
    table, player = step.table, order.player
    if table.master(CardKey.THUMB) and not deck.awaits_loser(table) and not _is_asked(step, player):
        thumb.last_thumb.run(step, order)
    else:
        _penalty(step, player)


def overheard(step: Step, foul: Foul) -> None:
    """The table has given a card among themselves. It may settle what the referee had asked."""
    table, player, held = step.table, foul.player, len(step.table.penalties)
    round_, doubt = table.round, table.doubt
    if doubt and player in (doubt.foul.player or player, doubt.foul.suspect):
        step.close_doubt()
        step.penalise(replace(doubt.foul, player=player, why=foul.why))
    elif round_ and deck.card(round_.card).activity:
        step.penalise(foul)
    else:
        step.move_on()
        _penalty(step, player)
    for one in table.penalties[held:]:
        one.overheard = one.decided = True


def _just_ruled(step: Step, player: str | None) -> Foul | None:
    """The referee's own penalty, if a call so soon after it must be about the same foul."""
    table = step.table
    if not table.penalties or _is_asked(step, player) or moose_rules.uncalled(table, player):
        return None
    night = table.night_now
    for foul in table.penalties[night.penalties :]:  # at a table that talks its cards over
        overheard = min(night.sure, night.card_chance) < 1
        unasked = foul.overheard or (overheard and foul.reason is not Reason.CALLED)
        if unasked and foul.holder == player and table.now - foul.span.end < appeals.RECENT_S:
            return foul
    theirs = [one for one in table.penalties[night.penalties :] if one.player == player]
    foul = (theirs or table.penalties)[-1]
    moved_on = table.round is not None and (foul.ends_round or deck.awaits_loser(table))
    noticed = foul.reason not in (Reason.CALLED, Reason.BOMB)
    recent = table.now - foul.span.end < ALREADY_RULED_S
    return foul if noticed and recent and not moved_on and player in (None, foul.player) else None


def _penalty_for(step: Step, player: str, key: CardKey) -> None:
    """The table has said which card the foul was against."""
    table, doubt = step.table, step.table.doubt
    in_play = key in table.masters or (table.round is not None and table.round.card is key)
    why = deck.card(key).why_caught(table, player) if in_play else line("called")
    foul = Foul(player, Reason.CALLED, why, step.instant)
    if key in table.masters:
        # The rulebook leaves these two with their holder, however often they catch somebody.
        if key not in (CardKey.QUESTION, CardKey.MOOSE):
            foul.discards = key
        if doubt and doubt.foul.discards is key:
            step.close_doubt()
    else:
        foul.ends_round = in_play
    step.penalise(foul)


def _penalty(step: Step, player: str | None) -> None:
    table, round_, mimicked = step.table, step.table.round, step.table.master(CardKey.COPY_CAT)
    # In a silent card, "penalty Bob" names its loser, whatever Bob let slip a while ago.
    silently = round_ is not None and not deck.card(round_.card).has_turns
    uncalled = None if silently and player else moose_rules.uncalled(table, player)
    if (doubt := table.doubt) and _is_asked(step, player):
        if doubt.kind in (DoubtKind.ANTLERS, DoubtKind.CHALLENGE):
            appeals.reject.run(step, Order(Command(Verb.REJECT)))
        else:
            step.close_doubt()
            _blame(step, doubt.foul, player or doubt.foul.player)
    elif uncalled:
        moose_rules.forget(table, uncalled)
        uncalled.why = line("confirmed", **uncalled.why.facts)
        _blame(step, uncalled, player or uncalled.player)
    elif player is None:
        step.ask_for("nothing_noticed", Verb.PENALTY, "penalty")
    elif mimicked and mimicked.clock and player == mimicked.partner:
        step.penalise(copy_cat.failure(mimicked, step.instant))
    elif round_ and silently:
        silent.lost(step, deck.card(round_.card), player)
    else:
        step.penalise(Foul(player, Reason.CALLED, line("called"), step.instant))
        if round_ and deck.card(round_.card).activity:
            _after_a_call(step, round_, player)


def _after_a_call(step: Step, round_: Round, player: str) -> None:
    """The call may be about the turn, and so the round's end. Only the next answer will tell."""
    if player in (round_.player, *(answer.player for answer in round_.answers[-1:])):
        round_.clock, round_.called_at = None, step.table.now


def _is_asked(step: Step, player: str | None) -> bool:
    """Whether a penalty for this player answers the referee's open question."""
    doubt = step.table.doubt
    if doubt is None:
        return False
    lost_track = doubt.kind is DoubtKind.CONFIRM and doubt.foul.ends_round
    return lost_track or doubt.foul.player is None or player in (None, doubt.foul.player)


def _blame(step: Step, foul: Foul, player: str | None) -> None:
    foul.player, foul.decided = player, True
    broke_a_rule = foul.why.key in ("banned_word", "first_name", "confirmed")
    if player is None:
        step.doubt(DoubtKind.WHO, foul)
    elif broke_a_rule and moose_rules.is_moose_master(step.table, player):
        step.doubt(DoubtKind.ANTLERS, foul)
    else:
        step.penalise(foul)
