"""Importing a file into the history, atomically."""

from collections.abc import Collection, Iterator
from contextlib import nullcontext
from itertools import accumulate, count
from pathlib import PurePath
from sqlite3 import Connection
from typing import Literal

from cubewright.errors import CubewrightError
from cubewright.events import find_event
from cubewright.i18n import Message, PluralMessage
from cubewright.timer.algorithms import find_new_algorithms
from cubewright.timer.changes import record_import
from cubewright.timer.errors import FormatError
from cubewright.timer.formats import read_file
from cubewright.timer.formats.event_detection import detect_event, refine_event
from cubewright.timer.formats.json_writer import encode_json
from cubewright.timer.formats.parsed_session import (
    DateOrder,
    ImportContext,
    ParsedSession,
    group_by_key,
)
from cubewright.timer.formats.scores import extract_scores
from cubewright.timer.import_plan import ImportPlanner, ParsedFile, SessionPlan
from cubewright.timer.import_report import ImportReport, build_report
from cubewright.timer.models import generate_id, get_event_name
from cubewright.timer.storage import imports, staging
from cubewright.timer.storage.algorithms import StoredAlgorithm, insert_withdrawn_algorithms
from cubewright.timer.storage.connection import get_revision
from cubewright.timer.storage.database import Database
from cubewright.timer.storage.sessions import get_successors, insert_session
from cubewright.timer.storage.settings import find_missing_settings
from cubewright.timer.storage.solves import insert_hidden_move_record
from cubewright.timer.storage.undo_log import Edit
from cubewright.timer.three_way_merge import encode_source_values
from cubewright.timer.time_zones import find_zone

type ConflictPolicy = Literal["keep", "replace"]

MAX_SESSION_COUNT = 100_000
_MINIMUM_MS = 10  # a shorter time is displayed as 0.00


def parse_file(
    data: bytes,
    file_name: str,
    *,
    event: str | None = None,
    zone: str | None = None,
    dates: DateOrder | None = None,
    encoding: str | None = None,
) -> ParsedFile:
    """Read `data`, and give each session an event and each solve its kind of result."""
    file_name = "".join(filter(str.isprintable, file_name))  # it is printed to terminals
    default_event = find_event(event).id if event else None
    context = ImportContext(PurePath(file_name).stem, find_zone(zone), dates)
    try:
        format_name, sessions = read_file(data, context, encoding)
        if len(sessions) > MAX_SESSION_COUNT:
            raise FormatError(
                "import_too_many_sessions",
                "the file has more than the limit of {maximum:,} sessions",
                maximum=MAX_SESSION_COUNT,
            )
    except FormatError as error:
        raise FormatError(
            "import_failed",
            "cannot import {file}: {reason}",
            needs=error.needs,
            file=file_name,
            reason=error.message,
        ) from None
    lacks_event = not all(session.event for session in sessions)
    empty_count = 0
    for session in sessions:
        session.event = session.event or default_event or _infer_event(session, context)
        if not session.id:  # Cubewright JSON is imported unchanged
            solves = extract_scores(session.solves, session.event)
            session.solves = [
                solve
                for solve in solves
                if solve.ms >= _MINIMUM_MS or solve.dnf or solve.moves or solve.attempted
            ]
            empty_count += len(solves) - len(session.solves)
    if empty_count:
        context.add_warning(
            PluralMessage(
                "import_entries_without_time",
                "{count:,} entry has no time, or a time of 0, and is not imported.",
                "{count:,} entries have no time, or a time of 0, and are not imported.",
                empty_count,
            )
        )
    if not (sessions := [session for session in sessions if session.solves or session.id]):
        context.add_warning(Message("import_no_solves", "The file holds no solves."))
    return ParsedFile(
        file_name, format_name, sessions, context, lacks_event, lacks_event and not default_event
    )


def _infer_event(session: ParsedSession, context: ImportContext) -> str:
    event = refine_event(detect_event(session.solves, session.name), session.name, context)
    context.add_warning(
        Message(
            "import_event_inferred",
            "The file names no event. It is imported as {event}.",
            event=get_event_name(event),
        )
    )
    return event


def import_file(
    database: Database,
    file: ParsedFile,
    *,
    preview: bool,
    sessions: Collection[int | str] | None,
    conflicts: ConflictPolicy,
) -> ImportReport:
    """Plan without the write lock, stage in short transactions, and publish in the last one."""
    if conflicts not in ("keep", "replace"):
        raise CubewrightError(
            "invalid_conflict_policy",
            "conflicts must be keep or replace, got {value!r}",
            value=conflicts,
        )
    with nullcontext() if preview else staging.lock_staging(database):
        with database.read_transaction() as connection:
            revision = get_revision(connection)
            plans = ImportPlanner(
                connection, file, replace_conflicts=conflicts == "replace"
            ).plan_sessions()
            algorithms = find_new_algorithms(connection, file.context.algorithms)
        selection, undo = _select_sessions(plans, sessions), None
        if not preview:
            selected = [plans[index] for index in sorted(selection)]
            keys = _stage_plans(database, selected)
            with database.write_transaction() as connection:
                undo = _apply_plans(connection, file, selected, keys, algorithms, revision)
    return build_report(file, plans, selection, len(algorithms), undo)


