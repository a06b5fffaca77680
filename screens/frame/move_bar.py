"""The move bar: a typed move, with completion, recall and a preview of the verdict."""

import os
from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from referee.game import history_verbs
from referee.language.completion import Completion, complete
from referee.language.words import holds_a_move
from referee.ruling import verbs_at
from referee.verdicts import Answer
from screens.frame.desk import Desk
from screens.frame.ink import ACCENT, MUTED, fit, ink, join
from screens.frame.keys import Act
from screens.frame.pane import Pane
from screens.frame.text_field import Field


class MoveBar(Horizontal):
    def __init__(self, desk: Desk) -> None:
        super().__init__(classes="labelled")
        self.desk = desk
        self.field = Field("a move, such as: next")
        self.failed = ""  # the line that was last played and didn't stand
        self.display = self.field.can_focus = False
        self._recalled = 0
        self._checked: tuple[object, Answer | None] = (None, None)

    def compose(self) -> ComposeResult:
        yield (label := Pane())
        label.show(ink(" : ", ACCENT))
        yield self.field

    def open(self, line: str | None = None) -> None:
        self.display = self.field.can_focus = True
        self._recalled = len(self.desk.typed)
        if line is not None:
            self.field.set(line)
        self.screen.set_focus(self.field)

    def close(self) -> None:
        self.screen.set_focus(None)
        self.display = self.field.can_focus = False
        self.field.set("")

    def played(self, answer: Answer) -> None:
        line = self.field.value
        if self.desk.typed[-1:] != [line]:
            self.desk.typed.append(line)
        self._recalled = len(self.desk.typed)
        self.failed = "" if answer.ok else line
        self.field.set(self.failed)

    def preview(self) -> Answer | None:
        line = self.field.value
        if not self.display or line == self.failed or not holds_a_move(line):
            return None
        asked = (line, self.desk.entries[-1])
        if self._checked[0] != asked:
            self._checked = asked, self.desk.game.check(line)
        return self._checked[1]

    def completion(self) -> Completion:
        table = self.desk.table
        return complete(self.field.value, verbs_at(table) | history_verbs, table, table.rules.engine.actor(table))

    def acts(self) -> Iterator[Act]:
        yield Act("tab", "complete", self.complete)
        yield Act("up", "earlier", partial(self._recall, -1))
        yield Act("down", "", partial(self._recall, 1))
        yield Act("escape", "table", self.close)
        if not self.field.value:
            yield Act(":", "", lambda: None, while_typing=True)  # out of habit, when it is open already

    def complete(self, word: str = "") -> None:
        stem, words, _ = self.completion()
        if words:
            shared = os.path.commonprefix(words)  # noqa: RUF071 - these are words, not paths
            if not word and len(words) > 1 and len(stem + shared) > len(self.field.value):
                self.field.set(stem + shared)
                return
            word = word or words[0]
            self.field.set(stem + word + (" " if word[-1] not in "=+" else ""))

    def _recall(self, step: int) -> None:
        typed = [*self.desk.typed, ""]
        self._recalled = max(0, min(self._recalled + step, len(typed) - 1))
        self.field.set(typed[self._recalled])

    def suggestions(self, width: int) -> Content:
        _, words, forms = self.completion()
        if forms and (not words or self.field.value.endswith(" ")) and len(words) not in range(1, 7):
            return fit(ink("  or  ".join(form.usage for form in forms), MUTED), width)
        offered = (ink(word, MUTED if n else "bold", f"complete:{word}") for n, word in enumerate(words[:24]))
        return fit(join(offered, "  "), width)
