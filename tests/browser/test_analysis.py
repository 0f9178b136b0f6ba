import re

from playwright.sync_api import expect

from tests.browser.history_page import (
    PHONE_VIEWPORT,
    ApiSession,
    click_button,
    get_region,
    get_results,
    open_history,
)
from tests.support.recorded_solves import CFOP_STEPS, SUNE, create_recording


def add_recorded_solves(session, steps, count=1):
    scramble, moves = create_recording(steps)
    return session.add_solves(*[9.2] * count, scramble=scramble, replay={"moves": moves})


def test_solve_dialog_replays_a_recorded_solve(shared_server, open_page):
    page = open_history(open_page, add_recorded_solves(ApiSession(shared_server), CFOP_STEPS))
    get_results(page).click()
    replay = get_region(page, "Replay")
    expect(replay).to_contain_text("CFOP · 39 turns")
    expect(replay.get_by_role("listitem").nth(5)).to_contain_text(SUNE)
    expect(replay.get_by_role("listitem").nth(1)).to_contain_text("Shortest, in 3", timeout=60_000)
    expect(replay.locator(".replay-cube > :is(canvas, svg)")).to_be_visible()
    replay.get_by_role("button", name="PLL T").click()
    expect(replay.locator(".replay-time")).to_have_text("6.90")
    click_button(replay, "Next turn")
    expect(replay.locator(".replay-time")).to_have_text("7.90")
    expect(replay.locator("[aria-current=true]")).to_contain_text("PLL T")
    click_button(replay, "Play")
    expect(replay.locator(".replay-time")).to_have_text("9.20")
    expect(replay.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_stage_table_fits_a_phone(shared_server, open_page):
    session = add_recorded_solves(ApiSession(shared_server), CFOP_STEPS, 10)
    page = open_history(open_page, session, "&statistics=1", viewport=PHONE_VIEWPORT)
    scroller = page.locator(".stage-scroller").first
    assert scroller.evaluate("(element) => element.scrollWidth <= element.clientWidth")


def test_history_shows_stages_practice_and_named_phases(shared_server, open_page):
    session = add_recorded_solves(ApiSession(shared_server), CFOP_STEPS, 2)
    add_recorded_solves(session, [*CFOP_STEPS[:5], "R U2 R'", "U' R U' R'", CFOP_STEPS[6]])
    session.add_solves(10, splits=[2500])
    page = open_history(open_page, session, "&statistics=1", viewport=PHONE_VIEWPORT)
    stages, phases = get_region(page, "Stages"), get_region(page, "Phases")
    expect(stages).to_contain_text("Execute OLL 26 faster.", timeout=60_000)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_VIEWPORT["width"]
    expect(phases).to_contain_text("7.50")
    with page.expect_response("**/phases"):
        phases.get_by_label("Name of phase 1").fill("Memo")
        phases.get_by_label("Name of phase 1").press("Enter")
    page.reload()
    expect(phases.get_by_label("Name of phase 1")).to_have_value("Memo", timeout=60_000)
    link = stages.get_by_role("link", name="Train", exact=True).first
    expect(link).to_have_attribute("href", re.compile(r"train=oll&cases=OLL\+26$"))
    link.click()
    expect(page.get_by_role("button", name="Cases: 1")).to_be_visible()
