"""Cut a recorded night into a fixture for each spoken round, as the table finally settled it.

The night is judged once more to find its rounds. The table's corrections are then silenced in each
fixture, with the clocks held, so that it passes only if the referee gets the round right unaided.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from referee.app.session import Announcement, Session
from referee.audio import RATE, Block, Samples, level_db
from referee.audio.recordings import Recording
from referee.cards import deck
from referee.events import Command, Event, Heard, Reason, Span, Trace
from referee.game.state import Foul, Round, Table
from referee.speakers.voices import Voices
from referee.storage.recorder import Recorder
from referee.storage.setup import Keyed, Setup
from referee.terms import Verb
from referee.words.text import tokens

TAIL_S = 0.8  # after a round's last ruling
MARGIN_S = 0.15  # around speech that is silenced
ROOM_S = 0.25  # of the room's own sound, which takes its place: zeros would pass for a mute
HEARD_WELL = 0.9  # the chance at which an answer is expected to be heard again
CORRECTIONS = (
    *(Verb.OVERRULE, Verb.UNDO, Verb.NEXT, Verb.ANSWER),
    *(Verb.NOT_A_TURN, Verb.WAS_A_TURN, Verb.SPOKE, Verb.MISHEARD),
)


@dataclass
class CutRound:
    game: int  # of the night
    drawn: int
    setup: Setup
    round: Round  # as it was last seen
    start: float
    end: float
    ended_at: float | None = None
    keyed: list[Keyed] = field(default_factory=list)
    silenced: list[Span] = field(default_factory=list)
    corrections: list[Verb] = field(default_factory=list)
    fouls: list[Foul] = field(default_factory=list)

    @property
    def name(self) -> str:
        words = [word for word in tokens(self.setup.topic) if word.isascii() and word.isalpha()]
        return "-".join([self.setup.game, *words[:3]])[:50]


class Watcher:
    """Notes where each spoken round lies, while a session plays the night."""

    def __init__(self, session: Session, chosen: Setup) -> None:
        self._session, self._chosen = session, chosen
        self._rounds: list[CutRound] = []
        self._spoken: Command | None = None
        self._pending: tuple[Event, list[Foul]] | None = None
        # A spoken command is only announced after its event, so each event is noted at the next.
        session.before_event.append(self._next)
        session.subscribers.append(self._announced)

    def rounds(self) -> list[CutRound]:
        self._next(None)
        for cut in self._rounds:
            fouls = self._session.games[cut.game].table.penalties
            during = (foul for foul in fouls if cut.start < foul.span.end <= cut.end)
            of_masters = (Reason.BOMB, Reason.ANSWERED_QUESTION)
            cut.fouls = [one for one in during if not one.discards and one.reason not in of_masters]
        return [cut for cut in self._rounds if cut.round.answers or cut.fouls or cut.corrections]

    def _announced(self, announcement: Announcement) -> None:
        if isinstance(announcement, Trace) and announcement.command:
            self._spoken = announcement.command

    def _next(self, event: Event | None) -> None:
        if self._pending:
            self._note(*self._pending)
        self._spoken = None
        self._pending = (event, [*self._session.table.penalties]) if event else None

    def _note(self, event: Event, penalties: list[Foul]) -> None:
        table, game = self._session.table, len(self._session.earlier_games)
        command = event if isinstance(event, Command) else self._spoken
        # The draw of a card may have been undone.
        self._rounds = [one for one in self._rounds if (one.game, one.drawn) <= (game, table.drawn)]
        activity = deck.activity_of(table, table.round or table.suspended)
        running = activity.round if activity and not activity.awaits_topic else None
        cut = self._rounds[-1] if self._rounds else None
        if cut and (cut.game, cut.drawn) == (game, table.drawn):
            if running and not running.answers and running.topic != cut.setup.topic:
                self._rounds[-1] = self._begin(table, game, running)
                return
            standing = [(foul.player, foul.span) for foul in table.penalties]
            gone = [foul for foul in penalties if (foul.player, foul.span) not in standing]
            _follow(cut, table, running, event, command, gone)
        elif running:
            self._rounds.append(self._begin(table, game, running))

    def _begin(self, table: Table, game: int, round_: Round) -> CutRound:
        first = round_.answers[0].player if round_.answers else round_.player
        seats = table.present
        place = seats.index(first) if first in seats else 0
        rules = table.moose_rules
        chosen = replace(
            self._chosen,
            game=round_.card.value,
            topic=round_.topic,
            players=seats[place:] + seats[:place],
            children=[name for name in seats if table.seat(name).child],
            banned=[rule.text for rule in rules if rule.heard],
            rules=[rule.text for rule in rules if not rule.heard],
            turn_seconds=table.options.turn_seconds,
            strictness=table.options.strictness,
            deal=False,
        )
        cut = CutRound(game, table.drawn, chosen, round_, table.now, table.now)
        # The first answer may have come with the card's name.
        cut.keyed = [Keyed(table.now, Command(Verb.ANSWER, text=a.text)) for a in round_.answers]
        return cut


def _follow(
    cut: CutRound,
    table: Table,
    running: Round | None,
    event: Event,
    command: Command | None,
    gone: list[Foul],
) -> None:
    """`gone` are the penalties that the event took back."""
    own_call = bool(gone) and all(foul.reason is Reason.CALLED for foul in gone)
    about_it = running or (gone and gone[-1].span.end <= cut.end) or cut.ended_at is None
    corrects = command and about_it and not own_call and (gone or command.verb in CORRECTIONS)
    if command and corrects:
        cut.corrections.append(command.verb)
        if isinstance(event, Heard):
            cut.silenced.append(Span(event.span.start - MARGIN_S, event.span.end + MARGIN_S))
    elif isinstance(event, Command) and (running or cut.ended_at is None):
        cut.keyed.append(Keyed(table.now, event))
    if running and cut.ended_at is not None and not own_call:  # it was taken up again
        cut.silenced.append(Span(cut.ended_at, table.now + MARGIN_S))
    if running:
        cut.round, cut.end, cut.ended_at = running, table.now, None
    elif cut.ended_at is None:
        cut.end, cut.ended_at = table.now + TAIL_S, table.now + MARGIN_S
    if not running and table.last_round and table.last_round.card is cut.round.card:
        cut.round = table.last_round


def write(recording: Recording, night: Setup, cuts: dict[Path, CutRound]) -> None:
    """Raises OSError or InputError. The recording is read once, and never held whole."""
    voices = Voices()
    voices.enrol_from_files(night.voices)
    blocks, at = recording.blocks(), 0
    block, room = next(blocks, None), np.zeros(1, np.float32)
    for path, cut in cuts.items():
        recorder = Recorder(path, cut.setup, voices, cut.start)
        start, end = round(cut.start * RATE), round(cut.end * RATE)
        while block and at < end:
            first, last = max(start, at), min(end, at + len(block.sound))
            room = _quietest(room, block.sound)
            if first < last:
                recorder.add(_part(block, at, slice(first - at, last - at), cut.silenced, room))
            if at + len(block.sound) > end:
                break
            at, block = at + len(block.sound), next(blocks, None)
        for key in cut.keyed:
            recorder.keyed(key.at, key.command)
        for span in _held(cut, night):
            recorder.held(span)
        recorder.expect(cut.fouls)
        answers = cut.round.answers
        recorder.answers([a.text for a in answers if a.chances.get(a.text, 0) >= HEARD_WELL])
        recorder.close()


def _quietest(room: Samples, sound: Samples) -> Samples:
    size = round(ROOM_S * RATE)
    pieces = [room, *(sound[at : at + size] for at in range(0, len(sound) - size + 1, size))]
    return min((one for one in pieces if one.any()), key=level_db, default=room)


def _part(block: Block, at: int, part: slice, silenced: list[Span], room: Samples) -> Block:
    """The block starts with sample `at` of the night."""
    samples = at + np.arange(part.start, part.stop)
    quiet = np.zeros(len(samples), bool)
    for span in silenced:
        quiet |= (span.start * RATE <= samples) & (samples < span.end * RATE)
    sound = np.where(quiet, room[samples % len(room)], block.sound[part])
    return Block(sound, None if block.own is None else block.own[part] * ~quiet)


def _held(cut: CutRound, night: Setup) -> Iterator[Span]:
    latest = cut.start
    for span in sorted([*cut.silenced, *night.held], key=lambda span: span.start):
        if (start := max(span.start, latest)) < (end := min(span.end, cut.end)):
            latest = end
            yield Span(start, end)
