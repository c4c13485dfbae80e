import pytest

import tabletop
from tabletop import Memory, NewAction, Outcome, Rolled, Variant, miru, wrap
from tabletop.testing import CheckFailed, check_unchanged

FIGHT = miru.fight.game()


def critical(original, blow, turn):
    """Its own roll comes first, and would shift all the later ones."""
    return original(blow, turn) * (2 if turn.d6("a critical hit") == 6 else 1)


CRITICALS = Variant("criticals", procedures=[wrap(miru.procedures.damage, critical)])


def had_a_critical(step):
    rolls = [event for event in step.events if isinstance(event, Rolled)]
    return any(roll.purpose == "a critical hit" and roll.faces == (6,) for roll in rolls)


def difference(variant, game=FIGHT, **options):
    with pytest.raises(CheckFailed, match="Broken: nothing else changes") as found:
        check_unchanged(game, variant, **options)
    return str(found.value)


def test_a_rule_that_keeps_to_its_condition_passes_though_it_rolls_more_dice():
    report = check_unchanged(miru.game(), CRITICALS, unless=had_a_critical, decisions=600)
    assert (report.decisions >= 600, report.unexercised) == (True, ())


def test_a_step_that_differs_outside_the_condition_is_told():
    # Only the opening is excused, in which the enemy strikes first.
    told = difference(CRITICALS, unless=lambda step: step.action is None)
    assert ".hp.value is " in told
    assert "1d6 for a critical hit: 6" in told.split("\n  > ")[-1]


def test_a_rare_difference_is_found():
    def slip(original, blow, turn):
        return original(blow, turn) + (turn.die(3000, "a slip") == 1234)

    assert "1d3000 for a slip: 1234" in difference(
        Variant("slips", procedures=[wrap(miru.procedures.damage, slip)])
    )


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"forbid": ["escape"]}, "`escape` is no longer on offer"),
        ({"actions": [NewAction("pray", lambda *_: 1, lambda s, _: s)]}, "`pray` is not on offer"),
        ({"ending": lambda fight, _: Outcome("draw")}, "outcome is Outcome(name='draw'"),
        ({"rules": {"enemies": {"buster_t7": {"esc": 1}}}}, " is 1 with the variant"),
    ],
)
def test_every_kind_of_change_counts(parts, cause):
    assert cause in difference(Variant("test", **parts))


def test_a_variant_that_changes_nothing_passes_and_is_said_to():
    idle = Variant("idle", memories=[Memory("unused", 0)])
    assert "never changed a step" in str(check_unchanged(FIGHT, idle, decisions=100))
    with pytest.raises(tabletop.InvalidValue, match="needs a variant"):
        check_unchanged(FIGHT, [])
