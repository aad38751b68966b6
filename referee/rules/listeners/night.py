"""Draws, the drawer's choices and the table's verdicts, in talk that need not name the referee."""

from collections import Counter

from msgspec.structs import replace

from referee.cards import deck
from referee.commands.parser.grammar import CARD_NAMES
from referee.commands.parser.wake_word import WAKE_WORDS
from referee.commands.registry import obey
from referee.decide import night, policy, verdicts
from referee.decide.night import Choice, Context, NightEvent
from referee.decide.reading import Listening, Move, Reading, move, talk
from referee.events import Command, Hint, Purpose
from referee.game.command import Order
from referee.game.state import Table
from referee.rules.overheard import appeal, enter_draw, note_evidence, note_line, settle_drawer
from referee.terms import CardKey, Verb
from referee.words import blame, line_model
from referee.words.line_model import Act, LineScores
from referee.words.people import MYSELF
from referee.words.text import tokens

CALLS = (Verb.PENALTY, Verb.LAST, Verb.SAID)  # such a command may hold a second call


def context_of(listening: Listening, addressed: bool = False, text: str = "") -> Context | None:
    """None where there is no night to follow, or nothing to follow it by."""
    table, heard = listening.table, listening.heard
    if table.options.game != "full" or not table.phase.takes_turns or heard.overlapped:
        return None
    line = line_model.read(text or heard.text, table.names)
    if not line.words or len(table.present) < 2:
        return None
    said = f" {line.text(0, None)} "
    titled = frozenset(key for name, key in CARD_NAMES.items() if f" {name} " in said)
    return Context(table, heard, line, titled, deck.phase(table), addressed)


def reheard(listening: Listening, context: Context) -> Context:
    """A card, a topic and a name are open speech, on which much rests."""
    heard, strictness = listening.heard, listening.table.options.strictness
    acts = max(context.line.chance(act) for act in (Act.DRAW, Act.BLAME, Act.PARTNER, Act.GIVE))
    if heard.typed or not policy.wants_second_pass(0, 0, acts / 2, strictness):
        return context
    guesses = listening.second_pass(heard.span, Hint(players=(*listening.table.names,))).guesses
    return (
        context_of(listening, context.addressed, guesses[0].text) if guesses else None
    ) or context


def draw_chances(context: Context) -> dict[Choice, float]:
    return night.chances(night.draws(context), context.settings)


def draw(
    context: Context, chances: dict[Choice, float], told: Command | None = None
) -> Reading | None:
    """`told`: the draw that the line gives as a command."""
    table, heard = context.table, context.heard
    if chances.get(Choice(NightEvent.NOTHING), 0) > 0.5 or table.deck_is_empty:
        return None
    (event, key), chance = next(
        one for one in chances.items() if one[0].event is not NightEvent.NOTHING
    )
    drawers = who_drew(
        context, sum(c for one, c in chances.items() if one.event is NightEvent.DRAW), True
    )
    if told and (told.player or (table.night_now.sure == 1 and not _is_own(context))):
        drawers = {told.player or table.due_to_draw: 1.0}
    drawer, card = max(drawers, key=drawers.__getitem__), deck.card(CardKey(key))
    command = with_choices(context.line, Command(Verb.DRAW, drawer, card=card.key))
    if told and not command.answer:
        command = replace(
            command, text=told.text or command.text, other=told.other or command.other
        )
    change = move(
        enter_draw, Order(command), drawers, chance, heard.span, event is NightEvent.REVISE
    )
    why = f"It shows that {drawer} drew {card.title}."
    purpose = Purpose.COMMAND if told else Purpose.DRAW
    return Reading(purpose, why, (change, move(note_evidence, context)), chance, command=command)


def who_drew(context: Context, drawn: float, drawing: bool) -> dict[str, float]:
    """`drawn`: the chance that this line moved the draw on by a seat."""
    found = night.chances(
        night.drawers(context, prior(context.table, drawn), drawing), context.settings
    )
    return {choice.of: round(chance, 3) for choice, chance in found.items()}


