"""Weigh what may have been said.

The candidates are the recogniser's guesses, the legal answers that sound most like them, and the
earlier answers. Each gets a likelihood from how near it lies to the guesses of every look, and a
prior from what it would mean in the game. Nothing is snapped to the nearest legal answer: a foul
that was heard clearly outweighs a legal answer that merely sounds a little like it.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.events import Calibration, Heard, Look, Reason
from referee.rules.table.state import Answer, line
from referee.rules.weighing import phrasing
from referee.rules.weighing.activity import Activity, Meaning, MeaningKind, remark
from referee.rules.weighing.signs import SoundTraits, word_traits
from referee.rules.weighing.spotting import uncertainty
from referee.words import talk
from referee.words.finding import Fit
from referee.words.frequency import zipf
from referee.words.roles import words_of
from referee.words.sounds.likeness import codes, distance
from referee.words.text import plain

GUESSES_SEARCHED = 4  # of each look, for rivals
THOUGHT_OF = 2  # the guesses of each look that a candidate should resemble
NEVER_HEARD = 6.0  # sounds; how far noise lies from any words
RIVALS_SCORED = 3  # by a second look; each costs about a tenth of its time
LISTED = {"member", "rhyme", "listed_name"}  # the traits of an answer that a list vouches for
LEGAL_ODDS = 10.0  # of a legal turn against a slip
NEGLIGIBLE = 0.002
GIVING_UP = "i give up"  # stands for every other way of saying so


@dataclass(frozen=True)
class Candidate:
    meaning: Meaning
    said: str | None  # the words to compare with the guesses; None for "none of these"
    share: float = 1.0  # of the prior: the chance that it is, or is not, an earlier answer


@dataclass(frozen=True)
class Evidence:
    """Meanings with their chances, likeliest first."""

    meanings: list[tuple[Meaning, float]]

    def chance(self, *kinds: MeaningKind) -> float:
        return sum(chance for meaning, chance in self.meanings if meaning.kind in kinds)

    def best(self, *kinds: MeaningKind) -> Meaning:
        of_kind = (meaning for meaning, _ in self.meanings if meaning.kind in kinds)
        return next(of_kind, self.meanings[0][0])

    @property
    def answers(self) -> dict[str, float]:
        """What was answered, given that something was."""
        turn = max(1 - self.chance(MeaningKind.TALK), 1e-9)
        found: dict[str, float] = defaultdict(float)
        for meaning, chance in self.meanings:
            if meaning.kind in (MeaningKind.LEGAL, MeaningKind.ARGUABLE, MeaningKind.FOUL):
                found[meaning.text] += chance / turn
        return {text: round(chance, 3) for text, chance in found.items() if chance > NEGLIGIBLE}

    @property
    def rivals(self) -> tuple[str, ...]:
        """The meanings that a second look should score, whether or not it thinks of them."""
        texts = (r.text for r, _ in self.meanings if r.kind is MeaningKind.LEGAL or r.earlier)
        return tuple(dict.fromkeys(texts))[:RIVALS_SCORED]


def certain(activity: Activity, text: str) -> Evidence:
    """The evidence of typed words."""
    said = answer_in(activity, text, typed=True)
    best = max(_candidates(activity, said, typed=True), key=lambda candidate: candidate.share)
    return Evidence([(best.meaning, 1.0)])


def first_impression(activity: Activity, heard: Heard, calibration: Calibration) -> Evidence:
    if heard.typed:
        return certain(activity, heard.text)
    return weigh(activity, [heard.look], calibration, heard)


def weigh(
    activity: Activity, looks: Sequence[Look], calibration: Calibration, heard: Heard | None = None
) -> Evidence:
    """`heard` adds what the sound itself says of whether this was a turn."""
    looks, hearing = [look for look in looks if look.guesses], calibration.hearing
    guessed = [cleaned(activity, look) for look in looks]
    trusts = [
        hearing[role(one, looks)] / (1 + hearing["unsure"] * uncertainty([one])) for one in looks
    ]
    scored = []
    for candidate in candidates(activity, looks, heard):
        score = math.log(candidate.share)
        score += sum(
            calibration.traits[trait] * amount for trait, amount in candidate.meaning.traits.items()
        )
        if candidate.said is not None:
            for trust, guesses in zip(trusts, guessed, strict=True):
                score += trust * _log_likelihood(candidate.said, guesses, hearing)
        scored.append((score, candidate.meaning))
    scored.sort(key=lambda pair: -pair[0])
    odds = [math.exp(score - scored[0][0]) for score, _ in scored]
    total = sum(odds)
    return Evidence([(pair[1], one / total) for pair, one in zip(scored, odds, strict=True)])


def role(look: Look, looks: Sequence[Look]) -> str:
    if look.second:
        return "second"
    return "first" if len(looks) > 1 else "alone"


def cleaned(activity: Activity, look: Look) -> dict[str, float]:
    """A look's guesses as bare answers, their chances adding up to 1."""
    total = sum(guess.chance for guess in look.guesses)
    return {text: chance / total for text, chance in _as_answers(activity, look).items()}


