"""The same words ask for different things at different moments of a game."""

import re

from msgspec.structs import replace

from referee.cards import deck, moose_rules
from referee.commands import corrections
from referee.commands.appeals import RECENT_S
from referee.commands.parser import reply
from referee.commands.parser.intent import Interpretation
from referee.commands.registry import specs
from referee.decide.reading import Listening
from referee.events import Command
from referee.game.command import Rule
from referee.game.state import Foul, Table
from referee.terms import Verb
from referee.words.frequency import zipf
from referee.words.text import plain, tokens

FUNCTION_ZIPF = 5.4  # a word this common is no answer
TO_BE_OFFERED = 0.3  # the chance of a command that only the moment suggests
UNCLEAR, NEW_ANSWER = (
    0.45,
    0.7,
)  # the model's chance, and what a good answer in the sentence makes it
# Whatever the model makes of it, a sentence that denies or asks does none of these unconfirmed.
FOR_GOOD = {Verb.KEEP_VOICES, Verb.FORGET, Verb.KEEP_WORDS, Verb.FORGET_WORDS}
FOR_GOOD |= {Verb.LEAVE, Verb.GAME_OVER, Verb.PLAY_AGAIN}
NEGATION = re.compile(r"n't\b|\b(?:not|never|nobody|no one|dont|cannot)\b")
A_REQUEST = re.compile(r"\b(?:(?:can|could|would|will) (?:you|we|i)|please|how about|why don't)\b")
FOR_A_CARD = re.compile(r"\b(?:card|penal|foul)")
# A call that is not about the foul which the referee has just heard for itself.
ANOTHER_FOUL = re.compile(
    r"\b(?:also|as well|on top|swear|swore|curs|pointing|pointed|phone|elbow|touch|peek|laugh)"
)


def fitted(listening: Listening, text: str, command: Command, chance: float) -> Interpretation:
    table, verb, player = listening.table, command.verb, command.player
    last, said = _recent(table), plain(text)
    asks = text.rstrip().endswith("?") and not A_REQUEST.search(said)
    costly = specs()[verb].rules & (Rule.COSTLY | Rule.COSTS_A_CARD)
    if (verb in FOR_GOOD and (asks or NEGATION.search(said))) or (asks and costly and player):
        return Interpretation(command, min(chance, TO_BE_OFFERED))
    if verb is Verb.SAID and not moose_rules.forbids(table, command.text):
        if last and last.ended and (player == last.player or command.text == plain(last.heard)):
            return Interpretation(
                _placed(table, said, replace(command, verb=Verb.MISHEARD)), chance
            )
        if listening.fits(command.text):
            doubted = table.doubt and player in (table.doubt.foul.player, table.doubt.foul.suspect)
            due = doubted or (table.round and table.round.player == player)
            command = _placed(table, said, replace(command, verb=Verb.MISHEARD))
            return Interpretation(
                command, chance if due or command.verb is Verb.SPOKE else TO_BE_OFFERED
            )
        called = FOR_A_CARD.search(said)
        return Interpretation(Command(Verb.PENALTY, player), chance if called else TO_BE_OFFERED)
    of_what_was_said = verb in (Verb.NAMED, Verb.SPOKE, Verb.MISHEARD, Verb.WAS_A_TURN, Verb.ANSWER)
    unclear = chance < UNCLEAR or (
        of_what_was_said and not command.other and " " not in command.text
    )
    if unclear and (answer := _new_answer(table, said)):  # "no, peach, with a P"
        mended = _placed(table, said, Command(Verb.MISHEARD, player, answer))
        return Interpretation(
            mended, max(chance, NEW_ANSWER) if of_what_was_said else TO_BE_OFFERED
        )
    if verb in (Verb.SPOKE, Verb.MISHEARD, Verb.WAS_A_TURN):
        return Interpretation(_placed(table, said, command), chance)
    if verb is Verb.NAMED and not reply.wants_a_name(table):
        if last and player and player != last.player:
            return Interpretation(replace(command, verb=Verb.SPOKE), chance)
        return Interpretation(Command(Verb.PENALTY, player), min(chance, TO_BE_OFFERED))
    if (
        verb is Verb.PENALTY
        and last
        and player == last.player
        and not (table.doubt or command.other)
    ):
        other = ANOTHER_FOUL.search(said.replace(plain(last.heard), "")) and not deck.awaits_loser(
            table
        )
        return Interpretation(Command(Verb.ANOTHER_PENALTY, player) if other else command, chance)
    if verb in (Verb.CHOOSE, Verb.ANSWER):
        return Interpretation(_chosen(listening, command), chance)
    return Interpretation(command, chance)


def _recent(table: Table) -> Foul | None:
    return next((one for one in table.penalties[-1:] if table.now - one.span.end < RECENT_S), None)


def _new_answer(table: Table, said: str) -> str:
    """After a card for an answer, the one word in an appeal that would have been a good one."""
    record = corrections.record_of(table) if _recent(table) else None
    if record is None or record.card is None or record.activity.cumulative:
        return ""
    words = {word for word in said.split() if zipf(word) < FUNCTION_ZIPF} - {"referee"}
    words -= set(tokens(" ".join(table.names)))
    new = [
        one
        for one in words
        if record.activity.is_listed(one) and corrections.turn_at(record, None, one) is None
    ]
    return new[0] if len(new) == 1 and record.activity.chooses else ""


def _placed(table: Table, said: str, command: Command) -> Command:
    """Whether a correction is of who spoke or of what they said, and which answer it is about."""
    record, text, player = corrections.record_of(table), command.text, command.player
    if record is None or not text:
        return command
    answers, place = record.said, corrections.turn_at(record, None, text)
    others, turns = said.replace(text, ""), [one for one in answers if one.player]
    named = [one for one in turns if re.search(rf"\b{re.escape(plain(one.answer))}s?\b", others)]
    if command.verb is Verb.MISHEARD and named:  # "I said peach, not beach"
        return replace(command, at=named[-1].span.start)
    if (
        place is not None
        and command.verb is Verb.MISHEARD
        and player not in (None, answers[place].player)
    ):
        latest = answers[place : place + 1] == turns[-1:]
        return replace(command, verb=Verb.SPOKE) if latest else command
    unheard = place is None and corrections.talk_at(record, None, text) is None
    if unheard and command.verb is not Verb.MISHEARD and record.activity.is_listed(text):
        return replace(command, verb=Verb.MISHEARD, other=None)
    return command


def _chosen(listening: Listening, command: Command) -> Command:
    table, key = listening.table, listening.table.card
    if key and deck.card(key).awaits_choice(table):
        return replace(command, verb=Verb.CHOOSE, card=command.card or key)
    if command.verb is Verb.ANSWER:
        return command if listening.fits(command.text) else Command(Verb.CHAT)
    return replace(command, card=key) if command.other and key in table.masters else command
