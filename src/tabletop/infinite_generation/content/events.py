"""The events of town and dungeon, the tables that lead to them, and the quests."""

from tabletop import FrozenMap, Table
from tabletop.infinite_generation.effects import (
    Befriend,
    Feed,
    Fight,
    Gain,
    Hurt,
    Lengthen,
    Prize,
    Recast,
    RollOn,
    Scene,
    Search,
    TakeQuest,
)
from tabletop.infinite_generation.rules import Event, Quest

_ANY_RARE_ITEM = Prize()
_GOLDEN_GRUNTY = Prize(("golden_grunty",))

_TOWN = {
    "information": Event("The town is full of talk.", (RollOn("information"),)),
    "request": Event("Someone has a favour to ask.", (RollOn("quest"),)),
    "happening": Event("Something is going on.", (RollOn("other"),)),
}
_INFORMATION = {
    "strange_pc": Event(
        "People whisper of a PC with odd powers, and odder gear.", (Search(8, "pc"),)
    ),
    "unknown_monster": Event(
        "You barely got away from a beast that is in no guide.", (Search(8, "monster"),)
    ),
    "hidden_hoard": Event("A sealed area is said to hide a hoard.", (Search(8, "item"),)),
    "vanishing_girl": Event(
        "A girl of pure data says one riddle, and is gone.", (Search(8, "legend"),)
    ),
    "double": Event("A player killer is going about with your face.", (Search(8, "rumor"),)),
    "love_letter": Event("A love letter arrives from nobody you know.", (Search(8, "player"),)),
}
_QUEST = {
    "famous_pc": Event(
        "A famous PC wants a Guardian slain, and offers weapons.", (TakeQuest("guardian"),)
    ),
    "party_member": Event(
        "A companion has reasons to see the Λ dungeon cleared.", (TakeQuest("companion"),)
    ),
    "wandering_ai": Event(
        "An AI begs you to beat the thief who rules the Λ dungeon.", (TakeQuest("boss"),)
    ),
    "administrator": Event("The system's keepers want a Data Bug gone.", (TakeQuest("data_bug"),)),
    "real_friend": Event(
        "Could that PC be a friend from home?", (Search(9, "player", (_GOLDEN_GRUNTY,)),)
    ),
    "netslum_residents": Event(
        "Netslum needs two packs driven out, and there is no way back.",
        (
            Fight(
                rolled=2,
                fighters="volunteers",
                can_escape=False,
                prize=(Prize(("cheat_item", "epitaph_fragment")),),
            ),
        ),
    ),
}
_OTHER = {
    "hint_of_love": Event("Your heart skips a beat.", (Scene("hint_of_love"),)),
    "trading_convention": Event("Traders have filled the square.", (Scene("trade"),)),
    "lost_in_netslum": Event(
        "A wrong turn leaves you in Netslum until the party sets out.", (Scene("lost_in_netslum"),)
    ),
    "something_good": Event("The early bird has a find.", (RollOn("reward"),)),
    "seasonal_event": Event(
        "It is festival time, with costumes to be won.",
        (Search(6, success=(Prize(("costumes",)),)),),
    ),
    "invasion": Event(
        "Monsters have broken into town!",
        (Fight(rolled=1, prize=(Prize(("home",), "charismatic"),), prize_for="most_damage"),),
    ),
}
_TRUTH = {
    "clarification": Event("At last it all makes sense.", (Scene("solve"),)),
    "shared_secret": Event(
        "One of the party knew all along.", (Scene("shared_secret"), Scene("solve"))
    ),
    "answer_below": Event("The answer lies at the dungeon's far end.", (Scene("answer_below"),)),
    "another_town": Event("The trail leads on.", (Scene("another_town"),)),
    "exchange": Event("Someone will talk, for the price of a rare item.", (Scene("exchange"),)),
    "ambush": Event(
        "It was bait, and the way out is shut!",
        (Fight(rolled=2, fighters="searchers", can_escape=False),),
    ),
}
_REWARD = {
    "closer_friends": Event("You all feel closer.", (Befriend(10),)),
    "money": Event("Coins!", (Gain("money"),)),
    "mages_soul": Event("A flask glows blue.", (Gain("mages_soul"),)),
    "resurrect": Event("A charm hums with life.", (Gain("resurrect"),)),
    "health_drink": Event("A bottle rolls to your feet.", (Gain("health_drink"),)),
    "healing_elixir": Event("A phial shines like gold.", (Gain("healing_elixir"),)),
}
_FAILURES = {
    "wrong_town": Event("Nobody in this town can tell you more."),
    "crimson_knights": Event(
        "The Crimson Knights bar your way.", (Fight(("cadet_valkyrie",), 1, "searchers_first"),)
    ),
    "grunty_race": Event(
        "Racing Grunties thunder down the street.", (Hurt(20, "grunty_user", "golden_grunty"),)
    ),
    "thief": Event("Somebody brushes past.", (Scene("thief"),)),
    "veteran": Event("A veteran takes offence.", (Fight(("gladiator",), fighters="pair"),)),
    "stray_gate": Event("A stray gate opens on Netslum.", (Scene("strand"),)),
    "charming_stranger": Event("You get on rather too well with a stranger.", (Scene("quarrel"),)),
    "data_vortex": Event("A vortex of data drags at you.", (Recast("lost_one"),)),
}
_DUNGEON = {
    "passageway": Event("An empty tunnel: time to tend wounds.", (Scene("rest"),)),
    "grunty_food": Event("Grunty food grows here.", (Feed("grunty_user", 30),)),
    "argument": Event("Tempers fray.", (Befriend(-10),)),
    "treasure_box": Event("A chest stands in the corner.", (RollOn("reward"),)),
    "portal": Event("A portal spins open.", (Fight(rolled=1),)),
    "trap": Event(
        "Something clicks underfoot.", (Search(5, failure=(Hurt(10),), compulsory=True),)
    ),
    "lost": Event(
        "These corridors all look alike.", (Search(7, failure=(Lengthen(),), compulsory=True),)
    ),
    "strange_object": Event(
        "Something odd glints in the rubble.", (Search(7, success=(_GOLDEN_GRUNTY,)),)
    ),
    "silence": Event("All is still: time to tend wounds.", (Scene("rest"),)),
    "pent_up_feelings": Event("In the quiet, hearts are hard to hide.", (Scene("confessions"),)),
    "statue": Event(
        "A statue holds something out of reach.", (Search(10, success=(_ANY_RARE_ITEM,)),)
    ),
    "data_bug": Event("The room flickers: a Data Bug!", (Fight(rolled=1, data_bug=True),)),
    "other_party": Event("Another party offers healing, for an item.", (Scene("other_party"),)),
    "two_portals": Event("Two portals spin open.", (Fight(rolled=2),)),
}