def _as_answers(activity: Activity, look: Look) -> dict[str, float]:
    found: dict[str, float] = defaultdict(float)
    for guess in look.guesses:
        found[answer_in(activity, guess.text, typed=False)] += guess.chance
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def candidates(activity: Activity, looks: Sequence[Look], heard: Heard | None) -> list[Candidate]:
    answers = [_as_answers(activity, look) for look in looks]
    guessed = [list(one) for one in answers]
    searched = [text for texts in guessed[::-1] for text in texts[:GUESSES_SEARCHED] if text]
    texts = ["", *(text for texts in guessed for text in texts), *activity.rivals(searched)]
    if not activity.cumulative:
        texts += [plain(answer.text) for answer in activity.round.answers]
    found: dict[object, Candidate] = {}
    for text in sorted(dict.fromkeys(texts), key=lambda text: -zipf(text)):
        for one in _candidates(activity, text, typed=False):
            # "Lamb" and "lam" are one sound, and must not count twice as one answer.
            found.setdefault((_whatever_its_spelling(one.meaning), codes(text)[0]), one)
    # A stray "weight" is somebody's "wait".
    remarks = {codes(text)[0] for text in texts if text and talk.is_remark(text)}
    kept = [
        one
        for one in found.values()
        if not (one.said and codes(one.said)[0] in remarks and not talk.is_remark(one.said))
        or one.meaning.traits.keys() & {*LISTED, "repeat"}
    ]
    garbled = uncertainty(looks)
    unclear = Meaning(
        "".join(searched[:1]), MeaningKind.UNCLEAR, {"unclear": 1, "garbled": garbled}
    )
    din = Meaning("", MeaningKind.TALK, {"din": 1, "din_garbled": garbled})
    suggested = () if any(look.second for look in looks) else [*map(plain, activity.examples)]
    thought_of = [text for texts in guessed for text in texts[:THOUGHT_OF] if text]
    sound = SoundTraits(heard, garbled, suggested, thought_of, activity.required_words, answers)
    every = (*kept, Candidate(unclear, None), Candidate(din, None))
    return [replace(one, meaning=sound.marked(one.meaning, one.said)) for one in every]


def _whatever_its_spelling(meaning: Meaning) -> object:
    """A sound is one answer. "Forque" is no more arguable than "fork"."""
    if "outsider" in meaning.traits:
        return "outsider"
    by_sound = meaning.traits.keys() & {"member", "rhyme", "repeat"}
    return meaning.kind, meaning.earlier and meaning.earlier.span, "" if by_sound else meaning.text


def sounds_apart(said: str, guess: str) -> float:
    if not said or not guess:
        return 0.0 if said == guess else NEVER_HEARD
    return distance(said, guess)


