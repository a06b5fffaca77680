"""The move bar: a typed move, with completion and recall."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from referee.answer import Answer
from referee.common.prose import count
from referee.engine.judge import history_verbs
from referee.engine.one_move import verbs_at
from referee.language.completion import Completion, complete, shared_start
from referee.language.words import holds_a_move
from referee.live.client import Client
from referee.live.plain_words import as_a_move
from screens.terminal.actions import Action
from screens.terminal.links import Link
from screens.terminal.text import ACCENT, MUTED, WARN, fit, join, styled
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.text_field import TextField

_FEW_WORDS = 6  # completions that say more than the verb's usage would


class MoveBar(Horizontal):
    def __init__(self, client: Client) -> None:
        super().__init__(classes="labelled")
        self.field = TextField("a move, such as “next”, or what happened in a few words")
        self.failed = ""  # the line that was last played and didn't stand
        self.following: list[str] = []  # the rest of what was pasted
        self.display = self.field.can_focus = False
        self._client = client
        self._recalled = 0
        self._read: tuple[object, str] = (None, "")

    @property
    def line(self) -> str:
        return self.field.value

    @property
    def move(self) -> str:
        asked = (self.line, self._client.live.revision)
        if self._read[0] != asked:
            self._read = asked, as_a_move(self._client.live, self.line)
        return self._read[1]

    @property
    def wants_preview(self) -> bool:
        return self.display and self.line != self.failed and holds_a_move(self.line)

    def compose(self) -> ComposeResult:
        yield (label := Lines())
        label.show(styled(" : ", ACCENT))
        yield self.field

    def open(self, line: str | None = None) -> None:
        self.display = self.field.can_focus = True
        self._recalled = len(self._client.typed)
        if line is not None:
            self.field.set(line)
        self.screen.set_focus(self.field)

    def close(self) -> None:
        self.screen.set_focus(None)
        self.display = self.field.can_focus = False
        self.following = []
        self.field.set("")

    def paste(self, text: str) -> None:
        first, *rest = text.splitlines() or [""]
        self.field.paste(first)
        self.following = [line for line in rest if holds_a_move(line)] + self.following
        if not holds_a_move(self.line) and self.following:
            self.go_on()

    def played(self, answer: Answer) -> None:
        """A line that didn't stand stays to be mended, and those after it wait."""
        typed = self._client.typed
        if typed[-1:] != [self.line]:
            typed.append(self.line)
        self._recalled = len(typed)
        self.failed = "" if answer.ok else self.line
        if answer.ok:
            self.go_on()

    def go_on(self) -> None:
        self.field.set("")
        if self.following:
            self.field.paste(self.following.pop(0))

    def completion(self) -> Completion:
        table = self._client.live.table
        return complete(self.line, verbs_at(table) | history_verbs, table)

    def actions(self) -> Iterator[Action]:
        yield Action("tab", "complete", self.complete)
        yield Action("up", "earlier", partial(self._recall, -1))
        yield Action("down", "", partial(self._recall, 1))
        yield Action("escape", "drop them all" if self.following else "table", self.close)
        if not self.line:
            yield Action(":", "", lambda: None, while_typing=True)  # out of habit, when it is open already

    def complete(self, word: str = "") -> None:
        stem, words, _ = self.completion()
        if not words:
            return
        shared = stem + shared_start(words)
        if not word and len(words) > 1 and len(shared) > len(self.line):
            self.field.set(shared)
        else:
            word = word or words[0]
            self.field.set(stem + word if word[-1] in "=+" else f"{stem}{word} ")

    def _recall(self, step: int) -> None:
        typed = [*self._client.typed, ""]
        self._recalled = max(0, min(self._recalled + step, len(typed) - 1))
        self.field.set(typed[self._recalled])

    def suggestions(self, width: int) -> Content:
        if self.following:
            return styled(f"… and {count(len(self.following), 'more line')}. Enter plays them all, in order.", WARN)
        if self.move.replace('"', "").split() != self.line.replace('"', "").split():
            return fit(styled(f"read as: {self.move}", MUTED), width)
        _, words, signatures = self.completion()
        if signatures and (not words or (self.line.endswith(" ") and len(words) > _FEW_WORDS)):
            return fit(styled("  or  ".join(signature.short_usage for signature in signatures), MUTED), width)
        offered = (styled(word, MUTED if n else "bold", Link("complete", word)) for n, word in enumerate(words[:24]))
        return fit(join(offered, "  "), width)
