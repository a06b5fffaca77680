"""Home: resume, start, look around, and keep the saved games in order."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical

from referee import transcript
from referee.errors import Damaged, RefereeError
from referee.language.words import printable
from referee.prose import count
from referee.rulesets import RULESETS, Ruleset
from referee.saves import shelf
from referee.saves.saved_game import SavedGame
from screens.frame.chooser import Chooser
from screens.frame.ink import ACCENT, BAD, GOOD, MUTED, Ink, fit, hanging, ink, join, key_hint, row
from screens.frame.keys import Act, KeyScreen, numbered
from screens.frame.pane import Pane, retitle
from screens.pages.path_prompt import PathPrompt

_LOGO = (
    "╺┳╸┏━┓┏┓ ╻  ┏━╸   ┏━┓┏━╸┏━╸┏━╸┏━┓┏━╸┏━╸",
    " ┃ ┣━┫┣┻┓┃  ┣╸    ┣┳┛┣╸ ┣╸ ┣╸ ┣┳┛┣╸ ┣╸ ",
    " ╹ ╹ ╹┗━┛┗━╸┗━╸   ╹┗╸┗━╸╹  ┗━╸╹┗╸┗━╸┗━╸",
)


def _line(game: shelf.Listing, width: int) -> Ink:
    if game.problem:
        return row(ink("✗ ", BAD), ink(f"{printable(game.path.name)} can't be read", MUTED))
    when = time.strftime("%d %b %H:%M", time.localtime(game.time))
    stage = "over" if game.over else f"round {game.round}"
    title = fit(game.title.partition(":")[0], 28)
    return row(title, " ", fit(", ".join(game.players), width - 52), ink(f" {stage:<9} {when}", MUTED))


class HomeScreen(KeyScreen):
    DEFAULT_CSS = """
    HomeScreen #page { height: 1fr; align-horizontal: center; }
    HomeScreen #page > * { width: 100%; max-width: 110; }
    HomeScreen #logo { height: 8; padding-top: 1; text-align: center; }
    HomeScreen Chooser { height: 1fr; }
    """

    def __init__(self, damaged: tuple[Path, str] | None = None) -> None:
        super().__init__()
        self._damaged = damaged
        self._logo, self._said = Pane(id="logo"), Pane(id="verdict")
        self._games = Chooser(_line, classes="boxed")
        self._games.empty = "None yet. Press n to start one; it is saved as you play."
        self._path = PathPrompt()
        self._listings: list[shelf.Listing] = []
        self._last_file = ""
        self._deleted: list[Path] = []
        self._message: tuple[bool, str] = (True, "")

    def parts(self) -> ComposeResult:
        yield Vertical(self._logo, self._games, id="page")
        yield from (self._said, self._path)

    def begin(self) -> None:
        self._attempt(self._relist)
        if self._damaged:
            self._offer_rescue(*self._damaged)

    def _relist(self) -> None:
        self._listings = shelf.saved_games()
        self._games.fill(self._listings)

    def _attempt(self, action: Callable[[], object]) -> None:
        self._message = True, ""
        try:
            action()
        except RefereeError as error:
            self._message = False, printable(str(error))

    def draw(self) -> None:
        ways = [key_hint("n", "New game"), key_hint("e", "Look around an example")]
        ways = ([key_hint("enter", "Resume")] if self._listings else []) + ways
        motto = ink("It keeps the counts, rules on the moves, and cites the rule.", MUTED)
        logo = [ink(line, ACCENT) for line in _LOGO]
        self._logo.show([*logo, motto, ink(""), ink(join(ways, "      "), "bold")])
        retitle(self._games, "Saved games", count(len(self._listings), "game") if self._listings else "")
        fine, words = (True, "  ".join(self._path.candidates)) if self._path.candidates else self._message
        if not words and (game := self._games.chosen) and game.problem:
            fine, words = False, game.problem
        self._said.show(hanging(ink("✓ ", GOOD) if fine else ink("✗ ", BAD), words, self.width - 2) if words else "")

    def acts(self) -> Iterator[Act]:
        if self.typing:
            yield from self._path.acts()
            return
        if game := self._games.chosen:
            resume = partial(self._attempt, partial(self._resume, game.path))
            yield Act("enter", "resume", resume, help="go on with the chosen game")
            yield Act("r", "", resume)
            yield from self._games.acts()
            yield Act("x", "export", partial(self._ask_export, game), help="write its moves to a file")
            yield Act("d", "delete", partial(self._attempt, partial(self._delete, game)), help="u brings it back")
        if self._deleted:
            yield Act("u", "undo delete", partial(self._attempt, self._restore))
        yield Act("n", "new game", self._new_game, row=2)
        yield Act("e", "example", partial(self._which_game, self._example), row=2, help="a game to try things in")
        yield Act(
            "o",
            "open a file",
            self._ask_open,
            row=2,
            help="play a transcript into a new game",
        )
        yield Act("/", "rules", partial(self._which_game, self._rules), row=2, help="read or search a rulebook")
        yield Act("escape", "", lambda: None)
        yield from super().acts()
        yield Act("q", "quit", self.app.exit, row=2)

    def _which_game(self, then: Callable[[Ruleset], None]) -> None:
        self.ask("Which game?", numbered((ruleset.title, partial(then, ruleset)) for ruleset in RULESETS.values()))

    def _new_game(self) -> None:
        from screens.pages.new_game import NewGameScreen

        self.referee.open(NewGameScreen(self._listings))

    def _rules(self, ruleset: Ruleset) -> None:
        from screens.pages.rules import RulesScreen

        self.referee.open(RulesScreen(ruleset.id, ()))

    def _example(self, ruleset: Ruleset) -> None:
        *_, (_, _, game) = transcript.run(ruleset.example.splitlines())
        self.referee.sit_down(game)

    def _resume(self, path: Path) -> None:
        try:
            self.referee.sit_down(SavedGame.open(path).seated())
        except Damaged as error:
            self._offer_rescue(path, str(error))

    def _offer_rescue(self, path: Path, why: str) -> None:
        self._message = False, printable(why)
        rescue = partial(self._attempt, lambda: self.referee.sit_down(SavedGame.rescue(path).seated()))
        self.ask("The file is left as it is.", [Act("enter", "open what can be read as a new game", rescue)])

    def _ask_export(self, game: shelf.Listing) -> None:
        name = f"{game.ruleset or 'game'}-{time.strftime('%Y-%m-%d', time.localtime(game.time))}.txt"
        self._path.ask("export to", name, lambda path: self._attempt(partial(self._export, game, path)))

    def _export(self, game: shelf.Listing, path: Path) -> None:
        self._last_file = str(shelf.export(game.path, path))
        self._path.close()
        self._message = True, printable(f"Its moves are in {self._last_file}.")

    def _delete(self, game: shelf.Listing) -> None:
        shelf.delete(game.path)
        self._deleted.append(game.path)
        self._relist()
        self._message = True, f"Deleted {game.title}: {', '.join(game.players) or 'no players'}. Press u to undo."

    def _restore(self) -> None:
        shelf.restore(self._deleted[-1])
        self._deleted.pop()
        self._relist()
        self._message = True, "The game is back."

    def _ask_open(self) -> None:
        self._path.ask("open", self._last_file, lambda path: self._attempt(partial(self._open, path)))

    def _open(self, path: Path) -> None:
        self.referee.sit_down(shelf.open_transcript(path))
