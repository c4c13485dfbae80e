"""The page in Chromium, as a person uses it."""

import json
import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

import tabletop
from tabletop import Match
from tests.web.servers import serving

WHOLE = "miru", "bitparty", "infinite_generation"
MARKUP = "<img src=x onerror=alert(1)>&amp;"
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
# Playwright's own waits look ever less often, which adds up over a game.
DECISION_AFTER = """async (last) => {
  for (const end = Date.now() + 60000; Date.now() < end; ) {
    await new Promise((go) => setTimeout(go, 5));
    const main = document.querySelector(`main:not([data-decision="${last}"], [aria-busy])`);
    if (main) return Number(main.dataset.decision);
  }
  throw new Error("The click made no move.");
}"""

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def tab(browser, server):
    """One for most tests, since a new one takes a second to load."""
    page, faults = browser.new_page(viewport={"width": 800, "height": 600}), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    page.on("request", lambda asked: server.root[:-1] in asked.url or faults.append(asked.url))
    page.goto(f"{server.root}#/nowhere")
    yield page, faults
    page.close()


@pytest.fixture
def go(tab, server):
    """Shows a screen in that tab. Any error in the page, or foreign request, fails a test."""
    page, faults = tab

    def go(screen):
        page.goto(f"{server.root}#/{screen}")
        return page

    yield go
    go("nowhere").get_by_text("There is no such page.").wait_for()
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    found, faults[:] = faults[:], []
    assert found == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def at_decision(page, decision):
    page.wait_for_selector(f"main[data-decision='{decision}']:not([aria-busy])")


def action(page, text):
    return page.locator(f"[data-action={json.dumps(text, ensure_ascii=False)}]")


def stored(server, page):
    return tabletop.loads(server("save", match=page.url.rpartition("/")[2])["save"])


def opened(server, go, game, **params):
    match, seen, _ = server("begin", game=game, **{"seed": 1} | params).values()
    page = go(f"match/{match}")
    at_decision(page, seen["decision"])
    return page


def cases():
    for name in tabletop.game_names():
        yield pytest.param(name, 15 if name in WHOLE else 1_000, id=name)
    for name in WHOLE:
        yield pytest.param(name, 10_000, id=f"{name} to its end", marks=pytest.mark.slow)


@pytest.mark.parametrize(("name", "clicks"), list(cases()))
def test_a_game_is_played_by_clicking(server, go, name, clicks):
    game = tabletop.load_game(name)
    page = go(f"new/{name}")
    page.get_by_label("Seed of the dice").fill("1")
    press(page, "Begin")
    at_decision(page, 0)
    match, seat = Match.begin(game, seed=1), None
    while match.legal_actions and (clicks := clicks - 1) >= 0:
        if game.has_secrets and seat != (seat := match.actor):
            press(page, f"I am {seat}")
        chosen = match.ask(game.default_bot)
        action(page, str(chosen)).click(force=True)  # A real click, with no wait for stillness.
        reached = page.evaluate(DECISION_AFTER, match.decision)
        match = match.play(chosen).play_forced(limit=reached - match.decision - 1)
    assert stored(server, page) == match
    assert page.locator(".outcome").count() == bool(match.outcome)
    assert match.outcome or name in WHOLE


def test_the_page_names_no_game():
    code = "".join(each.read_text("utf-8") for each in (files("tabletop.web") / "page").iterdir())
    assert [name for name in tabletop.game_names() if name.split(".")[0] in code.lower()] == []
    assert not re.search("innerHTML|outerHTML|insertAdjacentHTML", code)


