"""The report of an import, or of its preview."""

from dataclasses import dataclass
from itertools import starmap

from cubewright.i18n import PluralMessage
from cubewright.timer.formats.values import parse_text
from cubewright.timer.import_plan import ParsedFile, PlannedMerge, SessionPlan
from cubewright.timer.models import Solve
from cubewright.timer.results import format_result
from cubewright.timer.three_way_merge import MergedField

_MAX_LISTED_COUNT = 100  # of conflicts, and of ignored fields


@dataclass(frozen=True)
class ImportedSession:
    """The counts are what importing the session does, whether or not it is selected."""

    index: int
    id: str | None  # None if the session does not exist yet
    name: str
    event: str
    added: int
    updated: int
    known: int
    new: bool
    deleted: bool  # by the user; importing it restores it
    selected: bool


@dataclass(frozen=True)
class ImportConflict:
    """A field that changed both in the history and in the file."""

    session: str
    field: MergedField
    solve: str
    started_at: int | None
    local: str
    imported: str


@dataclass(frozen=True)
class ImportReport:
    """The totals cover the selected sessions."""

    format: str
    added: int
    updated: int
    known: int
    conflict_count: int
    added_algorithms: int  # the user's own or preferred, from a Cubewright export
    sessions: list[ImportedSession]
    conflicts: list[ImportConflict]
    ignored_fields: list[str]  # the file's non-empty columns or keys that are not stored
    warnings: list[str]
    lacks_event: bool  # the file names none, so it came from the `event` option or the scrambles
    undo: int | None


def build_report(
    file: ParsedFile,
    plans: list[SessionPlan],
    selection: set[int],
    added_algorithms: int,
    undo: int | None = None,
) -> ImportReport:
    sessions = [
        _describe_session(index, plan, index in selection) for index, plan in enumerate(plans)
    ]
    selected = [session for session in sessions if session.selected]
    conflicts = [
        (session.name, merge, field)
        for session in selected
        for merge in plans[session.index].merges
        for field in merge.result.conflicts
    ]
    warnings = list(file.context.warnings)
    if deleted_count := sum(plans[index].deleted_count for index in selection):
        warnings.append(
            PluralMessage(
                "import_deleted_solves",
                "{count:,} solve that you deleted here stays deleted.",
                "{count:,} solves that you deleted here stay deleted.",
                deleted_count,
            )
        )
    ignored_fields = {name[:60] for name in file.context.ignored_fields}
    return ImportReport(
        format=file.format,
        added=sum(session.added for session in selected),
        updated=sum(session.updated for session in selected),
        known=sum(session.known for session in selected),
        conflict_count=len(conflicts),
        added_algorithms=added_algorithms,
        sessions=sessions,
        conflicts=list(starmap(_describe_conflict, conflicts[:_MAX_LISTED_COUNT])),
        ignored_fields=sorted(map(parse_text, ignored_fields))[:_MAX_LISTED_COUNT],
        warnings=list(map(str, warnings)),
        lacks_event=file.lacks_event,
        undo=undo,
    )


def _describe_session(index: int, plan: SessionPlan, is_selected: bool) -> ImportedSession:
    session = plan.target or plan.parsed
    added = len(plan.new_indices) + plan.restored_count
    return ImportedSession(
        index=index,
        id=destination.id if (destination := plan.target or plan.created) else None,
        name=session.name,
        event=session.event or "",
        added=added,
        updated=len(plan.updated_keys),
        known=max(0, len(plan.parsed.solves) - added),
        new=plan.target is None,
        deleted=plan.is_deleted,
        selected=is_selected,
    )


def _describe_conflict(
    session_name: str, merge: PlannedMerge, field: MergedField
) -> ImportConflict:
    def format_field(solve: Solve) -> str:
        return solve.comment if field == "comment" else format_result(solve, detail=True)

    return ImportConflict(
        session=session_name,
        field=field,
        solve=format_result(merge.local, detail=True),
        started_at=merge.local.started_at,
        local=format_field(merge.local),
        imported=format_field(merge.imported),
    )
