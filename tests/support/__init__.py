"""What the tests share."""

import os
import re
import subprocess
import sys
from pathlib import Path

from referee import Game
from referee.cards.box.box import box_of
from referee.cards.lists.importing import read_list
from referee.rulesets import RULESETS
from referee.saves.store import read_game

ROOT = Path(__file__).parents[2]
CARD_LIST = ROOT / "tests/cards/fixtures/list.csv"
REFEREE = [sys.executable, "-m", "screens"]
LISTEN = "127.0.0.1:0"  # no test listens anywhere else
EFFORT = int(os.environ.get("REFEREE_EFFORT", "1"))  # `make soak` multiplies every random test by this


def play(game, moves):
    """Play moves that must all stand, one a line or separated by semicolons."""
    for move in moves.replace(";", "\n").splitlines():
        if move.strip() and not move.startswith("#"):
            answer = game.play(move)
            assert answer.ok, f"{move}: {answer.text}"
    return game


def start(ruleset, moves="", players="Ann Bob Cy", game=None):
    return play(game or Game(seed=1), f"game {ruleset}; players {players}; {moves}")


def example(ruleset, game=None):
    return play(game or Game(seed=1), RULESETS[ruleset].example.replace(";", ","))


def read(path):
    """The game that a file holds."""
    return read_game(path)[0]


def seat(game, name):
    """In a `Game` or a `LiveGame`."""
    return next(player for player in getattr(game, "game", game).state()["players"] if player["name"] == name)


def cited_in(*folders, but=()):
    """Every rule id that the code in these folders names."""
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py") if path.name not in but]
    sources = "".join(path.read_text(encoding="utf-8") for path in paths)
    return set(re.findall(r'"([a-z]+\.[a-z][a-z-]+)"', sources))


def referee(*args, stdin=b"", **options):
    """Run the real command. No user sees a traceback, so every call checks for one."""
    done = subprocess.run([*REFEREE, *map(str, args)], input=stdin, capture_output=True, cwd=ROOT, **options)
    done.stdout, done.stderr = done.stdout.decode().replace(os.linesep, "\n"), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def box(ruleset="munchkin"):
    """As another process would find it now."""
    found = box_of(ruleset)
    found.refresh()
    return found


def moves_in_the_box():
    found = box()
    return {card.name: found.deck.move_of(card) for card in found.cards.values()}


def fill_the_box(path=CARD_LIST):
    found = box()
    found.add(list(read_list(path, found.deck, found.cards).cards.values()))
