import ast
import importlib
import importlib.util
import inspect
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pygame
import pytest
from attrs import evolve

import tabletop
from tabletop import Match, Scripted, Seeded, miru
from tabletop.testing import CheckFailed, play, position
from tests.sizes import sized

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def program(name):
    spec = importlib.util.spec_from_file_location(f"example_{name}", EXAMPLES / f"{name}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


crypt, post, study = program("crypt"), program("post"), program("study")


def is_public(path):
    """Each part is in the `__all__` above it, or is a top module with an `__all__` of its own.

    A module that is listed but has no list, such as `miru.events`, offers what it defines.
    """
    holder = tabletop
    for name in path.split(".")[1:]:
        if name.startswith("_"):
            return False
        if not inspect.ismodule(holder):
            continue
        if holder is tabletop and name not in tabletop.__all__:
            found = importlib.util.find_spec(f"tabletop.{name}")
            if not found or not hasattr(importlib.import_module(found.name), "__all__"):
                return False
        elif hasattr(holder, "__all__"):
            if name not in holder.__all__:
                return False
        elif getattr(getattr(holder, name, None), "__module__", None) != holder.__name__:
            return f"{name} as {name}" in inspect.getsource(holder)
        holder = getattr(holder, name)
    return True


def private_names(source):
    """What the source imports from us, or reaches by dots from an import, and should not."""
    nodes, ours, paths = list(ast.walk(ast.parse(source))), {}, set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                is_from = isinstance(node, ast.ImportFrom)
                path = f"{node.module}.{alias.name}" if is_from else alias.name
                if path.split(".")[0] == "tabletop":
                    paths.add(path)
                    ours[alias.asname or alias.name] = path
    for node in nodes:
        if isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            if first in ours and rest.replace(".", "_").isidentifier():
                paths.add(f"{ours[first]}.{rest}")
    return sorted(path for path in paths if not is_public(path))


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_an_example_uses_public_names_and_no_way_round_the_types(path):
    source = path.read_text("utf-8")
    assert private_names(source) == []
    assert "type: ignore" not in source
    assert "cast(" not in source


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("from tabletop.engine.match import Match", "engine.match.Match"),
        ("import tabletop.miru.combat", "miru.combat"),
        ("from tabletop._internal.text import quote", "_internal.text.quote"),
        ("from tabletop.miru.events import total", "miru.events.total"),
        ("from tabletop import miru as m\nm.fight.within", "miru.fight.within"),
        ("import tabletop\ntabletop.Match._follow", "Match._follow"),
    ],
)
def test_a_private_name_is_noticed(source, name):
    assert private_names(source) == [f"tabletop.{name}"]


KEYS = {"^": pygame.K_UP, "v": pygame.K_DOWN, "<": pygame.K_LEFT, ">": pygame.K_RIGHT}


