"""The labelled states that a search starts from and ends at."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from cubewright.cube import Alg, Cube
from cubewright.cube.geometry import get_orientations
from cubewright.errors import CubewrightError
from cubewright.notation.puzzle_alg import PuzzleAlg
from cubewright.puzzle.definition import Pattern, Puzzle
from cubewright.puzzle.geometry import Indices, LayerTurn
from cubewright.puzzle.mask import Mask
from cubewright.puzzle.polyhedral import PolyhedralPuzzle
from cubewright.puzzles import get_cube_puzzle
from cubewright.puzzles.cube import CubePuzzle
from cubewright.puzzles.masks import MASKED_FACELET, parse_mask, split_mask_names
from cubewright.puzzles.states import StateLike

_HALF_TURNS = ("U2", "R2", "F2", "D2", "L2", "B2")


class Goal:
    """A mask, and in `states` each row of labels that counts as solved."""

    def __init__(self, goal: Mask | str, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        if isinstance(goal, Mask) and len(goal.labels) != len(puzzle.colors):
            raise CubewrightError(
                "mask_length_mismatch",
                "a mask of a {puzzle} has {expected} stickers, got {actual}",
                puzzle=puzzle.name,
                expected=len(puzzle.colors),
                actual=len(goal.labels),
            )
        self.mask = goal if isinstance(goal, Mask) else parse_mask(goal, puzzle)
        if not self.mask.is_solved(puzzle.solved):
            raise CubewrightError(
                "goal_splits_identical_pieces",
                "a {puzzle} has identical pieces, such as the centres of one colour:"
                " the goal must ignore all of them or none",
                puzzle=puzzle.name,
            )
        is_named = isinstance(goal, str) and MASKED_FACELET not in goal
        names = split_mask_names(str(goal)) if is_named else []
        self._is_stage = bool(names) and "solved" not in names
        states = [self.mask.labels]
        if isinstance(puzzle, CubePuzzle) and "htr" in names:
            # Half turns reach 96 of the 576 corner permutations that the mask accepts.
            corners = puzzle.get_orbit("corners").facelets.ravel()
            stage = self.mask
            self.mask |= puzzle.full_mask.select(corners)
            is_corner = np.isin(np.arange(len(puzzle.colors)), corners)
            half_turns = [
                np.where(is_corner, puzzle.get_transformation(move), np.arange(len(is_corner)))
                for move in _HALF_TURNS
            ]
            group = _find_closure(np.arange(len(is_corner)), half_turns)
            states = [self.mask.apply(element) for element in group if stage.is_solved(element)]
        moves = np.array([puzzle.get_transformation(move) for move in puzzle.generators])
        self._centers = np.flatnonzero((moves == np.arange(moves.shape[1])).all(axis=0))
        # A goal that ignores the fixed centres, as Roux's blocks do, is solved in position only.
        self._has_centers = np.count_nonzero(self.mask.labels[self._centers]) > 2
        if self._has_centers or not len(self._centers):
            states = [state[rotation] for rotation in _get_rotations(puzzle) for state in states]
        self.states = list({state.tobytes(): state for state in states}.values())

    def read_start(self, state: StateLike, *, inverse: bool = False) -> Pattern:
        """Return `state` or its inverse, recoloured so that a named stage is on D as it is held."""
        puzzle = self._puzzle
        pattern, moves = _read_state(state, puzzle)
        origins = pattern.origins
        if inverse and moves is not None:
            moves = moves.inverse()
            origins = puzzle.solved.apply(moves).origins
        elif inverse:
            if len(np.unique(origins)) < len(origins):
                raise CubewrightError(
                    "ambiguous_inverse",
                    "a {puzzle} has identical pieces, so inverse needs moves instead of facelets",
                    puzzle=puzzle.name,
                )
            origins = origins.argsort()
        if self._is_stage and isinstance(puzzle, CubePuzzle):
            origins = self._find_held_orientation(puzzle, origins, moves).argsort()[origins]
        return Pattern(puzzle, origins)

    def _find_held_orientation(
        self, puzzle: CubePuzzle, origins: Indices, moves: PuzzleAlg | None
    ) -> Indices:
        """A stage's colours follow the centres or, without centres, the rotations in `moves`."""
        if self._has_centers:
            rotations = get_orientations(puzzle.size)
            matches = (rotations[:, self._centers] == origins[self._centers]).all(axis=1)
            return np.asarray(rotations[matches.argmax()])
        return Alg([m for m in Alg(str(moves or "")) if m.is_rotation]).permutation(puzzle.size)


def _read_state(state: StateLike, puzzle: Puzzle) -> tuple[Pattern, PuzzleAlg | None]:
    """Return the pattern, and the moves if `state` is given as moves."""
    if isinstance(state, str) and puzzle.is_pattern_text(state):
        return puzzle.parse_pattern(state), None
    if not isinstance(state, Cube | Pattern):
        return puzzle.solved.apply(str(state)), puzzle.parse_alg(str(state))
    owner = state.puzzle if isinstance(state, Pattern) else get_cube_puzzle(state.size)
    if owner.id != puzzle.id:
        raise CubewrightError(
            "state_of_other_puzzle",
            "state is of a {actual}, but the search is for a {expected}",
            actual=owner.name,
            expected=puzzle.name,
        )
    if isinstance(state, Cube):
        return get_cube_puzzle(state.size).convert_to_pattern(state), None
    return state, None


@cache
def _get_rotations(puzzle: Puzzle) -> list[Indices]:
    identity = np.arange(len(puzzle.colors))
    if isinstance(puzzle, CubePuzzle):
        return list(get_orientations(puzzle.size))
    if not isinstance(puzzle, PolyhedralPuzzle):
        moves = map(puzzle.get_transformation, puzzle.generators)
        flips = (move.permutation for move in moves if puzzle.solved.apply(move).is_solved)
        return _find_closure(identity, flips)
    turns = (LayerTurn(turn.axis, turn.angle) for turn in puzzle.families.values())
    return _find_closure(identity, map(puzzle.geometry.get_turn_permutation, turns))


def _find_closure(start: Indices, permutations: Iterable[Indices]) -> list[Indices]:
    states, seen, permutations = [start], {start.tobytes()}, list(permutations)
    for state in states:  # grows while it is iterated
        for permutation in permutations:
            if (key := (successor := state[permutation]).tobytes()) not in seen:
                seen.add(key)
                states.append(successor)
    return states
