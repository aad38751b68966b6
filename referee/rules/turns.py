"""A spoken round, turn by turn: whose it is, what the evidence says, and the clock.

Every turn is first entered as an answer and play moves on, whatever the verdict. A doubt that
nobody settles therefore needs no repair, and an overrule only has to reopen the round.
"""

from msgspec.structs import replace

from referee.events import Guess, Heard, Look, Reason, Span
from referee.rules import evidence as weighing
from referee.rules.activities import SPOKEN
from referee.rules.activities.activity import Activity, Kind, Reading
from referee.rules.evidence import Evidence
from referee.rules.game import AUDIO_GRACE_S, Game, line
from referee.rules.spotting import garble
from referee.rules.table import Answer, Foul, Round
from referee.rules.weights import CLEAR, DOUBT, MUDDLED, PENALTY, SHAKY
from referee.words import talk
from referee.words.sounds.likeness import difference, distance
from referee.words.text import plain

PAUSE_WITHIN_S = 6.0  # the longest pause inside one answer
HINT_AFTER_S = 1.2  # a surname may still be coming
WORTH_A_SECOND_THOUGHT = 0.15  # the chance that ignored speech was an answer
RETRY_OVERLAP = 0.15  # the chance that two hearings are of the same answer
RETRY_DIFFERENCE = 0.3  # or the share of their sounds that differ
SHORTEST_TURN_S = 0.4
OWN_RESIDUE_S = 0.25  # what echo control leaves of the referee's voice is shorter than this
DISTORTED = 2.5  # the garble beyond which overlapped speech is not taken
NEARLY = 0.7  # sounds; with a gap between them, two near misses are two answers


def activity_of(game: Game, round_: Round) -> Activity:
    return SPOKEN[round_.card](round_, game.table.options)


def give_turn(game: Game, round_: Round, player: str, start: float) -> None:
    round_.player = game.table.or_next(player, round_.direction)
    round_.unexplained, round_.fragment, round_.hint, round_.hint_at = False, None, "", None
    if round_.card in SPOKEN:
        activity = activity_of(game, round_)
        choosing = activity.needs_topic and not round_.topic
        seconds = 0 if choosing else activity.seconds
        round_.clock = game.table.clock_for(round_.player, seconds, start)


def is_move(game: Game, heard: Heard) -> bool:
    """Whether this is, on the face of it, the turn of the player whose turn it is."""
    round_ = game.table.round
    if not round_ or round_.card not in SPOKEN or heard.speaker not in (None, round_.player):
        return False
    activity = activity_of(game, round_)
    if activity.needs_topic and not round_.topic:
        return True
    return _first_impression(activity, heard).chance(Kind.TALK) < 0.5


def hear(game: Game, round_: Round, heard: Heard) -> None:
    if _retry(game, round_, heard):
        return
    for part in _quick_turns(activity_of(game, round_), heard):
        if game.table.round is round_:
            _turn(game, round_, part)


def run_clock(game: Game, round_: Round, now: float, typed: bool) -> None:
    if round_.hint_at is not None and now > round_.hint_at:
        round_.hint_at = None
        game.say("hint", player=round_.player)
    if not round_.clock or now <= round_.clock.deadline + (0 if typed else AUDIO_GRACE_S):
        return
    span = Span(round_.clock.deadline, round_.clock.deadline)
    reason = Reason.NOT_FULL_NAME if round_.hint else Reason.TIMEOUT
    why = line(reason, answer=round_.hint)
    foul = Foul(round_.player, reason, why, span, round_.hint, ends_round=True)
    round_.clock = None  # asked once, the table is not nagged again
    game.charge(foul, sure=not round_.unexplained and round_.shaky < SHAKY)


def _first_impression(activity: Activity, heard: Heard) -> Evidence:
    if heard.typed:
        return weighing.certain(activity, heard.text)
    return weighing.weigh(activity, [heard.look], heard)


def _quick_turns(activity: Activity, heard: Heard) -> list[Heard]:
    """Two players with no gap between them: "tiger lion" is two turns, "sea lion" one."""
    words, span = activity.clean(heard.text).split(), heard.span
    if heard.speaker or not 2 <= len(words) <= 6 or talk.is_remark(heard.text):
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


