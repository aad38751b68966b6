"""What the table screen shows of a session, as plain data."""

from typing import Any

from referee.events import Command, Event, Heard, Line, NewGame, Purpose, Ruling, Trace
from referee.game.state import MOOSE_RULES_IN_PLAY, MOST_PLAYERS, OUT_AT, Table
from referee.play.session import Announcement, Clips, Said, Session
from referee.play.view import cards, rulings, tally
from referee.play.view.captions import Captions
from referee.play.view.reveal import reveal
from referee.play.view.spoilers import veil_speech
from referee.play.view.ticks import Ticks
from referee.play.view.utterances import Utterances
from referee.rules import endings
from referee.rules.cards import deck
from referee.terms import DECK, Verb
from referee.wording import words_for

Json = dict[str, Any]


class View:
    """Listens to a session. `changed` is cheap enough to ask ten times a second."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._captions, self._utterances = Captions(), Utterances()
        self._ticks = Ticks()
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
        ruled = self._ruled_on == table.drawn and given and given[-1]
        return {
            "phase": "over" if table.winners else "game",
            "full": table.options.game == "full",
            "deal": table.options.deal,
            "paused": table.paused,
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
            "ruled": rulings.latest(table, standing) if ruled else None,
            "talk": veil_speech(self._talk, table),
            "utterances": self._utterances.shown(table),
            "notice": self._notice,
            "captions": self._captions.shown(table),
            "reveal": reveal(table),
            "rulings": rulings.listed(table, standing),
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
        self._changes += isinstance(event, Command)
        if isinstance(event, Heard) and event.overlapped:
            self._utterances.overlapped = event.span

    def _note(self, announcement: Announcement) -> None:
        table = self._session.table
        self._changes += 1
        if isinstance(announcement, Trace):
            new = self._utterances.add(announcement, table)
            typed = self._typed and announcement.span.start == table.now
            if announcement.purpose is Purpose.TALK and (new or typed):
                self._talk = announcement.text
                self._refuse(announcement.why)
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
            elif announcement.key == "pardon":
                self._refuse("No round is waiting for one.")

    def _refuse(self, why: str) -> None:
        """Speech may be talk, but what is typed is meant."""
        if self._typed:
            text = f"That was not taken as an answer. {veil_speech(why, self._session.table)}"
            self._notice = {"number": self._changes, "text": text}


def _seats(table: Table) -> list[Json]:
    held, out = table.cards, table.out
    return [
        {"name": seat.name, "cards": held[seat.name], "out": seat.name in out}
        | {"away": seat.away, "child": seat.child, "penalties": cards.penalties(table, seat.name)}
        for seat in table.seats
    ]
