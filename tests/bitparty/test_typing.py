"""A whole game at the prompt takes a third fewer lines with repeats and standing answers."""

from itertools import groupby

import pytest

import tabletop
from tabletop import Match, bitparty

SILENCED = ("spent turn", "recovery", "xp")


def decisions(match):
    """Each as its seat, its action, and its question if there was a choice."""
    for past, entry in zip(match.replay(), match.history, strict=False):
        yield past.actor, entry.action, len(past.legal_actions) > 1 and past.game.prompt(past.state)


def plainly(match):
    return [action for _, action, prompt in decisions(match) if prompt]


def briefly(match):
    lines, standing = [], set()
    asked = [decision for decision in decisions(match) if decision[2]]
    for (seat, action, topic), run in groupby(asked, lambda d: (d[0], d[1], d[2].topic)):
        times = len(list(run))
        if topic in SILENCED:
            lines += ["always"] * ((seat, topic) not in standing)
            standing.add((seat, topic))
        elif action.startswith(("attack", "special", "shake")) and times > 1:
            lines.append(f"{action} x{times}")
        else:
            lines += [action] * times
    return lines


@pytest.mark.slow
def test_repeats_and_standing_answers_save_a_third_of_the_lines(cli):
    match = Match.begin(bitparty.game(), seed=1).play_out("careful")
    scripts = {"plain.json": plainly(match), "brief.json": briefly(match)}
    for save, lines in scripts.items():
        run = cli("play", "bitparty", "--seed", 1, "--save", save, typed="\n".join([*lines, ""]))
        assert tabletop.load(save).history == match.history
        assert "Type a number" not in run.out
    assert len(scripts["brief.json"]) <= len(scripts["plain.json"]) * 2 / 3
