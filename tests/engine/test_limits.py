"""Past a limit a move is invalid and names it; at the limit it still works. How fast is in the benchmark."""

import pytest

from referee.common import limits
from referee.games.settlers.rules.geometry import SIDES
from tests.support import play, seat, start

HERO = "Ann hero Rick; Ann at farm; walkers farm 9999; Ann weapon melee dice=50"


@pytest.mark.parametrize(
    ("ruleset", "before", "line", "limit"),
    [
        ("munchkin", "", "note " + "x" * 496, "500"),
        ("munchkin", "", "note " + "x " * 5_000_000, "500"),
        ("munchkin", "", "join " + "x" * 25, "24"),
        ("munchkin", "", "item " + "x" * 61, "60"),
        ("munchkin", "", "gear 10000", "9,999"),
        ("munchkin", "", "gear " + "9" * 400, "9,999"),
        ("munchkin", "", "sell 100000", "99,999"),
        ("munchkin", ";".join(f"force join P{n}" for n in range(9)), "force join Last", "12"),
        ("munchkin", "item;" * limits.CARDS, "item", "100"),
        ("munchkin", ";".join(f'token "{n}x" 1' for n in range(limits.TOKENS)), "token more 1", "30"),
        ("munchkin", "fight 1;" + "monster 1;" * (limits.MONSTERS - 1), "mate m1", "50"),
        ("munchkin", "fight 1;" + "boost +1;" * limits.BOOSTS, "boost +1", "200"),
        ("walking-dead", HERO, "Ann odds dice+1", "50"),
        ("walking-dead", HERO, "force Ann attack dice+9999", "50"),
        ("walking-dead", HERO, "walkers farm +1", "9,999"),
    ],
    ids=lambda value: value[:20],
)
def test_past_a_limit(ruleset, before, line, limit):
    answer = start(ruleset, before).play(line)
    assert answer.verdict == "invalid"
    assert "limit" in answer.text
    assert limit in answer.text


def test_the_most_dice_against_the_most_walkers():
    chances = start("walking-dead", HERO).play("Ann odds").result["at_least"]
    assert (len(chances), chances[9], chances[59], chances[60]) == (9999, "1", f"1/{6**50}", "0")


def test_forced_roads_stop_at_their_limit():
    sides = list(SIDES)
    game = start("zombie-settlers roads", "board beginner")
    play(game, ";".join(f"force Ann road {side}" for side in sides[: limits.ROADS]))
    assert seat(game, "Ann")["roads"] == limits.ROADS
    assert "The limit is 30 roads" in game.play(f"force Ann road {sides[-1]}").text


def test_an_answer_is_bounded_in_the_largest_fight():
    name = "x" * 58
    game = start("munchkin", f"fight {name} 1;" + "enhance +1;" * limits.BOOSTS + "mate m1;" * (limits.MONSTERS - 1))
    assert game.entries[-1].text.endswith("+ 10,035 others 10035).")
    assert all(len(game.play(line).text) <= limits.ANSWER for line in ("kill", "odds", "caught"))
