from tabletop import Match, Step, evolve, hexcrawl

GAME = hexcrawl.game()


def test_no_measure_reads_the_trail():
    state = Match.begin(GAME, seed=1, setup={"hexes": 25}).play_out("basic").state
    found = {name: read(state) for name, read in GAME.ruleset.measures.items()}
    bare = evolve(state, trail=())
    assert found == {name: read(bare) for name, read in GAME.ruleset.measures.items()}
    assert (found["hexes travelled"], found["party left"]) == (25, 2)


def test_tallies_count_each_encounter_once():
    match = Match.begin(GAME, seed=1, setup={"hexes": 15}).play_out("basic")
    steps = [Step(past.state, None, past.events, past.state, GAME.rules) for past in match.replay()]
    keys = {
        name: [key for step in steps for key in count(step)]
        for name, count in GAME.ruleset.tallies.items()
    }
    met = [encounter for stretch in match.state.trail for encounter in stretch.encounters]
    assert keys["encounters by category"] == [encounter.category for encounter in met]
    assert keys["encounters by label"] == [encounter.label for encounter in met]
    assert {*keys["reactions"]} <= {*GAME.rules.reaction.values()}
    assert keys["reactions"]
