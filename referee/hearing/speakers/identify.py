"""Pick the speaker out of the enrolled voices, or nobody.

Distances discount the ways in which one voice varies from word to word and room to room, as
measured on the enrolled speech. The nearest player is then nearly always right, if a player spoke
at all. Most of the care goes to that "if": see docs/voices.md.
"""

from collections.abc import Mapping

import numpy as np

from referee.audio import Samples
from referee.hearing.speakers.voice_encoder import times
from referee.hearing.speakers.voice_prints import SIZE, Voice

SHRINKAGE = 0.01  # of the total variance, added in every direction: a roll call is a small sample
SURE = 0.55  # the likeness that about one word in twenty by a stranger reaches
CLEAR_LEAD = 1.2  # the next player's squared distance over the nearest one's
SOMEONE_ELSE = 0.4  # one piece this like another player, and the utterance may be two people


class LineUp:
    def __init__(self, voices: Mapping[str, Voice]) -> None:
        self._names = list(voices)
        own = [np.concatenate([voice.heard, voice.echoed]) for voice in voices.values()]
        rivals = [rows for voice in voices.values() for rows in (voice.lower, voice.higher)]
        means = np.array([rows.mean(axis=0) for rows in own + rivals])  # the players come first
        self._centre = means.mean(axis=0)
        self._whitener = _whitener(np.concatenate([rows - rows.mean(axis=0) for rows in own]))
        self._places = times(means - self._centre, self._whitener)

    def pick(self, prints: Samples) -> str | None:
        """Whose are all these pieces of one utterance?"""
        likeness, distances = self._compare(prints)
        best = int(likeness.mean(axis=0).argmax())
        apart = distances.mean(axis=0)
        sure = (
            likeness[:, best].mean() > SURE
            and (np.delete(apart, best) > CLEAR_LEAD * apart[best]).all()
            and (np.delete(likeness, best, axis=1) < SOMEONE_ELSE).all()
        )
        return self._names[best] if sure else None

    def _compare(self, prints: Samples) -> tuple[Samples, Samples]:
        """The likeness and the squared distance of each piece (row) to each player (column)."""
        players, places = len(self._names), self._places
        points = times(prints - self._centre, self._whitener)
        distances = np.square(points[:, None] - places).sum(axis=2) + 1e-6
        others = np.stack([np.delete(distances, n, axis=1).min(axis=1) for n in range(players)], 1)
        # Being nearer than every rival is not enough: a stranger is nearest to somebody. The
        # piece must also differ from the table's average in the way that this player does.
        bearing = times(_unit(points), _unit(places[:players]))
        return np.log(others / distances[:, :players]) + bearing, distances[:, :players]


def _whitener(deviations: Samples) -> Samples:
    columns = np.ascontiguousarray(deviations.T)
    spread = times(columns, columns).astype(float) / len(deviations)
    spread += np.eye(SIZE) * (SHRINKAGE * np.trace(spread) + 1)
    return np.linalg.inv(np.linalg.cholesky(spread)).astype(np.float32)


def _unit(rows: Samples) -> Samples:
    unit: Samples = rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9)
    return unit
