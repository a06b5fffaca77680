"""`referee games` and `referee export`."""

import json
import sys
import time
from argparse import Namespace
from pathlib import Path

from referee.errors import Damaged
from referee.language.words import printable
from referee.saves.saved_game import SavedGame, games_folder
from referee.saves.shelf import find_game, saved_games


def games(args: Namespace) -> int:
    listings = saved_games()
    for game in listings:
        if args.json:
            print(json.dumps({"id": game.id, **vars(game), "path": str(game.path), "problem": game.problem or None}))
        elif game.problem:
            print(f"{printable(game.id)}  {game.problem}")
        else:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.time))
            stage = f"round {game.round}{', over' if game.over else ''}"
            print(f"{printable(game.id)}  {when}  {game.title}, {stage}: {', '.join(game.players)}")
    if not listings and not args.json:
        print(f"There are no saved games in {games_folder()}. Run `referee` to start one.")
    return 0


def export(args: Namespace) -> int:
    path: Path = find_game(args.game)
    try:
        game = SavedGame.open(path, writing=False)
    except Damaged as error:
        raise Damaged(f"{error} It is left as it is. `referee resume {path.stem}` offers what can be read.") from None
    if game.notice:
        print(f"referee: {printable(game.notice)}", file=sys.stderr)
    print(game.transcript(), end="")
    return 0
