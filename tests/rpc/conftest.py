import pytest

import tabletop
from tabletop.rpc import Host
from tests.conftest import EXAMPLES
from tests.rpc.checking import Client


@pytest.fixture
def call():
    magpie = tabletop.load_game(f"{EXAMPLES / 'magpie.py'}:MAGPIE").ruleset
    variants = [EXAMPLES / "cookbook" / "dog.py", EXAMPLES / "gentle.toml"]
    return Client(Host(rulesets=[magpie], variants=variants, max_matches=5).answer)
