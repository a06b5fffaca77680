"""Invented cards, each typed as it is printed and then played: the files `*.cards` in tests/scenarios/cards."""

import pytest

from tests.support.whole_cards import FILES, blocks_in, play_out


@pytest.mark.parametrize(
    "block", [pytest.param(block, id=f"{path.stem}: {block.name}") for path in FILES for block in blocks_in(path)]
)
def test_a_card_does_what_it_says(block):
    play_out(block)  # it asserts the card's name, and each line's verdict and claims
