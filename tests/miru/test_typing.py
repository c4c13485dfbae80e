"""How much a player types at the prompt, with standing answers and repeats and without."""

from itertools import groupby, pairwise

import tabletop
from tabletop import miru

ROUTINE = ("supper", "second helping", "bed")


def questions(match):
    """The topic and the answer of each decision that had a choice. The rest play themselves."""
    for before, after in pairwise(match.replay()):
        if len(before.legal_actions) > 1:
            yield before.game.prompt(before.state).topic, str(after.history[-1].action)


def shortened(asked):
    """`always` the first time that each routine question comes, and a count for each run."""
    standing = set()
    for (topic, answer), run in groupby(asked):
        if topic not in ROUTINE:
            times = len(list(run))
            yield f"{answer} x{times}" if times > 1 else answer
        elif topic not in standing:
            standing.add(topic)
            yield "always"


def test_always_and_repeats_save_a_third_of_the_lines(cli, monkeypatch):
    # Drawing 500 maps and waiting for the disk would take most of the time.
    monkeypatch.setattr("tabletop.cli.screen.Screen.line", lambda *_, **__: None)
    monkeypatch.setattr(tabletop.Game, "view", lambda *_: tabletop.View(()))
    monkeypatch.setattr("os.fsync", lambda _: None)
    played = tabletop.Match.begin(miru.game(), seed=1).play_out("careful")
    asked = list(questions(played))
    plain, short = [answer for _, answer in asked], list(shortened(asked))
    for name, lines in (("plain.json", plain), ("short.json", short)):
        cli("play", "miru", "--seed", 1, "--save", name, typed="\n".join(lines) + "\n")
        typed = tabletop.load(name)
        assert (typed.history, typed.outcome.name) == (played.history, "win")
    assert len(short) <= len(plain) * 2 / 3
