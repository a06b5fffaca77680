"""The commands that open the app."""

import sys
from argparse import Namespace
from pathlib import Path

from referee.common.errors import Damaged, RefereeError
from referee.language.words import quoted
from referee.live import opening
from referee.live.game import LiveGame
from referee.saves.catalog import find_game
from screens.commands.hangup import stop_on_hangup


def home(args: Namespace) -> int:
    return _open(args, None)


def new(args: Namespace) -> int:
    options = [quoted(option) for options in args.option for option in options.split(",")]
    names = [quoted(name.strip(", ")) for name in args.names if name != ","]
    game, answer = opening.try_start(
        [" ".join(["game", quoted(args.ruleset), *options]), " ".join(["players", *names])]
    )
    if not answer.ok:
        raise RefereeError(answer.text + "".join(f" ({rule})" for rule in answer.rules))
    _require_terminal()
    return _open(args, opening.saved_copy(game))


def resume(args: Namespace) -> int:
    path = find_game(args.game, seated=True)
    try:
        return _open(args, opening.resume(path))
    except Damaged as error:
        if not sys.stdin.isatty():
            raise
        return _open(args, None, (path, str(error)))


def _require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise RefereeError("The app needs a terminal. To rule on moves from a file or a pipe, use `referee run`.")


def _open(args: Namespace, live: LiveGame | None, damaged: tuple[Path, str] | None = None) -> int:
    _require_terminal()
    from screens.terminal.app import RefereeApp

    app = RefereeApp(live, damaged=damaged, listen=args.listen, phones=args.phones)
    app.when_running = stop_on_hangup
    try:
        app.run()
    finally:
        farewell = app.put_away()
    if farewell:
        print(farewell, file=sys.stderr if app.return_code else sys.stdout)
    return 2 if app.live and app.live.problem else app.return_code or 0
