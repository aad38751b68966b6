"""The one place that decides what an utterance was.

It has one purpose, but may also hold a banned word, an echo's cue or an answer to the Question
Master. The listeners' chances are not on one scale, so they are asked in order, and one that is
not reached asks for no second pass.
"""

import re
from collections.abc import Iterator, Sequence

from referee.cards import deck
from referee.commands.conversation import forget_unfinished
from referee.commands.drawing import completes_last_card
from referee.commands.parser.wake_word import WAKE_WORDS, after_wake_word
from referee.decide.night import Choice, Context, NightEvent
from referee.decide.reading import Listening, Reading, move, talk
from referee.events import Heard, Purpose, Trace
from referee.game.activity import Activity
from referee.game.room import note_loudness
from referee.rules.listeners import banned_word, command, night, topic, turn
from referee.terms import CardKey, Verb
from referee.words.talk import is_remark
from referee.words.text import tokens

SHORT_ANSWER = 3  # words
WORDS_OWED = (Purpose.CUE, Purpose.ECHO)


def choose(listening: Listening) -> list[Reading]:
    """The readings that hold, in the order in which their moves are to be played."""
    addressed = command.listen(listening)
    told, called = addressed.command, addressed.purpose is not Purpose.TALK
    context = night.context_of(listening, called)
    if listening.table.finished and not called:
        return [addressed, talk("The game is over.")]
    if not context:
        return [addressed] if called else [addressed, *in_play(listening)]
    if told and told.verb is Verb.DRAW and told.card:
        present = told.player in (None, *listening.table.present)
        fresh = present and not completes_last_card(listening.table, told)
        drawn = (
            night.draw(context, {Choice(NightEvent.DRAW, told.card): 1.0}, told) if fresh else None
        )
        return [talk("", forget_unfinished), drawn] if drawn else [addressed]
    understood = bool(told or (called and not addressed.unsure))
    context = context if understood else night.reheard(listening, context)
    chances = night.draw_chances(context)
    missed = 1 - chances[Choice(NightEvent.NOTHING)]
    mention = not called and after_wake_word(listening.heard.text)  # "referee bomb is what I said"
    # "Thumb Master, that's me" is no reply to "Who was it?".
    wordy = addressed.purpose is Purpose.REPLY and not all(one.player for one in context.line.words)
    may_draw = wordy or not (understood or mention)
    if may_draw and (drawn := night.draw(context, chances)):
        banned = None if called else banned_word.listen(listening)
        return [talk("", forget_unfinished), drawn, *filter(None, [banned])]
    if told and told.verb is Verb.LAST and (action := _another_action(context)):
        drawn = night.draw(context, {Choice(NightEvent.DRAW, action): 1.0})
        return [*filter(None, [drawn]), addressed]
    if understood:
        return [addressed, night.verdict(context, missed, addressed)]
    verdict, chosen = night.verdict(context, missed), night.choice(context)
    if called and not chosen and verdict.purpose is Purpose.TALK:
        return [addressed, verdict]
    return [*[addressed] * (not called), *([chosen] if chosen else in_play(listening)), verdict]


def _another_action(context: Context) -> str:
    """ "That was Slap Jack, and Dev was last" tells of the card too."""
    named = context.titled - {context.table.card}
    return next((key for key in named if deck.card(CardKey(key)).one_loser), "")


def in_play(listening: Listening) -> Iterator[Reading]:
    """The readings of speech that is no command."""
    table, heard, activity = listening.table, listening.heard, listening.activity
    phase = table.phase
    audible = heard.text and phase.takes_turns and not (heard.overlapped or heard.faint)
    if audible and heard.snr_db is not None:
        yield talk("", move(note_loudness, heard.snr_db))
    if claimed := next(filter(None, (card.claim(listening) for card in deck.every())), None):
        yield claimed
    elif not phase.takes_turns:
        yield talk("The table is deciding a challenge." if phase.is_a_vote else "Play is paused.")
    elif heard.speaker not in (None, *table.present):
        yield talk(f"{heard.speaker} is not playing.")
    else:
        held = [banned_word.listen(listening), *(card.listen(listening) for card in deck.every())]
        # A foul may cost its speaker the seventh card, so it is played first.
        yield from sorted(filter(None, held), key=lambda one: one.purpose in WORDS_OWED)
        if activity and _is_about_the_referee(listening, activity):
            yield talk("It is a remark about the referee.")
        elif activity and not any(one and one.whole for one in held):
            yield topic.listen(listening, activity) or turn.listen(listening, activity)


def _is_about_the_referee(listening: Listening, activity: Activity) -> bool:
    """With no answer beside it: "mango, the referee will like that" is a turn."""
    text = listening.heard.text
    if activity.cumulative or activity.awaits_topic or listening.fits(text):
        return False
    clauses = [tokens(clause) for clause in re.split("[,.;!?]", text)]
    about = [" ".join(one) for one in clauses if set(WAKE_WORDS) & set(one)]
    sentence = any(is_remark(one) or one.count(" ") >= SHORT_ANSWER for one in about)
    return sentence and not any(listening.fits(" ".join(one)) for one in clauses)


def trace(heard: Heard, readings: Sequence[Reading]) -> Trace:
    """The purpose is the weightiest of the readings, and the others add their reasons."""
    order = list(Purpose)
    told = sorted((one for one in readings if one.why), key=lambda one: order.index(one.purpose))
    idle = "It is no command, and no card in play listens for it."
    if not heard.text:
        idle = "It is the referee's own voice." if heard.overlapped else "It holds no words."
    chosen, *others = told or [talk(idle)]
    why = " ".join([chosen.why, *(one.why for one in others if one.purpose is not Purpose.TALK)])
    speaker = heard.speaker or chosen.speaker
    return Trace(
        heard.span, heard.text, speaker, chosen.purpose, chosen.chance, why, chosen.command
    )
