"""One utterance, weighed after one history of answers: was it a turn, and was that a foul?

The sound says which words were heard (`evidence`), and their wording whether they were meant as a
turn (`phrasing`). Whose voice it was is left to `rounds.accounts`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.events import Heard, Look, Reason
from referee.rules.weighing import phrasing, spotting
from referee.rules.weighing.activity import Activity, Meaning, MeaningKind
from referee.rules.weighing.evidence import Evidence
from referee.rules.weighing.phrasing import Phrasing
from referee.rules.weighing.thresholds import DOUBT, MUDDLED, PENALTY
from referee.words import talk

# Set by judgement, and checked on the development rounds of docs/fairness.md.
WORDED_LIKE_A_REMARK = 0.4  # the share of such "answers" that are one: "I do", for wedding words
NEVER_CERTAIN = 0.001  # the least chance of either a turn or talk, so that both can recover
PICKED_ODDS = 0.08  # of a turn, when its answer is an outsider picked from a sentence
MOST_WORDING_ODDS = 20.0  # before that, however much it reads like a turn
SHORT_STORY = 3  # words; any remark may share a word with a shorter one
INTERJECTION = 0.6  # the most that a heard "wait" is a turn, even where it rhymes
BROKEN_OFF = 0.98  # and a heard wrong answer, which may be half of a word
SOME_RISE = 0.3  # the chance of a question's pitch, from which on it is heeded
WELL_HEARD = 0.25  # the chance of a first guess
LATELY = 6  # utterances, by which the table is seen to be in conversation
TALK_ODDS, LEAST_TALK_ODDS = 0.35, 0.03  # of a turn, for each further remark that outnumbers them
MEANT = (MeaningKind.LEGAL, MeaningKind.ARGUABLE, MeaningKind.FOUL, MeaningKind.UNCLEAR)


@dataclass(frozen=True)
class Take:
    evidence: Evidence
    put: Phrasing
    looks: tuple[Look, ...]  # none if it was typed
    turn: float  # the chance that it was one. The rest are chances given that it was
    guilt: float
    arguable: float
    unclear: float
    picked: bool  # its answer is only some word of a sentence

    def is_fine(self, strictness: str) -> bool:
        trouble = self.guilt + self.arguable
        return trouble < DOUBT[strictness] and trouble + self.unclear < MUDDLED

    def meaning(self, strictness: str) -> Meaning:
        """The one that is entered as the answer."""
        if self.guilt >= PENALTY[strictness]:
            return self.evidence.best(MeaningKind.FOUL)
        return self.evidence.best(*MEANT[: 1 if self.is_fine(strictness) else 3])


def of(
    activity: Activity, heard: Heard, evidence: Evidence, looks: Sequence[Look], told: bool = False
) -> Take:
    """`told`: the table has said that this is a turn."""
    put = phrasing.of(activity, heard.text, heard.typed)
    remarks = sum(
        chance for one, chance in evidence.meanings if one.traits.keys() & {"remark", "odd_name"}
    )
    meant = evidence.chance(*MEANT) + WORDED_LIKE_A_REMARK * remarks
    likely = meant if heard.typed else _amid_talk(activity, meant)
    turn = 1.0 if told and meant else likely * _as_worded(activity, heard, evidence, looks)
    picked = _is_picked(activity, heard, evidence, put)
    if heard.text and meant and not told:
        turn = _as_picked(activity, heard, evidence, turn) if picked else turn
        turn = turn if heard.typed else min(turn, _most_as_heard(evidence.best(*MEANT)))
        turn = min(max(turn, NEVER_CERTAIN), 1 - NEVER_CERTAIN)
    guilt, arguable, unclear = (
        evidence.chance(kind) / (meant or 1)
        for kind in (MeaningKind.FOUL, MeaningKind.ARGUABLE, MeaningKind.UNCLEAR)
    )
    if not put.bare and evidence.best(MeaningKind.FOUL).reason is not Reason.GAVE_UP:
        # Other words of the sentence may have been the answer.
        guilt, arguable = guilt * put.answer_sure, arguable * put.answer_sure
    unclear *= not activity.cumulative
    return Take(evidence, put, tuple(looks), turn, guilt, arguable, unclear, picked)


def _amid_talk(activity: Activity, meant: float) -> float:
    """The sound is weighed as in brisk play. In conversation, a doubtful word is more of that."""
    odds = max(TALK_ODDS ** _conversation(activity), LEAST_TALK_ODDS)
    return meant * odds / (meant * odds + max(1 - meant, 0))


def _most_as_heard(meaning: Meaning) -> float:
    if talk.is_interjection(meaning.text):
        return INTERJECTION
    return 1.0 if meaning.kind is MeaningKind.LEGAL else BROKEN_OFF


def _as_picked(activity: Activity, heard: Heard, evidence: Evidence, turn: float) -> float:
    odds = PICKED_ODDS * min(turn / max(1 - turn, NEVER_CERTAIN), MOST_WORDING_ODDS)
    mutters = talk.is_said_over(heard.text) and "chosen_word" in evidence.best().traits
    if mutters or activity.round.arguing or activity.round.on_break:
        odds *= PICKED_ODDS
    return odds / (1 + odds)


def _conversation(activity: Activity) -> int:
    """By how many the latest remarks outnumber the turns, beyond the one that is usual."""
    lately = [one for one in activity.round.log if one.text][-LATELY:]
    return max(sum(-1 if one.player else 1 for one in lately) - 1, 0)


def _is_picked(activity: Activity, heard: Heard, evidence: Evidence, put: Phrasing) -> bool:
    """Any sentence holds some word that does not fit, so its wording cannot make it a foul."""
    best = evidence.best(*MEANT)
    whole, answer = (activity.clean(text).split() for text in (heard.text, put.answer))
    in_a_sentence = not put.bare and len(whole) > len(answer)
    just_begun = activity.cumulative and len(activity.required_words.split()) < SHORT_STORY
    if best.kind not in (MeaningKind.FOUL, MeaningKind.ARGUABLE) or best.reason is Reason.GAVE_UP:
        return just_begun and put.runs_on and len(whole) > len(best.text.split()) + 1
    if activity.cumulative:
        unrelated = bool(best.traits.get("unrelated")) and " " in best.text
        too_long = len(whole) > phrasing.expected_length(activity) + 1
        return unrelated or (just_begun and (in_a_sentence or too_long))
    if best.reason is not Reason.REPEAT:
        return in_a_sentence and "listed_name" not in best.traits
    # People query the last answer, and mutter the word to rhyme with while they think.
    queried = "?" in heard.text and best.earlier in activity.round.answers[-1:]
    mutters = "chosen_word" in best.traits and " " in heard.text.strip()
    talked_of = in_a_sentence and len(whole) > len(answer) + 2
    return queried or mutters or (talked_of and not talk.plays_an_answer(heard.text))


def _as_worded(
    activity: Activity, heard: Heard, evidence: Evidence, looks: Sequence[Look]
) -> float:
    """The chance that somebody who said this meant it as their turn."""

    def turn(text: str) -> float:
        if talk.gives_up(text):
            return 1.0
        stated = phrasing.of(activity, text, heard.typed).turn
        if heard.rising < SOME_RISE or text.endswith("?"):
            return stated
        asked = phrasing.of(activity, f"{text}?", heard.typed).turn
        return stated + heard.rising * (asked - stated)

    best, said = evidence.best(*MEANT[:3]), talk.without_fillers(heard.text)
    if heard.typed:
        return turn(heard.text)
    # Giving up has only a stand-in for its words, and a phrase that was heard well needs none.
    plain = len(said) > 1 and heard.look.guesses[0].chance > WELL_HEARD
    unrelated = not {*talk.without_fillers(best.text)} & {*said}
    remark = plain and unrelated and phrasing.of(activity, heard.text, False).is_talk
    if remark or best.reason is Reason.GAVE_UP or _conversation(activity):
        return spotting.average(looks, turn)
    # In play, a word on its own is taken as the sound was weighed, not as it happened to be spelt.
    answer = talk.without_fillers(best.text)
    if best.kind in MEANT and len(said) <= len(answer) + (not {*answer} & {*said}):
        text = best.text + "?" * ("?" in heard.text)
        if best.kind is MeaningKind.LEGAL:  # a new answer often rises too, in hope
            return phrasing.of(activity, text, False).turn
        return turn(text)
    return spotting.average(looks, turn)
