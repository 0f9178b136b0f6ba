import pytest

from cubewright.cube import DEFAULT_COLOURS, Cube
from cubewright.puzzles import get_puzzle
from cubewright.scrambles import EVENTS, scramble


def test_list_events_includes_rules(client):
    events = {event["id"]: event for event in client.get("/api/events").json()}
    assert list(events) == list(EVENTS)
    assert (events["333fm"]["result"], events["333fm"]["inspection"]) == ("moves", False)
    assert (events["777"]["round"], events["777"]["scrambler"]) == ("mo3", "random-move")
    assert events["sq1"]["scrambler"] == events["fto"]["scrambler"] == "random-state"


def test_get_scramble_matches_library_and_parse_scramble(client):
    for event in EVENTS.values():
        response = client.get("/api/scramble", params={"event": event.id, "seed": 7}).json()
        first = response["scramble"].splitlines()[0]
        assert first == str(scramble(event, seed=7))
        facelets = get_puzzle(event.puzzle).solved.apply(first).facelets
        assert response["facelets"] == facelets
        assert response["colours"] == [DEFAULT_COLOURS[face] for face in facelets if event.size]
        assert (response["case"] is None) == (event.cases is None)
        stored = {"event": event.id, "scramble": response["scramble"]}
        assert client.post("/api/scramble", json=stored).json() == response


def test_list_scrambles_uses_selected_cases(client):
    scrambles = client.get("/api/scrambles?event=333pll&cases=PLL T,PLL Y&count=30&seed=1").json()
    assert len({item["scramble"] for item in scrambles}) == 30
    assert {item["case"] for item in scrambles} == {"PLL T", "PLL Y"}


def test_list_scrambles_has_line_and_net_per_multi_blind_cube(client):
    scrambles = client.get("/api/scrambles?event=333mbf&cubes=4&count=2").json()
    assert len({cube["facelets"] for item in scrambles for cube in item["cubes"]}) == 8
    assert scrambles[0]["scramble"].splitlines() == [
        cube["scramble"] for cube in scrambles[0]["cubes"]
    ]


def test_get_scramble_accepts_length_and_colours(client):
    response = client.get("/api/scramble?moves=3&colours=U=black").json()
    assert len(response["scramble"].split()) == 3
    assert response["colours"][4] == "#262626"


@pytest.mark.parametrize("text", ["R U2", "12. R U2\r\n", "1) R\nU’2", " RU2 // easy"])
def test_parse_scramble_accepts_pasted_text(client, text):
    response = client.post("/api/scramble", json={"scramble": text}).json()
    assert response["facelets"] == Cube().apply("R U2").facelets


def test_parse_scramble_drops_multi_blind_numbering(client):
    body = {"event": "333mbf", "scramble": "1) R U\r\n\r\n2) F Uw\r\n"}
    assert client.post("/api/scramble", json=body).json()["scramble"] == "R U\nF Uw"


def test_parse_scramble_accepts_non_case_in_case_event(client):
    response = client.post("/api/scramble", json={"event": "333oll", "scramble": "R"}).json()
    assert (response["scramble"], response["case"]) == ("R", None)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"scramble": "R Q"}, "Q is not a move"),
        ({"event": "222", "scramble": "3Rw"}, "this cube has 2"),
        ({"event": "333mbf", "scramble": "R\n" * 101}, "at most 100 cubes"),
        ({"event": "333mbf", "scramble": "(R U)500000\n" * 100}, "at most 10,000 moves"),
    ],
)
def test_parse_scramble_names_cause_of_error(client, body, expected):
    response = client.post("/api/scramble", json=body)
    assert response.status_code == 400
    assert expected in response.json()["error"]


@pytest.mark.parametrize(
    "query",
    [
        "event=nope",
        "moves=0",
        "count=51",
        "cubes=101",
        "event=333mbf&cubes=100&count=11",
    ],
)
def test_list_scrambles_rejects_invalid_query(client, query):
    assert client.get(f"/api/scrambles?{query}").status_code in (400, 422)


@pytest.mark.parametrize("event", ["333", "pyram", "skewb", "minx", "fto", "sq1", "clock"])
def test_parse_scramble_rejects_text_that_is_not_notation(client, event):
    response = client.post("/api/scramble", json={"event": event, "scramble": "hello"})
    assert (response.status_code, response.json()["span"][0]) == (400, 0)
