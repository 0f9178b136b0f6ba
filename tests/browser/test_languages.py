from playwright.sync_api import expect

from cubewright.i18n import use_language
from cubewright.i18n.names import translate_name
from tests.browser.history_page import ApiSession, open_history


def test_language_setting_translates_the_page_and_server_text(open_page, shared_server):
    page = open_page(shared_server, "/history")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Language").select_option("ja")
    expect(page.get_by_role("link", name="タイマー")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    assert "という種目はありません" in page.request.get("/api/scramble?event=x").json()["error"]

    page.get_by_role("button", name="設定").click()
    page.get_by_label("言語").select_option("")
    expect(page.get_by_role("link", name="Timer")).to_be_visible()


def test_case_picker_title_has_the_translated_event_name(open_timer_page):
    page = open_timer_page("333pair").page
    page.context.add_cookies([{"name": "cubewright-language", "value": "ja", "url": page.url}])
    page.reload()
    page.locator(".scramble-details button").first.click()
    with use_language("ja"):
        expect(page.locator("dialog h2")).to_contain_text(translate_name("Last pair"))


def test_record_list_label_has_the_translated_statistic(shared_server, open_page):
    page = open_history(open_page, ApiSession(shared_server).add_solves(12))
    page.context.add_cookies([{"name": "cubewright-language", "value": "ja", "url": page.url}])
    page.reload()
    expect(page.get_by_role("list", name="ベスト 単発", exact=True)).to_be_visible()


def test_default_session_name_is_translated_but_stored_in_english(open_page, shared_server):
    session = shared_server.http.post("/api/sessions", json={"name": "Skewb", "event": "skewb"})
    session_id = session.json()["id"]
    page = open_page(shared_server, f"/history?session={session_id}", locale="ja")
    page.get_by_role("button", name="セッション…").click()
    page.get_by_role("button", name="スキューブを編集").last.click()
    expect(page.get_by_role("textbox", name="名前")).to_have_value("スキューブ")
    with page.expect_request(f"**/api/sessions/{session_id}") as request:
        page.get_by_role("button", name="保存").click()
    assert request.value.post_data_json["name"] == "Skewb"
    page.get_by_role("button", name="スキューブを編集").last.click()
    page.get_by_role("button", name="削除", exact=True).click()
    expect(page.get_by_role("status").filter(has_text="「スキューブ」")).to_be_visible()
