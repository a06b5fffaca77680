import pytest

from referee.live.opening import on_disk, resume
from tests.support import example, read, seat, start
from tests.support.pilot import Player, in_a_loop, steps


@in_a_loop
async def test_from_the_home_screen_to_a_win_by_keys_alone():
    async with Player() as ann:
        await ann.press("n =Ann_Bob_Cy enter")
        await ann.press("2 up")
        await ann.press("3 right")
        assert (seat(ann.game, "Bob")["level"], seat(ann.game, "Cy")["gear"]) == (2, 1)
        await ann.press("n")
        assert ann.game.state()["turn"] == "Bob"
        await ann.press("right " * 12)
        await ann.press("f =12 enter k")
        assert seat(ann.game, "Bob")["level"] == 3
        assert "Undo reopens it" in ann.text
        await ann.press("up " * 7)
        assert "Level 10 must come from a kill" in ann.text
        await ann.press("2 f 1 enter")
        assert "THIS KILL WINS THE GAME" in ann.text
        await ann.press("k")
        assert "Bob wins" in ann.text
        finished = ann.live
        await ann.press("m")
        assert (ann.live is not finished, seat(ann.game, "Bob")["level"]) == (True, 1)
    assert read(finished.store.path).state()["winners"] == ["Bob"]


@in_a_loop
async def test_a_fight_by_mouse_alone():
    async with Player(start("munchkin-zombies")) as ann:
        await ann.click("2 Bob")
        await ann.click("━ Level − +", skip=10)
        assert seat(ann.game, "Bob")["level"] == 2
        await ann.click("f fight")
        await ann.click(" 3 4 5 6", skip=1)
        await ann.click("enter OK")
        assert "LOSING: 2 more to win" in ann.text
        await ann.click("h help")
        await ann.click("3 Cy +1")
        await ann.click("b boost")
        await ann.click("2 +2")
        await ann.click("k kill")
        assert (seat(ann.game, "Bob")["level"], ann.game.state()["fight"]) == (3, None)


@in_a_loop
async def test_a_seat_and_an_arrow_work_during_a_fight():
    async with Player(start("munchkin", "fight 5")) as ann:
        await ann.press("3 up")
        assert seat(ann.game, "Cy")["level"] == 2


@in_a_loop
async def test_a_refusal_offers_the_rule_the_override_and_the_cure():
    async with Player(start("munchkin")) as ann:
        await ann.press("2 s =1000 enter")
        assert all(words in ann.text for words in ("r read the rule", "! do it anyway", "y it is Bob's turn"))
        await ann.press("r")
        assert "You can sell only while it is your turn." in ann.text
        await ann.press("escape y")
        assert (ann.game.state()["turn"], seat(ann.game, "Bob")["level"]) == ("Bob", 2)
        await ann.press("u")
        assert (ann.game.state()["turn"], "Took back: Bob sells Items" in ann.text) == ("Ann", True)
        await ann.press("3 s =1000 enter !")
        assert ann.game.entries[-1].move == "force Cy sell 1000"


@in_a_loop
async def test_doing_it_anyway_keeps_the_dice():
    async with Player(start("munchkin", "fight 9")) as ann:
        await ann.press(": =run_flight=1 enter")
        refused = ann.app.client.refusal.move
        await ann.press("!")
        assert ann.game.entries[-1].move == f"force {refused}"


@in_a_loop
async def test_running_bad_stuff_death_and_looting():
    async with Player(start("munchkin", "level 3; item Saw +2; fight Tank 20; monster Dog 9")) as ann:
        await ann.press("x")
        assert "Ann runs from Tank and needs 5 or more" in ann.text
        await ann.press(steps(caught_for_a_level="2 l enter", caught_and_dead="1 D enter"))
        assert (seat(ann.game, "Ann")["level"], seat(ann.game, "Ann")["dead"]) == (2, True)
        assert "Bob and Cy (roll off)" in ann.text
        await ann.press("L 3 1")
        assert seat(ann.game, "Cy")["items"][0]["name"] == "Saw"


