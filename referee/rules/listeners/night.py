"""Draws, the drawer's choices and the table's verdicts, in talk that need not name the referee."""

from collections import Counter

from msgspec.structs import replace

from referee.decide import night, policy
from referee.decide.night import Choice, Deed, Scene
from referee.events import Command, Hint, Purpose
from referee.game.state import Table
from referee.rules.cards import deck
from referee.rules.command import Order
from referee.rules.commands.every import Obey
from referee.rules.commands.overheard import Draw, Drawer, Verdicts
from referee.rules.listeners.phrases import CARD_NAMES, WAKE_WORDS
from referee.rules.reading import Listening, Reading, talk
from referee.terms import CardKey, Verb
from referee.words import blame, line_model
from referee.words.line_model import Act, LineScores
from referee.words.people import MYSELF
from referee.words.text import tokens


def scene_of(listening: Listening, addressed: bool = False, text: str = "") -> Scene | None:
    """None where there is no night to follow, or nothing to follow it by."""
    table, heard = listening.table, listening.heard
    if table.options.game != "full" or table.finished or table.stopped or heard.overlapped:
        return None
    if (
        not (line := line_model.read(text or heard.text, table.names)).words
        or len(table.present) < 2
    ):
        return None
    said = f" {line.text(0, None)} "
    titled = frozenset(key for name, key in CARD_NAMES.items() if f" {name} " in said)
    return Scene(table, heard, line, titled, _phase(table), addressed)


def reheard(listening: Listening, scene: Scene) -> Scene:
    """A card, a topic and a name are open speech, on which much rests."""
    heard, strictness = listening.heard, listening.table.options.strictness
    acts = max(scene.line.chance(act) for act in (Act.DRAW, Act.BLAME, Act.PARTNER, Act.GIVE))
    if heard.typed or not policy.wants_second_pass(0, 0, acts / 2, strictness):
        return scene
    guesses = listening.second_pass(heard.span, Hint(players=(*listening.table.names,))).guesses
    return (scene_of(listening, scene.addressed, guesses[0].text) if guesses else None) or scene


def draw(scene: Scene, told: Command | None = None) -> Reading | None:
    """`told`: the draw that the line gives as a command."""
    table, heard = scene.table, scene.heard
    chances = (
        {Choice(Deed.DRAW, told.card): 1.0} if told else night.chances(night.draws(scene), heard)
    )
    if chances.get(Choice(Deed.NOTHING), 0) > 0.5 or table.deck_is_empty:
        return None
    (deed, key), chance = next(one for one in chances.items() if one[0].deed is not Deed.NOTHING)
    drawers = who_drew(scene, sum(c for one, c in chances.items() if one.deed is Deed.DRAW), True)
    if told and (told.player or (table.night_now.sure == 1 and not _is_own(scene))):
        drawers = {told.player or table.due_to_draw: 1.0}
    drawer, card = max(drawers, key=drawers.__getitem__), deck.card(CardKey(key))
    command = with_choices(scene.line, Command(Verb.DRAW, drawer, card=card.key))
    if told and not command.answer:
        command = replace(
            command, text=told.text or command.text, other=told.other or command.other
        )
    move = Draw(Order(command), drawers, chance, heard.span, deed is Deed.REVISE)
    why = f"It shows that {drawer} drew {card.title}."
    return Reading(Purpose.COMMAND if told else Purpose.DRAW, why, (move,), chance, command=command)


def who_drew(scene: Scene, drawn: float, drawing: bool) -> dict[str, float]:
    """`drawn`: the chance that this line moved the draw on by a seat."""
    found = night.chances(night.drawers(scene, prior(scene.table, drawn), drawing), scene.heard)
    return {choice.of: round(chance, 3) for choice, chance in found.items()}


