import re

import pytest

from referee.live.opening import on_disk
from tests.support import example, referee, seat, start
from tests.support.offers import client_at, take
from tests.support.pilot import Player, in_a_loop, steps


def place(game, name):
    return next(place for place in game.state()["places"] if place["name"] == name)


@in_a_loop
async def test_a_light_game_of_twelve_rounds():
    async with Player(start("walking-dead")) as ann:
        await ann.press("f up")
        await ann.press("c left")
        assert (place(ann.game, "farm")["walkers"], place(ann.game, "city")["deck"]) == (1, 24)
        await ann.press("enter enter " * 12)
        assert ann.game.state()["winners"] == ["Ann", "Bob", "Cy"]


@in_a_loop
async def test_the_calculator_needs_no_hero():
    async with Player(start("walking-dead", "walkers farm 3")) as ann:
        await ann.press("f a r 4 5")
        assert "1 more" in ann.text
        await ann.press("+ enter")
        assert place(ann.game, "farm")["walkers"] == 1


@in_a_loop
async def test_set_up_and_a_fully_tracked_round_with_a_death():
    async with Player(start("walking-dead", players="Ann Bob")) as ann:
        await ann.press(MAP)
        assert [p["resource"] for p in ann.game.state()["places"]] == ["ammo", "food", "allies", "equipment"]
        await ann.press("1")
        assert "A weapon for Ann" in ann.text
        await ann.press(steps(no_name="escape", melee_with_1_die="m 1 enter", daryl="2 =Bow_2_dice_3_ammo enter"))
        assert [(p["hero"], p["ammo"]) for p in ann.game.state()["players"]] == [("Andrea", 0), ("Daryl", 3)]
        await ann.press("=1113 1 f f")
        assert "play 2 events" in ann.text
        await ann.press("f" + " up" * 4 + " 1 down down down n n")
        assert "1 kill 33%" in ann.text
        await ann.press("a 4")
        assert "1 more would kill a walker: spend an ally?" in ann.text
        await ann.press("y 2 3 n")
        assert place(ann.game, "farm")["waiting"] == 5
        await ann.click("Andrea♥2")
        await ann.press("1")
        assert (seat(ann.game, "Ann")["hero"], seat(ann.game, "Bob")["life"]) == (None, 2)
        await ann.press("k enter 3")
        await ann.press("escape escape n")
        assert (ann.game.state()["round"], seat(ann.game, "Ann")["hero"]) == (2, "Glenn")


@in_a_loop
async def test_any_count_of_a_hero_takes_two_keys():
    async with Player(example("walking-dead")) as ann:
        before = seat(ann.game, "Ann")
        await ann.press("1 up right ] .")
        assert all(seat(ann.game, "Ann")[key] == before[key] + 1 for key in ("life", "food", "allies", "ammo"))


@in_a_loop
async def test_a_cure_that_leaves_damage_to_share_is_still_entered():
    async with Player(example("walking-dead")) as ann:
        await ann.press("z y")
        assert (ann.game.state()["round"], "Damage to share: 5 at the farm. Who takes 1?" in ann.text) == (3, True)


CARDS = """name,type,range,dice,bonus,ammo,text
Rick,hero,,,1,,
Crossbow,weapon,ranged,2,,3,
Hatchet,melee weapon,,2,1,,
Nail Gun,weapon,ranged,1,,2,
Herd,event,,,,,Add two walkers to your location.
Rats,event,,,,,Discard 2 cards from the food deck. Lose one food.
Lull,event,,,,,"If it rains, sing."
"""
MAP = steps(set_up="s", prison_has_ammo="p m", city_has_food="c f", highway_has_allies="h a")
SET_UP = steps(
    the_map=MAP,
    rick_with_the_crossbow="6 =cro enter",
    daryl_with_the_hatchet="2 =hat enter",
    glenn_with_the_nail_gun="3 =nai enter",
    a_walker_everywhere="=1111",
    ann_leads="1",
    place_them_at_farm_farm_and_city="f f c",
)


