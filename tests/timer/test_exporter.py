"""The export formats, and their round trips through the importer."""

import csv
import io
import json

import pytest

from cubewright.timer import History, Solve
from cubewright.timer.models import MoveRecord

UNSAFE_TEXTS = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    " =x",
    "\t=x",
    "'=x",
    "a;=x",
    '<b>"é"</b>, 😀\nnext',
    "\x1b[2J",
]


@pytest.fixture
def full_history(history, timed, samples):
    for sample in (
        "cstimer.txt",
        "twisty.txt",
        "cubic.txt",
        "cubedesk.txt",
        "cstimer-multiblind.txt",
        "cstimer-timed-fewest-moves.txt",
    ):
        history.import_file(samples / sample)
    timed(
        [Solve(1234, 4000, comment=text, scramble=text, case="T") for text in UNSAFE_TEXTS],
        "333pll",
        "=A1",
    )
    timed([], "zbll", "Empty")
    history.change_session(history.sessions()[0], name="semi;colon")
    history.change_settings({"hold_ms": 550})
    return history


def test_undo_import_removes_settings_that_were_not_changed_since(history, tmp_path):
    history.change_settings({"hold_ms": 550, "theme": "dark", "phases": 4})
    with History(tmp_path / "other") as other:
        other.change_settings({"phases": 4})
        number = other.import_file("exported", history.export().encode()).undo
        other.change_settings({"theme": "light"})
        assert other.undo(number) == "Undone: Imported settings from exported"
        assert other.get_settings() == {"phases": 4, "theme": "light"}
        other.redo(number)
        assert other.get_settings() == {"phases": 4, "theme": "light", "hold_ms": 550}


def test_export_cstimer_writes_3x3_moves_in_its_notation(history, timed):
    solve = Solve(900, replay=MoveRecord("r'@0 U2'@10 U4'@20 M3@30 Rw2@40 u@50"))
    timed([solve])
    timed([solve], "pyram")
    document = json.loads(history.export("cstimer"))
    assert document["session1"][0][4][0] == "Rw'@0 U2@10 M'@30 Rw2@40 Uw@50"
    assert document["session2"][0][4][0] == solve.replay.moves


def test_export_native_json_is_lossless(full_history, tmp_path):
    with History(tmp_path / "other") as other:
        other.import_file("exported", full_history.export().encode())
        assert other.sessions() == full_history.sessions()
        assert other.get_settings() == full_history.get_settings()
        for format in "cubewright", "cstimer", "csv":
            assert other.export(format) == full_history.export(format)
        assert all(
            other.solves(session) == full_history.solves(session) for session in other.sessions()
        )


@pytest.mark.parametrize("format", ["cubewright", "cstimer", "csv"])
def test_export_round_trips_in_each_format(full_history, tmp_path, format):
    exported = full_history.export(format).encode()
    report = full_history.import_file("exported", exported)
    assert (report.added, report.updated, report.conflict_count) == (0, 0, 0)
    with History(tmp_path / "other") as other:
        other.import_file("exported", exported)
        expected, actual = (
            [
                (session.name, session.event, session.count, session.dnf, session.best)
                for session in side.stats()
                if session.count
            ]
            for side in (full_history, other)
        )
        assert actual == expected
        assert [solve.comment for solve in other.solves("=A1")] == UNSAFE_TEXTS


def test_export_cstimer_reproduces_imported_file(history, samples):
    history.import_file(samples / "cstimer.txt")
    text, original = history.export("cstimer"), json.loads((samples / "cstimer.txt").read_text())
    assert text.startswith('{"session1":[[[0,12345],')
    document = json.loads(text)
    properties = document.pop("properties")
    assert document == {key: original[key] for key in ("session1", "session2")}
    assert properties["sessionN"] == 2
    assert json.loads(properties["sessionData"])["2"] == {
        "name": "2",
        "opt": {"scrType": "222o"},
        "rank": 2,
    }


def test_export_cstimer_escapes_session_names(history, timed, tmp_path):
    timed("9.00", name="<b>R&copy</b> &lt;")
    exported = history.export("cstimer")
    assert "&lt;b&gt;R&amp;copy&lt;/b&gt; &amp;lt;" in exported
    with History(tmp_path / "other") as other:
        other.import_file("exported", exported.encode())
        assert other.sessions()[0].name == "<b>R&copy</b> &lt;"


@pytest.mark.parametrize("delimiter", ",;")
def test_export_csv_escapes_formulas(full_history, delimiter):
    rows = csv.reader(io.StringIO(full_history.export("csv")), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_export_cstimer_keeps_phases(history, samples):
    history.import_file(samples / "cstimer-phases.txt")
    document = json.loads(history.export("cstimer"))
    assert document["session1"][0][0] == [0, 12000, 9500, 7000, 0]
    assert json.loads(document["properties"]["sessionData"])["1"]["opt"]["phases"] == 4


def test_export_round_trips_2001_sessions(history, tmp_path):
    document = {f"session{number}": [[[0, 9000 + 10 * number]]] for number in range(1, 2002)}
    history.import_file("a", json.dumps(document).encode())
    with History(tmp_path / "other") as other:
        other.import_file("b", history.export().encode())
        assert len(other.sessions()) == 2001


def test_import_file_reads_export_format_1(history, samples):
    original = json.loads((samples / "export-format-1.json").read_text())
    history.import_file(samples / "export-format-1.json")
    original["sessions"][1]["solves"][0]["replay"] = {"moves": "R@0 U@130", "puzzle": "222"}
    assert json.loads(history.export()) == original | {"version": 2}
