"""Whether speech broke a Moose Rule that can be heard."""

import re
from collections.abc import Callable

from referee.cards import deck, moose_rules
from referee.decide import acoustic
from referee.decide.reading import Listening, Reading, move
from referee.events import Hint, Purpose, Reason, line
from referee.game.state import DoubtKind, Foul
from referee.words.names.famous import find_name
from referee.words.sounds.likeness import difference, distance
from referee.words.spotting import times_spelt
from referee.words.text import plain, tokens, word_set

# The chances were set on recorded digits.
SUSPECT = 0.3  # the chance of a banned word that earns a second pass
ALIKE = 0.1  # or, for a blurred word on its own, of a near miss
NEAR_MISS = 0.5  # the share of its sounds by which that differs
LONE_S, CLEARLY = 1.3, 0.5  # the longest that such a word lasts, and the chance that no guess has
SURE = {"lenient": 0.95, "normal": 0.8, "strict": 0.7}
ONE_PASS_POWER = 4  # with no second pass to be had, only a first that is all but sure will do
SPELLINGS = {"um": ("umm", "uhm", "erm"), "okay": ("ok",), "ok": ("okay",), "uh": ("uhh",)}
# These count only where they are written as names: "thanks, Bill", but not "pay the bill".
ALSO_WORDS = word_set("""
    will mark bill rose may pat sue rob jack grace hope faith joy dawn max art chase drew frank
    grant nick ray rich chip chuck cliff don gene guy ivy holly lily daisy violet penny summer
    autumn april june amber ruby sandy rusty hunter carol robin jay ash sky miles lance wade an
""")
REPLIES = word_set("yes no yeah nope")


def listen(listening: Listening) -> Reading | None:
    table, heard = listening.table, listening.heard
    if not table.phase.runs_clocks or heard.overlapped or heard.faint:
        return None
    for word in moose_rules.listened_for(table):
        is_name = word in table.names and moose_rules.names_are_banned(table)
        if is_name and (listening.is_turn or word == heard.speaker):  # "Bob Marley" is an answer
            continue
        allowed = _times_required(listening, word)

        def said(text: str, word: str = word, name: bool = is_name, free: int = allowed) -> bool:
            return (_times_named(word, text) if name else _times_said(word, text)) > free

        if (chance := _chance(listening, word, said)) > SURE[table.options.strictness]:
            fault = line("first_name" if is_name else "banned_word", word=word)
            foul = Foul(heard.speaker, Reason.BANNED_WORD, fault, heard.span, heard.text)
            why = f"It holds {word}, which a Moose Rule bans."
            return Reading(Purpose.BANNED_WORD, why, (move(moose_rules.rule_broken, foul),), chance)
    return None


def _chance(listening: Listening, word: str, said: Callable[[str], bool]) -> float:
    heard = listening.heard
    first = acoustic.average([heard.first], said)
    blurred = not heard.typed and _is_blur_of(listening, word)
    if heard.typed or not (first > SUSPECT or blurred):
        return first
    second = listening.second_pass(heard.span, Hint())  # a hint would turn "town" into "down"
    if not second.guesses:
        return first**ONE_PASS_POWER
    return acoustic.average([second] if blurred else [heard.first, second], said)


def _is_blur_of(listening: Listening, word: str) -> bool:
    """A lone sound like the word. With no sentence to go by, the first pass mishears most."""
    first = listening.heard.first
    alike = acoustic.average([first], lambda text: difference(word, plain(text)) <= NEAR_MISS)
    blurred = first.span.seconds < LONE_S and all(guess.chance < CLEARLY for guess in first.guesses)
    return blurred and alike > ALIKE and not listening.activity  # there it may be an answer


def _times_required(listening: Listening, word: str) -> int:
    """How often the game itself makes this speaker say the word. That is never a foul."""
    doubt, speaker = listening.table.doubt, listening.heard.speaker
    required = [card.requires(listening) for card in deck.every()]
    if doubt and doubt.kind is DoubtKind.RETRY and speaker in (None, doubt.foul.player):
        required.append(doubt.foul.heard)
    if doubt and doubt.kind is DoubtKind.CONFIRM and plain(word) in REPLIES:
        required.append(word)  # to "Did I miss your answer?"
    return max(_times_said(word, text) for text in required if text) if any(required) else 0


def _times_said(word: str, text: str) -> int:
    """The word itself, however drawn out; not its plural, nor a word that sounds the same."""
    text = re.sub(r"([a-z])\1{2,}\b", r"\1", text.lower())
    return sum(times_spelt(form, text) for form in (word, *SPELLINGS.get(word, ())))


def _times_named(name: str, text: str) -> int:
    first = (tokens(name) or [name])[0]
    written = list(re.finditer(r"[^\W\d_]+(?:['’][^\W\d_]+)?", text))
    times = 0
    for index, match in enumerate(written):
        word = plain(match[0]).removesuffix("'s")
        if not word or distance(word, first) > 0:
            continue
        if find_name(" ".join(one[0] for one in written[index : index + 2])):
            continue  # Bob Dylan is not this Bob
        before, after = text[: match.start()].rstrip(), text[match.end() :]
        capital = match[0][0].isupper()
        inside = bool(before) and before[-1] not in ".!?"
        as_a_name = capital and (inside or after[:1] in ("", ",", "!", "?", "."))
        times += as_a_name or (word in (first, f"{first}e") and word not in ALSO_WORDS)
    return times
