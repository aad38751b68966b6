"""What the table screen shows of a session, as plain data.

Remembering is the game, so while a spoken round runs its earlier answers and its story are left
out here, and no page ever holds them.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from referee.events import Heard, Line, NewGame, Ruling, Verdict
from referee.play.session import Announcement, Clips, Said, Session
from referee.rules import endings
from referee.rules.cards import deck, roll_call
from referee.rules.cards.card import Card
from referee.rules.table.state import OUT_AT, Answer, Foul, Master, Round, Table, line
from referee.terms import DECK, CardKey
from referee.wording import templates, words_for

Json = dict[str, Any]
HIDDEN = "•••"
CAPTIONS_KEPT = 8  # the winners and their awards are the longest run of lines
QUOTING = re.compile(r"\{(heard|why|answer|story)\}")  # a line that may repeat a player's words


@dataclass(frozen=True)
class Caption:
    text: str
    quoting: bool  # it may repeat a player's words
    veiled: str | None  # as first shown during a round; None if it was said outside one

    def during(self, table: Table) -> str | None:
        """Veiled again, since what was the latest answer may by now be an earlier one."""
        return _veil(self.veiled, _secrets(table)) if self.quoting and self.veiled else self.veiled


class View:
    """Listens to a session. `changed` is cheap enough to ask ten times a second."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._captions: deque[Caption] = deque(maxlen=CAPTIONS_KEPT)
        self._captions_over = False
        self._ruling: Ruling | None = None
        self._ruled_on = self._announcements = 0
        self._talk = ""
        self._built: object = None
        session.subscribers.append(self._note)

    @property
    def changed(self) -> bool:
        return self._built != self._fingerprint()

    def fell_silent(self) -> None:
        """The lines so far have been spoken, so the next ones take their place."""
        self._captions_over = True

    def build(self) -> Json:
        self._built = self._fingerprint()
        table = self._session.table
        round_, doubt, hiding = table.round, table.doubt, _hiding(table)
        captions = [one.during(table) if hiding else one.text for one in self._captions]
        return {
            "phase": "over" if table.winners else "game",
            "full": table.options.game == "full",
            "deal": table.options.deal,
            "paused": table.paused,
            "advising": table.advising,
            "out_at": OUT_AT if table.options.mode == "elimination" else None,
            "cards_left": len(DECK) - table.drawn if table.options.mode == "fewest" else None,
            "deck": [_card(card.key) for card in deck.drawable()],
            "card": _card(round_.card if round_ else table.card),
            "round": round_ and _round(table, round_),
            "drawer": table.due_to_draw,
            "seats": _seats(table),
            "rules": [{"text": rule.text, "heard": rule.heard} for rule in table.moose_rules],
            "masters": [
                {**(_card(card.key) or {}), "player": one.player} | card.shown(one)
                for card in deck.masters()
                if (one := table.master(card.key))
            ],
            "ask": doubt and {"kind": doubt.kind, "reason": doubt.foul.reason},
            "ruled": self._ruled(table),
            "talk": _veil_speech(self._talk, table),
            "captions": [text for text in captions if text],
            "reveal": _reveal(table),
            "rulings": _rulings(table, self._session.rulings),
            "winners": table.winners,
            "awards": [
                {"key": key, "title": words_for(Line(key)).rstrip(":. "), "player": player}
                for key, player in (endings.awards(table) if table.winners else ())
            ],
        }

    def _fingerprint(self) -> object:
        """Nearly every change is announced. A question that lapses is not."""
        table = self._session.table
        turn = table.round and table.round.player
        return self._announcements, table.doubt is None, table.paused, table.drawn, turn

    def _note(self, announcement: Announcement) -> None:
        table = self._session.table
        self._announcements += 1
        if isinstance(announcement, Heard):
            self._talk = announcement.text or self._talk
        elif isinstance(announcement, Ruling):
            self._ruling, self._ruled_on, self._talk = announcement, table.drawn, ""
            if self._captions_over:
                self._captions.clear()
        elif isinstance(announcement, NewGame):
            self._ruling, self._talk = None, ""
            self._captions.clear()
        elif isinstance(announcement, Clips):
            self._note(Said("♪ Replaying the evidence."))
        elif isinstance(announcement, Said):
            if self._captions_over:
                self._captions.clear()
            self._captions_over, text = False, announcement.text
            quoting = bool(QUOTING.search(templates().get(announcement.key, "")))
            veiled = _veil(text, _secrets(table)) if quoting else text
            self._captions.append(Caption(text, quoting, veiled if _hiding(table) else None))
            if announcement.key == "undone":
                self._ruling, self._talk = None, ""

    def _ruled(self, table: Table) -> Json | None:
        """The latest ruling on the card that is face up."""
        ruling, round_ = self._ruling, _hiding(table)
        if ruling is None or self._ruled_on != table.drawn:
            return None
        verdict, text = ruling.verdict.value, _veil_speech(ruling.heard, table)
        if ruling.verdict is Verdict.DOUBT and not table.doubt:
            verdict = "stands"
        elif ruling.verdict is Verdict.PENALTY and not any(
            (foul.player, foul.span) == (ruling.player, ruling.span) for foul in table.penalties
        ):
            verdict = "overruled"
        quoted = True
        if round_ and round_.answers and round_.answers[-1].text == ruling.heard:
            quoted, count = not _is_secret(round_), len(ruling.heard.split())
            text = ruling.heard if quoted else f"{count} word{'s' * (count > 1)} told"
        facts = {"player": ruling.player, "reason": ruling.reason, "at": ruling.span.end}
        return {**facts, "verdict": verdict, "text": text, "quoted": quoted}


