"""The app: it wires the screens together, and hands them keys strictly in the order typed."""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from textual import events
from textual.app import App
from textual.widgets import Input

from referee.faults import report_fault
from referee.game import Game
from referee.saves.saved_game import SavedGame
from screens import themes
from screens.frame.desk import Desk
from screens.frame.keys import KeyScreen
from screens.frame.pane import Pressed


class RefereeApp(App[None]):
    TITLE = "Table Referee"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, game: Game | None = None, *, damaged: tuple[Path, str] | None = None) -> None:
        self._dark = themes.prefers_dark()
        self._ruleset = game.table.ruleset if game and game.table else ""
        super().__init__()
        self.game = game
        self._damaged = damaged
        self._mounting: list[Awaitable[object]] = []
        self._fault = ""
        self.when_running: Callable[[Callable[[], object]], None] = lambda stop: None  # gets a way to stop the app
        self._paint()

    def on_mount(self) -> None:
        if self.game:
            self.sit_down(self.game)
        else:
            self.go_home()

    def on_ready(self) -> None:
        self.when_running(partial(asyncio.get_running_loop().call_soon_threadsafe, self.exit))
        gc.freeze()
        gc.enable()

    def open(self, screen: KeyScreen) -> None:
        self._mounting.append(self.push_screen(screen))

    def table_screen(self, desk: Desk) -> KeyScreen:
        screen: KeyScreen = import_module(f"screens.{desk.table.rules.package}.table").Screen(desk)
        return screen

    def sit_down(self, game: Game) -> None:
        self._leave(game)
        self.open(self.table_screen(Desk(game)))

    def go_home(self) -> None:
        from screens.pages.home import HomeScreen

        self._leave(None)
        self.open(HomeScreen(self._damaged))
        self._damaged = None

    def _leave(self, next_game: Game | None) -> None:
        if self.game and self.game is not next_game:
            self.game.close()
        self.game = next_game
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self._ruleset = next_game.table.ruleset if next_game and next_game.table else ""
        self._paint()

    def switch_theme(self) -> None:
        self._dark = not self._dark
        themes.remember(self._dark)
        self._paint()

    def _paint(self) -> None:
        theme = themes.theme_for(self._ruleset, self._dark)
        self.register_theme(theme)
        self.theme = theme.name

    async def on_event(self, event: events.Event) -> None:
        """Textual queues a key with the focused widget, so keys typed ahead would reach a screen that an earlier key
        has replaced. Here each key's effects are complete before the next one is looked at."""
        screen = self.screen if self.screen_stack else None
        if not isinstance(event, events.Key) or event.is_forwarded or not isinstance(screen, KeyScreen):
            await super().on_event(event)
            return
        await self._catch_up()
        key = event.character if event.is_printable and event.character and event.key != "space" else event.key
        self.app_focus = True
        if key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif screen.takes(key, typing=event.is_printable):
            await self.press(key)
        elif not event.is_printable and (active := screen.active_bindings.get(event.key)):
            await self.run_action(active.binding.action, active.node)
        elif isinstance(screen.focused, Input):
            await super().on_event(event)

    async def on_pressed(self, message: Pressed) -> None:
        await self.press(*message.keys)

    async def press(self, *keys: str) -> None:
        """Do what these keys do. A click on something comes here too."""
        for key in keys:
            screen = self.screen
            if isinstance(screen, KeyScreen):
                try:
                    screen.press(key)
                except Exception as error:
                    screen.apologise(f"That didn't work, through a fault of ours. {report_fault(error, key)}")
            await self._catch_up()

    async def _catch_up(self) -> None:
        while self._mounting:
            await self._mounting.pop(0)
        if isinstance(field := self.screen.focused, Input):
            typed = asyncio.Event()
            if field.call_later(typed.set):
                await typed.wait()

    def _handle_exception(self, error: Exception) -> None:
        """Textual has no public hook for this. It closes the app; we replace its traceback with a sentence."""
        self._fault = self._fault or report_fault(error, type(error).__name__)
        super()._handle_exception(error)
        self._exit_renderables.clear()

    def put_away(self) -> str:
        """After the terminal is restored: close the game, and return what the player should read."""
        said = [f"Table Referee had to stop, through a fault of its own. {self._fault}"] if self._fault else []
        if isinstance(game := self.game, SavedGame):
            game.close()
            if game.problem:
                said += [f"{game.problem} Keep these moves; `referee run --save` reads them back.", game.transcript()]
            else:
                said.append(f"The game is saved. Go on with: referee resume {game.id}")
        return "\n".join(said)