@in_a_loop
async def test_the_sheet_equips_sells_and_mends():
    async with Player(start("munchkin", "item Hat +1 head 600g; item Cone +3 head 500g big; gear 4")) as ann:
        await ann.press("enter down enter y")
        assert seat(ann.game, "Ann")["strength"] == 8
        await ann.press("E =9 enter")
        assert ann.game.entries[-1].move == "Ann edit Cone +9 head big"
        await ann.press("$ down $")
        assert "1,100 gold = 1 Level" in ann.text
        await ann.press("s tab tab 3 enter")
        assert [seat(ann.game, "Ann")[key] for key in ("level", "gear", "items")] == [2, 1, []]


@in_a_loop
async def test_mazes_to_its_end_with_abilities():
    async with Player(start("munchkin", "level 9")) as ann:
        await ann.press(steps(become_a_warrior="p l w", fight="f =11 enter"))
        assert "mojo" not in ann.text.lower()
        await ann.press("a 1 a 1 k")
        assert ann.game.state()["winners"] == ["Ann"]


@in_a_loop
async def test_night_of_the_living_munchkin_to_its_end():
    async with Player(start("zombie-munchkin")) as ann:
        await ann.press(steps(ann_is_bitten="z 2", bob_turns_by_choice="2 z z", ann_fights_level_4="1 f 4 enter"))
        assert "Bob must help if asked" in ann.text
        await ann.press(steps(bob_helps="h 2", kill="k", attack_cy="z 3", kill_cy="k"))
        assert (ann.game.state()["winners"], "Everyone is a zombie" in ann.text) == (["Ann"], True)


@in_a_loop
async def test_the_move_bar_completes_previews_recalls_and_keeps_a_mistake():
    async with Player(example("munchkin")) as ann:
        await ann.press(": =bo tab =he tab")
        assert "Bob helps" in ann.text
        assert ann.game.state()["fight"]["helper"] is None
        await ann.press("enter =kil1 enter")
        assert (ann.app.screen.bar.field.value, "Did you mean kill?" in ann.text) == ("kil1", True)
        await ann.press("backspace l enter up up")
        assert (ann.game.state()["fight"], ann.app.screen.bar.field.value) == (None, "kil1")


@in_a_loop
async def test_a_theft_and_a_flight_ask_for_the_die():
    async with Player(start("munchkin", "class thief; Bob class wizard; Bob item Hat +1")) as ann:
        await ann.press("a 2 1")
        assert len(ann.game.entries) == 5
        await ann.press("4 2 f 9 enter x 3")
        assert "Flight: discard 2 to escape" in ann.text
        await ann.press("w")
        assert [entry.move for entry in ann.game.entries[5:]] == [
            "Ann steal Bob Hat 4",
            'Bob fight "Monster 1" 9',
            "Bob run m1 3",
            "Bob flight 2",
        ]


@in_a_loop
async def test_one_key_swaps_in_an_item_that_found_its_slot_full():
    async with Player(start("munchkin", "item Bucket +1 head")) as ann:
        await ann.press(steps(item="i", bonus="3 tab", name="=Helm tab tab", slot_head="h enter"))
        assert "y take off Bucket and use Helm" in ann.text
        await ann.press("y")
        assert seat(ann.game, "Ann")["strength"] == 4


@in_a_loop
async def test_a_forgotten_kill_is_the_cure_and_a_refusal_keeps_the_fight_keys():
    async with Player(start("munchkin", "gear 5; fight 2")) as ann:
        await ann.press("2 f 9 enter y k")
        assert seat(ann.game, "Ann")["level"] == 2
        assert all(words in ann.text for words in ("! do it anyway", "h help", "x run"))


@in_a_loop
async def test_the_halfling_has_one_second_try_and_it_is_recorded():
    async with Player(start("munchkin", "race halfling; fight 20")) as ann:
        await ann.press("x 1 t 2")
        assert "Bad Stuff for Ann" in ann.text
        assert "second try" not in ann.lines[-1] + ann.lines[-2]
        assert ann.game.transcript().splitlines()[-2:] == ["Ann run m1 1", "Ann retry 2"]


@in_a_loop
async def test_bad_stuff_is_still_owed_after_a_restart_and_can_be_put_off():
    live = start("munchkin", "Bob level 3; Bob fight 20; run 1", game=on_disk())
    live.close()
    async with Player(resume(live.store.path)) as ann:
        assert "Bad Stuff for Bob" in ann.text
        await ann.press("escape")
        assert ("Bad Stuff for Bob" in ann.text, "x Bad Stuff" in ann.text) == (False, True)
        await ann.press("x l enter")
        assert (seat(ann.game, "Bob")["level"], ann.game.state()["pending"]) == (2, [])


