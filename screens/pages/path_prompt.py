"""Asking for a file's path, with completion."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from referee.language.words import printable
from screens.frame.keys import Act
from screens.frame.text_field import Field

_SHOWN = 8


class PathPrompt(Field):
    def __init__(self) -> None:
        super().__init__("a text file of moves")
        self.reveal(False)
        self.candidates: list[str] = []
        self._doing = ""
        self._then: Callable[[Path], object] = lambda path: None

    @property
    def path(self) -> Path:
        return Path(os.path.expanduser(self.value.strip().strip("\"'")))  # noqa: PTH111 - this one never raises

    def ask(self, doing: str, suggestion: str, then: Callable[[Path], object]) -> None:
        self._doing, self._then = doing, then
        self.reveal(True)
        self.set(suggestion)
        self.screen.set_focus(self)

    def close(self) -> None:
        self.screen.set_focus(None)
        self.reveal(False)
        self.candidates = []

    def acts(self) -> Iterator[Act]:
        yield Act("enter", f"{self._doing} this file", lambda: self._then(self.path))
        yield Act("tab", "complete", self._complete)
        yield Act("escape", "cancel", self.close)

    def _complete(self) -> None:
        typed, path = self.value, self.path
        folder, start = (path, "") if not typed or typed.endswith(os.sep) else (path.parent, path.name)
        with suppress(OSError, ValueError):
            names = sorted(entry.name + (os.sep if entry.is_dir() else "") for entry in folder.iterdir())
            if found := [printable(name) for name in names if name.startswith(start) and name[0] != "."]:
                self.set(typed + os.path.commonprefix(found)[len(start) :])  # noqa: RUF071 - names, by letter
                self.candidates = found[:_SHOWN] if len(found) > 1 else []
