"""Cubewright's own formats: lossless JSON, and CSV for spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Mapping
from dataclasses import asdict, fields
from datetime import datetime
from itertools import pairwise
from typing import Any

from cubewright.errors import CubewrightError
from cubewright.i18n import Message
from cubewright.timer.algorithms import check_algorithm
from cubewright.timer.errors import FormatError
from cubewright.timer.formats.event_detection import parse_event_name
from cubewright.timer.formats.json_reader import JsonFormat, JsonObject, parse_entries, require_list
from cubewright.timer.formats.json_writer import (
    ExportedSessions,
    encode_in_batches,
    encode_with_list,
)
from cubewright.timer.formats.parsed_session import ImportContext, ParsedSession, sort_by_date
from cubewright.timer.formats.table_reader import NumberedSolve, Row, TableReader, sort_by_number
from cubewright.timer.formats.values import (
    parse_flag,
    parse_integer,
    parse_optional_integer,
    parse_text,
)
from cubewright.timer.models import ID_PATTERN, MoveRecord, Solve
from cubewright.timer.results import format_result, get_result_kind
from cubewright.timer.storage.algorithms import StoredAlgorithm
from cubewright.timer.time_zones import Zone

_FORMAT_NAME = "cubewright"
_VERSION = 2  # in version 1, `replay` is csTimer's move record, as a JSON string
_MAX_ALGORITHM_COUNT = 20_000
_SOLVE_DEFAULTS = {field.name: field.default for field in fields(Solve)}
_CSV_HEADERS = (
    "Session", "Event", "No.", "Result", "Seconds", "Penalty", "DNF", "Date", "Scramble",
    "Comment", "Splits", "Case", "Moves", "Solved", "Attempted", "Move record",
)  # fmt: skip
# Text that a spreadsheet evaluates, even if it splits cells at semicolons or tabs.
_FORMULA = r"'*+(?:[^\S\t]*+\"*+[-+=@－＋＝＠]|(?<![^'])[\t\r])"
_FORMULA_CHARACTER = re.compile(r"[-+=@－＋＝＠\t\r]")  # a necessary condition, tested far faster
_FORMULA_START = re.compile(rf"(?:^|(?<=[;\t]))(?={_FORMULA})")
_FORMULA_ESCAPE = re.compile(rf"(?:^|(?<=[;\t]))'(?={_FORMULA})")


def write_json(
    sessions: ExportedSessions, settings: Mapping[str, Any], algorithms: list[StoredAlgorithm]
) -> str:
    encoded_sessions = (
        encode_with_list(
            {name: getattr(session, name) for name in ("id", "name", "event", "scramble_type")}
            | ({"phase_names": session.list_phase_names()} if session.phase_names else {}),
            "solves",
            encode_in_batches(map(_build_entry, solves)),
        )
        for session, solves in sessions
    )
    members = {"format": _FORMAT_NAME, "version": _VERSION, "settings": settings}
    if algorithms:
        members["algorithms"] = [algorithm._asdict() for algorithm in algorithms]
    return encode_with_list(members, "sessions", encoded_sessions) + "\n"


def _build_entry(solve: Solve) -> JsonObject:
    entry = {
        name: value
        for name, default in _SOLVE_DEFAULTS.items()
        if (value := getattr(solve, name)) != default
    }
    if solve.replay:
        entry["replay"] = {
            key: value for key, value in asdict(solve.replay).items() if value is not None
        }
    return entry


def _read_json(document: JsonObject, context: ImportContext) -> list[ParsedSession]:
    if (version := parse_integer(document.get("version"))) > _VERSION:
        raise FormatError(
            "import_newer_version",
            "the file has version {version}, and this Cubewright reads up to {maximum}:"
            " upgrade to a newer one",
            version=version,
            maximum=_VERSION,
        )
    context.settings = {
        parse_text(name): value for name, value in document.get("settings", {}).items()
    }
    algorithms = require_list(document.get("algorithms", []), "algorithms")
    if len(algorithms) > _MAX_ALGORITHM_COUNT:
        raise FormatError(
            "import_too_many_algorithms",
            "the file has more than the limit of {maximum:,} algorithms",
            maximum=_MAX_ALGORITHM_COUNT,
        )
    for algorithm in parse_entries(algorithms, "algorithms", _parse_algorithm):
        try:
            context.algorithms.append(check_algorithm(algorithm))
        except CubewrightError as error:
            context.add_warning(
                Message(
                    "import_invalid_algorithm",
                    "The algorithm for {case!r} is not imported: {reason}",
                    case=algorithm.case[:40],
                    reason=error.message,
                )
            )
    return list(parse_entries(document.get("sessions"), "sessions", _parse_session))


def _parse_algorithm(entry: JsonObject) -> StoredAlgorithm:
    case, moves = parse_text(entry["case"]), parse_text(entry["moves"])
    return StoredAlgorithm(case, moves, parse_flag(entry.get("preferred")))


def _parse_session(entry: JsonObject) -> ParsedSession:
    return ParsedSession(
        name=parse_text(entry["name"]),
        event=parse_text(entry["event"]),
        solves=list(parse_entries(entry["solves"], "solves", _parse_solve)),
        scramble_type=parse_text(entry.get("scramble_type")) or None,
        id=_parse_id(entry) or None,
        phase_names=tuple(
            map(parse_text, require_list(entry.get("phase_names", []), "phase_names"))
        ),
    )


def _parse_solve(entry: JsonObject) -> Solve:
    return Solve(
        ms=parse_integer(entry["ms"]),
        penalty_ms=parse_integer(entry.get("penalty_ms", 0)),
        dnf=parse_flag(entry.get("dnf")),
        scramble=parse_text(entry.get("scramble")),
        comment=parse_text(entry.get("comment")),
        started_at=parse_optional_integer(entry.get("started_at")),
        splits=tuple(map(parse_integer, require_list(entry.get("splits", []), "splits"))),
        case=parse_text(entry.get("case")) or None,
        moves=parse_optional_integer(entry.get("moves")),
        solved=parse_optional_integer(entry.get("solved")),
        attempted=parse_optional_integer(entry.get("attempted")),
        replay=_parse_move_record(replay) if (replay := entry.get("replay")) else None,
        id=_parse_id(entry),
    )


def _parse_move_record(value: str | JsonObject) -> MoveRecord:
    if isinstance(value, str):
        return MoveRecord.from_cstimer(json.loads(value))
    return MoveRecord(
        moves=parse_text(value.get("moves")),
        puzzle=parse_text(value.get("puzzle")) or None,
        move_count=parse_optional_integer(value.get("move_count")),
        device=parse_text(value.get("device")) or None,
        original=parse_text(value.get("original")) or None,
    )


def _parse_id(entry: JsonObject) -> str:
    if (value := parse_text(entry.get("id"))) and not re.fullmatch(ID_PATTERN, value):
        raise FormatError("import_invalid_id", "{value!r} is not a valid id", value=value[:40])
    return value


JSON_FORMAT = JsonFormat(
    "Cubewright JSON", lambda document: document.get("format") == _FORMAT_NAME, _read_json
)


def write_csv(sessions: ExportedSessions, zone: Zone, decimals: int) -> str:
    """The text starts with a byte-order mark, without which Excel does not read it as UTF-8."""
    output = io.TextIOWrapper(buffer := io.BytesIO(), newline="")
    output.write("\ufeff")
    writer = csv.writer(output)
    writer.writerow(_CSV_HEADERS)
    for session, solves in sessions:
        name, event = _escape_formula(session.name), _escape_formula(session.event)
        kind = get_result_kind(session.event)
        writer.writerows(
            (
                name,
                event,
                number,
                format_result(solve, decimals, kind=kind),
                f"{solve.ms / 1000:.3f}",
                f"{solve.penalty_ms / 1000:.10g}",
                int(solve.dnf),
                _format_date(solve.started_at, zone),
                _escape_formula(solve.scramble),
                _escape_formula(solve.comment),
                " ".join([f"{split / 1000:.3f}" for split in solve.splits]),
                solve.case and _escape_formula(solve.case),
                solve.moves,
                solve.solved,
                solve.attempted,
                solve.replay and _escape_formula(solve.replay.moves),
            )
            for number, solve in enumerate(solves, 1)
        )
    output.flush()
    return buffer.getvalue().decode()


def _escape_formula(cell: str) -> str:
    return _FORMULA_START.sub("'", cell) if _FORMULA_CHARACTER.search(cell) else cell


def _format_date(unix_ms: int | None, zone: Zone) -> str:
    return datetime.fromtimestamp(unix_ms // 1000, zone).isoformat(" ")[:19] if unix_ms else ""


class NativeCsvReader(TableReader):
    name = "Cubewright CSV"
    required_headers = "session event seconds penalty dnf"
    extra_fields = frozendict(
        {name: name for name in ("splits", "case", "moves", "solved", "attempted")},
        moverecord="timed_moves",
    )
    requires_date = False

    def normalize_row(self, row: Row) -> Row:
        for field in "session", "event", "scramble", "comment", "case", "timed_moves":
            if "'" in row.get(field, ""):
                row[field] = _FORMULA_ESCAPE.sub("", row[field])
        return row

    def parse_time(self, cell: str) -> int:
        return super().parse_time(cell) if ":" in cell else parse_integer(cell, 1000)

    def parse_penalty(self, cell: str) -> int:
        return parse_integer(cell, 1000)

    def parse_splits(self, row: Row, ms: int) -> tuple[int, ...]:
        return tuple(parse_integer(split, 1000) for split in row.get("splits", "").split())

    def get_event(self, puzzle: str, session_name: str) -> str:
        return parse_event_name(puzzle) or puzzle

    def order_solves(self, entries: list[NumberedSolve]) -> list[list[Solve]]:
        """Sessions may share a name and an event. Each numbers its solves from 1."""
        if len({entry.number for entry in entries}) == len(entries) or not self.has_numbers:
            return [sort_by_number(entries)]
        sessions = [[entries[0].solve]]
        for previous, entry in pairwise(entries):
            if entry.number == 1:
                sessions.append([])
            elif (entry.number or 0) <= (previous.number or 0):  # re-sorted: they are inseparable
                return [sort_by_date(entry.solve for entry in entries)]
            sessions[-1].append(entry.solve)
        return sessions
