"""The ways in which a round may have gone, each with its chance.

One line read wrongly gains or loses a turn, and every later foul would fall on a neighbour. So
each utterance forks every account into talk and a turn, and later voices, answers and reactions
reweigh them: the forward pass of a hidden Markov model, with a small beam. Nothing here changes
the table.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from msgspec.structs import replace

from referee.events import Heard, Reason
from referee.rules.table.state import Account, Answer, Round, Table
from referee.rules.weighing import voices
from referee.rules.weighing.activity import Activity, MeaningKind
from referee.rules.weighing.takes import Take
from referee.rules.weighing.voices import Voice

KEPT, NEGLIGIBLE = 16, 1e-5
# Set by judgement, and checked on the development rounds of docs/fairness.md.
MISSED = 0.002  # the chance that a whole turn went unheard before this one
MISHEARD, ANSWER_S = 0.04, 1.5  # or was heard and taken for talk, if that was so short
UNHEARD = 0.4  # and that one fell in sound that was lost
FOUL_ODDS = 0.15  # of an account in which this turn is a foul, against one in which it is not


@dataclass(frozen=True)
class Branch:
    """An account after an utterance, with what it was if it was a turn."""

    account: Account
    take: Take | None = None

    @property
    def chance(self) -> float:
        return self.account.chance


def of(table: Table, round_: Round) -> list[Account]:
    only = Account(1.0, round_.answers, round_.player, round_.direction, voices.TELL)
    accounts = round_.accounts or [only]
    return with_missed_turn(table, accounts) if round_.shaky >= 1 else accounts


def with_missed_turn(table: Table, accounts: Sequence[Account]) -> list[Account]:
    moved = [replace(one, player=table.after(one.player, one.direction)) for one in accounts]
    shares = (1 - UNHEARD, accounts), (UNHEARD, moved)
    return _normal(
        replace(one, chance=one.chance * share) for share, some in shares for one in some
    )


def fork(
    table: Table, activity: Activity, heard: Heard, taken: Sequence[tuple[Account, Take]]
) -> list[Branch]:
    """Likeliest first."""
    fits = [1 - take.guilt * (1 - FOUL_ODDS) for _, take in taken]
    usual = fmean(fits, [account.chance for account, _ in taken])  # which `take.turn` allows for
    branches = []
    for (account, take), fit in zip(taken, fits, strict=True):
        repeated = None if activity.cumulative else take.meaning(table.options.strictness).earlier
        voice = voices.of(heard, account, table.present, repeated)
        talk = 1 - take.turn + take.turn * voice.afterthought
        branches.append(Branch(replace(account, chance=account.chance * talk)))
        if take.turn:
            share = replace(account, chance=account.chance * take.turn * fit / usual)
            turns = _turns(table, activity, heard, share, take, voice)
            branches += (Branch(one, take) for one in turns)
    return reweighed(branches, lambda branch: 1.0)


def reweighed(branches: Iterable[Branch], odds: Callable[[Branch], float]) -> list[Branch]:
    weighed = sorted(((one.chance * odds(one), one) for one in branches), key=lambda pair: -pair[0])
    total = sum(weight for weight, _ in weighed[:KEPT]) or 1.0
    return [
        Branch(replace(one.account, chance=weight / total), one.take)
        for weight, one in weighed[:KEPT]
        if weight > NEGLIGIBLE * total or one is weighed[0][1]
    ]


def without_last(activity: Activity, accounts: Sequence[Account], number: int) -> list[Account]:
    """As they were before that utterance, which is known to have been a turn."""

    def before(account: Account) -> Account:
        *answers, last = account.answers
        direction = account.direction * (-1 if activity.reverses(last.text) else 1)
        return replace(account, answers=answers, player=last.player, direction=direction)

    return _normal(before(a) for a in accounts if a.answers and a.answers[-1].number == number)


def answer_in(account: Account, number: int) -> Answer | None:
    """What that utterance was, if this account takes it for a turn."""
    return next((one for one in reversed(account.answers) if one.number == number), None)


def who_said(accounts: Iterable[Account], number: int) -> dict[str, float]:
    """The chance that an utterance was each player's turn, likeliest first."""
    answers = ((answer_in(account, number), account.chance) for account in accounts)
    return summed((answer.player, chance) for answer, chance in answers if answer)


def summed(chances: Iterable[tuple[str, float]]) -> dict[str, float]:
    total: dict[str, float] = defaultdict(float)
    for player, chance in chances:
        total[player] += chance
    return dict(sorted(total.items(), key=lambda pair: -pair[1]))


def _turns(
    table: Table, activity: Activity, heard: Heard, account: Account, take: Take, voice: Voice
) -> Iterator[Account]:
    meaning, direction = take.meaning(table.options.strictness), account.direction
    due = table.or_next(account.player, direction)
    if meaning.skips:
        due = table.after(due, direction * meaning.skips)
    players = {due: 1.0}
    if not heard.typed and (heard.speaker or not activity.cumulative):  # a story shows its gaps
        since, log = account.answers[-1].number if account.answers else 0, activity.round.log
        talked = any(one.number > since and one.span.seconds < ANSWER_S for one in log)
        missed = MISHEARD if talked and heard.like_earlier and not heard.speaker else MISSED
        players.setdefault(heard.speaker or table.after(due, direction), missed)
    chances = take.evidence.answers or {meaning.text: 1.0}
    direction *= -1 if activity.reverses(meaning.text) else 1
    for player, prior in players.items():
        told = voice.trust * voice.odds.get(player, 0.0)
        if odds := told + 1 - voice.trust:
            answer = Answer(player, meaning.text, heard.span, chances, take.looks)
            answer.number = activity.round.utterances + 1
            answer.legal = meaning.kind is MeaningKind.LEGAL
            yield Account(
                account.chance * prior * odds,
                [*account.answers, answer],
                player if meaning.reason is Reason.GAVE_UP else table.after(player, direction),
                direction,
                account.voices_tell if heard.speaker else told / odds,
            )


def _normal(accounts: Iterable[Account]) -> list[Account]:
    return [one.account for one in reweighed(map(Branch, accounts), lambda branch: 1.0)]
