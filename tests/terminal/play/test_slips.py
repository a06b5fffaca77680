"""The right player gets what is entered, and nothing that was entered is lost."""

import pytest
from textual import events

from referee.live.cards.line import CardLine
from tests.support import seat, start
from tests.support.pilot import Player, in_a_loop

HEROES = (
    "map farm:food city:ammo prison:allies highway:equipment; Ann hero Rick; Bob hero Glenn; Ann at farm; Bob at city"
)


@pytest.mark.parametrize("opening", ["space =ogre_4 enter", "f 4 enter", "f =ogre_4 enter"])
@pytest.mark.parametrize(
    ("before", "keys", "fighter"),
    [
        ("", "3 up", "Ann"),
        ("", "3 up 3", "Cy"),
        ("", "2 right", "Bob"),
        ("gear 9; fight 1; kill", "1 up", "Bob"),
        ("gear 9; fight 1; kill", "4 up", "Bob"),
    ],
)
@in_a_loop
async def test_a_seat_that_was_chosen_for_something_else_passes_over_nobody(before, keys, fighter, opening):
    async with Player(start("munchkin", before, "Ann Bob Cy Dee")) as ann:
        await ann.press(f"{keys} {opening}")
        assert (ann.game.entries[-1].verb, ann.game.entries[-1].player) == ("fight", fighter)


@in_a_loop
async def test_seats_keep_their_numbers_whoever_leaves_or_joins():
    async with Player(start("munchkin", "Bob leave; join Fay after Ann", "Ann Bob Cy Dee Eve")) as ann:
        await ann.press("4 up 6 up up 2")
        assert [player["level"] for player in ann.game.state()["players"]] == [1, 3, 1, 2, 1]
        assert all(words in ann.text for words in ("4 Dee", "6 Fay", "1 3 4 5 6 seat"))


@in_a_loop
async def test_the_leaders_events_are_asked_for_however_the_card_was_drawn():
    async with Player(start("walking-dead", HEROES, "Ann Bob")) as ann:
        await ann.press("d 2 enter")
        assert ("Event 1 of 2" in ann.text, ann.game.state()["turn"]) == (True, "Ann")
        await ann.press("escape")
        assert "enter no event, next" in ann.text
        await ann.press("enter")
        assert "Careful: Ann had 2 events still to play." in ann.text


@in_a_loop
async def test_bad_stuff_that_was_passed_over_is_settled_on_one_key():
    async with Player(start("munchkin", 'level 5; fight Ogre 20 bad="lose 2 levels"; run 1')) as ann:
        assert "waiting for Ann" in ann.lines[0]
        await ann.press("n f 1 enter")
        assert "! Bad Stuff" in ann.text and "O late Bad Stuff" in ann.text
        await ann.press("O enter")
        assert (seat(ann.game, "Ann")["level"], "! Bad Stuff" in ann.text) == (3, False)


@in_a_loop
async def test_what_was_undone_is_in_the_history_and_can_be_brought_back():
    async with Player(start("munchkin", "gear 9; fight Imp 2; kill; undo; Bob gear 2")) as ann:
        await ann.press("l")
        assert any("kills Imp" in line and "undone" in line for line in ann.lines)
        await ann.press("up enter enter")
        assert [entry.verb for entry in ann.game.entries[3:]] == ["fight", "kill", "gear"]
        assert "undone" not in ann.text


@in_a_loop
async def test_a_refused_form_opens_again_as_it_was():
    async with Player(start("munchkin")) as ann:
        await ann.press("s =900 enter ctrl+e home 1 enter")
        assert ann.game.entries[-1].move == "Ann sell 1900"


@pytest.mark.parametrize(("words", "skip", "moves"), [("n next", 0, 1), ("━ Level − +", 10, 2)])
@in_a_loop
async def test_a_double_click_counts_once_except_on_a_count(words, skip, moves):
    async with Player(start("munchkin")) as ann:
        y, line = next((y, line) for y, line in enumerate(ann.lines) if words in line)
        for kind in (events.MouseDown, events.MouseUp) * 2:
            ann.app.post_message(kind(None, line.index(words) + skip, y, 0, 0, 1, False, False, False))
        await ann.settle()
        assert len(ann.game.entries) == 2 + moves


@pytest.mark.faults
@in_a_loop
async def test_a_row_that_cannot_be_drawn_leaves_the_app_running(monkeypatch):
    async with Player(start("munchkin")) as ann:
        monkeypatch.setattr(CardLine, "details", lambda line, row: 1 / 0)
        await ann.press("space =elf")
        assert "fault of ours" in ann.text
        await ann.press("escape up")
        assert seat(ann.game, "Ann")["level"] == 2
