"""An import is invisible until its last transaction, and other writers run between its batches."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from cubewright.timer import Solve
from cubewright.timer.storage import staging

TIMES = b"Session,Time\n" + b"".join(b"A,%d.00\nB,%d.50\n" % (n, n) for n in range(10, 15))
MORE_TIMES = TIMES + b"A,20.00\nA,21.00\nA,22.00\nC,23.00\n"
KILLED_IMPORT = """
import os, sys
from cubewright.timer import History, importer
importer._apply_plans = lambda *arguments: os._exit(9)
History(sys.argv[1]).import_file("times", sys.stdin.buffer.read())
"""


def get_counts(history):
    return {session.name: session.count for session in history.sessions()}


def count_rows(history):
    with closing(sqlite3.connect(history.directory / "history.sqlite")) as connection:
        query = "SELECT (SELECT count(*) FROM sessions), count(*) FROM solves"
        return connection.execute(query).fetchone()


@pytest.fixture
def run_before_batches(monkeypatch):
    def install(callback):
        encode_rows = staging._encode_rows
        monkeypatch.setattr(staging, "BATCH_SIZE", 2)
        monkeypatch.setattr(staging, "_encode_rows", lambda batch: callback() or encode_rows(batch))

    return install


def test_import_file_lets_solves_be_stored_between_batches(history, run_before_batches):
    history.import_file("times", TIMES)
    observed = []

    def store_solve():
        history.add("A", Solve(9000))
        preview = history.import_file("times", MORE_TIMES, preview=True)
        observed.append((get_counts(history), history.summary("A").count, preview.added))

    run_before_batches(store_solve)
    report = history.import_file("times", MORE_TIMES)
    assert observed == [({"A": 6, "B": 5}, 6, 4), ({"A": 7, "B": 5}, 7, 4)]
    assert get_counts(history) == {"A": 10, "B": 5, "C": 1}
    assert (history.summary("A").count, count_rows(history)) == (10, (3, 16))
    history.undo(report.undo)
    assert [solve.ms for solve in history.solves("A")][-3:] == [14_000, 9000, 9000]


def test_import_file_discards_batches_after_interrupt(history, run_before_batches):
    def interrupt():
        if count_rows(history)[1] > 4:
            raise KeyboardInterrupt

    run_before_batches(interrupt)
    with pytest.raises(KeyboardInterrupt):
        history.import_file("times", TIMES)
    assert count_rows(history) == (0, 0)


@pytest.mark.parametrize("cleanup", ["import", "purge"])
def test_killed_import_changes_nothing(history, cleanup):
    history.import_file("times", TIMES)
    before = history.export("csv"), history.list_changes()
    command = [sys.executable, "-c", KILLED_IMPORT, history.directory]
    assert subprocess.run(command, input=MORE_TIMES).returncode == 9
    assert (history.export("csv"), history.list_changes()) == before
    if cleanup == "purge":
        assert (history.purge().solves, count_rows(history)) == (0, (2, 10))
    else:
        assert (history.import_file("times", MORE_TIMES).added, count_rows(history)) == (4, (3, 14))