@pytest.fixture
def boxed(tmp_path):
    (tmp_path / "cards.csv").write_text(CARDS)
    assert referee("cards", "--game", "walking-dead", "--import", tmp_path / "cards.csv").returncode == 0
    return start("walking-dead", game=on_disk())


@in_a_loop
async def test_set_up_a_plain_round_and_an_event_within_their_budgets(boxed):
    async with Player(boxed) as ann:
        await ann.within(30, SET_UP)
        heroes = [(p["hero"], p["weapons"][0]["name"], p["ammo"], p["place"]) for p in ann.game.state()["players"]]
        assert heroes == [
            ("Rick", "Crossbow", 3, "farm"),
            ("Daryl", "Hatchet", 0, "farm"),
            ("Glenn", "Nail Gun", 2, "city"),
        ]
        assert "Ann leads: +1 to attacks" in ann.text

        await ann.within(6, "v =her enter")
        assert place(ann.game, "farm")["walkers"] == 3
        round_of_play = steps(
            ann_draws_and_plays_rats="enter =rat enter",
            bob_draws_and_plays_lull="enter =lul enter",
            cy_draws_and_plays_lull="enter =lul enter",
            two_attacks="enter =65 =11",
            spend_an_ally="y",
            third_attack="=6",
            walkers_attack="enter",
            end_the_round="enter",
        )
        await ann.press(round_of_play)  # twelve keys, besides names and dice: the table below is what they produce
        state = ann.game.state()
        assert (state["round"], state["leader"], [p["walkers"] for p in state["places"]]) == (2, "Bob", [1, 0, 1, 0])
        assert [p["deck"] for p in state["places"]] == [25, 22, 24, 20]


@in_a_loop
async def test_enter_never_plays_an_event_that_nobody_chose(boxed):
    async with Player(boxed) as ann:
        await ann.press(f"{SET_UP} v =her enter enter")
        assert ("Event 2 of 2 for Ann" in ann.text, "Crossbow  " in ann.text) == (True, False)
        await ann.press("enter enter")
        assert "Event 2 of 2 for Ann" in ann.text  # or the card's name, typed next, would be keys
        await ann.press("escape")
        assert [entry.verb for entry in ann.game.entries[-2:]] == ["event", "draw"]
        await ann.press("v down enter")
        assert [entry.move.startswith("Ann event name=Herd") for entry in ann.game.entries].count(True) == 2


@in_a_loop
async def test_the_event_key_is_no_part_of_a_name_when_the_line_has_opened_by_itself(boxed):
    async with Player(boxed) as ann:
        await ann.press(f"{SET_UP} v =her enter enter v =Lull:_farm_-1 enter")
        assert 'Ann event name=Lull do="walkers farm -1"' in [entry.move for entry in ann.game.entries]


@in_a_loop
async def test_a_new_event_is_one_line_and_the_box_learns_it():
    moves = "map prison:ammo city:food highway:allies farm:equipment; Ann hero Rick; Ann at farm"
    async with Player(start("walking-dead", moves, game=on_disk())) as ann:
        await ann.press("v =stampede:_3_walkers_at_the_city._move_all_walkers_from_city_to_here._Panic. enter")
        assert (
            ann.game.entries[-1].move == 'Ann event name=Stampede do="walkers city +3; walkers city to here; say Panic"'
        )
        await ann.press("v =sta enter v =:_all_+1 enter")
        assert (place(ann.game, "farm")["walkers"], "△" in ann.text) == (7, True)


@in_a_loop
async def test_counts_are_typed_where_they_stand_and_walkers_move():
    async with Player(example("walking-dead")) as ann:
        await ann.press(
            steps(
                highway="h",
                has_12_walkers="= 1 2 w",
                its_deck_19_no_17="= 1 9 backspace 7 d",
                move_3_to_the_city="m c 3",
                bob_has_7_food="2 = 7 f",
            )
        )
        assert [place(ann.game, "highway")[key] for key in ("walkers", "deck")] == [9, 17]
        assert (place(ann.game, "city")["walkers"], seat(ann.game, "Bob")["food"]) == (5, 7)


