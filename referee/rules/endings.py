"""What is said when a step has changed the score, ended a round or ended the game."""

from collections import Counter
from typing import NamedTuple

from referee.events import Line, Reason, Score
from referee.rules import cards, reports
from referee.rules.activities import SPOKEN
from referee.rules.game import Game
from referee.rules.table import Round, Table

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

    @classmethod
    def of(cls, table: Table) -> "Before":
        player = table.round.player if table.round else None
        counts = len(table.penalties), table.drawn
        return cls(score(table), table.round, player, table.drawer, *counts, _choosing(table))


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


def announce(game: Game, before: Before) -> None:
    table, now = game.table, score(game.table)
    if now.winners:
        _stop_play(game)
    if before.round and before.round is table.last_round and before.round.card == "story":
        _read_back(game, before.round)
    if now != before.score:
        game.out.append(now)
    for player in table.names:
        if (player in now.out) != (player in before.score.out):
            game.say("out" if player in now.out else "back_in", player=player)
    if now.winners and now.winners != before.score.winners:
        *others, last = now.winners
        game.say("winners" if others else "winner", names=", ".join(others), player=last)
        for award, player in [] if before.score.winners else awards(table):
            game.say(award, player=player)
    elif _table_may_be_lost(game, before):
        reports.who_is_next(game)


def _stop_play(game: Game) -> None:
    table = game.table
    if table.round and table.penalties and not table.over:
        table.penalties[-1].ended = table.round  # an appeal against the seventh card reopens it
    game.end_round()
    table.ask = None
    for master in table.masters.values():
        master.clock = None


def _read_back(game: Game, ended: Round) -> None:
    table = game.table
    fouled = {foul.span for foul in table.penalties[-1:] if foul.ends_round}
    told = [answer.text for answer in ended.answers if answer.span not in fouled]
    if told:
        table.story = told[-1]
        if table.card == "story" and not table.round:  # not over the next card
            game.say("story_was", story=table.story)


def _choosing(table: Table) -> bool:
    master = table.masters.get(table.card)
    return master is not None and cards.awaits_choice(table.card, master)


def _table_may_be_lost(game: Game, before: Before) -> bool:
    """Whether something has happened after which the players need to hear who is next."""
    table, round_ = game.table, game.table.round
    said = {one.key for one in game.out if isinstance(one, Line)}
    if table.ask or table.paused or _choosing(table) or said & {"your_turn", "draws_next"}:
        return False
    if round_ is None:
        finished = before.round or before.choosing or table.drawn != before.drawn
        return bool(finished) or table.drawer != before.drawer or "undone" in said
    if round_.card not in SPOKEN or round_.called_at is not None:
        return False
    skipped = before.round is round_ and before.player not in table.present
    interrupted = len(table.penalties) > before.penalties and table.options.game == "full"
    return skipped or interrupted or bool(said & {"undone", "roll_call_over", "antlers_saved"})
