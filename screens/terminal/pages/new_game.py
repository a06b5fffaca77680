"""Starting a game: pick it, type the names, go."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from referee.answer import Answer
from referee.common.errors import SaveError
from referee.language.words import bare_or_quoted
from referee.live import opening
from referee.rulesets import RULESETS, Option, Ruleset
from referee.saves import catalog
from screens.terminal.actions import Action
from screens.terminal.links import Link
from screens.terminal.play.verdict_line import answer_lines
from screens.terminal.screen import KeyScreen
from screens.terminal.styles import STYLES
from screens.terminal.text import ACCENT, MUTED, Text, fit, join, row, styled
from screens.terminal.widgets.cached import retitle
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.long_list import LongList
from screens.terminal.widgets.ruleset_line import ruleset_line
from screens.terminal.widgets.text_field import TextField

_ROOM_FOR_NAMES = 44  # cells
_AND = re.compile(r'\s(?:and|&)\s(?=[^"“”„]*(?:["“„][^"“”„]*["“”][^"“”„]*)*$)')  # unless it is in quotes


def _prompt_for(group: Sequence[str]) -> str:
    names = " ".join(map(bare_or_quoted, group))
    whom = names if styled(names).cell_length <= _ROOM_FOR_NAMES else f"the last group of {len(group)}"
    return f"Enter takes {whom}; + adds to them"


class NewGamePage(KeyScreen):
    CSS_PATH = STYLES / "pages.tcss"

    def __init__(self, ruleset: str = "") -> None:
        super().__init__()
        saved = []
        with suppress(SaveError):  # Home has said so
            saved = catalog.saved_games()
        groups = catalog.recent_groups(saved)
        self._groups = [" ".join(map(bare_or_quoted, group)) for group in groups]
        self._last_ruleset = ruleset or next((game.ruleset for game in saved if game.ruleset), None)
        self._header, self._recent, self._verdict = Lines(id="header"), Lines(), Lines(id="verdict")
        self._games = LongList(ruleset_line, id="rulesets", classes="boxed")
        self._names = TextField(_prompt_for(groups[0]) if groups else "type the names, such as: Ann Bob Cy")
        self._who = Vertical(self._names, self._recent, id="who", classes="boxed")
        self._options = Lines(id="options", classes="boxed")
        self._options.can_focus = True
        self._option = 0
        self._ticked = {game.ruleset: dict(game.options) for game in reversed(saved)}  # as each was last played
        self._failed: tuple[list[str], Answer] | None = None

    def parts(self) -> ComposeResult:
        yield from (self._header, self._games, self._who, self._options, self._verdict)

    def begin(self) -> None:
        self._games.fill(list(RULESETS.values()), list(RULESETS).index(self._last_ruleset or next(iter(RULESETS))))
        self.set_focus(self._names)

    @property
    def _ruleset(self) -> Ruleset:
        assert self._games.chosen
        return self._games.chosen

    @property
    def _on(self) -> dict[str, int]:
        return self._ticked.setdefault(self._ruleset.id, {})

    def _option_line(self, index: int, option: Option) -> Text:
        here, on = not self.typing and index == self._option, option.name in self._on
        name = f"{option.name}={self._on.get(option.name, option.usual)}" if option.is_number else option.name
        box = styled(fit(f"[{'x' if on else ' '}] {name}", 21), "bold" if on or here else "")
        return styled(
            row(styled("▸ " if here else "  ", ACCENT), box, styled(option.help, MUTED)), "", Link("option", str(index))
        )

    def draw(self) -> None:
        ruleset = self._ruleset
        self._option = max(0, min(self._option, len(ruleset.options) - 1))
        self._header.show(styled("New game", ACCENT))
        retitle(self._games, "1 Game")
        retitle(
            self._who, "2 Players, clockwise", f'{ruleset.seats[0]} to {ruleset.seats[-1]} names; "Mary Ann" in quotes'
        )
        retitle(self._options, "3 Options, if you want any")
        groups = (styled(group, f"underline {MUTED}", Link("group", str(n))) for n, group in enumerate(self._groups))
        self._recent.show(row(styled(" Recent: ", MUTED), join(groups, "   ")) if self._groups else "")
        lines = [styled(self._option_line(n, option)) for n, option in enumerate(ruleset.options)]
        self._options.show_fitted(lambda width, height: lines[max(0, self._option + 1 - height) :])
        self._verdict.show(answer_lines(self._failure, ruleset.id, self.width - 2, 2) if self._failure else "")

    @property
    def _failure(self) -> Answer | None:
        return self._failed[1] if self._failed and self._failed[0] == self._lines() else None

    def actions(self) -> Iterator[Action]:
        yield Action("enter", "start", self._start)
        if self._failure and self._failure.verdict == "refused":
            yield Action("!", "start anyway", partial(self._start, "force "), while_typing=True)
        if self.typing:
            yield from self._games.actions("game")
            yield Action("tab", "options" if self._ruleset.options else "", partial(self.set_focus, self._options))
        else:
            yield from self._option_actions()
            yield Action("tab", "names", partial(self.set_focus, self._names))
        if self._groups:
            yield Action("ctrl+r", "recent group", self._next_group)
        yield Action("escape", "back", self.close)

    def _option_actions(self) -> Iterator[Action]:
        if not (options := self._ruleset.options):
            return
        yield Action("down", "option", partial(self._step, 1), shown="↑↓")
        yield Action("up", "", partial(self._step, -1))
        yield Action("space", "tick", self._tick)
        if options[self._option].is_number:
            yield Action("right", "number", partial(self._count, 1), shown="←→")
            yield Action("left", "", partial(self._count, -1))

    def open_rules(self, first: Sequence[str] = ()) -> None:
        self.shell.open_rules(self._ruleset.id, (), first)

    def follow_link(self, link: Link) -> None:
        if link.kind == "group":
            self._names.set(self._groups[int(link.value)])
        elif link.kind == "option":
            self._option = int(link.value)
            self._tick()
        else:
            super().follow_link(link)

    def _step(self, step: int) -> None:
        self._option = (self._option + step) % len(self._ruleset.options)

    def _tick(self) -> None:
        option = self._ruleset.options[self._option]
        if self._on.pop(option.name, None) is None:
            self._on[option.name] = 1 if option.usual is None else option.usual

    def _count(self, step: int) -> None:
        option = self._ruleset.options[self._option]
        self._on[option.name] = max(
            option.span[0], min(self._on.get(option.name, option.usual or 0) + step, option.span[-1])
        )

    def _next_group(self) -> None:
        index = self._groups.index(self._names.value) + 1 if self._names.value in self._groups else 0
        self._names.set(self._groups[index % len(self._groups)])

    def _lines(self) -> list[str]:
        chosen = [option for option in self._ruleset.options if option.name in self._on]
        options = [f"{o.name}={self._on[o.name]}" if o.is_number else o.name for o in chosen]
        names = _AND.sub(" ", self._names.value).strip()
        if not names or names[0] in "+,":
            names = f"{next(iter(self._groups), '')} {names[1:]}".strip()
        return [" ".join(["game", self._ruleset.id, *options]), f"players {names}"]

    def _start(self, force: str = "") -> None:
        lines = self._lines()
        if lines[1] == "players ":
            self._failed = lines, Answer("", "invalid", "Type the players' names, with spaces between them.")
            self.set_focus(self._names)
            return
        game, answer = opening.try_start([lines[0], force + lines[1]])
        if answer.ok:
            self.shell.open_table(opening.saved_copy(game))
            return
        self._failed = lines, answer
        if not self._names.value.strip():  # the last group doesn't fit, so it is put there to be edited
            self._names.set(self._groups[0])
        elif answer.verdict == "refused":  # too few, perhaps because Enter was meant to end one name
            self._names.set(f"{self._names.value.rstrip()} ")
