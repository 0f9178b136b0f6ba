"""The reader for all tables. A timer's format is a subclass that overrides what differs."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import ClassVar, NamedTuple

from cubewright.errors import CubewrightError
from cubewright.i18n import Message
from cubewright.timer.errors import FormatError, add_row_number
from cubewright.timer.formats.columns import map_columns
from cubewright.timer.formats.csv_reader import (
    Record,
    Table,
    create_table,
    iter_leading_lines,
    normalize_header,
    split_headers,
)
from cubewright.timer.formats.dates import DateParser
from cubewright.timer.formats.event_detection import parse_event_name, refine_event
from cubewright.timer.formats.parsed_session import (
    ImportContext,
    ParsedSession,
    group_by_key,
    sort_by_date,
)
from cubewright.timer.formats.values import (
    normalize_result,
    parse_duration_ms,
    parse_flag,
    parse_integer,
)
from cubewright.timer.models import PLUS_TWO, MoveRecord, Solve
from cubewright.timer.result_parser import split_penalty

type Row = dict[str, str]  # cells by field

_PLAIN_TIME = re.compile(r"[0-9.,:]+")
_DNF = re.compile(r"DN[FS] ?(?:\((.*)\))?", re.IGNORECASE)
_MULTI_BLIND_RESULT = re.compile(r"(\d{1,3}) ?/ ?(\d{1,3}) +(?:in )?(.+)")
_PENALTY_SECONDS = re.compile(r"\+?(2|4|6|8|1[0246])(?:[.,]0+| ?s)?|(2)000|\+")
_SUMMARY_LABEL = re.compile(
    r"(?:totals?|sum|average|avg|mean|best|worst|[am]o\d+):?", re.IGNORECASE
)
_ROW_NUMBER = re.compile(r"\s*#?(\d[\d,. '\xa0\u202f]{0,14}?)(?:[.,]0{0,2}|\))?\s*")
_NOT_A_SOLVE = Message("import_not_a_solve", "the row is not a solve: remove it")
_DERIVED_COLUMNS = Message(
    "import_derived_columns",
    "The file's stage statistics are not imported. They are computed again from the moves.",
)


class NumberedSolve(NamedTuple):
    number: int | None
    solve: Solve


class TableReader:
    """Reads one table. Columns are identified by their headers, never by their position."""

    name: ClassVar[str]
    required_headers: ClassVar[str]  # normalised; together they identify the format
    extra_fields: ClassVar[Mapping[str, str]] = {}  # field by normalised header
    derived_headers: ClassVar[str | None] = None  # a pattern for statistics of the move record
    overflow_field: ClassVar[str | None] = None  # is unquoted, and may contain the delimiter
    has_comma_header: ClassVar[bool] = False
    time_includes_penalty: ClassVar[bool] = False  # the penalty of the `penalty` field
    requires_date: ClassVar[bool] = True

    def __init__(self, table: Table, context: ImportContext) -> None:
        self.table, self.context = table, context
        self.columns = self.get_columns()
        context.has_comments = "comment" in self.columns
        self.rows = list(self._iter_rows())
        self.dates = DateParser((row.get("date", "") for _, row in self.rows), context)
        first_number = self.rows[0][1].get("number", "") if self.rows else ""
        self.has_numbers = bool(_ROW_NUMBER.fullmatch(first_number))

    @classmethod
    def detect(cls, text: str) -> Table | None:
        """Return the table in `text` if it has this format."""
        for line in iter_leading_lines(text):
            if set(map(normalize_header, split_headers(line[0]))) >= {
                *cls.required_headers.split()
            }:
                return create_table(line, has_comma_header=cls.has_comma_header)
        return None

    def read_sessions(self) -> list[ParsedSession]:
        return [
            ParsedSession(name or self.get_default_name(), event, solves)
            for (name, event, _), entries in group_by_key(self._iter_solves()).items()
            for solves in self.order_solves(entries)
        ]

    def get_columns(self) -> dict[str, int]:
        return map_columns(self.table.headers, self.extra_fields)

    def iter_records(self) -> Iterator[Record]:
        return self.table.iter_records()

    def normalize_row(self, row: Row) -> Row | None:
        """Convert the format's conventions to the generic ones. None skips the row."""
        return row

    def parse_time(self, cell: str) -> int:
        return parse_duration_ms(cell)

    def parse_penalty(self, cell: str) -> int:
        return parse_penalty_ms(cell)

    def parse_date(self, row: Row, ms: int) -> int | None:
        """Return the start of a solve that lasted `ms`."""
        if not (cell := row.get("date", "").strip()) and self.requires_date:
            raise FormatError(
                "import_missing_date",
                "the date is missing: is the file truncated, or the row not a solve?",
            )
        return self.dates.parse(cell)

    def parse_splits(self, row: Row, ms: int) -> tuple[int, ...]:
        return ()

    def get_event(self, puzzle: str, session_name: str) -> str:
        return refine_event(parse_event_name(puzzle) or puzzle, session_name, self.context)

    def get_session_key(self, name: str) -> str:
        """Rows with equal keys belong to one session."""
        return unicodedata.normalize("NFC", name).strip()

    def get_default_name(self) -> str:
        return self.context.file_stem

    def order_solves(self, entries: list[NumberedSolve]) -> list[list[Solve]]:
        """Return the sessions, each in list order, of the rows that share a name and an event."""
        return [sort_by_date(entry.solve for entry in entries)]

    def is_last_row(self, row: Row) -> bool:
        return row is self.rows[-1][1]

    def _iter_rows(self) -> Iterator[tuple[int, Row]]:
        headers, columns = self.table.headers, self.columns.items()
        width = len(headers)
        unmapped_indices = set(range(width)) - {*self.columns.values()}
        overflow_start = self.columns.get(self.overflow_field or "")
        checks_labels = 0 not in (self.columns.get("session"), self.columns.get("comment"))
        for line_number, cells in self.iter_records():
            while len(cells) > width and not cells[-1].strip():
                cells.pop()
            if len(cells) > width and overflow_start is not None:
                overflow = slice(overflow_start, overflow_start + len(cells) - width + 1)
                cells[overflow] = [self.table.delimiter.join(cells[overflow])]
            if checks_labels and _SUMMARY_LABEL.fullmatch(cells[0].strip()):
                raise add_row_number(FormatError(_NOT_A_SOLVE), line_number)
            if len(cells) != width:
                error = FormatError(
                    "import_field_count",
                    "expected {expected} fields, got {count}:"
                    " is the file truncated, or a field unquoted?",
                    expected=width,
                    count=len(cells),
                )
                raise add_row_number(error, line_number)
            if unmapped_indices:
                for index in [index for index in unmapped_indices if cells[index].strip()]:
                    unmapped_indices.remove(index)
                    self._report_ignored_column(headers[index] or f"#{index + 1}")
            yield line_number, {field: cells[index] for field, index in columns}

    def _report_ignored_column(self, header: str) -> None:
        if self.derived_headers and re.fullmatch(self.derived_headers, normalize_header(header)):
            self.context.add_warning(_DERIVED_COLUMNS)
        else:
            self.context.ignored_fields.add(header)

    def _iter_solves(self) -> Iterator[tuple[tuple[str, str | None, str], NumberedSolve]]:
        names: dict[str, str] = {}

        @cache
        def get_key(name: str, puzzle: str, session_number: str) -> tuple[str, str | None, str]:
            name = names.setdefault(self.get_session_key(name), name)
            return (
                name,
                self.get_event(puzzle.strip(), name) if puzzle.strip() else None,
                session_number.strip(),
            )

        for line_number, raw_row in self.rows:
            try:
                if (row := self.normalize_row(raw_row)) is not None:
                    key = get_key(
                        row.get("session", ""), row.get("event", ""), row.get("session_number", "")
                    )
                    yield key, NumberedSolve(self._parse_number(row), self._parse_solve(row))
            except CubewrightError as error:
                raise add_row_number(error, line_number) from None

    def _parse_number(self, row: Row) -> int | None:
        if not self.has_numbers:
            return None
        if row["number"].isdecimal() and len(row["number"]) < 20:
            return int(row["number"])
        if match := _ROW_NUMBER.fullmatch(row["number"]):
            return int(re.sub(r"\D", "", match[1]))
        raise FormatError(_NOT_A_SOLVE)

    def _parse_solve(self, row: Row) -> Solve:
        time = row["time"].strip()
        included_penalty_ms, dnf = 0, False
        solved, attempted = row.get("solved"), row.get("attempted")
        if not _PLAIN_TIME.fullmatch(time):
            if time.startswith("(") and time.endswith(")"):  # dropped from an average
                time = time[1:-1]
            time = normalize_result(time)
            if match := _DNF.fullmatch(time):
                time, dnf = match[1] or "0", True
            if match := _MULTI_BLIND_RESULT.fullmatch(time):
                solved, attempted, time = match.groups()
            if "e+" not in time.lower():
                time, included_penalty_ms = split_penalty(time)
        penalty_ms = included_penalty_ms
        if penalty := row.get("penalty", "").strip().lower():
            if penalty in ("dnf", "dns", "-1"):
                dnf = True
            else:
                penalty_ms = penalty_ms or self.parse_penalty(penalty)
                included_penalty_ms = included_penalty_ms or penalty_ms * self.time_includes_penalty
        if flag := row.get("dnf"):
            dnf = dnf or flag.strip().upper() == "DNF" or parse_flag(flag)
        ms = self.parse_time(time) if time or not dnf else 0
        if 0 <= ms < included_penalty_ms:  # the time cannot include this penalty
            included_penalty_ms = 0
        ms -= included_penalty_ms
        return Solve(
            ms=ms,
            penalty_ms=penalty_ms,
            dnf=dnf,
            scramble=row.get("scramble", ""),
            comment=row.get("comment", ""),
            started_at=self.parse_date(row, ms),
            splits=self.parse_splits(row, ms),
            case=row.get("case") or None,
            moves=parse_integer(count) if (count := row.get("moves")) else None,
            solved=parse_integer(solved) if solved else None,
            attempted=parse_integer(attempted) if attempted else None,
            replay=self._parse_move_record(moves) if (moves := row.get("timed_moves")) else None,
        )

    def _parse_move_record(self, cell: str) -> MoveRecord | None:
        try:
            return MoveRecord(cell.strip()) if cell.strip() else None
        except CubewrightError:  # the solve is still valid
            self.context.ignored_fields.add(self.table.headers[self.columns["timed_moves"]])
            return None


def sort_by_number(entries: list[NumberedSolve]) -> list[Solve]:
    """Undo a spreadsheet's sorting. If numbers are missing or repeat, keep the row order."""
    ordered = sorted(entries, key=lambda entry: entry.number or 0)
    has_duplicates = any(first.number == second.number for first, second in pairwise(ordered))
    return [entry.solve for entry in (entries if has_duplicates else ordered)]


def parse_penalty_ms(cell: str) -> int:
    if match := _PENALTY_SECONDS.fullmatch(cell):
        return int(match[1] or match[2] or 2) * 1000
    try:
        return 0 if cell in ("ok", "none", "0.00", "0,0", "0,00") else PLUS_TWO * parse_flag(cell)
    except FormatError:
        raise FormatError(
            "import_invalid_penalty",
            "the penalty must be OK, +2 or DNF, got {value!r}",
            value=cell[:40],
        ) from None
