"""Replies to the referee's own questions, which need no "referee" before them."""

from msgspec.structs import replace

from referee.cards import deck, moose_rules
from referee.cards.master import MasterCard, choice_in
from referee.commands.parser import grammar, intent
from referee.commands.registry import specs
from referee.decide.reading import Listening
from referee.events import Command
from referee.game.command import Rule
from referee.game.state import AwaitedReply, DoubtKind, Table
from referee.terms import Verb
from referee.words import blame, talk
from referee.words.people import BARE_NAME_DIFFERENCE, NAME_DIFFERENCE, player_in
from referee.words.text import plain, tokens

ANY_DOUBT = (Verb.COUNTS, Verb.FINE, Verb.REJECT)
# The verbs that answer each kind of question.
ANSWERS = {
    DoubtKind.RETRY: ANY_DOUBT,
    DoubtKind.VOTE: (*ANY_DOUBT, Verb.CHALLENGE),
    DoubtKind.CHALLENGE: ANY_DOUBT,
    DoubtKind.CONFIRM: (*ANY_DOUBT, Verb.COPIED, Verb.NO_COPY, Verb.NO_ECHO),
    DoubtKind.WHO: (Verb.FINE, Verb.NOBODY, Verb.NAMED, Verb.LAST),
    DoubtKind.ANTLERS: (Verb.NOBODY, Verb.NAMED, Verb.ANTLERS),
}
# Nobody has to say these, since they may be banned; but "Does it count?" invites them.
YES_OR_NO = {"yes": Verb.COUNTS, "yeah": Verb.COUNTS, "no": Verb.REJECT, "nope": Verb.REJECT}
WANT_A_NAME = (DoubtKind.WHO, DoubtKind.ANTLERS, DoubtKind.CONFIRM)
BLAMES = (Verb.NAMED, Verb.PENALTY, Verb.SPOKE, Verb.GIVE, Verb.SAID)
PLAIN_REPLY = 0.9  # the intent model's chance, for words with no "referee" before them


def awaited(listening: Listening) -> AwaitedReply | None:
    reply = listening.table.awaited_reply
    return reply if reply and listening.heard.span.start <= reply.until else None


def wants_a_name(table: Table) -> bool:
    return bool(table.doubt and table.doubt.kind in WANT_A_NAME) or deck.awaits_loser(table)


def name_alone(listening: Listening, said: str) -> Command | None:
    """While a name is awaited, a player called Skip or Bomb is that player."""
    table = listening.table
    name = next((name for name in table.names if plain(name) == said), None)
    if name and (asked := _asked_for(listening, said, 0)) and asked.player == name:
        return asked
    return Command(Verb.NAMED, name) if name and wants_a_name(table) else None


def culprit(listening: Listening, text: str) -> Command | None:
    """The reply to "Who was it?" or "Whose penalty?". No player means an unknown voice's "me"."""
    table, heard, wanted = listening.table, listening.heard, awaited(listening)
    asked = table.doubt is not None and table.doubt.kind is DoubtKind.WHO
    called = wanted and wanted.verb is Verb.PENALTY and not wanted.offered
    who = blame.blamed(text, table.names) if asked or called else None
    if who is None or (listening.is_turn and " " not in plain(text) and who.lower() != plain(text)):
        return None  # "four" may be a seat, or the next number in a round of Categories
    if who == blame.NOBODY:
        return Command(Verb.NOBODY) if asked else None
    player = heard.speaker if who == blame.ME else who
    return Command(Verb.NAMED if asked or not player else Verb.PENALTY, player)


def addressed(listening: Listening, said: str) -> Command | None:
    """Words after "referee" that are no command, but what the referee is waiting for."""
    activity, speaker = listening.activity, listening.heard.speaker
    if (wanted := awaited(listening)) and wanted.offered:
        if given := _asked_for(listening, said, NAME_DIFFERENCE):
            return given
    elif listening.table.phase.is_a_vote and said in YES_OR_NO:
        return Command(YES_OR_NO[said])
    if activity and activity.awaits_topic and speaker in (None, activity.round.player):
        topic = activity.topic_in(said)
        return Command(Verb.TOPIC, text=topic) if topic else None
    return _asked_for(listening, said, NAME_DIFFERENCE) or _choice(listening, said)


