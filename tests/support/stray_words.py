"""Invented card lines and rules questions, with every letter of the alphabet in front."""

from random import Random

_NAMES = """
    angry apron axe basilisk blazing bucket cloak crab curious dagger dread dusty eel elder enormous fiend flaming
    frog fungus ghastly goblin grumpy hammer hunter huge icy imp iron jelly jester kilt knife kobold lamp leech
    loaded mace moth muddy nasty newt nun ogre onion owl plank pretty prune queen quilt rat robe rusty shield
    snail sword tin toad troll ugly undead unicorn vile viper wand wicked worm xylophone yak yellow zebra zombie
    all ill hall half dusk drum sunny mummy uncle under
    flurb grumpus nurgle snorkle umbrok krellin dunkus florbax clonker skreeb murdle wugga
"""
NAMES = _NAMES.split()
_DETAILS = (
    "6",
    "12 undead",
    "+2",
    "+3 2 hands 400g",
    "level 4 2 treasures",
    "melee 2 dice",
    ": lose your armor",
    ": add 2 walkers to the farm",
    ": each hero loses 1 food",
    "",
)
_AS_PRINTED = (
    "+2 Bonus {} Headgear 400 Gold Pieces",
    "Level 8 {} Bad Stuff: lose a level.",
    "Curse! {}",
    "3,210 {} 10",
    '"{}" 3',
    "a {} +1",
    "the {} 5",
    "10 ton {} +3",
)
QUESTIONS = (
    "can I sell during a fight?",
    "do ties lose",
    "does a helper go up a level",
    "how many cards can I hold?",
    "if I die do I keep my race",
    "is undo allowed",
    "must I run",
    "should we shuffle",
    "what happens on a 7",
    "when do zombies spread?",
    "where do walkers go",
    "who draws first",
    "why can't I build here",
    "are upgrades free",
    "may I trade now",
    "under what rule is that refused",
    "using two hats",
    "selling in combat",
    "number of roads",
    "I helped, don't I get a level",
    "quick question about curses",
)


def stray_lines(seed, count):
    rng = Random(seed)
    for _ in range(count):
        name = " ".join(rng.sample(NAMES, rng.choice((1, 1, 2))))
        name = name.title() if rng.random() < 0.4 else name
        if (luck := rng.random()) < 0.25:
            yield rng.choice(QUESTIONS)
        elif luck < 0.4:
            yield rng.choice(_AS_PRINTED).format(name)
        else:
            yield f"{name} {rng.choice(_DETAILS)}".replace(" :", ":").strip()
