"""Starting a game: pick it, type the names, go."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from referee.game import Game
from referee.language.words import bare_or_quoted
from referee.rulesets import RULESETS, Option, Ruleset
from referee.saves.saved_game import SavedGame
from referee.saves.shelf import Listing, recent_groups
from referee.verdicts import Answer
from screens.frame.chooser import Chooser
from screens.frame.ink import ACCENT, MUTED, Ink, fit, ink, join, row
from screens.frame.keys import Act, KeyScreen
from screens.frame.pane import Pane, retitle
from screens.frame.text_field import Field
from screens.frame.verdict import answer_lines
from screens.pages.rules import RulesScreen

_USUAL_NUMBER = 25


def _ruleset_line(ruleset: Ruleset, width: int) -> Ink:
    title = ruleset.title if width > 90 else ruleset.title.partition(":")[0]
    return row(fit(title, 36 if width > 90 else 29), " ", ink(ruleset.blurb, f"not bold {MUTED}"))


class NewGameScreen(KeyScreen):
    DEFAULT_CSS = """
    NewGameScreen #games { height: 7; }
    NewGameScreen #who { height: 4; }
    NewGameScreen #options { height: 1fr; }
    """

    def __init__(self, saved: list[Listing]) -> None:
        super().__init__()
        self._groups = [" ".join(map(bare_or_quoted, group)) for group in recent_groups(saved)]
        self._last_ruleset = next((game.ruleset for game in saved if game.ruleset), None)
        self._header, self._recent, self._verdict = Pane(id="header"), Pane(), Pane(id="verdict")
        self._games = Chooser(_ruleset_line, id="games", classes="boxed")
        self._names = Field(
            f"Enter takes the last group: {self._groups[0]}" if self._groups else "type the names, such as: Ann Bob Cy"
        )
        self._who = Vertical(self._names, self._recent, id="who", classes="boxed")
        self._options = Pane(id="options", classes="boxed")
        self._options.can_focus = True
        self._option = 0
        self._on: dict[str, int] = {}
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

    def _option_line(self, index: int, option: Option) -> Ink:
        here, on = not self.typing and index == self._option, option.name in self._on
        name = f"{option.name}={self._on.get(option.name, _USUAL_NUMBER)}" if option.takes_number else option.name
        box = ink(fit(f"[{'x' if on else ' '}] {name}", 21), "bold" if on or here else "")
        return ink(row(ink("▸ " if here else "  ", ACCENT), box, ink(option.help, MUTED)), "", f"option:{index}")

    def draw(self) -> None:
        ruleset = self._ruleset
        self._option = min(self._option, len(ruleset.options) - 1)
        self._header.show(ink("New game", ACCENT))
        retitle(self._games, "1 Game")
        retitle(
            self._who, "2 Players, clockwise", f'{ruleset.seats[0]} to {ruleset.seats[-1]} names; "Mary Ann" in quotes'
        )
        retitle(self._options, "3 Options, if you want any")
        groups = (ink(group, f"underline {MUTED}", f"group:{n}") for n, group in enumerate(self._groups))
        self._recent.show(row(ink(" Recent: ", MUTED), join(groups, "   ")) if self._groups else "")
        self._options.show([ink(self._option_line(n, option)) for n, option in enumerate(ruleset.options)])
        self._verdict.show(answer_lines(self._failure, self.width - 2, 2) if self._failure else "")

    @property
    def _failure(self) -> Answer | None:
        return self._failed[1] if self._failed and self._failed[0] == self._lines() else None

    def acts(self) -> Iterator[Act]:
        yield Act("enter", "start", self._start)
        if self._failure and self._failure.verdict == "refused":
            yield Act("!", "start anyway", partial(self._start, "force "), while_typing=True)
        if self.typing:
            yield from self._games.acts("game")
            yield Act("tab", "options", partial(self.set_focus, self._options))
        else:
            yield Act("down", "option", partial(self._step, 1), shown="↑↓")
            yield Act("up", "", partial(self._step, -1))
            yield Act("space", "tick", self._tick)
            if self._ruleset.options[self._option].takes_number:
                yield Act("right", "number", partial(self._count, 1), shown="←→")
                yield Act("left", "", partial(self._count, -1))
            yield Act("tab", "names", partial(self.set_focus, self._names))
        if self._groups:
            yield Act("ctrl+r", "recent group", self._next_group)
        yield Act("escape", "back", self.close)

    def open_rules(self, first: Sequence[str] = ()) -> None:
        self.referee.open(RulesScreen(self._ruleset.id, (), first))

    def follow_link(self, kind: str, value: str) -> None:
        if kind == "group":
            self._names.set(self._groups[int(value)])
        else:
            self._option = int(value)
            self._tick()

    def _step(self, step: int) -> None:
        self._option = (self._option + step) % len(self._ruleset.options)

    def _tick(self) -> None:
        name = self._ruleset.options[self._option].name
        if self._on.pop(name, None) is None:
            self._on[name] = _USUAL_NUMBER

    def _count(self, step: int) -> None:
        name = self._ruleset.options[self._option].name
        self._on[name] = max(1, self._on.get(name, _USUAL_NUMBER) + step)

    def _next_group(self) -> None:
        index = self._groups.index(self._names.value) + 1 if self._names.value in self._groups else 0
        self._names.set(self._groups[index % len(self._groups)])

    def _lines(self) -> list[str]:
        chosen = [option for option in self._ruleset.options if option.name in self._on]
        options = [f"{o.name}={self._on[o.name]}" if o.takes_number else o.name for o in chosen]
        names = self._names.value.strip() or next(iter(self._groups), "")
        return [" ".join(["game", self._ruleset.id, *options]), f"players {names}"]

    def _start(self, force: str = "") -> None:
        game, lines = Game(), self._lines()
        if lines[1] == "players ":
            self._failed = lines, Answer("", "invalid", "Type the players' names, with spaces between them.")
            self.set_focus(self._names)
        elif (answer := game.play_all([lines[0], force + lines[1]])).ok:
            self.referee.sit_down(SavedGame().adopt(game))
        else:
            self._failed = lines, answer
