"""csTimer's JSON export, read and written, and its CSV of one session."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, batched
from typing import Any

from cubewright.events import EVENTS
from cubewright.i18n import Message
from cubewright.timer.errors import FormatError
from cubewright.timer.formats.csv_reader import Record
from cubewright.timer.formats.dates import UNREADABLE_DATES, filter_date, to_unix_ms
from cubewright.timer.formats.event_detection import detect_event, refine_event, split_by_puzzle
from cubewright.timer.formats.json_reader import JsonFormat, JsonObject, parse_entries, require_list
from cubewright.timer.formats.json_writer import ExportedSessions, encode_in_batches, encode_json
from cubewright.timer.formats.parsed_session import ImportContext, ParsedSession, sort_by_date
from cubewright.timer.formats.table_reader import NumberedSolve, Row, TableReader, sort_by_number
from cubewright.timer.formats.values import (
    parse_decimal,
    parse_duration_ms,
    parse_integer,
    parse_text,
    to_splits,
)
from cubewright.timer.models import MAX_SPLITS, MoveRecord, Solve, get_event_name
from cubewright.timer.results import is_dnf

_SESSION_KEY = re.compile(r"session([0-9]{1,9})")
_SCRAMBLE_TYPES = {  # by event; the writer uses the first
    "333": "333 333o 333noob",
    "222": "222so 222o 2223 222nb",
    "444": "444wca 444m 444 444yj",
    "555": "555wca 555",
    "666": "666wca 666si 666p 666s",
    "777": "777wca 777si 777p 777s",
    "333bf": "333ni 333bld",
    "444bf": "444bld",
    "555bf": "555bld",
    "333mbf": "r3ni",
    "pyram": "pyrso pyro pyrm pyrnb",
    "skewb": "skbso skbo skb skbnb",
    "minx": "mgmp mgmc mgmo mgmso",
    "clock": "clkwca clkwcab clknf clk clko clkc clke",
    "sq1": "sqrs sq1h sq1t",
    "fto": "ftoso fto",
    "333cross": "easyc",
    "333f2l": "f2l",
    "333pair": "lsll2",
    "333ll": "ll",
    "333oll2": "oll",  # the reader takes the last event of a type
    "333pll2": "pll",
    "333oll": "oll",
    "333pll": "pll",
    "333coll": "coll",
    "333cmll": "cmll",
    "333zbll": "zbll",
    "222cll": "222eg0",
    "333edges": "edges",
    "333corners": "corners",
}
_EVENT_BY_SCRAMBLE_TYPE = {
    scramble_type: event
    for event, types in _SCRAMBLE_TYPES.items()
    for scramble_type in types.split()
}
_SESSION_PROPERTIES = "sessionData", "sessionName", "sessionScr"  # the last two in old files
_CUBETIME_PREFIX = "CubeTime Export - "
# csTimer's 3x3 reconstruction skips moves such as r, U2' and U3 without an error.
_UNSUPPORTED_MOVE = re.compile(
    r"(?<!\S)(?![URFDLBMESxyz]w?[2']?@)([URFDLB]w?|[urfdlbMESxyz])(\d{0,3})('?)(@\d+)"
)


def _read_json(document: JsonObject, context: ImportContext) -> list[ParsedSession]:
    properties = _decode_member(document, "properties") or {}
    metadata, names, scramble_types = (
        _decode_member(properties, key) or {} for key in _SESSION_PROPERTIES
    )
    if properties.keys() - {*_SESSION_PROPERTIES, "session", "sessionN"}:
        context.add_warning(
            Message("import_cstimer_settings", "csTimer's settings are not imported.")
        )
    ranked_sessions = []
    for match in filter(None, map(_SESSION_KEY.fullmatch, document)):
        key, number = match[0], match[1]
        entry = metadata.get(number) or {}
        name = _unescape_name(parse_text(entry.get("name", names.get(number)))) or number
        solves = list(parse_entries(_decode_member(document, key) or [], key, _parse_solve))
        if name.startswith(_CUBETIME_PREFIX):
            solves = sort_by_date(solves)
        scramble_type = parse_text(
            (entry.get("opt") or {}).get("scrType")
            or entry.get("scrType")
            or entry.get("scr")
            or scramble_types.get(number)
        )
        rank = entry["rank"] if isinstance(entry.get("rank"), int) else int(number)
        if scramble_type:
            event = _EVENT_BY_SCRAMBLE_TYPE.get(scramble_type, scramble_type)
            ranked_sessions.append((rank, ParsedSession(name, event, solves, scramble_type)))
        else:
            ranked_sessions += [
                (rank, ParsedSession(name, _infer_event(name, group, context), group))
                for group in split_by_puzzle(solves)
            ]
    return [session for _, session in sorted(ranked_sessions, key=lambda pair: pair[0])]


def _infer_event(name: str, solves: list[Solve], context: ImportContext) -> str:
    """A missing `scrType` means 3x3, but only records the type that was selected last."""
    if (event := detect_event(solves, name)) != "333":
        context.add_warning(
            Message(
                "import_event_from_content",
                "The session “{session}” has no scramble type."
                " Solves in it are imported as {event}.",
                session=name[:80],
                event=get_event_name(event),
            )
        )
    return refine_event(event, name, context)


def _unescape_name(name: str) -> str:
    """csTimer stores names as HTML. Only terminated entities count: `a&copy` is literal text."""
    return re.sub(r"&(?:amp|lt|gt|nbsp);", lambda entity: html.unescape(entity[0]), name)


def _decode_member(parent: JsonObject, key: str) -> Any:
    """Return `parent[key]`, which csTimer may have encoded as a JSON string."""
    value = parent.get(key)
    try:
        return json.loads(value) if isinstance(value, str) and value else value
    except ValueError:
        raise FormatError(
            "import_invalid_nested_json", "the JSON in {key} is invalid", key=key
        ) from None


def _parse_solve(entry: list[Any]) -> Solve:
    times, scramble, comment, timestamp, replay = (*require_list(entry, "solve"), *[None] * 4)[:5]
    penalty, ms, *splits = require_list(times, "time")
    penalty = _parse_ms(penalty or 0)
    if type(timestamp) is not int:
        timestamp = float(parse_decimal(timestamp or 0))
    dnf = penalty < 0
    return Solve(
        max(0, _parse_ms(ms or 0)) if dnf else _parse_ms(ms),
        0 if dnf else penalty,
        dnf,
        parse_text(scramble),
        parse_text(comment),
        filter_date(to_unix_ms(timestamp)),
        splits=_parse_splits(splits) if splits else (),
        replay=MoveRecord.from_cstimer(replay) if replay else None,
    )


def _parse_splits(latest_first: list[Any]) -> tuple[int, ...]:
    """A skipped phase has the split 0 or null. It ends where the previous phase ended."""
    return tuple(
        accumulate(
            (_parse_ms(split or 0) for split in reversed(latest_first)),
            lambda previous, split: split or previous,
        )
    )


def _parse_ms(value: Any) -> int:
    return value if type(value) is int else parse_integer(parse_decimal(value))


JSON_FORMAT = JsonFormat(
    "csTimer JSON", lambda document: any(map(_SESSION_KEY.fullmatch, document)), _read_json
)


def write_json(sessions: ExportedSessions) -> str:
    """Write compact JSON with `session1` first, as csTimer's command to add sessions requires."""
    encoded_sessions: list[str] = []
    metadata: JsonObject = {"1": {"name": 1, "opt": {}, "rank": 1}}
    for session, solves in sessions:
        entries, split_count = list[str](), 0
        is_3x3 = session.event in EVENTS and EVENTS[session.event].size == 3
        for batch in batched(solves, 100, strict=False):
            entries += encode_in_batches(_build_entry(solve, is_3x3) for solve in batch)
            split_count = max(split_count, *(len(solve.splits) for solve in batch))
        if entries:
            encoded_sessions.append(",".join(entries))
            default_type = _SCRAMBLE_TYPES.get(session.event, "").partition(" ")[0] or session.event
            options: JsonObject = {"scrType": session.scramble_type or default_type}
            if split_count:
                options["phases"] = split_count + 1
            name = html.escape(session.name, quote=False)  # csTimer renders it as HTML
            rank = len(encoded_sessions)
            metadata[str(rank)] = {"name": name, "opt": options, "rank": rank}
    members = (f'"session{rank}":[{text}]' for rank, text in enumerate(encoded_sessions or [""], 1))
    properties = {"sessionN": len(metadata), "session": 1, "sessionData": encode_json(metadata)}
    return f'{{{",".join(members)},"properties":{encode_json(properties)}}}'


