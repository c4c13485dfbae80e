import shutil
import sqlite3
from contextlib import closing

import pytest

import tabletop
from tabletop import FileError, Match
from tabletop.rpc.calls import Calls
from tabletop.rpc.faults import OverLimit
from tabletop.rpc.hosted import Hosted
from tabletop.rpc.shelf import Shelf
from tabletop.web.store import Store
from tests.released import STORED

SHELF = Shelf((), ())


def hexcrawl(seed):
    return Hosted(Match.begin(tabletop.load_game("hexcrawl"), seed=seed))


@pytest.mark.parametrize("fixture", sorted(STORED.glob("store*.sqlite3")), ids=lambda p: p.name)
def test_a_released_store_opens_whole_and_plays_on(fixture, tmp_path):
    with closing(Store(tmp_path / shutil.copy(fixture, tmp_path), SHELF)) as store:
        calls, (fight, mass) = Calls(SHELF, store), store.summaries()
        assert (fight["game"], fight["variants"], mass["bots"]) == (
            "miru.fight",
            ["tough"],
            {"b": "random"},
        )
        assert store.link(store.links(mass["match"])["a"]) == (mass["match"], "a")
        assert calls.play(match=mass["match"], action="rest", forced=True)["seen"]["decision"] > 1
        assert calls.undo(match=fight["match"])["seen"]["decision"] == 0


def test_a_fixture_holds_the_format_in_force():
    assert (STORED / f"store{tabletop.web.store.FORMAT}.sqlite3").exists()


def test_matches_that_have_left_memory_come_back_and_an_id_is_never_used_again(tmp_path):
    with closing(Store(tmp_path / "new" / "store", SHELF, limit=70)) as store:
        ids = [store.add(hexcrawl(seed)) for seed in range(70)]
        assert [store.get(id).match for id in ids] == [hexcrawl(seed).match for seed in range(70)]
        assert len(store._open) < 70
        with pytest.raises(OverLimit, match="70 open matches"):
            store.add(hexcrawl(0))
        store.remove(ids[-1])
        assert store.add(hexcrawl(0)) not in ids


def newer(path):
    Store(path, SHELF).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "format 99, from a newer tabletop"),
        (foreign, "is not a store"),
        (lambda path: path.write_text("My notes. " * 99), "not a database"),
    ],
)
def test_another_file_is_refused_and_left_as_it_was(tmp_path, make, cause):
    make(path := tmp_path / "store")
    before = path.read_bytes()
    with pytest.raises(FileError, match=cause):
        Store(path, SHELF)
    assert path.read_bytes() == before


def test_a_move_that_cannot_be_stored_is_not_made(tmp_path):
    with closing(Store(tmp_path / "store", SHELF)) as store:
        calls, match = Calls(SHELF, store), store.add(hexcrawl(1))
        store._run("PRAGMA query_only = ON")
        with pytest.raises(FileError, match="Cannot use the store"):
            calls.play(match=match, action="depart topshelf")
        assert calls.see(match=match)["seen"]["decision"] == 0
