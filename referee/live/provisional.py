"""Changes that may yet turn out not to have been meant, such as those of a word that was taken for keys."""

from referee.live.game import LiveGame
from referee.live.requests import Change, Request


class Provisional:
    """It notes every change to a live game from now on, until it is closed."""

    def __init__(self, live: LiveGame, client: str) -> None:
        self._live, self._client = live, client
        self._changes: list[Change] = []
        self.close = live.subscribe(self._note)

    @property
    def mark(self) -> int:
        return len(self._changes)

    def _note(self, change: Change) -> None:
        if change.moves:
            self._changes.append(change)

    def retract_since(self, mark: int) -> bool:
        """The client's own changes go, and what others entered meanwhile is entered again. If that wouldn't stand
        without them, nothing is done."""
        own = [index for index, change in enumerate(self._changes) if index >= mark and change.client == self._client]
        if not own:
            return True
        later = self._changes[own[0] :]
        others = [Request(c.client, c.moves, 0, tap=c.tap) for c in later if c.client != self._client]
        return self._live.retract(self._client, len(later), others)
