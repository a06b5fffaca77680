"""Seeded random play, with moves written from the verbs' own declarations."""

from contextlib import suppress
from random import Random

from referee.common.errors import Invalid
from referee.engine.one_move import verbs_at
from referee.games.munchkin.rules.arguments import Effects, Valued
from referee.games.settlers.rules import geometry
from referee.language import arguments as arg
from referee.language.verbs import Who
from referee.language.words import quoted
from tests.support import start

TABLES = {
    "munchkin-zombies": "",
    "munchkin-zombies mixed epic": "",
    "munchkin": "",
    "zombie-munchkin evolving rage": "",
    "zombie-settlers": "board beginner",
    "zombie-settlers roads safe-desert": "board random; round 3",
    "walking-dead secret-goals": "map random; Ann hero Rick; Bob hero Glenn; Ann at farm; Bob at farm; walkers roll",
}
_ENDS_OR_EMPTIES = {"victory", "defeat", "leave", "away", "players", "board", "goal", "fallen"}
_NAMES = ["Hat", "Strong", "big", "Item 1", "[/]", "小明", "O'Neil", "a # b", 'say "hi"', "m1", "7"]
EFFECTS = [
    "It sits on you. Lose your Footgear and two Levels.",
    "lose head else lose 1 level",
    "lose 1 items or lose die levels",
    "lose 600g; curse -2 next",
    "if elf: die else lose best",
    "roll 1-2: lose all classes, 3-6: gain 1 level",
    "each other: gain 2 levels; level lowest",
    "give 1 item to each highest; take 1 level",
    "if [it rains]: change sex else lift curse",
    "if is alone: bonus +2; run -1; ties; when used up to 2: boost own +1",
    "if [it rains]: monster +4; ignore armor; when avoided: lose 1 item and remove monster treasure",
    "when killed: gain 1 level; when used for 1: reroll; hands +1",
    "escape all",
    "set die",
    "copy monster and boost +1 per fighting player",
    "hand over or kill monster",
]
_BY_KEY = {
    "corner": list(geometry.CORNER_NAMES),
    "side": list(geometry.SIDE_NAMES),
    "tile": list(geometry.HEXES),
    "changes": [f"{name}{count}" for name in geometry.HEXES for count in range(4)],
    "gold": ["300g", "700g"],
    "versus": ["elf+3", "voodoo-2", "human+1", "zombie+2", "dwarf/no-class+1", "male+3"],
    "text": ["pizza", '"table #2"', 'a 6" sub'],
}


def _word(rng, argument, scope):
    options = []
    with suppress(Invalid):
        options = argument.options(scope)
    if isinstance(argument, arg.Words):
        return argument.spell(rng.choice(EFFECTS if isinstance(argument, Effects) else _NAMES))
    if argument.key in _BY_KEY:
        return rng.choice(_BY_KEY[argument.key])
    if isinstance(argument, arg.Number):
        return argument.spell(str(rng.randint(argument.low, min(argument.high, 6))))
    if isinstance(argument, arg.Signed | Valued):
        return argument.spell(str(rng.randint(-3, 5)))
    if isinstance(argument, arg.Amount):
        return rng.choice(["+1", "+2", "-1", "-2", "0", "3", "5"])
    if argument.key == "things":
        return rng.choice([*map(quoted, options), "600", "1000"])
    if argument.key == "dice":
        return str(rng.randint(2, 6))
    if argument.shaped:
        return rng.choice(options or [""])
    return quoted(rng.choice(options or _NAMES))


def random_move(rng, table):
    verbs = verbs_at(table)
    verb = rng.choice([verb for verb in verbs if verb not in _ENDS_OR_EMPTIES or rng.random() < 0.1])
    form, player = rng.choice(verbs[verb]), rng.choice(table.players)
    named = form.who is not Who.NOBODY and rng.random() < 0.7
    scope = arg.Scope(table, player if named else table.actor)
    words = [quoted(player.name)] * named + [verb]
    for argument in form.args:
        if not argument.optional or rng.random() < 0.3:
            words += [_word(rng, argument, scope) for _ in range(rng.choice([1, 2]) if argument.many else 1)]
            if argument.key == "other" and (others := [s for s in table.players if quoted(s.name) == words[-1]]):
                scope.values["other"] = others[0]
    return " ".join(words)


def random_play(ruleset, seed, moves, forcing=0.0, game=None, house_rules=True):
    """Yields the game, the state before, and the answer, for each move. It undoes its way out of an ending."""
    rng, game = Random(seed), start(ruleset, TABLES[ruleset], game=game)
    for _ in range(moves):
        line = "undo" if game.table.over else "force " * (rng.random() < forcing) + random_move(rng, game.table)
        if not house_rules and "house" in line.split():
            continue
        before = getattr(game, "game", game).state()
        yield game, before, game.play(line)
