"""Seeded keys, clicks and resizes. The `home` fixture fails the test if any of them provokes a fault."""

from random import Random

import pytest

from referee.live.opening import in_memory, on_disk
from referee.rulesets import RULESETS
from screens.terminal.screen import KeyScreen
from tests.support import EFFORT, example, read, start
from tests.support.pilot import Player, in_a_loop
from tests.support.random_moves import TABLES, random_play

SIZES = [(80, 24), (80, 24), (120, 40), (60, 20), (40, 12), (200, 60)]
KEYS = [*"1234567", "enter", "enter", "escape", "tab", "space", "up", "down", "left", "right", "backspace", "!", "y"]
_LEAVES = {"ctrl+q", "q", "T", "dice"}


def _key(rng, screen):
    if not (isinstance(screen, KeyScreen) and screen.is_mounted):  # a job's end may be opening it just now
        return rng.choice(KEYS)
    prompt = screen.prompt()
    offered = [action.key for action in (prompt.answers if prompt and rng.random() < 0.8 else screen.actions())]
    return rng.choice(KEYS if rng.random() < 0.3 else [k for k in offered if k not in _LEAVES and " " not in k] or KEYS)


@pytest.mark.parametrize("seed", range(2 * EFFORT))
@pytest.mark.parametrize("ruleset", RULESETS)
@in_a_loop
async def test_the_monkey(ruleset, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, game = Random(seed), (example if seed % 2 else start)(ruleset, game=on_disk())
    async with Player(game) as monkey:
        for _ in range(40):
            for _ in range(5):
                await monkey.tap(_key(rng, monkey.app.screen))
            if (luck := rng.random()) < 0.15:
                await monkey.pilot.resize_terminal(*rng.choice(SIZES))
            elif luck < 0.6:
                await monkey.click_at(rng.randrange(monkey.app.size.width), rng.randrange(monkey.app.size.height))
            if monkey.live and monkey.live.store and monkey.live.store.path == game.store.path:
                game = monkey.live  # it may have gone home, and resumed the game
            if not monkey.app.is_running or monkey.app._exit:
                break
    assert read(game.store.path).state() == game.game.state()


@pytest.mark.parametrize("seed", range(EFFORT))
@pytest.mark.parametrize("ruleset", TABLES)
@in_a_loop
async def test_whatever_is_forced_can_be_drawn(ruleset, seed):
    moves = random_play(ruleset, seed, 400, forcing=0.6, game=in_memory())
    game, _, _ = next(moves)
    async with Player(game) as ann:
        for number, _ in enumerate(moves):
            if number % 100 == 0:
                await ann.press("g escape e escape l escape")
                assert f"round {game.table.round}" in ann.text