def _log_likelihood(said: str, guesses: dict[str, float], hearing: dict[str, float]) -> float:
    total = 1e-30
    for guess, chance in guesses.items():
        apart = sounds_apart(said, guess)
        cost = hearing["mishearing"] * (apart > 0) + hearing["per_sound"] * apart
        total += chance ** hearing["spread"] * math.exp(-cost)
    return math.log(total)


def answer_in(activity: Activity, text: str, typed: bool) -> str:
    """The words that are the answer, if this was a turn at all."""
    said, put = activity.clean(text), phrasing.of(activity, text, typed)
    if talk.gives_up(text):
        return plain(text)
    if not said or activity.is_listed(said):
        return said
    if put.gives_up:
        return GIVING_UP
    if activity.cumulative and activity.read(said, typed).kind in (
        MeaningKind.LEGAL,
        MeaningKind.PARTIAL,
    ):
        return said
    # Two words may be one misheard, or an answer that the list lacks.
    one_piece = not any(word.pause for word in words_of(text)[:-1]) and not talk.is_remark(said)
    return said if one_piece and said.count(" ") < 2 else activity.clean(put.answer) or said


def _candidates(activity: Activity, text: str, typed: bool) -> list[Candidate]:
    """Every meaning that one text may have."""
    if not text:
        return [Candidate(Meaning("", MeaningKind.TALK, {"noise": 1}), "")]
    meaning = activity.read(text, typed)
    listed = meaning.kind is MeaningKind.LEGAL and "unlisted" not in meaning.traits
    if talk.gives_up(text) and not listed:
        giving_up = Meaning(text, MeaningKind.FOUL, {"gave_up": 1}, Reason.GAVE_UP, line("gave_up"))
        return [Candidate(giving_up, text)]
    if meaning.kind in (MeaningKind.TALK, MeaningKind.PARTIAL):
        return [Candidate(meaning, text)]
    if meaning.kind is MeaningKind.FOUL and len(text) == 1 and text.isalpha() and not typed:
        # A lone letter is mostly a clipped word.
        meaning = replace(meaning, kind=MeaningKind.ARGUABLE)
    if meaning.sure < 1:
        legal = Meaning(text, MeaningKind.LEGAL, meaning.traits)
        forgiven = Candidate(legal, text, (1 - meaning.sure) * LEGAL_ODDS)
        return [Candidate(meaning, text, max(meaning.sure, 1e-6)), forgiven]
    said_before, earlier = _said_before(activity, meaning.text)
    found = [Candidate(meaning, text, 1 - said_before)] if said_before < 1 else []
    if earlier and talk.is_interjection(text):  # "wait" rhymes only the first time
        found.insert(0, Candidate(remark(text), text, said_before))
    elif earlier:
        why = line("repeat", first=earlier.player, answer=earlier.text)
        traits = {"repeat": 1.0}
        traits |= {"repeated_name": 1} if activity.said_in_parts else word_traits("repeat", text)
        kind = MeaningKind.ARGUABLE if typed and said_before < 1 else MeaningKind.FOUL
        repeat = Meaning(meaning.text, kind, traits, Reason.REPEAT, why, earlier)
        found.insert(0, Candidate(repeat, text, said_before))
    if "outsider" in meaning.traits and not typed:  # perhaps it was not meant as a turn at all
        stray = {"stray_phrase" if " " in text else "stray": 1.0}
        found.append(Candidate(Meaning(text, MeaningKind.TALK, stray), text))
    return found


def _said_before(activity: Activity, text: str) -> tuple[float, Answer | None]:
    """The chance that an earlier answer was this one, and which."""
    worth = {Fit.YES: 1.0, Fit.UNSURE: 0.5, Fit.NO: 0.0}
    best: tuple[float, Answer | None] = (0.0, None)
    for answer in activity.round.answers:
        chance = sum(
            chance * worth[activity.repeats(said, text)] for said, chance in answer.chances.items()
        )
        if chance > best[0]:
            best = (min(chance, 1.0), answer)
    return best
