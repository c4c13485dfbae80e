from pathlib import Path

import tabletop
from tabletop import miru
from tabletop.miru.events import Attacked, Defeated
from tabletop.miru.state import Eating
from tests.miru.helpers import ARMED, Position, fighting, start

COOKBOOK = Path(__file__).parents[2] / "docs" / "examples" / "cookbook"


def under(recipe, at):
    game = tabletop.load_game("miru", variant=recipe)
    return Position(game, tabletop.Match.begin(game).amend(state=at.state).state)


def test_a_bomb_spends_the_turn_and_its_kill_pays():
    # A Buster T-5 has 10 HP, hits for 5 on a 6 against DEF 1, and leaves 4 Bits on a 1.
    fight = under(COOKBOOK / "bomb.py", fighting("buster_t5", bag={"bomb": 2, "meal_bar": 1}))
    first = fight.play("throw bomb", 1, 3, 6)
    assert (first.foe.hp.value, first.hp, first.hero.bag.count("bomb")) == (6, 6, 1)
    second = first.play("throw bomb", 3, 3, 1)
    assert (second.told(Defeated), second.hero.bits) == ([Defeated("Buster T-5")], 4)
    assert (second.phase, second.hp, dict(second.hero.bag)) == (Eating(), 6, {"meal_bar": 1})


def test_the_hero_sets_out_with_two_bombs_and_throws_none_outside_a_fight():
    game = tabletop.load_game("miru", variant=COOKBOOK / "bomb.py")
    morning = start(game, None).play("start E12")
    assert dict(morning.hero.bag) == {"bomb": 2, "meal_bar": 3}
    assert not morning.offers("throw")


def test_there_is_no_escape_in_the_game_or_in_its_fight():
    assert under(COOKBOOK / "no_escape.py", fighting("wild_dogs")).actions == {"attack unarmed"}
    game = tabletop.load_game("miru.fight", variant=COOKBOOK / "no_escape.py")
    fight = start(game, miru.fight.Setup(enemy="wild_dogs"), 1)
    assert fight.actions == {"attack unarmed"}
    assert fight.play("attack unarmed", 6).actions == {"attack unarmed"}


def test_the_dog_bites_and_soaks_until_it_is_down():
    # Bare hands do nothing to a T-5, and its 6 deals 4: the dog takes 4, then 2 of the next 4.
    fight = under(COOKBOOK / "dog.py", fighting("buster_t5"))
    seen = []
    for _ in range(3):
        fight = fight.play("attack unarmed", 6)
        seen.append((fight.foe.hp.value, fight.hp, str(fight.game.view(fight.state)).split()[-1]))
    assert seen == [(8, 10, "2"), (6, 8, "0"), (6, 4, "0")]


def test_the_dogs_numbers_can_be_tuned():
    puppy = tabletop.load_variant(COOKBOOK / "dog.py").tuned(hp=2, bite=5)
    fight = under(puppy, fighting("buster_t5")).play("attack unarmed", 6)
    assert [blow.damage for blow in fight.told(Attacked)] == [5, 2]
    assert "Dog's HP 0" in str(fight.game.view(fight.state))


def test_only_a_robot_pays_a_bounty_and_sixty_bits_win():
    # The sword deals 9 less DEF. A 3 finds food by the robot, and nothing by the dogs.
    dogs = under(COOKBOOK / "bounty.py", fighting("wild_dogs", bag=ARMED, bits=55))
    assert dogs.play("attack laser_sword", 3).hero.bits == 55
    robot = under(COOKBOOK / "bounty.py", fighting("buster_t5", bag=ARMED, bits=55))
    robot = robot.play("attack laser_sword", 1)
    poor, rich = (robot.play("attack laser_sword", 3, bounty) for bounty in (4, 5))
    assert (poor.hero.bits, poor.outcome) == (59, None)
    assert (rich.hero.bits, rich.outcome, rich.actions) == (60, "win", set())