EVENTS = FrozenMap(_TOWN | _INFORMATION | _QUEST | _OTHER | _TRUTH | _REWARD | _FAILURES | _DUNGEON)


def _in_order(events: dict[str, Event]) -> Table[str]:
    return Table("d6", dict(enumerate(events, 1)))


TABLES = FrozenMap(
    {
        "town": Table("d6", {"1-2": "information", "3-4": "request", "5-6": "happening"}),
        "information": _in_order(_INFORMATION),
        "quest": _in_order(_QUEST),
        "other": _in_order(_OTHER),
        "truth": _in_order(_TRUTH),
        "reward": _in_order(_REWARD),
        "dungeon": Table(
            "2d6",
            {
                2: "passageway",
                3: "grunty_food",
                4: "argument",
                5: "treasure_box",
                "6-7": "portal",
                8: "trap",
                9: "lost",
                10: "portal",
                11: "strange_object",
                "12-13": "portal",
                14: "silence",
                15: "pent_up_feelings",
                16: "statue",
                17: "data_bug",
                18: "other_party",
                "19+": "two_portals",
            },
        ),
    }
)

QUESTS = FrozenMap(
    {
        "guardian": Quest("Slay a Guardian", (Prize(("famous_weapons",)),), monster="guardian"),
        "companion": Quest("Clear the Λ dungeon", (Prize(("memory_fragments",)),), "lambda"),
        "boss": Quest(
            "Beat the Λ boss", (Prize(("mascot",), "bracelet_wielder"),), "lambda", boss=("breath",)
        ),
        "data_bug": Quest("Destroy a Data Bug", (Prize(role="cobalt_knight"),), data_bug=True),
        "mystery": Quest("Find the answer in the dungeon", (_ANY_RARE_ITEM,)),
    }
)
