"""Whether speech was a command, from all the guesses at it."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from referee.cards import deck
from referee.commands.conversation import (
    CONTINUES_S,
    did_you_mean,
    forget_unfinished,
    keep_unfinished,
    note_talk,
)
from referee.commands.parser import grammar, reply, understanding, wake_word
from referee.commands.parser.intent import IDLE, Interpretation
from referee.commands.parser.understanding import NOTHING, POSSIBLE, SURE, understand
from referee.commands.registry import obey, specs
from referee.decide import acoustic
from referee.decide.candidates import meaning_of
from referee.decide.reading import Listening, Move, Reading, move, talk
from referee.events import Command, Guess, Heard, Hint, Pass, Purpose
from referee.game.activity import MeaningKind
from referee.game.command import Order, Rule
from referee.game.state import Table
from referee.terms import Verb
from referee.words.talk import is_remark, without_fillers
from referee.words.text import plain, tokens

# These were set on synthetic commands and chatter.
CLEAR = 0.8  # the share of the guesses that must agree, for one pass to be enough
AGREED = 0.5  # and over two passes
SUSPECT = 0.1  # the share that name the referee, to be worth a second pass
UNPROMPTED = 0.8  # the chance of a command whose "referee" is misheard, or in mid-sentence
MENTION = 0.08  # the chance of mere talk at which an unclear sentence gets no reply
BREATH_S = 1.0
SHORT = 3  # words; a longer sentence may hold an echo that is due
HARD_TO_HEAR = ("overrule", "penalty", "Thumb Master", "Moose Master", "Rhyme Time", "Bomb")

Parse = Callable[[str], Interpretation]


class Consensus(NamedTuple):
    order: Order
    share: float  # of the guesses at the sound
    chance: float  # that those words mean it

    @property
    def is_sure(self) -> bool:
        return self.share >= AGREED and understanding.is_sure(self.order.command, self.chance)


def listen(listening: Listening) -> Reading:
    """A reading as talk means that the speech was not for the referee."""
    table, heard = listening.table, listening.heard
    begun = table.unfinished_command
    asked = reply.awaited(listening)
    replies = asked and asked.offered and reply.unaddressed(listening, heard.text)
    if begun and not replies and heard.span.start - begun.span.end <= CONTINUES_S:
        if not without_fillers(heard.text) and not begun.text.lower().endswith("ban"):
            return talk("")  # "Referee... um... bomb"
        if continued := _continued(listening, begun):
            return continued
    if acoustic.average([heard.first], wake_word.names_the_referee) >= SUSPECT:
        return _addressed(listening)
    found = _agree(listening, lambda text: Interpretation(reply.unaddressed(listening, text), 1.0))
    if found and found.is_sure:
        return _obey(found, Purpose.REPLY, "It gives what the referee asked for")
    return talk("", forget_unfinished, move(note_talk, heard))


def _addressed(listening: Listening) -> Reading:
    table, heard = listening.table, listening.heard
    said = wake_word.after_wake_word(heard.text)
    begun = move(keep_unfinished, None if said is None else heard)
    if listening.fits(heard.text) and not (said and grammar.parse(said, table.names)):
        return talk("", begun)  # a referee is also a job, and rhymes with "tree"
    found = None if said == "" else _agree(listening, lambda t: understand(listening, t), True)
    # "Jeffrey" only sounds like it, and "referee" in mid-sentence is more often talk.
    named = bool(set(wake_word.WAKE_WORDS) & set(tokens(heard.text))) and not heard.overlapped
    set_apart = wake_word.calls_the_referee(heard.text)
    plainly = said is not None or bool(wake_word.before_wake_word(heard.text))
    certain = found and found.chance >= 1
    if not certain and not (plainly and set_apart) and _is_mention(listening):
        return talk("It speaks of the referee, and not to it.", begun)
    weighty = found and found.chance >= UNPROMPTED and found.order.command.verb is not Verb.NO
    sure = found and found.is_sure and ((named and plainly) or weighty)
    if found and sure and found.order.command.verb is Verb.ANSWER:
        answer = replace(heard, first=Pass(heard.span, tuple(found.order.said)))
        return Reading(Purpose.TURN, "It tells the referee an answer.", (begun,), parts=(answer,))
    if found and sure and found.order.command.verb is not Verb.CHAT:
        return _obey(found, Purpose.COMMAND, "It calls the referee and gives a command")
    if not named or (said is None and not set_apart):
        return talk("", begun)
    if said is not None and grammar.is_unfinished(said, table.names):
        awaited = move(
            keep_unfinished, heard, awaited=True, before=None if said else _said_before(listening)
        )
        return Reading(Purpose.COMMAND, "It begins a command, so the rest is awaited.", (awaited,))
    # A command that was not understood must not cost a card, but an echo may be inside it.
    if heard.text.count(" ") > SHORT and deck.hushed(table):
        return talk("", begun)
    return _unsure(listening, found, begun)


def _said_before(listening: Listening) -> Command | None:
    """A breath before the last word cuts "Cleo gets a card, referee" in two."""
    heard, before = listening.heard, listening.table.last_talk
    if not before or before.overlapped or heard.span.start - before.span.end > BREATH_S:
        return None
    if before.speaker and heard.speaker not in (None, before.speaker):
        return None
    found = _likeliest(
        [before.first], lambda t: understand(listening, f"{t.rstrip('.!')}, referee")
    )
    sure = found and found.is_sure and found.chance >= UNPROMPTED
    return found.order.command if found and sure and found.order.command.verb not in IDLE else None


def _unsure(listening: Listening, found: Consensus | None, begun: Move) -> Reading:
    if found and found.is_sure:
        return Reading(
            Purpose.COMMAND,
            "It is small talk with the referee.",
            (begun, move(obey, found.order)),
            unsure=True,
        )
    idle = not found or found.order.command.verb in IDLE
    if not found or idle or found.share * found.chance < POSSIBLE:
        why = "It calls the referee, but holds no command that it knows."
        return Reading(Purpose.COMMAND, why, (begun, lambda step: step.say("pardon")), unsure=True)
    awaited = reply.awaited(listening)
    if awaited and awaited.offered == found.order.command:
        return _obey(found, Purpose.COMMAND, "It says once more what the referee asked about")
    why = f"It calls the referee, which asks whether it means: {_told(found.order.command)}."
    return Reading(
        Purpose.COMMAND,
        why,
        (begun, move(did_you_mean, found.order.command)),
        found.chance,
        unsure=True,
    )


def _is_mention(listening: Listening) -> bool:
    text = listening.heard.text
    about_a_card = grammar.ABOUT_A_CARD.match(wake_word.after_wake_word(text) or "")
    return bool(about_a_card) or understand(listening, text).mention >= MENTION


def _told(command: Command) -> str:
    parts = command.verb, command.player, command.card, command.text, command.other
    return ", ".join(filter(None, parts)).replace("_", " ")


def _obey(found: Consensus, purpose: Purpose, why: str) -> Reading:
    command, moves = found.order.command, (forget_unfinished, move(obey, found.order))
    why = f"{why}: {_told(command)}."
    return Reading(purpose, why, moves, found.share * found.chance, command=command)


def _continued(listening: Listening, begun: Heard) -> Reading | None:
    """Speech that starts with its own "referee" continues nothing."""
    table, heard = listening.table, listening.heard
    if begun.speaker and heard.speaker not in (None, begun.speaker):
        return None

    def whole(text: str) -> str:
        return f"{begun.text} {text}" if text and wake_word.after_wake_word(text) is None else ""

    def parse(text: str) -> Interpretation:
        found = understand(listening, whole(text), loosely)
        idle = found.command and found.command.verb in IDLE
        return NOTHING if idle or found.chance < SURE else found

    loosely = table.prompt_at is not None and not listening.fits(heard.text)
    awaited = plain(begun.text) in wake_word.WAKE_WORDS and bool(whole(heard.text))
    if (found := _agree(listening, parse, awaited)) and found.is_sure:
        return _obey(found, Purpose.COMMAND, "It ends the command that was begun before")
    if _was_an_answer(listening, begun) and whole(heard.text):
        why = 'No command followed "referee", so that was an answer.'
        return Reading(Purpose.TURN, why, (forget_unfinished,), parts=(begun, heard))
    said = wake_word.after_wake_word(whole(heard.text))
    if said and grammar.is_unfinished(said, table.names):
        longer = replace(heard, first=Pass.certain(heard.span, whole(heard.text)))
        change = move(keep_unfinished, longer, awaited=table.prompt_at is not None)
        return Reading(Purpose.COMMAND, "It goes on with a command.", (change,))
    if (
        loosely
        and not table.round
        and not heard.overlapped
        and whole(heard.text)
        and not deck.hushed(table)
    ):
        return _unsure(
            listening,
            _likeliest([heard.first], lambda t: understand(listening, whole(t))),
            forget_unfinished,
        )
    return None


def _was_an_answer(listening: Listening, begun: Heard) -> bool:
    """In a category with no list, such as people at a match."""
    activity, heard = listening.activity, listening.heard
    if not activity or listening.table.prompt_at is None or not listening.table.phase.takes_turns:
        return False
    alone = plain(begun.text) == "referee" and not (activity.awaits_topic or is_remark(heard.text))
    legal = alone and meaning_of(activity, "referee").kind is MeaningKind.LEGAL
    return legal and bool(activity.chooses)


def hint(table: Table, suspect: bool = False) -> Hint:
    """`suspect` speech is known to be meant for the referee."""
    return Hint(players=tuple(table.names), calls=HARD_TO_HEAR if suspect else ())


def _agree(listening: Listening, parse: Parse, suspect: bool = False) -> Consensus | None:
    heard = listening.heard
    found = _likeliest([heard.first], parse)
    share, command = (found.share, found.order.command) if found else (0.0, None)
    # A topic or a word is open speech, and a penalty must be right: both get a second pass.
    weighty = command and (command.text or Rule.COSTS_A_CARD in specs()[command.verb].rules)
    clear = found and found.is_sure and share >= CLEAR and (heard.overlapped or not weighty)
    if heard.typed or clear:
        return found
    if heard.overlapped or not (suspect or share >= SUSPECT):
        return None
    second = listening.second_pass(heard.span, hint(listening.table, suspect))
    return _likeliest([heard.first, second], parse)


def _likeliest(passes: list[Pass], parse: Parse) -> Consensus | None:
    hearings: dict[Command, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    weights: dict[Command, float] = defaultdict(float)
    for text in dict.fromkeys(guess.text for one in passes for guess in one.guesses):
        command, chance, _ = parse(text)
        if command and (share := acoustic.average(passes, text.__eq__)):
            hearings[replace(command, text="")][command.text] += share
            weights[replace(command, text="")] += share * chance
    if not hearings:
        return None
    # A misheard command sounds like idle talk, so a guess that makes sense counts for more.
    command = max(weights, key=lambda one: weights[one] * (0.5 if one.verb is Verb.CHAT else 1))
    texts = hearings[command]
    best, share = max(texts, key=lambda text: texts[text]), sum(texts.values())
    said = [Guess(text, chance) for text, chance in texts.items()] if best else []
    return Consensus(Order(replace(command, text=best), said), share, weights[command] / share)