def _turn(game: Game, round_: Round, heard: Heard) -> None:
    activity = activity_of(game, round_)
    evidence = _first_impression(activity, heard)
    if heard.speaker not in (None, round_.player) and not _takes_over(round_, heard, evidence):
        return
    if whole := _rejoined(activity, heard, evidence):
        heard, evidence = whole, _first_impression(activity, whole)
    if heard.overlapped:  # distorted, and perhaps the referee itself: good news only
        if evidence.chance(Kind.LEGAL) < CLEAR or garble([heard.look]) > DISTORTED:
            round_.unexplained |= heard.span.end - heard.span.start > OWN_RESIDUE_S
            round_.shaky = max(round_.shaky, 1 - evidence.chance(Kind.TALK))
            return
        looks: tuple[Look, ...] = (heard.look,)
    else:
        looks = () if heard.typed else (heard.look,)
        evidence, looks = _look_closer(game, activity, heard, evidence, looks)
    no_turn = evidence.chance(Kind.TALK)
    round_.shaky = min(round_.shaky + min(no_turn, 1 - no_turn), 1.0)
    if no_turn > 0.5:
        stray = evidence.best(Kind.TALK).text
        odd = bool(stray) and not (heard.typed or heard.faint or talk.is_remark(stray))
        round_.unexplained |= odd or 1 - no_turn > WORTH_A_SECOND_THOUGHT
    elif evidence.chance(Kind.PARTIAL) > (1 - no_turn) / 2:
        _await_the_rest(round_, heard, evidence.best(Kind.PARTIAL))
    else:
        _rule(game, round_, heard, evidence, looks)


def _takes_over(round_: Round, heard: Heard, evidence: Evidence) -> bool:
    """A known voice out of turn is table talk, unless the referee may have lost track."""
    if heard.typed or not heard.speaker or evidence.chance(Kind.LEGAL) < 0.5:
        return False
    if round_.unexplained or round_.shaky >= SHAKY:
        round_.player = heard.speaker
        return True
    round_.unexplained, round_.shaky = True, 1.0
    return False


def _rejoined(activity: Activity, heard: Heard, alone: Evidence) -> Heard | None:
    """This speech as the end of the answer that was begun, if that reads better."""
    begun = activity.round.fragment
    if not begun or heard.span.start - begun.span.end > PAUSE_WITHIN_S or not heard.text:
        return None
    pairs = [(a, b) for a in begun.look.guesses[:3] for b in heard.look.guesses[:4]]
    guesses = [Guess(f"{a.text} {b.text}", a.chance * b.chance) for a, b in pairs]
    guesses.sort(key=lambda guess: -guess.chance)
    whole = replace(heard, look=Look(Span(begun.span.start, heard.span.end), tuple(guesses)))
    afresh = activity.clean(heard.text)
    if afresh and activity.read(afresh, heard.typed).kind is Kind.LEGAL:
        return None
    joined = _first_impression(activity, whole).readings[0][0]
    if joined.kind in (Kind.LEGAL, Kind.PARTIAL) or "listed_name" in joined.traits:
        return whole
    # A wrong ending belongs to the answer too, but a remark or a fresh start does not.
    ending = alone.chance(Kind.FOUL, Kind.ARGUABLE) < 0.5 and not talk.is_remark(heard.text)
    return whole if ending and joined.kind is not Kind.TALK else None


def _look_closer(
    game: Game, activity: Activity, heard: Heard, evidence: Evidence, looks: tuple[Look, ...]
) -> tuple[Evidence, tuple[Look, ...]]:
    if (
        heard.typed
        or max(evidence.chance(k) for k in (Kind.LEGAL, Kind.TALK, Kind.PARTIAL)) >= CLEAR
    ):
        return evidence, looks
    looks += (game.second_look(heard.span, activity.plain_prompt, evidence.rivals),)
    evidence = weighing.weigh(activity, looks, heard)
    earlier = evidence.best(Kind.FOUL).earlier
    if earlier and evidence.chance(Kind.LEGAL) < CLEAR and _reconsider(game, activity, earlier):
        evidence = weighing.weigh(activity, looks, heard)
    return evidence, looks


def _reconsider(game: Game, activity: Activity, earlier: Answer) -> bool:
    """A repeat needs two sure hearings, so listen again to an earlier answer that was not."""
    if len(earlier.looks) != 1 or earlier.chances.get(earlier.text, 0) >= CLEAR:
        return False
    answers = activity.round.answers
    then = activity_of(game, replace(activity.round, answers=answers[: answers.index(earlier)]))
    rivals = tuple(earlier.chances)[: weighing.RIVALS_SCORED]
    earlier.looks += (game.second_look(earlier.span, activity.plain_prompt, rivals),)
    evidence = weighing.weigh(then, earlier.looks)
    earlier.text, earlier.chances = evidence.best(Kind.LEGAL).text, evidence.answers
    return True


