"""What is offered for words that no effect covers: a bite, one held Item, a Curse that a kill ends, an escape."""

import pytest

from referee.live.client import Client
from referee.live.offers.model import children, find
from referee.live.opening import on_disk
from referee.live.phrases import plain
from tests.live.cards.test_card_line import likeliest, line_at
from tests.support import seat, start
from tests.support.offers import client_at, select, take
from tests.support.pilot import Player, in_a_loop


def answers(client, path):
    return {offer.id: offer.label for offer in children(select(client, path).offer.action)}


@pytest.mark.parametrize(
    ("bad", "keys", "level"),
    [
        ("He bites you.", "enter", 3),
        ("He bites you. Lose a Level.", "z", 2),
        ("You are bitten.", "enter", 3),
        ("You are bitten. Lose a Level.", "enter", 2),
        ("Lose a level and get bitten.", "enter", 2),
        ("", "z", 3),
    ],
)
@in_a_loop
async def test_a_bite_leads_to_the_roll_of_whoever_was_caught(bad, keys, level):
    game = start("zombie-munchkin", f'Bob level 3; fight Imp 9 bad="{bad}"; Bob help; escape; Bob run 1')
    async with Player(game) as table:
        await table.press(keys)
        assert "Bob is bitten. A roll of 1 to 3" in table.text
        await table.press("2")
        assert (seat(game, "Bob")["zombie"], seat(game, "Bob")["level"], game.state()["pending"]) == (True, level, [])


@pytest.mark.parametrize(("bad", "answer"), [("", "zombie"), ("He bites you.", "go-on")])
def test_a_bite_is_asked_about_only_once_for_a_monster(bad, answer):
    client = Client(start("zombie-munchkin", f'fight Imp 9 bad="{bad}"; run 1', game=on_disk()))
    take(client, f"run {answer}")
    assert client.play("Bob card imp", "Bob run 1").ok
    assert list(answers(client, "run").values())[:2] == ["apply it, and roll for the bite", "no roll"]


@pytest.mark.parametrize(("ruleset", "before"), [("munchkin", ""), ("zombie-munchkin", "zombie; ")])
def test_a_bite_is_only_flavour_for_whoever_cannot_turn(ruleset, before):
    client = client_at(ruleset, f'{before}fight Imp 9 bad="He bites you."; run 1')
    assert "zombie" not in answers(client, "run")
    assert "bite?" not in plain(select(client, "run").offer.action.question)


def test_one_of_the_items_that_are_held_can_be_picked():
    gear = "item Hat +1 head; item Axe +1 1hand; item Mop +1 1hand"
    client = client_at("munchkin", f'{gear}; fight Imp 9 bad="Lose one item you hold in a hand."; run 1')
    assert [label for name, label in answers(client, "run").items() if name.startswith("item:")] == ["Axe", "Mop"]
    take(client, "run item:1")
    assert [item["name"] for item in seat(client.live.game, "Ann")["items"]] == ["Hat", "Axe"]
    assert client.live.game.state()["pending"] == []


@pytest.mark.parametrize(
    ("text", "ending", "left"),
    [
        ("Until you kill a monster.", "kill", ["Itch"]),
        ("Until you kill a monster.", "remove treasure", ["Itch", "Limp", "Limp"]),
        ("Until you sing.", "kill", ["Itch", "Limp", "Limp"]),
    ],
)
def test_a_kill_offers_to_lift_the_curses_that_wait_for_one(text, ending, left):
    limp = f'curse Limp -1 text="{text}"'
    client = client_at("munchkin", f"gear 9; curse Itch -1; {limp}; {limp}; fight 1")
    client.play(ending)
    if client.proposal:
        assert client.send(client.proposed()).ok
    assert [curse["name"] for curse in seat(client.live.game, "Ann")["curses"]] == left