def prior(table: Table, drawn: float) -> dict[str, float]:
    """Each draw moves the drawer on by a seat, noticed or not."""
    found = table.night_now.drawers or {table.seat_before(table.due_to_draw): 1.0}
    for chance in (
        (table.night_now.missed, drawn) if table.drew_last and drawn else (not table.drew_last,)
    ):
        moved = Counter({one: (1 - chance) * share for one, share in found.items()})
        moved.update({table.after(one): chance * share for one, share in found.items()})
        found = dict(moved)
    return found


def choice(scene: Scene) -> Reading | None:
    """A Master's word or partner, some lines after the draw."""
    table, master = scene.table, scene.table.masters.get(scene.table.card)
    if not master or not deck.card(table.card).awaits_choice(table):
        return None
    command = with_choices(scene.line, Command(Verb.CHOOSE, card=table.card))
    if not (command.text or command.other) or scene.heard.speaker not in (None, master.player):
        return None
    return Reading(
        Purpose.TOPIC, f"It is {master.player}'s choice.", (Obey(Order(command)),), whole=True
    )


def verdicts(scene: Scene, acted_on: bool = True) -> Reading:
    """Its moves come last, so that a foul which the referee also heard is one card."""
    table, heard, moves = scene.table, scene.heard, []
    missed = 1 - night.chances(night.draws(scene), heard)[Choice(Deed.NOTHING)]
    if named := _names_the_drawer(scene):
        moves.append(Drawer({named: 1.0}))
    elif table.drew_last and table.night_now.sure < 1 and night.tells_drawer(scene):
        moves.append(Drawer(who_drew(scene, 0, False)))
    chances = (
        night.chances(night.verdicts(scene), heard) if acted_on else {Choice(Deed.NOTHING): 1.0}
    )
    against = night.evidence(scene) if acted_on else {one: {} for one in table.present}
    noted = Verdicts(scene, against, chances, len(table.penalties), missed)
    (deed, player), chance = next(iter(chances.items()))
    does = {
        Deed.PENALTY: "calls a foul on",
        Deed.PARDON: "lets off",
        Deed.GIVE: "passes the card to",
    }
    if deed not in does:
        return talk("", *moves, noted)
    return Reading(Purpose.VERDICT, f"The table {does[deed]} {player}.", (*moves, noted), chance)


def with_choices(line: LineScores, command: Command) -> Command:
    """The topic, the first answer and the partner that a line gives for its card."""
    card = deck.card(command.card)
    activity, partnered = card.activity, getattr(card, "partner_does", "")
    chooses = (activity and activity.chooses) or getattr(card, "needs_word", False)
    topic, answer = line.topic_and_answer(
        activity.act if activity else None,
        bool(chooses),
        None if chooses else getattr(card, "opens_with", None),
    )
    called = {*WAKE_WORDS, *tokens(card.title)}
    topic, answer = ("" if {*one.split()} <= called else one for one in (topic, answer))
    if activity and not activity.chooses:
        return replace(command, text=answer)
    named = {one: odds for one, odds in line.players(Act.PARTNER).items() if one != command.player}
    partner = (
        max(named, key=named.__getitem__)
        if partnered and max(named.values(), default=0) > 0
        else None
    )
    return replace(command, text=topic, other=partner, answer=answer if topic else "")


def _names_the_drawer(scene: Scene) -> str | None:
    """The reply to "Who drew that?"."""
    asked = scene.night.lost and scene.night.lines < night.SETTING_UP
    who = blame.blamed(scene.heard.text, scene.table.present) if asked else None
    return scene.heard.speaker if who == blame.ME else None if who == blame.NOBODY else who


def _is_own(scene: Scene) -> bool:
    """ "Referee, I drew the Bomb", in a voice that is known."""
    return bool(scene.heard.speaker) and any(
        w.text.partition("'")[0] in (*MYSELF, "mine") for w in scene.line.words
    )


def _phase(table: Table) -> str:
    if not table.card:
        return "none"
    if deck.card(table.card).awaits_choice(table):
        return "choosing"
    return (
        "over"
        if not table.round
        else "playing"
        if deck.card(table.round.card).activity
        else "silent"
    )