def _await_the_rest(round_: Round, heard: Heard, reading: Reading) -> None:
    round_.fragment = replace(heard, second_looks=())
    if round_.card == "names":
        round_.hint_at = None if round_.hint else heard.span.end + HINT_AFTER_S
        round_.hint = reading.text
        round_.unexplained |= not heard.typed and heard.span.end - heard.span.start > 0.9
        finish_by = round_.hint_at if not heard.typed else None
    else:
        round_.unexplained |= not heard.typed
        finish_by = heard.span.end + PAUSE_WITHIN_S
    if round_.clock and finish_by:  # an answer that began in time may finish
        round_.clock.deadline = max(round_.clock.deadline, finish_by)


def _rule(
    game: Game,
    round_: Round,
    heard: Heard,
    evidence: Evidence,
    looks: tuple[Look, ...],
    again: bool = False,
) -> None:
    table, player, strictness = game.table, round_.player, game.table.options.strictness
    turn = 1 - evidence.chance(Kind.TALK)
    guilty = evidence.chance(Kind.FOUL) >= PENALTY[strictness]
    activity = activity_of(game, round_)
    trouble = evidence.chance(Kind.FOUL, Kind.ARGUABLE)
    unclear = evidence.chance(Kind.UNCLEAR) * activity.must_be_made_out
    fine = trouble < turn * DOUBT[strictness] and trouble + unclear < turn * MUDDLED
    suspect = evidence.best(Kind.FOUL) if guilty else evidence.best(Kind.FOUL, Kind.ARGUABLE)
    spoken = (Kind.LEGAL,) if fine else (Kind.LEGAL, Kind.ARGUABLE, Kind.FOUL)
    understood = suspect if guilty else evidence.best(*spoken)
    text = understood.text
    if understood.skips:
        player = table.after(player, round_.direction * understood.skips)
    if heard.speaker == round_.player:
        player = round_.player
        round_.shaky = 0.0
    if not (fine or guilty or heard.typed or activity.keeps_step(text)):
        round_.shaky = max(round_.shaky, SHAKY)
    if fine and not (heard.typed or heard.speaker) and talk.is_interjection(text):
        round_.shaky = max(round_.shaky, SHAKY)  # "wait" rhymes with "eight", but may be no turn
    if table.ask and table.ask.foul.ends_round:  # play has moved on, so that doubt stands
        table.ask = None
    answer = Answer(player, text, heard.span, evidence.answers, looks)
    if suspect.reason is not Reason.GAVE_UP or not guilty:
        round_.answers.append(answer)
        round_.direction *= -1 if activity.reverses(text) else 1
        give_turn(game, round_, table.after(player, round_.direction), heard.span.end)
    if fine:
        game.accept(player, text, heard.span)
        return
    foul = Foul(
        player,
        suspect.reason or activity.clashes,
        suspect.why or line("rejected", answer=text),
        heard.span,
        text,
        earlier=suspect.earlier.span if suspect.earlier else None,
        ends_round=True,
    )
    if guilty:
        game.charge(foul, sure=round_.shaky < SHAKY)
    elif evidence.chance(Kind.ARGUABLE) > turn / 2 and answer.chances.get(text, 0) > 0.6:
        answer.doubted = True
        game.doubt("vote", foul)
    elif again:  # once is enough
        game.accept(player, text, heard.span)
    else:
        answer.doubted = True
        game.doubt("retry", foul)


def _retry(game: Game, round_: Round, heard: Heard) -> bool:
    """Rule again on a doubted answer, if this speech is that answer said once more."""
    ask, last = game.table.ask, round_.answers[-1] if round_.answers else None
    if not ask or not last or not last.doubted or heard.speaker not in (None, last.player):
        return False
    then = activity_of(game, replace(round_, answers=round_.answers[:-1]))
    evidence = _first_impression(then, heard)
    if heard.overlapped or evidence.chance(Kind.TALK) > 0.5:
        return False
    overlap = sum(chance * last.chances.get(text, 0) for text, chance in evidence.answers.items())
    said = then.clean(heard.text)
    # Rhymes all sound alike, and so does a story with its next word.
    by_sound = round_.card in ("categories", "names") and not heard.typed
    resembles = overlap > RETRY_OVERLAP or (
        by_sound and difference(said, plain(last.text)) < RETRY_DIFFERENCE
    )
    # The next telling would be a word longer.
    retold = round_.card == "story" and evidence.chance(Kind.LEGAL) > 0.5
    if not resembles and not retold and heard.speaker is None:
        return False
    if resembles and ask.kind == "vote":  # saying it again does not settle an argument
        return True
    looks = () if heard.typed else (*(last.looks if resembles else ()), heard.look)
    if looks:
        evidence, looks = _look_closer(game, then, heard, weighing.weigh(then, looks, heard), looks)
    round_.answers.pop()
    round_.direction *= -1 if then.reverses(last.text) else 1
    round_.player = last.player
    _rule(game, round_, heard, evidence, looks, again=True)
    return True
