"""The ways in which a round may have gone, each with its chance.

One line read wrongly gains or loses a turn, and every later foul would fall on a neighbour. So each
utterance forks every hypothesis into talk, a legal turn, a foul and so on, and later ones reweigh
them.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from referee.decide import acoustic, candidates, features, policy, search
from referee.decide.features import under
from referee.decide.search import Branch, Option
from referee.events import Heard, Pass, Reason, Span, Verdict
from referee.game.activity import Activity, Features, Meaning, MeaningKind, log_share
from referee.game.state import Answer, Hypothesis, Round, Table, Utterance
from referee.words import talk
from referee.words.line_model import Act
from referee.words.sounds.likeness import difference, distance
from referee.words.text import plain

LOGGED = 24  # utterances that can still be read differently
PAUSE_WITHIN_S = 6.0  # the longest pause inside one answer
OVER_THE_VOICE = 0.3  # a pass's chance; less sure words may be the referee's own, garbled
VERDICTS = {MeaningKind.FOUL: Verdict.PENALTY, MeaningKind.ARGUABLE: Verdict.DOUBT}


class Role(Enum):
    TALK = auto()
    TURN = auto()
    BEGUN = auto()  # the start of an answer
    AGAIN = auto()  # the last answer once more


class Outcome(NamedTuple):
    role: Role
    player: str = ""
    verdict: Verdict = Verdict.OK
    joined: bool = False  # it ends the answer that was begun


Turn = tuple[Meaning, tuple[Features, ...], bool]  # and whether it ends one that was begun


def hypotheses(round_: Round) -> list[Hypothesis]:
    return round_.hypotheses or [Hypothesis(1.0, round_.answers, round_.player, round_.direction)]


class Observation:
    """One utterance of a round. `told`: the table has said that it is an answer."""

    def __init__(
        self,
        table: Table,
        activity: Activity,
        heard: Heard,
        second: Pass | None = None,
        told: bool = False,
    ) -> None:
        self.table, self.activity, self.heard, self.told = table, activity, heard, told
        self.round, self.beam = activity.round, hypotheses(activity.round)
        self.number = self.round.utterances + 1
        self._kept = replace(heard, requests=(), second_passes=(second,) if second else ())
        passes = [one for one in (heard.first, second) if one and one.guesses]
        self.lines = candidates.lines(passes, table.names, heard.typed)
        self.candidates = candidates.candidates(activity, self.lines, [] if heard.typed else passes)
        self.speech = acoustic.of_speech(heard, passes)
        self.settings = search.settings(heard.typed, heard.speaker) + features.setting(
            self.round, heard
        )
        self._phrasing = cache(self._phrased)
        self._turns: dict[object, list[Turn]] = {}

    def options(self) -> list[Option[Outcome]]:
        found = [one for place in range(len(self.beam)) for one in self._options(place)]
        plain_ones = [one for one in found if one.meaning and one.meaning.recognised]
        return (
            [one for one in plain_ones if one.outcome.role is not Role.AGAIN] or found
            if self.told
            else found
        )

    def branches(self) -> list[Branch[Outcome]]:
        weights = search.weights(self.settings)
        return search.pruned(
            search.branches([h.chance for h in self.beam], self.options(), weights)
        )

    def _options(self, place: int) -> Iterator[Option[Outcome]]:
        hypothesis, heard, round_ = self.beam[place], self.heard, self.round
        reaction = features.reaction(hypothesis, round_, heard, self.lines[0][0])
        for line, sound in self.lines:
            noise = {} if line.words else under("noise", self.speech)
            yield Option(place, Outcome(Role.TALK), (sound, noise, reaction))
        if not heard.typed:  # in words that no pass thought of
            yield Option(place, Outcome(Role.TALK), (under("murmur", self.speech), reaction))
        timing = features.timing(hypothesis, round_, heard)
        standing = features.standing(hypothesis, round_)
        earlier = features.passed_over(hypothesis, round_, heard)
        room = features.background(hypothesis, round_, heard)
        turn = under("turn", {**self.speech, **timing, **earlier, **room, f"when_{standing}": 1})
        if standing == "foul":
            turn |= under("plays_on", timing)
        speakers = cache(lambda skips: [*self._speakers(hypothesis, skips)])
        for meaning, parts, joined in self._turns_after(hypothesis.answers, hypothesis.begun):
            role = Role.BEGUN if meaning.kind is MeaningKind.PARTIAL else Role.TURN
            for player, seat in speakers(meaning.skips):
                outcome = Outcome(role, player, VERDICTS.get(meaning.kind, Verdict.OK), joined)
                yield Option(place, outcome, (*parts, turn, seat), meaning)
        yield from self._said_again(place, timing)

    def _speakers(self, hypothesis: Hypothesis, skips: int) -> Iterator[tuple[str, Features]]:
        """Whose turn it is, or the next player if a turn went unheard."""
        table, heard = self.table, self.heard
        due = table.or_next(hypothesis.player, hypothesis.direction)
        seats: list[tuple[str, Features]] = [(due, {})] * (not skips)
        # A story shows by its length whether a turn went unheard.
        if skips or (not self.activity.cumulative and (not heard.typed or self.round.deaf)):
            # The echo canceller is still learning in the referee's first line, and lets some by.
            opening = table.options.game != "full" and not hypothesis.answers
            lost = self.round.deaf and not opening
            hidden = {} if lost else features.hidden_turn(hypothesis, self.round, heard)
            unheard = under("lost" if lost else "unheard", {"shown": skips, **hidden})
            seats.append((table.after(due, hypothesis.direction), unheard))
        # The drawer may begin, or not; but a table that told the referee its card heeds it.
        heeds = not heard.speaker and table.night.drawers and table.night.card_chance == 1
        if table.drew_last and not (hypothesis.answers or skips or heeds):
            other = table.after(due) if due == table.drew_last else table.drew_last
            name = (
                f"other_begins.{self.activity.act}"
                if heard.speaker in (None, other)
                else "any_begins"
            )
            seats += [(heard.speaker or other, {name: 1.0})] * (heard.speaker != due)
        for player, seat in seats:
            if heard.speaker in (None, player):
                yield player, {**seat, **features.voice(hypothesis, heard, player, table.present)}

    def _said_again(self, place: int, timing: Features) -> Iterator[Option[Outcome]]:
        """Unasked, or at the referee's "Once more?". Either way it tells what the answer was."""
        hypothesis, heard = self.beam[place], self.heard
        last = hypothesis.answers[-1] if hypothesis.answers else None
        entry = next(
            (one for one in self.round.log[-2:] if last and one.number == last.number), None
        )
        if not last or not entry or heard.speaker not in (None, last.player):
            return
        if heard.typed and not self.table.doubt:  # nobody types an answer twice unasked
            return
        unknown = 1 - sum(last.chances.values())
        again = under("retry" if entry.asked else "again", timing)
        for meaning, parts, _ in self._turns_after(hypothesis.answers[:-1], None):
            verdict, said = VERDICTS.get(meaning.kind, Verdict.OK), plain(meaning.text)
            if (
                verdict is last.verdict
                and said
                and meaning.recognised
                and meaning.kind is not MeaningKind.PARTIAL
            ):
                same = last.chances.get(meaning.text, 0.0)
                fit = {"again.share": log_share(same), "again.unknown": unknown}
                if same or unknown:
                    yield Option(
                        place,
                        Outcome(Role.AGAIN, last.player, verdict),
                        (parts[0], again, fit),
                        meaning,
                    )

    def _turns_after(self, answers: list[Answer], begun: Answer | None) -> list[Turn]:
        if begun and self.heard.span.start - begun.span.end > PAUSE_WITHIN_S:
            begun = None
        key = (*((one.number, one.text) for one in answers), begun and begun.text)
        if key not in self._turns:
            turns = self._read(self.activity.after(answers), begun)
            # Speech over the referee's own voice is distorted, so only good news is taken from it.
            listed = (one for one in turns if "listed" in one[0].features)
            good = (one for one in listed if one[1][0].get("clear", 1) > OVER_THE_VOICE)
            self._turns[key] = [*good] if self.heard.overlapped else [*turns]
        return self._turns[key]

    def _read(self, activity: Activity, begun: Answer | None) -> Iterator[Turn]:
        typed = self.heard.typed
        for place, one in enumerate(self.candidates):
            for meaning in candidates.meanings(activity, one.answer, typed):
                meaning = meaning if one.answer else meaning.with_text(self.heard.text)
                phrased = self._phrasing(place, activity.group(meaning))
                yield meaning, (one.sound, phrased, meaning.features), False
        for line, sound in self.lines if begun else ():
            whole = (
                activity.clean(f"{begun.text} {line.text(0, None)}") if begun and line.words else ""
            )
            for meaning in candidates.meanings(activity, whole, typed) if whole else ():
                joined = under("joined", {activity.group(meaning): 1})
                yield meaning, (sound, joined, meaning.features), True
        yield from self._unrecognised(activity)

    def _unrecognised(self, activity: Activity) -> Iterator[Turn]:
        """A turn, but nothing that was made of it is right."""
        found = [one for one in self.candidates if one.line is self.lines[0][0] and one.answer]
        likeliest = max(
            (one for one in found if not one.rival), key=lambda one: one.run, default=None
        )
        said, facts = likeliest.answer if likeliest else "", {"wordless": float(not likeliest)}
        if likeliest:
            facts |= {"wording": likeliest.wording, "sentence": bool(likeliest.beside)}
        if likeliest and not self.heard.typed:
            near = [distance(said, plain(one.text)) for one in activity.round.answers]
            legal = (one.answer for one in self.candidates if activity.is_listed(one.answer))
            facts |= {
                "like_earlier": 1 / (1 + min(near, default=math.inf)),
                "like_legal": 1 - min((difference(said, one) for one in legal), default=1),
                "remark": talk.is_remark(self.heard.text),
                "words": math.log(len(likeliest.line.words)) * (not activity.cumulative),
            }
        text = activity.stand_in(said)
        if not self.heard.typed:  # a name or a story takes longer to say than a word
            brief = math.exp(-2 * self.heard.span.seconds)
            facts |= {f"brief_{activity.act}": brief, activity.act: 1.0}
            facts["too_brief"] = features.too_brief(text, self.heard)
        for kind, name in (MeaningKind.LEGAL, "unclear"), (MeaningKind.ARGUABLE, "unclear_foul"):
            unclear = under(name, {**facts, **self.speech, **features.chatter(self.round)})
            yield Meaning(text, kind, recognised=False), ({}, unclear), False

    def _phrased(self, place: int, group: str) -> Features:
        candidate = self.candidates[place]
        found = {**features.phrasing(candidate, self.round, self.heard)}
        # A recogniser hears its prompt's examples in any noise.
        if not self.heard.typed and candidate.answer in map(plain, self.activity.examples):
            found["prompted"] = 1 - candidate.sound.get("clear", 0)
        return {**under("answer", found), **under(group, found)}

    def hypothesis(self, branch: Branch[Outcome]) -> Hypothesis:
        parent, (role, player, verdict, joined) = self.beam[branch.best.parent], branch.best.outcome
        if role is Role.TALK:
            return replace(parent, chance=branch.chance)
        meanings = [(share, one.meaning) for share, one in branch.options if one.meaning]
        chances: dict[str, float] = defaultdict(float)
        for share, one in meanings:
            chances[one.text] += share * one.recognised
        best = meanings[0][1]
        span = (
            Span(parent.begun.span.start, self.heard.span.end)
            if joined and parent.begun
            else self.heard.span
        )
        likely = {text: round(one, 2) for text, one in chances.items() if round(one, 2)}
        answer = Answer(
            player, best.text, span, likely, self.number, verdict, best.reason, best.why
        )
        answer.clear = round(branch.best.features[0].get("clear", float(self.heard.typed)), 2)
        answer.earlier = best.earlier.span if best.earlier else None
        if role is Role.BEGUN:
            return replace(parent, chance=branch.chance, player=player, begun=answer)
        if role is Role.AGAIN:
            answer.number, answer.span = parent.answers[-1].number, parent.answers[-1].span
            return replace(parent, chance=branch.chance, answers=[*parent.answers[:-1], answer])
        direction = parent.direction * (-1 if self.activity.reverses(best.text) else 1)
        after = player if best.reason is Reason.GAVE_UP else self.table.after(player, direction)
        return Hypothesis(branch.chance, [*parent.answers, answer], after, direction)

    def entry(self, found: Sequence[Branch[Outcome]]) -> Utterance:
        """For the round's log, as the likeliest hypothesis has it."""
        lead = found[0].best.outcome
        turn = next((one.best.meaning for one in found if one.best.meaning), None)
        answer = turn.text if turn else ""
        bare = self.activity.clean(self.heard.text).count(" ") <= answer.count(" ")
        player = lead.player if lead.role is Role.TURN else None
        entry = Utterance(self.heard.span, self.heard.text, answer, player, bare, self.number)
        call = round(self.lines[0][0].chance(Act.FOUL), 2)
        return replace(entry, heard=self._kept, told=self.told or None, call=call)

    def wants_second_pass(self, found: Sequence[Branch[Outcome]]) -> bool:
        readings: dict[object, float] = defaultdict(float)
        verdicts: dict[Verdict, float] = defaultdict(float)
        for branch in found:
            verdicts[branch.best.outcome.verdict] += branch.chance
            for share, (*_, meaning) in branch.options:
                readings[meaning and (meaning.text, meaning.recognised)] += branch.chance * share
        guilt, suspicion = verdicts[Verdict.PENALTY], 1 - verdicts[Verdict.OK]
        unsure, strictness = 1 - max(readings.values()), self.table.options.strictness
        return policy.wants_second_pass(guilt, suspicion, unsure, strictness)

    def rivals(self) -> tuple[str, ...]:
        """For a second pass to score, whether or not it thinks of them."""
        line = self.lines[0][0]
        bare = (
            one.answer
            for one in self.candidates
            if one.line is line and one.answer and not one.beside
        )
        return (*(rival for one in [*bare][:1] for rival in self.activity.rivals([one])[:2]),)


