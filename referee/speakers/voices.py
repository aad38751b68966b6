"""Who spoke. Every question is put to `likeness.log_odds`.

A voice that the turn order has labelled gives odds alone, since its labels may be wrong. One that
was enrolled, by a roll call or from a file, can also give a name.
"""

import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from referee.audio import RATE, Samples
from referee.audio.recordings import Recording
from referee.audio.segmenter import FRAME, LEAD_FRAMES, Segment, Segmenter
from referee.events import Heard
from referee.files import InputError
from referee.speakers import pitch, saved
from referee.speakers.embedding import Embedding, embed, mean, seconds
from referee.speakers.labels import Labels
from referee.speakers.likeness import log_odds

SURE = 3.0  # log odds against a stranger; a wrong name is a wrong penalty
CLEAR_LEAD = 2.0  # log odds over each other player; chosen on training.voices.score
PART_S, MOST_PARTS = 0.6, 8  # a long utterance is also heard in parts, since it may be two people
SOMEONE_ELSE = 2.0  # log odds by which another player leads in a part that is theirs
FEWEST_S, MOST_S = 2.2, 12.0  # of speech in an enrolled voice; a second try pushes out the first
KEPT_S = 4.0  # of a voice learnt in play, before it is worth storing
EARLIER = 24  # utterances that a new one is compared with
SAMPLE_PAUSE_S = 0.45  # a sample is cut into utterances as the roll call is
TWO_ANSWERS = re.compile(r"(?:[\w'-]+ ){0,2}[\w'-]+[,.!?]+(?: [\w'-]+){1,3}\W*")  # perhaps
Key = TypeVar("Key")