@in_a_loop
async def test_the_forecast_holds_in_every_phase_and_light_tracking_does_not_skip_the_walkers():
    async with Player(start("walking-dead", "walkers prison 8; deck prison 10")) as ann:
        assert all(words in ann.text for words in ("5 dmg", "falls r2", "the prison's deck falls next round"))
        await ann.press("z")
        assert (ann.game.state()["round"], "p prison −5" in ann.text) == (1, True)
        await ann.press("p")
        assert all(words in ann.text for words in ("5 dmg r2", "falls r2"))
        assert "no dmg" not in ann.text


TWO = """map prison:ammo city:food highway:allies farm:equipment; Ann hero Rick; Bob hero Glenn; Cy hero Daryl
    Ann at farm; Bob at farm; Cy at city; Ann weapon ranged dice=1 ammo=2; Bob weapon ranged dice=1 ammo=2"""


@in_a_loop
async def test_after_the_leader_moves_another_hero_the_keys_are_the_leaders_again():
    async with Player(start("walking-dead", TWO)) as ann:
        await ann.press("3 m p d")
        assert [entry.move for entry in ann.game.entries[-2:]] == ["Ann move Cy prison", "Ann draw"]


@in_a_loop
async def test_a_pooled_attack_offers_every_shooters_allies():
    async with Player(start("walking-dead", f"{TWO}; walkers farm 3; Ann attack 1; Bob allies 1")) as ann:
        await ann.press("3 c a 1")
        assert "y spend 1 of Glenn's and 2 of Rick's" in ann.text
        await ann.press("y")
        assert (place(ann.game, "farm")["walkers"], seat(ann.game, "Ann")["allies"]) == (2, 0)


@in_a_loop
async def test_going_on_asks_first_if_an_unused_attack_could_save_someone():
    async with Player(start("walking-dead", f"{TWO}; walkers farm 10; Ann attack 1")) as ann:
        assert "will die at the farm unless walkers are killed" in ann.text
        await ann.press("n n")
        assert (ann.game.state()["phase"], "Glenn can still attack" in ann.text) == ("combat", True)
        await ann.press("a 4")
        assert place(ann.game, "farm")["walkers"] == 9


@in_a_loop
async def test_heal_moves_on_from_a_hero_who_has_healed():
    async with Player(start("walking-dead", f"{TWO}; Ann life 2; Bob life 2; swarm")) as ann:
        await ann.press("1 k")
        assert "k heal Glenn" in ann.text


@in_a_loop
async def test_solo_set_up_asks_for_both_cards_and_a_replacement_gets_no_ammo(boxed):
    async with Player(start("walking-dead", "map random; walkers roll", players="Ann", game=on_disk())) as ann:
        await ann.press("s 1 =cro enter")
        assert "What is Andrea's second card?" in ann.text
        await ann.press(
            steps(
                hatchet="space =hat enter",
                to_the_farm="f",
                lose_all_life="down " * 5,
                daryl_takes_over="s 2 =cro enter",
                another_weapon="w",
            )
        )
        assert (seat(ann.game, "Ann")["hero"], seat(ann.game, "Ann")["ammo"]) == ("Daryl", 0)
        assert ("Dice" in ann.text, "Ammo with it" in ann.text) == (True, False)


@in_a_loop
async def test_catch_up_covers_the_leader_and_the_heroes_places():
    async with Player(start("walking-dead", TWO)) as ann:
        await ann.press(steps(catch_up="e", to_anns_row="down " * 4, to_her_place="tab " * 4, next_place="+"))
        await ann.click("leader")
        await ann.press("2 enter")
        assert (seat(ann.game, "Ann")["place"], ann.game.state()["leader"]) == ("prison", "Bob")


