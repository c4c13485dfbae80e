import io
import os
import subprocess
import sys
import time
import weakref

import pytest
from attrs import evolve

import tabletop
from tabletop import Match, Played, miru
from tabletop.miru.state import Keypad


def test_games_lists_the_installed_games(cli):
    assert {"miru", "miru.fight"} <= {game["name"] for game in cli("games", "--json").json}
    assert "miru.fight" in cli("games").out


def test_a_bots_game_is_the_same_under_any_hash_seed():
    command = [sys.executable, "-m", "tabletop", "play", "miru", "--seed", "7", "--bot", "careful"]
    one, other = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    )
    assert one == other
    assert b"@ you" in one


def test_json_is_one_value_and_seed_zero_is_a_seed(cli):
    expected = Match.begin(miru.game(), seed=0).play_out("random")
    result = cli("play", "miru", "--seed", 0, "--bot", "random", "--json").json
    assert (result["outcome"], result["decisions"]) == (expected.outcome.name, expected.decision)


def test_a_game_past_the_limit_is_unfinished(cli):
    result = cli("play", "miru", "--bot", "basic", "--limit", 2, "--json").json
    assert (result["outcome"], result["decisions"]) == ("unfinished", 2)


def test_numbers_text_typos_and_undo(cli):
    typed = "2\nundo\n99\nstrat a12\nhelp\nstart c12\nquit\n"
    run = cli("play", "miru", "--seed", 1, "--save", "game.json", typed=typed)
    assert run.status == 0
    for said in ("  2 start B12", "Undone", "numbered 1 to 9", "not an action here", "take back"):
        assert said in run.out
    assert tabletop.load("game.json").history == (Played("start C12"),)


def test_undo_goes_back_past_forced_actions(cli):
    # A minor injury: the first Meal Bar and tomorrow's `stay` are both forced.
    run = cli("play", "miru", "--own-dice", "--save", "g.json", typed="1\nne\n1\nundo\n")
    assert "> eat meal_bar" in run.out
    assert tabletop.load("g.json").history == (Played("start A12", ()),)


def test_undo_keeps_no_list_of_earlier_matches(cli, monkeypatch):
    cli("play", "miru", "--seed", 7, "--bot", "careful", "--limit", 40, "--save", "game.json")
    replay, earlier, alive = Match.replay, [], []

    def watched(match):
        for past in replay(match):
            earlier.append(weakref.ref(past))
            alive.append(sum(each() is not None for each in earlier))
            yield past

    monkeypatch.setattr(Match, "replay", watched)
    assert "Undone" in cli("resume", "game.json", typed="undo\n").out
    assert len(alive) > 30
    assert max(alive) < 5


class CtrlC(io.StringIO):
    def readline(self, *arguments):
        if line := super().readline():
            return line
        raise KeyboardInterrupt


@pytest.mark.parametrize(("typed", "status"), [(io.StringIO, 0), (CtrlC, 130)])
def test_stopping_loses_nothing_and_overwrites_nothing(cli, write, typed, status):
    write("miru-save.json", "precious")
    run = cli("play", "miru", "--seed", 1, typed=typed("3\n"))
    assert (run.status, run.err) == (status, "Saved. To go on: tabletop resume miru-save-2.json\n")
    assert tabletop.load("miru-save-2.json").history == (Played("start C12"),)


def test_save_keeps_a_file_that_was_in_the_way(cli, write, tmp_path):
    write("game.json", "precious")
    cli("play", "miru", "--save", "game.json", "--bot", "random")
    assert (tmp_path / "game.json.bak").read_text() == "precious"


def test_the_save_command(cli):
    run = cli("play", "miru", typed="1\nsave nowhere/x.json\nsave my game.json\n")
    assert "Cannot write" in run.out
    assert tabletop.load("my game.json").decision == 1


def test_resume_and_replay_give_the_uninterrupted_game(cli):
    whole = cli("play", "miru", "--seed", 5, "--bot", "random")
    cli("play", "miru", "--seed", 5, "--bot", "random", "--limit", 6, "--save", "game.json")
    assert cli("resume", "game.json", "--bot", "random", "--json").json["outcome"] == "loss"
    assert cli("replay", "game.json").out == whole.out
    assert cli("replay", "game.json", "--journal").out.startswith("Day 1: to ")


def test_own_dice_asks_for_each_roll(cli):
    typed = "start E12\nne\n7\n2\n7\n3 4\n2\n"
    run = cli("play", "miru", "--own-dice", "--save", "game.json", typed=typed)
    for said in ("Roll 1d6 for terrain", "Type one number from 1 to 6", "Type 2 numbers"):
        assert said in run.out
    assert run.out.count("You map F11 as Forest") == run.out.count("An Abandoned Factory") == 1
    assert tabletop.load("game.json").history[1] == Played("move ne", (2, 3, 4, 2))
    assert "Roll 1d6" in cli("resume", "game.json", typed="pass\nne\n").out


@pytest.fixture
def keypad(cli):
    match = Match.begin(miru.game(), seed=1).play("start A12")
    given = "..2146" + "641523" + "264351" + "513462" + "125634" + "436215"
    tabletop.save(match.amend(state=evolve(match.state, phase=Keypad(given))), "tower.json")


def test_several_digits_on_a_line_solve_the_puzzle(cli, keypad):
    run = cli("resume", "tower.json", typed="3 5\n")
    assert "100 s >" in run.out
    assert tabletop.load("tower.json").state.story.tower_off


def test_the_front_end_keeps_the_clock_across_prompts(cli, keypad, monkeypatch):
    now = [0.0]

    class Slow(io.StringIO):
        def readline(self, *arguments):
            now[0] += 60
            return super().readline()

    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    assert "Time is up" in cli("resume", "tower.json", typed=Slow("3\n5\n")).out
    assert tabletop.load("tower.json").history[2:4] == (Played("press 3"), Played("time out"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "mirru"], "Did you mean 'miru'"),
        (["play", "miru", "--bot", "clever"], "no bot 'clever'"),
        (["play", "miru", "--setup", "none.toml"], "Cannot read none.toml"),
        (["play", "miru", "--own-dice", "--seed", "1"], "give one of them"),
        (["play", "miru", "--save", "no/such/folder.json"], "Cannot write"),
        (["resume", "none.json"], "Cannot read none.json"),
    ],
)
def test_a_mistake_is_a_short_message_and_status_2(cli, arguments, cause):
    run = cli(*arguments)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


def test_users_text_stays_text(cli, write, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    setup = write("hero.toml", 'name = "[red]A[/] :smile: \\u001b]0;x\\u0007"')
    out = cli("play", "miru", "--setup", setup, "--bot", "random", "--seed", 1).out
    assert "[red]A[/] :smile: \\x1b]0;x\\x07" in out
    assert "\x1b]" not in out
    assert "\x1b[1m" in out
