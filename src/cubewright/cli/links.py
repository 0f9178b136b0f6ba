"""Links from a command's output to the app's pages."""

lazy from urllib.parse import urlencode

lazy from cubewright.app.ports import DEFAULT_PORT, LOOPBACK, read_remembered_port


def build_page_url(path: str, **query: str | int) -> str:
    return f"http://{LOOPBACK}:{read_remembered_port() or DEFAULT_PORT}{path}?{urlencode(query)}"
