"""Who spoke: the voices learnt at the roll call or in play, and where they are kept."""

import hashlib
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec.structs import replace

from referee import files
from referee.audio import Samples
from referee.events import Heard
from referee.files import InputError
from referee.hearing.recordings import Recording
from referee.hearing.segmenter import Segment, Segmenter
from referee.hearing.speakers import voice_encoder, voice_prints
from referee.hearing.speakers.company import Company, halves_alike
from referee.hearing.speakers.identify import LineUp
from referee.hearing.speakers.voice_prints import SCALE, SIZE, Voice

FORMAT = 1  # a saved voice means nothing to another encoder, or to other prints
FEWEST_PIECES = 8  # about 2.5 s of speech; fewer do not show how a voice varies
MOST_PIECES = 48  # about one roll call, so that a second try pushes out the first
KEPT_PIECES = 16  # of a voice learnt in play, before it is worth storing
SAMPLE_PAUSE_S = 0.45  # a sample is cut into utterances as the roll call is
TWO_ANSWERS = re.compile(r"(?:[\w'-]+ ){0,2}[\w'-]+[,.!?]+(?: [\w'-]+){1,3}\W*")  # perhaps

_Number = Annotated[int, msgspec.Meta(ge=-2 * SCALE, le=2 * SCALE)]
_Print = Annotated[list[_Number], msgspec.Meta(min_length=SIZE, max_length=SIZE)]
_Prints = Annotated[list[_Print], msgspec.Meta(min_length=1, max_length=MOST_PIECES)]


class _Header(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]


class _Saved(_Header):
    name: str
    heard: _Prints
    echoed: _Prints
    lower: _Prints
    higher: _Prints


class Voices:
    """The players' voices. `Voices()` keeps them in memory only."""

    def __init__(self) -> None:
        self.company = Company()
        self._voices: dict[str, Voice] = {}
        self._folder: Path | None = None
        self._calling: tuple[str, Voice] | None = None  # the roll call in progress
        self._line_up: LineUp | None = None

    @classmethod
    def remembered(cls, player_names: Iterable[str]) -> "Voices":
        """Those of these players that an earlier night saved. New roll calls are saved too."""
        voices = cls()
        voices._folder = _folder()
        voices.recall(player_names)
        return voices

    @property
    def names(self) -> list[str]:
        """Of those who can be named for sure."""
        return list(self._voices) if self._voices and self.can_learn else []

    @property
    def can_learn(self) -> bool:
        return voice_encoder.ready()

    def recall(self, player_names: Iterable[str]) -> None:
        """Add what an earlier night saved of these players."""
        for name in player_names:
            try:
                if name not in self._voices and (path := self._stored(name)):
                    self._know(name, _load(path))
            except (InputError, OSError) as error:
                print(f"referee: {name} needs a new roll call: {error}", file=sys.stderr)

    def enrol(self, name: str, sound: Samples) -> None:
        """One utterance of a roll call. Once there is enough, it replaces any earlier voice."""
        if not self.can_learn:  # a game in progress never waits for a download
            return
        earlier = self._calling[1] if self._calling and self._calling[0] == name else None
        voice = _extended(earlier, sound)
        if earlier is None:
            self.company.drop(name)
        self.company.learn(name, sound)
        self._calling = (name, voice) if voice else None
        if voice and len(voice.heard) >= FEWEST_PIECES:
            self._know(name, voice)
            if self._folder:
                self.save(name, self._folder / _file_name(name))

    def enrol_from_files(self, samples: Mapping[str, str | Path]) -> None:
        """Each is a sound file, or a .json written by `save`. They serve for this game only."""
        for name, sample in samples.items():
            path = Path(sample)
            self._know(name, _load(path) if path.suffix.lower() == ".json" else _listen_to(path))

    def save(self, name: str, path: Path) -> None:
        _save(name, self._voices[name], path)

    def learn(self, player: str, sound: Samples) -> None:
        """The turn order shows who said this. It serves for tonight, and names no speaker."""
        self.company.learn(player, sound)

    def keep(self) -> list[str]:
        """Store the voices learnt in play as a roll call would, and say whose are now stored.

        A roll call's voice is the better one, and stays. Too little speech is not stored.
        """
        if self._folder is None:
            return []
        for name in self.company.players:
            if name not in self._voices or not self._stored(name):
                voice = _of_enough(reversed(self.company.speech_of(name)))
                if voice and len(voice.heard) >= KEPT_PIECES:
                    _save(name, voice, self._folder / _file_name(name))
        return [name for name in {**self._voices, **self.company.players} if self._stored(name)]

    def rename(self, old: str, new: str) -> None:
        """A stored voice moves too, unless that would replace one stored under the new name."""
        self.company.rename(old, new)
        if self._calling and self._calling[0] == old:
            self._calling = new, self._calling[1]
        if old in self._voices:
            self._know(new, self._voices.pop(old))
        if (path := self._stored(old)) and not self._stored(new):
            _save(new, _load(path), path.with_name(_file_name(new)))
            path.unlink()

    def compare(self, heard: Heard, sound: Samples) -> Heard:
        """Add how the voice sounds beside the others. Each utterance comes once, in order."""
        if heard.overlapped:  # echo control has bent it
            return heard
        study = self.company.study(sound)
        heard = replace(
            heard, rising=study.rising, voice_s=study.sketch.seconds if study.sketch else 0.0
        )
        if study.sketch is None:
            return heard
        if not heard.dip and TWO_ANSWERS.fullmatch(heard.text):
            heard = replace(heard, one_voice=halves_alike(sound))
        earlier = self.company.like_earlier(study.sketch)
        if heard.text:
            self.company.note(heard.span.start, study.sketch)
        players = self.company.like_players(study.sketch)
        return replace(heard, like_earlier=earlier, like_players=players)

    def identify(self, sound: Samples) -> str | None:
        """The speaker, or None unless sure."""
        if not self._voices or (heard := self.company.study(sound).prints) is None:
            return None
        if self._line_up is None:
            self._line_up = LineUp(self._voices)
        return self._line_up.pick(heard)

    def forget(self) -> None:
        """These voices and, if they are remembered ones, every voice on this computer."""
        self._voices, self._calling, self._line_up = {}, None, None
        self.company = Company()
        if self._folder:
            forget_all()

    def _stored(self, name: str) -> Path | None:
        path = self._folder and self._folder / _file_name(name)
        return path if path and path.exists() else None

    def _know(self, name: str, voice: Voice) -> None:
        self._voices[name], self._line_up = voice, None