def clock(table: Table, now: float) -> Json | None:
    """The countdown that matters most. The Question Master's is a trap, so it is not shown."""
    if table.winners:
        return None
    at, doubt = table.now if table.frozen else now, table.doubt
    holders: list[tuple[Card, Master | Round | None]]
    holders = [(card, table.master(card.key)) for card in reversed(deck.masters())]
    holders += [(deck.card(table.round.card), table.round)] if table.round else []
    running = [
        (c.clock_label, one.clock) for c, one in holders if one and one.clock and c.clock_label
    ]
    if doubt and not table.paused and (table.frozen or not running):
        return {"label": "to decide", "left": max(0.0, doubt.until - now), "limit": None}
    for label, one in running:
        left = min(max(0.0, one.deadline - at), one.limit)
        return {"label": label, "left": left, "limit": one.limit}
    return None


def _hiding(table: Table) -> Round | None:
    """The spoken round that is running, or that will go on after a roll call."""
    return next(
        (one for one in (table.round, table.suspended) if deck.activity_of(table, one)), None
    )


def _is_secret(round_: Round) -> bool:
    """Whether its latest answer gives the earlier ones away, as a story does."""
    activity = deck.card(round_.card).activity
    return activity is not None and activity.cumulative


def _secrets(table: Table) -> list[str]:
    """The latest answer is no secret, for the table may have to vote on it. A story always is."""
    if not (round_ := _hiding(table)):
        return []
    answers = [answer.text for answer in round_.answers]
    if not _is_secret(round_):
        return answers[:-1]
    facts = table.doubt.foul.why.facts if table.doubt else {}
    return [*answers, facts.get("told", ""), facts.get("said", "")]


