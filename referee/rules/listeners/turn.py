"""Whether speech is a turn in the spoken round."""

from msgspec.structs import replace

from referee.decide.reading import Listening, Reading, move, talk
from referee.decide.search import Branch
from referee.decide.tracker import Observation, Outcome, Role
from referee.events import Guess, Heard, Pass, Purpose, Span
from referee.game.activity import Activity
from referee.rounds.following import follow
from referee.words.categories.meanings import kinds
from referee.words.line_model import Act, words_of
from referee.words.sounds.likeness import distance
from referee.words.talk import is_remark

DOES = {
    Act.BREAK: "asks for a break",
    Act.RESUME: "calls the table back to play",
    Act.ARGUE: "argues about an answer",
    Act.FOUL: "calls out a foul",
}


def listen(listening: Listening, activity: Activity) -> Reading:
    if parts := _two_answers(activity, listening.heard):
        return Reading(Purpose.TURN, "Two answers came with no gap between them.", parts=parts)
    return one_turn(listening, activity)


def one_turn(listening: Listening, activity: Activity) -> Reading:
    table, heard = listening.table, listening.heard
    seen = Observation(table, activity, heard, told=listening.told)
    found = seen.branches()
    if not (heard.typed or heard.overlapped) and seen.wants_second_pass(found):
        second = listening.second_pass(heard.span, activity.plain_hint, seen.rivals())
        seen = Observation(table, activity, heard, second, listening.told)
        found = seen.branches()
    moves, (role, player, *_) = (move(follow, seen, found),), found[0].best.outcome
    chance = sum(one.chance for one in found if one.best.outcome.role is role)
    if role is Role.TALK:
        return talk(_why_talk(seen), *moves, chance=chance)
    if role is Role.BEGUN:
        why = "It is the start of an answer, so the rest is awaited."
        return Reading(Purpose.PARTIAL, why, moves, chance, player)
    return Reading(Purpose.TURN, _why_a_turn(found), moves, chance, player)


def _two_answers(activity: Activity, heard: Heard) -> tuple[Heard, ...]:
    """Two players with no gap between them: "tiger lion" is two turns, and "sea lion" one.

    The join garbles both words, so every guess is tried, until one makes sense as it stands.
    """
    two_voices, span = heard.dip or (heard.one_voice or 0) < 0, heard.span
    if heard.speaker or (any(word.pause for word in words_of(heard.text)) and not two_voices):
        return ()
    for guess in heard.first.guesses:
        words = (said := activity.clean(guess.text)).split()
        if is_remark(said) or kinds(said) or activity.is_listed(said):
            break
        for cut in range(1, len(words)):
            halves = " ".join(words[:cut]), " ".join(words[cut:])
            if all(map(activity.is_listed, halves)) and distance(*halves):
                middle = heard.dip or span.start + span.seconds * cut / len(words)
                spans = Span(span.start, middle), Span(middle, span.end)
                # The voice that was measured is a blend of the two.
                blended = replace(heard, like_earlier=(), like_players={}, rising=0.0)
                parts = zip(spans, ((Guess(half, guess.chance),) for half in halves), strict=True)
                return tuple(replace(blended, first=Pass(*part)) for part in parts)
    return ()


def _why_a_turn(found: list[Branch[Outcome]]) -> str:
    _, (role, player, *_), _, meaning = found[0].best
    if role is Role.AGAIN:
        return f"{player} gave the last answer once more."
    others = (one.best.outcome.player for one in found if one.chance > found[0].chance / 8)
    other = next((one for one in others if one not in ("", player)), None)
    whose = f"probably {player}'s turn, or else {other}'s" if other else f"{player}'s turn"
    return f"It is put like an answer ({meaning.text if meaning else ''}), and it is {whose}."


def _why_talk(seen: Observation) -> str:
    heard, due, acts = seen.heard, seen.round.player, seen.lines[0][0].acts
    if not heard.text:
        return "It holds no words."
    if heard.overlapped:
        return "It was said over the referee's voice, which distorts it."
    if heard.speaker not in (None, due):
        return f"It is {due}'s turn, not {heard.speaker}'s."
    if acts[seen.activity.act] > 0:
        return f"It is put like an answer, but its words or its sound are hardly {due}'s turn."
    act = max(DOES, key=acts.__getitem__)
    does = DOES[act] if acts[act] > 0 else "is put like a remark"
    return f"It {does}, and it is still {due}'s turn."
