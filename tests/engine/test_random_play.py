"""What must hold in every ruleset, whatever is played."""

from random import Random

import pytest

from referee import Game
from referee.engine import reports
from referee.live.history.story import story
from referee.live.opening import on_disk
from referee.rulebook.book import rulebook
from tests.support import EFFORT, play, read
from tests.support.random_moves import TABLES, random_move, random_play

pytestmark = [pytest.mark.parametrize("ruleset", TABLES), pytest.mark.parametrize("seed", range(2 * EFFORT))]


def test_only_what_stands_changes_the_table_and_undo_takes_it_back(ruleset, seed):
    verdicts = set()
    for game, before, answer in random_play(ruleset, seed, 300, forcing=0.25):
        after = game.state()
        verdicts.add(answer.verdict)
        assert set(answer.rules) <= set(rulebook(after["ruleset"], after["options"]).rules)
        assert not (answer.move.startswith("force") and answer.verdict == "refused")
        if after["entries"] == before["entries"]:
            assert after == before
        elif answer.move != "undo":
            assert answer.ok
            assert play(game, "undo").state() == before
            assert play(game, "redo").state() == after
    assert verdicts == {"ok", "refused", "invalid"}


def test_the_save_and_the_transcript_give_the_same_table(ruleset, seed):
    *_, (live, _, _) = random_play(ruleset, seed, 300, forcing=0.25, game=on_disk())
    game, loaded, replayed = live.game, read(live.store.path), Game()
    for line in loaded.transcript().splitlines():
        assert replayed.play(line).ok
    assert loaded.state() == replayed.state() == game.state()
    assert reports.differences(game.table, replayed.table) == []
    assert story(loaded.table, loaded.entries) == story(replayed.table, replayed.entries)


def test_amending_equals_playing_the_amended_transcript(ruleset, seed):
    *_, (game, _, _) = random_play(ruleset, seed, 120, forcing=0.2)
    rng, amended = Random(seed), 0
    while amended < 5:
        entries, number = list(game.entries), rng.randint(3, len(game.entries))
        answer = game.play(f"{rng.choice(['', 'force '])}amend {number} {random_move(rng, game.table)}")
        if not answer.ok:
            assert game.entries == entries
            continue
        amended += 1
        moves = [entry.move for entry in entries]
        moves[number - 1] = game.entries[number - 1].move
        fresh = Game()
        for later, move in enumerate(moves, 1):
            if later not in answer.result["dropped"]:
                assert fresh.play("force " * (later in answer.result["overruled"]) + move).ok
        assert fresh.state() == game.state()
        assert play(game, "undo").entries == entries
