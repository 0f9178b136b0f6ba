"""The undoable operations, and undo and redo. Each function runs inside a write transaction."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any

from cubewright.errors import CubewrightError
from cubewright.events import EVENTS
from cubewright.i18n import Message, PluralMessage
from cubewright.timer.change_text import describe_change
from cubewright.timer.errors import NotFoundError, UndoConflictError
from cubewright.timer.models import Solve, get_event_name, validate_name
from cubewright.timer.results import format_result, get_result_kind
from cubewright.timer.storage import sessions, solves, undo_log
from cubewright.timer.storage.sessions import SessionRow
from cubewright.timer.storage.settings import get_decimals, update_settings
from cubewright.timer.storage.undo_log import Change, Edit

# A group is logged whole, so that an undo cannot combine halves of two results.
_FIELD_GROUPS = ("penalty_ms", "dnf"), ("moves",), ("solved", "attempted"), ("comment",)


@dataclass(frozen=True)
class Undo:
    undo: int  # the number that `undo` and `redo` take
    text: str
    warning: str | None = None


def build_undo(change: Change, warning: Message | None = None) -> Undo:
    return Undo(change.key, str(_describe(change)), str(warning) if warning else None)


def change_solve(
    connection: Connection, id: str, values: Mapping[str, Any]
) -> tuple[Solve, Undo | None]:
    """Return the changed solve, with no undo entry if it had `values` already."""
    ((key, session_key),) = solves.locate_solves(connection, [id]).items()
    (old,) = solves.get_solves(connection, [key])
    new = replace(old, **values)
    if old.dnf and not (new.dnf or new.ms or new.moves):
        raise CubewrightError("dnf_without_result", "this DNF has no result to restore")
    edits = [
        Edit("solves", name, key, getattr(new, name))
        for group in _FIELD_GROUPS
        if any(getattr(old, name) != getattr(new, name) for name in group)
        for name in group
    ]
    if not edits:
        return new, None
    solves.mark_edited(connection, key)
    session = sessions.get_session(connection, session_key)
    old_result, result = (_format_solve(connection, solve, session) for solve in (old, new))
    params = {"session": session.name, "old_result": old_result, "result": result}
    code = "comment_changed" if edits[0].column == "comment" else "result_changed"
    return new, build_undo(undo_log.apply_change(connection, code, params, edits))


def delete_solves(connection: Connection, ids: Iterable[str]) -> Undo:
    session_keys = solves.locate_solves(connection, ids)
    edits = [Edit("solves", "deleted", key, 1) for key in session_keys]
    if len(edits) > 1:
        count = {"count": len(edits)}
        return build_undo(undo_log.apply_change(connection, "solves_deleted", count, edits))
    (solve,) = solves.get_solves(connection, list(session_keys))
    session = sessions.get_session(connection, *session_keys.values())
    params = {"session": session.name, "result": _format_solve(connection, solve, session)}
    return build_undo(undo_log.apply_change(connection, "solve_deleted", params, edits))


def move_solves(connection: Connection, ids: Iterable[str], target: SessionRow) -> Undo:
    session_keys = solves.locate_solves(connection, ids)
    events = {sessions.get_session(connection, key).event for key in set(session_keys.values())}
    if any(map(_is_training, events)) and not _is_training(target.event):
        raise CubewrightError(
            "training_solves_moved", "training solves can only move to another training session"
        )
    edits = [Edit("solves", "assigned_session", key, target.key) for key in session_keys]
    params = {"count": len(edits), "target": target.name}
    warning = Message(
        "moved_across_events",
        "Solves of another event now count in the {event} records.",
        event=get_event_name(target.event),
    )
    change = undo_log.apply_change(connection, "solves_moved", params, edits)
    return build_undo(change, warning if events != {target.event} else None)


def name_phases(connection: Connection, session: SessionRow, names: Sequence[str]) -> Undo | None:
    if (value := sessions.encode_phase_names(names)) == session.phase_names:
        return None
    edits = [Edit("sessions", "phase_names", session.key, value)]
    params = {"session": session.name}
    return build_undo(undo_log.apply_change(connection, "phases_named", params, edits))


def change_session(
    connection: Connection, session: SessionRow, name: str | None, event: str | None
) -> Undo | None:
    """Return None if the session has that `name` and `event` already."""
    name = session.name if name is None else validate_name(name, "name")
    event = session.event if event is None else validate_name(event, "event")
    edits = [Edit("sessions", "name", session.key, name)] if name != session.name else []
    params = {"session": name, "old_name": session.name, "event": event}
    if event == session.event:
        if not edits:
            return None
        return build_undo(undo_log.apply_change(connection, "session_renamed", params, edits))
    edits.append(Edit("sessions", "event", session.key, event))
    edits.append(Edit("sessions", "scramble_type", session.key, None))
    warning = None
    if get_result_kind(event) != get_result_kind(session.event) and solves.count_solves(
        connection, session.key
    ):
        warning = Message(
            "result_kind_changed",
            "{event} is scored differently from {old_event}, so this session's solves may have"
            " no result in its statistics.",
            event=get_event_name(event),
            old_event=get_event_name(session.event),
        )
    return build_undo(undo_log.apply_change(connection, "event_changed", params, edits), warning)


def delete_session(connection: Connection, session: SessionRow) -> Undo:
    edits, params = [Edit("sessions", "deleted", session.key, 1)], {"session": session.name}
    return build_undo(undo_log.apply_change(connection, "session_deleted", params, edits))


def merge_sessions(connection: Connection, source: SessionRow, target: SessionRow) -> Undo:
    if source.key == target.key:
        raise CubewrightError("merge_into_itself", "a session cannot be merged into itself")
    _require_same_event(source, target)
    edits = [Edit("sessions", "merged_into", source.key, target.key)]
    params = {"session": source.name, "target": target.name}
    return build_undo(undo_log.apply_change(connection, "session_merged", params, edits))


def record_import(
    connection: Connection,
    file_name: str,
    inserted: range,
    edits: Iterable[Edit],
    updated_count: int = 0,
    algorithm_count: int = 0,
    settings: Mapping[str, Any] = frozendict(),
) -> Undo:
    """Apply `edits` and `settings`, and log them with the keys of the `inserted` solves."""
    update_settings(connection, settings)
    params = {"file_name": file_name, "count": len(inserted), "updated_count": updated_count}
    params |= {"algorithm_count": algorithm_count, "settings": dict(settings)}
    code = undo_log.IMPORT_CODE
    return build_undo(undo_log.apply_change(connection, code, params, edits, inserted))


def undo_change(connection: Connection, number: int | None) -> Undo:
    """Solves never return to a deleted session: its deletion is undone too, and named."""
    if not (change := undo_log.find_change(connection, number, undone=False)):
        raise NotFoundError("nothing_to_undo", "there is nothing to undo")
    try:
        outcome = undo_log.set_undone(connection, change, True)
    except UndoConflictError as error:
        raise UndoConflictError(
            "undo_conflict",
            "cannot undo “{change}”: {cause}",
            change=_describe(change),
            cause=error.message,
        ) from None
    message = Message("change_undone", "Undone: {change}", change=_describe(change))
    for session_key in outcome.deleted_sessions:
        if deletion := undo_log.find_session_deletion(connection, session_key):
            undo_log.set_undone(connection, deletion, True)
            message = Message(
                "deletion_also_undone",
                "{text}. Also undone: {change}",
                text=message,
                change=_describe(deletion),
            )
    return Undo(change.key, str(_add_skipped_count(message, outcome.skipped_count)))


def redo_change(connection: Connection, number: int | None) -> Undo:
    if not (change := undo_log.find_change(connection, number, undone=True)):
        raise NotFoundError("nothing_to_redo", "there is nothing to redo")
    try:
        if repeated := undo_log.find_repeated_import(connection, change):
            raise UndoConflictError(
                "import_repeated",
                "the same solves were imported again from {file_name}",
                file_name=repeated.params["file_name"],
            )
        outcome = undo_log.set_undone(connection, change, False)
        for session_key in outcome.deleted_sessions:
            raise UndoConflictError(
                "redo_into_deleted_session",
                "the session “{session}” has since been deleted",
                session=sessions.get_session(connection, session_key).name,
            )
        for source_key, target_key in undo_log.list_merges(connection, change):
            _require_same_event(
                *(sessions.get_session(connection, key) for key in (source_key, target_key))
            )
    except CubewrightError as error:
        raise UndoConflictError(
            "redo_conflict",
            "cannot redo “{change}”: {cause}",
            change=_describe(change),
            cause=error.message,
        ) from None
    message = Message("change_redone", "Redone: {change}", change=_describe(change))
    return Undo(change.key, str(_add_skipped_count(message, outcome.skipped_count)))


def _describe(change: Change) -> Message:
    return describe_change(change.code, change.params)


def _add_skipped_count(message: Message, count: int) -> Message:
    if not count:
        return message
    return PluralMessage(
        "solves_skipped",
        "{text}, except for {count:,} solve that was changed later",
        "{text}, except for {count:,} solves that were changed later",
        count,
        text=message,
    )


def _format_solve(connection: Connection, solve: Solve, session: SessionRow) -> str:
    kind = get_result_kind(session.event)
    return format_result(solve, get_decimals(connection), detail=True, kind=kind)


def _require_same_event(source: SessionRow, target: SessionRow) -> None:
    if source.event != target.event:
        raise CubewrightError(
            "merge_across_events",
            "“{source}” is for {source_event} and “{target}” for {target_event}:"
            " give them the same event first",
            source=source.name,
            source_event=get_event_name(source.event),
            target=target.name,
            target_event=get_event_name(target.event),
        )


def _is_training(event: str) -> bool:
    return event in EVENTS and EVENTS[event].training