@pytest.fixture
def at_the_keys(monkeypatch):
    """Runs the crypt's own loop on posted keys: arrows, and any other by its letter."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()

    def run(dice, keys):
        for key in keys:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=KEYS.get(key, ord(key))))
        pygame.event.post(pygame.Event(pygame.QUIT))
        return crypt.main(dice)

    yield run
    pygame.quit()


def test_the_crypt_is_won_with_the_spade(at_the_keys):
    # Meeting a monster takes a step of its own. Outside a fight, a number does nothing.
    route = "v>>>>>>>>>>>>>^>vvvvv>>vvv<"
    game = at_the_keys(Seeded(2), "".join(step + "1" * 8 for step in route))
    assert (game.ending, game.place) == ("The crown is yours!", (14, 7))
    assert "Lich goes down." in game.log


def test_the_crypt_is_lost_with_bare_hands_and_the_dead_stay_put(at_the_keys):
    game = at_the_keys(Seeded(2), "v>>>" + "2" * 40 + "<<")
    assert (game.ending, game.hero.hp.value, game.place) == ("The crypt keeps you.", 0, (3, 2))


def test_a_fight_is_drawn_and_holds_the_hero_in_place(at_the_keys):
    game = at_the_keys(Seeded(2), "^<v>>>" + "<9x1")
    assert (game.place, game.fight.state.enemy.hp.value) == ((3, 2), 8 - (1 + 4 - 1))
    screen = pygame.display.get_surface()
    crypt.draw(game, screen, pygame.Font(None, 22))
    half_a_bar = [screen.get_at((544 + x, 470)) == pygame.Color("#d58cff") for x in (123, 124)]
    assert half_a_bar == [True, False]


@pytest.mark.parametrize(("d20", "hp"), [(9, 20), (8, 17)])
def test_a_trusting_skeleton_stands_aside_and_spikes_test_clumsiness(at_the_keys, d20, hp):
    game = at_the_keys(Scripted([6, 6, d20]), "v>>>>>>>")
    assert (game.place, game.hero.hp.value) == ((7, 2), hp)


PARTY = {"Ash": "ann", "Bo": "ben", "Cy": "cat"}
SEATS = {"bitparty": PARTY, "infinite_generation": PARTY, "lowgood.mass": {"a": "ann", "b": "ben"}}


class Office:
    def __init__(self, store):
        self.store = store

    def __call__(self, sender, text):
        return post.receive(self.store, sender, text, seed=1)

    def open(self, table, game):
        self("host", f"new {table} {game}")
        for seat, player in SEATS.get(game, {}).items():
            assert self("host", f"seat {table} {player} {seat}").to_sender == "Seated."

    def sql(self, *query):
        with closing(sqlite3.connect(self.store, isolation_level=None)) as db:
            return db.execute(*query).fetchall()

    def match(self, table):
        return tabletop.loads(self.sql("SELECT save FROM tables WHERE name = ?", [table])[0][0])


@pytest.fixture
def office(tmp_path):
    return Office(tmp_path / "games.db")


def commands(office, table, name, most):
    """Posts a bot's choices one at a time, and holds the table to the same game played directly."""
    office.open(table, name)
    match = Match.begin(tabletop.load_game(name), seed=1)
    for _ in range(most):
        while len(match.legal_actions) == 1:
            match = match.play(match.legal_actions[0])
        assert office.match(table) == match
        if match.outcome:
            return
        action = match.ask(match.game.default_bot)
        reply = office(SEATS[name][match.actor], f"play {table} {match.decision} {action}")
        match = match.play(action)
        assert reply.to_all.startswith("\n".join(map(str, match.events)))
        assert "seed" not in "".join(reply)
        yield table


def test_games_by_post_are_interleaved(office):
    games = [commands(office, name, name, 25) for name in SEATS]
    posted = [next(game, None) for _ in range(25) for game in games]
    assert (posted.count("bitparty"), posted.count("infinite_generation")) == (25, 25)
    assert "The game is over" in office("ann", "look lowgood.mass").to_sender


def test_games_by_post_run_in_threads(office):
    def run(number, name):
        return len(list(commands(office, f"t{number}", name, 4)))

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(run, range(6), [*SEATS] * 2)) == [4] * 6


def test_of_two_commands_that_read_the_same_save_one_applies(office, monkeypatch):
    office.open("war", "lowgood.mass")
    both_have_read, handle = threading.Barrier(2, timeout=20), post.handle

    def slowly(*arguments):
        both_have_read.wait()
        return handle(*arguments)

    monkeypatch.setattr(post, "handle", slowly)
    actions = [str(action) for action in office.match("war").legal_actions[:2]]
    sender = SEATS["lowgood.mass"][office.match("war").actor]
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda action: office(sender, f"play war 0 {action}"), actions))
    [applied] = [action for action, reply in zip(actions, replies, strict=True) if reply.to_all]
    assert post.Reply("That decision has just been made by another command.") in replies
    assert office.match("war").history == (tabletop.Played(applied),)


