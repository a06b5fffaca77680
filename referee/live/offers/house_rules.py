"""How a table plays each rule and option, and the moves that change that."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from referee.engine.house_rules import FIXED, MEANS, STANDARD
from referee.engine.plugin import engine_of
from referee.engine.table import Table
from referee.live.offers.model import Offer, Play, play
from referee.rulebook.book import Rule, rulebook
from referee.rulesets import Option


class Setting(NamedTuple):
    id: str  # a rule's, or an option's name
    title: str
    value: str
    is_own: bool  # it differs from the usual
    text: str
    offers: tuple[Offer, ...]  # the likeliest first


def how_we_play(table: Table[Any], rule: Rule) -> str:
    """A sentence for the rule's page; none for a rule that is played as written."""
    if way := table.house.get(rule.id):
        still = " Any cost or bonus that it sets is still counted." if way == "off" else ""
        return f"House rule: at this table it is {way}, so {MEANS[way]}.{still}"
    if rule.id in engine_of(table.ruleset).cautions:
        return "At this table a breach of it stands, with a caution."
    return ""


def settings(table: Table[Any]) -> Iterator[Setting | str]:
    """Under their headings."""
    engine, book = engine_of(table.ruleset), rulebook(table.ruleset, table.chosen)
    rules = [rule for rule in book.rules.values() if rule.id not in FIXED]
    own = [rule for rule in rules if rule.id in table.house and rule.id not in engine.cautions]
    yield "Options"
    yield from (_option(table, option) for option in table.rules.options if option.name not in engine.set_up_options)
    groups = [("Cautions", [rule for rule in rules if rule.id in engine.cautions]), ("Switched by you", own)]
    others = [rule for rule in rules if rule not in own and rule.id not in engine.cautions]
    for heading, members in (
        *groups,
        *((chapter, list(found)) for chapter, found in groupby(others, lambda r: r.chapter)),
    ):
        if members:
            yield heading
            yield from (_rule(table, rule) for rule in members)


def _rule(table: Table[Any], rule: Rule) -> Setting:
    now, is_caution = table.house.get(rule.id, STANDARD), rule.id in engine_of(table.ruleset).cautions
    ways = ["off", "strict", STANDARD] if is_caution or now == "strict" else ["off", STANDARD]
    following = ways[ways.index(now) + 1 :] + ways[: ways.index(now)]
    offers = tuple(Offer(way, way, play(f"house {rule.id} {way}"), MEANS[way]) for way in following)
    value = now if now != STANDARD else "caution" if is_caution else ""
    text = "\n\n".join(filter(None, [rule.text, how_we_play(table, rule)]))
    return Setting(rule.id, rule.title, value, now != STANDARD, text, offers)


def _option(table: Table[Any], option: Option) -> Setting:
    def switching(word: str) -> Play:
        return play(f"option {word}")

    name, is_on = option.name, option.name in table.chosen
    if option.usual is None:
        switch = Offer("switch", "switch off" if is_on else "switch on", switching(f"-{name}" if is_on else name))
        return Setting(name, name, "on" if is_on else "off", is_on, option.help, (switch,))
    number = engine_of(table.ruleset).setting(table, option)
    steps = (("more", number + 1), ("less", number - 1))
    offers = [Offer(way, way, switching(f"{name}={value}")) for way, value in steps if value in option.span]
    usual = [Offer("switch", "as usual", switching(f"-{name}"))] if is_on else []
    return Setting(name, name, str(number), is_on, option.help, (*usual, *offers))
