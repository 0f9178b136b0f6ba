"""A recorded solve as its solver saw it: one line of moves for each stage."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cubewright.analysis.detection import STAGE_NAMES, Boundary, Detection
from cubewright.analysis.labels import get_stage_label
from cubewright.analysis.orientations import Orientation, get_rotations_between, rotate_orientation
from cubewright.analysis.recording import Recording
from cubewright.analysis.solve_analysis import SolveAnalysis
from cubewright.analysis.turns import SliceRule, get_slice_rule, group_turns
from cubewright.cube import Move
from cubewright.i18n import Message


class TimedMove(NamedTuple):
    move: Move
    end_ms: int


@dataclass(frozen=True)
class Line:
    stage: str | None  # None for the moves after the last completed stage
    view: Orientation  # before its moves
    moves: list[TimedMove]


@dataclass(frozen=True)
class Reconstruction:
    inspection: list[TimedMove]  # the rotations before the first turn
    lines: list[Line]

    def format_text(self, analysis: SolveAnalysis) -> str:
        """Return the moves with a comment on each line, as alg.cubing.net and Twizzle read them."""
        comments = {
            stage.name: f"{get_stage_label(stage.name)}{f' ({stage.case})' if stage.case else ''}"
            for stage in analysis.stages
        }
        entries = [(self.inspection, str(Message("stage_inspection", "Inspection")))]
        entries += [(line.moves, comments.get(line.stage or "", "")) for line in self.lines]
        return "\n".join(
            format_moves(moves) + (comment and f" // {comment}")
            for moves, comment in entries
            if moves
        )


def format_moves(moves: list[TimedMove]) -> str:
    return " ".join(move.text for move, _ in moves)


def reconstruct_solve(recording: Recording, detection: Detection) -> Reconstruction:
    """A smart cube's turns are rewritten with the cross on D, or the first block on DL."""
    move_count = len(recording.moves)
    start = next((i for i, move in enumerate(recording.moves) if not move.is_rotation), move_count)
    boundaries, is_rewritten = detection.boundaries, recording.has_only_face_turns
    view = (
        boundaries[0].orientation if boundaries and is_rewritten else recording.orientations[start]
    )
    rotations = get_rotations_between(recording.orientations[0], view)
    names: list[str | None] = [*STAGE_NAMES[detection.method]] if detection.method else []
    stages = list(zip(names, boundaries, strict=False))
    if not (boundaries and detection.is_solved):
        stages.append((None, Boundary(move_count, view)))
    lines = []
    for name, boundary in stages:
        stop = max(start, boundary.state_index)
        if not is_rewritten:
            groups = group_turns(recording, start, stop, SliceRule())
            moves = [
                TimedMove(replace(group.move, amount=group.amount), recording.get_time(group.stop))
                for group in groups
            ]
            end_view = recording.orientations[stop]
        else:
            has_wide_turns = name == "second_block"
            rule = (
                SliceRule() if name == "first_block" else get_slice_rule(recording, detection, name)
            )
            moves, end_view = _rewrite_turns(recording, start, stop, view, rule, has_wide_turns)
            if detection.method != "roux" and end_view is not view:  # a wide turn undid a slice
                moves, end_view = _rewrite_turns(recording, start, stop, view, SliceRule(), False)
            elif name and detection.method == "roux":
                end_ms = recording.get_time(stop)
                correction = get_rotations_between(end_view, boundary.orientation)
                moves += [TimedMove(move, end_ms) for move in correction if name != "lse"]
                end_view = boundary.orientation
        lines.append(Line(name, view, moves))
        start, view = stop, end_view
    return Reconstruction([TimedMove(move, 0) for move in rotations], lines)


def _rewrite_turns(
    recording: Recording,
    start: int,
    stop: int,
    view: Orientation,
    rule: SliceRule,
    has_wide_turns: bool,
) -> tuple[list[TimedMove], Orientation]:
    """Return the turns as seen from `view`, and the view afterwards."""
    moves = []
    for group in group_turns(recording, start, stop, rule):
        side = view.sides[recording.orientations[0].faces[group.move.family]]
        move = Move(side, group.amount)
        if group.is_slice:  # the middle layer turns against the two faces
            family = "MES"[move.axis]
            move = Move(family, -move.axis_amount * Move(family).axis_amount)
        elif side == "L" and has_wide_turns:  # the first block stays in the left hand
            move = Move("R", group.amount, (1, 2))
        moves.append(TimedMove(move, recording.get_time(group.stop)))
        view = rotate_orientation(view, move.text)
    return moves, view
