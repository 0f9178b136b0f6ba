"""Real exports, against independently computed statistics."""

import json

import pytest

from cubewright.timer import History


@pytest.mark.parametrize(
    "name",
    ["cstimer-large.json", "cstimer-small.json", "cstimer-undated.json", "cstimer-session.csv",
     "twisty-backup.txt", "cubetime.csv", "cubedesk.json"],
)  # fmt: skip
def test_import_file_matches_reference_statistics(history, reference, name):
    directory = reference / "timer" / "real"
    expected = json.loads((directory / "expected.json").read_text())[name]
    assert history.import_file(directory / name).added == expected["solves"]
    for session in expected["sessions"]:
        if session["puzzle"] == "333fm":  # its attempt has no move count, so it has no statistics
            for values in session, session["ms"]:
                values |= {"best": None, "mean": None}
    names = "count", "dnf", "plus2", "best", "best_ao5", "best_ao12", "best_ao100", "mean"
    for milliseconds in (False, True):
        with History(milliseconds=milliseconds) as reader:
            plus2 = [
                sum(solve.penalty_ms > 0 for solve in reader.solves(session))
                for session in reader.sessions()
            ]
            actual = [
                vars(session) | {"plus2": n}
                for session, n in zip(reader.stats(), plus2, strict=True)
            ]
        reference_sessions = [
            session | session["ms"] if milliseconds else session for session in expected["sessions"]
        ]
        statistics = [
            sorted(str([session[name] for name in names]) for session in side)
            for side in (actual, reference_sessions)
        ]
        assert statistics[0] == statistics[1]
    assert history.import_file(directory / name, preview=True).added == 0