@in_a_loop
async def test_a_box_with_events_is_asked_for_them_from_the_first_turn(boxed):
    async with Player(boxed) as ann:
        await ann.press(f"{SET_UP} enter")
        assert "or event 1 of 2 for Ann" in ann.text


@in_a_loop
async def test_an_event_reaches_each_hero_and_its_reminder_outlasts_the_round(boxed):
    async with Player(boxed) as ann:
        await ann.press(f"{SET_UP} v =fog:_No_shooting._Each_hero_loses_1_life enter n n")
        assert [player["life"] for player in ann.game.state()["players"]] == [4, 4, 4]
        assert "☐ Ann's Fog: No shooting." in ann.text
        await ann.press(": =force_round enter escape")
        assert "☐ Round 1, Ann's Fog" in ann.text
        await ann.press(": =force_round enter escape")
        assert (ann.game.state()["round"], "Fog" in ann.text) == (3, False)


@in_a_loop
async def test_the_event_that_ends_a_turn_stays_in_view(boxed):
    async with Player(boxed) as ann:
        await ann.press(f"{SET_UP} v =her enter enter =her enter")
        assert ann.game.entries[-1].verb == "next"
        assert "✓ Ann plays Herd." in ann.text


@in_a_loop
async def test_enter_does_not_pass_a_player_who_needs_a_hero():
    moves = "map random; hero rick; weapon melee dice=1; at farm; Bob hero glenn; Bob life 0"
    async with Player(start("walking-dead", moves, "Ann Bob")) as ann:
        await ann.press("enter")
        assert "Who is Bob's hero?" in ann.text


@in_a_loop
async def test_the_rest_does_not_promise_a_new_round_while_a_hero_is_missing():
    moves = "map random; hero rick; at farm; Bob hero glenn; Bob at city; walkers farm 1; swarm; Bob life 0"
    async with Player(start("walking-dead", moves, "Ann Bob")) as ann:
        assert "to heal (k heal). Bob must take" in ann.text


@in_a_loop
async def test_enter_ends_the_last_round_with_no_new_hero():
    moves = "map random; hero rick; at farm; Bob hero glenn; Bob at city; walkers farm 1; swarm; Bob life 0"
    async with Player(start("walking-dead rounds=1", moves, "Ann Bob")) as ann:
        await ann.press("enter")
        assert ann.game.state()["over"]


@in_a_loop
async def test_enter_places_a_replacement_hero_before_the_round_goes_on():
    moves = """map random; hero rick; weapon melee dice=1; at farm; Bob hero glenn; Bob life 0
    Bob hero daryl; Bob weapon melee dice=1; round"""
    async with Player(start("walking-dead", moves, "Ann Bob")) as ann:
        await ann.press("enter f")
        assert seat(ann.game, "Bob")["place"] == "farm"


@in_a_loop
async def test_the_legend_explains_a_round_that_is_on_the_map():
    async with Player(start("walking-dead", "walkers farm 5"), (120, 40)) as ann:
        assert ann.text.count(re.search(r"“(falls r[0-9]+)”", ann.text)[1]) == 2


THREE_HEROES = [("Ann", "Rick"), ("Bob", "Glenn"), ("Cy", "Maggie")]
THREE_BANS = [("Ann", "shooting"), ("Ann", "moving"), ("Bob", "talking")]
TWO_HURT = "Ann hero Rick; Ann at farm; Bob hero Glenn; Bob at farm; Ann life 4; Bob life 1; Ann food 2; Bob food 2"


@pytest.mark.parametrize(("chosen", "label"), [(None, "heal Glenn"), (0, "heal Rick"), (2, "heal Glenn")])
def test_the_weakest_hero_heals_unless_another_who_can_is_chosen(chosen, label):
    assert client_at("walking-dead", TWO_HURT).live.select(chosen, ["heal"]).offer.label == label


