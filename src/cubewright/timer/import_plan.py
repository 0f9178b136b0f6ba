"""What an import would do to each session, computed in one read transaction."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, pairwise, starmap
from operator import attrgetter
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cubewright.events import EVENTS
from cubewright.timer.alignment import match_by_neighbors
from cubewright.timer.deduplication import (
    UNMATCHED,
    Fingerprints,
    Indices,
    Matcher,
    build_fingerprints,
    select_rows,
)
from cubewright.timer.formats.parsed_session import ImportContext, ParsedSession
from cubewright.timer.models import MoveRecord, Solve
from cubewright.timer.storage import imports
from cubewright.timer.storage.imports import StoredSession
from cubewright.timer.storage.sessions import SessionRow, get_successors
from cubewright.timer.three_way_merge import MergeResult, Source, decode_source_values, merge_solve


@dataclass(frozen=True)
class ParsedFile:
    name: str
    format: str
    sessions: list[ParsedSession]
    context: ImportContext
    lacks_event: bool  # the file specifies none for some session
    is_event_inferred: bool  # and neither did the user


class PlannedMerge(NamedTuple):
    key: int
    local: Solve
    imported: Solve
    result: MergeResult


@dataclass
class SessionPlan:
    parsed: ParsedSession
    source: Source
    target: StoredSession | None  # None if a session is to be created
    new_indices: list[int]  # into `parsed.solves`
    restored_count: int = 0  # the solves of a deleted target
    deleted_count: int = 0  # matched solves that the user deleted, and that stay deleted
    merges: list[PlannedMerge] = field(default_factory=list)
    missing_records: dict[int, MoveRecord] = field(default_factory=dict)  # by stored solve
    misclassified: dict[int, int] = field(default_factory=dict)  # session keys by solve key
    created: SessionRow | None = None  # set when the plan is staged, if there is no target

    @property
    def is_deleted(self) -> bool:
        return bool(self.target and self.target.is_deleted)

    @property
    def updated_keys(self) -> set[int]:
        merged_keys = (merge.key for merge in self.merges if merge.result.changes_solve)
        return {*merged_keys, *self.missing_records, *self.misclassified}


class ImportPlanner:
    def __init__(
        self, connection: Connection, file: ParsedFile, *, replace_conflicts: bool
    ) -> None:
        self._connection, self._file, self._replace_conflicts = connection, file, replace_conflicts
        self._sessions = imports.get_stored_sessions(connection)
        self._sessions_by_id = {session.id: session for session in self._sessions.values()}
        self._successors = get_successors(connection)
        self._sources = [Source.from_session(file.format, session) for session in file.sessions]
        self._stored = self._load_fingerprints()
        self._origin_counts = Counter(self._stored["origin"].tolist())
        self._live_counts = Counter(
            self._stored["session"][self._stored["is_deleted"] == 0].tolist()
        )
        self._get_source = cache(self._load_source)

    def plan_sessions(self) -> list[SessionPlan]:
        if not len(self._stored["key"]):  # a first import needs no fingerprints
            no_matches = np.empty(0, np.int64)
            return [
                SessionPlan(
                    session,
                    self._sources[index],
                    self._find_target(index, no_matches),
                    list(range(len(session.solves))),
                )
                for index, session in enumerate(self._file.sessions)
            ]
        solves = [*session.solves for session in self._file.sessions]
        numbers = {
            name: np.array([value or 0 for value in map(attrgetter(name), solves)], np.int64)
            for name in imports.NUMERIC_FIELDS
        }
        imported = build_fingerprints(numbers, map(attrgetter("scramble", "comment"), solves))
        offsets = accumulate((len(session.solves) for session in self._file.sessions), initial=0)
        bounds = list(pairwise(offsets))
        matcher = Matcher(self._stored, imported, self._file.context)
        self._match_ids(matcher, solves)
        matcher.match_by_content()
        match_by_neighbors(matcher, list(starmap(range, bounds)), self._is_same_source)
        return [
            self._plan_session(index, imported["values"][start:stop], matcher.matches[start:stop])
            for index, (start, stop) in enumerate(bounds)
        ]

    def _load_fingerprints(self) -> Fingerprints:
        numbers = imports.load_numeric_columns(self._connection)
        stored = build_fingerprints(numbers, imports.iter_texts(self._connection))
        stored |= {name: numbers[name] for name in numbers.keys() - imports.NUMERIC_FIELDS}
        # Of equal solves the first is matched, so those of deleted sessions are sorted last.
        deleted_keys = [key for key, session in self._sessions.items() if session.is_deleted]
        order = [stored[name] for name in ("key", "position", "is_timed", "origin")]
        return select_rows(stored, np.lexsort([*order, np.isin(stored["origin"], deleted_keys)]))

    def _match_ids(self, matcher: Matcher, solves: list[Solve]) -> None:
        # Of solves that share an id, as in an edited file, the first was stored under it.
        indices_by_id = {s.id: index for index, s in reversed([*enumerate(solves)]) if s.id}
        if keys := imports.get_keys_by_id(self._connection, indices_by_id):
            indices_by_key = {key: indices_by_id[solve_id] for solve_id, key in keys.items()}
            stored = np.flatnonzero(np.isin(self._stored["key"], list(indices_by_key)))
            imported = [indices_by_key[key] for key in self._stored["key"][stored].tolist()]
            matcher.add_matches(np.array(imported, np.int64), stored)

    def _load_source(self, stored_index: int) -> Source | None:
        (stored,) = imports.get_stored_solves(
            self._connection, [int(self._stored["key"][stored_index])]
        )
        return decode_source_values(stored.source_values)[0] if stored.source_values else None

    def _is_same_source(self, session_index: int, stored_index: int) -> bool:
        if source := self._get_source(stored_index):
            return source.name_hash == self._sources[session_index].name_hash
        origin = self._sessions[int(self._stored["origin"][stored_index])]
        return origin.name == self._file.sessions[session_index].name

    def _plan_session(self, index: int, values: Indices, matches: Indices) -> SessionPlan:
        parsed, source = self._file.sessions[index], self._sources[index]
        matched_indices = np.flatnonzero(matches != UNMATCHED)
        stored = select_rows(self._stored, matches[matched_indices])
        is_misclassified = self._find_misclassified(parsed, stored)
        target = self._find_target(index, matches[matched_indices[~is_misclassified]])
        plan = SessionPlan(parsed, source, target, np.flatnonzero(matches == UNMATCHED).tolist())
        if target and target.is_deleted:
            plan.restored_count = self._live_counts[target.key]
        locations = (stored[name][is_misclassified].tolist() for name in ("key", "session"))
        plan.misclassified = dict(zip(*locations, strict=True))
        hidden_keys = [
            key for key in np.unique(stored["session"]).tolist()
            if self._sessions[key].is_deleted and self._sessions[key] != target
        ]  # fmt: skip
        is_deleted = (stored["is_deleted"] != 0) | np.isin(stored["session"], hidden_keys)
        plan.deleted_count = int(is_deleted.sum())
        pairs = zip(
            stored["key"][~is_deleted].tolist(), matched_indices[~is_deleted].tolist(), strict=True
        )
        recorded = {key: solve for key, index in pairs if (solve := parsed.solves[index]).replay}
        for key, scramble in imports.list_unrecorded_solves(self._connection, list(recorded)):
            if scramble.split() == recorded[key].scramble.split() and (
                record := recorded[key].replay
            ):
                plan.missing_records[key] = record
        # An unedited solve with the imported values has nothing to merge.
        differs = stored["values"] != values[matched_indices]
        split_counts = np.array([len(solve.splits) for solve in parsed.solves], np.int64)
        differs |= stored["split_count"] < split_counts[matched_indices]
        needs_merge = ~is_deleted & (differs | (stored["is_edited"] != 0))
        keys = stored["key"][needs_merge].tolist()
        stored_solves = imports.get_stored_solves(self._connection, keys)
        for key, row, solve_index in zip(
            keys, stored_solves, matched_indices[needs_merge].tolist(), strict=True
        ):
            solve = parsed.solves[solve_index]
            result = merge_solve(
                row, solve, source, self._file.context, replace_conflicts=self._replace_conflicts
            )
            if result.updates or result.conflicts:
                plan.merges.append(PlannedMerge(key, row.solve, solve, result))
        return plan

    def _find_misclassified(self, parsed: ParsedSession, stored: Fingerprints) -> NDArray[np.bool]:
        """Return a mask of the solves that format 1 imported as 3x3 or an unknown event, wrongly.

        A scramble type is no evidence of that: it may have changed in csTimer since.
        """
        is_specified = not (self._file.lacks_event or parsed.scramble_type or parsed.id)
        session_keys = [
            key
            for key in np.unique(stored["session"]).tolist()
            if is_specified
            and not (session := self._sessions[key]).is_deleted
            and session.event != parsed.event
            and (session.event == "333" or session.event not in EVENTS)
        ]
        keys = imports.list_format_1_imports(self._connection, session_keys) if session_keys else []
        return np.isin(stored["key"], keys)

    def _find_target(self, index: int, matches: Indices) -> StoredSession | None:
        """Return the session that the parsed one continues, despite renames, moves and merges."""
        parsed = self._file.sessions[index]
        if session := self._sessions_by_id.get(parsed.id or ""):
            return self._sessions[self._successors[session.key]]
        origins = np.unique_all(self._stored["origin"][matches])
        candidates = []
        for key, count, first_match in zip(
            origins.values.tolist(),
            origins.counts.tolist(),
            matches[origins.indices].tolist(),
            strict=True,
        ):
            session, source = self._sessions[self._successors[key]], self._get_source(first_match)
            # If the event changed in the source, the new solves belong to another event's records.
            is_same_event = self._file.is_event_inferred or parsed.event in (
                session.event,
                source and source.event,
            )
            # A csTimer type that had no event here was stored as the event.
            is_same_event |= session.event == parsed.scramble_type
            is_same_source = self._is_same_source(index, first_match)
            is_majority = 2 * count >= min(self._origin_counts[key], len(parsed.solves))
            if len(matches) == len(parsed.solves) or (
                is_same_event and (is_same_source or is_majority)
            ):
                candidates.append(((is_same_event, is_same_source, count), session))
        return max(candidates, key=lambda pair: pair[0])[1] if candidates else None
