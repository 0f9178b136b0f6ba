"""Crashes, writers at once, a full disk, damage, and backups."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta

import pytest
from click.testing import CliRunner

from cubewright.cli import main
from cubewright.timer import History, Solve, StorageError, list_backups, restore
from cubewright.timer.storage.backups import BACKUP_COUNT, create_daily_backup


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def file(data_directory):
    """A closed history of 300 solves, with today's backup."""
    rows = "".join(f"{number};12.34;;R U F{number};\n" for number in range(300))
    with History() as history:
        history.import_file("Main.csv", f"No.;Time;Comment;Scramble;Date\n{rows}".encode())
    return data_directory / "history.sqlite"


def test_concurrent_writes_survive_a_kill(server, samples):
    session = server.http.get("/api/sessions").json()[0]["id"]
    command = [sys.executable, "-m", "cubewright", "import", samples / "twisty.txt"]
    importer = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=server.get_environment())

    def store_solves(name):
        sent = 0
        while sent < 10 or importer.poll() is None:
            solve = {"session": session, "ms": 9000 + sent}
            server.http.put(f"/api/solves/{name}{sent}", json=solve).raise_for_status()
            sent += 1
        return sent

    with ThreadPoolExecutor() as tabs:
        sent = sum(tabs.map(store_solves, "ab"))
    assert importer.wait() == 0
    assert server.http.get("/api/totals").json()["all"]["solves"] == sent + 4
    server.kill()
    with History() as history:
        assert [session.count for session in history.sessions()] == [sent, 2, 1, 1]


def test_write_on_a_full_disk_is_atomic_and_can_be_retried(history, timed):
    session, solve = timed("9.00"), Solve(8000, comment="x" * 50_000, id="big")
    with history._database.read_transaction() as connection:
        connection.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(StorageError, match="disk is full"):
        history.deliver_solve(session.id, "333", solve)
    assert history.summary(session).count == 1
    connection.execute("PRAGMA max_page_count = 1000000")
    assert history.store_solve(session.id, "333", solve).summary.count == 2


def set_newer_version(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")


def overwrite_from(start):
    def damage(file):
        data = file.read_bytes()
        file.write_bytes(data[:start] + b"\xff" * 8192 + data[start + 8192 :])

    return damage


@pytest.mark.parametrize(
    ("corrupt_file", "cause"),
    [
        (set_newer_version, "newer Cubewright"),
        (overwrite_from(0), "damaged"),
        (overwrite_from(200), "damaged"),
        (overwrite_from(12 * 4096), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "damaged"),
        (lambda file: file.write_bytes(b""), "damaged"),
    ],
)
def test_open_refuses_a_corrupt_history_and_restore_replaces_it(file, samples, corrupt_file, cause):
    corrupt_file(file)
    corrupt_bytes = file.read_bytes()
    for command in ["stats"], ["import", samples / "twisty.txt"]:
        result = run(*command)
        assert result.exit_code == 1
        assert cause in result.stderr
        assert str(file.parent / "backups") in result.stderr
    assert file.read_bytes() == corrupt_bytes
    assert f"{date.today()}     300" in run("restore").stdout
    assert "Restored 300 solves" in run("restore", date.today()).stdout
    with History() as history:
        assert len(history.solves("Main")) == 300
    assert [path.read_bytes() for path in file.parent.glob("replaced-*.sqlite")] == [corrupt_bytes]


def test_create_daily_backup_rotates_only_after_a_valid_copy(file):
    days = [date.today() + timedelta(number) for number in range(BACKUP_COUNT + 3)]
    for day in days[:-1]:
        create_daily_backup(file, day)
    overwrite_from(12 * 4096)(file)
    with pytest.raises((StorageError, sqlite3.Error)):
        create_daily_backup(file, days[-1])
    assert [backup.label for backup in list_backups()] == [str(day) for day in days[-2:1:-1]]
    list_backups()[0].path.write_bytes(b"rubbish")
    assert restore("latest")[0].label == str(days[-3])


def test_restore_refuses_a_history_in_use(file, server):
    server.http.get("/api/sessions")
    assert "in use" in run("restore", "latest").stderr
    session = server.http.get("/api/sessions").json()[0]["id"]
    server.http.put("/api/solves/late", json={"session": session, "ms": 9000}).raise_for_status()
    server.kill()
    _, replaced_path = restore("latest")
    assert restore(replaced_path)[0].solves == 301


def test_open_refuses_a_missing_history_that_has_backups(file):
    file.unlink()
    assert "cubewright restore latest" in run("stats").stderr
    assert not file.exists()
    assert restore()[0].solves == 300


def test_rotation_retains_the_only_copy_of_a_solve(file):
    (file.parent / "backups").rename(file.parent / "saved")
    file.unlink()
    with History() as history:
        history.add(history.create_session("New"), Solve(9000))
    next((file.parent / "saved").iterdir()).rename(
        file.parent / "backups/history-2020-01-01.sqlite"
    )
    stale_path = file.parent / "backups/.history-2020-01-02.0a1b2c3d.draft.sqlite-journal"
    stale_path.touch()
    for number in range(1, BACKUP_COUNT + 3):
        create_daily_backup(file, date.today() + timedelta(number))
    assert [backup.solves for backup in list_backups()] == [1] * BACKUP_COUNT + [300]
    assert not stale_path.exists()


def test_create_daily_backup_refuses_an_index_that_disagrees_with_its_table(file):
    file.write_bytes(file.read_bytes().replace(b"ON solves (revision)", b"ON solves (ms)      "))
    with pytest.raises(StorageError, match="damaged"):
        create_daily_backup(file, date.today() + timedelta(1))
    assert len(list_backups()) == 1


def test_write_fails_after_the_data_directory_is_removed(file):
    with History() as history:
        shutil.rmtree(file.parent)
        with pytest.raises(StorageError, match="removed"):
            history.add("Main", Solve(9000))
        assert len(history.solves("Main")) == 300


def test_history_files_are_private(file):
    paths = [file.parent, file, file.parent / "backups", list_backups()[0].path]
    assert [path.stat().st_mode & 0o077 for path in paths] == [0] * 4


def test_history_opens_in_directory_with_uri_characters(tmp_path):
    with History(tmp_path / "a b?c#d%41 魔") as history:
        history.create_session("A")
    assert [path.name for path in tmp_path.glob("a b*")] == ["a b?c#d%41 魔"]
    assert [session.name for session in History(history.directory).sessions()] == ["A"]
