"""Tables whose columns are identified by their values."""

import pytest

from cubewright.timer import FormatError

MIDNIGHT = 1_769_904_000_000  # 2026-02-01 UTC
EVENING = MIDNIGHT + (18 * 60 + 5) * 60_000


@pytest.mark.parametrize(
    ("text", "expected_date"),
    [
        ("1,12.34\n2,1:03.50\n", None),
        ("2\t1:03.50\n1\t12.34\n", None),
        ("1,12.34,a;b\n2,1:03.50,\n", None),
        ("1;12,34\n2;1:03,50\n", None),
        ('1,"12,34"\n2,"1:03,50"\n', None),
        ("2026-02-01,12.34\n2026-02-02,1:03.50\n", MIDNIGHT),
        ("12.34,2026-02-01,3x3\n63.5,2026-02-02,3x3\n", MIDNIGHT),
        ("01.02.2026;18:05;12,34;OK\n13.02.2026;18:07;63,50;\n", EVENING),
        ("Date,Time,Result\n2026-02-01,18:05,12.34\n2026-02-01,18:07,1:03.50\n", EVENING),
        ("Date,Time,Result\n2026-02-01,12.34,12.34\n2026-02-01,1:03.50,1:03.50\n", MIDNIGHT),
    ],
)
def test_import_file_finds_the_column_of_results(history, text, expected_date):
    history.import_file("times.csv", text.encode(), zone="UTC")
    solves = history.solves("times")
    assert [solve.ms for solve in solves] == [12_340, 63_500]
    assert solves[0].started_at == expected_date


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,45\n2,52\n3,48\n", ["45.00", "52.00", "48.00"]),
        ("1,45\n2,52\n1,48\n", ["1.45", "2.52", "1.48"]),
        ("12.34 DNF\n13.00\n", ["DNF(12.34)", "13.00"]),
        ("14.34+ 2.50 13.00 DNF\n", ["14.34+", "2.50", "13.00", "DNF"]),
    ],
)
def test_import_file_distinguishes_columns_from_lists(history, texts, text, expected):
    history.import_file("times.txt", text.encode())
    assert texts("times") == expected


@pytest.mark.parametrize("template", ["{}\n", "Date,Time\n2026-01-20,{}\n", "2026-01-20\t{}\n"])
def test_import_file_reads_typed_results(history, texts, template):
    expected = dict.fromkeys(["15.00 +2", "15.00 + 2", "15.00s +", "13.00 + 2 = 15.00"], "15.00+")
    expected |= dict.fromkeys(["1m 05.2s", "1 min 5.2 sec", "1分05秒20"], "1:05.20")
    expected |= {"13.00+2=15.00": "15.00+", "13.00 DNF": "DNF(13.00)", "2m05s": "2:05.00"}
    header, row = template.splitlines()[:-1], template.splitlines()[-1]
    history.import_file("times.txt", "\n".join([*header, *map(row.format, expected)]).encode())
    assert texts("times") == list(expected.values())


def test_import_file_infers_every_field(history):
    text = "1,2x2,4.50,+2,R U F,lucky\n2,2x2,5.50,DNF,U2 R',\n"
    (session,) = history.import_file("times.csv", text.encode()).sessions
    assert session.event == "222"
    assert [
        (s.ms, s.penalty_ms, s.dnf, s.scramble, s.comment) for s in history.solves("times")
    ] == [
        (4500, 2000, False, "R U F", "lucky"),
        (5500, 0, True, "U2 R'", ""),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,12.34,13.00\n2,13.50,13.10\n", "add a header row"),
        ("1,12.34\n2,oops\n3,11.00\n", "row 2"),
        ("Name,333\nAnn,12.30\nBob,13.30\n", "not an export"),
        ("Date,Time\n2026-02-01,13.00 + 2 = 16.00\n", "row 2"),
        ("Mon 12.34\nTue 13.00\n14.00\n", "not an export"),
        ("Date,Minutes\n2026-02-01,1.5\n", "not an export"),
    ],
)
def test_import_file_rejects_ambiguous_table(history, text, cause):
    with pytest.raises(FormatError, match=cause):
        history.import_file("times.csv", text.encode())
