"""Importing a list whose headers are foreign or missing, and taking an import back."""

import json

import pytest

from referee.live.opening import on_disk
from tests.support import moves_in_the_box, start
from tests.support.pilot import Player, in_a_loop

LISTS = {
    "foreign.csv": "Meine Karten\nKarte;Stufe;Schätze\nMolch, klein;3;1\nUnke;5;2\n",
    "bare.tsv": "Molch, klein\t3\t1\nUnke\t5\t2\n",
    "foreign.json": json.dumps([{"Karte": "Molch, klein", "Stufe": 3, "S": 1}, {"S": 2, "Karte": "Unke", "Stufe": 5}]),
}


async def open_the_list(ann, path, text):
    path.write_text(text, encoding="utf-8")
    await ann.press("B o")
    await ann.type(f"{path}\n")


@pytest.mark.parametrize("file", LISTS)
@in_a_loop
async def test_the_page_asks_which_column_is_which(file, tmp_path):
    async with Player(start("munchkin", game=on_disk())) as ann:
        await open_the_list(ann, tmp_path / file, LISTS[file])
        assert "Which column is which?" in ann.text
        await ann.press("down" + " right" * 3 + " down" + " right" * 4 + " enter enter")
        assert moves_in_the_box() == {
            "Molch, klein": 'fight "Molch, klein" 3 treasure=1',
            "Unke": "fight Unke 5 treasure=2",
        }
        await ann.press("u")
        assert moves_in_the_box() == {}


@in_a_loop
async def test_a_column_that_was_ignored_can_be_named_from_the_preview(tmp_path):
    async with Player(start("munchkin", game=on_disk())) as ann:
        await open_the_list(ann, tmp_path / "list.csv", "Name,Level,Beute\nUnke,5,2\n")
        await ann.press("c end" + " right" * 4 + " enter enter")
        assert moves_in_the_box() == {"Unke": "fight Unke 5 treasure=2"}
