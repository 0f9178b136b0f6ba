from collections import Counter

import pytest

from cubewright.cases import ALGORITHM_SETS
from cubewright.timer import History, Solve


@pytest.mark.parametrize("set_id", ALGORITHM_SETS)
def test_every_case_has_its_own_picture(client, set_id):
    cases = client.get(f"/api/algorithms/{set_id}").json()
    pictures = client.get(f"/api/algorithms/{set_id}/pictures").json()
    assert list(pictures) == [case["id"] for case in cases]
    assert len({picture["svg"] for picture in pictures.values()}) == len(cases)
    for id, picture in pictures.items():
        assert ALGORITHM_SETS[set_id].recognize(picture["facelets"]).id == id


def test_sheet_shows_selected_groups(client):
    html = client.get("/api/algorithms/zbll/sheet", params={"cases": "T3,PLL T"}).text
    assert html.count("<svg") == 13


def test_solution_rejects_other_stage(client):
    response = client.post("/api/algorithms/cmll/solution", json={"cube": "R"})
    assert response.json()["code"] == "not_a_case"


def test_adaptive_scrambles_favour_failed_case(client):
    with History() as history:
        session = history.create_session("Drill", "222cll")
        history.add(session, Solve(2000, dnf=True, case="CLL H1"))
        history.add(session, Solve(2000, case="CLL H2"))
    query = {"event": "cll", "cases": "H1,H2", "count": 50, "adaptive": True, "seed": "1"}
    counts = Counter(each["case"] for each in client.get("/api/scrambles", params=query).json())
    assert counts.keys() == {"CLL H1", "CLL H2"}
    assert counts["CLL H1"] > 38  # the weights are 10 to 1


def test_get_algorithm_sheet_translates_case_labels(client):
    client.headers["Accept-Language"] = "ja"
    assert "<h3>T1 交換なし</h3>" in client.get("/api/algorithms/coll/sheet?cases=T1").text
    assert "<h3>27 Sune</h3>" in client.get("/api/algorithms/oll/sheet?cases=27").text