class Voices:
    """The players' voices. `Voices()` keeps them in memory only."""

    def __init__(self, stores: bool = False) -> None:
        self._stores = stores
        self._enrolled: dict[str, Embedding] = {}
        self._labels = Labels()
        self._earlier: deque[tuple[float, Embedding]] = deque(maxlen=EARLIER)
        self._calling: dict[str, list[Embedding]] = {}  # the one roll call in progress

    @classmethod
    def remembered(cls, player_names: Iterable[str]) -> "Voices":
        """Those of these players that an earlier night saved. New roll calls are saved too."""
        voices = cls(stores=True)
        voices.recall(player_names)
        return voices

    @property
    def names(self) -> list[str]:
        """Of those who can be named for sure."""
        return list(self._enrolled)

    def recall(self, player_names: Iterable[str]) -> None:
        """Add what an earlier night saved of these players."""
        for name in player_names:
            try:
                if name not in self._enrolled and self._is_stored(name):
                    self._enrolled[name] = saved.read(saved.path_of(name))
            except (InputError, OSError) as error:
                print(f"referee: {name} needs a new roll call: {error}", file=sys.stderr)

    def enrol(self, name: str, sound: Samples) -> None:
        """One utterance of a roll call. Once there is enough, it replaces any earlier voice."""
        if (one := embed(sound)) is None:
            return
        if name not in self._calling:
            self._calling = {name: []}
            self._labels.drop(name)
        self._labels.add(name, one)
        said = self._calling[name] = _enough([one, *self._calling[name]])
        if seconds(said) >= FEWEST_S:
            self._enrolled[name] = mean(said, enrolled=True)
            if self._stores:
                self.save(name, saved.path_of(name))

    def enrol_from_files(self, samples: Mapping[str, str | Path]) -> None:
        """Each is a sound file, or a .json written by `save`. They serve for this game only."""
        for name, sample in samples.items():
            read = saved.read if Path(sample).suffix.lower() == ".json" else _listen_to
            self._enrolled[name] = read(Path(sample))

    def save(self, name: str, path: Path) -> None:
        saved.write(path, self._enrolled[name])

    def learn(self, player: str, sound: Samples) -> None:
        """The turn order shows who said this. It serves for tonight, and names no speaker."""
        if one := embed(sound):
            self._labels.add(player, one)

    def keep(self) -> list[str]:
        """Store the voices learnt in play as a roll call would, and say whose are now stored.

        A roll call's voice is the better one, and stays. Too little speech is not stored.
        """
        for name in self._labels.players if self._stores else ():
            said = self._labels.surely_by(name)
            if seconds(said) >= KEPT_S and not (name in self._enrolled and self._is_stored(name)):
                saved.write(saved.path_of(name), mean(said))
        return list(filter(self._is_stored, self._players))

    def rename(self, old: str, new: str) -> None:
        """A stored voice moves too, unless that would replace one stored under the new name."""
        self._labels.rename(old, new)
        if old in self._calling:
            self._calling[new] = self._calling.pop(old)
        if old in self._enrolled:
            self._enrolled[new] = self._enrolled.pop(old)
        if self._is_stored(old) and not self._is_stored(new):
            saved.path_of(old).rename(saved.path_of(new))

    def compare(self, heard: Heard, sound: Samples) -> Heard:
        """Add how the voice sounds beside the others. Each utterance comes once, in order."""
        if heard.overlapped:  # echo control has bent it
            return heard
        one, rising = embed(sound), pitch.rising(pitch.track(sound))
        heard = replace(heard, rising=rising, voice_s=one.seconds if one else 0.0)
        if one is None:
            return heard
        if not heard.dip and TWO_ANSWERS.fullmatch(heard.text):
            first, last = _parts(sound, 2)
            heard = replace(heard, one_voice=log_odds(first, [last])[0] if first and last else None)
        earlier = tuple(_like(one, dict(self._earlier)).items())
        if heard.text:
            self._earlier.append((heard.span.start, one))
        return replace(heard, like_earlier=earlier, like_players=_like(one, self._players))

    def identify(self, sound: Samples) -> str | None:
        """The speaker, or None unless sure."""
        if not self._enrolled or (one := embed(sound)) is None:
            return None
        everyone = self._labels.players | self._enrolled  # those who skipped are rivals too
        like = _like(one, everyone)
        name = max(self._enrolled, key=like.__getitem__)
        if like[name] < SURE or _lead(name, like) < CLEAR_LEAD:
            return None
        count = min(int(len(sound) / RATE / PART_S), MOST_PARTS)
        parts = filter(None, _parts(sound, count)) if one.seconds >= 2 * PART_S else ()
        shared = any(_lead(name, _like(part, everyone)) < -SOMEONE_ELSE for part in parts)
        return None if shared else name

    def forget(self) -> None:
        """These voices and, if they are remembered ones, every voice on this computer."""
        self._enrolled, self._calling, self._labels = {}, {}, Labels()
        self._earlier.clear()
        if self._stores:
            saved.forget_all()

    @property
    def _players(self) -> dict[str, Embedding]:
        """Each as they sound tonight, if that is known."""
        return self._enrolled | self._labels.players

    def _is_stored(self, name: str) -> bool:
        return self._stores and saved.path_of(name).exists()


def _like(one: Embedding, others: Mapping[Key, Embedding]) -> dict[Key, float]:
    return dict(zip(others, log_odds(one, list(others.values())), strict=True))


def _lead(name: str, like: Mapping[str, float]) -> float:
    return like[name] - max((odds for other, odds in like.items() if other != name), default=0.0)


def _parts(sound: Samples, count: int) -> list[Embedding | None]:
    lead, speech = np.split(sound, [LEAD_FRAMES * FRAME])  # each part needs it, to measure the room
    return [embed(np.concatenate([lead, part])) for part in np.array_split(speech, count)]


def _enough(utterances: Iterable[Embedding]) -> list[Embedding]:
    """The first of them, up to about one roll call."""
    taken = []
    for one in utterances:
        taken.append(one)
        if seconds(taken) >= MOST_S:
            break
    return taken


def _listen_to(path: Path) -> Embedding:
    said = _enough(filter(None, (embed(one.sound) for one in _utterances(Recording(path)))))
    if seconds(said) < FEWEST_S:
        raise InputError(f"{path}: too little speech to learn a voice from; give about 15 s")
    return mean(said, enrolled=True)


def _utterances(recording: Recording) -> Iterator[Segment]:
    segmenter = Segmenter()
    segmenter.pause_s = SAMPLE_PAUSE_S
    for block in recording.blocks():
        yield from segmenter.feed(block.sound)
    yield from segmenter.flush()
