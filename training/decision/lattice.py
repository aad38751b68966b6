"""Follow a round with the referee's own search, and note every option and whether it is true."""

import math
import random
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from referee.cards import deck
from referee.decide import acoustic, echo, search, tracker
from referee.decide.policy import WAIT_S
from referee.decide.search import Branch, Option
from referee.decide.tracker import Observation, Outcome, Role
from referee.events import Heard, Reason, Verdict
from referee.game.activity import Activity, Meaning, MeaningKind
from referee.game.state import Cue, Master
from referee.terms import CardKey
from referee.words.finding import Fit
from referee.words.sounds.likeness import difference
from referee.words.text import plain
from training.decision.listen import begin
from training.decision.played import Played, Turn


@dataclass
class Frame:
    settings: tuple[str, ...]
    options: Sequence[Option]
    true: list[bool]
    children: list[int]  # of each option, its place in the next beam, or -1
    aside: bool = False  # a first pass that was then heard again, so nothing follows from it


class LostError(Exception):
    """No option is true, so the rest of the round teaches nothing."""


@dataclass
class Lattice:
    steps: list[Frame] = field(default_factory=list)
    true: list[bool] = field(default_factory=lambda: [True])  # of each hypothesis in the beam

    def weigh(
        self, chances: list[float], options: Sequence[Option], settings: tuple[str, ...]
    ) -> list[Branch]:
        return search.branches(chances, options, search.weights(settings))

    def add(
        self,
        found: list[Branch],
        options: Sequence[Option],
        true: list[bool],
        settings: tuple[str, ...],
        aside: bool = False,
        key: Callable[[Option], Hashable] = lambda option: option[:2],
    ) -> list[Branch]:
        """The beam as the referee would keep it, and the truth even where it would not."""
        true = [yes and self.true[one.parent] for one, yes in zip(options, true, strict=True)]
        if not (keys := {one[:2] for one, yes in zip(options, true, strict=True) if yes}):
            raise LostError
        kept = found[: len(search.pruned(found))]
        kept += [one for one in found[len(kept) :] if one.best[:2] in keys][:2]
        kept = [one._replace(chance=max(one.chance, 1e-30)) for one in kept]
        places = {one: place for place, one in enumerate(dict.fromkeys(key(b.best) for b in kept))}
        self.steps.append(
            Frame(settings, options, true, [places.get(key(one), -1) for one in options], aside)
        )
        if not aside:
            reached = {key(one) for one, yes in zip(options, true, strict=True) if yes}
            self.true = [one in reached for one in places]
        return kept


def follow(one: Played, rng: random.Random) -> list[Frame]:
    lattice, spoken = Lattice(), not all(heard.typed for heard in one.heard)
    again = rng.random() < 0.85  # some laptops have no second model, or no time for it
    with suppress(LostError):
        (_echo if one.game == "echo" else _round)(one, lattice, spoken, again, rng)
    return lattice.steps


