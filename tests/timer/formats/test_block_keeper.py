import json

import pytest

from tests.support.timer_files import read_results


@pytest.mark.parametrize(
    ("puzzle", "event"),
    [
        ({"name": "Left", "OH": True}, "333oh"),
        ({"name": "Mirror"}, "Mirror"),
        ({"name": "3x3x3 FM"}, "333fm"),
    ],
)
def test_block_keeper_json_separates_events_with_3x3_scrambler(puzzle, event):
    sessions = [{"records": [{"time": 30, "result": "OK"}]}]
    document = {"puzzles": [puzzle | {"scrambler": "3x3x3", "sessions": sessions}]}
    assert read_results(json.dumps(document))[0][0] == event
