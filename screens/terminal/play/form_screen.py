"""A move's form over the table, which previews the verdict as it is filled in."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.content import Content

from referee.live.client import Client
from referee.live.forms.form import NAME, Form
from referee.live.game import MOVED_ON
from referee.live.requests import Request, Selection
from screens.terminal.actions import Action, Sense
from screens.terminal.play.form_editor import PREVIEW_ROWS, FormEditor
from screens.terminal.play.previews import Preview
from screens.terminal.play.verdict_line import answer_lines
from screens.terminal.text import MUTED, WARN, styled, wrapped


class FormScreen(FormEditor):
    def __init__(
        self,
        client: Client,
        form: Form,
        send: Callable[[Request], object],
        selection: Selection | None = None,
        find_card: Callable[[Form, str], object] | None = None,
    ) -> None:
        """`selection` is the offer that opened it. `find_card` takes over if a name is typed before anything else."""
        super().__init__(form)
        self._client, self._send, self._selection, self._find_card = client, send, selection, find_card
        self._opened_at = client.live.revision
        self._preview = Preview(client.live, asks=True)
        self._tried: list[str] = []  # the moves with which Enter was last pressed
        self._outdated = False

    def _moves(self) -> list[str]:
        self.form.follow(self._client.live.table)
        self.text.read()
        return self.form.moves()

    def what_enter_does(self, width: int) -> list[Content]:
        if (moves := self._moves()) != self._tried:
            if self._awaits_a_card and self.form.is_blank:
                return [styled("… Give the numbers, or type letters to find a card by its name.", MUTED)]
            if lacking := self.form.lacking:
                return [styled(f"… {lacking}", MUTED)]
            return self._preview.lines(self.shell, moves, width, PREVIEW_ROWS)
        if self._outdated:
            return wrapped(styled(MOVED_ON, WARN), width) + self._preview.lines(self.shell, moves, width, 1)
        return answer_lines(self._preview.answer(moves), self._client.live.table.ruleset, width, PREVIEW_ROWS)

    def actions(self) -> Iterator[Action]:
        self.text.read()
        if self.current.key == NAME and self.form.known and self.form.entered(NAME):
            likeliest = [choice.label for choice in self.form.choices(NAME)[:1] if choice.label != self.form.text(NAME)]
            if likeliest and self.text.input.cursor_at_end:
                yield Action("right", likeliest[0], partial(self.text.take, 0))
        yield from super().actions()

    # Letters, where a number is wanted, begin the card's name

    @property
    def _awaits_a_card(self) -> bool:
        """Only in the form's first field: in another, a letter may be a unit, as in `800g`."""
        is_first = self.current.key == self.form.first_key and self.current.kind == "number"
        return bool(self.form.known) and is_first and not self.form.entered(NAME)

    def sense_of(self, key: str, printable: bool) -> Sense:
        return Sense.BEGINS_TEXT if self._begins_a_name(key) else super().sense_of(key, printable)

    def press(self, key: str) -> None:
        if not self._begins_a_name(key):
            super().press(key)
        elif self._find_card and (self.form.is_blank or key == ","):
            self.close()
            self._find_card(self.form, self.text.input.value + key)
        else:
            self.go_to(NAME)
            self.text.input.set(key)

    def _begins_a_name(self, key: str) -> bool:
        """Anything does that is no part of a number: a quote too, or the comma of “3,872 Geese”."""
        self.text.read()
        if len(key) != 1 or key.isdigit() or key in "+-−–/" or not self._awaits_a_card:
            return False
        return key.isalpha() or self.form.is_blank or (key == "," and self._holds_only_digits)

    @property
    def _holds_only_digits(self) -> bool:
        """With nothing else entered, they may be the start of a name."""
        typed = [self.form.text(field.key) for field in self.form.fields if field.kind != "choice"]
        return "".join(typed) == self.text.input.value and self.text.input.value.isdigit()

    def submit(self) -> None:
        """What can't be read stays here to be mended. A refusal goes to the table, which offers the ways out."""
        live, moves = self._client.live, self._moves()
        if job := live.job_for(moves):
            self.shell.wait_for(job, self.submit)
            return
        request = Request(self._client.name, tuple(moves), self._opened_at, selection=self._selection)
        self._tried, self._outdated = moves, live.is_outdated(request)
        if self._outdated:
            self._selection = None  # now that the player has been told, Enter means the table as it is
        elif self._preview.answer(moves).verdict != "invalid" or live.question_in(moves):
            self.close()
            self._send(request)
