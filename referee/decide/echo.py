"""Whether an echo is owed. Without known voices, the word's first saying is the master's.

One missed word would turn those pairs around, so each utterance may be the cue, the echo, both,
somebody else's word or other words.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from referee.decide import acoustic
from referee.decide.features import SUREST_VOICE, under
from referee.decide.search import Branch, Option
from referee.events import Heard, Pass, Span
from referee.game.activity import EVERYDAY_ZIPF
from referee.game.state import Cue, Master
from referee.words.frequency import zipf
from referee.words.spotting import times_sounded

SECONDS = 3.0  # the rulebook's
TWICE_S = 1.0  # a shorter utterance cannot hold the word in two voices


class EchoRole(Enum):
    OTHER_WORDS = auto()
    CUE = auto()
    ECHO = auto()
    STRAY = auto()  # the word, with no effect


def cues(master: Master) -> list[Cue]:
    return master.cues or [Cue(1.0, master.cue if master.clock else None)]


def options(master: Master, heard: Heard, second: Pass | None) -> list[Option[EchoRole]]:
    passes = [one for one in (heard.first, second) if one and one.guesses]
    times = acoustic.average(passes, lambda text: times_sounded(master.word, text))
    word = {} if heard.typed else acoustic.of_word_inside(master.word, passes)
    word = under("word", {**word, **acoustic.of_speech(heard, passes), "spotted": min(times, 1)})
    in_talk = not heard.speaker and heard.text.count(" ") > master.word.count(" ")
    late = master.lapsed is not None and heard.span.start - master.lapsed < SECONDS
    room = {
        "late": late,
        "weak": acoustic.weakness(heard) ** 0.5,
        "deaf": master.deaf,
        "typed": heard.typed,
        # Anybody may let an everyday word fall in a sentence.
        "in_passing": max(zipf(master.word) - EVERYDAY_ZIPF, 0) * in_talk,
    }
    long_for_a_word, found = heard.span.seconds > TWICE_S and " " not in heard.text, []
    for place, (_, cue) in enumerate((one.chance, one.span) for one in cues(master)):
        owed = cue is not None and _is_open(master, cue, heard.span.start)
        lapsed = {"echo.missed": cue is not None and not owed}
        if not (heard.typed and times):
            found.append(Option(place, EchoRole.OTHER_WORDS, (lapsed, {"other_words.owed": owed})))
        if heard.typed and not times:
            continue
        if owed or heard.speaker != master.player or heard.overlapped:
            stray = under("stray", {**room, "owed": owed})
            found.append(Option(place, EchoRole.STRAY, (lapsed, word, stray)))
        if cue and owed and heard.speaker in (None, master.partner):
            like = dict(heard.like_earlier).get(cue.start, 0.0)
            found.append(
                Option(
                    place,
                    EchoRole.ECHO,
                    (word, under("echo", {"same_voice": math.tanh(like / SUREST_VOICE)})),
                )
            )
        if not owed and not heard.overlapped and heard.speaker in (None, master.player):
            found.append(Option(place, EchoRole.CUE, (lapsed, word, under("cue", room))))
            if not heard.speaker and (times > 1 or long_for_a_word):
                # So promptly that both share an utterance.
                facts = {"twice": max(times - 1, 0), "length": math.log(heard.span.seconds + 0.1)}
                found.append(
                    Option(place, EchoRole.ECHO, (lapsed, word, under("cue_and_echo", facts)))
                )
    return found


def after(master: Master, heard: Heard, found: Sequence[Branch[EchoRole]]) -> list[Cue]:
    chances: dict[Span | None, float] = defaultdict(float)
    for branch in found:
        chances[cue_after(master, heard, branch.best)] += branch.chance
    return [Cue(chances[span], span) for span in sorted(chances, key=lambda span: -chances[span])]


def cue_after(master: Master, heard: Heard, option: Option[EchoRole]) -> Span | None:
    cue = cues(master)[option.parent].span
    if option.outcome is EchoRole.CUE:
        return heard.span
    return (
        cue
        if cue and option.outcome is not EchoRole.ECHO and _is_open(master, cue, heard.span.start)
        else None
    )


def silence(master: Master, typed: bool) -> list[Option[bool]]:
    """The clock has run out. The outcome: whether an echo was owed and not given."""
    found = []
    for place, cue in enumerate(cues(master)):
        missed = under("echo.missed", {"sure": cue.chance**4}) if cue.span else {}
        found.append(Option(place, cue.span is not None, (missed,)))
        if cue.span and (master.deaf or not typed):
            facts = {"deaf": master.deaf, "weak": master.weak**0.5}
            facts["long_cue"] = math.log(1 + cue.span.seconds)  # the echo may be inside it
            found.append(Option(place, False, (under("echo.unheard", facts),)))
    return found


def _is_open(master: Master, cue: Span, now: float) -> bool:
    """The clock stands still while the referee speaks."""
    return (cue == master.cue and master.clock is not None) or now - cue.end <= SECONDS
