"""Whether speech is a turn in the spoken round, under each account of that round."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.events import Heard, Look, Purpose
from referee.rules.listeners import rehearing
from referee.rules.reading import Listening, Reading, talk
from referee.rules.rounds import accounts
from referee.rules.rounds.accounts import Branch
from referee.rules.rounds.following import Begun, Drowned, Follow
from referee.rules.rounds.reaction import Reaction
from referee.rules.table.state import Account, Answer, DoubtKind, Round
from referee.rules.weighing import evidence as weighing
from referee.rules.weighing import takes
from referee.rules.weighing.activity import Activity, MeaningKind
from referee.rules.weighing.spotting import CLEARLY, uncertainty
from referee.rules.weighing.takes import Take
from referee.rules.weighing.thresholds import CLEAR
from referee.words.roles import Role
from referee.words.sounds.likeness import difference
from referee.words.talk import is_remark
from referee.words.text import plain

# Set on the errors of recorded rounds.
RETRY_OVERLAP = 0.15  # the chance that two hearings are of the same answer
OWN_RESIDUE_S = 0.25  # what echo control leaves of the referee's voice is shorter than this
DISTORTED = 2.5  # the uncertainty beyond which overlapped speech is not taken
# That sound, and typed words, are weighed after. Less likely accounts borrow the likeliest's take.
HISTORIES = {False: 3, True: 6}
UNBROKEN_S = 5.0  # longer talk, such as a television's, may have an answer under it
LEAD_IN = 2  # words before a story that is broken off


def listen(listening: Listening, activity: Activity) -> Reading:
    if retried := _retry(listening, activity):
        return retried
    if len(parts := rehearing.quick_turns(activity, listening.heard)) > 1:
        return Reading(Purpose.TURN, "Two answers came with no gap between them.", parts=(*parts,))
    return one_turn(listening, activity)


def one_turn(listening: Listening, activity: Activity) -> Reading:
    table, round_, heard = listening.table, activity.round, listening.heard
    known = accounts.of(table, round_)
    heard = rehearing.rejoined(listening, activity) or heard
    evidence = weighing.first_impression(activity, heard, listening.calibration)
    take = takes.of(activity, heard, evidence, () if heard.typed else (heard.look,), listening.told)
    if heard.overlapped:  # distorted, and perhaps the referee itself: good news only
        if evidence.chance(MeaningKind.LEGAL) < CLEAR or uncertainty(take.looks) > DISTORTED:
            long = heard.span.end - heard.span.start > OWN_RESIDUE_S
            known = accounts.with_missed_turn(table, known) if take.turn > 0.5 else known
            why = "It was said over the referee's voice, which distorts it."
            return talk(why if heard.text else "", Drowned(round_, known, long))
    elif heard.speaker is None or any(one.player == heard.speaker for one in known):
        take, known = rehearing.look_again(listening, activity, heard, take, known)
    if _is_begun(activity, heard, take):
        begun = Begun(round_, heard, take.evidence.best(MeaningKind.PARTIAL))
        why = "It is the start of an answer, so the rest is awaited."
        return Reading(Purpose.PARTIAL, why, (begun,), speaker=round_.player)
    return _followed(listening, activity, heard, known, take)


def _is_begun(activity: Activity, heard: Heard, take: Take) -> bool:
    evidence, round_ = take.evidence, activity.round
    if evidence.chance(MeaningKind.PARTIAL) < 0.5 or heard.speaker not in (None, round_.player):
        return False
    said, begun = plain(heard.text), evidence.best(MeaningKind.PARTIAL).text
    if activity.cumulative:  # unless it is only quoted in a remark
        return "?" not in heard.text and len(said.split()) <= len(begun.split()) + LEAD_IN
    others = [*activity.options.players, *(answer.text for answer in round_.answers)]
    names = {word for other in others for word in plain(other).split()}
    bare = activity.clean(said) == activity.clean(take.put.answer)
    return bare and activity.clean(said) not in names


def _followed(
    listening: Listening,
    activity: Activity,
    heard: Heard,
    known: list[Account],
    take: Take,
    again: bool = False,
) -> Reading:
    round_, taken = activity.round, {_history(known[0]): take}
    for account in known:
        if (history := _history(account)) not in taken and len(taken) < HISTORIES[heard.typed]:
            then = activity.after(account.answers)
            evidence = rehearing.weighed(listening, then, heard, take.looks)
            taken[history] = takes.of(then, heard, evidence, take.looks, listening.told or again)
    pairs = [(account, taken.get(_history(account), take)) for account in known]
    branches = accounts.fork(listening.table, activity, heard, pairs)
    branches = accounts.reweighed(branches, Reaction(listening.table, activity, heard, take).odds)
    turn = sum(one.chance for one in branches if one.take)
    stray = take.evidence.best(MeaningKind.TALK).text
    odd = bool(stray) and not (heard.typed or heard.faint or is_remark(heard.text))
    odd = odd and not (take.put.is_talk or take.picked) or _may_be_misheard(heard, take)
    move = Follow(activity, heard, branches, take, again, odd or heard.span.seconds > UNBROKEN_S)
    if branches[0].take:
        player = branches[0].account.answers[-1].player
        why = _why_a_turn(branches, player, again)
        return Reading(Purpose.TURN, why, (move,), turn, player)
    return talk(_why_talk(round_, heard, take), move, chance=1 - turn)


def _may_be_misheard(heard: Heard, take: Take) -> bool:
    """ "Thanks for Washington" is worded as talk, but sounds like an answer."""
    brief = heard.span.seconds < accounts.ANSWER_S and not (heard.typed or heard.faint)
    unsure = all(guess.chance < CLEARLY for guess in heard.look.guesses)
    return brief and unsure and take.evidence.chance(MeaningKind.LEGAL, MeaningKind.PARTIAL) > 0.5


def _history(account: Account) -> tuple[int, ...]:
    return tuple(answer.number for answer in account.answers)


def _why_a_turn(branches: Sequence[Branch], player: str, again: bool) -> str:
    if again:
        return f"{player} gave the doubted answer once more."
    turns = [one for one in branches if one.take]
    who = accounts.summed((one.account.answers[-1].player, one.chance) for one in turns)
    other = next((name for name, chance in who.items() if name != player and chance > 0.1), None)
    whose = f"probably {player}'s turn, or else {other}'s" if other else f"{player}'s turn"
    return f"It is put like an answer ({turns[0].account.answers[-1].text}), and it is {whose}."


def _why_talk(round_: Round, heard: Heard, take: Take) -> str:
    roles = take.put.roles
    if not heard.text:
        return "It holds no words."
    if heard.speaker not in (None, round_.player):
        return f"It is {round_.player}'s turn, not {heard.speaker}'s."
    if take.turn > 0.5:
        return (
            f"It is put like an answer, but the voice or what came before is not {round_.player}'s."
        )
    if not (take.put.is_talk or take.picked or heard.typed):
        return "It is too faint or unclear to be an answer."
    does = {
        Role.BREAK: "asks for a break",
        Role.RESUME: "calls the table back to play",
        Role.ARGUE: "argues about an answer",
        Role.CALL: "calls out a foul",
    }.get(max(roles, key=lambda role: roles[role]), "is put like a remark")
    return f"It {does}, and it is still {round_.player}'s turn."


def _retry(listening: Listening, activity: Activity) -> Reading | None:
    """The doubted answer said once more, if that is what this is."""
    doubt, heard, round_ = listening.table.doubt, listening.heard, activity.round
    last = round_.answers[-1] if round_.answers else None
    if not doubt or not last or not last.doubted or heard.speaker not in (None, last.player):
        return None
    then = activity.after(round_.answers[:-1])
    evidence = weighing.first_impression(then, heard, listening.calibration)
    looks: tuple[Look, ...] = () if heard.typed else (heard.look,)
    if heard.overlapped or takes.of(then, heard, evidence, looks, listening.told).turn < 0.5:
        return None
    resembles = _resembles(then, heard, evidence, last)
    # The next telling would be a word longer.
    retold = then.cumulative and evidence.chance(MeaningKind.LEGAL) > 0.5
    if not resembles and not retold and heard.speaker is None:
        return None
    if resembles and doubt.kind is DoubtKind.VOTE:
        return talk("Saying it again does not settle an argument.")
    looks = (*last.looks, *looks) if looks and resembles else looks
    known = accounts.without_last(activity, accounts.of(listening.table, round_), last.number)
    take = takes.of(then, heard, rehearing.weighed(listening, then, heard, looks), looks, True)
    take, known = rehearing.look_again(listening, then, heard, take, known, told=True)
    return _followed(listening, activity, replace(heard, like_earlier=()), known, take, again=True)


def _resembles(then: Activity, heard: Heard, evidence: weighing.Evidence, last: Answer) -> bool:
    overlap = sum(chance * last.chances.get(text, 0) for text, chance in evidence.answers.items())
    apart = difference(then.clean(heard.text), plain(last.text))
    by_sound = then.answers_differ and not heard.typed and apart < rehearing.SAME_DIFFERENCE
    return overlap > RETRY_OVERLAP or by_sound
