"""Whether speech is a turn in the spoken round, and with what evidence."""

from msgspec.structs import replace

from referee.events import Guess, Heard, Look, Purpose, Span
from referee.rules.reading import Listening, Reading, talk
from referee.rules.rounds.turns import PAUSE_WITHIN_S, Begun, Revised, Turn
from referee.rules.table.state import Answer, DoubtKind
from referee.rules.weighing import evidence as weighing
from referee.rules.weighing.activity import Activity, MeaningKind
from referee.rules.weighing.evidence import Evidence
from referee.rules.weighing.spotting import uncertainty
from referee.rules.weighing.thresholds import CLEAR, SHAKY
from referee.words.sounds.likeness import difference, distance
from referee.words.talk import is_remark
from referee.words.text import plain

# These were set on the errors of recorded rounds.
WORTH_A_SECOND_THOUGHT = 0.15  # the chance that ignored speech was an answer
RETRY_OVERLAP = 0.15  # the chance that two hearings are of the same answer
RETRY_DIFFERENCE = 0.3  # or the share of their sounds that differ
SHORTEST_TURN_S = 0.4
OWN_RESIDUE_S = 0.25  # what echo control leaves of the referee's voice is shorter than this
DISTORTED = 2.5  # the uncertainty beyond which overlapped speech is not taken
NEARLY = 0.7  # sounds; with a gap between them, two near misses are two answers
Looks = tuple[Look, ...]


def listen(listening: Listening, activity: Activity) -> Reading:
    if retried := _retry(listening, activity):
        return retried
    if len(parts := _quick_turns(activity, listening.heard)) > 1:
        return Reading(Purpose.TURN, "Two answers came with no gap between them.", parts=(*parts,))
    return one_turn(listening, activity)


def one_turn(listening: Listening, actual: Activity) -> Reading:
    activity, heard = actual.after(list(actual.round.answers)), listening.heard
    draft, calibration = activity.round, listening.calibration
    revised = Revised(actual.round, draft)
    evidence = weighing.first_impression(activity, heard, calibration)
    if heard.speaker not in (None, draft.player) and not _takes_over(activity, heard, evidence):
        return talk(f"It is {draft.player}'s turn, not {heard.speaker}'s.", revised)
    if whole := _rejoined(listening, activity, evidence):
        heard, evidence = whole, weighing.first_impression(activity, whole, calibration)
    looks: Looks = () if heard.typed else (heard.look,)
    if not heard.overlapped:
        evidence, looks = _look_again(listening, activity, heard, evidence, looks)
    elif evidence.chance(MeaningKind.LEGAL) < CLEAR or uncertainty(looks) > DISTORTED:
        draft.unexplained |= heard.span.end - heard.span.start > OWN_RESIDUE_S
        draft.shaky = max(draft.shaky, 1 - evidence.chance(MeaningKind.TALK))
        return talk("It was said over the referee's voice, which distorts it.", revised)
    no_turn = evidence.chance(MeaningKind.TALK)
    draft.shaky = min(draft.shaky + min(no_turn, 1 - no_turn), 1.0)
    if no_turn > 0.5:
        stray = evidence.best(MeaningKind.TALK).text
        odd = bool(stray) and not (heard.typed or heard.faint or is_remark(stray))
        draft.unexplained |= odd or 1 - no_turn > WORTH_A_SECOND_THOUGHT
        why = "It reads as a remark, not an answer." if stray else "It holds no words."
        return talk(why, revised, chance=no_turn)
    if evidence.chance(MeaningKind.PARTIAL) > (1 - no_turn) / 2:
        begun = Begun(actual.round, heard, evidence.best(MeaningKind.PARTIAL))
        why = "It is the start of an answer, so the rest is awaited."
        return Reading(Purpose.PARTIAL, why, (revised, begun), 1 - no_turn, draft.player)
    why = f"It reads as an answer, and it is {draft.player}'s turn."
    turn = Turn(actual, heard, evidence, looks)
    return Reading(Purpose.TURN, why, (revised, turn), 1 - no_turn, draft.player)


def _quick_turns(activity: Activity, heard: Heard) -> list[Heard]:
    """Two players with no gap between them: "tiger lion" is two turns, "sea lion" one."""
    words, span = activity.clean(heard.text).split(), heard.span
    if heard.speaker or not 2 <= len(words) <= 6 or is_remark(heard.text):
        return [heard]
    slack = NEARLY if heard.dip else 0.0

    def listed(text: str) -> bool:
        near = [one for one in activity.rivals([text])[:1] if distance(one, text) <= slack]
        traits = (activity.read(one, heard.typed).traits for one in (text, *near))
        return any(one.keys() & weighing.LISTED and not one.get("more_words") for one in traits)

    if listed(" ".join(words)) or not (heard.typed or span.end - span.start > 2 * SHORTEST_TURN_S):
        return [heard]
    for cut in range(1, len(words)):
        halves = " ".join(words[:cut]), " ".join(words[cut:])
        if all(map(listed, halves)) and difference(*halves) > RETRY_DIFFERENCE / 2:
            middle = heard.dip or span.start + (span.end - span.start) * cut / len(words)
            spans = Span(span.start, middle), Span(middle, span.end)
            chance = heard.look.guesses[0].chance
            looks = (Look(s, (Guess(t, chance),)) for s, t in zip(spans, halves, strict=True))
            return [replace(heard, look=look) for look in looks]
    return [heard]


