import re
from html import unescape

import pytest
from click.testing import CliRunner

from cubewright.cli import main
from cubewright.errors import CubewrightError
from cubewright.pictures import draw, scramble_sheet
from cubewright.scrambles import scramble_many

MARKUP = '</title><script>alert("é")</script>'


def parse_rows(html):
    """Each row's number, moves and net."""
    matches = re.findall(r'scope="row">(\w+)</th>(.*?)<td class="net">(.*?)</td>', html)
    return [(n, unescape(re.sub("<.*?>", "", moves)), net) for n, moves, net in matches]


def test_scramble_sheet_pairs_scrambles_with_nets():
    rows = parse_rows(scramble_sheet("444", seed=7, colours="japanese").to_html())
    assert [number for number, _, _ in rows] == ["1", "2", "3", "4", "5", "E1", "E2"]
    assert [moves for _, moves, _ in rows] == list(map(str, scramble_many("444", 7, seed=7)))
    for _, moves, net in rows:
        assert net == draw(moves, size=4, colours="japanese").svg


def test_scramble_sheet_has_three_scrambles_for_6x6():
    assert len(parse_rows(scramble_sheet("6x6", extras=0).to_html())) == 3


def test_scramble_sheet_groups_have_distinct_scrambles():
    html = scramble_sheet("555", count=2, extras=1, groups=3).to_html()
    assert re.findall(r"Group (\w)", html) == ["A", "B", "C"]
    assert len({moves for _, moves, _ in parse_rows(html)}) == 9


def test_scramble_sheet_rounds_have_their_own_groups():
    html = scramble_sheet("555", count=1, extras=0, groups=2, rounds=2).to_html()
    assert list(map("".join, re.findall(r"Round (\d) · Group (\w)", html))) == [
        "1A",
        "1B",
        "2A",
        "2B",
    ]
    assert len({moves for _, moves, _ in parse_rows(html)}) == 4
    with pytest.raises(CubewrightError, match="rounds must be between 1 and 20, got 0"):
        scramble_sheet(rounds=0)


def test_scramble_sheet_megaminx_has_orientation_note_and_picture():
    html = scramble_sheet("minx", count=1, extras=0).to_html()
    [(_, moves, net)] = parse_rows(html)
    assert (len(moves.split()), net) == (77, draw(moves, puzzle="minx").svg)
    assert "dark green front" in html


def test_scramble_sheet_states_orientation_and_scramble_kind():
    assert "Random-state" in scramble_sheet("222").to_html()
    html = scramble_sheet("222", moves=9, colours="yellow-top").to_html()
    assert "yellow on top and green in front. Random-move scrambles, not for official" in html


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "1 or more scrambles"),
        ({"extras": -1}, "0 or more extras"),
        ({"groups": 27}, "1 to 26 groups"),
        ({"count": 10**9}, "at most 500"),
        ({"moves": 201}, "at most 200 moves"),
        ({"title": "x" * 201}, "at most 200 characters"),
        ({"event": "888"}, "is not an event"),
        ({"path": "round.pdf"}, "must end in .html"),
    ],
)
def test_scramble_sheet_rejects_invalid_options(options, message):
    with pytest.raises(CubewrightError, match=message):
        scramble_sheet(**options)


def test_sheet_command_escapes_title(tmp_path):
    path = tmp_path / "round.html"
    options = ["-o", str(path), "-n", "2", "--seed", "7", "--title", MARKUP]
    assert CliRunner().invoke(main, ["sheet", "444", *options]).exit_code == 0
    html = path.read_text()
    assert html == scramble_sheet("444", count=2, seed=7, title=MARKUP).to_html()
    assert "<script" not in html
    assert MARKUP in unescape(html)


def test_scramble_sheet_replaces_surrogates_in_title(tmp_path):
    scramble_sheet("444", tmp_path / "a.html", title="Zo\udceb")
    assert "<h1>Zo? " in (tmp_path / "a.html").read_text()


def test_sheet_route_restricts_training_cases(client):
    page = client.get("/api/sheet", params={"event": "333pll", "cases": "T", "seed": "1"}).text
    expected = scramble_many("333pll", 7, cases="T", seed="1")
    assert [moves for _, moves, _ in parse_rows(page)] == list(map(str, expected))
    assert 'name="cases" value="T"' in page


def test_scramble_sheet_all_has_a_picture_for_every_wca_event():
    sheet = scramble_sheet("all", count=1, extras=0)
    rows = parse_rows(sheet.to_html())
    assert len(rows) == len(sheet.events) == 18
    for (_, moves, net), scrambles in zip(rows, sheet.events, strict=True):
        assert net == draw(moves, puzzle=scrambles.event.puzzle).svg


def test_sheet_command_gives_each_multi_blind_and_fewest_moves_attempt_a_page(tmp_path):
    path = tmp_path / "round.html"
    arguments = ["sheet", "mbld", "333fm,clock", "--cubes", "4", "-o", str(path)]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    pages = path.read_text().split("<section")[1:]
    assert [len(parse_rows(page)) for page in pages] == [6, 6, 6, 1, 1, 1, 7]
    assert [page.count("<i>") for page in pages] == [0, 0, 0, 80, 80, 80, 0]
