"""The command in one text: by its set wordings, by the intent model, and by the state of play.

A set wording that fits the whole text is certain, unless its open words run to a sentence.
"""

import re

from referee.commands.parser import context, grammar, intent, reply, wake_word
from referee.commands.parser.intent import Interpretation
from referee.commands.registry import specs
from referee.decide.reading import Listening
from referee.events import Command
from referee.game.command import Rule
from referee.game.state import Table
from referee.terms import Verb
from referee.words.text import plain

# The model's chance at which a command is obeyed, obeyed though it is costly, and offered.
LIKELY, SURE, POSSIBLE = 0.45, 0.65, 0.2
CERTAIN = 0.9  # at which it knows better than a set wording with open words in it
SHORT_REPLY = 3  # words
A_SENTENCE = 4  # words after a card's name, which may be its text and no topic
FORBIDS = re.compile(r"(?i)(?:(?<=ref)|(?<=referee))\W+(?:please )?(?:don'?t|do not|never)(?= )")
CLAUSE_END = re.compile("[,.;!]")
NOTHING = Interpretation(None, 0.0)


def is_sure(command: Command, chance: float) -> bool:
    costly = specs()[command.verb].rules & (Rule.COSTS_A_CARD | Rule.COSTLY)
    return chance >= (SURE if costly else LIKELY)


def typed(text: str, names: list[str]) -> Command | None:
    """A line at the keyboard, which needs no "referee" and knows nothing of the game."""
    said = wake_word.after_wake_word(text)
    whole = f"referee, {text}" if said is None else text
    command, chance, _ = _either(grammar.parse(said or plain(text), names), whole, names)
    understood = command and command.verb is not Verb.CHAT and is_sure(command, chance)
    return grammar.as_written(command, text) if command and understood else None


def understand(listening: Listening, text: str, loosely: bool = True) -> Interpretation:
    """Unless `loosely`, only a set wording or an awaited reply will do."""
    table, speaker, said = listening.table, listening.heard.speaker, wake_word.after_wake_word(text)
    if said == "" or not wake_word.names_the_referee(text):
        return NOTHING
    words = wake_word.before_wake_word(text) if said is None else said
    if words and (named := reply.name_alone(listening, words) or reply.culprit(listening, words)):
        return Interpretation(named, 1.0)
    exact = grammar.parse(words, table.names, speaker) if words else None
    exact = exact or _call_after_its_reason(text, table.names)
    if exact and exact.verb is Verb.NAMED and not reply.wants_a_name(table):
        exact = None
    expected = reply.addressed(listening, said) if said else None
    if exact and exact.verb in (Verb.YES, Verb.NO, Verb.SAY_AGAIN, Verb.WHY):
        exact = expected or exact  # "what" is also a word to rhyme with
    if not exact and (not loosely or (said and grammar.is_unfinished(said, table.names))):
        return Interpretation(expected, 1.0) if expected else NOTHING
    found = _either(exact, text, table.names, speaker, table)
    if expected and not exact and not _is_better(found, said or ""):
        return Interpretation(expected, 1.0)
    if found.command is None:
        return found
    command = grammar.as_written(found.command, text)
    return context.fitted(listening, text, command, found.chance)._replace(mention=found.mention)


def _call_after_its_reason(text: str, names: list[str]) -> Command | None:
    """ "Batman doesn't count, penalty Cleo". The reason would only mislead the model."""
    *reason, last = CLAUSE_END.split(text.rstrip(".! "))
    found = grammar.parse_exactly(plain(last), names) if reason[1:] and "?" not in last else None
    return found if found and found.verb is Verb.PENALTY and found.player else None


def _either(
    exact: Command | None,
    text: str,
    names: list[str],
    speaker: str | None = None,
    table: Table | None = None,
) -> Interpretation:
    """A set wording's open words take anything: "categories, pick a topic and go round"."""
    if exact and (" " not in exact.text or _is_written_as_a_name(exact, text)):
        return Interpretation(exact, 1.0)
    found = intent.meant(text, names, speaker, lambda one: not table or _in_place(table, one))
    if not exact:
        # If it would mean the same without its "don't", the model has missed the "don't".
        ordered = FORBIDS.sub("", text, count=1)
        bare = intent.meant(ordered, names, speaker).command if ordered != text else None
        denied = bare and found.command and _alike(bare, found.command)
        return Interpretation(Command(Verb.NO), found.chance) if denied else found
    if not found.command and found.chance >= CERTAIN and not wake_word.calls_the_referee(text):
        return found  # "referee story time was my dad's favourite"
    better = found.command and found.chance >= CERTAIN and _improves(found.command, exact)
    return found if better else Interpretation(exact, 1.0)


def _is_written_as_a_name(exact: Command, text: str) -> bool:
    """Then every word belongs to it: "Kid #2", but not "my friend Eve"."""
    if Rule.NAMES_SOMEONE not in specs()[exact.verb].rules:
        return False
    name = grammar.as_written(exact, text).text
    return name in text and not any(word.islower() for word in name.split())


def _improves(found: Command, exact: Command) -> bool:
    if exact.card and not (found.card is exact.card or Rule.ASKS in specs()[found.verb].rules):
        return False
    if not _alike(found, exact):
        sentence = len(exact.text.split()) >= SHORT_REPLY
        return sentence and found.verb is not Verb.CHAT and found.text != exact.text
    if " instead of " in exact.text:
        return False
    short = len(exact.text.split()) < A_SENTENCE and " not " not in exact.text
    short = short and found.text in exact.text
    if found.text and (short or exact.text in found.text):
        return bool(found.other) and not exact.other
    if found.text and exact.card and exact.text.startswith(found.text):
        return bool(found.other)
    return bool(found.text or found.other) or len(exact.text.split()) >= A_SENTENCE


def _alike(one: Command, other: Command) -> bool:
    return intent.FAMILY.get(one.verb, one.verb) is intent.FAMILY.get(other.verb, other.verb)


def _is_better(found: Interpretation, said: str) -> bool:
    """Than the topic or the choice that the referee is waiting for, which may be any words."""
    if not found.command or found.command.verb is Verb.CHAT or found.chance < SURE:
        return False
    asks = Rule.ASKS in specs()[found.command.verb].rules and found.chance >= CERTAIN
    return len(said.split()) > SHORT_REPLY or (asks and " " in said)


def _in_place(table: Table, command: Command) -> bool:
    return specs()[command.verb].in_place(table, command)
