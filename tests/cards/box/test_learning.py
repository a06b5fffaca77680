"""What saved games teach the box, and what takes it back."""

import shutil

import pytest

from referee.live.opening import example, in_memory, on_disk, resume, saved_copy
from referee.rulesets import RULESETS
from referee.saves import catalog, paths
from tests.support import ROOT, box, moves_in_the_box, play, seat, start


def saved(moves, ruleset="munchkin"):
    return start(ruleset, moves, game=on_disk())


@pytest.mark.parametrize(
    ("moves", "taught"),
    [
        ("Bob item Bow +4 800g 2hands carried cheat", "item Bow +4 800g 2hands"),
        ("fight Imp 3 treasure=2 elf+2", "fight Imp 3 treasure=2 elf+2"),
        ("fight 1 undead; horde Imp 3", "fight Imp 3 undead"),
        ("fight 1; enhance m1 +5 treasure+1 name=Huge", "enhance +5 treasure+1 name=Huge"),
        ("fight 1; Cy boost monsters +3 name=Zap", "item Zap once=3"),
        ("fight 1; boost x2 name=Twin", "boost x2 name=Twin"),
        ("curse Itch -1 next", "curse Itch -1 next"),
        ('level 4; suffer name=Pit do="lose die levels" roll=2', 'suffer do="lose die levels" name=Pit'),
        ('fight Imp 9; caught; suffer do="Lose two Levels."', 'fight Imp 9 bad="lose 2 levels"'),
        ("item Bow +4 800g; Bob item bow +5 big", "item bow +5 800g big"),
        ("item Bow +4 big; edit Bow 300g -big", "item Bow +4 300g"),
        ("item +4; edit Item Bow", "item Bow +4"),
        ("item Boww +4; edit Boww Bow", "item Bow +4"),
    ],
)
def test_an_entry_teaches_its_printed_values(moves, taught):
    saved(moves).close()
    assert list(moves_in_the_box().values()) == [taught]


def test_made_up_names_examples_and_unsaved_games_teach_nothing():
    saved("item +2; curse -1; fight 5; boost +1; enhance +5").close()
    start("munchkin", "item Bow +4", game=in_memory()).close()
    example(RULESETS["munchkin"]).close()
    assert moves_in_the_box() == {}


@pytest.mark.parametrize(
    ("mending", "left"),
    [
        ("undo", {"Bow": "item Bow +4"}),
        ("undo; undo", {}),
        ("undo; undo; redo", {"Bow": "item Bow +4"}),
        ("strike 3", {"Bow": "item Bow 800g"}),
        ("amend 4 Bob item Axe +1", {"Bow": "item Bow +4", "Axe": "item Axe +1"}),
    ],
)
def test_mending_takes_back_what_was_taught(mending, left):
    live = saved("item Bow +4; Bob item Bow 800g")
    assert moves_in_the_box() == {"Bow": "item Bow +4 800g"}
    play(live, mending)
    live.box.refresh()
    assert moves_in_the_box() == left
    assert [card.name for card in live.box.cards.values()] == list(left)


def test_a_later_game_has_the_last_word_until_it_is_undone():
    first, second = saved("item Bow +4"), saved("item Bow +5")
    play(first, "next").close()
    assert moves_in_the_box() == {"Bow": "item Bow +5"}
    play(second, "undo")
    assert moves_in_the_box() == {"Bow": "item Bow +4"}


def test_deleting_a_game_keeps_its_cards():
    live = saved("item Bow +4")
    live.close()
    deleted = catalog.delete(live.store.path)
    assert list(moves_in_the_box()) == ["Bow"]
    deleted.unlink()
    assert list(moves_in_the_box()) == ["Bow"]


def test_a_forgotten_card_comes_back_only_by_a_new_entry():
    live = saved("item Bow +4 800g")
    found = box()
    found.forget(found.cards["bow"])
    play(live, "next; amend 4 note again")
    assert moves_in_the_box() == {}
    play(live, "Bob item Bow +1")
    assert moves_in_the_box() == {"Bow": "item Bow +1"}


def test_games_from_before_the_box_teach_it():
    paths.games_folder().mkdir(parents=True)
    old = shutil.copyfile(ROOT / "tests/saves/fixtures/format-1/munchkin.jsonl", paths.games_folder() / "old.jsonl")
    named = [item["name"] for player in resume(old).game.state()["players"] for item in player["items"]]
    assert named
    assert set(named) <= set(moves_in_the_box())


def test_the_three_rulesets_share_a_box():
    saved("item Bow +4; level 2; power Fast 2", "munchkin-zombies").close()
    live = saved("card bow", "zombie-munchkin")
    assert seat(live, "Ann")["strength"] == 5
    assert "Powers are not in this game" in live.play("card fast").text


def test_an_opened_transcript_teaches():
    saved_copy(start("munchkin", "item Bow +4")).close()
    assert list(moves_in_the_box()) == ["Bow"]
