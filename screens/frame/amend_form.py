"""An old entry's own form, filled in, whose preview is what would differ now."""

from typing import Any

from textual.content import Content

from referee.errors import Invalid
from referee.history import SEATED
from referee.language import arguments as arg
from referee.language.reader import bind
from referee.language.words import split
from referee.ruling import head_of, table_after, verbs_at
from referee.table import Table
from screens.frame.fields import TextRow
from screens.frame.form import MoveForm
from screens.frame.ink import MUTED, ink
from screens.frame.play import LONG_HISTORY, PlayScreen


class AmendForm(MoveForm):
    def __init__(self, at: PlayScreen[Any], number: int) -> None:
        """Raises `Invalid` for an entry that has no form: the first two, or one that today's rules read otherwise."""
        if number <= SEATED:
            raise Invalid("The first two entries are amended as text.")
        self._number, self._then = number, table_after(at.desk.entries[number - 2])
        head = head_of(at.desk.entries[number - 1].move, self._then, exact=True)
        seat = None if head.player is None else self._then.seat(head.player)
        scope = arg.Scope(self._then, seat or self._then.rules.engine.actor(self._then), exact=True)
        bound = bind(verbs_at(self._then)[head.verb], head, scope)
        given = {a.key: _entered(a, bound.written[a.key]) for a in bound.form.args if a.key in bound.values}
        super().__init__(at, bound.form, seat, given)
        self._force = "force " if head.force else ""
        self._confirmed = ""
        for key, row in self.rows.items():
            if isinstance(row, TextRow):
                row.prefill = str(given.get(key, ""))

    @property
    def table(self) -> Table[Any]:
        return self._then

    @property
    def caption(self) -> str:
        return f"Amend entry {self._number}: {super().caption}"

    def lines(self) -> list[str]:
        return [f"amend {self._number} {self._force}{super().lines()[0]}"]

    def _unseen(self) -> bool:
        """Ruling again on a long history takes too long to do at every key."""
        return len(self.at.desk.entries) - self._number > LONG_HISTORY and self._confirmed != self.lines()[0]

    def preview(self, width: int) -> list[Content]:
        return [ink("… Enter shows what would change.", MUTED)] if self._unseen() else super().preview(width)

    def submit(self) -> None:
        if self._unseen():
            self._confirmed = self.lines()[0]
        else:
            super().submit()


def _entered(argument: arg.Arg, written: list[str]) -> object:
    """What a form's field would hold, for these recorded words."""
    if argument.input == "flag":
        return not written[0].startswith("-")
    if argument.many and argument.input != "choice":
        return " ".join(written)
    if isinstance(argument, arg.Text):
        return argument.read(split(written[0])[0], arg.Scope(None))[0]
    texts = [split(word)[0].text.removeprefix(getattr(argument, "prefix", "")) for word in written]
    return texts if argument.input == "choice" else texts[0].removesuffix("g" if argument.input == "number" else "")