def test_a_game_with_secrets_from_two_browsers(go, visit):
    ann = go("")
    ann.get_by_role("link", name="magpie Bid").click()
    ann.get_by_label("Who plays Bo").select_option("friend")
    press(ann, "Begin")
    bo = visit(ann.get_by_label("Link for Bo").input_value(), **PHONE)
    press(ann, "Close")
    expect(bo.get_by_text("Waiting for Ann.").first).to_be_visible()
    assert not {"Undo", "Download", "Seats"} & {*bo.get_by_role("button").all_inner_texts()}
    for decision in range(10):
        mover, other, name = (bo, ann, "Bo") if decision % 2 else (ann, bo, "Ann")
        expect(other.locator("pre")).to_contain_text(re.compile(rf"{name} has \S+ points and \?"))
        mover.locator("[data-action]").first.click(force=True)
        at_decision(other, decision + 1)
        expect(other.locator(".deed").last).to_have_text(f"{name}: (a secret choice)")
        at_decision(mover, decision + 1)
    assert ann.locator(".outcome").inner_text() == bo.locator(".outcome").inner_text()
    press(ann, "Undo")
    expect(bo.locator(".outcome")).to_have_count(0)
    press(ann, "Seats")
    ann.get_by_label("Who plays Bo").select_option("me")
    press(ann, "Change seats")
    expect(bo.locator(".banner")).to_contain_text("no longer")
    expect(bo.locator("[data-action], main button:enabled")).to_have_count(0)


def test_a_house_rule_is_made_compared_and_played(go):
    page = go("workshop")
    page.get_by_role("link", name="MIRU fight").click()
    page.get_by_label("Search the rules").fill("buster t7")
    hp, toml = page.get_by_label("enemies.buster_t7.hp", exact=True), page.get_by_label("as TOML")
    hp.fill("-3")
    expect(page.locator("[data-path='enemies.buster_t7.hp'] .problem")).to_contain_text("-3 is not")
    expect(page.get_by_role("button", name="Compare")).to_be_disabled()
    page.go_back()
    page.get_by_role("link", name="MIRU fight · in the making").click()
    page.get_by_label("Search the rules").fill("buster t7")
    expect(hp).to_have_value("-3")
    hp.fill("3")
    expect(page.locator(".changes")).to_have_text("enemies.buster_t7.hp 15 → 3")
    toml.fill(toml.input_value().replace("hp = 3", "hp = 2").replace("my rule", MARKUP))
    expect(hp).to_have_value("2")
    with page.expect_download() as saving:
        press(page, "Download")
    variant = tabletop.load_variant(saving.value.path())
    assert variant.rules == {"enemies": {"buster_t7": {"hp": 2}}}
    press(page, "Check")
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    press(page, "Compare")
    verdict = page.frame_locator("iframe").locator(".verdict")
    expect(verdict).to_contain_text(f"{MARKUP} raises the win rate")
    page.reload()
    press(page, "Play")
    press(page, "Begin")
    expect(page.locator("h1")).to_have_text(f"MIRU fight + {MARKUP}")
    action(page, "attack hunting_knife").click()
    expect(page.locator(".outcome h2")).to_have_text("Won")


def test_a_setup_is_a_form_whose_text_stays_text(server, visit):
    page = visit(f"{server.root}#/new/bitparty", **PHONE)
    press(page, "Add one to party")
    name = page.locator("[data-path='party[4].name']")
    name.locator("input").fill("Ash")
    expect(name.locator(".problem")).to_contain_text("must be new")
    name.locator("input").fill(MARKUP)
    page.get_by_label(f"Who plays {MARKUP}").select_option("bot:careful")
    press(page, "Begin")
    page.wait_for_selector("main[data-decision]")  # The bot may have gone first.
    match = stored(server, page)
    assert MARKUP in match.game.seats(match.state)
    expect(page.locator(".sheet h3").get_by_text(MARKUP)).to_have_count(1)
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_setup_outlasts_a_visit_to_the_workshop_and_takes_a_map(go):
    page = go("new/bitparty")
    page.get_by_label("Who plays Cy").select_option("bot:careful")
    page.locator("[data-path='party[3].name'] input").fill("Di")
    expect(page.get_by_label("Who plays Di")).to_have_value("bot:careful")
    page.get_by_label("Add to the setup").select_option("map")
    for key in "a", "Shift+Enter", "b":
        page.keyboard.press(key)
    page.get_by_role("link", name="Change a rule").click()
    page.go_back()
    expect(page.locator("[data-path=map] textarea")).to_have_value("a\nb")
    press(page, "Back to the usual setup")
    expect(page.get_by_label("Who plays Cy")).to_be_visible()


