from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.games.walking_dead.rules.forecast import chance_to_clear, dangers
from referee.games.walking_dead.state import PLACES
from tests.support import EFFORT, play, start
from tests.support.random_moves import random_play

HEROES = {"Ann": "Rick", "Bob": "Glenn", "Cy": "Maggie"}


@pytest.mark.parametrize("seed", range(5 * EFFORT))
def test_counts_never_go_below_zero(seed):
    for game, _, _ in random_play("walking-dead secret-goals", seed, 400, forcing=0.4):
        state = game.state()
        for owner in state["places"] + state["players"]:
            assert all(value >= 0 for value in owner.values() if isinstance(value, int))
        assert all(player["life"] <= 5 for player in state["players"])


def _life_and_cards(game):
    state = game.state()
    return sum(player["life"] for player in state["players"]) + sum(place["deck"] for place in state["places"])


@given(
    walkers=st.tuples(*[st.integers(0, 18)] * 4),
    heroes=st.tuples(*[st.tuples(st.sampled_from(PLACES), st.integers(1, 5))] * 3),
    rng=st.randoms(),
)
def test_heroes_and_decks_take_exactly_what_the_walkers_did(walkers, heroes, rng):
    game = start("walking-dead", ";".join(f"walkers {p} {n}" for p, n in zip(PLACES, walkers, strict=True)))
    for (name, hero), (place, life) in zip(HEROES.items(), heroes, strict=True):
        play(game, f"{name} hero {hero}; {name} at {place}; {name} life {life}")
    before, damage = _life_and_cards(game), game.play("swarm").result["damage"]
    assert list(damage.values()) == [max(0, walkers[0] - 3), *walkers[1:]]
    while waiting := [place["name"] for place in game.state()["places"] if place["waiting"]]:
        play(game, f"{rng.choice([p['name'] for p in game.state()['players'] if p['place'] in waiting])} wound 1")
    assert before - _life_and_cards(game) == sum(damage.values())
    assert game.state()["phase"] == "rest"


@pytest.mark.parametrize("reach", ["melee", "ranged"])
@pytest.mark.parametrize(("dice", "bonus", "pool"), [(0, 5, 0), (1, 0, 3), (2, -4, 4), (2, 1, 6), (3, 2, 2)])
def test_the_odds_equal_an_enumeration_of_the_dice(reach, dice, bonus, pool):
    game = start("walking-dead", f"Ann hero Rick; Ann at farm; Ann weapon {reach} dice={dice} {bonus:+} ammo=1")
    play(game, f"attack farm ranged 1 {pool - 1:+}; walkers farm 3")
    rolls = list(product("123456", repeat=dice))
    kills = [game.check(f"Ann attack {' '.join(roll)}").result["kills"] for roll in rolls]
    expected = [str(Fraction(sum(k >= least for k in kills), len(rolls))) for least in (1, 2, 3)]
    assert game.play("Ann odds").result["at_least"] == expected


def test_what_will_not_survive_the_round_is_named():
    game = start("walking-dead", "Ann hero Rick; Ann at farm; walkers farm 5; walkers city 4; deck city 4")
    assert dangers(game.table) == ["The city's deck will run out.", "Rick will die at the farm."]


@pytest.mark.parametrize(
    ("moves", "warned"),
    [
        ("walkers farm 6", ["Rick will die at the farm unless armour is used."]),
        ("walkers farm 7", ["Rick will die at the farm."]),
        ("walkers farm 7; Ann shield Lid 2", ["Rick will die at the farm."]),
        ("walkers farm 6; Ann shield Lid 2", []),
        (
            "walkers farm 6; Ann weapon melee dice=1",
            ["Rick will die at the farm unless walkers are killed or armour is used."],
        ),
        (
            "walkers farm 8; deck farm 2",
            ["Rick will die at the farm.", "The farm's deck will run out unless armour is used."],
        ),
        (
            "Bob hero Glenn; Bob at farm; walkers farm 9",
            ["Someone will die at the farm unless armour is used."],
        ),
    ],
)
def test_a_warning_names_armour_that_would_be_enough(moves, warned):
    game = start("walking-dead", f'Ann hero Rick; Ann at farm; Ann item Lid text="Prevent 2 damage"; {moves}')
    assert [danger for danger in dangers(game.table) if " will " in danger] == warned


@given(
    st.lists(st.tuples(st.sampled_from(["melee", "ranged"]), st.integers(-2, 3)), min_size=1, max_size=3),
    st.integers(1, 3),
)
@settings(max_examples=12 * EFFORT)
def test_the_chance_to_clear_a_place_is_the_share_of_rolls_that_do(weapons, walkers):
    heroes = list(zip(("Ann", "Bob", "Cy"), ("Rick", "Glenn", "Daryl"), weapons, strict=False))
    arming = (
        f"{who} hero {hero}; {who} at farm; {who} weapon {reach} dice=1 {bonus:+} ammo=1"
        for who, hero, (reach, bonus) in heroes
    )
    game = start("walking-dead", f"{'; '.join(arming)}; walkers farm {walkers}")
    chance, cleared = chance_to_clear(game.table, game.table.place("farm")), 0
    for faces in product(range(1, 7), repeat=len(heroes)):
        play(game, "; ".join(f"{who} attack {face}" for (who, _, _), face in zip(heroes, faces, strict=True)))
        cleared += not game.table.place("farm").walkers
        play(game, "undo;" * len(heroes))
    assert chance == Fraction(cleared, 6 ** len(heroes))
