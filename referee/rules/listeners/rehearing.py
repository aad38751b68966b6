"""Getting the words of a turn right: a second look, and speech that was cut in the wrong place."""

from msgspec.structs import replace

from referee.events import Guess, Heard, Look, Span
from referee.rules.reading import Listening
from referee.rules.rounds.following import PAUSE_WITHIN_S
from referee.rules.table.state import Account, Answer
from referee.rules.weighing import evidence as weighing
from referee.rules.weighing import takes
from referee.rules.weighing.activity import Activity, MeaningKind
from referee.rules.weighing.evidence import Evidence
from referee.rules.weighing.takes import Take
from referee.rules.weighing.thresholds import CLEAR
from referee.words.roles import words_of
from referee.words.sounds.likeness import difference, distance
from referee.words.talk import is_remark

# Set on the errors of recorded rounds.
SAME_DIFFERENCE = 0.3  # the share of their sounds by which two hearings of one answer may differ
SHORTEST_TURN_S = 0.4
ONE_VOICE = -0.5  # log odds between its halves, for two answers to be one player's
NEARLY = 0.7  # sounds; with a gap between them, two near misses are two answers


def weighed(
    listening: Listening, activity: Activity, heard: Heard, looks: tuple[Look, ...]
) -> Evidence:
    if heard.typed:
        return weighing.certain(activity, heard.text)
    return weighing.weigh(activity, looks, listening.calibration, heard)


def look_again(
    listening: Listening,
    activity: Activity,
    heard: Heard,
    take: Take,
    known: list[Account],
    told: bool = False,
) -> tuple[Take, list[Account]]:
    """Unless the first look is sure of a legal answer, or of no turn."""
    legal, partial = map(take.evidence.chance, (MeaningKind.LEGAL, MeaningKind.PARTIAL))
    if heard.typed or max(legal, partial, 1 - take.turn - partial) >= CLEAR:
        return take, known
    second = listening.second_look(heard.span, activity.plain_hint, take.evidence.rivals)
    looks = (*take.looks, second)
    evidence = weighed(listening, activity, heard, looks)
    earlier = evidence.best(MeaningKind.FOUL).earlier
    unsure = evidence.chance(MeaningKind.LEGAL) < CLEAR
    if earlier and unsure and (reheard := _reconsidered(listening, activity, earlier)):
        activity = activity.after(_with(activity.round.answers, reheard))
        known = [replace(one, answers=_with(one.answers, reheard)) for one in known]
        evidence = weighed(listening, activity, heard, looks)
    return takes.of(activity, heard, evidence, looks, told), known


def _reconsidered(listening: Listening, activity: Activity, earlier: Answer) -> Answer | None:
    """A repeat needs two sure hearings, so listen again to an earlier answer that was not."""
    if len(earlier.looks) != 1 or earlier.chances.get(earlier.text, 0) >= CLEAR:
        return None
    answers, rivals = activity.round.answers, tuple(earlier.chances)[: weighing.RIVALS_SCORED]
    looks = (*earlier.looks, listening.second_look(earlier.span, activity.plain_hint, rivals))
    then = activity.after(answers[: answers.index(earlier)])
    evidence = weighing.weigh(then, looks, listening.calibration)
    text = evidence.best(MeaningKind.LEGAL).text
    return replace(earlier, text=text, chances=evidence.answers, looks=looks)


def _with(answers: list[Answer], reheard: Answer) -> list[Answer]:
    return [replace(reheard, player=a.player) if a.span == reheard.span else a for a in answers]


def quick_turns(activity: Activity, heard: Heard) -> list[Heard]:
    """Two players with no gap between them: "tiger lion" is two turns, "sea lion" one."""
    words, span = activity.clean(heard.text).split(), heard.span
    if heard.speaker or not 2 <= len(words) <= 6 or is_remark(heard.text):
        return [heard]
    two_voices = heard.dip or (heard.one_voice is not None and heard.one_voice < ONE_VOICE)
    if (heard.typed or not two_voices) and any(word.pause for word in words_of(heard.text)):
        return [heard]  # one player, listing or correcting
    slack = NEARLY if heard.dip else 0.0

    def listed(text: str) -> bool:
        near = [one for one in activity.rivals([text])[:1] if distance(one, text) <= slack]
        traits = (activity.read(one, heard.typed).traits for one in (text, *near))
        return any(one.keys() & weighing.LISTED and not one.get("more_words") for one in traits)

    if listed(" ".join(words)) or not (heard.typed or span.end - span.start > 2 * SHORTEST_TURN_S):
        return [heard]
    for cut in range(1, len(words)):
        halves = " ".join(words[:cut]), " ".join(words[cut:])
        if all(map(listed, halves)) and difference(*halves) > SAME_DIFFERENCE / 2:
            middle = heard.dip or span.start + (span.end - span.start) * cut / len(words)
            spans = Span(span.start, middle), Span(middle, span.end)
            chance = heard.look.guesses[0].chance
            looks = (Look(s, (Guess(t, chance),)) for s, t in zip(spans, halves, strict=True))
            # The voice that was measured is a blend of the two.
            blended = replace(heard, like_earlier=(), like_players={}, rising=0.0)
            return [replace(blended, look=look) for look in looks]
    return [heard]


def rejoined(listening: Listening, activity: Activity) -> Heard | None:
    """This speech as the end of the answer that was begun, if that reads better."""
    begun, heard, kind = activity.round.partial_answer, listening.heard, MeaningKind
    if not begun or heard.span.start - begun.span.end > PAUSE_WITHIN_S or not heard.text:
        return None
    if heard.speaker not in (None, activity.round.player):
        return None
    pairs = [(a, b) for a in begun.look.guesses[:3] for b in heard.look.guesses[:4]]
    guesses = [Guess(f"{a.text.rstrip('.,!…')} {b.text}", a.chance * b.chance) for a, b in pairs]
    guesses.sort(key=lambda guess: -guess.chance)
    whole = replace(heard, look=Look(Span(begun.span.start, heard.span.end), tuple(guesses)))
    alone = weighing.first_impression(activity, heard, listening.calibration)
    if (
        activity.read(
            weighing.answer_in(activity, heard.text, heard.typed) or "?", heard.typed
        ).kind
        is kind.LEGAL
    ):
        return None
    joined = weighing.first_impression(activity, whole, listening.calibration).meanings[0][0]
    if joined.kind in (kind.LEGAL, kind.PARTIAL) or "listed_name" in joined.traits:
        return whole
    # A wrong ending belongs to the answer too, but a remark or a fresh start does not.
    ending = alone.chance(kind.FOUL, kind.ARGUABLE) < 0.5 and not is_remark(heard.text)
    same_voice = dict(heard.like_earlier).get(begun.span.start, 0.0) >= 0
    return whole if ending and same_voice and joined.kind is not kind.TALK else None