def prior(table: Table, drawn: float) -> dict[str, float]:
    """Each draw moves the drawer on by a seat."""
    drawers = table.night_now.drawers or {table.seat_before(table.due_to_draw): 1.0}
    chance = drawn if table.drew_last else 1.0
    moved = Counter({one: (1 - chance) * share for one, share in drawers.items()})
    moved.update({table.draws_after(one): chance * share for one, share in drawers.items()})
    return dict(moved)


def choice(context: Context) -> Reading | None:
    """A Master's word or partner, some lines after the draw."""
    table, master = context.table, context.table.masters.get(context.table.card)
    if not master or not deck.card(table.card).awaits_choice(table):
        return None
    command = with_choices(context.line, Command(Verb.CHOOSE, card=table.card))
    if not (command.text or command.other) or context.heard.speaker not in (None, master.player):
        return None
    return Reading(
        Purpose.TOPIC, f"It is {master.player}'s choice.", (move(obey, Order(command)),), whole=True
    )


def verdict(context: Context, drawn: float, understood: Reading | None = None) -> Reading:
    """Its moves come last, so that a foul which the referee also heard is one card.

    `drawn`: the chance that the line told of a draw, though it was not taken to.
    """
    table, moves = context.table, list[Move]()
    if named := _names_the_drawer(context):
        return talk("", move(settle_drawer, {named: 1.0}), move(note_line, context, drawn))
    if table.drew_last and table.night_now.sure < 1 and night.tells_drawer(context):
        moves.append(move(settle_drawer, who_drew(context, 0, False)))
    moves.append(move(note_line, context, drawn))
    if understood:
        is_call = understood.command and understood.command.verb in CALLS
        return talk(
            "", *moves, *[move(note_evidence, context, len(table.penalties))] * bool(is_call)
        )
    (event, player), chance = next(
        iter(night.chances(verdicts.appeals(context), context.settings).items())
    )
    if event is not NightEvent.NOTHING:
        does = "lets off" if event is NightEvent.PARDON else "passes the card to"
        why = f"The table {does} {player}."
        change = move(appeal, Choice(event, player), chance, len(table.penalties))
        return Reading(Purpose.VERDICT, why, (*moves, change), chance)
    moves.append(move(note_evidence, context, len(table.penalties)))
    if table.card and (chance := context.line.chance(Act.FOUL)) > 0.5:
        return Reading(Purpose.VERDICT, "It calls a foul, or owns up to one.", (*moves,), chance)
    return talk("", *moves)


def with_choices(line: LineScores, command: Command) -> Command:
    """The topic, the first answer and the partner that a line gives for its card."""
    card = deck.card(command.card)
    activity = card.activity
    chooses = bool(activity and activity.chooses) or card.needs_word
    topic, answer = line.topic_and_answer(
        activity.act if activity else None, chooses, None if chooses else card.opens_with
    )
    called = {*WAKE_WORDS, *tokens(card.title)}
    topic, answer = ("" if {*one.split()} <= called else one for one in (topic, answer))
    if activity and not activity.chooses:
        return replace(command, text=answer)
    named = {one: odds for one, odds in line.players(Act.PARTNER).items() if one != command.player}
    partner = max(named, key=named.__getitem__, default=None)
    partner = partner if partner and card.partner_does and named[partner] > 0 else None
    return replace(command, text=topic, other=partner, answer=answer if topic else "")


def _names_the_drawer(context: Context) -> str | None:
    """The reply to "Who drew that?"."""
    asked = deck.needs_its_drawer(context.table) and context.night.lines < night.SETTING_UP
    who = blame.blamed(context.heard.text, context.table.present) if asked else None
    return context.heard.speaker if who == blame.ME else None if who == blame.NOBODY else who


def _is_own(context: Context) -> bool:
    """ "Referee, I drew the Bomb", in a voice that is known."""
    return bool(context.heard.speaker) and any(
        w.text.partition("'")[0] in (*MYSELF, "mine") for w in context.line.words
    )
