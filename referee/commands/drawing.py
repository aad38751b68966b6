"""Drawing a card, and the drawer's choices."""

import re

from msgspec.structs import replace

from referee.cards import deck
from referee.cards.master import MasterCard
from referee.cards.spoken import SpokenCard
from referee.commands.fragments import DREW
from referee.events import Command, Reason
from referee.game.command import Order, Rule, command
from referee.game.state import Night, Table
from referee.game.step import Step
from referee.terms import CardKey, Verb

PLACEHOLDER = re.compile(r"(?:(?:an?|any|my|the) )(?:word|topic|category)|things?|something|it")


def _with_its_own_choices(command: Command) -> Command:
    """A card read aloud has words and names in it that are no choice of the drawer's."""
    if not command.card:
        return command
    card = deck.card(command.card)
    if isinstance(card, SpokenCard):
        chosen = card.activity.chooses or (command.text and card.opens_with(command.text))
        chosen = chosen and not PLACEHOLDER.fullmatch(command.text)
        return replace(command, text=command.text if chosen else "", other=None)
    paired = card.key is CardKey.ROCK_PAPER_SCISSORS and command.text and command.other
    partnered = isinstance(card, MasterCard) and card.partner_does
    return command if paired or partnered else replace(command, text="", other=None)


@command(
    Verb.DRAW,
    (
        f"PLAYER {DREW} CARD [TEXT]",
        "PLAYER [is] [now] [the new] MASTER [TEXT]",
        f"[(i|we|i've|we've) ({DREW}|have)|i'm|i am|it's|it is|play|do|start"
        "|time for|[the] [next|new] card is|(next|new) card] CARD [TEXT]",
        "(deal|draw) [me|us] [a|the|the next|another] [card]",
        "(next|new|another) card",
    ),
    ("bomb", "categories fruit", "Bob drew name game", "next card"),
    Rule.NOT_FOR_THE_ABSENT | Rule.COSTLY,
    check=_with_its_own_choices,
    in_place=lambda table, command: table.options.game == "full" and not table.short_of_players,
)
def draw(step: Step, order: Order) -> None:
    """A card was named or asked for."""
    table, command = step.table, order.command
    if table.options.game != "full":
        step.say("one_activity")
    elif table.short_of_players:
        step.say("waiting_for_players")
    elif completes_last_card(table, command):
        choose.run(step, order)
    elif table.deck_is_empty:  # the table has finished with the last card
        step.end_round()
        step.close_doubt()
    elif command.card.copies:
        turn_over(step, order)
    elif table.options.deal:
        top = deck.top_card(table.options.seed, table.drawn)
        turn_over(step, Order(Command(Verb.DRAW, command.player, card=top)))
    else:
        if table.round:  # the table has left it, so nobody is on the clock
            table.round.clock = None
        step.ask_for("which_card", Verb.DRAW)


@command(Verb.CHOOSE, rules=Rule.COSTLY)
def choose(step: Step, order: Order) -> None:
    """A topic or a master's choices, made or corrected after the card was drawn."""
    table, command, key = step.table, order.command, order.command.card
    activity = deck.activity_of(table, table.round)
    named = deck.card(key).activity if key else None
    worded = [card for card in deck.masters() if card.needs_word and card.key in table.masters]
    if key in table.masters or (key and not named and deck.card(key).awaits_choice(table)):
        deck.card(key).choose(step, command, order.said)
    elif not command.text.strip():
        step.say("pardon")
    elif activity and activity.chooses and (not key or key is activity.round.card):
        deck.card(activity.round.card).choose(step, command, order.said)
    elif named and named.chooses:
        draw.run(step, order)
    elif worded:
        worded[0].choose(step, Command(Verb.CHOOSE, text=command.text), ())
    else:
        step.say("pardon")


topic = command(
    Verb.TOPIC,
    (
        "[the|my] <card:category> is TEXT",
        "[the|my] (topic|word) is TEXT",
    ),
    ("the category is fruit", "my word is cat"),
)(choose.run)


@command(
    Verb.DRAWER,
    (
        "PLAYER (draws [next|first]|is drawing)",
        "[it's|it is] PLAYER (draw|turn to draw)",
    ),
    ("Bob draws next",),
    Rule.NEEDS_PLAYER | Rule.NOT_FOR_THE_ABSENT,
)
def draws_next(step: Step, order: Order) -> None:
    step.table.drew_last, step.table.to_draw = step.table.seat_before(order.player), []
    step.say("draws_next", player=order.player)


def completes_last_card(table: Table, command: Command) -> bool:
    """ "Categories" and then "categories, fruit" are one card."""
    same = command.card and command.card is table.card and command.player in (None, table.drew_last)
    chosen = command.text or command.other
    return bool(same and chosen) and deck.card(table.card).awaits_choice(table)


def take_back(step: Step) -> None:
    """The last draw was of another card."""
    table, night = step.table, step.table.night_now
    table.penalties[night.penalties :] = [
        one for one in table.penalties[night.penalties :] if one.reason is not Reason.BOMB
    ]
    table.masters.pop(table.card, None)
    table.masters |= {table.card: night.replaced} if night.replaced else {}
    table.round, table.drawn = None, table.drawn - 1


def turn_over(
    step: Step,
    order: Order,
    start: float | None = None,
    drawers: dict[str, float] | None = None,
    card_chance: float = 1.0,
) -> None:
    """The last three are of a draw that was overheard: when, and how sure it is."""
    table, command = step.table, order.command
    drawer = command.player or table.due_to_draw
    table.night = Night(
        drawn=table.drawn + 1,
        start=table.now if start is None else start,
        drawers=drawers or {drawer: 1.0},
        card_chance=card_chance,
        penalties=len(table.penalties),
        replaced=table.masters.get(command.card),
        spoke_at=table.now,
    )
    step.end_round()
    step.close_doubt()
    for penalty in table.penalties:  # it is too late to reopen those rounds
        penalty.ended = None
    if drawer != table.drew_last:  # or else the last draw is being revised
        later = table.names[table.names.index(drawer) + 1 :] if drawer in table.to_draw else []
        table.to_draw = [name for name in later if name in table.to_draw]
    table.card, table.drawn, table.drew_last = command.card, table.drawn + 1, drawer
    table.suspended, table.paused, table.roll_called = None, False, {}
    if table.deck_is_empty:
        step.say("last_card")
    deck.card(command.card).draw(step, drawer, command, order.said)