def silence(round_: Round, timed_out: bool) -> list[Option[bool]]:
    """A pause, or a whole turn of silence. The outcome is whether a turn went unheard."""
    options = []
    for place, hypothesis in enumerate(hypotheses(round_)):
        standing = features.standing(hypothesis, round_)
        options.append(
            Option(place, False, ({f"{'timeout' if timed_out else 'silence'}.{standing}": 1},))
        )
        if timed_out:
            unheard = under("timeout.unheard", {"deaf": round_.deaf})
            options.append(Option(place, True, (unheard,)))
    return options


def after_silence(table: Table, round_: Round, branch: Branch[bool]) -> Hypothesis:
    parent = hypotheses(round_)[branch.best.parent]
    player = table.after(parent.player, parent.direction) if branch.best.outcome else parent.player
    return replace(parent, chance=branch.chance, player=player)


def adopt(round_: Round, found: list[Hypothesis]) -> None:
    """The tick, the screen and the clock go by the likeliest."""
    round_.hypotheses, lead = found, found[0]
    round_.answers, round_.player, round_.direction = lead.answers, lead.player, lead.direction


def note(round_: Round, entry: Utterance) -> None:
    round_.utterances = entry.number
    if entry.text or entry.player:
        round_.log = [*round_.log, entry][-LOGGED:]
