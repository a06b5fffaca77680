import pytest

import referee
from referee import Answer, Game
from referee.engine import one_move
from tests.support import play, seat, start


def test_the_public_api():
    """What docs/python-api.md promises. A change here breaks programs that use it."""
    assert referee.__all__ == ["Answer", "Game", "__version__"]
    game = Game(seed=7)
    assert game.state() is None
    play(game, "game munchkin; players Ann Bob Cy")
    answer = game.play("sell 1,100")
    assert isinstance(answer, Answer)
    assert (answer.move, answer.verdict, answer.ok) == ("Ann sell 1100", "ok", True)
    assert (answer.rules, answer.result["levels"]) == (["selling.levels"], 1)
    assert "Level 1 → 2" in answer.text
    assert game.check("Bob sell 1000").verdict == "refused"
    assert game.transcript() == "game munchkin\nplayers Ann Bob Cy\nAnn sell 1100\n"
    assert game.state()["players"][0]["level"] == 2


def test_a_seed_fixes_the_dice():
    rolls = [start("zombie-settlers", "board random; roll", game=Game(seed=3)).transcript() for _ in range(2)]
    assert rolls[0] == rolls[1]


@pytest.mark.parametrize(
    ("ruleset", "before", "line"),
    [
        ("munchkin", "fight 9", "check run"),
        ("munchkin", "fight 9; run 1", "check amend 4 run"),
        ("zombie-munchkin", "", "check bite"),
        ("zombie-settlers", "", "check board random"),
        ("zombie-settlers", "board beginner", "check roll E"),
        ("walking-dead", "Ann hero Rick; Ann at farm; Ann weapon melee dice=2", "check attack"),
    ],
)
def test_check_never_shows_a_roll_of_its_own(ruleset, before, line):
    game = start(ruleset, before)
    answers = [game.play(line) for _ in range(20)]
    assert answers[0].ok
    assert answers == answers[:1] * 20


def test_check_uses_up_none_of_the_seeded_dice():
    def rolled(*questions):
        game = start("munchkin", "fight 9", game=Game(seed=7))
        for line in questions:
            assert game.check(line).ok
            assert game.play(f"check {line}").ok
        dice = []
        for _ in range(8):
            dice.append(game.play("run").result["die"])
            play(game, "undo")
        return dice

    assert rolled("run", "run", "run") == rolled()


def test_a_refusal_carries_its_cure():
    game = start("munchkin")
    cure = game.play("Cy sell 1000").cure
    assert cure.label == "it is Cy's turn"
    assert play(game, ";".join(cure.moves)).play("Cy sell 1000").ok


def test_a_strike_says_what_would_differ():
    game = start("munchkin", "Ann level 5; Ann level +1")
    assert "Ann: Level 6 → 2" in game.check("strike 3").result["changes"]
    assert seat(game, "Ann")["level"] == 6


@pytest.mark.faults
def test_a_fault_of_our_own_leaves_the_table_as_it_was(monkeypatch, home):
    game = start("munchkin")
    before = game.state()
    monkeypatch.setattr(one_move, "_conclude", lambda *args: 1 / 0)
    answer = game.play("Ann level 5")
    assert (answer.verdict, game.state()) == ("invalid", before)
    assert str(next(home.glob("reports/*"))) in answer.text
