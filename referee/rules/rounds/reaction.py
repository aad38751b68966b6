"""What an utterance's timing, and its being a reaction, say of the turns before it."""

from dataclasses import dataclass
from functools import cached_property

from referee.events import Heard
from referee.rules.rounds import accounts
from referee.rules.rounds.accounts import Branch
from referee.rules.table.state import Answer, Round, Table, Utterance
from referee.rules.weighing.activity import Activity, MeaningKind
from referee.rules.weighing.takes import Take
from referee.rules.weighing.thresholds import CLEAR
from referee.words import talk
from referee.words.roles import Role
from referee.words.sounds.likeness import begins
from referee.words.text import plain

# Odds, by judgement from the model-written rounds.
CALLED_ODDS = 12.0  # of a foul, when the next line calls one out
LAUGHTER_ODDS = 1.5  # or is a sound with no words
PLAYS_ON_ODDS = 0.3  # and when play simply goes on
ADDRESSED_ODDS = 6.0  # of a foul being a player's, when the next line is said to them
NAMED_ODDS = 6.0  # of its being a player's turn, when somebody says so
JUMPED_IN_ODDS = 0.03  # of an answer having been a turn, when somebody says that it was none
RESTARTED_ODDS = 0.02  # or when the next answer begins with its sounds
TALKS_ON_ODDS = 0.03  # of a turn, when one voice goes from a sentence of talk into another
BREATH_S, SENTENCE_S = 0.7, 1.5
THOUGHT_ODDS = 3.0  # a turn takes thought, and a quip comes at once
RESTART_S, THOUGHT_S = 1.0, 1.1
WORD_S = 0.3  # that a typed word would have taken to say


@dataclass(frozen=True)
class Reaction:
    table: Table
    activity: Activity
    heard: Heard
    take: Take

    @property
    def round(self) -> Round:
        return self.activity.round

    def odds(self, branch: Branch) -> float:
        named = NAMED_ODDS if branch.account.player == self._told_to_play else 1.0
        return named * self._to_a_foul(branch) * self._to_the_last(branch)

    @cached_property
    def _told_to_play(self) -> str | None:
        return talk.whose_turn_in(self.heard.text, self.table.present)

    def _to_a_foul(self, branch: Branch) -> float:
        suspicion, heard = self.round.suspicion, self.heard
        if not suspicion or not (foul := accounts.answer_in(branch.account, suspicion.number)):
            return 1.0
        if branch.take:
            return PLAYS_ON_ODDS
        if not heard.text:
            return 1.0 if heard.faint else LAUGHTER_ODDS
        addressed = talk.addressed_in(heard.text, self.table.present)
        blamed = addressed == foul.player and not self._told_to_play
        return (1 + CALLED_ODDS * self.take.put.roles[Role.CALL]) * ADDRESSED_ODDS**blamed

    def _to_the_last(self, branch: Branch) -> float:
        if not self.round.log:
            return 1.0
        heard, last = self.heard, self.round.log[-1]
        was_turn = accounts.answer_in(branch.account, last.number)
        pause = heard.span.start - last.span.end - heard.typed * WORD_S * len(last.text.split())
        if was_turn and not heard.typed and pause < RESTART_S and self._restarts(was_turn, branch):
            return RESTARTED_ODDS
        if not branch.take:
            return JUMPED_IN_ODDS if was_turn and talk.is_out_of_turn(heard.text) else 1.0
        if not was_turn and pause < BREATH_S and self._talks_on(last):
            return TALKS_ON_ODDS
        return THOUGHT_ODDS if pause > THOUGHT_S and not self.round.on_break else 1.0

    def _talks_on(self, last: Utterance) -> bool:
        """As a television does. A player who thinks aloud ends on a few clear words."""
        same_voice = dict(self.heard.like_earlier).get(last.span.start, 0.0) > 0
        sentence = self.heard.span.seconds > SENTENCE_S and not self.take.put.bare
        return same_voice and last.span.seconds > SENTENCE_S and (sentence or self.take.turn < 0.5)

    def _restarts(self, broken: Answer, branch: Branch) -> bool:
        whole = self.take.meaning(self.table.options.strictness)
        same_voice = dict(self.heard.like_earlier).get(broken.span.start, 0.0) >= 0
        if not same_voice or broken.span.seconds >= self.heard.span.seconds:
            return False
        if not broken.legal and whole.kind is MeaningKind.LEGAL and self.take.turn > 0.5:
            return True  # half a word is often heard as quite another
        if self.activity.cumulative and broken.legal and " " in whole.text:
            # Every telling begins like the last. Only its newest word can have been broken off.
            (*story, word), (*retold, ending) = broken.text.split(), whole.text.split()
            return story == retold and begins(ending, word) and bool(branch.take)
        said = [plain(guess.text) for look in broken.looks for guess in look.guesses[:3]]
        sure = broken.chances.get(broken.text, 0.0) >= CLEAR and broken.text in whole.text
        begun = not sure and any(begins(plain(whole.text), one) for one in said)
        return begun and bool(branch.take)
