"""The method of a recorded solve, and the state at which each of its stages ends."""

from functools import reduce
from typing import Literal, NamedTuple

import numpy as np

from cubewright.analysis.goals import BLOCK_OFFSETS, Matches, get_goal_table
from cubewright.analysis.orientations import ORIENTATIONS, Orientation, rotate_orientation
from cubewright.analysis.recording import Recording
from cubewright.cube import FACES

type Method = Literal["cfop", "roux"]

STAGE_NAMES: frozendict[Method, tuple[str, ...]] = frozendict(
    {
        "cfop": ("cross", "pair1", "pair2", "pair3", "pair4", "oll", "pll"),
        "roux": ("first_block", "second_block", "cmll", "lse"),
    }
)
_ORIENTATIONS = tuple(ORIENTATIONS.values())
# For each cross face, the orientations that have it at the bottom. Each has another slot at FR.
_SLOTS = np.array(
    [
        [index for index, orientation in enumerate(_ORIENTATIONS) if orientation.faces["D"] == face]
        for face in FACES
    ]
)
_MIN_STAGE_LENGTH = 4  # moves between two goals, for the first to have been reached on purpose


class Boundary(NamedTuple):
    state_index: int  # of the first state that meets the stage's goal
    orientation: Orientation  # that has the cross on D, or the first block on DL
    slots: tuple[Orientation, ...] = ()  # the solved pairs, by the orientation that has each at FR
    previous_goal: Matches | None = None  # by state; it holds between a last-layer stage's looks

    def get_new_slot(self, previous: Boundary) -> Orientation:
        return next(slot for slot in self.slots if slot not in previous.slots)


class Detection(NamedTuple):
    method: Method | None
    boundaries: list[Boundary]  # of the stages that were completed
    is_solved: bool
    home: Orientation  # the orientation of the solved pieces' colours


def detect_stages(recording: Recording) -> Detection:
    matches = get_goal_table().match_states(recording.get_state_array())
    solved_index = _find_first(matches["solved"][:, 0, 0])
    if not solved_index:  # the scramble is missing
        return Detection(None, [], bool(matches["solved"][-1, 0, 0]), recording.orientations[0])
    is_solved = solved_index < len(recording.states)
    matches = {name: array[: solved_index + 1] for name, array in matches.items()}
    state_count = len(matches["solved"])

    def create_detection(method: Method, stages: list[Boundary], home: Orientation) -> Detection:
        completed = [boundary for boundary in stages if boundary.state_index < state_count]
        return Detection(method, completed, is_solved, home)

    cfop = _detect_cfop(matches)
    cross, f2l = cfop[0].state_index, cfop[4].state_index
    # F2L contains Roux's two blocks, so CFOP completes them together.
    if matches["second-block"][: max(0, f2l - _MIN_STAGE_LENGTH + 1)].any():
        roux, home = _detect_roux(matches)
        if _is_roux(roux, cross, f2l):
            return create_detection("roux", roux, home)
    if cross + _MIN_STAGE_LENGTH <= min(f2l, state_count - 1) or not cross:
        return create_detection("cfop", cfop, cfop[0].orientation)
    return Detection(None, [], is_solved, recording.orientations[0])


def _is_roux(roux: list[Boundary], cross: int, f2l: int) -> bool:
    first_block, blocks, cmll = (boundary.state_index for boundary in roux[:3])
    if cmll + 2 * _MIN_STAGE_LENGTH <= f2l:
        return True
    # A computer's solution completes everything in its last few moves.
    is_gradual = first_block + _MIN_STAGE_LENGTH <= blocks or blocks + 2 * _MIN_STAGE_LENGTH <= f2l
    return is_gradual and cmll <= f2l and first_block <= cross


def _detect_cfop(matches: dict[str, Matches]) -> list[Boundary]:
    pairs = matches["xcross"][:, _SLOTS, 0]  # [state, face, slot]
    progress = matches["cross"][:, _SLOTS[:, 0], 0] + pairs.sum(2)
    progress += matches["oll"][:, _SLOTS[:, 0], 0]
    # [face, stage]: the count of states before the stage's end, which is the index of that end
    ends = (np.maximum.accumulate(progress)[..., None] <= np.arange(6)).sum(0)
    face = int(ends.sum(1).argmin())
    slots = [_ORIENTATIONS[index] for index in _SLOTS[face]]
    boundaries = []
    for index in ends[face, :5].tolist():
        is_solved = pairs[min(index, len(pairs) - 1), face].tolist()
        solved_slots = tuple(slot for slot, flag in zip(slots, is_solved, strict=True) if flag)
        boundaries.append(Boundary(index, slots[0], solved_slots))
    return [
        *boundaries,
        Boundary(int(ends[face, 5]), slots[0], previous_goal=progress[:, face] >= 5),
        Boundary(
            _find_first(matches["solved"][:, 0, 0]), slots[0], previous_goal=progress[:, face] >= 6
        ),
    ]


def _detect_roux(matches: dict[str, Matches]) -> tuple[list[Boundary], Orientation]:
    goals = [matches[name] for name in ("first-block", "second-block", "cmll")]
    state_count = len(goals[0])
    # The four offsets of a goal are adjacent bytes, so one uint32 tests them all.
    is_met = [reduce(np.bitwise_or, goal.view(np.uint32).T).T > 0 for goal in goals]
    ends = np.array([np.where(met.any(0), met.argmax(0), state_count) for met in is_met])
    best = int(np.lexsort((ends[0], ends[1] + ends[2]))[0])
    home = _ORIENTATIONS[best]
    boundaries = []
    for stage, index in enumerate(ends[:, best].tolist()):
        offset = goals[stage][min(index, state_count - 1), best].argmax() % len(BLOCK_OFFSETS)
        previous_goal = is_met[1][:, best] if stage == 2 else None
        boundaries.append(
            Boundary(index, rotate_orientation(home, BLOCK_OFFSETS[offset]), (), previous_goal)
        )
    return [*boundaries, Boundary(_find_first(matches["solved"][:, 0, 0]), home)], home


def _find_first(flags: Matches) -> int:
    """Return the index of the first true flag, or the length of `flags`."""
    index = int(flags.argmax())
    return index if flags[index] else len(flags)
