import shutil

import pytest

from tests.conftest import EXAMPLES, need
from tests.web.servers import serving

OFFERED = "--game", f"{EXAMPLES / 'magpie.py'}:MAGPIE", "--variant", EXAMPLES / "cookbook/dog.py"
QUIET = "background-networking", "component-update", "sync", "quic", "gpu"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), *OFFERED) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
    need(found, "Chromium is not installed, so the page is not tested")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET]
        yield playwright.chromium.launch(executable_path=found, args=flags)


@pytest.fixture
def visit(browser):
    """Opens an address as a new person. Any error in the page, or foreign request, fails a test."""
    contexts, faults = [], []

    def visit(address, **options):
        contexts.append(browser.new_context(**options))
        page, origin = contexts[-1].new_page(), "/".join(address.split("/")[:3])
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        page.on("request", lambda asked: origin in asked.url or faults.append(asked.url))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
