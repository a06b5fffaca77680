"""The commands that open the app."""

import sys
from argparse import Namespace
from pathlib import Path

from referee.errors import Damaged, RefereeError, SaveError
from referee.game import Game
from referee.language.words import quoted
from referee.saves.saved_game import SavedGame


def home(args: Namespace) -> int:
    return _open(None)


def new(args: Namespace) -> int:
    game = Game()
    options = [quoted(option) for options in args.option for option in options.split(",")]
    names = [quoted(name.strip(", ")) for name in args.names if name != ","]
    for line in (["game", quoted(args.ruleset), *options], ["players", *names]):
        if not (answer := game.play(" ".join(line))).ok:
            raise RefereeError(answer.text + "".join(f" ({rule})" for rule in answer.rules))
    _require_terminal()
    return _open(SavedGame().adopt(game))


def resume(args: Namespace) -> int:
    from referee.saves.shelf import find_game

    path = find_game(args.game)
    try:
        game = SavedGame.open(path)
    except Damaged as error:
        if not sys.stdin.isatty():
            raise
        return _open(None, (path, str(error)))
    if not game.table or not game.table.seats:
        raise SaveError(f"Nobody was ever seated in {path}. Start a new game instead.")
    return _open(game)


def _require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise RefereeError("The app needs a terminal. To rule on moves from a file or a pipe, use `referee run`.")


def _open(game: SavedGame | None, damaged: tuple[Path, str] | None = None) -> int:
    _require_terminal()
    from screens.app import RefereeApp

    app = RefereeApp(game, damaged=damaged)
    try:
        app.run()
    finally:
        farewell = app.put_away()
    if farewell:
        print(farewell, file=sys.stderr if app.return_code else sys.stdout)
    return app.return_code or 0
