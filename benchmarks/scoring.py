"""Score rulings against what really happened. docs/figures.md defines the rates."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from referee.app.judging import Decision
from referee.events import Drawn, Ruling, Score, Trace, Verdict
from training.corpus import WrittenRound
from training.decision.played import Turn

DEADLINE_SLACK_S = 0.5
SPAN_SLACK_S = 3.0  # a laugh joined to an answer may stretch its ruling this far
DRAW_SLACK_S = 1.0
OF_ROUNDS = {"wrong": "legal", "asked": "legal", "caught": "fouls", "flagged": "fouls"}
OF_NIGHTS = {
    "wrong": "draws",
    "asked": "draws",
    "right": "due",
    "flagged": "due",
    "followed": "draws",
}


def is_about(ruling: Decision, turn: Turn) -> bool:
    stretch = (ruling.end - ruling.start) - (turn.end - turn.start)
    if ruling.player not in (turn.player, None) or stretch > SPAN_SLACK_S:
        return False
    if turn.foul == "timeout":
        return -DEADLINE_SLACK_S <= ruling.start - turn.start <= turn.grace
    return ruling.start < turn.end and turn.start < ruling.end


def is_late(penalty: Decision, foul: Turn) -> bool:
    """The foul was missed, and its player then ran out of time. Nobody is wronged."""
    timed_out = (penalty.player, penalty.reason) == (foul.player, "timeout")
    return timed_out and foul.foul != "timeout" and penalty.start > foul.start


def of_round(turns: list[Turn], rulings: list[Decision]) -> Counter[str]:
    """A round ends at its first penalty, so the turns after a wrong one were never played."""
    turns = [turn for turn in turns if turn.role == "turn"]
    penalty = next((ruling for ruling in rulings if ruling.verdict == "penalty"), None)
    rulings = rulings[: rulings.index(penalty) + 1] if penalty else rulings
    fouls = [turn for turn in turns if turn.foul]
    apt = [r for r in rulings if r.verdict != "ok" and any(is_about(r, foul) for foul in fouls)]
    wrong = (
        penalty is not None and penalty not in apt and not any(is_late(penalty, f) for f in fouls)
    )
    played = [turn for turn in turns if not (penalty and wrong) or turn.start <= penalty.end]
    return Counter(
        legal=max(int(wrong), sum(not turn.foul for turn in played)),
        fouls=sum(bool(turn.foul) for turn in played),
        wrong=int(wrong),
        asked=sum(ruling.verdict == "doubt" and ruling not in apt for ruling in rulings),
        caught=int(penalty in apt),
        flagged=int(bool(apt)),
    )


def of_night(
    draws: Sequence[tuple[float, WrittenRound]], told: Sequence[object]
) -> list[Counter[str]]:
    """For each draw, from its start. A score belongs with the latest thing heard or ruled."""
    parts, now = [list[object]() for _ in draws], 0.0
    for one in told:
        now = max(now, one.span.start if isinstance(one, Ruling | Trace) else now)
        now = max(now, one.start if isinstance(one, Drawn) else now)
        parts[max(0, bisect_right([start - DRAW_SLACK_S for start, _ in draws], now) - 1)].append(
            one
        )
    found, held = [], Counter[str]()
    for (_, draw), part in zip(draws, parts, strict=True):
        before, due = held, Counter(player for player, _ in draw.due)
        held = next((Counter(one.cards) for one in reversed(part) if isinstance(one, Score)), held)
        gained = held - before
        missing = due - gained
        doubts = [r.player for r in part if isinstance(r, Ruling) and r.verdict is Verdict.DOUBT]
        named = (missing & Counter(doubts)).total()
        cards = [(one.card, one.player) for one in part if isinstance(one, Drawn)]
        tally = Counter(
            draws=1,
            due=due.total(),
            right=(due & gained).total(),
            flagged=(due & gained).total()
            + named
            + min(missing.total() - named, doubts.count(None)),
            wrong=(gained - due).total() + (before - held).total(),
            asked=sum(not (player in due or (player is None and due)) for player in doubts),
            followed=int(cards[-1:] == [(draw.game, draw.drawer)]),
        )
        found.append(tally)
    return found


def rates(total: Counter[str]) -> dict[str, float]:
    bases = OF_NIGHTS if total["draws"] else OF_ROUNDS
    return {name: 100 * total[name] / max(1, total[base]) for name, base in bases.items()}


def row(label: str, total: Counter[str]) -> str:
    if total["remarks"]:
        counted = f"draws {total['cards']}  doubts {total['doubt']}  penalties {total['penalty']}"
        return f"{label:31}{counted}  ({total['remarks']} remarks)"
    figures = "  ".join(f"{name} {rate:5.1f}" for name, rate in rates(total).items())
    counts = ("draws", "due") if total["draws"] else ("legal", "fouls")
    return f"{label:31}{figures}  ({', '.join(f'{total[name]} {name}' for name in counts)})"
