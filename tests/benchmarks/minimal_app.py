"""The yardstick: the least that a Textual app can be, with one label that a key updates."""

from textual.app import App
from textual.widgets import Label


class Minimal(App):
    presses = 0

    def compose(self):
        yield Label("ready")

    def on_key(self):
        self.presses += 1
        self.query_one(Label).update(f"pressed {self.presses}")


Minimal().run()
