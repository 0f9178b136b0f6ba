"""Sessions and their statistics."""

from dataclasses import asdict, dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from cubewright.app.dependencies import HistoryDependency
from cubewright.app.schemas import Id, Name
from cubewright.timer import Session
from cubewright.timer.changes import Undo
from cubewright.timer.statistics.graphs import Histogram, Series
from cubewright.timer.statistics.queries import Average, SolvePage
from cubewright.timer.statistics.records import Records
from cubewright.timer.statistics.summary import CaseTimes, Summary

router = APIRouter(prefix="/api/sessions", tags=["history"])

_MAX_SOLVE_NUMBER = 10**9


class NewSession(BaseModel):
    id: Id | None = None
    name: Name
    event: Name = "333"


class SessionChange(BaseModel):
    name: Name | None = None
    event: Name | None = None


@dataclass(frozen=True)
class ChangedSession(Session):
    undo: Undo | None  # None if nothing changed


class PhaseNames(BaseModel):
    names: list[str]


class MergeTarget(BaseModel):
    into: Id


@router.get("")
def list_sessions(history: HistoryDependency) -> list[Session]:
    """Never empty: a history with no session is given one."""
    if not history.list_results():
        history.ensure_session()
    return [results.session for results in history.list_results()]  # cached, unlike a count


@router.post("")
def create_session(history: HistoryDependency, session: NewSession) -> Session:
    return history.create_session(session.name, session.event, session.id)


@router.patch("/{id}")
def change_session(history: HistoryDependency, id: Id, change: SessionChange) -> ChangedSession:
    session, undo = history.update_session(id, name=change.name, event=change.event)
    return ChangedSession(**asdict(session), undo=undo)


@router.put("/{id}/phases")
def name_phases(history: HistoryDependency, id: Id, body: PhaseNames) -> Undo | None:
    """Name the manually timed phases. A blank name leaves its phase unnamed."""
    return history.name_phases(id, body.names)


@router.delete("/{id}")
def delete_session(history: HistoryDependency, id: Id) -> Undo:
    return history.delete_session(id)


@router.post("/{id}/merge")
def merge_session(history: HistoryDependency, id: Id, target: MergeTarget) -> Undo:
    """Both must have the same event. Their solves interleave by date."""
    return history.merge(id, target.into)


@router.get("/{id}/solves")
def list_solves(
    history: HistoryDependency,
    id: Id,
    offset: Annotated[int, Query(ge=0, le=_MAX_SOLVE_NUMBER)] = 0,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    search: Annotated[str, Query(max_length=500)] = "",
) -> SolvePage:
    """Newest first. A search finds text, `DNF`, `+2`, the start of a time, or `#120`."""
    return history.page(id, offset, limit, search)


@router.get("/{id}/summary")
def get_summary(history: HistoryDependency, id: Id) -> Summary:
    return history.summary(id)


@router.get("/{id}/average")
def get_average(
    history: HistoryDependency,
    id: Id,
    size: Annotated[int, Query(ge=1, le=1000)] = 5,
    end: Annotated[int | None, Query(ge=1, le=_MAX_SOLVE_NUMBER)] = None,
) -> Average:
    """The single or average that ends at a solve's number, by default the last."""
    return history.average(id, size, end)


@router.get("/{id}/records")
def get_records(history: HistoryDependency, id: Id, whole_event: bool = False) -> Records:
    """With `whole_event`, of all the sessions that have this one's event."""
    return history.records(id, whole_event=whole_event)


@router.get("/{id}/series")
def get_series(
    history: HistoryDependency,
    id: Id,
    first: Annotated[int, Query(ge=1, le=_MAX_SOLVE_NUMBER)] = 1,
    last: Annotated[int | None, Query(ge=1, le=_MAX_SOLVE_NUMBER)] = None,
    points: Annotated[int, Query(ge=10, le=20_000)] = 1500,
) -> Series:
    """Singles and rolling averages, downsampled to `points` with the extremes kept."""
    return history.series(id, first, last, points)


@router.get("/{id}/histogram")
def get_histogram(history: HistoryDependency, id: Id) -> Histogram:
    return history.histogram(id)


@router.get("/{id}/cases")
def get_cases(history: HistoryDependency, id: Id) -> list[CaseTimes]:
    """The times of each trained case, slowest first."""
    return history.cases(id)
