"""The stages of a recorded solve, with their times, turns and cases."""

from dataclasses import dataclass
from itertools import pairwise

from cubewright.analysis.detection import STAGE_NAMES, Boundary, Detection, Method, detect_stages
from cubewright.analysis.recognition import CASE_SETS, recognize_case
from cubewright.analysis.recording import Recording, parse_recording
from cubewright.analysis.turns import TurnGroup, get_slice_rule, group_turns
from cubewright.cube import Alg, Cube

ANALYSIS_VERSION = 1  # increment when a result changes: stored analyses are then recomputed
MIN_PAUSE_MS = 400
_MIN_LOOK_TURNS = 4


@dataclass(frozen=True, slots=True)
class Pause:
    start_ms: int
    end_ms: int


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    start_ms: int
    end_ms: int
    recognition_ms: int  # until the first turn that is not an AUF
    execution_ms: int
    turn_count: int  # a half turn or a slice turn is one, and a rotation none
    tps: float | None  # turns per second of execution
    case: str | None  # the id of the case that it started from
    is_skipped: bool  # no turn but an AUF, which the stage includes, as in Cubeast
    look_count: int  # the number of algorithms of an OLL, PLL or CMLL; otherwise 0
    pauses: tuple[Pause, ...]  # during execution

    @property
    def duration_ms(self) -> int:
        return self.end_ms - self.start_ms


@dataclass(frozen=True, slots=True)
class SolveAnalysis:
    method: Method | None  # None, with no stages, if the solve follows neither method
    stages: tuple[Stage, ...]  # those that were completed
    is_solved: bool
    bottom_face: str | None  # the centre of the cross, or of the blocks' bottom colour
    cross_pair_count: int  # solved with the cross: 1 for an X-cross
    turn_count: int
    tps: float | None


def analyze_solve(scramble: Cube | Alg | str, moves: str) -> SolveAnalysis:
    """Detect the method and the stages of a 3x3 solve. `moves` is `"R@0 U'@116 ..."`."""
    recording = parse_recording(scramble, moves)
    return measure_stages(recording, detect_stages(recording))


def measure_stages(recording: Recording, detection: Detection) -> SolveAnalysis:
    method, boundaries, is_solved, home = detection
    move_count = len(recording.moves)
    end_index = boundaries[-1].state_index if boundaries and is_solved else move_count
    total_ms = recording.get_time(end_index)
    pause_ms = max(MIN_PAUSE_MS, 2 * total_ms // max(1, end_index))
    stages = []
    previous = Boundary(0, boundaries[0].orientation if boundaries else home)
    for name, boundary in zip(STAGE_NAMES[method] if method else (), boundaries, strict=False):
        stages.append(_measure_stage(recording, detection, name, previous, boundary, pause_ms))
        previous = boundary
    turn_count = sum(stage.turn_count for stage in stages) + len(
        _list_turns(recording, detection, None, previous.state_index, end_index)
    )
    return SolveAnalysis(
        method=method,
        stages=tuple(stages),
        is_solved=is_solved,
        bottom_face=home.faces["D"] if method else None,
        cross_pair_count=len(boundaries[0].slots)
        if boundaries and boundaries[0].state_index
        else 0,
        turn_count=turn_count,
        tps=_compute_tps(turn_count, total_ms),
    )


def _list_turns(
    recording: Recording, detection: Detection, stage: str | None, start: int, stop: int
) -> list[TurnGroup]:
    groups = group_turns(recording, start, stop, get_slice_rule(recording, detection, stage))
    if recording.has_only_face_turns:
        return groups
    return [group for group in groups if not group.move.is_rotation]


def _measure_stage(
    recording: Recording,
    detection: Detection,
    name: str,
    start: Boundary,
    end: Boundary,
    pause_ms: int,
) -> Stage:
    start_ms, end_ms = recording.get_time(start.state_index), recording.get_time(end.state_index)
    turns = _list_turns(recording, detection, name, start.state_index, end.state_index)
    is_first = name in ("cross", "first_block")
    top_face = start.orientation.faces["U"]
    main_turns = [  # all but the AUFs
        turn
        for turn in turns
        if turn.move.family != recording.orientations[turn.start].sides[top_face]
        or turn.move.layers != (1, 1)
        or turn.is_slice
        or is_first
    ]
    execution_start = main_turns[0].stop if main_turns else end.state_index
    if is_first and turns:
        execution_start = turns[0].start + 1
    execution_ms = end_ms - recording.get_time(execution_start)
    case = None
    if main_turns and (set_id := CASE_SETS.get(name)):
        home, view = detection.home, start.orientation
        if set_id == "f2l":
            home = view = end.get_new_slot(start)
        case = recognize_case(set_id, recording.states[start.state_index], home, view)
    times = recording.times[max(0, execution_start - 1) : end.state_index]
    return Stage(
        name=name,
        start_ms=start_ms,
        end_ms=end_ms,
        recognition_ms=end_ms - start_ms - execution_ms,
        execution_ms=execution_ms,
        turn_count=len(turns),
        tps=_compute_tps(len(turns), execution_ms),
        case=case,
        is_skipped=not main_turns,
        look_count=_count_looks(recording, main_turns, end),
        pauses=tuple(Pause(*gap) for gap in pairwise(times) if gap[1] - gap[0] >= pause_ms),
    )


def _count_looks(recording: Recording, main_turns: list[TurnGroup], end: Boundary) -> int:
    """A new look starts where the previous stage's goal holds again, and the solver pauses."""
    if end.previous_goal is None or not main_turns:
        return 0
    look_count, look_start = 1, 0
    for index in range(_MIN_LOOK_TURNS - 1, len(main_turns) - _MIN_LOOK_TURNS + 2):
        stop, next_start = main_turns[index - 1].stop, main_turns[index].start
        if (
            index - look_start >= _MIN_LOOK_TURNS - 1
            and recording.times[next_start] - recording.times[stop - 1] >= MIN_PAUSE_MS
            and end.previous_goal[stop]
        ):
            look_count, look_start = look_count + 1, index
    return look_count


def _compute_tps(turn_count: int, duration_ms: int) -> float | None:
    return round(1000 * turn_count / duration_ms, 2) if duration_ms else None
