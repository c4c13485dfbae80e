"""Adds today's public names and stored files to those of earlier releases."""

import inspect
import json
from contextlib import closing
from importlib import import_module
from pathlib import Path
from types import ModuleType

import attrs
import typer.main

import tabletop
from tabletop import cli, rpc
from tabletop.engine.printing import as_toml
from tabletop.engine.savefile import FORMAT
from tabletop.engine.seen_data import kind_of
from tabletop.rpc.calls import Calls
from tabletop.rpc.faults import CODES
from tabletop.rpc.messages import calls_of
from tabletop.rpc.shelf import Shelf
from tabletop.web import store as web_store
from tabletop.web.owner import OwnerCalls

NAMES = Path(__file__).parent / "public_names.txt"
SCHEMA = Path(__file__).parents[1] / "docs" / "rpc.schema.json"
STORED = Path(__file__).parent / "saves"
PACKAGES = (
    "", ".analysis", ".bitparty", ".dice", ".grids", ".hexcrawl", ".infinite_generation",
    ".lowgood", ".miru", ".panels", ".schema", ".setups", ".stats", ".tables", ".testing", ".turns",
    ".rpc",
    ".rl",
    ".wording",
)  # fmt: skip


def public_names():
    """Each name, each member of a class, each parameter, and each flag of the command."""
    seen = set()
    for package in PACKAGES:
        yield from _of_module(import_module(f"tabletop{package}"), f"tabletop{package}", seen)
    yield from (f"game {name}" for name in tabletop.game_names())
    yield from _of_schema(rpc.schema()["definitions"], "rpc")
    yield from (f"rpc error {code} {kind}" for code, kind in CODES.values())
    for name, parameters in calls_of(OwnerCalls).items():
        if name not in calls_of(Calls):
            yield from (f"http {name}", *(f"http {name}.params.{each}" for each in parameters))
    yield from _of_events()
    group = typer.main.get_command(cli.app)
    commands = {f"$ tabletop {name}": command for name, command in group.commands.items()}
    yield from commands
    for words, command in {"$ tabletop": group, **commands}.items():
        flags = [flag for each in command.params for flag in each.opts if flag.startswith("-")]
        yield from (f"{words} {flag}" for flag in flags)


def _of_events():
    """As the protocol gives them. Events that are defined elsewhere are public classes."""
    source = Path(tabletop.__file__).parent
    for path in sorted(source.rglob("events.py")):
        module = import_module(".".join(path.relative_to(source.parent).with_suffix("").parts))
        for cls in vars(module).values():
            if isinstance(cls, type) and attrs.has(cls) and cls.__module__ == module.__name__:
                here = f"event {module.__name__.split('.')[1]} {kind_of(cls)}"
                yield from (here, *(f"{here}.{name}" for name in attrs.fields_dict(cls)))


def _of_schema(schema, path):
    """Each key of each message."""
    if path == "rpc":
        for name, definition in schema.items():
            yield f"rpc {name}"
            yield from _of_schema(definition, f"rpc {name}")
        return
    for key, inner in schema.get("properties", {}).items():
        yield f"{path}.{key}"
        yield from _of_schema(inner, f"{path}.{key}")
    for inner in [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]:
        yield from _of_schema(inner, path)


def _of_module(module, path, seen):
    for name in module.__all__:
        value, here = getattr(module, name), f"{path}.{name}"
        yield here
        if isinstance(value, ModuleType):
            yield from _of_module(value, here, seen)
        elif isinstance(value, type) and value not in seen:
            seen.add(value)
            yield from _of_class(value, here)
        elif inspect.isroutine(value):
            yield from _of_function(value, here)


def _of_class(cls, path):
    fields = (
        [field.name for field in attrs.fields(cls)]
        if attrs.has(cls)
        else getattr(cls, "_fields", [])
    )
    yield from (f"{path}.{name}" for name in fields if not name.startswith("_"))
    for name, member in vars(cls).items():
        if name == "__init__" and not fields:
            yield from _of_function(member, path)
        elif not name.startswith("_") and name not in (*fields, "tag"):
            yield f"{path}.{name}"
            if inspect.isfunction(function := getattr(member, "__func__", member)):
                yield from _of_function(function, f"{path}.{name}")


def _of_function(function, path):
    """A parameter that can be given by position keeps its place too."""
    parameters = [
        p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls")
    ]
    for place, each in enumerate(parameters, 1):
        yield (
            f"{path}({each.name})"
            if each.kind is each.KEYWORD_ONLY
            else f"{path}({place}: {each.name})"
        )


def store(name):
    game, folder = tabletop.load_game(name), STORED / name
    folder.mkdir(parents=True, exist_ok=True)
    story = list(tabletop.Match.begin(game, seed=2).play_out(game.default_bot).replay())
    wild = tabletop.Match.begin(game, seed=3).play_out("random", limit=max(1, len(story) // 4))
    wild = wild.undo(seed=4).amend(variant=tabletop.Variant("nothing new", rules={}), note="why")
    saves = {"midway": story[len(story) // 2], "ended": story[-1], "amended": wild}
    for label, match in saves.items():
        if not (path := folder / f"format{FORMAT}-{label}.json").exists():
            tabletop.save(match, path)
    if not (path := folder / f"setup{FORMAT}.toml").exists():
        game.save_setup(None, path)
    shares_rules = name.rpartition(".")[0] in tabletop.game_names()
    if not shares_rules and not (path := folder / f"rules{FORMAT}.toml").exists():
        path.write_text(as_toml(game), "utf-8")


def store_of_matches():
    if not (path := STORED / f"store{web_store.FORMAT}.sqlite3").exists():
        shelf = Shelf((), ())
        with closing(web_store.Store(path, shelf)) as kept:
            calls, tough = Calls(shelf, kept), {"name": "tough", "rules": {"hero": {"max_hp": 30}}}
            mass = calls.begin(game="lowgood.mass", seed=1, bots={"b": "random"})["match"]
            kept.invite(mass, ["a"])
            fight = calls.begin(game="miru.fight", seed=1, variants=(tough,))["match"]
            calls.play(match=fight, action="attack solar taser")


if __name__ == "__main__":
    SCHEMA.write_text(json.dumps(rpc.schema(), indent=1) + "\n", "utf-8")
    earlier = NAMES.read_text("utf-8").splitlines() if NAMES.exists() else []
    NAMES.write_text("".join(f"{name}\n" for name in sorted({*earlier, *public_names()})), "utf-8")
    for name in tabletop.game_names():
        store(name)
    store_of_matches()
