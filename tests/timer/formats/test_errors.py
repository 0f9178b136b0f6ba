import pytest

from cubewright.timer import FormatError
from tests.support.timer_files import (
    CSTIMER_HEADER,
    TWISTY_BACKUP,
)


@pytest.mark.parametrize(
    ("data", "pattern"),
    [
        ("", "empty"),
        ("name,age\nAda,36\n", "not an export.*row 1"),
        ("id,name,born\n1,Ada,2001-12-10\n", "not an export"),
        ("Time,Penalty\n9.5,maybe\n", "row 2.*OK, \\+2 or DNF"),
        ("Time,Cube\n12340,3x3\n", "row 2.*Seconds or Milliseconds"),
        ("Date,Time,Mine\n2026-02-01,17:05:00,12.34\n", "row 2.*time of day"),
        ("Who,Time\nAda,12.34\nAverage,12.34\n", "row 3.*not a solve"),
        ("1,12.34,9.00\n2,13.00,9.00\n", "add a header row"),
        ("12.34\nabout 13\n", "row 2.*not a result"),
        (CSTIMER_HEADER + "1;0.00075;;R;;\n", "row 2.*fraction of a day"),
        ('"n/a";"R";"2023-11-14T23:15:20Z"\n"9.5";"F";"2023-11-14T23:16:20Z"', "row 1.*not a time"),
        (CSTIMER_HEADER + "1;9.00;;R;;9.00\nTotal;9.00;;;;9.00\n", "row 3.*not a solve"),
        ('{"hello": 1}', "not an export"),
        ("[" * 100_000, "nested"),
        (b"PK\x03\x04...", "workbook"),
        (f"{CSTIMER_HEADER}1;9.00;caf\xe9;R;;".encode("cp1252"), "row 2 is not UTF-8"),
        ('{"session1":[[[0,9000],"R",""],\n[[0,90', "row 2.*truncated"),
        ('// backup\n{"sessions": [], "solves": [{"id": 1, "time": 9}]}', "JSON.*row 1"),
        ('{"session1":[[[0,9000],"R",""],[[0,"soon"]]]}', "session1, entry 2"),
        ('{"session1":[[[0,-5],"R",""]]}', "entry 1: .*must be"),
        ('{"format":"cubewright","version":3}', "newer"),
        (CSTIMER_HEADER + "1;9.00;;R;;9.00\n2;9.50;;R U", "row 3.*truncated"),
        (CSTIMER_HEADER + "1;9.00;;R;;9.00\n2;19.50;;R U;;1", "row 3.*truncated"),
        (CSTIMER_HEADER + "1;9.00;;R;;9.00\n2;#VALUE!;;R;;", "row 3.*not a time"),
        (TWISTY_BACKUP[:-12], "row 3.*truncated"),
        (TWISTY_BACKUP[:-3], "row 3.*truncated"),
        (TWISTY_BACKUP.replace('"1";', '"7";'), "row 2.*code 7"),
        (
            'Time,Comment,Scramble,Date\n9.5,"",R,2023-11-14 22:13:20 +0000\n9,"",R,2023-11-1',
            "row 3.*truncated",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_import_file_error_names_file_and_row(history, data, pattern):
    with pytest.raises(FormatError, match=f"^cannot import mine.txt: .*{pattern}"):
        history.import_file("mine.txt", data if isinstance(data, bytes) else data.encode())
    assert history.revision == 0