@in_a_loop
async def test_every_answer_of_a_long_list_can_be_reached():
    async with Player(start("munchkin", "item;" * 20 + "fight 99")) as ann:
        await ann.press("x 1 i enter space space 2")
        assert ann.game.entries[-1].move == 'Ann suffer do="lose 1 item" "Item 20"'


@in_a_loop
async def test_a_forgotten_fight_is_inserted_with_the_tables_own_keys():
    async with Player(start("munchkin", "Ann gear 3; next; Bob level 2")) as ann:
        await ann.press("l up i f 2 enter")
        assert ("what came before entry 4?" in ann.text, len(ann.game.entries)) == (True, 5)
        await ann.press("k")
        assert "Ann: Level 1 → 2" in ann.text
        await ann.press("enter")
        assert [entry.verb for entry in ann.game.entries[2:]] == ["gear", "fight", "kill", "next", "level"]


@pytest.mark.parametrize(("moves", "highest"), [("level 5; gear 2", 6), ("level 5; class warrior", 5)])
@in_a_loop
async def test_the_panel_says_what_the_player_can_beat_alone(moves, highest):
    async with Player(start("munchkin", f"{moves}; next; next; next")) as ann:
        assert f"Alone, Ann beats up to Level {highest}." in ann.text


@in_a_loop
async def test_a_click_on_a_roll_that_is_owed_asks_for_that_one():
    async with Player(start("munchkin", "fight Imp 9; monster Grue 4; Bob help; Ann run m1 6")) as ann:
        await ann.click("Bob from Grue", skip=6)
        assert "Bob runs from Grue and needs" in ann.text
        await ann.press("6")
        assert "✓ Bob from Grue: away" in ann.text


@in_a_loop
async def test_the_move_bar_takes_plain_words_and_shows_how_it_reads_them():
    async with Player(start("munchkin")) as ann:
        await ann.press(": =Bob_goes_up_two_levels")
        assert "read as: Bob level +2" in ann.text
        await ann.press("enter")
        assert ann.game.entries[-1].move == "Bob level +2"


@in_a_loop
async def test_a_fight_of_the_player_before_can_be_put_down_to_their_last_turn():
    async with Player(start("munchkin", "next; next")) as ann:
        await ann.press("2 f 3 enter")
        assert ann.game.state()["round"] == 2
        assert "y entered late: round 1" in ann.text
        await ann.press("y")
        assert (ann.game.state()["round"], ann.game.state()["turn"]) == (1, "Bob")


@pytest.mark.parametrize(
    ("keys", "fighter"), [("1 right 3 right", "Ann"), ("1 right 3 right 3", "Cy"), ("3 right", "Ann")]
)
@in_a_loop
async def test_after_the_first_cards_are_laid_out_the_first_player_fights(keys, fighter):
    async with Player(start("munchkin")) as ann:
        await ann.press(keys)
        assert ("f fight (Cy)" in ann.text) == (fighter == "Cy")
        await ann.press("f 3 enter")
        assert ann.game.entries[-1].player == fighter


@in_a_loop
async def test_looting_goes_on_to_the_next_looter():
    async with Player(start("munchkin", "item Hat +1; item Bow +1; die")) as ann:
        await ann.press("L 2 1 3")
        assert [entry.move for entry in ann.game.entries[-2:]] == ["Bob loot Hat", "Cy loot Bow"]


@in_a_loop
async def test_bad_stuff_in_a_longer_sentence_is_applied_on_one_key():
    game = start("munchkin", 'level 3; fight Imp 9 bad="it pinches you, lose a level"; run 1')
    async with Player(game) as ann:
        await ann.press("enter")
        assert (ann.game.entries[-1].move, seat(ann.game, "Ann")["level"]) == ("Ann suffer", 2)


@in_a_loop
async def test_space_at_half_entered_bad_stuff_does_not_write_over_the_card():
    async with Player(start("munchkin", 'level 3; fight Imp 9 bad="it glares"; run 1')) as ann:
        await ann.press("l space =z enter")
        assert ann.game.entries[-1].move == 'Ann suffer do="lose 1 level; say it glares"'
