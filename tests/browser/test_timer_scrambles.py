import re

from playwright.sync_api import expect

from cubewright.cube import Cube
from cubewright.scrambles import EVENTS


def test_event_menu_shows_scramble_of_each_event(open_timer_page):
    page = open_timer_page().page
    for event in EVENTS.values():
        page.get_by_label("Event").select_option(event.id)
        expect(page.locator(".timer")).to_have_attribute("data-event", event.id)
        text = page.locator(".scramble, .scramble-cubes li > :nth-child(2)").first.inner_text()
        if event.size:
            facelets = Cube(event.size).apply(text).facelets
            expect(page.locator(".timer .net").first).to_have_attribute("data-facelets", facelets)
        kind = "Random state" if event.random_state else "Random moves"
        if event.size == 4:  # its tables may not be built yet
            kind = re.compile("Random state|until random states are ready")
        expect(page.locator(".scramble-details")).to_contain_text(kind)


def test_late_scramble_response_stays_in_its_event(open_timer_page):
    timer = open_timer_page()
    page, blocked_routes = timer.page, []
    page.route(re.compile("event=777"), lambda route: blocked_routes.append(route))
    page.reload()
    with page.expect_request(re.compile("event=777")):
        page.get_by_label("Event").select_option("777")
    expect(page.get_by_text("Preparing a scramble")).to_be_visible()
    page.get_by_label("Event").select_option("333")
    with page.expect_request(re.compile("event=777&count=(?!1$)")):  # follows the late response
        blocked_routes[0].continue_()
    text = timer.scramble.inner_text()
    facelets = Cube(3).apply(text).facelets
    expect(page.locator(".timer-net .net")).to_have_attribute("data-facelets", facelets)
    timer.time_solve(10_000)
    expect(timer.recent_solves).to_have_count(1)
    assert timer.get_stored("scramble")[0] == text


def test_arrow_keys_change_scramble_even_on_event_menu(open_timer_page):
    timer = open_timer_page()
    first_scramble = timer.scramble.inner_text()
    timer.page.get_by_label("Event").press("ArrowRight")
    expect(timer.scramble).not_to_have_text(first_scramble)
    timer.get_button("Previous scramble").click()
    expect(timer.scramble).to_have_text(first_scramble)
    expect(timer.page.get_by_label("Event")).to_have_value("333")


def test_pasted_scrambles_survive_failure_and_reload(open_timer_page):
    timer = open_timer_page()
    page, field = timer.page, timer.page.get_by_role("textbox")
    timer.get_button("Paste your own scrambles").click()
    field.fill("1. R U\n\n2. F Q")
    timer.get_button("Use").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 3")
    field.fill("1. R U\n\n2. F D2")
    timer.reload_page()
    timer.get_button("Paste your own scrambles").click()
    page.context.set_offline(True)
    timer.get_button("Use").click()
    expect(timer.get_button("Retry")).to_be_visible()
    page.context.set_offline(False)
    timer.get_button("Use").dblclick()

    expect(timer.scramble).to_have_text("R U")
    timer.time_solve(1000)
    expect(timer.recent_solves).to_have_count(1)
    timer.reload_page()
    expect(page.locator(".scramble-details")).to_have_text("Your own")
    timer.time_solve(2000)
    expect(timer.recent_solves).to_have_count(2)
    expect(page.locator(".scramble-details")).to_have_text("Random state")
    assert timer.get_stored("scramble") == ["R U", "F D2"]


def test_print_link_opens_sheet_of_current_event(open_timer_page):
    page = open_timer_page("555").page
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Print a sheet").click()
    expect(popup.value.get_by_role("heading").first).to_contain_text("5x5")


def test_scramble_placeholder_shows_table_build_progress(open_timer_page):
    page = open_timer_page().page
    page.route("**/api/scrambles?*", lambda route: None)
    page.route(
        "**/api/progress",
        lambda route: route.fulfill(json=[{"label": "Building", "fraction": 0.25}]),
    )
    page.reload()
    expect(page.get_by_role("progressbar", name="Building")).to_have_attribute("value", "0.25")


def test_provisional_scrambles_are_labelled_and_then_replaced(open_timer_page):
    def respond(route):
        scrambles = route.fetch(url=f"{route.request.url}&moves=45").json()
        route.fulfill(json=[each | {"provisional": is_building} for each in scrambles])

    page, is_building = open_timer_page().page, True
    page.route(re.compile("event=444"), respond)
    page.get_by_label("Event").select_option("444")
    details = page.locator(".scramble-details")
    expect(details).to_have_text("Random moves, until random states are ready")
    shown, is_building = page.locator(".scramble").inner_text(), False
    for _ in range(3):  # the page asks again, without a user action
        page.wait_for_event("response", lambda response: "event=444" in response.url)
    assert page.locator(".scramble").inner_text() == shown
    page.get_by_role("button", name="Next scramble").click()
    expect(details).to_have_text("Random state")
    page.unroute_all(behavior="ignoreErrors")
