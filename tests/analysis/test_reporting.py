import csv
import html
import re
import shlex
from html.parser import HTMLParser

import pytest
from attrs import evolve

from tabletop import Game, Match, Variant, load_game
from tabletop.analysis import Arm, report
from tabletop.engine.registry import game_names
from tests.analysis.games import HUNT
from tests.conftest import EXAMPLES

BLUNT = Variant("blunt", rules={"weapons": {"bow": {"hits": 1}}})
HOSTILE = '=1+1</pre></title><script>alert("x")</script><img src=x>\x1b[2J'


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    "name",
    [*game_names(), f"{EXAMPLES / 'magpie.py'}:MAGPIE"],
    ids=lambda name: name.rpartition(":")[2],
)
def test_every_game_has_a_report_whose_seeds_replay(name):
    game = load_game(name)
    found = report(game, games=2, seed=1, limit=60, workers=1)
    page, games = Page(found.html), found.comparison.base.per_game
    assert f"Bot: {game.default_bot}." in page.text
    assert not page.attributes & {"src", "href"}
    longest = found.seeds[-1].seed
    assert str(longest) in page.text
    match = Match.begin(game, seed=longest).play_out(game.default_bot, limit=60)
    assert match.decision == games["decisions"].max()


def test_the_telling_games_are_as_they_are_called():
    found = report(HUNT, BLUNT, seed=1)
    assert found.comparison.games == 200
    assert "blunt lowers the win rate" in found.html
    assert "<td>weapons.bow.hits</td><td>3</td><td>1</td>" in found.html
    assert report(HUNT, BLUNT, games=20).comparison.until is None
    seed = next(each.seed for each in found.seeds if each.why == "No longer won")
    ends = [
        Match.begin(g, seed=seed).play_out("eager").outcome.name
        for g in (HUNT, HUNT.with_variant(BLUNT))
    ]
    assert ends == ["win", "loss"]


def test_on_dask():
    from distributed import Client

    options = {"games": 8, "seed": 1}
    with Client(processes=False, dashboard_address=None) as dask:
        there = report(HUNT, BLUNT, executor=dask.get_executor(), **options)
    assert there.html == report(HUNT, BLUNT, workers=1, **options).html


def test_names_stay_text(tmp_path):
    game = Game(evolve(HUNT.ruleset, tallies={HOSTILE: lambda step: [HOSTILE]}))
    variant = Variant(HOSTILE, rules={"weapons": {HOSTILE: {"hits": 6}}})
    arms = {HOSTILE: Arm(variant=variant, setup={"weapon": HOSTILE})}
    found = report(game, arms, games=9, seed=1, measures={HOSTILE: "shots"})
    for markup in found.html, found.comparison._repr_html_():
        page = Page(markup)
        assert not page.tags & {"script", "img"}
        assert '<script>alert("x")</script>' in page.text
        assert "\x1b" not in markup
    found.to_csv(tmp_path / "a.csv")
    text = (tmp_path / "a.csv").read_text("utf-8-sig")
    cells = [cell for line in csv.reader(text.splitlines()) for cell in line if "script" in cell]
    assert {cell[:5] for cell in cells} == {"'=1+1"}


@pytest.mark.parametrize(
    "words",
    [
        ["miru.fight", "--arm=set=enemies.buster_t7.hp=4,bot=random",
         "--arm=set=setup.enemy=wild_dogs", "--bot=basic"],
        ["miru", "--variant", EXAMPLES / "cookbook" / "dog.py",
         "--set=params.dog.hp=1", "--limit=40"],
        [f"{EXAMPLES / 'pig.py'}:PIG", "--arm=bot=b=random"],
    ],
    ids=["values and a setup", "a tuned variant", "bots by seat"],
)  # fmt: skip
def test_the_commands_on_the_page_replay_its_games(cli, tmp_path, words):
    found = cli("report", *words, "-n", 2, "--seed", 1, "-o", "a.html", "--json").json
    page = (tmp_path / "a.html").read_text("utf-8")
    commands = re.findall(r'<pre class="command">(.*?)</pre>', page)
    if setup := re.search(r"Its setup</summary><pre>(.*?)</pre>", page, re.S):
        (tmp_path / "SETUP.json").write_text(html.unescape(setup[1]), "utf-8")
    for command, row in zip(commands, [found["base"], *found["rows"]], strict=True):
        games = row["per_game"]
        typed = shlex.split(html.unescape(command).replace("SEED", str(games["seed"][1])))
        played = cli(*typed[1:], "--save", "a.json", "--json").json
        assert played["decisions"] == games["decisions"][1]
        assert (played["outcome"] or "unfinished") == games["outcome"][1]
        (tmp_path / "a.json").unlink()
    assert ("params.dog.hp=1" in commands[-1]) == ("--set=params.dog.hp=1" in words)