def _round(one: Played, lattice: Lattice, spoken: bool, again: bool, rng: random.Random) -> None:
    table = begin(one).table
    round_, activity = table.round, deck.activity_of(table, table.round)
    assert round_ and activity
    turns = [_turn_in(heard, one.turns) for heard in one.heard]
    over_at = one.turns[-1].end if one.turns and one.turns[-1].foul else math.inf
    timeout = next((turn for turn in one.turns if turn.foul == "timeout"), None)

    def silence(timed_out: bool, player: str | None = None) -> None:
        options, beam = tracker.silence(round_, timed_out), tracker.hypotheses(round_)
        settings = search.settings(not spoken)
        found = lattice.weigh([h.chance for h in beam], options, settings)
        true = [o.outcome == (player not in (None, beam[o.parent].player)) for o in options]
        kept = lattice.add(found, options, true, settings)
        tracker.adopt(round_, [tracker.after_silence(table, round_, branch) for branch in kept])

    for place, (heard, turn) in enumerate(zip(one.heard, turns, strict=True)):
        if place and heard.span.start > one.heard[place - 1].span.end + WAIT_S:
            silence(False)
        if timeout and heard.span.start > timeout.start:
            break
        round_.deaf |= (
            one.deaf_at is not None
            and heard.span.start - one.deaf_at > 0
            and (not place or one.heard[place - 1].span.start < one.deaf_at)
        )
        if round_.log and round_.log[-1].player:  # the referee asks, and some players reply
            round_.log[-1].asked = bool(turn and turn.role == "retry") or rng.random() < 0.015
        last = turn not in turns[place + 1 :]
        for second in None, *heard.second_passes:
            seen = Observation(table, activity, heard, second)
            options, settings = seen.options(), seen.settings
            found = lattice.weigh([h.chance for h in seen.beam], options, settings)
            aside = spoken and again and not second and seen.wants_second_pass(search.pruned(found))
            kept = lattice.add(
                found, options, _truth(seen, options, turn, last, over_at), settings, aside
            )
            if not aside:
                break
        tracker.adopt(round_, [*map(seen.hypothesis, kept)])
        tracker.note(round_, seen.entry(kept))
        round_.deaf &= kept[0].best.outcome.role is not Role.TURN
    else:
        silence(False)
    if timeout:
        silence(True, timeout.player)
    elif one.turns and one.turns[-1].foul and rng.random() < 0.15:  # the table stops at its foul
        silence(True)
    elif one.turns and rng.random() < 0.01:  # or the next answer is lost
        round_.deaf = True
        silence(True, "")


def tidied(one: Played) -> Played:
    """Without its remarks, noises and second tries, which are made commoner than they are."""
    turns = [turn for turn in one.turns if turn.role in ("turn", "part", "cue")]
    heard = [each for each in one.heard if _turn_in(each, one.turns) in turns]
    return replace(one, turns=turns, heard=heard)


def _turn_in(heard: Heard, turns: list[Turn]) -> Turn | None:
    """Of those that it holds much of, the last whose words were heard, or else the last."""

    def holds(turn: Turn) -> bool:
        shared = min(turn.end, heard.span.end) - max(turn.start, heard.span.start)
        return bool(turn.text) and shared >= 0.3 * min(heard.span.seconds, turn.end - turn.start)

    held = [*filter(holds, reversed(turns))]
    return max(held, key=lambda turn: plain(turn.text) in plain(heard.text), default=None)


def _truth(
    seen: Observation,
    options: Sequence[Option[Outcome]],
    turn: Turn | None,
    last: bool,
    over_at: float,
) -> list[bool]:
    """A turn that was cut into several utterances may be taken at any one of them."""
    ranks = [_rank(seen, one, turn, last, over_at) for one in options]
    best = {}
    for one, rank in zip(options, ranks, strict=True):
        best[one.parent] = max(best.get(one.parent, 0), rank * (rank < 3))
    return [
        rank == 3 or 0 < rank == best[one.parent] for one, rank in zip(options, ranks, strict=True)
    ]


def _rank(
    seen: Observation, option: Option[Outcome], turn: Turn | None, last: bool, over_at: float
) -> int:
    """0 if it is false, 3 if it is true. 2 is true if it is there, and else 1."""
    (role, player, *_), meaning, answers = (
        option.outcome,
        option.meaning,
        seen.beam[option.parent].answers,
    )
    if turn is None:  # players who go on answering after the foul are written as talk
        over = (
            any(one.verdict is not Verdict.OK for one in answers)
            and seen.heard.span.start > over_at
        )
        goes_on = over and role is Role.TURN and meaning and meaning.recognised
        return 3 * bool(role is Role.TALK or (goes_on and "listed" in meaning.features))
    taken = (
        bool(answers) and answers[-1].span.end >= turn.start and answers[-1].player == turn.player
    )
    if role is Role.TALK:
        return 3 if turn.role == "turn" and (taken or not last) else int(turn.role != "turn")
    assert meaning
    if player != turn.player:
        return 0
    if role is Role.BEGUN:
        return 2 if turn.role == "part" else 3 * (turn.role == "turn" and not (taken or last))
    if role is Role.AGAIN:
        return 2 * (turn.role in ("again", "retry") and _says(seen.activity, meaning, turn))
    if turn.role != "turn" or taken:
        return 0
    if not meaning.recognised:
        return int((meaning.kind is MeaningKind.ARGUABLE) == bool(turn.foul))
    if (meaning.kind is MeaningKind.LEGAL) if turn.foul else (meaning.kind is MeaningKind.FOUL):
        return 0
    if Reason.GAVE_UP in (meaning.reason, turn.foul):
        return 2 * (meaning.reason == turn.foul)
    misheard_foul = meaning.reason == turn.foul != Reason.REPEAT and not seen.heard.typed
    if _says(seen.activity, meaning, turn) or (misheard_foul and not turn.answer.count(" ")):
        return 2
    return int(seen.activity.cumulative or bool(turn.foul and not seen.heard.typed))


