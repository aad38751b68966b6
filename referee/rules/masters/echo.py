"""Echo Master: whenever the master says the word, the echo has three seconds to say it too.

Without known voices the utterances are paired: the first is the master's, the next the echo's.
One missed word would turn the pairs around, so any sign of that makes the referee ask instead.
"""

from referee.events import Heard, Look, Reason, Span
from referee.rules import spotting
from referee.rules.game import AUDIO_GRACE_S, Game, line
from referee.rules.table import Foul, Master
from referee.words import talk
from referee.words.sounds.likeness import distance

SECONDS = 3.0
LATE_S = 1.0  # by which an echo commonly misses its clock
SURE = 0.8  # that the master said the word, for a missing echo to cost a card
LIKELY = 0.4  # that anybody did, for the clock to start
ECHOED = 0.1  # an echo is expected, so little is enough
POSSIBLE = 0.02
MADE_OUT = 1.2  # the most garble in speech that was surely something else
TWICE_S = 0.9  # the least that two players need to say a word each


def prompt(master: Master) -> str:
    return f"The word is {master.word}."


def hear(game: Game, master: Master, heard: Heard) -> bool:
    """Returns whether the speech was the word and no more, and so no move in an activity."""
    if not master.word or master.partner is None:
        return False
    bare = distance(master.word, talk.answer_in(heard.text)) == 0
    if heard.speaker not in (None, master.partner if master.clock else master.player):
        return False
    chance = _chance(game, master, heard)
    if master.clock and chance > ECHOED:
        master.clock = None
        in_step = master.sure and chance > SURE  # or else the real echo may be still to come
        master.maybe_at = None if in_step else heard.span.end
        game.accept(master.partner, master.word, heard.span)
    elif master.clock:
        master.sure &= chance < POSSIBLE and not heard.overlapped
        master.sure &= heard.faint or not spotting.is_blurred(heard.look)
    elif chance > LIKELY and not heard.overlapped:
        _cue(game, master, master.partner, heard, chance)
    elif chance > POSSIBLE:  # if that was the cue, a late echo is no new one
        master.maybe_at = heard.span.end + LATE_S
    return bare


def run_clock(game: Game, master: Master, now: float, typed: bool) -> None:
    if not master.clock or now <= master.clock.deadline + (0 if typed else AUDIO_GRACE_S):
        return
    span, master.clock = Span(master.clock.deadline, master.clock.deadline), None
    master.maybe_at = span.end  # if this is only a doubt, a late echo is no sure cue
    why = line("no_echo", word=master.word)
    foul = Foul(master.partner, Reason.TIMEOUT, why, span, earlier=master.cue, discards="echo")
    game.charge(foul, master.sure)


def _chance(game: Game, master: Master, heard: Heard) -> float:
    """That the word was said. A short sound that nobody can make out may have been it."""
    if heard.typed:
        return float(spotting.times_sounded(master.word, heard.text) > 0)
    looks: list[Look] = [heard.look]
    short = heard.span.end - heard.span.start < spotting.LONE_S

    def weighed() -> float:
        spotted = spotting.average(looks, lambda text: spotting.resemblance(master.word, text))
        speech = spotting.average(looks, bool)
        garbled = max(
            spotting.garble([look]) for look in looks if look.guesses or look is heard.look
        )
        unclear = short * speech * min(max(garbled - MADE_OUT, 0.0) * LIKELY / 2, LIKELY / 2)
        return spotted + (1 - spotted) * unclear

    if POSSIBLE / 4 < weighed() < (LIKELY if master.clock else 0.95) and not heard.overlapped:
        looks.append(game.second_look(heard.span, prompt(master), (master.word,)))
    return weighed()


def _cue(game: Game, master: Master, echo: str, heard: Heard, chance: float) -> None:
    start, end = heard.span.start, heard.span.end
    twice = spotting.average([heard.look], lambda t: spotting.times_sounded(master.word, t) > 1)
    if heard.speaker is None and twice > 0.5 and (heard.typed or end - start > TWICE_S):
        game.accept(echo, master.word, heard.span)  # so prompt that both share one utterance
        return
    perhaps_the_echo = master.maybe_at is not None and start - master.maybe_at < SECONDS
    stranger = heard.speaker is None and bool(game.table.voices or game.table.round)
    master.clock, master.cue = game.table.clock_for(echo, SECONDS, end), heard.span
    master.sure = chance > SURE and not heard.faint and not stranger
    master.sure &= heard.speaker is not None or not perhaps_the_echo
