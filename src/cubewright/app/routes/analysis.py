"""The stages of a recorded solve, and the stage statistics of a session."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from cubewright.analysis.detection import detect_stages
from cubewright.analysis.labels import get_stage_label
from cubewright.analysis.reconstruction import format_moves, reconstruct_solve
from cubewright.analysis.recording import parse_recording
from cubewright.analysis.solve_analysis import SolveAnalysis, measure_stages
from cubewright.app.dependencies import HistoryDependency, JobsDependency
from cubewright.app.jobs.history import analyze_session, format_shortest_stages
from cubewright.app.schemas import Id
from cubewright.timer.statistics.stages import SessionAnalysis

router = APIRouter(prefix="/api", tags=["analysis"])


@dataclass(frozen=True)
class ReconstructionLine:
    label: str
    moves: str


class Replay(BaseModel):
    analysis: SolveAnalysis
    lines: list[ReconstructionLine] = Field(description="One for each stage of `analysis`.")
    inspection: str = Field(description="The rotations before the first turn.")
    moves: str = Field(description="All the moves after `inspection`.")
    times: list[int] = Field(description="The millisecond at which each of `moves` ends.")
    reconstruction: str = Field(description="The inspection and the moves, with comments.")


@router.get("/solves/{id}/analysis")
def get_solve_analysis(history: HistoryDependency, id: Id) -> Replay:
    """The stages and the reconstruction of a 3x3 solve that has a move record."""
    recording = parse_recording(*history.get_recording(id))
    detection = detect_stages(recording)
    analysis = measure_stages(recording, detection)
    reconstruction = reconstruct_solve(recording, detection)
    moves = [*line.moves for line in reconstruction.lines]
    return Replay(
        analysis=analysis,
        lines=[
            ReconstructionLine(get_stage_label(line.stage), format_moves(line.moves))
            for line in reconstruction.lines
            if line.stage
        ],
        inspection=format_moves(reconstruction.inspection),
        moves=format_moves(moves),
        times=[move.end_ms for move in moves],
        reconstruction=reconstruction.format_text(analysis),
    )


@router.get("/solves/{id}/shortest")
async def get_shortest_stages(
    history: HistoryDependency, jobs: JobsDependency, id: Id
) -> dict[str, str]:
    """By stage name: the shortest cross and pairs, each from the position that the solver had."""
    recording = await run_in_threadpool(history.get_recording, id)
    return await jobs.run_search(partial(format_shortest_stages, *recording))


@router.get("/sessions/{id}/analysis")
async def get_session_analysis(
    history: HistoryDependency, jobs: JobsDependency, id: Id
) -> SessionAnalysis | None:
    """Stage and phase statistics, or null if no solve has a move record or splits."""
    if not await run_in_threadpool(history.has_stage_times, id):
        return None
    return await jobs.run_search(partial(analyze_session, history.directory, id))
