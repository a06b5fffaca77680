"""An app that takes keys, pastes and clicks strictly in the order they came, and survives a fault in any of them."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Any, Protocol, runtime_checkable

from textual import events
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.screen import Screen
from textual.widgets import Input

from referee.common.errors import Cancelled
from referee.language.words import printable
from referee.live.jobs import Job
from screens.terminal.actions import Sense
from screens.terminal.links import Clicked, Link, to_action
from screens.terminal.screen import KeyScreen, apology_for
from screens.terminal.slow_work import JobEnded, SlowWork
from screens.terminal.widgets.cached import DrawingFailed
from screens.terminal.widgets.text_field import TextField

Step = events.Key | events.Paste | Clicked | Callable[[], object]
_LOOK_AGAIN = 0.1  # seconds
_SAME_AS = {"shift+backspace": "backspace"}  # the kitty keyboard protocol tells them apart


@runtime_checkable
class TakesKeys(Protocol):
    def sense_of(self, key: str, printable: bool) -> Sense: ...

    def press(self, key: str) -> None: ...


class OrderedApp(App[None]):
    """Textual queues a key with the focused widget, so keys typed ahead would reach a screen that an earlier key
    has replaced. Here each one's effects are complete before the next is looked at."""

    CLICK_CHAIN_TIME_THRESHOLD = 0.35  # seconds within which two clicks are a double click

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.awaited: Job[Any] | None = None
        self._then: Callable[[], object] = lambda: None
        self._wanted: set[Job[Any]] = set()  # the jobs that the screen last asked for
        self._steps: deque[Step] = deque()
        self._last_link: Link | None = None
        self._mounting: list[Awaitable[object]] = []
        self._slow_work = SlowWork(self, self.redraw)

    def open(self, screen: Screen[None]) -> None:
        self.read_styles(*screen.css_path)
        self._mounting.append(self.push_screen(screen))

    def pop_screen(self) -> AwaitComplete:
        """A worker that outlived its screen would look for widgets that are gone."""
        self.workers.cancel_node(self.screen)
        return super().pop_screen()

    def read_styles(self, *paths: PurePath) -> None:
        """Left to `push_screen`, a new stylesheet would have all the others parsed and applied again."""
        for path in paths:
            if not self.stylesheet.has_source(str(path), ""):
                self.stylesheet.read(path)
                self.stylesheet.parse()

    def redraw(self) -> None:
        """Timers and other clients call it too, and a fault there would end the app."""
        if self.screen_stack and isinstance(top := self.screen, KeyScreen) and top.is_mounted:
            self._wanted = {self.awaited} if self.awaited else set()
            try:
                top.redraw()
            except Exception as error:
                self._apologise(error, f"drawing {type(top).__module__}")
            self._slow_work.cancel_all(but=self._wanted)

    def at_any_time(self, key: str) -> bool:
        """Act on a key that doesn't wait its turn, and say whether it was one."""
        if key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif key == "escape" and self.awaited:
            self._give_up_waiting()
        else:
            return False
        return True

    def diverts(self, step: Step, sense: Sense) -> bool:
        """Sees each key, paste and click before it acts, and says whether it has put it to another use."""
        return False

    # The order

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.app_focus = True
            if not (isinstance(event, events.Key) and self.at_any_time(event.key)):
                self._steps.append(event)
            await self._take_steps()
            return
        if isinstance(event, events.MouseDown | events.MouseUp):
            await self._settle()
        await super().on_event(event)

    async def on_clicked(self, click: Clicked) -> None:
        first, self._last_link = self._last_link, click.link
        if click.is_second and not (click.link == first and first.may_be_doubled):
            return  # it would land on whatever the first has put there
        if not self.awaited:
            self._steps.append(click)
        elif click.link == to_action("escape"):
            self._give_up_waiting()
        await self._take_steps()

    def next_in_line(self, step: Callable[[], object]) -> None:
        self._steps.appendleft(step)
        self.call_later(self._take_steps)

    async def _take_steps(self) -> None:
        while self._steps and not self.awaited and self.screen_stack:
            await self._settle()
            step = self._steps.popleft()
            if isinstance(step, events.Paste | Clicked):
                self.diverts(step, Sense.NONE)
            if isinstance(step, events.Key):
                await self._key(step)
            elif isinstance(step, events.Paste):
                self._safely(partial(self._paste, step.text), "a paste")
            elif not isinstance(step, Clicked):
                self._safely(step, "a next step")
                await asyncio.sleep(0)
            elif step.screen is self.screen and isinstance(step.screen, KeyScreen):
                self._safely(partial(step.screen.click, step.link), f"a click on {step.link}")
            await self._settle()

    async def _key(self, event: events.Key) -> None:
        if same := _SAME_AS.get(event.key):
            event = events.Key(same, None)
        screen = self.screen
        key = event.character if event.is_printable and event.character and event.key != "space" else event.key
        try:
            sense = screen.sense_of(key, event.is_printable) if isinstance(screen, TakesKeys) else Sense.NONE
            if self.diverts(event, sense):
                self.redraw()
                return
        except Exception as error:  # a screen that can't list its keys can still be left
            self._apologise(error, key)
            if key == "escape" and len(self.screen_stack) > 2:
                self.pop_screen()
            return
        if sense.is_for_the_screen and isinstance(screen, TakesKeys):
            self._safely(partial(screen.press, key), key)
        elif not event.is_printable and (active := screen.active_bindings.get(event.key)):
            await self.run_action(active.binding.action, active.node)
        elif isinstance(screen.focused, Input):
            await super().on_event(event)

    def _paste(self, text: str) -> None:
        screen, field = self.screen, self.screen.focused
        if isinstance(screen, KeyScreen) and screen.paste(text):
            return
        if isinstance(field, TextField):
            field.paste(text)
        elif isinstance(field, Input):
            field.insert_text_at_cursor(printable(" ".join(text.splitlines())))

    async def _settle(self) -> None:
        while self._mounting:
            await self._mounting.pop(0)
        if self.screen_stack and isinstance(field := self.screen.focused, Input):
            typed = asyncio.Event()
            field.call_later(typed.set)
            while field.is_running and not typed.is_set():  # one that is closed meanwhile never answers
                with suppress(TimeoutError):
                    await asyncio.wait_for(typed.wait(), _LOOK_AGAIN)

    def _safely(self, step: Callable[[], object], doing: str) -> None:
        try:
            step()
            self.redraw()
        except Exception as error:
            self._apologise(error, doing)

    def on_drawing_failed(self, failure: DrawingFailed) -> None:
        self._apologise(failure.error, "drawing")

    def _apologise(self, error: Exception, doing: str) -> None:
        words = apology_for(error, doing)
        if isinstance(screen := self.screen, KeyScreen):
            screen.apologise(words)

    # Slow work

    def start(self, job: Job[Any]) -> None:
        self._wanted.add(job)
        self._slow_work.start(job)

    def wait_for(self, job: Job[Any], then: Callable[[], object]) -> None:
        self.awaited, self._then = job, then
        self._slow_work.start(job)

    def _give_up_waiting(self) -> None:
        """Keys that were typed ahead were meant for what would have followed."""
        assert self.awaited
        self.awaited.cancel()
        self.awaited = None
        self._steps.clear()
        self.redraw()

    async def on_job_ended(self, ended: JobEnded) -> None:
        """A job that the live game cancelled, because another client moved, is asked for again by what follows it."""
        self._slow_work.ended(ended.job)
        failure = None if isinstance(ended.error, Cancelled) else ended.error
        if ended.job is self.awaited:
            self.awaited = None
            if failure:
                self._apologise(failure, ended.job.doing)
            else:
                self._steps.appendleft(self._then)
        else:
            self.redraw()
        await self._take_steps()

    def on_unmount(self) -> None:
        self._slow_work.cancel_all()
