"""Home: resume, start, look around, and keep the saved games in order."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from referee.common.errors import Damaged, RefereeError
from referee.common.prose import count
from referee.language.words import printable
from referee.live import opening
from referee.live.group_record import tallies
from referee.live.jobs import Job
from referee.rulesets import RULESETS, Ruleset
from referee.saves import catalog
from referee.saves.catalog import Listing
from screens.terminal.actions import Action, Listed, Sense
from screens.terminal.links import to_action
from screens.terminal.screen import KeyScreen
from screens.terminal.styles import STYLES
from screens.terminal.text import (
    ACCENT,
    BAD,
    GOOD,
    MUTED,
    WARN,
    Text,
    fit,
    hanging,
    join,
    key_hint,
    row,
    short_name,
    styled,
)
from screens.terminal.widgets.cached import retitle
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.long_list import LongList
from screens.terminal.widgets.path_prompt import PathPrompt
from screens.terminal.widgets.ruleset_line import ruleset_line

_LOGO = (
    "╺┳╸┏━┓┏┓ ╻  ┏━╸   ┏━┓┏━╸┏━╸┏━╸┏━┓┏━╸┏━╸",
    " ┃ ┣━┫┣┻┓┃  ┣╸    ┣┳┛┣╸ ┣╸ ┣╸ ┣┳┛┣╸ ┣╸ ",
    " ╹ ╹ ╹┗━┛┗━╸┗━╸   ╹┗╸┗━╸╹  ┗━╸╹┗╸┗━╸┗━╸",
)
_FRAME = 2  # rows
_STAGE = 17  # cells
_DONE, _FAILED, _NOTE = styled("✓ ", GOOD), styled("✗ ", BAD), styled("! ", WARN)


def _line(game: Listing, width: int) -> Text:
    if game.problem:
        deleted = " (deleted)" if game.is_deleted else ""
        return row(_FAILED, styled(f"{printable(game.path.name)} can't be read{deleted}", MUTED))
    when = time.strftime("%d %b %H:%M", time.localtime(game.time))
    stage = fit(styled(f"★ {game.stage}", WARN) if game.winners else styled(game.stage, MUTED), _STAGE)
    title = 28 if width > 90 else 19
    line = row(fit(game.title.partition(":")[0], title), " ", fit(", ".join(game.players), width - title - _STAGE - 15))
    if game.is_deleted:
        return row(styled(line, f"strike {MUTED}"), styled(f" {'deleted':<{_STAGE}}", WARN), styled(f" {when}", MUTED))
    return row(line, " ", stage, styled(f" {when}", MUTED))


def _to_start(width: int, height: int) -> list[Content]:
    numbered = enumerate(RULESETS.values(), 1)
    return [key_hint(str(n), ruleset_line(ruleset, width - 2), to_action(str(n))) for n, ruleset in numbered]


class HomePage(KeyScreen):
    CSS_PATH = STYLES / "pages.tcss"

    def __init__(self, damaged: tuple[Path, str] | None = None, notice: str = "") -> None:
        super().__init__()
        self._damaged = damaged
        self._logo, self._said = Lines(id="logo"), Lines(id="verdict")
        self._games = LongList(_line, id="saved", classes="boxed")
        self._rulesets = Lines(id="to-start", classes="boxed")
        self._path = PathPrompt("a text file of moves")
        self._listings: list[Listing] = []
        self._in_trash = False
        self._last_file = ""
        self._deleted: list[Listing] = []  # on this visit, for undo
        self._message: tuple[Content, str] = (_NOTE, printable(notice))

    def parts(self) -> ComposeResult:
        yield Vertical(self._logo, self._games, self._rulesets, id="page")
        yield from (self._said, self._path)

    def begin(self) -> None:
        try:
            self._relist()
        except RefereeError as error:
            self._message = _FAILED, printable(str(error))
        if self._damaged:
            self._offer_rescue(*self._damaged)

    def _relist(self) -> None:
        self._listings = catalog.deleted_games() if self._in_trash else catalog.saved_games()
        self._games.empty = "None." if self._in_trash else "None yet. A game is saved as you play."
        self._games.fill(self._listings, 0)
        self._games.styles.max_height = max(1, len(self._listings)) + _FRAME

    def _attempt(self, step: Callable[..., object], *arguments: object) -> None:
        self._message = _DONE, ""
        try:
            step(*arguments)
        except RefereeError as error:
            self._message = _FAILED, printable(str(error))

    def draw(self) -> None:
        ways = [("n", "New game"), ("e", "Look around an example")]
        if (game := self._games.chosen) and not game.is_deleted:
            ways.insert(0, ("enter", "Resume"))
        hints = join((key_hint(key, label, to_action(key)) for key, label in ways), "      ")
        motto = styled("It keeps the counts, rules on the moves, and cites the rule.", MUTED)
        self._logo.show([*(styled(line, ACCENT) for line in _LOGO), motto, Content(), styled(hints, "bold")])
        listed = sum(listing.is_deleted == self._in_trash for listing in self._listings)
        retitle(
            self._games, "Deleted games" if self._in_trash else "Saved games", count(listed, "game") if listed else ""
        )
        retitle(self._rulesets, "Start a game", self._leaders())
        self._rulesets.show_fitted(_to_start)
        sign, words = (_DONE, "  ".join(self._path.candidates)) if self._path.candidates else self._message
        if not words and game and game.problem:
            sign, words = _FAILED, game.problem
        self._said.show(hanging(sign, words, self.width - 2) if words else "")

    def _leaders(self) -> Text:
        winners = [tally for tally in tallies(self._listings) if tally.won.total() and not self._in_trash]
        wins = [f"{short_name(tally.name, 12)} {tally.won.total()}" for tally in winners[:4]]
        return styled(f"★ Wins: {' · '.join(wins)}", "", to_action("w")) if wins else ""

    def actions(self) -> Iterator[Action]:
        if self.typing:
            yield from self._path.actions()
            return
        if game := self._games.chosen:
            yield from self._actions_on(game)
        if self._deleted:
            yield Action(
                "u", "undo delete", partial(self._attempt, self._restore, self._deleted[-1]), sense=Sense.LASTING
            )
        switch = partial(self._attempt, self._switch_lists)
        if self._in_trash:
            yield Action("escape", "saved games", switch)
        yield Action("t", "" if self._in_trash else "deleted games", switch, help="they can be brought back")
        record = partial(self._attempt, self.shell.open_page, "record")
        yield Action("w", "wins", record, help="the group's record, by player and game")
        always = Listed.ALWAYS
        yield Action("n", "new game", partial(self.shell.open_page, "new_game"), always)
        for number, ruleset in enumerate(RULESETS, 1):
            yield Action(str(number), "", partial(self.shell.open_page, "new_game", ruleset))
        yield Action("e", "example", partial(self._which_game, self._example), always, help="a game to try things in")
        yield Action("o", "open a file", self._ask_open, always, help="play a transcript into a new game")
        yield Action("B", "card box", self._open_box, always, help="find, correct, import and export your cards")
        yield Action("/", "rules", partial(self._which_game, self._rules), always, help="read or search a rulebook")
        yield Action("escape", "", lambda: None)
        yield from super().actions()
        yield Action("q", "quit", self.app.exit, always)

    def _actions_on(self, game: Listing) -> Iterator[Action]:
        """A game that is deleted stays under the cursor, so a `d` that is held down deletes only that one."""
        if game.is_deleted:
            yield Action("enter", "bring it back", partial(self._attempt, self._restore, game))
            yield from self._games.actions()
            return
        resume = partial(self._attempt, self._resume, game.path)
        yield Action("enter", "resume", resume, help="go on with the chosen game")
        yield Action("r", "", resume)
        yield from self._games.actions()
        yield Action("x", "export", partial(self._ask_export, game), help="write its moves to a file")
        yield Action(
            "d",
            "delete",
            partial(self._attempt, self._delete, game),
            help="it can be brought back",
            sense=Sense.LASTING,
        )

    def _which_game(self, then: Callable[[Ruleset], None]) -> None:
        self.ask(
            "Which game?",
            [Action("", ruleset.title, partial(then, ruleset)) for ruleset in RULESETS.values()],
            holds=True,
        )

    def _open_box(self) -> None:
        boxes = {ruleset.package.replace("_", " ").title(): ruleset for ruleset in RULESETS.values() if ruleset.has_box}
        answers = [Action("", title, partial(self.shell.open_page, "box", own.id)) for title, own in boxes.items()]
        self.ask("Which box?", answers, holds=True)

    def _rules(self, ruleset: Ruleset) -> None:
        self.shell.open_rules(ruleset.id, (), ())

    def _example(self, ruleset: Ruleset) -> None:
        self.shell.open_table(opening.example(ruleset))

    def _resume(self, path: Path) -> None:
        try:
            self.shell.open_table(opening.resume(path))
        except Damaged as error:
            self._offer_rescue(path, str(error))

    def _offer_rescue(self, path: Path, why: str) -> None:
        self._message = _FAILED, printable(why)
        rescue = partial(self._attempt, lambda: self.shell.open_table(opening.rescue(path)))
        self.ask("The file is left as it is.", [Action("enter", "open what can be read as a new game", rescue)])

    def _ask_export(self, game: Listing) -> None:
        name = f"{game.ruleset or 'game'}-{time.strftime('%Y-%m-%d', time.localtime(game.time))}.txt"
        self._path.ask("export to", name, partial(self._attempt, self._export, game))

    def _export(self, game: Listing, path: Path) -> None:
        self._last_file = str(catalog.export(game.path, path))
        self._path.close()
        self._message = _DONE, printable(f"Its moves are in {self._last_file}.")

    def _switch_lists(self) -> None:
        self._in_trash = not self._in_trash
        self._relist()

    def _delete(self, game: Listing) -> None:
        self._deleted.append(self._moved(game, catalog.delete(game.path)))
        self._message = _DONE, f"Deleted {game.title}: {', '.join(game.players) or 'no players'}. Press u to undo."

    def _restore(self, game: Listing) -> None:
        self._moved(game, catalog.restore(game.path))
        self._deleted = [other for other in self._deleted if other.path != game.path]
        self._message = _DONE, "The game is back."

    def _moved(self, game: Listing, path: Path) -> Listing:
        moved = replace(game, path=path)
        self._listings = [moved if listing.path == game.path else listing for listing in self._listings]
        self._games.fill(self._listings)
        return moved

    def _ask_open(self) -> None:
        self._path.ask("open", self._last_file, self._open)

    def _open(self, path: Path) -> None:
        job = Job("Ruling on the file", partial(opening.open_transcript, path))

        def open_table() -> None:
            assert job.result
            self.shell.open_table(job.result)

        self.shell.wait_for(job, open_table)
