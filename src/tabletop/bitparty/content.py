"""The book's rules, as data. What was lost with its pictures is marked as ours, as is all speech."""

from tabletop import FrozenMap, Table
from tabletop.bitparty.rules import (
    Ability,
    Enemy,
    Find,
    HeroClass,
    Options,
    Rows,
    Rules,
    Speaker,
    Special,
    TimeOfDay,
    Tracker,
)
from tabletop.turns import Cycle

_CLASSES = {
    "swordsman": HeroClass(
        "Swordsman", 4, 3, 0, "Slash", Special("Slash X", ("atk",), slashes=True)
    ),
    "archer": HeroClass(
        "Archer",
        4,
        1,
        2,
        "Shoot",
        Special("Fireshot", ("atk", "mgk")),
        range=2,
        diagonal_range=1,
        fire_cost=0,
    ),
    "sensei": HeroClass(
        "Sensei", 3, 2, 2, "Punch", Special("Fire Punch", ("atk", "mgk")), fire_cost=0
    ),
    "dark_mage": HeroClass(
        "Dark Mage",
        3,
        0,
        4,
        "Fireball",
        Special("Dark Matter"),
        range=2,
        diagonal_range=1,
        fire_cost=0,
    ),
    "healer": HeroClass("Healer", 1, 2, 4, "Petrify", Special("Drain", drains=True)),
    "light_mage": HeroClass(
        "Light Mage",
        2,
        1,
        4,
        "Shock",
        Special("Lightning", hits_all=True),
        range=2,
        diagonal_range=1,
        fire_cost=0,
    ),
}

# The signs, and how common each is, are ours.
_ENEMIES = {
    "rabbid_rabbit": Enemy("Rabbid Rabbit", "r", stat_dice=3, reward_dice=2, commonness=9),
    "zombie_deer": Enemy("Zombie Deer", "d", stat_dice=4, reward_dice=3, commonness=6),
    "mountain_lion": Enemy("Mountain Lion", "l", stat_dice=5, reward_dice=4, commonness=3),
    "mutated_human": Enemy("Mutated Human", "m", stat_dice=6, reward_dice=4, commonness=2),
    "mutated_bear": Enemy(
        "Mutated Bear",
        "B",
        stat_dice=6,
        reward_dice=0,
        commonness=0,
        speech="The bear, antlers sprouting from its spine, begs you to end it.",
    ),
}

_ABILITIES = {
    "heart": Ability("Heart", 1, max_health=40),
    "bolt": Ability("Bolt", 2, max_energy=40),
    "stat_graph": Ability("Stat Graph", 3, stat_multiplier=2),
    "glasses": Ability("Glasses", 4, tool="glasses"),
    "hatchet": Ability("Hatchet", 5, tool="hatchet"),
    "skillet": Ability("Skillet", 6, tool="skillet"),
}

_TIMES = {
    "dawn": TimeOfDay("Dawn", atk=-1, mealtime=True),
    "noon": TimeOfDay("Noon", mealtime=True),
    "dusk": TimeOfDay("Dusk", fed_defence=1),
    "dark": TimeOfDay("Dark", defence=-1, enemy_atk=1),
    "night": TimeOfDay("Night", mgk=1, defence=-1, enemy_atk=1, enemy_defence=1),
}

_SPEAKERS = {
    "noahs_son": Speaker("Noah's Son", "1", "Tempers here get shorter by the day. Mind yourself."),
    "noahs_wife": Speaker("Noah's Wife", "2", "Noah is out rounding up animals for the voyage."),
    "hat_man": Speaker(
        "Hat Man", "3", "Wrecking the bridge was meant to keep the beasts out. So much for that."
    ),
    "boy": Speaker("Boy in Town", "4", "The bear was here! It took one of our neighbours!"),
    "bridge_man": Speaker(
        "! Man",
        "!",
        "Bring me wood, and I will have that bridge standing again.",
        mends_bridge=True,
    ),
    "forest_sign": Speaker(
        "Forest Sign",
        "5",
        "This way to Nod. Eden, behind you, comes better recommended.",
        is_sign=True,
    ),
    "town_sign": Speaker(
        "Land of Noah Sign", "6", "High water expected. Bring your own boat.", is_sign=True
    ),
}

# Ours.
_TRACKERS: dict[Tracker, Rows] = {
    "kills": Rows(length=5, rows=4),
    "chests": Rows(length=4, rows=3),
    "abilities": Rows(length=6, rows=1),
    "time": Rows(length=5, rows=6),
}

BOOK = Rules(
    health=10,
    energy=10,
    max_health=20,
    max_energy=20,
    moves=6,
    enemy_moves=4,
    b_cost=2,
    xp_a_level=10,  # Ours.
    carry_limit=2,
    bag_breaks_at=16,
    food=4,
    cooked_food=8,
    campfire=2,
    tree_of_life=20,
    spider_bite=1,
    bridge_wood=3,
    bitliths_an_ability=2,
    ability_limit=2,
    glasses_reach=2,  # Ours.
    revival_cost=1,
    revived_health=2,
    flood_after=200,  # Ours.
    bear="mutated_bear",
    day=Cycle(tuple(_TIMES)),
    options=Options(),
    chest=Table(
        "d6",
        {
            1: Find(roll_two=True),
            2: Find(bitliths=1),
            3: Find(wood=1),
            4: Find(xp=3),
            5: Find(damage=2),
            6: Find(food=1),
        },
    ),
    trackers=FrozenMap(_TRACKERS),
    times=FrozenMap(_TIMES),
    classes=FrozenMap(_CLASSES),
    enemies=FrozenMap(_ENEMIES),
    abilities=FrozenMap(_ABILITIES),
    speakers=FrozenMap(_SPEAKERS),
)

# The printed map is lost. This forest is ours: rabbits near the start, and worse towards the town.
FOREST = """\
TTTTTTTTTT###TTTTTTTTTTTT
TTTTTTTT..#B#..TTTTTTTTTT
TTTTTTTT.......TTTTTTTTTT
TTTTTTTT.......TTTTTTTTTT
~~~~~~~~~~~=~~~~~~~~~~~~~
T$.m..T...!....H.H.T..m$T
T.TTT.T.H....3.....T.TT.T
T.....T.H.1...2..4...T..T
TTT.TTT.......H.H..TTT.TT
T$..l.TTTTT.6TTTTT.T.l..T
T.TTT.....T..T$..T...TT$T
T.T$T.TTT...TTTT.TTT.T~~T
T.T.d...Tl......d..T...~T
T...TTT.TTT.TTTTT..TTT..T
TTT.T$..d.T.T~~~T.d..T.dT
T.d.TTTT..5.T~L..TTT....T
T.T....r..T.T~~~.T$T.TTTT
T$TTT.TTT.T....r.T.r...$T
TTT.r.T$T...TTTT...TTT.TT
T.r.T...r.T.....TT.T.r..T
T$T.TTTT..T.K...r..T.TT$T
T...r..T....S..TTT...r..T
TTTTTTTTTTTTTTTTTTTTTTTTT
"""
