"""Pixel art, all of it ours. A letter is a colour, and `*` is one that is chosen later."""

import re

from tabletop import cached
from tabletop._internal import drawing
from tabletop._internal.drawing import element
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Hero

COLOURS = {
    "blue": drawing.BLUE, "magenta": "#8b5bb5", "yellow": "#d9772b", "cyan": "#1f8f8a",
    "green": "#2c6a3b", "white": "#555c69",
}  # fmt: skip
_PIXELS = {
    "g": "#3f8a4c", "G": "#2c6a3b", "b": "#7a5230", "B": "#b98a52", "w": "#6aaee0", "W": "#b5dcf5",
    "y": "#f2c230", "r": "#cf4a3f", "p": "#f08fb3", "s": "#f0c9a0", "k": "#3a3440", "c": "#fbf3dc",
    "a": "#9a958c", "v": "#7a62b8", "o": "#dd9a3a", "z": "#8fae86", "d": "#553722", "R": "#f5352a",
}  # fmt: skip
_TREE = "..gggg.. .gg*ggg. g*gggg*G ggg*ggGG .gGGGG*. ...bb... ...bb... ..bbbb.."
SCENERY = {
    "tree": _TREE.replace("*", "g"),
    "knowledge": _TREE.replace("*", "y"),
    "life": _TREE.replace("*", "p"),
    "withered": "........ .a..a.a. ..a.aa.. ...aa... ...aa... ...aa... ...aa... ..aaaa..",
    "water": "wwwwwwww wWWwwwww wwwwwwww wwwwwwww wwwwwWWw wwwwwwww wwwwwwww wwwwwwww",
    "bridge": "wwwwwwww bbbbbbbb BbBbBbBb BbBbBbBb BbBbBbBb BbBbBbBb bbbbbbbb wwwwwwww",
    "broken": "wwwwwwww bbbwwwbb BbwwwwBb Bwwwwwwb BbwwwbBb BbBwwwBb bbwwwwbb wwwwwwww",
    "house": "...rr... ..rrrr.. .rrrrrr. rrrrrrrr .cccccc. .cwcbbc. .cccbbc. .cccbbc.",
    "chest": "........ ........ .bbbbbb. .bBBBBb. .yyyyyy. .bBkkBb. .bbbbbb. ........",
    "opened": "........ ........ ........ ........ .akkkka. .aaaaaa. .aaaaaa. ........",
    "body": "..aaaa.. .aaacaa. aaaaaaaa aakaaaaa aaaaaaca acaaaaaa aaaaakaa .aaaaaa.",
    "fire": "........ ...r.... ..rr.r.. ..ryrr.. .rryyrr. .ryyyyr. .bbbbbb. ........",
    "person": "...bb... ..bssb.. ...ss... ..vvvv.. .svvvvs. ..vvvv.. ..k..k.. ..k..k..",
    "mender": "..yyyy.. ...ss... ...ss... ..rrrr.. .srrrrs. ..bbbb.. ..k..k.. ..k..k..",
    "sign": "........ .BBBBBB. .BbbbbB. .BBBBBB. ...bb... ...bb... ...bb... ........",
}
_ENEMIES = {
    "rabbid_rabbit": ".c..c... .cp.cp.. .cp.cp.. .ccccc.. cRccRc.. ccpcccca .cckccca .cc.ccc.",
    "zombie_deer": "c.c.c... .ccc.... .zzz.... zRzz.... .zzzzzza ..zczczz ..zzrzzz ..k.k..k",
    "mountain_lion": "b..b...b oooo...o RooR...o occo..o. .ooooooo .ooooooo .o.o.o.o .b.b.b.b",
    "mutated_human": "..zzzz.. ..RzzR.p ..zkkz.p zvvvvvpp z.vvvvp. z.vvvv.. ..z..z.. .kk..kk.",
    "mutated_bear": (
        "c.c.c......c.c.c .ccc........ccc. ..c.dd....dd.c.. ..ccdbddddbdcc.. ...cddddddddc... "
        "....dRRddRRd.... ...dddddddddd... ..ddddBkkBdddd.. .dddddBBBBddddd. .dddddcrrcddddd. "
        "dddbddddddddbddd dddbdbbbbbbdbddd cdcddbbbbbbddcdc ...ddbbbbbbdd... ...dddd..dddd... "
        "..cdcdd..ddcdc.."
    ),
}
_STRANGER = ".k....k. .******. **y**y** ******** *ckcckc* ******** .******. .*.**.*."
_HERO = "...bb... ..bssb.. ...ss... ..****.. .s****s. ..****.. ..k..k.. ..k..k.."
_CLASSES = {
    "swordsman": "..aaaa.W ..assa.W ...ss..W ..****yy .s****s. ..****.. ..k..k.. ..k..k..",
    "archer": "..****b. ..*ss*cb ...ss.cb ..****cb .s****sb ..****cb ..k..kb. ..k..k..",
    "sensei": "..rrrrr. ..kssk.r ...ss... y.****.y s******s ..kkkk.. ..*..*.. .kk..kk.",
    "dark_mage": "...kk..v ..kkkk.b .kkkkkkb ...ss..b .s****sb ..****.b .******b .******.",
    "healer": "..cccc.p ..cssc.b ...ss..b ..*cc*.b .s*cc*sb ..****.b .******b .******.",
    "light_mage": "...yy..W ..yyyy.b .yyyyyyb ...ss..b .s****sb ..****.b .******b .******.",
}
_GRAVE = "........ ..aaaa.. .aa**aa. .a****a. .aa**aa. .aa**aa. .aaaaaa. GGGGGGGG"


@cached
def sprite(pixels: str, colour: str = "", size: float = 24) -> str:
    """Centred on the origin."""
    rows, runs = pixels.split(), dict[str, str]()
    half = len(rows) // 2
    for y, row in enumerate(rows, -half):
        for run in re.finditer(r"([^.])\1*", row):
            step = f"M{run.start() - half} {y}h{len(run[0])}v1h-{len(run[0])}z"
            runs[run[1]] = runs.get(run[1], "") + step
    paths = [element("path", d=d, fill=_PIXELS.get(letter, colour)) for letter, d in runs.items()]
    scale = f"scale({size / len(rows):g})"
    return element("g", *paths, transform=scale, shape_rendering="crispEdges")


def of_enemy(id: str, rules: Rules, size: float = 24) -> str:
    """Each that a variant adds is the same monster in another colour."""
    if id in _ENEMIES:
        return sprite(_ENEMIES[id], "", size)
    place = sorted(each for each in rules.enemies if each not in _ENEMIES).index(id)
    return sprite(_STRANGER, _PIXELS["rvapow"[place % 6]], size)


def of_hero(hero: Hero, colour: str, size: float = 24) -> str:
    pixels = _CLASSES.get(hero.role or "", _HERO) if hero.alive else _GRAVE
    return sprite(pixels, COLOURS[colour], size)


def colour_of(hero: Hero, heroes: tuple[Hero, ...]) -> str:
    """It goes by name, so that it does not hang on the roll to go first."""
    seat = sorted(each.name for each in heroes).index(hero.name)
    return list(COLOURS)[seat % len(COLOURS)]
