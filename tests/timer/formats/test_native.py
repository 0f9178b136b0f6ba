import json


def test_native_csv_restores_order_after_sorting(history, samples):
    history.import_file(samples / "own-sorted-by-time.csv")
    assert [stats.best_ao5 for stats in history.stats()] == [10610]


def test_native_json_with_a_repeated_id_is_imported_once(history):
    solves = [
        {"id": "copied", "ms": ms, "scramble": scramble, "started_at": 1_700_000_000_000 + 9 * ms}
        for ms, scramble in ((9000, "R U F"), (12000, "D L B"))
    ]
    sessions = [{"id": "club", "name": "Club", "event": "333", "solves": solves}]
    data = json.dumps({"format": "cubewright", "version": 2, "sessions": sessions}).encode()
    for _ in range(2):
        history.import_file("edited.json", data)
        assert [view.ms for view in history.page("Club").solves] == [12000, 9000]