def test_an_attack_that_is_too_late_or_has_no_target_says_so():
    answer = start("walking-dead", "walkers farm 1; swarm").play("attack city melee 6")
    assert answer.text.endswith(
        "But there is no walker at the city. This comes after the walkers' attack, and their damage stands."
    )


def test_a_life_less_is_a_point_of_the_damage_that_waits():
    client = client_at("walking-dead", f"{TWO_HURT}; walkers farm 2; swarm")
    take(client, "life-down")
    assert (seat(client.live, "Ann")["life"], client.live.table.place("farm").waiting) == (3, 1)


@in_a_loop
async def test_a_weapon_that_is_typed_where_an_event_is_due_is_followed_by_that_event(boxed):
    async with Player(boxed) as ann:
        await ann.press(f"{SET_UP} enter =Sling_ranged_1_die enter")
        assert (ann.game.entries[-1].verb, "Event 1 of 2 for Ann" in ann.text) == ("weapon", True)


@in_a_loop
async def test_a_full_panel_shows_every_reminder_and_every_heros_odds():
    heroes = (f"{name} hero {hero}; {name} weapon Pan melee dice=1; {name} at farm" for name, hero in THREE_HEROES)
    events = (f'{name} event name=Fog do="say No {word}"' for name, word in THREE_BANS)
    moves = "; ".join(["map random", *heroes, "walkers farm 4", *events, "next; next; next"])
    async with Player(start("walking-dead", moves)) as ann:
        assert [word for _, word in THREE_BANS if f"No {word}" not in ann.text] == []
        assert [hero for _, hero in THREE_HEROES if f"{hero} at the farm, Pan" not in ann.text] == []


@in_a_loop
async def test_enter_spends_no_ally_after_the_last_attack_either():
    moves = "map farm:food city:ammo prison:allies highway:equipment; hero Rick; weapon Axe melee dice=1; at farm"
    async with Player(start("walking-dead", f"{moves}; allies 1; walkers farm 1", players="Ann")) as ann:
        await ann.press("a 4")
        assert "spend an ally?" in ann.text
        assert "enter no, walkers attack" in ann.text
        await ann.press("enter")
        assert (seat(ann.game, "Ann")["allies"], place(ann.game, "farm")["walkers"]) == (1, 1)


@in_a_loop
async def test_the_leader_follows_a_later_round_in_catch_up():
    async with Player(start("walking-dead", "next")) as ann:
        await ann.press("e up 3")
        assert re.search(r"leader\W+Cy\W+turn\W+Cy", ann.text)
        await ann.press("enter")
        assert [ann.game.state()[key] for key in ("round", "leader", "turn", "events")] == [3, "Cy", "Cy", 2]
        await ann.press("e up 4 tab 3 enter")
        assert [ann.game.state()[key] for key in ("round", "leader")] == [4, "Cy"]
        await ann.press("e up 2 enter")
        assert [ann.game.state()[key] for key in ("round", "leader")] == [2, "Cy"]


@in_a_loop
async def test_what_is_done_by_hand_is_ticked_off():
    async with Player(start("walking-dead", 'event name=Fog do="say Whisper"; event name=Mud do="say Wade"')) as ann:
        await ann.press("x 2")
        assert ("☐ Ann's Fog" in ann.text, "☐ Ann's Mud" in ann.text) == (True, False)
        await ann.press("x")
        assert "☐" not in ann.text
        assert "nothing to do by hand" in ann.game.play("done").text
        await ann.press("u")
        assert "☐ Ann's Fog" in ann.text


@in_a_loop
async def test_an_events_choice_and_die_are_asked_for_and_the_turn_goes_on(boxed):
    async with Player(boxed) as ann:
        await ann.press(f"{SET_UP} enter =toll:_lose_1_ally_or_2_life enter")
        assert "Which does Ann choose?" in ann.text
        await ann.press("2")
        assert "Event 2 of 2" in ann.text
        await ann.press("=boo:_roll_the_black_die_and_add_that_many_walkers_to_the_farm enter 3")
        assert ann.game.entries[-2].move == 'Ann event name=Boo do="walkers farm +black" roll=3'
        assert (seat(ann.game, "Ann")["life"], ann.game.state()["turn"]) == (3, "Bob")
        await ann.press("v =tol enter")
        assert "Which does Bob choose?" in ann.text


