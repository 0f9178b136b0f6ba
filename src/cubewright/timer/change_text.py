"""Descriptions of undo log entries, built from their codes and parameters."""

from typing import Any

from cubewright.events import EVENTS
from cubewright.i18n import Message, PluralMessage
from cubewright.i18n.names import translate_name
from cubewright.timer.models import get_event_name
from cubewright.timer.storage.undo_log import IMPORT_CODE

_SESSION_PARAMETERS = "session", "target", "old_name"
_DEFAULT_SESSION_NAMES = frozenset(event.name for event in EVENTS.values())


def describe_change(code: str, params: dict[str, Any]) -> Message:
    params = params | {
        key: translate_name(params[key])
        for key in _SESSION_PARAMETERS
        if params.get(key) in _DEFAULT_SESSION_NAMES
    }
    match code:
        case "solve_deleted" if "session" in params:
            return Message("solve_deleted_from", "Deleted {result} from “{session}”", **params)
        case "solve_deleted":  # format 1 did not log the session
            return Message("solve_deleted", "Deleted {result}", **params)
        case "solves_deleted":
            return Message("solves_deleted", "Deleted {count:,} solves", **params)
        case "result_changed":
            return Message(
                "result_changed", "Changed {old_result} to {result} in “{session}”", **params
            )
        case "comment_changed":
            return Message(
                "comment_changed", "Changed the comment on {result} in “{session}”", **params
            )
        case "solves_moved":
            return PluralMessage(
                "solves_moved",
                "Moved {count:,} solve to “{target}”",
                "Moved {count:,} solves to “{target}”",
                **params,
            )
        case "session_deleted":
            return Message("session_deleted", "Deleted the session “{session}”", **params)
        case "session_merged":
            return Message("session_merged", "Merged “{session}” into “{target}”", **params)
        case "session_renamed":
            return Message("session_renamed", "Renamed “{old_name}” to “{session}”", **params)
        case "phases_named":
            return Message("phases_named", "Renamed the phases of “{session}”", **params)
        case "event_changed":
            return Message(
                "event_changed",
                "Changed the event of “{session}” to {event}",
                session=params["session"],
                event=translate_name(get_event_name(params["event"])),
            )
    assert code == IMPORT_CODE
    if params.get("updated_count"):
        return Message(
            "imported_with_updates",
            "Imported {file_name} (new solves: {count:,}; updated: {updated_count:,})",
            **params,
        )
    if params.get("algorithm_count") and not params["count"]:
        return PluralMessage(
            "imported_algorithms",
            "Imported {count:,} algorithm from {file_name}",
            "Imported {count:,} algorithms from {file_name}",
            params["algorithm_count"],
            file_name=params["file_name"],
        )
    if params.get("settings") and not params["count"]:
        return Message(
            "imported_settings", "Imported settings from {file_name}", file_name=params["file_name"]
        )
    return PluralMessage(
        "imported",
        "Imported {count:,} solve from {file_name}",
        "Imported {count:,} solves from {file_name}",
        **params,
    )
