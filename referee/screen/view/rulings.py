"""The rulings of a game. The cards held decide which fouls stand."""

from typing import Any

from referee.events import Line, Ruling, Verdict, line
from referee.game.state import Doubt, Foul, Table
from referee.rules.wording import words_for
from referee.screen.view.spoilers import HIDDEN, hidden_round, is_secret, length_of, veil_speech


def reason_given(foul: Foul) -> str:
    """As it was spoken, without "Penalty, Bob."."""
    return words_for(line("penalty", why=foul.why)).removeprefix(words_for(Line("penalty"))).strip()


def question(doubt: Doubt) -> dict[str, Any]:
    """`suspect` is the likeliest player, where the table is asked who it was."""
    foul = doubt.foul
    who = {"player": foul.player, "suspect": None if foul.player else foul.suspect}
    return {"kind": doubt.kind, "reason": foul.reason, **who}


def listed(table: Table, rulings: list[Ruling]) -> list[dict[str, Any]]:
    """Newest first, with one penalty for each card held, and no words while a round runs."""
    hiding, rows = hidden_round(table), []
    for ruling, foul in reversed(_with_cards(table, rulings)):
        text = HIDDEN if hiding and ruling.heard else ruling.heard
        rows.append({**_facts(table, ruling, foul), "text": text})
    return rows


def latest(table: Table, rulings: list[Ruling]) -> dict[str, Any]:
    ruling, foul = _with_cards(table, rulings)[len(rulings) - 1]
    facts, round_ = _facts(table, ruling, foul), hidden_round(table)
    if ruling.verdict is Verdict.DOUBT and not table.doubt:
        facts["verdict"] = "stands"
    text, quoted = veil_speech(ruling.heard, table), True
    answers = [one.text for one in round_.answers] if round_ else []
    if round_ and is_secret(round_) and ruling.heard in answers:
        text, quoted = f"{length_of(ruling.heard)} told", False
    elif ruling.heard in (answers if ruling.verdict is Verdict.OK else answers[-1:]):
        text = ruling.heard
    return {**facts, "at": ruling.span.end, "text": text, "quoted": quoted}


def _with_cards(table: Table, rulings: list[Ruling]) -> list[tuple[Ruling, Foul | None]]:
    """Each ruling with the card that it still costs, and then any card that has no ruling."""
    unclaimed, cards = list(table.penalties), dict[int, Foul]()
    given = [(n, one) for n, one in enumerate(rulings) if one.verdict is Verdict.PENALTY]
    for same_name in (True, False):  # a player may have been renamed since
        for place, ruling in reversed(given):
            for foul in [] if place in cards else reversed(unclaimed):
                if foul.span == ruling.span and (foul.player == ruling.player) == same_name:
                    cards[place] = foul
                    unclaimed.remove(foul)
                    break
    return [(ruling, cards.get(place)) for place, ruling in enumerate(rulings)] + [
        (foul.as_penalty, foul) for foul in unclaimed
    ]


def _facts(table: Table, ruling: Ruling, foul: Foul | None) -> dict[str, Any]:
    taken_back = ruling.verdict is Verdict.PENALTY and not foul
    return {
        "why": reason_given(foul) if foul and not (foul.heard and hidden_round(table)) else "",
        "start": ruling.span.start,
        "player": foul.player if foul else ruling.player,
        "holder": foul and foul.holder,
        "reason": ruling.reason,
        "verdict": "overruled" if taken_back else ruling.verdict.value,
    }