def _select_sessions(plans: list[SessionPlan], sessions: Collection[int | str] | None) -> set[int]:
    """Resolve indices and names, as in the file or as in the history, to indices."""
    if sessions is None:
        return {index for index, plan in enumerate(plans) if not plan.is_deleted}
    indices = group_by_key(
        (key, index)
        for index, plan in enumerate(plans)
        for key in (index, plan.parsed.name, (plan.target or plan.parsed).name)
    )
    for session in sessions:
        if session not in indices:
            raise CubewrightError(
                "import_unknown_session", "the file has no session {session!r}", session=session
            )
    return {*indices[session] for session in sessions}


def _stage_plans(database: Database, plans: list[SessionPlan]) -> range:
    """Stage the new sessions and solves, and return the keys of the solves."""
    file_ids = {solve.id for plan in plans for solve in plan.parsed.solves if solve.id}
    with database.write_transaction() as connection:
        used_ids = {session.id for session in imports.get_stored_sessions(connection).values()}
        for plan in plans:
            if plan.target is None:
                parsed = plan.parsed
                plan.created = insert_session(
                    connection,
                    parsed.name,
                    parsed.event or "",
                    None if parsed.id in used_ids else parsed.id,
                    parsed.scramble_type,
                    hide_if_empty=True,
                    phase_names=parsed.phase_names,
                )
                used_ids.add(plan.created.id)
                staging.stage_session(connection, plan.created.key)
        spare_key = insert_session(connection, "Import", "333").key  # for existing sessions' solves
        staging.stage_session(connection, spare_key)
        solve_count = sum(len(plan.new_indices) for plan in plans)
        keys = staging.reserve_keys(connection, spare_key, solve_count)
    with database.read_transaction() as connection:
        unused_ids = file_ids - imports.get_keys_by_id(connection, file_ids).keys()
    staging.stage_solves(database, keys, _iter_staged_solves(plans, spare_key, unused_ids))
    return keys


def _iter_staged_solves(
    plans: list[SessionPlan], spare_key: int, unused_ids: set[str]
) -> Iterator[staging.StagedSolve]:
    prefix, counter = generate_id()[:24], count(10**7)  # ascending ids are the fastest to index
    for plan in plans:
        solves, source = plan.parsed.solves, encode_json(plan.source)
        positions = list(accumulate((solve.started_at or 0 for solve in solves), max))
        key = plan.created.key if plan.created else spare_key
        for index in plan.new_indices:
            solve = solves[index]
            if (solve_id := solve.id) in unused_ids:
                unused_ids.remove(solve_id)
            else:
                solve_id = f"{prefix}{next(counter)}"
            yield solve, key, solve_id, positions[index], encode_source_values(source, solve)


def _apply_plans(
    connection: Connection,
    file: ParsedFile,
    plans: list[SessionPlan],
    inserted: range,
    algorithms: list[StoredAlgorithm],
    revision: int,
) -> int | None:
    """Return the number of the undo entry, or None if nothing visible changed."""
    settings = find_missing_settings(connection, file.context.settings)
    # A solve that the user changed since the plan keeps that change.
    changed_keys = imports.get_keys_changed_since(connection, revision, inserted.start)
    starter_key = imports.find_empty_starter_session(connection)
    successors = get_successors(connection)
    algorithm_keys = insert_withdrawn_algorithms(connection, algorithms)
    edits = [Edit("algorithms", "withdrawn", key, 0) for key in algorithm_keys]
    keys = range(inserted.start, inserted.start)
    for plan in plans:
        keys = range(keys.stop, keys.stop + len(plan.new_indices))
        if plan.created:
            staging.publish_session(connection, key := plan.created.key)
            edits.append(Edit("sessions", "hide_if_empty", key, 0))
        elif plan.target:
            staging.publish_solves(connection, keys, key := successors[plan.target.key])
            if plan.is_deleted:
                edits.append(Edit("sessions", "deleted", key, 0))
        for solve_key, session_key in plan.misclassified.items():
            if solve_key not in changed_keys:
                edits.append(Edit("solves", "assigned_session", solve_key, key))
                edits.append(Edit("sessions", "hide_if_empty", session_key, 1))
    records = {**plan.missing_records for plan in plans}
    for key, _ in imports.list_unrecorded_solves(connection, list(records)):
        insert_hidden_move_record(connection, key, records[key])
        edits.append(Edit("solves", "hide_record", key, 0))
    if inserted and starter_key:
        edits.append(Edit("sessions", "hide_if_empty", starter_key, 1))
    merges = [merge for plan in plans for merge in plan.merges if merge.key not in changed_keys]
    updated_count = len({*plan.updated_keys for plan in plans} - changed_keys)
    if not (inserted or edits or updated_count or settings):
        imports.set_source_values(
            connection,
            {
                merge.key: value
                for merge in merges
                if (value := merge.result.updates.get("source_values"))
            },
        )
        return None
    edits += [
        Edit("solves", column, merge.key, value)
        for merge in merges
        for column, value in merge.result.updates.items()
    ]
    return record_import(
        connection,
        file.name,
        inserted,
        dict.fromkeys(edits),
        updated_count,
        len(algorithm_keys),
        settings,
    ).undo
