import asyncio
import re

import pytest
from fastapi import WebSocket, WebSocketDisconnect
from fastapi.testclient import TestClient

from cubewright.app.factory import PAGE_FILES, create_app
from cubewright.app.middleware import MAX_BODY_BYTES, PriorityMiddleware

SECRET = "a-secret-for-this-test"


@pytest.mark.parametrize("host", ["127.0.0.1:4325", "localhost:4325", "LOCALHOST"])
def test_access_control_allows_loopback_hosts(client, host):
    assert client.get("/api/events", headers={"host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    ["site.example", "127.0.0.1.site.example", "localhost.site.example:4325", "192.0.2.1", ""],
)
@pytest.mark.parametrize("path", ["/", "/api/events"])
def test_access_control_rejects_other_hosts(client, host, path):
    assert client.get(path, headers={"host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://site.example", "null", "http://127.0.0.1:9"])
@pytest.mark.parametrize("method", ["GET", "POST", "OPTIONS"])
def test_access_control_rejects_other_origins(client, origin, method):
    response = client.request(method, "/api/scramble", headers={"origin": origin})
    assert response.status_code == 403
    assert "access-control-allow-origin" not in response.headers


def test_access_control_allows_same_origin(client):
    headers = {"origin": "http://127.0.0.1", "sec-fetch-site": "same-origin"}
    assert client.get("/api/events", headers=headers).status_code == 200


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_access_control_allows_cross_site_links_only_to_pages(client, site):
    assert client.get("/cube", headers={"sec-fetch-site": site}).status_code == 200
    assert client.get("/api/events", headers={"sec-fetch-site": site}).status_code == 403


@pytest.mark.parametrize("path", PAGE_FILES)
def test_pages_have_content_security_policy(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy


@pytest.mark.parametrize("path", PAGE_FILES)
def test_only_preloaded_chunks_are_cached_without_revalidation(client, path):
    def get_cache_control(url):
        return client.get(url).headers["cache-control"]

    chunks = re.findall(r'"modulepreload" href="(/static/chunks/.+?)"', client.get(path).text)
    assert set(map(get_cache_control, chunks)) == {"private, max-age=31536000, immutable"}
    others = path, "/static/main.js", "/static/chunks/missing.js"
    assert set(map(get_cache_control, others)) == {"no-cache"}


@pytest.mark.parametrize("declared", [True, False])
def test_body_limit_rejects_large_body(client, declared):
    body = b" " * (MAX_BODY_BYTES + 1)
    response = client.post("/api/scramble", content=body if declared else iter([body]))
    assert (response.status_code, response.json()["params"]) == (413, {"limit_mb": 1})


@pytest.fixture
def phone():
    """A client in this process that only claims to have come through a network address."""
    with TestClient(create_app(SECRET, lan=True), base_url="http://192.0.2.1:4325") as client:
        yield client


@pytest.mark.parametrize(
    "path",
    [
        *PAGE_FILES,
        "/static/main.js",
        "/openapi.json",
        "/api/events",
        "/?key=",
        "/?key=wrong",
        "/?key=owner",
        "/?key=é",
    ],
)
def test_lan_rejects_request_without_secret(phone, path):
    assert phone.get(path).status_code == 403


def test_lan_secret_link_sets_cookie_and_redirects(phone):
    page = phone.get(f"/?key={SECRET}")
    assert (page.status_code, page.url.query) == (200, b"")
    assert "HttpOnly" in page.history[0].headers["set-cookie"]
    assert phone.get("/api/events").status_code == 200
    assert phone.get("/api/events", headers={"origin": "http://site.example"}).status_code == 403
    assert phone.get("/api/events", headers={"host": "site.example:4325"}).status_code == 403


@pytest.mark.parametrize(
    "headers", [{"origin": "http://site.example"}, {"host": "site.example"}, {"cookie": ""}]
)
def test_access_control_checks_websockets(headers):
    app = create_app(SECRET, lan=True)

    @app.websocket("/api/greeting")
    async def send_greeting(websocket: WebSocket):
        await websocket.accept()
        await websocket.send_text("hello")

    url, valid = "ws://127.0.0.1:4325/api/greeting", {"cookie": f"cubewright-4325={SECRET}"}
    with TestClient(app) as client:
        with client.websocket_connect(url, headers=dict(valid)) as websocket:
            assert websocket.receive_text() == "hello"
        with (
            pytest.raises(WebSocketDisconnect),
            client.websocket_connect(url, headers=valid | headers),
        ):
            pass


def test_priority_middleware_lets_solve_overtake_burst():
    paths, started = [*["/api/solve"] * 20, "/api/solves/1"], []

    async def record_path(scope, receive, send):
        started.append(scope["path"])

    async def send_burst():
        app = PriorityMiddleware(record_path)
        await asyncio.gather(*(app({"type": "http", "path": path}, None, None) for path in paths))

    asyncio.run(send_burst())
    assert started == paths[::-1]