def _says(activity: Activity, meaning: Meaning, turn: Turn) -> bool:
    said, answer = (
        plain(meaning.text),
        activity.clean(turn.answer) if not activity.cumulative else plain(turn.answer),
    )
    if not answer:  # it is somewhere in the line
        return (
            f" {said} " in f" {plain(turn.text)} "
            or activity.repeats(activity.clean(turn.text), said) is Fit.YES
        )
    near = difference(said, answer) < (0.15 if " " in answer else 0.01)
    return near or said == plain(turn.answer) or activity.repeats(answer, said) is Fit.YES


def _echo(one: Played, lattice: Lattice, spoken: bool, again: bool, rng: random.Random) -> None:
    table = begin(one).table
    master: Master = table.masters[CardKey.ECHO]
    missed = next((turn.start for turn in one.turns if turn.foul), None)
    last_cue = max(turn.end for turn in one.turns if turn.role == "cue")
    roles = {"cue": echo.EchoRole.CUE, "turn": echo.EchoRole.ECHO, "stray": echo.EchoRole.STRAY}

    def run_clock(now: float) -> None:
        owed = next((cue for cue in master.cues if cue.span), None)
        if owed and owed.span and owed.chance > 0.1 and now > owed.span.end + echo.SECONDS:
            master.deaf |= 0 < (one.deaf_at or 0) - owed.span.end < echo.SECONDS
            options, settings = echo.silence(master, not spoken), search.settings(not spoken)
            due = missed is not None and last_cue - 1 < owed.span.end < missed
            true = [o.outcome == (due and master.cues[o.parent].span is not None) for o in options]
            found = lattice.weigh([cue.chance for cue in master.cues], options, settings)
            lattice.add(found, options, true, settings, key=lambda option: 0)
            master.cues, master.lapsed, master.deaf = [], owed.span.end + echo.SECONDS, False

    for heard in one.heard:
        run_clock(heard.span.start)
        master.deaf |= one.deaf_at is not None and 0 < heard.span.start - one.deaf_at < echo.SECONDS
        turn, settings = _turn_in(heard, one.turns), search.settings(heard.typed, heard.speaker)
        second = heard.second_passes[0] if spoken and again and rng.random() < 0.75 else None
        options = echo.options(master, replace(heard), second)
        role = roles[turn.role] if turn else echo.EchoRole.OTHER_WORDS
        if role is echo.EchoRole.STRAY and missed is not None and heard.span.start > missed:
            master.lapsed = missed  # a late echo, after a cue that the referee was unsure of
            options = echo.options(master, heard, second)
        possible = {o.parent for o in options if o.outcome is role}
        fallback = (
            echo.EchoRole.STRAY if role is echo.EchoRole.CUE else None
        )  # the last echo went unheard
        true = [o.outcome is (role if o.parent in possible else fallback) for o in options]
        found = lattice.weigh([cue.chance for cue in echo.cues(master)], options, settings)
        kept = lattice.add(
            found, options, true, settings, key=partial(echo.cue_after, master, heard)
        )
        spans = dict.fromkeys(echo.cue_after(master, heard, branch.best) for branch in kept)
        chances = {cue.span: cue.chance for cue in echo.after(master, heard, kept)}
        master.cues = [Cue(chances[span], span) for span in spans]
        master.weak = acoustic.weakness(heard)
    run_clock(one.end + echo.SECONDS)
