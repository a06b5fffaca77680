"""A form for any verb, built from its declaration. It writes a move and previews the verdict."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from referee.errors import Invalid
from referee.language import arguments as arg
from referee.language.verbs import Form, Who
from referee.language.words import Word, quoted
from referee.table import Seat, Table
from referee.verdicts import Answer
from screens.frame.fields import ChoiceRow, Row, TextRow
from screens.frame.ink import MUTED, ink
from screens.frame.keys import Act, KeyScreen
from screens.frame.pane import Pane, retitle
from screens.frame.play import PlayScreen
from screens.frame.verdict import answer_lines, preview_lines


class MoveForm(KeyScreen):
    DEFAULT_CSS = """
    MoveForm { align: left bottom; }
    MoveForm #form { height: auto; max-height: 90%; background: $background; }
    MoveForm Row { height: auto; }
    MoveForm .label { width: 20; height: 1; }
    MoveForm .chips { width: 1fr; height: auto; }
    MoveForm #preview { height: 4; padding: 1 1 0 1; }
    """

    def __init__(self, at: PlayScreen[Any], form: Form, seat: Seat | None, initial: Mapping[str, Any]) -> None:
        super().__init__()
        self.styles.background = "black 40%"
        self.at, self.form, self.initial = at, form, initial
        self.rows: dict[str, Row] = {}
        self._preview = Pane(id="preview")
        self._box = Vertical(id="form", classes="boxed tight")
        self._tried = ""
        self._checked: tuple[str, Answer] | None = None
        args = [argument for argument in form.args if argument.exists_at(self.table) or argument.key in initial]
        self._flags = [argument for argument in args if argument.input == "flag" and argument.optional]
        fields = [argument for argument in args if argument.input != "flag"]
        fields.sort(key=lambda field: (field.input == "choice" and field.key in initial, field.optional))
        if len(fields) > 1 and fields[0].optional and type(fields[0]) is arg.Name:
            fields[:2] = fields[1], fields[0]  # a card's number is wanted more often than its name
        for argument in fields:
            self.rows[argument.key] = self._row_for(argument)
        if self._flags:
            ticked = [flag.form for flag in self._flags if initial.get(flag.key)]
            self._add_choice("_flags", "tick if so", ticked, [flag.form for flag in self._flags], many=True)
        if form.who is not Who.NOBODY:
            table = self.table
            seat = seat or (table.rules.engine.actor(table) if form.who is Who.PLAYER else None)
            chosen = [seat.name] if seat else []
            self._add_choice(
                "_player", "player", chosen, [s.name for s in table.players], required=form.who is Who.PLAYER
            )

    @property
    def table(self) -> Table[Any]:
        """What the move is read against."""
        return self.at.desk.table

    @property
    def caption(self) -> str:
        return self.form.help.rstrip(".")

    def _row_for(self, argument: arg.Arg) -> Row:
        value = self.initial.get(argument.key)
        if argument.input != "choice":
            return TextRow(len(self.rows), argument, "" if value is None else str(value))
        chosen = value if isinstance(value, list) else ([str(value)] if value else [])
        return ChoiceRow(len(self.rows), argument.title, chosen, required=not argument.optional, many=argument.many)

    def _add_choice(self, key: str, title: str, chosen: list[str], options: list[str], **kind: bool) -> None:
        self.rows[key] = ChoiceRow(len(self.rows), title, chosen, **{"required": False} | kind)
        self.rows[key].options = options

    def parts(self) -> ComposeResult:
        with self._box:
            yield from self.rows.values()
            yield self._preview

    def begin(self) -> None:
        for row in self.rows.values():
            row.begin()
        if self.rows:
            self.set_focus(next(iter(self.rows.values())).target)

    @property
    def _current(self) -> Row | None:
        return next((row for row in self.rows.values() if row.target is self.focused), None)

    @property
    def seat(self) -> Seat | None:
        names = self.rows["_player"].entered() if "_player" in self.rows else []
        return next((seat for seat in self.table.players if seat.name in names), None)

    def _refresh_options(self) -> None:
        """An argument's options may depend on those before it, as a trade's do on the partner."""
        table = self.table
        scope = arg.Scope(table, self.seat or table.rules.engine.actor(table))
        for argument in self.form.args:
            if row := self.rows.get(argument.key):
                row.options = []
                with suppress(Invalid):
                    row.options = sorted(argument.suggestions(scope), key=lambda name: name == scope.player.name)
                    if argument.input == "choice" and row.entered() and not argument.many:
                        word = Word(row.entered()[0], quoted=not argument.shaped)
                        scope.values[argument.key] = argument.read(word, scope)[0]

    def words(self, argument: arg.Arg) -> list[str]:
        if argument.key in self.rows:
            return [argument.spell(text) for text in self.rows[argument.key].entered()]
        if argument.input != "flag":
            return []
        if not argument.optional or (argument in self._flags and argument.form in self.rows["_flags"].entered()):
            return [argument.form]
        removed = isinstance(argument, arg.Flag) and argument.removable and self.initial.get(argument.key)
        return [f"-{argument.form}"] if removed else []

    def lines(self) -> list[str]:
        who = [quoted(self.seat.name)] if self.seat else []
        return [" ".join([*who, self.form.verb, *(word for a in self.form.args for word in self.words(a))])]

    def _check(self, line: str) -> Answer:
        if not self._checked or self._checked[0] != line:
            self._checked = line, self.at.desk.game.check(line)
        return self._checked[1]

    def preview(self, width: int) -> list[Content]:
        line = self.lines()[0]
        if line != self._tried and any(row.required and not row.entered() for row in self.rows.values()):
            return [ink("… Only the fields in bold are needed.", MUTED)]
        return (answer_lines if line == self._tried else preview_lines)(self._check(line), width, 3)

    def draw(self) -> None:
        self._refresh_options()
        for row in self.rows.values():
            row.draw(row is self._current, self.width - 2)
        retitle(self._box, self.caption, self._explanation())
        self._preview.show(self.preview(self.width - 4))

    def _explanation(self) -> str:
        """What the field or flag under the cursor means."""
        current = self._current
        if isinstance(current, ChoiceRow) and current is self.rows.get("_flags"):
            return self._flags[current.cursor].hint
        return next((a.hint for a in self.form.args if current and self.rows.get(a.key) is current), "")

    def acts(self) -> Iterator[Act]:
        yield Act("enter", "OK", self.submit)
        for key, step in (("tab", 1), ("down", 1), ("shift+tab", -1), ("up", -1)):
            yield Act(key, "next field" if key == "tab" and len(self.rows) > 1 else "", partial(self._step, step))
        current = self._current
        yield from current.acts() if current else ()
        yield Act("/", "rules", self.open_rules, row=2, while_typing=isinstance(current, TextRow) and current.numeric)
        yield Act("escape", "cancel", self.close, row=2)

    def _step(self, step: int) -> None:
        if rows := list(self.rows.values()):
            self.set_focus(rows[((self._current.index if self._current else 0) + step) % len(rows)].target)

    def follow_link(self, kind: str, value: str) -> None:
        index, _, number = value.partition(":")
        row = list(self.rows.values())[int(index)]
        self.set_focus(row.target)
        if number:
            row.take(int(number))

    def submit(self) -> None:
        """What can't be read stays here to be mended. A refusal goes to the table, which offers the ways out."""
        self._refresh_options()
        lines = self.lines()
        if self._check(lines[0]).verdict == "invalid":
            self._tried = lines[0]
        else:
            self.close()
            self.at.play(*lines)