def forget_all() -> int:
    """Delete every remembered voice, and say how many there were."""
    try:
        saved = list(_folder().glob("*.json"))
        for path in [*saved, *_folder().glob(".*.tmp")]:  # a crash may have left a draft
            path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be deleted ({error.strerror})") from error
    return len(saved)


def _folder() -> Path:
    return files.home() / "voices"


def _file_name(name: str) -> str:
    """Legal on every system. The digest keeps apart names that reduce to the same letters."""
    folded = name.casefold()
    digest = hashlib.sha256(folded.encode(errors="replace")).hexdigest()[:12]
    return f"{re.sub('[^a-z0-9]', '', folded)[:24] or 'player'}-{digest}.json"


def _save(name: str, voice: Voice, path: Path) -> None:
    parts = (part.astype(int).tolist() for part in voice.parts)
    files.write_atomically(path, msgspec.json.encode(_Saved(FORMAT, name, *parts)))


def _load(path: Path) -> Voice:
    text = files.read_text(path)
    try:
        if msgspec.json.decode(text, type=_Header).format > FORMAT:
            raise InputError(f"{path}: saved by a newer version of the referee")
        saved = msgspec.json.decode(text, type=_Saved)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: not a saved voice, or damaged") from error
    if len(saved.heard) < FEWEST_PIECES:
        raise _too_little(path)
    parts = saved.heard, saved.echoed, saved.lower, saved.higher
    return Voice(*(np.array(part, np.float32) for part in parts))


def _listen_to(path: Path) -> Voice:
    voice = _of_enough(utterance.sound for utterance in _utterances(Recording(path)))
    if voice is None or len(voice.heard) < FEWEST_PIECES:
        raise _too_little(path)
    return voice


def _of_enough(sounds: Iterable[Samples]) -> Voice | None:
    voice = None
    for sound in sounds:
        voice = _extended(voice, sound)
        if voice and len(voice.heard) >= MOST_PIECES:
            break
    return voice


def _too_little(path: Path) -> InputError:
    return InputError(f"{path}: too little speech to learn a voice from; give about 15 s")


def _utterances(recording: Recording) -> Iterator[Segment]:
    segmenter = Segmenter()
    segmenter.pause_s = SAMPLE_PAUSE_S
    for block in recording.blocks():
        yield from segmenter.feed(block.sound)
    yield from segmenter.flush()


def _extended(voice: Voice | None, sound: Samples) -> Voice | None:
    more = voice_prints.of_sample(sound)
    if more is None:
        return voice
    both = zip(*(one.parts for one in (voice, more) if one), strict=True)
    heard, echoed, *rivals = map(np.concatenate, both)
    kept = min(1, MOST_PIECES / len(heard))
    return Voice(*(rows[-round(kept * len(rows)) :] for rows in (heard, echoed, *rivals)))
