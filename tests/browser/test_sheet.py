import re

import pytest
from playwright.sync_api import expect

PRINTABLE_WIDTH = 703  # of A4 inside the sheet's margins, in CSS pixels


def test_sheet_form_keeps_options(shared_server, open_page):
    page = open_page(shared_server, "/api/sheet?event=444&moves=12")
    expect(page.get_by_role("img")).to_have_count(7)
    title = '"><b>Tuesday club</b>'
    page.get_by_label("Title").fill(title)
    page.get_by_label("Groups").fill("2")
    page.get_by_role("button", name="New scrambles").click()
    expect(page.get_by_role("heading")).to_have_text([f"{title} · 4x4 · Group {g}" for g in "AB"])
    expect(page.get_by_label("Title")).to_have_value(title)
    expect(page.locator(".moves span")).to_have_count(2 * 7 * 12)


def test_sheet_form_selects_events_and_rounds(shared_server, open_page):
    page = open_page(shared_server, "/api/sheet?event=333mbf&title=Club")
    page.get_by_role("link", name="Several events").click()
    page.get_by_label("3x3 multi-blind", exact=True).uncheck()
    page.get_by_label("Clock").check()
    page.get_by_label("Rounds").fill("2")
    page.get_by_role("button", name="New scrambles").click()
    expected = [f"Club · {event} · Round {n}" for event in ("3x3", "Clock") for n in (1, 2)]
    expect(page.get_by_role("heading")).to_have_text(expected)


@pytest.mark.parametrize("event", ["222", "555bf", "555", "777", "clock"])
def test_sheet_prints_each_group_on_one_page(shared_server, open_page, event):
    paper = {"width": PRINTABLE_WIDTH, "height": 1000}
    page = open_page(shared_server, f"/api/sheet?event={event}&groups=2", viewport=paper)
    page.emulate_media(media="print")
    expect(page.locator("form")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == PRINTABLE_WIDTH
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == 2
