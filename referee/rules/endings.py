"""What is said when a step has changed the score, ended a round or ended the game."""

from collections import Counter
from typing import NamedTuple

from referee.cards import deck
from referee.commands import reports
from referee.events import Drawn, Line, Reason, Remember, Score, Unlearn
from referee.game import people
from referee.game.state import OUT_AT, Round, Table
from referee.game.step import Step
from referee.terms import CardKey
from referee.words.text import counted

LONG_ROUND = 12  # answers
AWARDS = {
    "award_parrot": (Reason.REPEAT,),
    "award_daydreamer": (Reason.TIMEOUT, Reason.GAVE_UP),
    "award_loose_lips": (Reason.BANNED_WORD, Reason.ANSWERED_QUESTION),
    "award_bomb_magnet": (Reason.BOMB,),
}


class Before(NamedTuple):
    """The table as a step found it."""

    score: Score
    round: Round | None
    player: str | None  # whose turn it was in the round
    drawer: str
    penalties: int
    drawn: int
    choosing: bool
    kept: tuple[Remember, ...]
    draw: tuple[str, str | None]
    names: dict[str, str]  # by id
    short_of_players: bool
    masters: list[tuple[CardKey, str, str]]  # each holder and partner, and their `_absence`

    @classmethod
    def of(cls, table: Table) -> "Before":
        player = table.round.player if table.round else None
        counts = len(table.penalties), table.drawn
        return cls(
            score(table),
            table.round,
            player,
            table.drawer,
            *counts,
            _choosing(table),
            tuple(table.kept),
            (table.card, table.drew_last),
            table.names_by_id,
            table.short_of_players,
            [
                (key, player, _absence(table, player))
                for key, master in table.masters.items()
                for player in filter(None, (master.player, master.partner))
            ],
        )


def score(table: Table) -> Score:
    return Score(table.cards, tuple(table.out), tuple(table.winners))


def awards(table: Table) -> list[tuple[str, str]]:
    """Each award and its holder. A tie wins nothing."""
    tallies = {"award_quick_wit": Counter(table.accepted)}
    for award, reasons in AWARDS.items():
        tallies[award] = Counter(
            p.player for p in table.penalties if p.player and p.reason in reasons
        )
    found = []
    for award, tally in tallies.items():
        first, second = [*tally.most_common(2), ("", 0), ("", 0)][:2]
        if first[1] > second[1] and first[0] in table.names:
            found.append((award, first[0]))
    return found


def announce(step: Step, before: Before) -> None:
    table, now = step.table, score(step.table)
    step.out += [Unlearn(lesson) for lesson in before.kept if lesson not in table.kept]
    step.out += [lesson for lesson in table.kept if lesson not in before.kept]
    revised = (table.card, table.drew_last) != before.draw and table.night is table.night_now
    if table.card and table.drew_last and (table.drawn != before.drawn or revised):
        step.out.insert(0, Drawn(table.card, table.drew_last, table.night_now.start))
    if now.winners:
        _stop_play(step)
    if before.round and before.round is table.last_round:
        deck.card(before.round.card).ended(step, before.round)
    if now != before.score:
        step.out.append(now)
    if renamed := people.renamings(before.names, table.names_by_id):
        step.out += renamed
        return
    for player in table.names:
        if (player in now.out) != (player in before.score.out):
            step.say("out" if player in now.out else "back_in", player=player)
    if now.winners and now.winners != before.score.winners:
        *others, last = now.winners
        step.say("winners" if others else "winner", names=", ".join(others), player=last)
        for player in table.present:
            if player not in now.winners and now.cards[player] <= now.cards[last]:
                step.say("sat_out", player=player)
        for award, player in [] if before.score.winners else awards(table):
            step.say(award, player=player)
        return
    if not (now.winners or step.undo):
        _miss_masters(step, before)
    if not (table.options.plain or table.round or table.doubt or step.undo or now.winners):
        _remark(step, before)
    if _table_may_be_lost(step, before):
        reports.who_is_next(step)


def _miss_masters(step: Step, before: Before) -> None:
    """A Master card does not go from the table in silence, because a player has."""
    for key, player, was in before.masters:
        if (news := _absence(step.table, player)) and news != was != "master_ends":
            step.say(news, player=player, card=deck.card(key).title)


def _absence(table: Table, player: str) -> str:
    """The line that tells what it means for a Master card of theirs. None, if they are here."""
    if player not in table.names or player in table.out:
        return "master_ends"
    return "master_sleeps" if table.seat(player).away else ""


def _remark(step: Step, before: Before) -> None:
    """Only between rounds, so that it is never in the way of a turn."""
    table, ended = step.table, before.round
    if ended and ended is table.last_round and len(ended.answers) > LONG_ROUND:
        step.say("long_round", answers=counted(len(ended.answers), "answer"))
    for player, held in table.cards.items() if table.options.mode == "elimination" else ():
        if held == OUT_AT - 1 > before.score.cards.get(player, held):
            step.say("last_chance", player=player)


def _stop_play(step: Step) -> None:
    table = step.table
    if table.round and table.penalties and not table.over:
        table.penalties[-1].ended = table.round  # an appeal against the seventh card reopens it
    step.end_round()
    step.close_doubt()
    for master in table.masters.values():
        master.clock = None


def _choosing(table: Table) -> bool:
    return table.card in table.masters and deck.card(table.card).awaits_choice(table)


def _table_may_be_lost(step: Step, before: Before) -> bool:
    """Whether something has happened after which the players need to hear who is next."""
    table, round_ = step.table, step.table.round
    said = {one.key for one in step.out if isinstance(one, Line)}
    if table.short_of_players != before.short_of_players:
        return not table.paused
    if table.doubt or table.paused or _choosing(table) or said & {"your_turn", "draws_next"}:
        return False
    if round_ is None:
        finished = before.round or before.choosing or table.drawn != before.drawn
        return (
            bool(finished)
            or (table.drawer != before.drawer and table.night_now.sure == 1)
            or "undone" in said
        )
    if not deck.card(round_.card).activity or round_.called_at is not None:
        return False
    skipped = before.round is round_ and before.player not in table.present
    interrupted = len(table.penalties) > before.penalties and table.options.game == "full"
    return (
        skipped
        or interrupted
        or bool(said & {"undone", "roll_call_over", "called_off", "antlers_saved"})
    )
