from random import Random

import pytest

from referee import Game
from referee.engine.reports import spell_differences
from tests.support import EFFORT
from tests.support.random_moves import TABLES, random_play


def played(lines):
    game = Game()
    return game if all(game.play(line).ok for line in lines) else None


@pytest.mark.parametrize("seed", range(EFFORT))
@pytest.mark.parametrize("ruleset", TABLES)
def test_inserting_gives_the_same_table_as_playing_the_mended_transcript(ruleset, seed):
    *_, (game, _, _) = random_play(ruleset, seed, 120)
    lines, rng, stood = game.transcript().splitlines(), Random(seed), 0
    for _ in range(25):
        number, move = rng.randint(3, len(lines)), rng.choice(lines[2:])
        answer = game.play(f"insert {number} {move}")
        if not answer.ok:
            assert played([*lines[: number - 1], move, *lines[number - 1 :]]) is None, answer.text
            continue
        recorded = answer.move.split(" ", 2)[2]
        assert game.state() == played([*lines[: number - 1], recorded, *lines[number - 1 :]]).state()
        game.play("undo")
        assert game.transcript().splitlines() == lines
        stood += 1
    assert stood >= 3


def test_a_card_that_comes_or_goes_is_told_in_plain_words():
    changes = ["Ann: Hat none → in play", "Ann: Axe carried → none", "Bob: Level 1 → 2"]
    assert spell_differences(changes) == "Ann: Hat now in play, Axe no longer carried; Bob: Level 1 → 2"
