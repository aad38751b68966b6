"""What the table screen shows of a session, as plain data. A tab holds no spoiler until it asks."""

from typing import Any

from referee.app.session import Announcement, Clips, Said, Session
from referee.cards import deck, roll_call
from referee.commands.corrections import record_of
from referee.events import Command, Event, Heard, Line, NewGame, Purpose, Ruling, Trace, Verdict
from referee.game.state import MOOSE_RULES_IN_PLAY, MOST_PLAYERS, OUT_AT, Table
from referee.rules import endings
from referee.rules.wording import words_for
from referee.screen.view import cards, moves, rulings, tally
from referee.screen.view.captions import Captions
from referee.screen.view.reveal import reveal
from referee.screen.view.spoilers import veil_speech
from referee.screen.view.ticks import Ticks
from referee.screen.view.utterances import Utterances, whole_round
from referee.terms import DECK, Verb
from referee.words.text import plain

Json = dict[str, Any]


class View:
    """Listens to a session. `changed` is cheap enough to ask ten times a second."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._captions, self._utterances = Captions(), Utterances()
        self._ticks = Ticks()
        self.whole_round: list[Json] = []  # as last built; it holds spoilers, so is not in the view
        self._as_typed: dict[str, str] = {}  # by the rules' own spelling
        self._ruled_on: int | None = None  # the cards drawn by the latest ruling, if it is news
        self._talk = ""  # since that ruling
        self._typed = False  # an answer is being ruled on
        self._notice: Json | None = None
        self._changes = 0
        self._built: object = None
        session.before_event.append(self._expect)
        session.subscribers.append(self._note)

    @property
    def changed(self) -> bool:
        return self._built != self._fingerprint()

    def fell_silent(self) -> None:
        self._captions.spoken = True

    def build(self) -> Json:
        self._built = self._fingerprint()
        session, table = self._session, self._session.table
        round_, doubt = table.round, table.doubt
        card = cards.on_stage(table)
        given = self._ticks.standing(table, session.rulings)
        standing = [*filter(None, given)]
        ruled = given[-1] if given and self._ruled_on == table.drawn else None
        latest = rulings.latest(table, standing) if ruled else None
        good = ruled.span if ruled and ruled.verdict is Verdict.OK else None
        listed, revealed = rulings.listed(table, standing), reveal(table)
        for row in filter(None, (latest, *listed, *(revealed["answers"] if revealed else ()))):
            row["text"] = self._as_typed.get(row["text"], row["text"])
        self.whole_round = whole_round(record := record_of(table))
        return {
            "phase": "over" if table.winners else "game",
            "full": table.options.game == "full",
            "deal": table.options.deal,
            "paused": table.paused,
            "accepts": moves.of_the_table(session.referee),
            "advising": table.advising,
            "out_at": OUT_AT if table.options.mode == "elimination" else None,
            "cards_left": len(DECK) - table.drawn if table.options.mode == "fewest" else None,
            "deck": [cards.face(card.key) for card in deck.drawable()],
            "card": cards.face(card),
            "round": round_ and cards.round_of(table, round_),
            "prompt": cards.prompt(table, card),
            "drawer": table.due_to_draw,
            "seats": _seats(table),
            "most_players": MOST_PLAYERS,
            "rules": [*map(cards.moose_rule, table.moose_rules)],
            "most_rules": MOOSE_RULES_IN_PLAY,
            "masters": cards.masters(table),
            "ask": doubt and rulings.question(doubt),
            "ruled": latest,
            "talk": veil_speech(self._talk, table),
            "utterances": self._utterances.shown(table, record, good),
            "correctable": bool(self.whole_round),
            "notice": self._notice,
            "captions": self._captions.shown(table),
            "reveal": revealed,
            "rulings": listed,
            "winners": table.winners,
            "awards": [
                {"key": key, "title": words_for(Line(key)).rstrip(":. "), "player": player}
                for key, player in (endings.awards(table) if table.winners else ())
            ],
            "tally": tally.shown(session.tally, table),
        }

    def _fingerprint(self) -> object:
        """Nearly every change is announced. A question or a clock that lapses is not."""
        table = self._session.table
        turn = table.round and (table.round.player, table.round.sure)
        return self._changes, table.doubt is None, len(table.clocks), table.drawn, turn

    def _expect(self, event: Event) -> None:
        self._typed = isinstance(event, Command) and event.verb is Verb.ANSWER
        if isinstance(event, Command):
            self._changes += 1
            if event.verb in (Verb.ANSWER, Verb.MISHEARD) and plain(event.text):
                self._as_typed[plain(event.text)] = event.text
        if isinstance(event, Heard) and event.overlapped:
            self._utterances.overlapped = event.span

    def _note(self, announcement: Announcement) -> None:
        table = self._session.table
        self._changes += 1
        if isinstance(announcement, Trace):
            if self._utterances.add(announcement, table) and announcement.purpose is Purpose.TALK:
                self._talk = announcement.text
                if self._typed:  # speech may be talk, but what is typed is meant
                    text = f"That was taken as table talk. {veil_speech(announcement.why, table)}"
                    self._notice = {"number": self._changes, "text": text}
        elif isinstance(announcement, Ruling):
            self._ruled_on, self._talk = table.drawn, ""
            self._ticks.add(table, self._session.rulings)
            if self._captions.spoken:
                self._captions.clear()
        elif isinstance(announcement, NewGame):
            self._ruled_on, self._talk = None, ""
            self._utterances, self._ticks = Utterances(), Ticks()
            self._captions.clear()
        elif isinstance(announcement, Clips):
            self._captions.add(Said("♪ Replaying the evidence."), table)
        elif isinstance(announcement, Said):
            self._captions.add(announcement, table)
            if announcement.key == "undone":
                self._ruled_on, self._talk = None, ""


def _seats(table: Table) -> list[Json]:
    held, out = table.cards, table.out
    return [
        {"name": seat.name, "cards": held[seat.name], "out": seat.name in out}
        | {"away": seat.away, "child": seat.child, "penalties": cards.penalties(table, seat.name)}
        | {"accepts": moves.of_a_seat(table, seat.name)}
        | {"roll_call": roll_call.outcome(table, seat.name)}
        for seat in table.seats
    ]
