"""The shortest sequences of a stage's algorithms that solve one target and keep the solved ones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import add
from typing import NamedTuple

from cubewright.cube import Alg, Axis, Move
from cubewright.cube.geometry import rotate_face
from cubewright.cube.grammar import CUBE_GRAMMAR
from cubewright.cube.permutation_engine import invert_table
from cubewright.notation import simplify_moves
from cubewright.solvers.methods import reference_frame as frame
from cubewright.solvers.methods.reference_frame import Y_ORIENTATIONS, Moves, Table
from cubewright.solvers.methods.stages import AlgorithmRule, DistanceFunction, Stage
from cubewright.solvers.methods.targets import Coordinate, Target, join_tracked_facelets

_AUF_MOVES = [(), *((move,) for move in Alg("U U' U2"))]
_MAX_SEQUENCES = 8  # for each coordinate
_SEQUENCE_CACHE_SIZE = 20_000
# Ergonomic costs, of turning each face and of 0 to 3 y rotations.
_FACE_COSTS = {"U": 0, "R": 0, "D": 1, "L": 1, "F": 3, "B": 8}
_ROTATION_COSTS = (0, 4, 7, 4)


@dataclass(frozen=True, eq=False, slots=True)
class Action:
    """An optional AUF and then a rule's algorithm, in one of the y orientations."""

    rule: AlgorithmRule
    y_index: int
    auf: Moves
    moves: Moves  # including the AUF
    table: Table
    htm_count: int


class AlgorithmSequence(NamedTuple):
    htm_count: int
    actions: tuple[Action, ...]
    ergonomic_costs: tuple[int, ...]  # of making all its moves in each y orientation

    def prepend_action(self, action: Action) -> AlgorithmSequence:
        costs = tuple(map(add, _get_ergonomic_costs(action), self.ergonomic_costs, strict=True))
        return AlgorithmSequence(action.htm_count + self.htm_count, (action, *self.actions), costs)

    def merge_moves(self, y_index: int) -> Moves:
        """Return all the moves, written for one orientation and with cancellations."""
        moves = (move for action in self.actions for move in _rotate_action(action, y_index))
        return tuple(simplify_moves(moves, CUBE_GRAMMAR))

    def select_y_index(self, current_y_index: int) -> tuple[int, int]:
        """Return the least ergonomic cost, including the rotation, and the y index that has it."""
        return min(
            (self.ergonomic_costs[index] + _ROTATION_COSTS[index - current_y_index], index)
            for index in range(4)
        )


@cache
def get_actions(stage: Stage) -> tuple[Action, ...]:
    actions = []
    for rule in stage.rules:
        for auf in _AUF_MOVES if rule.allows_auf else [()]:
            moves = auf + (rule.algorithm.moves.moves if rule.algorithm else ())
            htm_count, table = sum(move.htm_count for move in moves), frame.compose_moves(moves)
            for y_index, orientation in enumerate(Y_ORIENTATIONS):
                conjugate = orientation.translate(table).translate(Y_ORIENTATIONS[-y_index])
                actions.append(Action(rule, y_index, auf, moves, conjugate, htm_count))
    return tuple(actions)


class TargetSolver:
    """Solves one target of a stage, and leaves `preserved` targets solved."""

    def __init__(self, stage: Stage, target: Target, preserved: tuple[Target, ...]) -> None:
        self.target = target
        self.get_distance: DistanceFunction
        if stage.get_distance_function:
            self.tracked_facelets = join_tracked_facelets((*preserved, target))
            self._actions = [*{action.table: action for action in get_actions(stage)}.values()]
            self.get_distance = stage.get_distance_function(self.tracked_facelets)
        else:
            self.tracked_facelets = target.tracked_facelets
            self._actions = [
                action
                for action in get_actions(stage)
                if all(other.is_solved(action.table) for other in preserved)
            ]
            max_depth = max(rule.distance or 99 for rule in stage.rules)
            tables = frozenset(action.table for action in self._actions)
            self.get_distance = _compute_distances(target, tables, max_depth).get

    def get_coordinate(self, state: Table) -> Coordinate:
        return self.target.apply_table(self.tracked_facelets, state)

    def iter_successors(self, coordinate: Coordinate) -> Iterator[tuple[Action, Coordinate]]:
        """Yield each action that reduces the distance as its rule describes, with its result."""
        apply_table, get_distance = self.target.apply_table, self.get_distance
        distance = get_distance(coordinate) or 0
        for action in self._actions:
            successor = apply_table(coordinate, action.table)
            if get_distance(successor) == distance - 1 and _matches_rule(
                action, coordinate, distance
            ):
                yield action, successor

    @lru_cache(_SEQUENCE_CACHE_SIZE)  # noqa: B019 (solvers are few, and are never freed)
    def find_sequences(self, coordinate: Coordinate) -> list[AlgorithmSequence]:
        """Of the sequences with the fewest algorithms, return those with the fewest moves."""
        if self.get_distance(coordinate) == 0:
            return [AlgorithmSequence(0, (), (0, 0, 0, 0))]
        return self.complete_sequences(self.iter_successors(coordinate))

    def complete_sequences(
        self, successors: Iterable[tuple[Action, Coordinate]]
    ) -> list[AlgorithmSequence]:
        """Return the best sequences that start with one of `successors`, which is not empty."""
        sequences = [
            suffix.prepend_action(action)
            for action, successor in successors
            for suffix in self.find_sequences(successor)
        ]
        sequences.sort(key=lambda sequence: (sequence.htm_count, min(sequence.ergonomic_costs)))
        return sequences if len(sequences[0].actions) == 1 else sequences[:_MAX_SEQUENCES]


get_target_solver = cache(TargetSolver)


def get_target_solvers(stage: Stage, solved_targets: tuple[Target, ...]) -> list[TargetSolver]:
    unsolved = (target for target in stage.targets if target not in solved_targets)
    return [get_target_solver(stage, target, solved_targets) for target in unsolved]


@cache
def _compute_distances(
    target: Target, tables: frozenset[Table], max_depth: int
) -> dict[Coordinate, int]:
    """Search backwards from the goals.

    `search.breadth_first` does not apply: these coordinates have no dense index, and the actions
    are not closed under inversion.
    """
    inverses, apply_table = [*map(invert_table, tables)], target.apply_table
    distances = dict.fromkeys(target.goals, 0)
    frontier = set(distances)
    for depth in range(1, max_depth + 1):
        frontier = {apply_table(old, table) for old in frontier for table in inverses}
        frontier -= distances.keys()
        distances |= dict.fromkeys(frontier, depth)
    return distances


def _matches_rule(action: Action, coordinate: Coordinate, distance: int) -> bool:
    rule = action.rule
    if rule.distance not in (None, distance):
        return False
    if not rule.required_facelet:
        return True
    oriented = coordinate.translate(Y_ORIENTATIONS[action.y_index])
    after_auf = oriented.translate(frame.compose_moves(action.auf))
    return frame.get_first_facelet(rule.required_facelet) in after_auf


@cache
def _rotate_action(action: Action, y_index: int) -> list[Move]:
    return [move.conjugate_by_rotation(Axis.Y, y_index - action.y_index) for move in action.moves]


@cache
def _get_ergonomic_costs(action: Action) -> tuple[int, ...]:
    faces = [move.family for move in action.moves if move.family in _FACE_COSTS]
    return tuple(
        sum(
            _FACE_COSTS[rotate_face(face, Axis.Y, (y_index - action.y_index) % 4)] for face in faces
        )
        for y_index in range(4)
    )
