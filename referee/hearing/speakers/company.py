"""The voices heard tonight: the latest utterances, and those that the turn order has labelled."""

import hashlib
from collections import deque
from dataclasses import dataclass

import numpy as np

from referee.audio import Samples
from referee.hearing.segmenter import FRAME, LEAD_FRAMES
from referee.hearing.speakers import likeness, pitch, sketch, voice_encoder, voice_prints
from referee.hearing.speakers.sketch import Sketch

EARLIER = 24  # utterances that a new one is compared with
STUDIED = 120  # as many as the ear keeps, so that a label costs no second run of the encoder
LABELLED = 24  # for each player; older ones go, so a voice follows its owner to another seat
DOUBTED = -1.5  # log odds against the player's other utterances, below which a label is wrong


@dataclass(frozen=True)
class Study:
    """All that is worked out from one utterance alone."""

    rising: float
    prints: Samples | None = None  # None if it is too short, or there is no encoder
    sketch: Sketch | None = None


@dataclass(frozen=True)
class _Labelled:
    sketch: Sketch
    sound: Samples  # in memory only, in case the table asks for the voices to be kept


class Company:
    def __init__(self) -> None:
        self.studies: dict[bytes, Study] = {}
        self._earlier: deque[tuple[float, Sketch]] = deque(maxlen=EARLIER)
        self._labelled: dict[str, dict[bytes, _Labelled]] = {}
        self.players: dict[str, Sketch] = {}

    def study(self, sound: Samples) -> Study:
        if (key := _key(sound)) not in self.studies:
            self.studies[key] = _studied(sound)
            if len(self.studies) > STUDIED:
                del self.studies[next(iter(self.studies))]
        return self.studies[key]

    def like_earlier(self, one: Sketch) -> tuple[tuple[float, float], ...]:
        odds = likeness.log_odds(one, [other for _, other in self._earlier])
        return tuple(zip((start for start, _ in self._earlier), odds, strict=True))

    def like_players(self, one: Sketch) -> dict[str, float]:
        odds = likeness.log_odds(one, list(self.players.values()))
        return dict(zip(self.players, odds, strict=True))

    def note(self, start: float, one: Sketch) -> None:
        self._earlier.append((start, one))

    def learn(self, player: str, sound: Samples) -> None:
        """A second label for the same sound takes the place of the first."""
        if (one := self.study(sound).sketch) is None:
            return
        key = _key(sound)
        changed = [name for name, own in self._labelled.items() if own.pop(key, None)]
        own = self._labelled.setdefault(player, {})
        own[key] = _Labelled(one, sound)
        if len(own) > LABELLED:
            del own[next(iter(own))]
        for name in (*changed, player):
            if trusted := self._trusted(name):
                self.players[name] = sketch.mean([each.sketch for each in trusted])
            else:
                self.drop(name)

    def speech_of(self, player: str) -> list[Samples]:
        """Only what sounds more like this player than like any other, oldest first."""
        odds = ((each.sound, self.like_players(each.sketch)) for each in self._trusted(player))
        return [sound for sound, like in odds if like[player] >= max(like.values())]

    def rename(self, old: str, new: str) -> None:
        if old in self.players:
            self._labelled[new], self.players[new] = (
                self._labelled.pop(old),
                self.players.pop(old),
            )

    def drop(self, player: str) -> None:
        self._labelled.pop(player, None)
        self.players.pop(player, None)

    def _trusted(self, player: str) -> list[_Labelled]:
        """Cast out the least like the rest, while it is plainly another voice and most remain."""
        own = list(self._labelled[player].values())
        fewest = max(2, len(own) // 2 + 1)
        while len(own) > fewest:
            sketches = [each.sketch for each in own]
            fits = [
                likeness.log_odds(one, [sketch.mean(sketches[:n] + sketches[n + 1 :])])[0]
                for n, one in enumerate(sketches)
            ]
            if min(fits) > DOUBTED:
                break
            del own[fits.index(min(fits))]
        return own


def halves_alike(sound: Samples) -> float | None:
    """The log odds that an utterance ends in the voice in which it began."""
    lead, speech = np.split(sound, [LEAD_FRAMES * FRAME])  # each half needs it, to measure the room
    first, last = (
        _studied(np.concatenate([lead, one])).sketch for one in np.array_split(speech, 2)
    )
    return likeness.log_odds(first, [last])[0] if first and last else None


def _studied(sound: Samples) -> Study:
    semitones = pitch.track(sound)
    prints = voice_prints.of_utterance(sound) if voice_encoder.ready() else None
    drawn = None if prints is None else sketch.of(sound, prints, semitones)
    return Study(pitch.rising(semitones), prints, drawn)


def _key(sound: Samples) -> bytes:
    return hashlib.blake2b(sound.tobytes(), digest_size=12).digest()
