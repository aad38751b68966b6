"""Score rulings against the truth of a folder of rounds. docs/fairness.md defines the rates."""

from collections import Counter
from typing import Any

from referee.judging import Decision

Truth = dict[str, Any]
DEADLINE_SLACK_S = 0.5
SPAN_SLACK_S = 3.0  # a laugh joined to an answer may stretch its ruling this far
RATES = {"wrong": "legal", "asked": "legal", "caught": "fouls", "flagged": "fouls"}


def is_about(ruling: Decision, turn: Truth) -> bool:
    stretch = (ruling.end - ruling.start) - (turn["end"] - turn["start"])
    if ruling.player not in (turn["player"], None) or stretch > SPAN_SLACK_S:
        return False
    if turn["foul"] == "timeout":
        late = ruling.start - turn["start"]
        return bool(-DEADLINE_SLACK_S <= late <= turn.get("grace", DEADLINE_SLACK_S))
    return bool(ruling.start < turn["end"] and turn["start"] < ruling.end)


def is_late(penalty: Decision, foul: Truth) -> bool:
    """The foul was missed, and its player then ran out of time. Nobody is wronged."""
    timed_out = (penalty.player, penalty.reason) == (foul["player"], "timeout")
    return timed_out and foul["foul"] != "timeout" and bool(penalty.start > foul["start"])


def tally(turns: list[Truth], rulings: list[Decision]) -> Counter[str]:
    """A round ends at its first penalty, so the turns after a wrong one were never played."""
    penalty = next((ruling for ruling in rulings if ruling.verdict == "penalty"), None)
    rulings = rulings[: rulings.index(penalty) + 1] if penalty else rulings
    fouls = [turn for turn in turns if turn["foul"]]
    apt = [r for r in rulings if r.verdict != "ok" and any(is_about(r, foul) for foul in fouls)]
    wrong = (
        penalty is not None and penalty not in apt and not any(is_late(penalty, f) for f in fouls)
    )
    played = [turn for turn in turns if not (penalty and wrong) or turn["start"] <= penalty.end]
    return Counter(
        legal=max(int(wrong), sum(not turn["foul"] for turn in played)),
        fouls=sum(bool(turn["foul"]) for turn in played),
        wrong=int(wrong),
        asked=sum(ruling.verdict == "doubt" and ruling not in apt for ruling in rulings),
        caught=int(penalty in apt),
        flagged=int(bool(apt)),
    )


def row(label: str, total: Counter[str]) -> str:
    rates = (
        f"{name} {100 * total[name] / max(1, total[base]):5.1f}%" for name, base in RATES.items()
    )
    return f"{label:12}{'  '.join(rates)}  ({total['legal']} legal turns, {total['fouls']} fouls)"
