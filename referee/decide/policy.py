"""What to do about a possible foul: whatever costs least, on average."""

from enum import Enum, auto

# The costs, in fouls let pass.
WRONG_PENALTY = 2.5  # a table forgives a miss sooner than an injustice
QUESTION = 0.06  # it interrupts the game
INTERRUPTION = 0.15  # a question about a call, at a table that is still talking it over
FOUL_ASKED_ABOUT = 0.5  # about half of the time, nobody bothers to answer
MISREADING = 0.15  # a turn entered wrongly, which may later cost a question or hide a repeat
DELAY = 0.02  # for each second
CAUTION = {"lenient": 3.0, "normal": 1.0, "strict": 0.6}  # scales the first three

WAIT_S = 3.0  # a table that will react at all has done so by then
SECOND_PASS_S = 0.25  # what the larger recogniser takes over a word
SETTLED = 0.5  # the share of the expected cost that either of those removes


class Action(Enum):
    PENALISE = auto()
    ASK = auto()
    WAIT = auto()
    LET_GO = auto()


def costs(
    guilt: float, suspicion: float, strictness: str, question: float = QUESTION
) -> dict[Action, float]:
    """`guilt`: the chance that a penalty would be right. `suspicion`: of anything being amiss."""
    return {
        Action.LET_GO: suspicion,
        Action.ASK: question * CAUTION[strictness] + FOUL_ASKED_ABOUT * suspicion,
        Action.PENALISE: WRONG_PENALTY * CAUTION[strictness] * (1 - guilt),
    }


def choose(
    guilt: float,
    suspicion: float,
    strictness: str,
    may_wait: bool = False,
    question: float = QUESTION,
) -> Action:
    """A plain case costs next to nothing, so no wait can pay for itself."""
    options = costs(guilt, suspicion, strictness, question)
    if may_wait:
        # What follows shows whether there was a foul, but seldom whose it was.
        cost = at_stake = min(options.values())
        if cost == options[Action.PENALISE]:
            at_stake = costs(suspicion, suspicion, strictness)[Action.PENALISE]
        options[Action.WAIT] = DELAY * WAIT_S + cost - SETTLED * at_stake
    return min(options, key=options.__getitem__)


def wants_second_pass(guilt: float, suspicion: float, unsure: float, strictness: str) -> bool:
    """`unsure`: the chance that the likeliest reading of the words is wrong."""
    cost = min(costs(guilt, suspicion, strictness).values()) + MISREADING * unsure
    return SETTLED * cost > DELAY * SECOND_PASS_S
