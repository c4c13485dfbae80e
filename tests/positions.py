"""A position that is played on scripted dice. Each game's helpers add their own shorthand."""

import pytest
from attrs import evolve, frozen

import tabletop


@frozen
class BasePosition:
    """A state in its game, with the events of the last step."""

    game: tabletop.Game
    state: object
    events: tuple = ()

    def play(self, text, *faces):
        """One action, which must use exactly these faces."""
        action = self.game.parse_action(self.state, text)
        assert str(action) == text
        state, events, left = self.game.step(self.state, action, tabletop.Scripted(faces))
        assert left.faces == ()
        return type(self)(self.game, state, events)

    def then(self, *texts):
        """Several actions that roll nothing."""
        return self.play(texts[0]).then(*texts[1:]) if texts else self

    def refusal(self, action):
        with pytest.raises(tabletop.IllegalAction) as refused:
            self.game.step(self.state, action, tabletop.Scripted())
        return refused.value.reason

    def describe(self, text):
        return self.game.describe(self.state, self.game.parse_action(self.state, text))

    def but(self, **changes):
        return evolve(self, state=evolve(self.state, **changes))

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def offers(self, verb):
        """What may follow that word."""
        return {text.partition(" ")[2] for text in self.actions if text.split()[0] == verb}

    @property
    def actions(self):
        return {str(action) for action in self.game.legal_actions(self.state)}

    @property
    def actor(self):
        return self.game.actor(self.state)

    @property
    def prompt(self):
        return self.game.prompt(self.state).text

    @property
    def story(self):
        return " ".join(map(str, self.events))


def measures(position):
    return {name: of(position.state) for name, of in position.game.ruleset.measures.items()}


def tallies(before, after):
    """The keys of each tally that has any, for the step between two positions."""
    step = tabletop.Step(before.state, "played", after.events, after.state, before.game.rules)
    return {name: keys for name, of in before.game.ruleset.tallies.items() if (keys := of(step))}
