"""Replies to the referee's own questions, which need no "referee" before them."""

from referee.events import Command, Heard
from referee.rules import cards, moose_rules, phrases, topics, turns
from referee.rules.activities import silent
from referee.rules.game import Game
from referee.rules.people import BARE_NAME_DIFFERENCE, NAME_DIFFERENCE
from referee.rules.table import Table
from referee.words import talk

ANY_DOUBT = ("counts", "fine", "reject")
# The verbs that answer each kind of question.
ANSWERS = {
    "retry": ANY_DOUBT,
    "vote": (*ANY_DOUBT, "challenge"),
    "challenge": ANY_DOUBT,
    "confirm": (*ANY_DOUBT, "copied", "no_copy", "no_echo"),
    "who": ("fine", "nobody", "named", "last"),
    "antlers": ("nobody", "named", "antlers"),
}
# Nobody has to say these, since they may be banned; but "Does it count?" invites them.
YES_OR_NO = {"yes": "counts", "yeah": "counts", "no": "reject", "nope": "reject"}


def wants_a_name(table: Table) -> bool:
    asked = table.ask is not None and table.ask.kind in ("who", "antlers", "confirm")
    return asked or silent.awaits_loser(table)


def addressed(table: Table, heard: Heard, said: str) -> Command | None:
    """Words after "referee" that are no command, but what the referee is waiting for."""
    if table.ask and table.ask.kind in ("vote", "challenge") and said in YES_OR_NO:
        return Command(YES_OR_NO[said])
    round_ = table.round
    if round_ and topics.is_awaited(round_) and heard.speaker in (None, round_.player):
        topic = topics.topic_in(round_.card, said)
        return Command("topic", text=topic) if topic else None
    return _asked_for(table, heard, said, NAME_DIFFERENCE) or _choice(table, heard, said)


def unaddressed(game: Game, heard: Heard, text: str) -> Command | None:
    table, said = game.table, " ".join(talk.without_fillers(text))
    if not said or heard.overlapped or heard.faint:
        return None
    if table.ask or table.noticed:
        command = phrases.parse_exactly(said, table.names, heard.speaker, BARE_NAME_DIFFERENCE)
        if command and command.verb == "said":  # a call, which the referee can confirm
            foul = moose_rules.noticed_of(table, command.player)
            return command if foul and moose_rules.forbids(table, command.text) else None
        if command and table.ask and command.verb in ANSWERS[table.ask.kind]:
            # "Four" may be a seat, or the next number in a round of Categories.
            is_move = command.verb == "named" and turns.is_move(game, heard)
            return None if is_move and said != (command.player or "").lower() else command
    return _asked_for(table, heard, said, BARE_NAME_DIFFERENCE) or _choice(table, heard, said)


def _asked_for(table: Table, heard: Heard, said: str, leeway: float) -> Command | None:
    """The rest of a command that the referee asked for: "Whose penalty?" "Bob"."""
    wanted = table.wanted
    if wanted is None or heard.span.start > wanted.until:
        return None
    whole = f"{wanted.words} {said}".strip()
    command = phrases.parse_exactly(whole, table.names, heard.speaker, leeway)
    return command if command and command.verb == wanted.verb else None


def _choice(table: Table, heard: Heard, said: str) -> Command | None:
    master = table.masters.get(table.card)
    if not master or not cards.awaits_choice(table.card, master):
        return None
    if heard.speaker not in (None, master.player):
        return None
    word, partner = phrases.choice_in(talk.answer_in(said), table.names, BARE_NAME_DIFFERENCE)
    if word and partner and talk.is_remark(word) and f" for {partner.lower()}" not in said:
        return None  # "thanks, Bob"
    if partner or (word and table.card == "echo" and not master.word):
        return Command("choose", text=word, card=table.card, other=partner)
    return None
