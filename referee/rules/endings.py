"""What is said when a step has changed the score, ended a round or ended the game."""

from collections import Counter

from referee.events import Reason, Score
from referee.rules.cards import DECK
from referee.rules.game import Game
from referee.rules.table import Round, Table

AWARDS = {
    "award_parrot": (Reason.REPEAT,),
    "award_daydreamer": (Reason.TIMEOUT, Reason.GAVE_UP),
    "award_loose_lips": (Reason.BANNED_WORD, Reason.ANSWERED_QUESTION),
    "award_bomb_magnet": (Reason.BOMB,),
}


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
        if first[1] > second[1]:
            found.append((award, first[0]))
    return found


def announce(game: Game, before: Score, playing: Round | None) -> None:
    table = game.table
    ended = playing if playing is not table.round and playing is table.last_round else None
    if ended and ended.card == "story" and not table.round:
        fouled = bool(table.penalties) and table.penalties[-1].span in [
            a.span for a in ended.answers
        ]
        if told := ended.answers[: -1 if fouled else None]:
            game.say("story_was", story=told[-1].text)
    if table.options.mode == "fewest" and table.drawn >= len(DECK) and not table.round:
        table.over = True
    now = score(table)
    if now != before:
        game.out.append(now)
    for player in now.out:
        if player not in before.out:
            game.say("out", player=player)
    if now.winners and not before.winners:
        game.end_round()
        table.ask = None
        game.say("winner" if len(now.winners) == 1 else "winners", names=" and ".join(now.winners))
        for award, player in awards(table):
            game.say(award, player=player)
