"""Cubeast's CSV. The columns that identify a person or a device are not imported."""

import re
from collections.abc import Iterator
from itertools import accumulate

from cubewright.timer.formats.csv_reader import Record, Table, normalize_header
from cubewright.timer.formats.table_reader import Row, TableReader
from cubewright.timer.formats.values import parse_flag, parse_integer
from cubewright.timer.models import PLUS_TWO

_PENALTY_FIELDS = "oneturnawaytwosecondpenalty", "inspectiontwosecondpenalty"
_STEP_FIELDS = tuple(f"step{index}cumulativetime" for index in range(20))


class CubeastReader(TableReader):
    name = "Cubeast CSV"
    required_headers = "id date dnf time"
    extra_fields = frozendict(
        {field: field for field in (*_PENALTY_FIELDS, *_STEP_FIELDS, "timertime", "id")},
        solution="timed_moves",
    )
    derived_headers = (
        r"step.+|.+turns|turnspersecond|total.+time|solving.+|solutionrotation|analysisversion"
    )

    @classmethod
    def detect(cls, text: str) -> Table | None:
        """A user's own table can have the same four headers, but its times are not integers."""
        if not (table := super().detect(text)):
            return None
        headers = list(map(normalize_header, table.headers))
        _, cells = next(table.iter_records(), (0, []))
        time = dict(zip(headers, cells, strict=False)).get("time", "")
        return table if "timertime" in headers or not re.search(r"\D", time) else None

    def iter_records(self) -> Iterator[Record]:
        # The header ends with one case column for each step. Rows may omit those cells.
        headers = map(normalize_header, self.table.headers)
        padding = [""] * sum(bool(re.fullmatch(r"step\d+case", header)) for header in headers)
        return ((number, cells + padding) for number, cells in self.table.iter_records())

    def normalize_row(self, row: Row) -> Row:
        penalty_ms = PLUS_TWO * sum(parse_flag(row.get(field)) for field in _PENALTY_FIELDS)
        time = row.get("timertime", "").strip()
        if not time and row["time"].strip():
            time = str(parse_integer(row["time"]) - penalty_ms)
        timed_moves = re.sub(r"\[(\d+)\]", r"@\1", row.get("timed_moves", ""))
        return row | {
            "time": time,
            "penalty": str(penalty_ms // 1000),
            "event": "333",
            "timed_moves": timed_moves,
        }

    def parse_time(self, cell: str) -> int:
        return parse_integer(cell)

    def parse_splits(self, row: Row, ms: int) -> tuple[int, ...]:
        ends = [
            parse_integer(cell) for field in _STEP_FIELDS if (cell := row.get(field, "").strip())
        ]
        # A skipped step may have the cumulative time 0.
        return tuple(end for end in accumulate(ends[:-1], max) if end <= ms) if ms else ()

    def get_default_name(self) -> str:
        return "Cubeast"
