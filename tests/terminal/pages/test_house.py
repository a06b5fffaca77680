"""House rules, the table's own rulings, and the record."""

import shutil

from referee.live.opening import on_disk
from referee.rulebook.own_rulings import OwnRulings
from referee.saves import catalog, paths
from tests.support import ROOT, seat, start
from tests.support.pilot import Player, in_a_loop


@in_a_loop
async def test_one_key_makes_a_refusal_a_house_rule_and_the_next_game_is_offered_it():
    async with Player() as ann:
        await ann.press("n =Ann_Bob_Cy enter 2 s =1000 enter")
        assert "A we always play it this way" in ann.text
        await ann.press("A")
        assert [entry.move for entry in ann.game.entries[2:]] == ["house selling.own-turn off", "Bob sell 1000"]
        await ann.press("3 s =1000 enter r")
        assert (seat(ann.game, "Cy")["level"], "House rule: at this table it is off" in ann.text) == (2, True)
        await ann.press("escape q n =Dee_Ed_Cy enter")
        assert "Last time" not in ann.text
        await ann.press("q n =ann_Bob_Cy_Dee enter")
        assert "Last time you played with" in ann.text
        await ann.press("y")
        assert ann.game.state()["house"] == {"selling.own-turn": "off"}


@in_a_loop
async def test_a_caution_has_its_own_mark_and_the_same_key():
    async with Player(start("munchkin", "level 5; fight 1")) as ann:
        await ann.press("h 2")
        assert "△ Bob helps. Careful:" in ann.text
        await ann.press("A")
        assert (ann.game.state()["house"], ann.game.state()["fight"]["helper"]) == ({"help.needed": "off"}, "Bob")


@in_a_loop
async def test_no_house_rule_is_offered_against_the_end_of_the_game():
    async with Player(start("munchkin", "victory")) as ann:
        await ann.press("up")
        assert ("do it anyway" in ann.text, "we always" in ann.text) == (True, False)


@in_a_loop
async def test_the_page_switches_options_and_rules_and_a_rematch_keeps_the_options():
    async with Player(start("munchkin", game=on_disk())) as ann:
        await ann.press("R down left left left down s")
        state = ann.game.state()
        assert (state["settings"], list(state["house"].values())) == ({"goal": 7}, ["strict"])
        await ann.press("escape / =two_hats ctrl+o o")
        assert ann.game.state()["house"]["items.slots"] == "off"
        await ann.press("escape escape : =victory enter escape m")
        assert (len(ann.game.entries), ann.game.state()["settings"], "keep our house rules" in ann.text) == (
            2,
            {"goal": 7},
            True,
        )


@in_a_loop
async def test_a_question_with_no_answer_is_kept_found_edited_and_removed():
    async with Player(start("munchkin")) as ann:
        await ann.press("/ =who_pays_for_the_pizza")
        assert "^n our ruling" in ann.text
        await ann.press("ctrl+n =The_winner. enter escape / =pizza")
        assert "The winner. " in ann.text
        await ann.press("enter backspace =_of_last_week. enter")
        assert [ruling.answer for ruling in OwnRulings("munchkin").read()] == ["The winner of last week."]
        await ann.press("ctrl+x")
        assert OwnRulings("munchkin").read() == []
        await ann.press("ctrl+y")
        assert len(OwnRulings("munchkin").read()) == 1


@in_a_loop
async def test_enter_after_a_question_leaves_its_answer_in_view_and_the_next_is_typed_over_it():
    async with Player(start("munchkin")) as ann:
        await ann.press("/ =two_hats")
        answered = ann.text
        await ann.press("enter")
        assert ann.text == answered
        await ann.press("=ties")
        assert ("hats" in ann.lines[1], "ties" in ann.lines[1]) == (False, True)


@in_a_loop
async def test_home_names_the_winners_and_the_record_tallies_them():
    for ruleset, ending in (("munchkin", "Bob victory"), ("munchkin", "Bob victory Cy"), ("walking-dead", "defeat")):
        start(ruleset, ending, game=on_disk()).close()
    start("munchkin", "Ann victory; undo", game=on_disk()).close()
    async with Player() as ann:
        assert all(words in ann.text for words in ("★ Bob won", "★ Bob and Cy won", "lost", "round 1"))
        await ann.press("w")
        assert "Bob 2 ★ of 3 2 ★ of 2 0 of 1 Cy 1 of 3 1 of 2 0 of 1 Ann 0 of 3" in ann.text


def test_a_game_that_was_finished_in_format_1_has_its_winners():
    paths.games_folder().mkdir(parents=True)
    shutil.copy(ROOT / "tests/saves/fixtures/finished-in-format-1.jsonl", paths.games_folder())
    assert [game.stage for game in catalog.saved_games()] == ["Bob won"]


@in_a_loop
async def test_a_new_game_starts_with_the_options_that_it_was_last_played_with():
    start("munchkin goal=7", game=on_disk()).close()
    start("zombie-settlers roads", game=on_disk()).close()
    async with Player() as ann:
        await ann.press("2")
        assert "[x] goal=7" in ann.text
        await ann.press("enter")
        assert ann.live.table.chosen == {"goal": 7}
