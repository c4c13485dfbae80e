"""The mountains' ruins and encounters."""

from tabletop import Table
from tabletop.miru.content.writing import ask, option, scene, six
from tabletop.miru.effects import Close, Face, Gain, Later, Lose, OneOff, Rumour, Tomorrow
from tabletop.miru.rules import Terrain

TERRAIN = Terrain(
    "Mountain",
    events=Table(
        "2d6", {"2-3": "impassable", "4-5": "village", "6-9": "ruins", "10-12": "encounter"}
    ),
    ruins=six("mountain_r"),
    encounters=six("mountain_e"),
    sign="m",
    colour="white",
)

SCENES = {
    "mountain_r1": scene(
        "Old Farm Building",
        "A rooster holds what is left of the barn. You retreat to the orchard.",
        Gain({"fruit": 4}),
    ),
    "mountain_r2": scene(
        "The Ski Resort",
        "The lodge on the summit is still stocked, and its lift may yet run north.",
        Gain({"meal_bar": 3, "climbing_gloves": 1}),
        Tomorrow("lift", "north", 2),
    ),
    "mountain_r3": scene(
        "The Coal Mine",
        "You reach into the miners' cage, and pull back just as its cable parts.",
        Gain(bits=2),
    ),
    "mountain_r4": scene(
        "An Alora Obelisk",
        "A black stone glows by the trail. You touch it, and a kind voice lifts every ache.",
        OneOff("obelisk"),
        once=True,
    ),
    "mountain_r5": scene(
        "Remains of a Brutalist Church",
        "A congregation of bones faces a four-armed statue, and a full collection plate.",
        ask(
            "Take the 10 Bits?",
            take=option("Nothing stops you. It is a lovely day outside.", Gain(bits=10)),
            leave=option("Only a rat sees your honesty. You wait out the rain, thinking of home."),
        ),
    ),
    "mountain_r6": scene(
        "Family of Goats",
        "Goats stroll up a cliff that you cannot climb. Tomorrow you must turn back.",
        Gain({"fruit": 2}),
        Close(),
        Tomorrow("back"),
    ),
    "mountain_e1": scene(
        "Rocky Mountain Nightmare",
        "The only pass is the one the robots use, and at dusk one of them does.",
        Face("buster_t7"),
    ),
    "mountain_e2": scene(
        "The Phoenix",
        "A robot tumbles off the cliff above, gets up sparking, and blames you.",
        Face("buster_t5", hp=6),
    ),
    "mountain_e3": scene(
        "Thank You for Your Donation",
        "Hooded pilgrims bless you at a shrine, then knock you down. You come to on its north side. Their bowl will have filled again by your next visit.",
        Lose(bits=5, hp=3),
        Tomorrow("step", "north"),
        Later("mountain_shrine"),
    ),
    "mountain_e4": scene(
        "Runners High",
        "A cloaked robot hermit gives you shoes, and rolls a boulder at you to try them out.",
        Gain({"meal_bar": 2, "light_shoes": 1}),
        Close(),
    ),
    "mountain_e5": scene(
        "You Meet a God Hunter",
        "An arrow whistles by, as a greeting. The archer tells of a radio tower to the south.",
        Rumour("south", 3, site="radio_tower"),
    ),
    "mountain_e6": scene(
        "Nature Hunts You",
        "You sit on a ledge, missing your brother, until something huge breathes behind you.",
        Face("grolar_bear"),
    ),
    "mountain_shrine": scene(
        "The Shrine Again",
        "The pilgrims have gone, and the bowl is fuller than before.",
        Gain({"fruit": 4}, bits=10),
    ),
}