def test_tiles_terms_history_undo_and_saves(server, go):
    page = opened(server, go, "miru")
    page.locator("button.mark[data-tile=E12]").click()
    at_decision(page, 1)
    page.locator(".sheet .term", has_text="Meal Bar").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("HP")
    press(page, "One step back")
    expect(page.get_by_text("Looking back at decision 0")).to_be_visible()
    press(page, "Back to now")
    with page.expect_download() as saving:
        press(page, "Download")
    assert [entry.action for entry in tabletop.load(saving.value.path()).history] == ["start E12"]
    press(page, "Undo")
    at_decision(page, 0)
    page.get_by_role("link", name="Play").click()
    as_notepad_saves_it = saving.value.path().read_text().encode("utf-16")
    file = {"name": "save.json", "mimeType": "text/plain", "buffer": as_notepad_saves_it}
    page.get_by_label("Open a save…").set_input_files(file)
    at_decision(page, 1)


def test_by_keyboard_alone_with_real_dice_a_repeat_and_a_standing_answer(server, go):
    post = {"name": "Post", "hp": 40, "defence": 0, "esc": 1, "attack": {"1-3": 0, "4-6": 1}}
    setup = server("setup", game="miru.fight")["setup"] | {"enemy": post}
    page = opened(server, go, "miru.fight", setup=setup)

    def tab_to(locator, keys):
        element = locator.element_handle()
        for _ in range(40):
            if element.evaluate("(element) => element === document.activeElement"):
                return page.keyboard.type(keys)
            page.keyboard.press("Tab")
        pytest.fail("The keyboard cannot reach it.")

    knife, real = action(page, "attack hunting_knife"), page.get_by_label("I roll real dice")
    tab_to(page.get_by_text("Repeats, real dice"), "\n")
    tab_to(real, " 1")
    assert page.get_by_role("dialog").count() == 0  # A digit in a field is no action.
    tab_to(knife, "\n")
    tab_to(page.get_by_label("One number from 1 to 6"), "5\n")
    at_decision(page, 1)
    expect(knife).to_be_focused()
    page.keyboard.press("?")
    expect(page.get_by_role("tooltip")).to_contain_text("attack", ignore_case=True)
    assert stored(server, page).history[0].faces == (5,)
    tab_to(real, " ")
    tab_to(page.get_by_label("Do my next action"), "3")
    tab_to(knife, "\n")
    at_decision(page, 4)
    tab_to(page.get_by_label("whenever this is asked"), " ")
    tab_to(knife, "1")
    expect(page.locator(".outcome h2")).to_have_text("Won")


TIMED = """
from tabletop import Clock, Outcome, Prompt, Ruleset
TIMED = Ruleset(
    name="timed", rules=None, state=str, start=lambda *_: "",
    legal_actions=lambda said, rules: [] if len(said) > 8 else ["quick", "late"],
    step=lambda said, action, turn: said + action,
    outcome=lambda said: Outcome("done", said) if len(said) > 8 else None,
    prompt=lambda said, rules: Prompt("Now?", clock=Clock(1, "late") if said else None),
)
"""


def test_a_page_outlives_its_server_and_keeps_a_prompts_clock(visit, tmp_path, write):
    options = "--game", write("timed.py", TIMED), "--host", "127.0.0.1"
    with serving(tmp_path, *options) as first:
        match = first("begin", game="timed")["match"]
        page = visit(first.root)
        expect(page.get_by_role("alert").first).to_contain_text("Open the whole address")
        page.goto(first.address)
        page.get_by_role("link", name="timed In progress").click()
        at_decision(page, 0)
    expect(page.locator(".banner")).to_contain_text("Trying again")
    with serving(tmp_path, *options, port=first.port) as second:
        second("play", match=match, action="quick")
        expect(page.locator(".outcome")).to_contain_text("quicklate")
        expect(page.locator(".banner")).to_be_hidden()


def test_dice_and_a_table_from_a_file(go):
    page = go("dice")
    page.get_by_label("Dice", exact=True).fill("2d1+5")
    press(page, "Roll")
    expect(page.locator(".rolls b").first).to_have_text("7")
    expect(page.locator(".odds tbody")).to_have_text("7100.00%100.00%")
    rows = f"d2,Fish\n1-2,Café {MARKUP}\n".encode("cp1252")
    page.get_by_label("Choose a file…").set_input_files(
        {"name": "fish.csv", "mimeType": "text/csv", "buffer": rows}
    )
    press(page, "Roll on fish")
    expect(page.locator(".text-table b")).to_have_text(f"Café {MARKUP}")
    assert page.locator("main img").count() == 0