def _veil(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        stem = r"\W+".join(map(re.escape, secret.removesuffix("s").split() or [secret]))
        text = re.sub(rf"(?i)(?<!\w){stem}(?:e?s)?(?!\w)", HIDDEN, text)
    return text


def _veil_speech(text: str, table: Table) -> str:
    """During a story any speech may be a piece of it, however misheard."""
    if text and (round_ := _hiding(table)) and _is_secret(round_):
        return HIDDEN
    return _veil(text, _secrets(table))


def _card(key: CardKey) -> Json | None:
    if not key:
        return None
    card = deck.card(key)
    return {"key": key, "title": card.title, "kind": card.kind, "icon": card.icon}


def _round(table: Table, round_: Round) -> Json:
    activity = deck.activity_of(table, round_)
    calling = deck.card(round_.card).kind == "voices"
    return {
        "player": round_.player,
        "direction": round_.direction,
        "spoken": activity is not None,
        "choosing": bool(activity and activity.awaits_topic),
        "topic": round_.topic,
        "letter": activity.letter if activity else "",
        "answers": len(round_.answers),
        "throws": {name: round_.wins.count(name) for name in round_.contestants if not calling},
        "learnt": min(1.0, round_.spoken_s / roll_call.ENOUGH_S) if calling else None,
    }


def _seats(table: Table) -> list[Json]:
    cards, out = table.cards, table.out
    return [
        {"name": seat.name, "cards": cards[seat.name], "out": seat.name in out}
        | {"away": seat.away, "child": seat.child}
        for seat in table.seats
    ]


def _why(foul: Foul) -> str:
    """The reason as it was spoken, without "Penalty, Bob."."""
    return words_for(line("penalty", why=foul.why)).removeprefix(words_for(Line("penalty"))).strip()


def _reveal(table: Table) -> Json | None:
    """The round that has just ended, until the next card is drawn."""
    ended = table.last_round
    if table.round or not ended or not ended.answers or ended.card != table.card:
        return None
    foul = next((one for one in reversed(table.penalties) if one.ended == ended), None)
    answers = [{"player": one.player, "text": one.text, "mark": ""} for one in ended.answers]
    last = ended.answers[-1]
    botched = bool(foul and (foul.span, foul.heard) == (last.span, last.text))
    if foul and botched:
        answers[-1]["mark"] = "foul"
        earlier = [n for n, one in enumerate(ended.answers[:-1]) if one.span == foul.earlier]
        # Typed answers can share an instant, and then the reason tells which was meant.
        named = [n for n in earlier if answers[n]["text"] == foul.why.facts.get("answer")]
        for place in (named or earlier)[-1:]:
            answers[place]["mark"] = "earlier"
    story = None
    if _is_secret(ended):
        told = ended.answers[:-1] if botched else ended.answers
        story = _story(told[-1].text if told else "", last if botched else None)
    return {
        "topic": ended.topic,
        "answers": [] if story else answers,
        "story": story,
        "foul": foul and {"player": foul.player, "reason": foul.reason, "why": _why(foul)},
        "replay": bool(foul and foul is table.penalties[-1] and foul.span.end > foul.span.start),
    }


def _story(story: str, botched: Answer | None) -> list[Json]:
    """The story and the telling that went wrong, word by word, with their differences marked."""
    told, said = story.split(), botched.text.split() if botched else []
    if not botched:
        return [{"player": None, "words": [{"text": word, "mark": ""} for word in told]}]
    same = SequenceMatcher(None, told, said, autojunk=False).get_matching_blocks()
    kept = {n for block in same for n in range(block.a, block.a + block.size)}
    right = {n for block in same for n in range(block.b, block.b + block.size)}
    right.add(len(said) - 1)  # the last word was the player's own to choose
    versions = [(None, told, kept, "earlier"), (botched.player, said, right, "foul")]
    return [
        {
            "player": player,
            "words": [{"text": w, "mark": "" if n in good else mark} for n, w in enumerate(words)],
        }
        for player, words, good, mark in versions
        if words
    ]


def _rulings(table: Table, rulings: list[Ruling]) -> list[Json]:
    """The night's rulings, newest first, and without their words while a round runs."""
    hiding, rows = _hiding(table), []
    fouls = {(foul.player, foul.span): foul for foul in table.penalties}
    standing = Counter((foul.player, foul.span) for foul in table.penalties)
    for ruling in reversed(rulings):
        verdict, why, key = ruling.verdict.value, "", (ruling.player, ruling.span)
        if ruling.verdict is Verdict.PENALTY:
            standing[key] -= 1
            if standing[key] < 0:
                verdict = "overruled"
            elif not hiding:
                why = _why(fouls[key])
        text = HIDDEN if hiding and ruling.heard else ruling.heard
        facts = {"player": ruling.player, "reason": ruling.reason}
        rows.append({**facts, "verdict": verdict, "text": text, "why": why})
    return rows