def test_a_zombies_victim_escapes_with_a_new_card():
    line = line_at("zombie; gear 5; attack Bob", "zombie-munchkin")
    assert likeliest(line, "Puff one-shot: You escape.", 1).startswith('"Bob" escape; "Bob" item Puff once=0')
    assert "escape;" not in likeliest(line, "Puff one-shot: You escape.", 0)


@pytest.mark.parametrize(
    ("fight", "play", "totals"),
    [
        ("fight Ghoul 9 undead", "use Water", (6, 9)),
        ("fight Imp 9", "use Water", (3, 9)),
        ("fight Imp 9", "use Water; enhance +1 undead", (6, 10)),
        ("fight Ghoul 9 undead", "use Water monsters", (1, 11)),
        ("fight Ghoul 9 undead", "use Water; unplay Water", (1, 9)),
        ("fight Ghoul 9 undead", "boost +2 vs-undead+3", (6, 9)),
    ],
)
def test_a_one_shot_gives_more_only_against_undead(fight, play, totals):
    now = start("munchkin", f"item Water once=2 vs-undead+3; {fight}; {play}").state()["fight"]
    assert (now["strength"], now["against"]) == totals


def test_the_box_keeps_what_a_one_shot_gives_against_undead():
    line = line_at("fight Ghoul 9 undead; boost +2 vs-undead+3 name=Water")
    assert likeliest(line, "wat") == "boost +2 vs-undead+3 name=Water"
    assert line.details(line.rows("wat", None)[0]) == "+2 once · +3 more vs Undead"


def test_ending_the_turn_walks_away_from_a_monster_that_will_not_pursue():
    client = client_at("munchkin", "fight Drake 12 spares=4")
    take(client, "next")
    assert (client.live.game.state()["turn"], client.live.game.state()["fight"]) == ("Bob", None)


@pytest.mark.parametrize("fight", ["fight Drake 12", "gear 20; fight Drake 12 spares=4", "fight Drake 12 escape=never"])
def test_it_gives_up_no_win_and_takes_no_risk(fight):
    assert select(client_at("munchkin", fight), "next").offer.action.moves == ("next",)


@pytest.mark.parametrize(("bad", "label"), [("die", "next, don't wait"), ("", "next")])
def test_ending_the_turn_says_when_it_passes_over_known_bad_stuff(bad, label):
    assert find(client_at("munchkin", f'fight Imp 9 bad="{bad}"; run 1').live.offers(None), "next").label == label


@in_a_loop
async def test_a_card_that_bites_leads_to_the_roll_of_whom_it_is_played_on():
    game = start("zombie-munchkin", game=on_disk())
    async with Player(game) as table:
        await table.press("space 2 =Nip!_Roll_a_die._On_1-3_you_become_a_zombie enter 3")
        assert [seat(game, name)["zombie"] for name in ("Ann", "Bob")] == [False, True]


def test_a_joke_in_brackets_does_not_hide_the_effect_beside_it():
    client = client_at("munchkin", 'fight Imp 9 bad="You die of shame (not really). Lose your Footgear."; run 1')
    assert plain(select(client, "run").offer.action.question).endswith("Is that “lose footgear”?")


@pytest.mark.parametrize(("monster", "strength"), [("Ghoul 9 undead", 6), ("Imp 9", 4)])
def test_powers_and_curses_count_against_undead_only(monster, strength):
    cards = "level 3; power Guts 2 +1 vs-undead+3; curse Itch vs-undead-1"
    assert start("munchkin-zombies", f"{cards}; fight {monster}").state()["fight"]["strength"] == strength


def test_a_zombie_is_reminded_in_a_fight_of_what_it_holds():
    client = client_at("zombie-munchkin", "item Spade +2 1hand; item Hat +1 head; zombie; attack Bob")
    assert [plain(line) for line in client.live.view().body.panel.reminders] == [
        "Ann is a zombie: if Spade is a weapon, it has to go."
    ]


