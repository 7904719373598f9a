"""What the library holds. Every show, book, studio and press is invented."""

from dataclasses import dataclass

import artwork as art
from artwork import Design


@dataclass(frozen=True)
class Show:
    title: str
    studio: str
    tag: str
    design: Design
    episodes: dict[str, str]  # titles and their notes, newest first


@dataclass(frozen=True)
class Book:
    title: str
    press: str
    subject: str
    design: Design
    series: tuple[str, int] | None = None


SHOWS = [
    Show("Slack Water", "Harbour Sound", "Sea", Design(art.lighthouse, art.NIGHT), {
        "The last keeper": "A night at the lighthouse, before the lamp learned to light itself.",
        "How to read a tide table": "Four columns of figures, the moon, and a walk that you should not take at three.",
        "A ferry for one passenger": "The island has emptied, but the timetable has not changed.",
        "What the fog horn says": "Every horn on this coast had a voice of its own.",
    }),
    Show("Small Hours", "Lantern Audio", "Science", Design(art.orbits, art.PLUM), {
        "Why the night sky is dark": "A child's question that took three centuries to answer.",
        "Weighing a planet": "You need a moon, a clock and some patience.",
        "A lighthouse made of neutrons": "The stars that flash more steadily than our clocks tick.",
    }),
    Show("Second Helping", "Pantry Radio", "Food", Design(art.bowl, art.CORAL), {
        "Soup from almost nothing": "An onion, a crust and an hour, in five kitchens.",
        "In defence of stale bread": "Half of the world's best dishes begin with yesterday's loaf.",
        "The long life of a lemon": "Salt, a jar, and a month of leaving it alone.",
    }),
    Show("Street Level", "Corner Studio", "Cities", Design(art.town, art.LEMON), {
        "The bridge nobody wanted": "It was voted down twice, and now it is on all the postcards.",
        "Who decides where benches go?": "We follow one bench from a drawing to the pavement.",
        "Mapping a city by its smells": "A walk from the bakery to the tannery, with our eyes shut.",
    }),
    Show("Under the Canopy", "Fieldnote Audio", "Nature", Design(art.ferns, art.MOSS), {
        "A year in one oak": "Two thousand lodgers, and none of them pays rent.",
        "Moss takes its time": "The small forest on the north side of your wall.",
        "Where the moths go in winter": "We open the trap on the coldest morning of the year.",
    }),
    Show("Liner Notes", "Flipside Studio", "Music", Design(art.sound, art.COBALT), {
        "Four chords, forty songs": "Why we never tire of the same way home.",
        "The room is an instrument": "One snare drum, recorded in a stairwell, a barn and a tiled bath.",
        "How a chorus lifts": "It is rarely louder, and it is nearly always higher.",
    }),
    Show("The Long Way Up", "Cairn Audio", "Travel", Design(art.peaks, art.ICE), {
        "Nine days, one pair of socks": "What we packed for the high route, and what we posted home.",
        "The hut at the top of the pass": "Supper for sixty, with no road and no tap.",
        "Turning back": "The summit was twenty minutes away.",
    }),
    Show("Root and Branch", "Margin Sound", "Language", Design(art.arches, art.BLUSH), {
        "Words that came by sea": "Aloof, by and large, and other things that sailors left ashore.",
        "The letters we lost": "A short history of thorn, eth and wynn.",
        "Why blue came last": "Languages name their colours in much the same order.",
    }),
    Show("Old Roads", "Milestone Radio", "History", Design(art.hills, art.SAND), {
        "Salt, and the towns it built": "Follow the white road inland, one market at a time.",
        "A letter takes six weeks": "How news travelled when it went at a horse's pace.",
        "The drovers' inn": "Three pines on a hill meant a bed for the night.",
    }),
    Show("Deep End", "Harbour Sound", "Science", Design(art.waves, art.SEA), {
        "The ocean's night shift": "The largest migration on Earth happens every evening.",
        "How a wave crosses an ocean": "The swell on your beach set out last week.",
        "Life without sunlight": "A visit to the chimneys on the sea floor.",
    }),
]  # fmt: skip

BOOKS = [
    Book("The Lamp at Skerry Point", "Tern Press", "Fiction", Design(art.lighthouse, art.SEA), ("The Skerry Books", 1)),
    Book("A Winter Crossing", "Tern Press", "Fiction", Design(art.waves, art.ICE), ("The Skerry Books", 2)),
    Book("The Far Harbour", "Tern Press", "Fiction", Design(art.town, art.NIGHT), ("The Skerry Books", 3)),
    Book("The Patient Garden", "Hedgerow Books", "Nature", Design(art.ferns, art.MOSS)),
    Book("One Pot, All Winter", "Pantry Editions", "Food", Design(art.bowl, art.LEMON)),
    Book("An Atlas of Near Things", "Meridian House", "Science", Design(art.orbits, art.COBALT)),
    Book("Above the Tree Line", "Cairn Editions", "Travel", Design(art.peaks, art.CORAL)),
    Book("The Dry Country", "Meridian House", "Travel", Design(art.hills, art.SAND)),
    Book("Rooms and Doorways", "Margin Press", "Essays", Design(art.arches, art.PLUM)),
    Book("Learning to Listen", "Margin Press", "Music", Design(art.sound, art.BLUSH)),
]

AUDIOBOOKS = [
    Book("The Salt Road", "Milestone Audio", "Fiction", Design(art.hills, art.PLUM), ("The Carriers", 1)),
    Book("The High Pass", "Milestone Audio", "Fiction", Design(art.peaks, art.NIGHT), ("The Carriers", 2)),
    Book("A Summer of Islands", "Tern Audio", "Travel", Design(art.waves, art.CORAL)),
]