def _takes_over(activity: Activity, heard: Heard, evidence: Evidence) -> bool:
    """A known voice out of turn is table talk, unless the referee may have lost track."""
    draft = activity.round
    if heard.typed or not heard.speaker or evidence.chance(MeaningKind.LEGAL) < 0.5:
        return False
    if draft.unexplained or draft.shaky >= SHAKY:
        draft.player = heard.speaker
        return True
    draft.unexplained, draft.shaky = True, 1.0
    return False


def _rejoined(listening: Listening, activity: Activity, alone: Evidence) -> Heard | None:
    """This speech as the end of the answer that was begun, if that reads better."""
    begun, heard, kind = activity.round.partial_answer, listening.heard, MeaningKind
    if not begun or heard.span.start - begun.span.end > PAUSE_WITHIN_S or not heard.text:
        return None
    pairs = [(a, b) for a in begun.look.guesses[:3] for b in heard.look.guesses[:4]]
    guesses = [Guess(f"{a.text} {b.text}", a.chance * b.chance) for a, b in pairs]
    guesses.sort(key=lambda guess: -guess.chance)
    whole = replace(heard, look=Look(Span(begun.span.start, heard.span.end), tuple(guesses)))
    afresh = activity.clean(heard.text)
    if afresh and activity.read(afresh, heard.typed).kind is kind.LEGAL:
        return None
    joined = weighing.first_impression(activity, whole, listening.calibration).meanings[0][0]
    if joined.kind in (kind.LEGAL, kind.PARTIAL) or "listed_name" in joined.traits:
        return whole
    # A wrong ending belongs to the answer too, but a remark or a fresh start does not.
    ending = alone.chance(kind.FOUL, kind.ARGUABLE) < 0.5 and not is_remark(heard.text)
    return whole if ending and joined.kind is not kind.TALK else None


def _look_again(
    listening: Listening, activity: Activity, heard: Heard, evidence: Evidence, looks: Looks
) -> tuple[Evidence, Looks]:
    harmless = (MeaningKind.LEGAL, MeaningKind.TALK, MeaningKind.PARTIAL)
    if heard.typed or max(map(evidence.chance, harmless)) >= CLEAR:
        return evidence, looks
    looks += (listening.second_look(heard.span, activity.plain_hint, evidence.rivals),)
    evidence = weighing.weigh(activity, looks, listening.calibration, heard)
    earlier = evidence.best(MeaningKind.FOUL).earlier
    unsure = evidence.chance(MeaningKind.LEGAL) < CLEAR
    if earlier and unsure and _reconsider(listening, activity, earlier):
        evidence = weighing.weigh(activity, looks, listening.calibration, heard)
    return evidence, looks


def _reconsider(listening: Listening, activity: Activity, earlier: Answer) -> bool:
    """A repeat needs two sure hearings, so listen again to an earlier answer that was not."""
    if len(earlier.looks) != 1 or earlier.chances.get(earlier.text, 0) >= CLEAR:
        return False
    answers = activity.round.answers
    place = answers.index(earlier)
    rivals = tuple(earlier.chances)[: weighing.RIVALS_SCORED]
    looks = (*earlier.looks, listening.second_look(earlier.span, activity.plain_hint, rivals))
    evidence = weighing.weigh(activity.after(answers[:place]), looks, listening.calibration)
    text = evidence.best(MeaningKind.LEGAL).text
    answers[place] = replace(earlier, text=text, chances=evidence.answers, looks=looks)
    return True


def _retry(listening: Listening, actual: Activity) -> Reading | None:
    """The doubted answer said once more, if that is what this is."""
    doubt, heard, answers = listening.table.doubt, listening.heard, actual.round.answers
    last = answers[-1] if answers else None
    if not doubt or not last or not last.doubted or heard.speaker not in (None, last.player):
        return None
    then = actual.after(answers[:-1])
    evidence = weighing.first_impression(then, heard, listening.calibration)
    if heard.overlapped or evidence.chance(MeaningKind.TALK) > 0.5:
        return None
    overlap = sum(chance * last.chances.get(text, 0) for text, chance in evidence.answers.items())
    by_sound = then.answers_differ and not heard.typed
    resembles = overlap > RETRY_OVERLAP or (
        by_sound and difference(then.clean(heard.text), plain(last.text)) < RETRY_DIFFERENCE
    )
    # The next telling would be a word longer.
    retold = then.cumulative and evidence.chance(MeaningKind.LEGAL) > 0.5
    if not resembles and not retold and heard.speaker is None:
        return None
    if resembles and doubt.kind is DoubtKind.VOTE:
        return talk("Saying it again does not settle an argument.")
    looks = () if heard.typed else (*(last.looks if resembles else ()), heard.look)
    if looks:
        evidence = weighing.weigh(then, looks, listening.calibration, heard)
        evidence, looks = _look_again(listening, then, heard, evidence, looks)
    then.round.direction *= -1 if then.reverses(last.text) else 1
    then.round.player = last.player
    moves = Revised(actual.round, then.round), Turn(actual, heard, evidence, looks, again=True)
    why = f"{last.player} gave the doubted answer once more."
    return Reading(Purpose.TURN, why, moves, speaker=last.player)