@pytest.mark.parametrize(
    ("sender", "text", "answer"),
    [
        ("ann", "play war 0 rest", "That was for decision 0, but the game is at 1."),
        ("ben", "play war 0 rest", "That was for decision 0"),
        ("ann", "play war 1 rest", "It is for 'b' to decide, not 'a'."),
        ("eve", "play war 1 rest", "You have no seat"),
        ("eve", "look war", "You have no seat"),
        ("host", "play war 1 rest", "You have no seat"),
        ("ben", "play war 1 rset", "'rset' is not an action here."),
        ("ben", "play war 1 next", "could mean several"),
        ("ben", "play war rest", "The commands are"),
        ("ben", "paly war 1 rest", "The commands are"),
        ("ben", "", "The commands are"),
        ("ben", "play wra 1 rest", "There is no table 'wra'."),
        ("ben", "play war 1 " + "x" * 300, "300 letters at most"),
        ("ben", "new \x1b[2J miru", "plain text"),
        ("ben", "new war miru", "already a table 'war'"),
        ("ben", "new other chess", "There is no game 'chess'."),
        ("ben", "new other pig.py:PIG", "There is no game"),
        ("ben", "seat war ben b", "You are not the host."),
        ("host", "seat war host A", "The seat 'a' is taken."),
        ("host", "seat war ben", "The commands are"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_command_gets_a_plain_reply_and_changes_nothing(office, sender, text, answer):
    office.open("war", "lowgood.mass")
    office("ann", "play war 0 rest")
    everything = "SELECT * FROM tables LEFT JOIN seats USING (name)"
    before, reply = office.sql(everything), office(sender, text)
    assert answer in reply.to_sender
    assert (reply.to_all, office.sql(everything)) == ("", before)


def test_others_cannot_tell_two_secret_orders_apart(office):
    def seen_by_others(table, first, second):
        office.open(table, "lowgood.mass")
        seen = []
        for number, kind in enumerate((first, second)):
            seen.append(office("ann", f"play {table} {number} next {kind}").to_all)
            seen += [office(who, f"look {table}") for who in ("ben", "host")]
            seen.append(office("ben", f"play {table} {number + 1} nonsense"))
        return seen

    assert seen_by_others("x", "dragon", "militia") == seen_by_others("y", "rabble", "dragon")
    assert office.match("x").state.b.order != office.match("y").state.b.order


def test_the_forced_fight_follows_the_last_order(office):
    office.open("war", "lowgood.mass")
    office("ann", "play war 0 rest")
    assert "The game is over" in office("ben", "PLAY War 1 Rest").to_all
    assert [entry.action for entry in office.match("war").history] == ["rest", "rest", "fight"]
    assert office("ben", "play war 3 fight") == post.Reply("The game is over.")


@pytest.mark.parametrize("name", tabletop.game_names())
def test_any_game_is_played_by_post(office, name):
    office("host", f"new t {name}")
    match = office.match("t")
    office("host", f"seat t dee {match.actor}")
    action = match.legal_actions[-1]
    assert f"\n  {action}" in office("dee", "look t").to_sender
    office("dee", f"play t {match.decision} {action}")
    assert office.match("t").history[match.decision] == tabletop.Played(str(action))


def test_a_damaged_save_is_not_quoted(office):
    office.open("war", "lowgood.mass")
    office.sql("""UPDATE tables SET save = replace(save, '"seed":1', '"seed":"secret"')""")
    reply = office("ann", "look war").to_sender
    assert "damaged" in reply
    assert "secret" not in reply


def test_another_process_takes_up_the_game(office):
    office.open("war", "lowgood.mass")
    command = [sys.executable, EXAMPLES / "post.py", office.store, "ann", "play war 0 rest"]
    assert "a has given an order." in subprocess.check_output(command, text=True)
    assert office.match("war").decision == 1


@pytest.mark.parametrize(("hp", "ep"), [(7, 4), (6, 6)])
def test_adrenaline_starts_at_six_hp(hp, ep):
    game = miru.fight.game(study.ADRENALINE)
    fight = position(game, setup=study.DUEL, faces=[1])
    bitten = 16 - fight.hero.hp.value
    fight = evolve(fight, hero=fight.hero.spend(hp=fight.hero.hp.value - (hp + bitten)))
    hero = play(game, fight, "attack hunting_knife", [1]).after.hero
    assert (hero.hp.value, hero.ep.value) == (hp, ep)


@sized("size", 2, 4)
def test_the_study_checks_compares_and_plots(tmp_path, capsys, size):
    curves = study.main(size, tmp_path / "plot.png")
    assert "adrenaline raises the win rate" in capsys.readouterr().out
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    book, house = ([row.win.value for row in curve.rows] for curve in curves.values())
    # More EP only adds choices, so best play cannot do worse with it.
    assert all(after >= before - 1e-9 for before, after in zip(book, house, strict=True))
    assert house[-1] > book[-1] + 0.01


def test_the_study_catches_a_rule_that_gives_too_much():
    def always(fight, turn):
        return evolve(fight, hero=fight.hero.heal(ep=2))

    rule = tabletop.replace(miru.procedures.start_of_turn, always)
    with pytest.raises(CheckFailed, match="EP rises by 2 at most"):
        study.check(tabletop.Variant("careless", "miru", procedures=[rule]), 1)
