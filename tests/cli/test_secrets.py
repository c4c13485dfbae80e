"""Who is shown what, where a game has secrets."""

import io
import os

import pytest

from tests.cli.processes import PATIENCE, environment, posix_only, started

WIPE = "\x1b[3J"
ANN, BO = "gem\n" * 4 + "ring\n" * 2, "wasp\n" * 4 + "nail\n" * 2

SECRET_DIE = """
from tabletop import Outcome, Ruleset

GAME = Ruleset(
    name="die",
    rules=None,
    state=int,
    start=lambda setup, turn: 0,
    legal_actions=lambda state, rules: [] if state else ["roll"],
    step=lambda state, action, turn: turn.d6("a bluff", to=["b"]),
    outcome=lambda state: Outcome("done") if state else None,
    seats=lambda state: ["a", "b"],
    actor=lambda state: "b",
    observe=lambda state, seat, rules: state if seat == "b" else -bool(state),
)
"""


class Typed(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def magpie(examples):
    return f"{examples / 'magpie.py'}:MAGPIE"


@pytest.fixture
def screens(cli, magpie, monkeypatch):
    """What a terminal shows between one wipe and the next, in a game with real cards."""
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")

    def play(typed, *options):
        return cli("play", magpie, "--own-dice", *options, typed=Typed(typed)).out.split(WIPE)

    return play


@posix_only
def test_a_terminal_is_cleared_before_the_keyboard_is_passed(tmp_path, magpie):
    window, terminal = os.openpty()
    options = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    options["env"] = environment(TERM="xterm")
    with started(tmp_path, "play", magpie, "--seed", 1, **options) as process:
        os.close(terminal)
        os.write(window, b"\n1\n\nquit\n")
        shown = b""
        while b"To go on" not in shown:
            shown += os.read(window, 4096)
        process.wait(PATIENCE)
    os.close(window)
    ann, bo, last = shown.decode().split(WIPE)
    assert ("A card (Ann)" in ann, "A card (Bo)" in ann) == (True, False)
    assert ("A card (Ann)" in bo, "A card (Bo)" in bo) == (False, True)
    assert "Ann> (a secret choice)" in bo
    assert bo.index("Press Enter") < bo.index("A card (Bo)")
    assert "A card" not in last


def test_commands_at_a_hand_over_show_nobodys_cards(screens):
    *_, hand_over = screens(f"\n{ANN}\n{BO}key\n\ngem\nlook\nhint\nquit\n")
    assert "Bo has 0 points and ? ? ? ? ? ?" in hand_over
    assert "That is for the seat that decides." in hand_over
    assert not any(card in hand_over for card in ("gem", "ring", "wasp", "nail"))


def test_a_public_card_and_an_undo_outlast_the_wipe(screens):
    _, _, after_the_deal, _, after_the_undo = screens(f"\n{ANN}\n{BO}key\n\ngem\n\nundo\n")
    assert "A card for the pot: key" in after_the_deal
    assert "Undone." in after_the_undo


def test_a_forced_bid_still_takes_the_keyboard(screens):
    two_rounds = "\nring\n\nnail\nkey\n" * 2
    shown = screens(f"\n{ANN}\n{BO}key\n{two_rounds}\n\nquit\n")
    [forced] = [screen for screen in shown if "> gem" in screen]
    assert forced.index("Pass the keyboard to Ann.") < forced.index("> gem")
    assert "Pass the keyboard to Bo." not in forced


def test_a_bots_real_cards_are_typed_by_someone_else(screens):
    helpers, after = screens(f"{ANN}\n{BO}key\nquit\n", "--bot", "Bo=random")
    assert "(Bo)" not in after
    assert helpers.index("someone who is not playing") < helpers.index("Draw a card (Bo)")
    assert "Ann has 0 points and ring ring gem gem gem gem" in after


def test_a_bots_secret_die_is_rolled_unseen(cli, write):
    run = cli("play", f"{write('die.py', SECRET_DIE)}:GAME", "--own-dice", "--bot", "b=random")
    assert "done (1 decisions)" in run.out
    assert "bluff" not in run.out


def test_quitting_during_the_deal_hides_it(screens):
    deal, after = screens("\ngem\nquit\n")
    assert "Draw a card (Ann)" in deal
    assert "Draw" not in after


def test_a_person_beside_a_bot_never_sees_its_hand(cli, magpie):
    run = cli("play", magpie, "--bot", "Bo=random", "--seed", 1, typed="1\nundo\n1\nquit\n")
    assert "Bo> (a secret choice)" in run.out
    assert "A card (Bo)" not in run.out
    assert {line.split(" and ")[1][0] for line in run.out.splitlines() if "Bo has" in line} == {"?"}
    assert "--bot=Bo=random" in run.err


def test_piped_moves_need_no_line_for_a_hand_over(cli):
    run = cli("play", "lowgood.mass", "--seed", 1, "--json", typed="rest\nrest\n")
    assert (run.json["decisions"], len(run.json["winners"])) == (3, 1)
