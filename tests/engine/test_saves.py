import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop
from tabletop import Match, SaveError, miru
from tabletop.miru import state as phases

MATCH = Match.begin(miru.game(), seed=1, setup=miru.Setup("Zoë")).play_out("basic", limit=30)
TEXT = tabletop.dumps(MATCH)


def test_a_save_in_any_phase_loads_equal_and_plays_on_identically():
    def curious(game, state, roller):
        return game.bot("random" if roller.die(20, "whim") == 1 else "careful")(game, state, roller)

    wanted = set(phases.Phase.__args__)
    for seed in (0, 2, 48, *range(200)):  # The first three reach every phase, which saves a search.
        end = Match.begin(miru.game(), seed=seed).play_out(curious)
        for match in end.replay():
            if type(match.state.phase) in wanted or (seed == 0 and match.decision < 150):
                wanted.discard(type(match.state.phase))
                loaded = tabletop.loads(tabletop.dumps(match))
                assert loaded == match
                assert loaded.play_out(curious, limit=20) == match.play_out(curious, limit=20)
        if not wanted:
            break
    assert not wanted


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT[: len(TEXT) // 2], "cut off"),
        ("", "cut off"),
        (b"\xff\xfe\xfa", "cut off"),
        ("[1, 2]", "not a tabletop save"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 10_000_001, "too large"),
        (edited(format=2), "newer tabletop"),
        (edited(game="os.system"), "No game named 'os.system' is installed"),
        (edited(game="evil.py:GAME"), "No game named 'evil.py:GAME' is installed"),
        (edited(colour="red"), "colour: Unknown key"),
        (edited(state=7), "state: Expected a table"),
        (edited(history=[{}]), "Entry 1 of its history"),
        (edited(variants=[{"name": "crits"}]), "needs the variant 'crits'"),
        (TEXT.replace('"kind":"seeded"', '"kind":"loaded"'), "not a known kind"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_save_gets_a_clear_error(text, cause):
    with pytest.raises(SaveError, match=cause):
        tabletop.loads(text)


def test_a_save_of_another_game_is_refused():
    with pytest.raises(SaveError, match=r"save of 'miru', not of 'miru\.fight'"):
        tabletop.loads(TEXT, game=miru.fight.game())


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


@given(st.integers(0), st.sampled_from([None, -1, 1.5, True, "x", "Z99", [], {}, [[]], 10**30]))
def test_any_damage_is_our_error_or_a_playable_game(index, junk):
    data = json.loads(TEXT)
    spots = list(places(data))
    holder, key = spots[index % len(spots)]
    holder[key] = junk
    try:
        match = tabletop.loads(json.dumps(data))
    except SaveError:
        return
    assert bool(match.legal_actions) == (match.outcome is None)


def test_loading_trusts_the_state_not_the_history():
    match = tabletop.loads(edited(history=["dance"], rules_version=0))
    assert match.state == MATCH.state
    with pytest.raises(tabletop.HistoryError):
        match.undo()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_rewrote_opens(write, encoding):
    pretty = json.dumps(json.loads(TEXT), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert tabletop.load(write("save.json", pretty.encode(encoding))) == MATCH


def test_a_failed_write_leaves_the_old_file_whole(write, monkeypatch):
    path = write("save.json", TEXT)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="no space left"):
        tabletop.save(MATCH.undo(), path)
    assert (path.read_text(), list(path.parent.iterdir())) == (TEXT, [path])


def test_missing_and_oversized_files(write, tmp_path):
    with pytest.raises(SaveError, match="no such file"):
        tabletop.load(tmp_path / "nothing.json")
    with pytest.raises(SaveError, match="too large"):
        tabletop.load(write("big.json", b" " * 10_000_001))
    with pytest.raises(SaveError, match="not an ordinary file"):
        tabletop.save(MATCH, tmp_path)