@pytest.mark.parametrize("words", ["Roll a die. On a 1 you become a zombie.", "If you are bitten, sing."])
def test_other_odds_or_a_condition_are_no_bite(words):
    client = client_at("zombie-munchkin", f'fight Imp 9 bad="{words}"; run 1')
    assert not select(client, "run go-on").offer.action.then


SPENT_VEST = 'item Vest text="Discard to prevent 2 damage"'


@pytest.mark.parametrize(
    ("cards", "walkers", "left", "waiting"),
    [
        (f"{SPENT_VEST}; {SPENT_VEST}", 5, [], 1),
        (f"{SPENT_VEST}; Bob {SPENT_VEST}", 1, ["Vest"], 0),
        (f'{SPENT_VEST}; Bob item Lid text="Prevent 1 damage"', 1, ["Vest", "Lid"], 0),
        (f'item Lid text="Prevent 1 damage"; shield Lid 1; Bob {SPENT_VEST}', 4, ["Lid"], 1),
    ],
)
def test_armour_is_used_once_a_round_and_no_more_than_is_needed(cards, walkers, left, waiting):
    moves = f"hero Rick; at farm; Bob hero Glenn; Bob at farm; walkers farm {walkers}; {cards}; next; next"
    client = client_at("walking-dead", moves, players="Ann Bob")
    take(client, "go-on go-on")
    table = client.live.table
    assert [card.name for player in table.players for card in player.hero.items] == left
    assert table.place("farm").waiting == waiting
    assert "use:0" not in answers(client, "equipment")


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Discard to spend 2 food and gain 2 life", {"discard Tin, for what it does by hand": ["lose Tin"]}),
        ("Discard: restore 2 hit points", {"use Tin": ["lose Tin", "life +2"]}),
        ("Heal 3 hit points, then discard.", {"use Tin": ["lose Tin", "life +3"]}),
        ("Gain 1 food. Discard after use", {"use Tin": ["lose Tin", "food +1"]}),
        ("Use once. Regain one life", {"use Tin": ["lose Tin", "life +1"]}),
        ("Single use: you and a friend each regain 1 life", {"discard Tin, for what it does by hand": ["lose Tin"]}),
        ("Block 2 damage and discard this", {"use Tin": ["shield Tin 2", "lose Tin"]}),
        ("Gain 1 life, then discard 1 food", {}),
        ("Use once per round to gain 1 life", {}),
        ("Gain 1 life", {}),
        ("Block 1 damage. Roll a die: on a 1, discard it", {"use Tin": ["shield Tin 1"]}),
        ("Block 1 damage. If you move, discard this", {"use Tin": ["shield Tin 1"]}),
        ("You take 1 more damage", {}),
        ("You take 1 less damage from walkers", {"use Tin": ["shield Tin 1"]}),
        ("Once a round, you may ignore 1 damage", {"use Tin": ["shield Tin 1"]}),
        ("Reduce damage you take from walkers by 1", {"use Tin": ["shield Tin 1"]}),
        (
            "Discard to restore 2 life to a hero in your location",
            {"use Tin": ["lose Tin", "life +2"], "use Tin on Glenn": ["lose Tin", "Bob life +2"]},
        ),
    ],
)
def test_what_using_equipment_enters(text, offered):
    heroes = "hero Rick; at farm; Bob hero Glenn; Bob at farm; Cy hero Daryl; Cy at city; walkers farm 2"
    uses = children(select(client_at("walking-dead", f'{heroes}; item Tin text="{text}"'), "equipment").offer.action)
    assert {
        u.label: [m.replace('"', "").removeprefix("Ann ") for m in u.action.moves] for u in uses if u.kind == "use"
    } == offered


@pytest.mark.parametrize("words", ["You are bitten and become a zombie.", "You are bitten. You become a zombie."])
def test_a_bite_that_turns_takes_no_roll(words):
    client = client_at("zombie-munchkin", f'fight Imp 9 bad="{words}"; run 1')
    take(client, "run go-on")
    assert seat(client.live.game, "Ann")["zombie"]