def unaddressed(listening: Listening, text: str) -> Command | None:
    table, heard, said = listening.table, listening.heard, " ".join(talk.without_fillers(text))
    if not said or heard.overlapped or heard.faint:
        return None
    in_doubt = table.doubt and Verb.NAMED in ANSWERS[table.doubt.kind]
    if named := (in_doubt and name_alone(listening, said)) or culprit(listening, text):
        return named
    if table.doubt or table.uncalled_foul:
        command = grammar.parse_exactly(said, table.names, heard.speaker, BARE_NAME_DIFFERENCE)
        if command and command.verb is Verb.SAID:  # a call, which the referee can confirm
            foul = moose_rules.uncalled(table, command.player)
            return command if foul and moose_rules.forbids(table, command.text) else None
        if command and table.doubt and command.verb in ANSWERS[table.doubt.kind]:
            # "Four" may be a seat, or the next number in a round of Categories.
            is_turn = command.verb is Verb.NAMED and listening.is_turn
            return None if is_turn and said != (command.player or "").lower() else command
    asked = _asked_for(listening, said, BARE_NAME_DIFFERENCE) or _choice(listening, said)
    return asked or _in_other_words(listening, text)


def _in_other_words(listening: Listening, text: str) -> Command | None:
    """The table's verdict on a challenge, or its culprit, in a sentence of any kind."""
    table, words = listening.table, tokens(text)
    if not table.doubt or "?" in text or not words[1:]:
        return None
    if table.doubt.kind is DoubtKind.CHALLENGE:
        return _loosely(listening, text, (Verb.COUNTS, Verb.REJECT))
    found = _loosely(listening, text, BLAMES) if table.doubt.kind is DoubtKind.WHO else None
    if not found or not found.player or any(listening.fits(word) for word in words):
        return None
    named = {player_in(word, table.names, listening.heard.speaker, 0) for word in words} - {None}
    denied = any(word in ("not", "never") or word.endswith("n't") for word in words)
    return (
        Command(Verb.NAMED, found.player)
        if found.player in named and len(named) == 1 + denied
        else None
    )


def _asked_for(listening: Listening, said: str, leeway: float) -> Command | None:
    """The rest of a command that the referee asked for: "Whose penalty?" "Bob"."""
    table, heard, wanted = listening.table, listening.heard, awaited(listening)
    if wanted is None:
        return None
    if (
        (offered := wanted.offered)
        and not offered.player
        and Rule.NEEDS_PLAYER in specs()[offered.verb].rules
    ):
        player = player_in(said, table.names, heard.speaker, leeway)
        return replace(offered, player=player) if player else None
    whole = f"{wanted.words} {said}".strip()
    command = grammar.parse_exactly(whole, table.names, heard.speaker, leeway)
    if offered:
        command = command or _loosely(listening, said, (Verb.YES, Verb.NO))
        if not command or command.verb not in (Verb.YES, Verb.NO) or listening.fits(said):
            return None
        return command
    if wanted.verb is Verb.DRAW and not command:
        return _loosely(listening, said, (Verb.DRAW,))
    return command if command and command.verb is wanted.verb else None


def _loosely(listening: Listening, text: str, verbs: tuple[Verb, ...]) -> Command | None:
    names, speaker = listening.table.names, listening.heard.speaker
    command, chance, _ = intent.meant(f"referee, {text}", names, speaker)
    return command if command and command.verb in verbs and chance >= PLAIN_REPLY else None


def _choice(listening: Listening, said: str) -> Command | None:
    table = listening.table
    master = table.masters.get(table.card)
    if not master or listening.heard.speaker not in (None, master.player):
        return None
    card = deck.card(table.card)
    if not isinstance(card, MasterCard) or not card.awaits_choice(table):
        return None
    word, partner = choice_in(talk.answer_in(said), table.names, BARE_NAME_DIFFERENCE)
    if word and partner and talk.is_remark(word) and f" for {partner.lower()}" not in said:
        return None  # "thanks, Bob"
    if partner or (word and card.needs_word and not master.word):
        return Command(Verb.CHOOSE, text=word, card=table.card, other=partner)
    return None
