"""Whether speech was a command, from all the guesses at it."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from referee.events import Command, Guess, Heard, Hint, Look, Purpose
from referee.rules.cards import deck, moose_rules
from referee.rules.command import Order, Rule
from referee.rules.commands.every import Obey, Pardon, Unfinished, specs
from referee.rules.listeners import phrases, reply
from referee.rules.reading import Listening, Reading, talk
from referee.rules.table.state import Table
from referee.rules.weighing import spotting
from referee.terms import Verb
from referee.words.talk import is_remark, without_fillers
from referee.words.text import plain, tokens

# These were set on synthetic commands and chatter.
CLEAR = 0.8  # the share of the guesses that must agree, for one look to be enough
AGREED = 0.5  # and over two looks
SUSPECT = 0.1  # the share that start with "referee", to be worth a second look
CONTINUES_S = 3.0  # "Referee..." waits this long for the rest
SHORT = 3  # words; a longer sentence to the referee that is no command gets no reply
HARD_TO_HEAR = ("overrule", "penalty", "Thumb Master", "Moose Master", "Rhyme Time", "Bomb")

Parse = Callable[[str], Command | None]


def listen(listening: Listening) -> Reading:
    """A reading as talk means that the speech was not for the referee."""
    table, heard = listening.table, listening.heard
    begun, kept = table.unfinished_command, None
    if begun and heard.span.start - begun.span.end <= CONTINUES_S:
        if not without_fillers(heard.text) and not begun.text.lower().endswith("ban"):
            kept = begun  # "Referee... um... bomb"
        elif continued := _continued(listening, begun):
            return continued
    addressed = spotting.average([heard.look], lambda t: phrases.after_wake_word(t) is not None)
    said, found = phrases.after_wake_word(heard.text), None
    if addressed < SUSPECT:
        found = _agree(listening, lambda text: reply.unaddressed(listening, text))
        if found:
            return _obey(*found, Purpose.REPLY, "It gives what the referee asked for")
    elif said != "" and (found := _agree(listening, lambda t: _parse(listening, t), suspect=True)):
        return _obey(*found, Purpose.COMMAND, "It calls the referee and gives a command")
    elif said is not None:
        return _no_command(listening, said)
    return talk("", Unfinished(kept))


def _obey(order: Order, chance: float, purpose: Purpose, why: str) -> Reading:
    command = order.command
    parts = command.verb, command.player, command.card, command.text, command.other
    meant = ", ".join(filter(None, parts)).replace("_", " ")
    return Reading(purpose, f"{why}: {meant}.", (Unfinished(None), Obey(order)), chance)


def _continued(listening: Listening, begun: Heard) -> Reading | None:
    """Speech that starts with its own "referee" continues nothing."""
    heard = listening.heard
    if begun.speaker and heard.speaker not in (None, begun.speaker):
        return None

    def whole(text: str) -> str:
        return f"{begun.text} {text}" if text and phrases.after_wake_word(text) is None else ""

    awaited = plain(begun.text) in phrases.WAKE_WORDS and bool(whole(heard.text))
    if found := _agree(listening, lambda text: _parse(listening, whole(text)), awaited):
        return _obey(*found, Purpose.COMMAND, "It ends the command that was begun before")
    said = phrases.after_wake_word(whole(heard.text))
    if said and phrases.is_unfinished(said, listening.table.names):
        longer = replace(heard, look=Look(heard.span, (Guess(whole(heard.text), 1.0),)))
        return Reading(Purpose.COMMAND, "It goes on with a command.", (Unfinished(longer),))
    return None


def _parse(listening: Listening, text: str) -> Command | None:
    table, said = listening.table, phrases.after_wake_word(text)
    if not said:
        return None
    if named := reply.name_alone(listening, said) or reply.culprit(listening, said):
        return named
    command = phrases.parse(said, table.names, listening.heard.speaker)
    if command and command.verb is Verb.NAMED and not reply.wants_a_name(table):
        command = None
    elif command and command.verb is Verb.SAID and not moose_rules.forbids(table, command.text):
        return None  # "Bob said apple" is no accusation
    return phrases.as_written(command, text) if command else reply.addressed(listening, said)


def _no_command(listening: Listening, said: str) -> Reading:
    table, heard = listening.table, listening.heard
    begun = Unfinished(heard)
    if not set(phrases.WAKE_WORDS) & set(tokens(heard.text)) or _is_an_answer(listening):
        return talk("", begun)  # "Jeffrey" only sounds like it
    if phrases.is_unfinished(said, table.names):
        return Reading(Purpose.COMMAND, "It begins a command, so the rest is awaited.", (begun,))
    short = said.count(" ") < SHORT
    # A command that was not understood must not cost a card, but an echo may be inside it.
    if not short and deck.hushed(table):
        return talk("", begun)
    asks = short and not is_remark(said) and not heard.overlapped
    why = "It calls the referee, but holds no command that it knows."
    return Reading(Purpose.COMMAND, why, (begun, Pardon()) if asks else (begun,))


def _is_an_answer(listening: Listening) -> bool:
    """A referee is also a job, and rhymes with "tree"."""
    activity, heard = listening.activity, listening.heard
    if not activity or not activity.round.topic:
        return False
    traits = activity.read(activity.clean(heard.text), heard.typed).traits
    listed = bool(traits.keys() & {"member", "rhyme"})
    return listed and heard.speaker in (None, activity.round.player)


def hint(table: Table, suspect: bool = False) -> Hint:
    """`suspect` speech is known to be meant for the referee."""
    return Hint(players=tuple(table.names), calls=HARD_TO_HEAR if suspect else ())


def _agree(listening: Listening, parse: Parse, suspect: bool = False) -> tuple[Order, float] | None:
    heard = listening.heard
    order, share = _likeliest([heard.look], parse)
    # A topic or a word is open speech, and a penalty must be right: both get the better ear.
    weighty = order and (
        order.command.text or Rule.COSTS_A_CARD in specs()[order.command.verb].rules
    )
    if not (heard.typed or (share >= CLEAR and (heard.overlapped or not weighty))):
        if heard.overlapped or not (suspect or share >= SUSPECT):
            return None
        second = listening.second_look(heard.span, hint(listening.table, suspect))
        order, share = _likeliest([heard.look, second], parse)
    return (order, share) if order and share >= AGREED else None


def _likeliest(looks: list[Look], parse: Parse) -> tuple[Order | None, float]:
    hearings: dict[Command, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for text in dict.fromkeys(guess.text for look in looks for guess in look.guesses):
        if command := parse(text):
            chance = spotting.average(looks, text.__eq__)
            hearings[replace(command, text="")][command.text] += chance
    if not hearings:
        return None, 0.0
    command = max(hearings, key=lambda one: sum(hearings[one].values()))
    texts = hearings[command]
    best = max(texts, key=lambda text: texts[text])
    said = [Guess(text, chance) for text, chance in texts.items()] if best else []
    return Order(replace(command, text=best), said), sum(texts.values())
