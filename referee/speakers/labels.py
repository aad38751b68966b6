"""Tonight's voices, from utterances whose player the turn order or a roll call has shown."""

from referee.speakers.embedding import Embedding, mean
from referee.speakers.likeness import log_odds

MOST = 24  # for each player; older ones go, so a voice follows its owner to another seat
DOUBTED = -1.5  # log odds against the player's other utterances, below which a label is wrong


class Labels:
    def __init__(self) -> None:
        self._labelled: dict[str, dict[bytes, Embedding]] = {}
        self.players: dict[str, Embedding] = {}

    def add(self, player: str, one: Embedding) -> None:
        """A second label for the same utterance takes the place of the first."""
        key = one.voice.tobytes()
        changed = [name for name, own in self._labelled.items() if own.pop(key, None)]
        own = self._labelled.setdefault(player, {})
        own[key] = one
        if len(own) > MOST:
            del own[next(iter(own))]
        for name in (*changed, player):
            if trusted := self._trusted(name):
                self.players[name] = mean(trusted)
            else:
                self.drop(name)

    def surely_by(self, player: str) -> list[Embedding]:
        """Only what sounds more like this player than like any other."""
        voices = [self.players[player], *self.players.values()]
        odds = ((one, log_odds(one, voices)) for one in self._trusted(player))
        return [one for one, like in odds if like[0] >= max(like)]

    def rename(self, old: str, new: str) -> None:
        if old in self.players:
            self._labelled[new], self.players[new] = self._labelled.pop(old), self.players.pop(old)

    def drop(self, player: str) -> None:
        self._labelled.pop(player, None)
        self.players.pop(player, None)

    def _trusted(self, player: str) -> list[Embedding]:
        """Cast out the least like the rest, while it is plainly another voice and most remain."""
        own = list(self._labelled[player].values())
        fewest = max(2, len(own) // 2 + 1)
        while len(own) > fewest:
            fits = [log_odds(one, [mean(own[:n] + own[n + 1 :])])[0] for n, one in enumerate(own)]
            if min(fits) > DOUBTED:
                break
            del own[fits.index(min(fits))]
        return own
