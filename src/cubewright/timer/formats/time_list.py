"""Plain lists of times, and the time list that csTimer copies to the clipboard."""

import re
from collections.abc import Iterator

from cubewright.timer.errors import FormatError, add_row_number
from cubewright.timer.formats.csv_reader import (
    BLANK_LINE,
    Record,
    Table,
    get_line_number,
    iter_leading_lines,
)
from cubewright.timer.formats.spreadsheet import SpreadsheetReader
from cubewright.timer.formats.table_reader import NumberedSolve, Row, sort_by_number
from cubewright.timer.formats.values import MINUTE_UNIT, SECOND_UNIT, parse_duration_ms, to_splits
from cubewright.timer.models import Solve

_DURATION = rf"(?:\d++{MINUTE_UNIT})?\d[\d:]*+(?:[.,]\d++|秒\d++)?(?:{SECOND_UNIT})?"
_PENALTY = rf" ?\+ ?\d ?= ?{_DURATION}| ?\+(?: ?\d(?![\d:]|\.\d))?| ?\(\+\d\)"
_TIME = rf"(?:\d{{1,3}}/\d{{1,3}} )?{_DURATION}(?:{_PENALTY})?"
RESULT_PATTERN = rf"(?i:DN[FS])(?:\({_TIME}\))?|^{_TIME}(?i: \(?DNF\)?)$|{_TIME}"
_ENTRY = rf"\(?(?P<time>{RESULT_PATTERN})(?:=(?P<phases>[\d:.+]++))?\)?(?:\[(?P<comment>.*?)\])?\)?"
_NUMBER = r"\s*+(?:(?P<number>\d++)[.)]\s++|[-*•] )?"
_ENTRY_LINE = re.compile(rf"{_NUMBER}{_ENTRY}(?:[,;]|\s++(?P<scramble>.+))?")
_LISTED_ENTRY = re.compile(rf"{_ENTRY}(?:,\s*+|\s++|$)")
_AVERAGE_PREFIX = re.compile(r"^\s*+(?:[\d:.]++|DNF) = ")
_NUMBERED_ROWS = re.compile(r"1,\d+\n2,\d+\n3,\d+$", re.MULTILINE)  # not decimal commas
_TABLE_ROW = re.compile(r'\W*+\d[^a-z]*+$|.*[;\t|] *"?\d|\w++,? ++\d++[.,]\d\d\s*+$', re.IGNORECASE)
_TIME_LIST_TITLE = re.compile(r"^Time List:\s*?\n", re.MULTILINE | re.IGNORECASE)
SCRAMBLE_START = re.compile(r"\d?[URFDLBurfdlb][wRL]?[-+\d']*(?:\s|$)|\(-?\d, ?-?\d\)|/|1\) |$")


class TimeListReader(SpreadsheetReader):
    """Lines such as `1. 12.34[comment]   R U F   @date`, or results separated by commas."""

    name = "List of times"
    extra_fields = frozendict(phases="phases")

    @classmethod
    def detect(cls, text: str) -> Table | None:
        if _NUMBERED_ROWS.match(text):
            return None
        title = _TIME_LIST_TITLE.search(text, 0, 100_000)
        for line in iter_leading_lines(text[title.end() :] if title else text):
            if _parse_line(line[0]):
                skipped_count = text.count("\n", 0, title.end()) if title else 0
                headers = ["Time", "Comment", "Scramble", "Date", "Phases"]
                return Table(
                    headers,
                    "\n",
                    line.string[line.start() :],
                    skipped_count + get_line_number(line),
                )
            if not title and _TABLE_ROW.match(line[0]):
                break  # a row of a table, not a title
        return None

    def iter_records(self) -> Iterator[Record]:
        records: list[Record] = []
        for line_number, line in enumerate(
            self.table.body.split("\n"), self.table.first_line_number
        ):
            if BLANK_LINE.fullmatch(line):
                continue
            if entries := _parse_line(line):
                records += [(line_number, cells) for cells in entries]
            elif records[-1][1][2] and SCRAMBLE_START.match(re.sub(r"^\s*(?:\d+\) )?", "", line)):
                records[-1][1][2] += f"\n{line.rstrip()}"  # Megaminx and multi-blind scrambles
            else:
                error = FormatError(
                    "import_invalid_list_entry",
                    "{value!r} is not a result such as 12.34",
                    value=line[:40],
                )
                raise add_row_number(error, line_number)
        for line_number, (time, comment, text, phases) in records:
            scramble, _, date = text.partition("@")
            yield line_number, [time, comment, scramble.strip(), date, phases]
        self.context.has_comments = any(cells[1] for _, cells in records)

    def parse_splits(self, row: Row, ms: int) -> tuple[int, ...]:
        return to_splits(map(parse_duration_ms, filter(None, row["phases"].split("+"))))

    def order_solves(self, entries: list[NumberedSolve]) -> list[list[Solve]]:
        return [sort_by_number(entries)]


def _parse_line(line: str) -> list[list[str]]:
    """Return the time, comment, scramble and phases of each entry, or [] for any other line."""
    line = line.strip().strip('"')
    match = _ENTRY_LINE.fullmatch(line)
    if match and SCRAMBLE_START.match((match["scramble"] or "").partition("@")[0]):
        return [[match[name] or "" for name in ("time", "comment", "scramble", "phases")]]
    line, entries, offset = _AVERAGE_PREFIX.sub("", line), [], 0
    while "\t" not in line and (match := _LISTED_ENTRY.match(line, offset)):
        if not re.search(r"[.,:]|DN", match["time"], re.IGNORECASE):
            break  # `1, 12.34` is a row of a table, with a number and a time
        entries.append([match["time"], match["comment"] or "", "", match["phases"] or ""])
        offset = match.end()
    return entries if offset == len(line) else []
