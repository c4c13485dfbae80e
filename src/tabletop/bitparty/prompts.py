"""What a player is asked, and what Enter answers."""

from tabletop import Prompt
from tabletop.bitparty import bridge, combat, maps, movement, risks, rounds
from tabletop.bitparty.actions import Action, DuelAction, Eat, End, Interact, Pick, Take, Use
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Duel, Hero, Spoils, State
from tabletop.wording import counted


def prompt(state: State, rules: Rules) -> Prompt[Action]:
    if state.ending:
        return Prompt("The game is over.")
    if state.gift and state.gift.stage == "pick":
        only = Pick(state.gift.offered[0]) if len(state.gift.offered) == 1 else None
        return Prompt("Pick an ability.", only, topic="ability")
    if state.gift:
        return Prompt("That is one ability too many. Which goes?", topic="third ability")
    if state.spoils:
        text, default, topic = _about_spoils(state.spoils[0], state.named(rounds.actor(state)))
        return Prompt(text, default, topic=topic)
    if state.hero.role is None:
        return Prompt("You eat the fruit of knowledge. What does it make you?", topic="class")
    hero, steps = state.hero, movement.moves_left(state, rules)
    sheet = f"Health {hero.health}, energy {hero.energy}, at {hero.place}."
    if steps or any(_matters(state, each, rules) for each in rounds.legal_actions(state, rules)):
        text = f"Your turn, with {counted(steps, 'step')} left. {sheet}"
        return Prompt(text, End(), topic="turn")
    return Prompt(f"Your turn is spent. {sheet}", End(), topic="spent turn")


def duel_prompt(duel: Duel, rules: Rules) -> Prompt[DuelAction]:
    if not duel.spoils:
        return Prompt("Attack, or walk away?", topic="turn")
    text, default, topic = _about_spoils(duel.spoils, duel.hero)
    return Prompt(text, default, topic=topic)


def _about_spoils(spoils: Spoils, hero: Hero) -> tuple[str, Take, str]:
    wanted = "one as XP" if spoils.recovered else "one as health or energy, and then one as XP"
    text = f"Reward dice {', '.join(map(str, spoils.dice))}: take {wanted}."
    return text, combat.usual_take(spoils, hero), "xp" if spoils.recovered else "recovery"


def _matters(state: State, action: Action, rules: Rules) -> bool:
    """Whether a player with no steps left should be asked, even if spent turns always end."""
    hero = state.hero
    match action:
        case End() | Interact("try" | "read" | "burn") | Use("wood" | "skillet"):
            return False
        case Eat() | Interact("shake"):
            is_low = 2 * hero.health.value < hero.health.maximum or hero.energy.value < rules.b_cost
            return is_low or bool(risks.threats(state, hero, rules))
        case Interact("cut"):
            return bridge.shortfall(state) > 0
        case Interact("talk", place):
            is_mender = str(state.board.sign_at(place)) in maps.mender_signs(rules)
            return is_mender and bridge.shortfall(state) > 0
        case Use("glasses"):
            return any(hero.place.distance(e.place) <= rules.glasses_reach for e in state.enemies)
    return True
