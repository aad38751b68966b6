"""The answers that an utterance may hold, and what each would mean after the answers so far.

Nothing is snapped to the nearest legal answer: that is only one more candidate, and a foul that
was heard clearly outweighs it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from referee.decide import acoustic, search
from referee.events import Pass, Reason, line
from referee.game.activity import Activity, Features, Meaning, MeaningKind, log_share
from referee.game.state import Answer
from referee.words import line_model, talk
from referee.words.finding import Fit
from referee.words.line_model import UNLIKELY, Act, LineScores
from referee.words.sounds.likeness import codes, difference, distance
from referee.words.text import plain

GUESSES = 5  # that are read; each costs a run of the line model
RUNS = 3  # of a line's words that are tried as its answer, and of answers that sound like those
SUREST = 8.0  # log odds; the line model's training holds too few lines to vouch for more


@dataclass(frozen=True)
class Candidate:
    answer: str  # none for giving up
    line: LineScores
    sound: Features
    wording: float  # the log odds that such a line is a turn
    run: float = 0.0  # the log chance that these of its words are the answer
    beside: int = 0  # its other words
    others: int = 0  # listed answers among them
    holds: bool = False  # it is not listed, but a part of it is
    rival: bool = False  # the game suggests it, in place of what was heard


def lines(
    passes: Sequence[Pass], names: list[str], typed: bool
) -> list[tuple[LineScores, Features]]:
    """What may have been said, with one spelling for each sound. The likeliest is first."""
    guesses = [(g.chance, one.second, g.text) for one in passes for g in one.guesses]
    by_sound: dict[str, str] = {}
    for *_, text in sorted(guesses, key=lambda guess: -guess[0] * (1 + guess[1])):
        by_sound.setdefault(codes(plain(text))[0], text)
    texts = [*by_sound.values()][:GUESSES] or [""]
    read = line_model.read_all([line_model.words_of(text, (*names,)) for text in texts])
    sounds = ({} if typed else acoustic.of_words(plain(text), passes) for text in texts)
    return list(zip(read, sounds, strict=True))


def candidates(
    activity: Activity, said: Sequence[tuple[LineScores, Features]], passes: Sequence[Pass]
) -> list[Candidate]:
    """`passes` are none for typed words."""
    found = []
    for place, (scores, sound) in enumerate(pair for pair in said if pair[0].words):
        whole, wording = scores.text(0, None), _wording(activity, scores)
        runs = _answers_in(activity, scores)
        listed = [f" {answer} " for answer in runs if activity.is_listed(answer)]
        for answer, run in runs.items():
            rest = f" {whole} ".replace(f" {answer} ", " ") * (answer in whole)
            holds = f" {answer} " not in listed and any(one in f" {answer} " for one in listed)
            beside, others = len(talk.answer_in(rest).split()), sum(one in rest for one in listed)
            found.append(Candidate(answer, scores, sound, wording, run, beside, others, holds))
        if passes and runs and place < 2:
            best = found[-len(runs)]
            for rival in rivals(activity, best.answer):
                words = whole.replace(best.answer, rival)
                sound = acoustic.of_words(words, passes)
                if all(distance(words, one.text(0, None)) for one, _ in said):
                    name = "story_rival" if activity.cumulative else "rival"
                    sound = {**sound, **acoustic.of_unguessed(name, words, passes)}
                    sound[f"{name}.unlike"] = difference(best.answer, rival)
                    sound[f"{name}.in_sentence"] = bool(best.beside)
                    sound[f"{name}.of_remark"] = talk.is_remark(best.answer)
                found.append(replace(best, answer=rival, sound=sound, rival=True))
        giving_up = SUREST if talk.gives_up(whole) else clipped(scores.acts[Act.GAVE_UP])
        if giving_up > UNLIKELY:  # or any remark before a call of a foul would be taken for it
            found.append(Candidate("", scores, sound, giving_up, beside=len(scores.words) - 1))
    by_sound: dict[object, Candidate] = {}
    for one in sorted(found, key=lambda one: not activity.is_listed(one.answer)):
        by_sound.setdefault((codes(one.answer)[0], one.beside, *one.sound.values()), one)
    return [*by_sound.values()]


def rivals(activity: Activity, answer: str) -> list[str]:
    """The legal answers, and the earlier one, that sound most like this."""
    earlier = [] if activity.cumulative else [plain(one.text) for one in activity.round.answers]
    nearest = sorted(filter(None, earlier), key=lambda one: distance(one, answer))[:1]
    return [one for one in (*activity.rivals([answer])[:RUNS], *nearest) if distance(one, answer)]


def meanings(activity: Activity, text: str, typed: bool) -> Iterator[Meaning]:
    """With repeats, which go by what each earlier answer may have been."""
    if not text:
        yield Meaning("", MeaningKind.FOUL, {}, Reason.GAVE_UP, line("gave_up"))
        return
    found = activity.meanings(text, typed)
    whole = [one for one in found if one.kind is not MeaningKind.PARTIAL]
    same, alike, earlier = _said_before(activity, whole[0].text) if whole else (0.0, 0.0, None)
    if earlier:
        why, last = (
            line("repeat", first=earlier.player, answer=earlier.text),
            activity.round.answers[-1],
        )
        kind = MeaningKind.FOUL if same >= alike else MeaningKind.ARGUABLE
        features = {"repeat.share": log_share(same + alike), "repeat.alike": alike > same}
        features |= {
            "repeat.of_last": earlier is last,
            "repeat.of_few": -math.log(len(activity.round.answers)),
        }
        yield Meaning(
            whole[0].text,
            kind,
            features | activity.rarity("repeat", text),
            Reason.REPEAT,
            why,
            earlier,
        )
    for one in found if same < 1 else ():
        yield replace(
            one, features={**one.features, "new.share": log_share(1 - same), "new.alike": alike}
        )


def meaning_of(activity: Activity, text: str) -> Meaning:
    """Of typed words that are known to be an answer."""
    found = meanings(activity, "" if talk.gives_up(text) else activity.clean(text), typed=True)

    def odds(one: Meaning) -> float:
        return search.score({activity.group(one): 1, **one.features}, search.weights())

    return max(found, key=odds, default=Meaning(text, MeaningKind.ARGUABLE))


def _wording(activity: Activity, scores: LineScores) -> float:
    """A lone word that could answer one game is put like an answer in the others too."""
    acts = activity.act, *(Act.CATEGORIES, Act.RHYME) * (len(scores.words) == 1)
    return clipped(max(scores.acts[act] for act in acts))


def _answers_in(activity: Activity, scores: LineScores) -> dict[str, float]:
    """The model's likeliest runs of words, the line as a whole, and whatever a list holds."""
    whole, found = activity.clean(scores.text(0, None)), dict[str, float]()
    for place, ((start, end), chance) in enumerate(scores.runs(activity.act).items()):
        text = scores.text(start, end)
        listed = end - start <= activity.longest_listed and activity.is_listed(text)
        if (listed or text == whole or (place < RUNS and chance > -SUREST / 2)) and (
            answer := text if listed else activity.clean(text)
        ):
            odds = math.exp(found.get(answer, -math.inf)) + math.exp(chance)
            found[answer] = math.log(odds + math.exp(-SUREST))
    return found | {whole: found.get(whole, -SUREST)} if whole else found


def _said_before(activity: Activity, text: str) -> tuple[float, float, Answer | None]:
    """The chances that an earlier answer was this one, and that it arguably was; and which."""
    best: tuple[float, float, Answer | None] = 0.0, 0.0, None
    for answer in activity.round.answers:
        fits = [(activity.repeats(said, text), chance) for said, chance in answer.chances.items()]
        same, alike = (sum(c for one, c in fits if one is fit) for fit in (Fit.YES, Fit.UNSURE))
        if 2 * same + alike > 2 * best[0] + best[1]:
            best = min(same, 1.0), alike, answer
    return best


def clipped(odds: float) -> float:
    return max(-SUREST, min(odds, SUREST))
