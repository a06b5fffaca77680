from itertools import permutations
from random import Random

import pytest

from referee import Game
from referee.games.settlers.rules import geometry
from referee.games.settlers.rules.geometry import CORNER_NAMES, CORNERS, NEIGHBOURS, SIDE_NAMES, SIDES
from referee.games.settlers.rules.spots import find_corner
from tests.support import EFFORT, play, seat, start
from tests.support.random_moves import random_play

SEEDS = range(5 * EFFORT)


def test_every_corner_and_side_under_all_its_names():
    assert (len(CORNER_NAMES), len(set(CORNER_NAMES.values()))) == (19 * 6, 54)
    assert (len(SIDE_NAMES), len(set(SIDE_NAMES.values()))) == (19 * 6, 72)
    assert CORNER_NAMES["E.n"] == CORNER_NAMES["A.se"] == CORNER_NAMES["B.sw"]
    assert SIDE_NAMES["E.ne"] == SIDE_NAMES["B.sw"]
    table = start("zombie-settlers", "board beginner").table
    inland = {name: corner.hexes for name, corner in CORNERS.items() if len(corner.hexes) == 3}
    assert len(inland) == 24
    for name, hexes in inland.items():
        assert {find_corner(table, "-".join(order).lower()) for order in permutations(hexes)} == {name}


@pytest.mark.parametrize("corner", geometry.SPIRAL_STARTS)
def test_a_spiral_walks_from_neighbour_to_neighbour(corner):
    path = geometry.spiral(corner)
    assert (path[0], path[-1], sorted(path)) == (corner, "J", list(geometry.HEXES))
    assert all(path[step + 1] in NEIGHBOURS[path[step]] for step in range(18))


def test_an_ambiguous_corner_lists_the_candidates():
    tiles = "ore2 wool3 lumber2 grain12 brick6 wool4 brick10 grain9 lumber11 desert lumber3 ore8 lumber8 ore3 grain4"
    game = start("zombie-settlers", f"force board {tiles.replace('wool4', 'wool6')} wool5 brick5 grain6 wool11")
    assert "say A-B-E or B-C-F" in game.play("settle 2-3-6").text


def test_a_miscounted_board_says_what_is_off():
    answer = start("zombie-settlers").play("board spiral A ool gbwb gldlo logw bgw")
    assert answer.text == "That board has 4 ore instead of 3 and 3 wool instead of 4."


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_board_keeps_sixes_and_eights_apart(seed):
    game = start("zombie-settlers", game=Game(seed=seed))
    hot = {tile["name"] for tile in play(game, "board random").state()["hexes"] if tile["number"] in (6, 8)}
    assert len(hot) == 4
    assert not any(hot & set(NEIGHBOURS[name]) for name in hot)


@pytest.mark.parametrize("seed", SEEDS)
def test_never_more_than_three_zombies_on_a_hex(seed):
    for game, _, _ in random_play("zombie-settlers", seed, 400, house_rules=False):
        assert all(0 <= tile["zombies"] <= 3 for tile in game.state()["hexes"])


def brute_force_length(roads, blocked):
    """Grow every trail a side at a time until none grows."""
    trails = [([side], end) for side in roads for end in SIDES[side]]
    length = 0
    while trails:
        length += 1
        trails = [
            ([*used, side], next(corner for corner in SIDES[side] if corner != end))
            for used, end in trails
            for side in roads
            if end not in blocked and side not in used and end in SIDES[side]
        ]
    return length


def crowded(seed):
    """Ann and Bob with all the roads they can get, and settlements in each other's way."""
    rng, game = Random(seed), start("zombie-settlers roads", "board beginner; round 3")
    for _ in range(4):
        for name in ("Ann", "Bob"):
            game.play(f"{name} settle {rng.choice([c for c in CORNERS if set(CORNERS[c].hexes) & set('EFJ')])}")
            for side in rng.choices(list(SIDES), k=60):
                game.play(f"{name} road {side}")
    return rng, game


@pytest.mark.parametrize("seed", SEEDS)
def test_the_longest_road_equals_a_brute_force_search(seed):
    _, game = crowded(seed)
    for player in game.table.players:
        roads = [side for side, owner in game.table.roads.items() if owner == player.id]
        blocked = {corner for corner, building in game.table.buildings.items() if building.owner != player.id}
        assert seat(game, player.name)["road_length"] == brute_force_length(roads, blocked)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_road_is_stranded_after_a_raze(seed):
    rng, game = crowded(seed)
    play(game, "zombies E2 F2 J2")
    razed = 0
    for _ in range(150):
        if not seat(game, "Ann")["damage"]:
            game.play("roll 7")
        pieces = [f"road {side}" for side in game.table.roads] + [f"settlement {c}" for c in game.table.buildings]
        razed += game.play(f"Ann raze {rng.choice(pieces or ['road'])}").ok
        reached = {corner for corner, building in game.table.buildings.items() if building.owner == 0}
        roads = [set(SIDES[side]) for side, owner in game.table.roads.items() if owner == 0]
        for _ in roads:
            reached = reached.union(*(ends for ends in roads if ends & reached))
        assert all(ends <= reached for ends in roads)
    assert razed