@in_a_loop
async def test_a_gun_with_no_ammo_is_not_asked_about_unless_it_is_all_there_is():
    arms = "weapon Gun ranged dice=1; weapon Axe melee dice=1; Bob weapon Bow ranged dice=1"
    moves = f"map random; hero Rick; Bob hero Glenn; {arms}; at farm; Bob at farm; walkers farm 3"
    async with Player(start("walking-dead", moves)) as ann:
        await ann.press("2 a")
        assert "Bow takes one ammo, and Glenn has none" in ann.text
        await ann.press("escape 1 a 5")
        assert ann.game.entries[-1].move == "Ann attack Axe 5"


@in_a_loop
async def test_escape_gives_the_arrows_back_to_the_heroes():
    async with Player(start("walking-dead", TWO)) as ann:
        await ann.press("f escape down")
        assert seat(ann.game, "Ann")["life"] == 4


@in_a_loop
async def test_the_event_before_a_turn_passed_is_told_once():
    async with Player(start("walking-dead", 'event name=Herd do="walkers farm +1"; next'), (140, 40)) as ann:
        assert ann.text.count("Ann plays Herd") == 1


@in_a_loop
async def test_a_forgotten_event_is_inserted_without_passing_the_turn_again(boxed):
    async with Player(boxed) as ann:
        await ann.press(f"{SET_UP} enter =her enter =her enter")
        before = [entry.verb for entry in ann.game.entries]
        await ann.press("l i v =her enter enter")
        assert [entry.verb for entry in ann.game.entries] == [*before[:-1], "event", "next"]


@in_a_loop
async def test_reminders_that_have_no_room_are_counted():
    events = "; ".join(f'event name=Fog{n} do="say {"Whisper " * 8}"' for n in range(7))
    async with Player(start("walking-dead", events)) as ann:
        shown = ann.text.count("☐")
        assert "Fog6" in ann.text
        assert f"and {7 - shown} more" in ann.text


@in_a_loop
async def test_the_leader_moves_another_hero_by_its_seat_at_the_question():
    moves = "map prison:ammo city:food highway:allies farm:equipment; hero Rick; Bob hero Glenn; at farm; Bob at farm"
    async with Player(start("walking-dead", moves)) as ann:
        await ann.press("m 2 c")
        assert ann.game.entries[-1].move == "Ann move Bob city"


@in_a_loop
async def test_ending_the_round_asks_first_if_an_attack_could_save_someone():
    moves = "hero Rick; at farm; weapon Axe melee dice=2; walkers farm 9"
    async with Player(start("walking-dead", moves)) as ann:
        await ann.press("z")
        assert "That would be deadly, and Rick can still attack" in ann.text


@in_a_loop
async def test_a_forgotten_draw_is_inserted_without_passing_the_turn_again():
    moves = "map prison:ammo city:equipment highway:allies farm:food; hero Rick; at farm; next"
    async with Player(start("walking-dead", moves)) as ann:
        await ann.press("l i enter enter")
        assert [entry.move for entry in ann.game.entries[-2:]] == ["Ann draw +1", "next"]
        assert ann.game.state()["turn"] == "Bob"


@in_a_loop
async def test_an_event_with_a_choice_and_a_die_is_within_its_budget_in_a_turn(boxed):
    async with Player(boxed) as ann:
        await ann.press(SET_UP)
        boxed.play('Bob event name=Flood do="food -1 or life -1; walkers farm +die" option=1 roll=1')
        await ann.press("enter")
        before = place(ann.game, "farm")["walkers"]
        await ann.within(6, "=flo enter 2 4")
        assert (place(ann.game, "farm")["walkers"] - before, ann.game.state()["players"][0]["life"]) == (4, 4)


