"""Another client plays while the terminal is in the middle of something."""

import pytest

from referee.live.client import Client
from referee.live.opening import on_disk
from tests.support import seat, start
from tests.support.pilot import Player, in_a_loop


async def meanwhile(ann, *moves):
    assert Client(ann.live).play(*moves).ok
    await ann.settle()


@in_a_loop
async def test_the_table_is_redrawn_and_the_chosen_seat_stays():
    async with Player(start("munchkin")) as ann:
        await meanwhile(ann, "Cy gear 41", "next")
        assert ("Strength 42" in ann.text, "Bob's turn" in ann.text) == (True, True)
        await ann.press("up")
        assert [player["level"] for player in ann.game.state()["players"]] == [2, 1, 1]


@in_a_loop
async def test_a_form_stays_open_with_what_was_typed():
    async with Player(start("munchkin")) as ann:
        await ann.press("2 i 3 tab =Hel")
        await meanwhile(ann, "Bob gear 40", "Bob rename Rob")
        assert "Rob uses Hel (+3): strength 44" in ann.text
        assert await ann.comes_to_show("Strength 41")  # the table under the form
        await ann.press("=m enter")
        assert ann.game.entries[-1].move == "Rob item Helm +3"


@in_a_loop
async def test_a_form_for_a_fight_that_has_ended_is_not_applied_to_the_next():
    async with Player(start("munchkin", "fight Rat 1")) as ann:
        await ann.press("m e 5")
        await meanwhile(ann, "cancel", "Bob fight Rat 2")
        await ann.press("enter")
        assert ("The table changed" in ann.text, ann.game.state()["fight"]["against"]) == (True, 2)
        await ann.press("enter")
        assert ann.game.state()["fight"]["against"] == 7


@in_a_loop
async def test_a_prompt_stays_open_and_follows_the_table():
    async with Player(start("munchkin", "fight 9")) as ann:
        await ann.press("h")
        await meanwhile(ann, "Cy level 9")
        assert "Who helps? 2 Bob +1 3 Cy +9 wins" in ann.text
        await ann.press("3")
        assert ann.game.state()["fight"]["helper"] == "Cy"


@in_a_loop
async def test_dice_that_are_half_entered_are_kept():
    async with Player(start("walking-dead", "Ann hero Rick; Ann at farm; weapon melee dice=2; walkers farm 3")) as ann:
        await ann.press("a 6")
        await meanwhile(ann, "walkers city 2")
        await ann.press("4")
        assert ann.game.entries[-1].move == 'Ann attack "Weapon 1" 6 4'


@in_a_loop
async def test_a_die_never_goes_to_the_next_player_because_its_own_was_quicker():
    async with Player(start("munchkin", "fight 20; Bob help")) as ann:
        await ann.press("x")
        await meanwhile(ann, "Ann run 6")
        await ann.press("1")
        assert (ann.game.entries[-1].move, "nothing was done" in ann.text) == ("Ann run 6", True)
        await ann.press("5")
        assert ann.game.entries[-1].move == "Bob run m1 5"


@in_a_loop
async def test_the_picker_keeps_its_cursor():
    async with Player(start("zombie-settlers", "board beginner; roll 2")) as ann:
        await ann.press("s =102")
        await meanwhile(ann, "Cy settle O.s")
        await ann.press("6 enter")
        assert ann.game.entries[-1].move == "Ann settle A.se"


@in_a_loop
async def test_catch_up_changes_only_what_was_typed_over():
    async with Player(start("munchkin")) as ann:
        await ann.press("e 7")
        await meanwhile(ann, "Bob level 4", "next", "Ann token Brains 2")
        await ann.press("enter")
        assert [seat(ann.game, name)["level"] for name in ("Ann", "Bob")] == [7, 4]
        assert ann.game.state()["turn"] == "Bob"


@pytest.mark.parametrize(
    ("keys", "fighter"),
    [("space =Imp_3 enter", "Cy"), ("f 3 enter", "Cy"), ("1 f 3 enter", "Ann"), ("space 1 =Imp_3 enter", "Ann")],
)
@in_a_loop
async def test_a_seat_that_the_phones_have_played_past_fights_only_if_it_is_chosen_again(keys, fighter):
    live = start("munchkin", game=on_disk())
    async with Player(live) as laptop:
        Client(live).play("next", "next")
        await laptop.press(keys)
        assert laptop.game.state()["fight"]["fighter"] == fighter


@pytest.mark.parametrize(("before", "holder"), [("", "Cy"), ("2", "Bob")])
@in_a_loop
async def test_after_the_phones_turns_a_card_is_for_whoever_has_the_turn_unless_a_seat_was_chosen(before, holder):
    async with Player(start("munchkin", game=on_disk())) as laptop:
        await laptop.press(before)
        await meanwhile(laptop, "next", "next")
        await laptop.press("space =Ladle_+4 enter up")
        assert (seat(laptop.game, holder)["level"], seat(laptop.game, holder)["strength"]) == (2, 6)
