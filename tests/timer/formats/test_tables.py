"""Lists and tables, also after a spreadsheet saved them again."""

import csv
import io

import pytest

from tests.support.timer_files import (
    CSTIMER_HEADER,
    TWISTY_BACKUP,
    read_results,
    read_sessions,
)


def save_as_spreadsheet(text, input_delimiter, output_delimiter, **style):
    """Pad the rows to one width, and quote cells as CSV requires."""
    rows = list(csv.reader(io.StringIO(text), delimiter=input_delimiter))
    out, width = io.StringIO(), max(map(len, rows))
    writer = csv.writer(out, delimiter=output_delimiter, **style)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CSTIMER_HEADER
        + '1;12.34;slow, sadly;R U;2023-11-14 22:13:20;12.34\n2;9.50+;"a;""b""";F;;7.50\n',
        CSTIMER_HEADER + '1;12.34;say "hi";R U;2023-11-14 22:13:20;12.34\n',
        TWISTY_BACKUP,
        '"12.34";"R U F2";"2023-11-14T23:13:20+01:00"\n"9.5";"F";"2023-11-14T23:15:20Z";"DNF"\n',
    ],
)
@pytest.mark.parametrize(("input_delimiter", "output_delimiter"), [";;", ";,", ";\t", ",,"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_parse_file_ignores_spreadsheet_formatting(
    text, input_delimiter, output_delimiter, quoting
):
    assert read_sessions(
        "My times\n\n"
        + save_as_spreadsheet(text, input_delimiter, output_delimiter, quoting=quoting)
    ) == read_sessions(text)


@pytest.mark.parametrize(
    "text",
    [
        "12.34\n15.00+\nDNF(9.80)\n",
        "Times\n12,34\n15,00+\nDNF(9,80)",
        "DNF = (12.34), 15.00+, (DNF(9.80))",
        "12.34 15.00+2 DNF(9.80)",
        "avg of 3: DNF\n\nTime List:\n1. 12.34[ok]   R U   @2026-01-01 10:00:00\n"
        "2. 15.00+=3.00+10.00   R++ D--\n  R-- D++ U\n3. (DNF(9.80))   F",
        "Time (ms),Penalty\n12340,\n13000,+2\n9800,DNF\n",
        "Notes;+2;DNF;Solve time\n;no;no;12,34\npop;yes;no;13\n;no;yes;9,8\n",
        "Date,Time,Result\n2026-01-02,9.80,DNF\n2026-01-01,13.00,+2\n2026-01-01,12.34,OK\n",
        "Date,Time,Seconds\n2026-01-01,18:00,15.00+\n2026-01-01,9:30,12.34\n2026-01-02,8:00,DNF(9.8)\n",
        "| # | Time |\n|---|---|\n| 3 | DNF(9.80) |\n| 1 | 12.34 |\n| 2 | 15.00+ |\n",
    ],
)
def test_parse_file_reads_any_list_or_table(text):
    assert read_results(text) == [("333", ["12.34", "15.00+", "DNF(9.80)"])]
