import pytest

from referee.live.forms.form import PLAYER
from referee.live.offers.model import Fill
from tests.support.offers import client_at, select


def form_at(client, path, seat=None):
    return client.live.form(select(client, path, seat).offer.action)


def test_a_sale_previews_all_of_its_moves():
    client = client_at("munchkin", "gear 5")
    form = form_at(client, "sell")
    form.enter("gold", ["600 400"])
    form.enter("lost", ["3"])
    text = client.live.check(form.moves()).text
    assert "Level 1 → 2" in text
    assert "gear 5 → 2" in text


def test_a_sale_drops_the_ticks_of_the_last_player():
    client = client_at("munchkin", "item Hat 600g; item Saw 500g; Bob item Hat 100g")
    form = form_at(client, "sell")
    form.enter("items", ["Hat", "Saw"])
    form.enter(PLAYER, ["1"])
    assert ([choice.label for choice in form.choices("items")], form.moves()) == (["Hat 100g"], ['"Bob" sell'])


def test_a_choice_that_has_gone_is_not_replaced_by_another():
    client = client_at("munchkin", "item Hat; item Saw; Bob item Rope")
    form = form_at(client, "more trade")
    client.play("Ann lose Hat")
    form.follow(client.live.table)
    assert form.moves() == ['"Ann" trade "Hat" "Bob" "Rope"']
    assert client.live.check(form.moves()).verdict == "invalid"


def test_an_enhancer_brings_its_usual_treasure_unless_told():
    client = client_at("munchkin", "fight 5 treasure=1")
    form = form_at(client, "monsters enhancer")
    form.enter("bonus", ["5"])
    assert form.moves()[0].endswith("+5 treasure+1")
    form.enter("treasure", ["0"])
    assert form.moves()[0].endswith("+5 treasure+0")


def test_fields_keep_their_order_whatever_is_given():
    live = client_at("walking-dead", "Ann hero Rick").live
    plain, given = live.form(Fill("weapon")), live.form(Fill("weapon", values={"range": "ranged"}))
    assert plain.fields == given.fields
    assert (plain.first_key, given.first_key) == ("range", "dice")


def test_a_modifier_may_be_typed_as_it_is_printed():
    client = client_at("munchkin", "class warrior")
    form = form_at(client, "fight")
    form.enter("level", ["4"])
    form.enter("versus", ["+2 against Warriors, -1 vs. Elves or Dwarves"])
    assert client.live.check(form.moves()).move == 'Ann fight "Monster 1" 4 warrior+2 elf/dwarf-1'


@pytest.mark.parametrize(("typed", "trait"), [("Elves", "elf"), ("thieves", "thief"), ("Elvish", "Elvish")])
def test_an_item_is_only_for_a_trait_as_it_is_printed(typed, trait):
    form = form_at(client_at("munchkin"), "more item")
    form.enter("only", [typed])
    assert form.moves() == [f'"Ann" item only={trait}']
