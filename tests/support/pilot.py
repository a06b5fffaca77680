"""Driving the app as a player would: by keys, and by clicking on what is on screen."""

import asyncio
from functools import wraps

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from screens.app import RefereeApp


def in_a_loop(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def keys_of(script):
    """`f =12 enter`: key names, and after `=` text to type, with `_` for a space."""
    for word in script.split():
        yield from (["space" if c == "_" else c for c in word[1:]] if word[0] == "=" and word != "=" else [word])


class Player:
    def __init__(self, game=None, size=(80, 24)):
        self.app = RefereeApp(game)
        self._running = self.app.run_test(size=size)
        self.pressed = 0

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await self.pilot.pause()
        return self

    async def __aexit__(self, *error):
        await self._running.__aexit__(*error)
        self.farewell = self.app.put_away()

    @property
    def game(self):
        return self.app.game

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        """The screen as one line, so that wrapping doesn't hide a sentence."""
        return " ".join(" ".join(self.lines).replace("│", " ").split())

    async def press(self, script):
        """Returns how many keys that took. They are sent at once, as if typed ahead."""
        keys = list(keys_of(script))
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))
        await self.settle()
        self.pressed += len(keys)
        return len(keys)

    async def settle(self):
        done = asyncio.Event()
        if self.app.call_later(done.set):
            await asyncio.wait_for(done.wait(), 60)
        await self.pilot.pause()
        await self.pilot.pause()

    async def click(self, words, skip=0, last=False):
        """Click on text, `skip` cells into it."""
        found = [(y, line) for y, line in enumerate(self.lines) if words in line]
        assert found, f"{words!r} is not on screen:\n" + "\n".join(self.lines)
        y, line = found[-1 if last else 0]
        await self.click_at(cell_len(line[: line.index(words)]) + skip, y)

    async def click_at(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self.settle()
