import pytest

from cubewright.timer import FormatError, Solve
from tests.support.timer_files import (
    CSTIMER_HEADER,
    START_MS,
    read_sessions,
)


@pytest.mark.parametrize(
    "spelling",
    ["14/11/2023 22:13:20", "11/14/23 10:13:20 PM", "14.11.2023 22:13:20",
     "2023/11/14 22:13:20", "14 Nov 2023 22:13:20", "45244,9259259259", "1700000000",
     "1,700,000,000,000",     "2023-11-14T17:13:20-05:00", "2023-11-14 14:13:20 PST",
     "Tue Nov 14 2023 23:13:20 GMT+0100 (Central European Standard Time)",
     "2023-11-15 00:13:20 CEST", "Nov 14 2023 - 22:13:20", "2023年11月14日 22:13:20"],
)  # fmt: skip
def test_parse_file_reads_date_spellings(spelling):
    assert read_sessions(f"{CSTIMER_HEADER}1;12,34;;R;{spelling};12,34")[0][2] == [
        Solve(12340, scramble="R", started_at=START_MS)
    ]


def test_parse_file_rejects_ambiguous_date_and_keeps_undated_solve():
    text = f"{CSTIMER_HEADER}1;12.34;;R;01/02/2024 00:00;\n2;13.00;;R;NaN-aN-aN;\n"
    with pytest.raises(FormatError, match=r"row 2: .*is ambiguous"):
        read_sessions(text)
    assert [solve.started_at for solve in read_sessions(text, dates="day-first")[0][2]] == [
        1706745600000,
        None,
    ]


def test_parse_file_asks_for_order_of_two_digit_years(samples):
    data = (samples / "dates-yy.csv").read_bytes()
    with pytest.raises(FormatError) as error:
        read_sessions(data)
    assert error.value.needs == "dates"
    assert read_sessions(data, dates="year-first")[0][2][0].started_at == 1_709_571_600_000
