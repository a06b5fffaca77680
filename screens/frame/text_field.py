"""A one-line text field."""

from textual.widgets import Input

from referee import limits


class Field(Input):
    """It doesn't blink, so an idle app uses no CPU."""

    def __init__(self, placeholder: str = "", *, restrict: str | None = None) -> None:
        longest = 2 * limits.MOVE_LENGTH
        super().__init__("", placeholder, restrict=restrict, max_length=longest, select_on_focus=False, compact=True)
        self.cursor_blink = False

    def set(self, value: str) -> None:
        self.value, self.cursor_position = value, len(value)
