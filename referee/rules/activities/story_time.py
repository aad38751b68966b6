"""Story Time: the whole story so far, in order, and one word more."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from referee.events import Line, Reason
from referee.rules.activities.activity import Activity, Kind, Reading, remark
from referee.rules.game import line
from referee.words import talk
from referee.words.sounds import difference, distance
from referee.words.text import tokens

SAME = 0.4  # sounds; what accent and spelling may differ by over a telling
MISHEARD = 0.6  # share of its sounds by which the newest word may have been heard amiss
FULL_SLIP = 3.0  # sounds; a smaller slip is more often the recogniser's than the player's
LIKE_A_TELLING = 0.5  # share of the words in common with the story


class StoryTime(Activity):
    said_in_parts = True
    clashes = Reason.STORY_MISMATCH

    @property
    def story(self) -> list[str]:
        return self.round.answers[-1].text.split() if self.round.answers else []

    @property
    def _versions(self) -> list[list[str]]:
        """The story as it was understood, and as it may have been."""
        others = self.round.answers[-1].chances
        return [self.story, *(text.split() for text in others if text.split() != self.story)]

    def clean(self, text: str) -> str:
        story = self.story
        if not story:
            return talk.answer_in(text)
        words = [w for w in tokens(text) if w in story or not talk.FILLER.fullmatch(w)]
        for start in range(len(words) - 1, 0, -1):  # drop a lead-in or a false start
            before = " ".join(words[:start])
            restarts = words[start] == story[0] and len(words) - start > len(story)
            if restarts and (talk.is_remark(before) or words[:start] == story[:start]):
                return " ".join(words[start:])
        return " ".join(words)

    def read(self, text: str, typed: bool) -> Reading:
        words, story = text.split(), self.story
        if not story:
            return self._opening(text)
        for version in self._versions:
            if _extends(words, version, typed):
                return Reading(text, Kind.LEGAL, {"telling": 1})
        for version in self._versions:
            if any(_same(words, version[:end]) for end in range(1, len(version) + 1)):
                return Reading(text, Kind.PARTIAL, {"part_told": 1})
        shared = SequenceMatcher(None, story, words).get_matching_blocks()
        likeness = sum(block.size for block in shared) / min(len(story), len(words))
        unrelated = likeness < LIKE_A_TELLING or (len(story) > 3 and likeness * len(words) < 2)
        if unrelated and (talk.is_remark(text) or abs(len(words) - len(story) - 1) > 1):
            return remark(text)
        slip = min(distance(" ".join(words[:-1]), " ".join(one)) for one in self._versions)
        traits = {"slip": 1, "small_slip": max(0.0, FULL_SLIP - slip)}
        # Two new words may be one misheard, or follow a turn that was missed.
        unsafe = unrelated or len(story) <= 2 or _same(words[:-2], story)
        kind = Kind.ARGUABLE if unsafe and not typed else Kind.FOUL
        why = _what_slipped(story, words)
        return Reading(text, kind, traits, Reason.STORY_MISMATCH, why, self.round.answers[-1])

    def rivals(self, heard: Sequence[str]) -> list[str]:
        if not self.story:
            return []
        endings = dict.fromkeys(text.split()[-1] for text in heard)
        return [" ".join([*self.story, word]) for word in endings]

    def _opening(self, text: str) -> Reading:
        if " " not in text and not talk.is_interjection(text):
            return Reading(text, Kind.LEGAL, {"opening": 1})
        if talk.is_remark(text) or text.count(" ") > 2:
            return remark(text)
        why = line("story_one_word")
        return Reading(text, Kind.ARGUABLE, {"slip": 1}, Reason.STORY_MISMATCH, why)


def _same(words: list[str], other: list[str]) -> bool:
    if not words or not other or words == other:
        return words == other
    return distance(" ".join(words), " ".join(other)) <= SAME


def _extends(words: list[str], story: list[str], typed: bool) -> bool:
    if _same(words[:-1], story):
        return not typed or len(words) > len(story) or distance(words[0], story[0]) > 0
    if typed or len(words) != len(story) + 1:
        return False
    # The newest word has been heard only once, with nothing after it to help.
    return _same(words[:-2], story[:-1]) and difference(words[-2], story[-1]) <= MISHEARD


def _what_slipped(story: list[str], words: list[str]) -> Line:
    for change, start, end, first, last in SequenceMatcher(None, story, words).get_opcodes():
        told, said = " ".join(story[start:end]), " ".join(words[first:last])
        if change == "equal" or (change != "insert" and distance(told, said or "?") == 0):
            continue
        if change == "insert":
            return line("story_one_word") if end == len(story) else line("story_added", said=said)
        if change == "delete" or (last == len(words) and last - first == 1):
            return line("story_left_out", told=told)
        return line("story_changed", told=told, said=" ".join(words[first : first + end - start]))
    return line("story_one_word")