@in_a_loop
async def test_the_first_turn_of_a_game_asks_for_its_events_even_with_an_empty_box():
    heroes = "hero Rick; Bob hero Glenn; at farm; Bob at farm"
    game = start("walking-dead", f"map farm:food city:ammo prison:allies highway:equipment; {heroes}", game=on_disk())
    async with Player(game) as ann:
        await ann.press("enter")
        assert "Event 1 of 2 for Ann" in ann.text
        await ann.press("escape enter enter")
        assert ann.game.state()["turn"] == "Cy"


@in_a_loop
async def test_the_notes_on_the_map_are_explained_while_they_show():
    heroes = "hero Rick; weapon Gun ranged dice=1 ammo=3; at farm; Bob hero Glenn; Bob at city"
    moves = f"{heroes}; walkers farm 1; Bob life 0; Bob hero Daryl; Ann attack 3"
    async with Player(start("walking-dead", moves, players="Ann Bob")) as ann:
        assert all(words in ann.text for words in ("3 shot", "“shot”: ranged damage", "1 rising", "“rising”: a dead"))


@in_a_loop
async def test_known_equipment_is_found_after_its_draw_and_can_be_named_later(boxed):
    async with Player(boxed) as ann:
        await ann.press(SET_UP)
        boxed.play("at " + next(spot["name"] for spot in ann.game.state()["places"] if spot["resource"] == "equipment"))
        await ann.press("enter =hat")
        assert "Rick has Hatchet" in ann.text
        await ann.press(
            steps(
                leave_it="escape",
                name_the_draw="d =Vest:_Prevent_1_damage. enter",
                first_event="v =Dusk:_Hush. enter",
                second_event="v =her enter",
            )
        )
        assert [entry.verb for entry in ann.game.entries[-5:]] == ["draw", "item", "event", "event", "next"]
        await ann.press("u")
        assert "Rick's Vest: Prevent 1 damage" in ann.text


ALONE_AT_THE_FARM = "hero Rick; at farm; Bob hero Glenn; Bob at city; walkers farm 4"


@pytest.mark.parametrize(
    ("text", "keys", "life", "is_kept"),
    [
        ("Prevent 1 damage each combat", "enter enter", 2, True),
        ("Prevent 1 damage each combat", "enter n", 1, True),
        ("Discard to prevent two damage", "w enter", 3, False),
        ("Prevent 1 damage each time walkers attack you", "enter enter", 2, True),
        ("You cannot prevent 1 damage", "enter", 1, True),
        ("Prevent 1 damage each combat", "i 1 enter", 2, True),
    ],
)
@in_a_loop
async def test_armour_is_offered_before_the_walkers_attack(text, keys, life, is_kept):
    game = start("walking-dead", f'{ALONE_AT_THE_FARM}; item Vest text="{text}"; next; next', players="Ann Bob")
    async with Player(game) as ann:
        await ann.press(keys)
        assert (game.state()["players"][0]["life"], bool(game.table.seats[0].hero.items)) == (life, is_kept)
        game.play("round")
        assert place(game, "farm")["threat"] == 4


@in_a_loop
async def test_equipment_that_heals_is_used_up_in_two_keys():
    game = start("walking-dead", f'{ALONE_AT_THE_FARM}; life 2; item Salve text="Discard to heal 2 hit points"')
    async with Player(game) as ann:
        assert "heal 2 hit points (i uses it)" in ann.text
        await ann.press("i 1")
        assert (game.state()["players"][0]["life"], game.table.seats[0].hero.items) == (4, [])


def test_passing_a_turn_says_when_its_draw_is_missing():
    assert "Bob has not drawn." in start("walking-dead", f"{ALONE_AT_THE_FARM}; draw; next").play("next").text
    assert "drawn" not in start("walking-dead", f"{ALONE_AT_THE_FARM}; next").play("next").text