def _build_entry(solve: Solve, is_3x3: bool) -> list[Any]:
    """By convention, a move count is written as seconds and a multi-blind score as a comment."""
    ms = solve.moves * 1000 if solve.moves else solve.ms
    score = f"{solve.solved}/{solve.attempted}" if solve.attempted else ""
    times = [-1 if is_dnf(solve) else solve.penalty_ms, ms, *reversed(solve.splits)]
    entry: list[Any] = [times, solve.scramble, " ".join(filter(None, [score, solve.comment]))]
    if solve.started_at or solve.replay:
        entry.append((solve.started_at or 0) // 1000)
    if solve.replay:
        record = solve.replay
        if is_3x3 and record.puzzle in (None, "333") and _UNSUPPORTED_MOVE.search(record.moves):
            moves = _UNSUPPORTED_MOVE.sub(_normalize_move, record.moves)
            record = replace(record, moves=" ".join(moves.split()))
        entry.append(record.to_cstimer())
    return entry


def _normalize_move(match: re.Match[str]) -> str:
    """Return an empty string for a whole revolution."""
    family = f"{match[1].upper()}w" if match[1] in "urfdlb" else match[1]
    amount = int(match[2] or 1) * (-1 if match[3] else 1) % 4
    return f"{family}{('', '2', "'")[amount - 1]}{match[4]}" if amount else ""


class CsTimerReader(TableReader):
    name = "csTimer CSV"
    required_headers = "no time scramble"
    extra_fields = frozendict({f"p{number}": f"p{number}" for number in range(1, MAX_SPLITS + 1)})
    requires_date = False

    @cached_property
    def _phase_fields(self) -> list[str]:
        return [field for field in self.extra_fields if field in self.columns]

    def iter_records(self) -> Iterator[Record]:
        return self.table.iter_records(allow_bare_quotes=True)

    def parse_date(self, row: Row, ms: int) -> int | None:
        try:
            return super().parse_date(row, ms)
        except FormatError as error:
            if error.needs:
                raise
            self.context.add_warning(UNREADABLE_DATES)  # csTimer writes NaN for a missing date
            return None

    def parse_splits(self, row: Row, ms: int) -> tuple[int, ...]:
        may_be_truncated = self.is_last_row(row) and not self.table.body.endswith("\n")
        if len(self._phase_fields) < 2 and not may_be_truncated:
            return ()
        phases = [
            parse_duration_ms(cell) for field in self._phase_fields if (cell := row[field].strip())
        ]
        tolerance_ms = 100 if ms >= 60_000 else 10  # a spreadsheet keeps one decimal of 1:05.02
        if may_be_truncated and phases and sum(phases) <= ms - tolerance_ms * len(phases):
            raise FormatError(
                "import_truncated_phases",
                "the phases are shorter than the time: is the file truncated?",
            )
        return to_splits(phases)

    def order_solves(self, entries: list[NumberedSolve]) -> list[list[Solve]]:
        return [sort_by_number(entries)]
