"""`search_algorithms`, and the reusable search behind it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import count, islice
from typing import NamedTuple, cast

import numpy as np

from cubewright.cube import Alg, Move
from cubewright.errors import CubewrightError
from cubewright.notation import NotationError
from cubewright.notation.puzzle_alg import PuzzleAlg
from cubewright.puzzle.definition import Pattern, Puzzle
from cubewright.puzzle.geometry import Indices
from cubewright.puzzle.groups import PermutationGroup
from cubewright.puzzle.mask import Mask
from cubewright.puzzle.polyhedral import PolyhedralPuzzle
from cubewright.puzzles import get_cube_puzzle, get_puzzle
from cubewright.puzzles.cube import CubePuzzle
from cubewright.puzzles.square1 import Square1
from cubewright.puzzles.states import StateLike, read_state
from cubewright.runtime.cancellation import raise_if_cancelled
from cubewright.search.algorithms.generators import create_move_set, get_move_cost, parse_generators
from cubewright.search.algorithms.goals import Goal
from cubewright.search.algorithms.limits import SearchLimits
from cubewright.search.algorithms.square1_reachability import can_solve_square1
from cubewright.search.finger_tricks import get_finger_trick_cost
lazy from cubewright.search.algorithms.meet_in_middle import MeetInMiddleSearch

MAX_RANKED_COUNT = 100_000


class UnreachableGoalError(CubewrightError):
    """No sequence of the generators, of any length, reaches the goal."""


class Solution(NamedTuple):
    """`length` is that of `alg` in the search's metric. Each AUF is a turn of U, or empty."""

    pre_auf: str
    alg: Alg | PuzzleAlg
    post_auf: str
    length: int

    @property
    def finger_trick_cost(self) -> float | None:
        return get_finger_trick_cost(self.alg) if isinstance(self.alg, Alg) else None

    def __str__(self) -> str:
        before, after = (auf and f"({auf})" for auf in (self.pre_auf, self.post_auf))
        return " ".join(filter(None, (before, str(self.alg), after)))


class AlgorithmSearch:
    """One puzzle, move set and goal. Searches of further states reuse its table."""

    def __init__(
        self,
        puzzle: Puzzle | str = "333",
        generators: str | Iterable[str] | None = None,
        goal: Mask | str = "solved",
        metric: str = "htm",
        auf: bool = False,
    ) -> None:
        self.puzzle = puzzle = get_puzzle(puzzle) if isinstance(puzzle, str) else puzzle
        self.generators = parse_generators(generators, puzzle)
        self._move_set = move_set = create_move_set(self.generators, puzzle)
        self._costs = [get_move_cost(name, metric.lower(), puzzle) for name in move_set.names]
        self._moves = [puzzle.parse_alg(name).moves[0] for name in move_set.names]
        self._goal = Goal(goal, puzzle)
        self._aufs = {"": np.arange(len(puzzle.colors))}
        self._automaton_state = 0
        if auf:
            self._aufs |= _get_auf_turns(puzzle)
            if (auf_class := move_set.find_class(self._aufs["U"])) is not None:
                self._automaton_state = auf_class + 1
        goals: dict[bytes, tuple[str, Indices]] = {}
        for name, turn in self._aufs.items():
            for state in self._goal.states:
                goals.setdefault((labels := state[turn.argsort()]).tobytes(), (name, labels))
        self._goals = list(goals.values())  # each with the AUF that follows it
        self._engine: tuple[list[int], MeetInMiddleSearch] | None = None

    @cached_property
    def group(self) -> PermutationGroup:
        generators = [self.puzzle.get_transformation(name) for name in self.generators]
        return PermutationGroup(np.array(generators), self._goal.mask)

    def iter_solutions(
        self,
        state: StateLike,
        *,
        max_moves: int | None = None,
        extra_moves: int | None = None,
        inverse: bool = False,
        rank: str = "length",
        jobs: int | None = None,
        on_length: Callable[[int], object] = lambda _length: None,
    ) -> Iterator[Solution]:
        """Validate the arguments at once, and return a lazy iterator.

        `on_length` is called with each length before it is searched.
        """
        limits = SearchLimits(max_moves, extra_moves, rank, jobs)
        if rank == "fingertricks" and not isinstance(self.puzzle, CubePuzzle):
            raise CubewrightError(
                "ranking_needs_cube",
                "the finger-trick cost is defined for cubes, not for a {puzzle}",
                puzzle=self.puzzle.name,
            )
        pattern = self._goal.read_start(state, inverse=inverse)
        starts = np.array([self._goal.mask.apply(pattern)[turn] for turn in self._aufs.values()])
        goals = [
            index
            for index, (_, goal) in enumerate(self._goals)
            if any(self.group.can_reach(start, goal) for start in starts)
        ]
        if not goals or self._is_blocked_by_shape(pattern):
            raise UnreachableGoalError(
                "unreachable_goal",
                "no sequence of {generators} takes this state to the goal",
                generators=",".join(self.generators),
            )
        solutions = self._iter_by_length(pattern, starts, goals, limits, on_length)
        return _rank_solutions(solutions) if rank == "fingertricks" else solutions

    def parse_alg(self, text: str) -> Alg | PuzzleAlg:
        return Alg(text) if isinstance(self.puzzle, CubePuzzle) else self.puzzle.parse_alg(text)

    def _is_blocked_by_shape(self, pattern: Pattern) -> bool:
        """A Square-1's own generators solve every state, and others may not."""
        return (
            isinstance(self.puzzle, Square1)
            and self._goal.mask == self.puzzle.full_mask
            and not {*self.puzzle.generators} <= {*self._move_set.names}
            and not can_solve_square1(pattern, self.generators)
        )

    def _iter_by_length(
        self,
        pattern: Pattern,
        starts: Indices,
        goals: list[int],
        limits: SearchLimits,
        on_length: Callable[[int], object],
    ) -> Iterator[Solution]:
        if (cached := self._engine) is None or cached[0] != goals:
            rows = np.array([self._goals[index][1] for index in goals])
            cached = self._engine = goals, MeetInMiddleSearch(self._move_set, self._costs, rows)
        engine, pre_aufs, solution_count, shortest = cached[1], list(self._aufs), 0, None
        for length in count():
            sequence_count = engine.enumerator.count_sequences((length + 1) // 2)
            if not limits.allows_length(length, shortest, solution_count, sequence_count):
                return
            on_length(length)
            seen = set()  # a symmetric case has the same algorithm after several AUFs
            paths = engine.iter_paths(starts, length, self._automaton_state, limits.jobs)
            for start, goal, moves in paths:
                if moves in seen or (alg := self._create_alg(pattern, moves)) is None:
                    continue
                if len(starts) > 1:
                    seen.add(moves)
                solution_count += 1
                shortest = length if shortest is None else shortest
                yield Solution(pre_aufs[start], alg, self._goals[goals[goal]][0], length)

    def _create_alg(self, pattern: Pattern, moves: tuple[int, ...]) -> Alg | PuzzleAlg | None:
        """Return None if a move is illegal, as a Square-1's slash can be."""
        nodes = tuple(self._moves[move] for move in moves)
        if isinstance(self.puzzle, CubePuzzle):
            return Alg(cast(tuple[Move, ...], nodes))
        alg = PuzzleAlg(self.puzzle.grammar, nodes)
        if isinstance(self.puzzle, PolyhedralPuzzle):
            return alg
        try:
            pattern.apply(alg)
        except NotationError:
            return None
        return alg.simplify()


def search_algorithms(
    state: StateLike,
    *,
    puzzle: Puzzle | str | None = None,
    generators: str | Iterable[str] | None = None,
    goal: Mask | str = "solved",
    metric: str = "htm",
    auf: bool = False,
    max_moves: int | None = None,
    extra_moves: int | None = None,
    inverse: bool = False,
    rank: str = "length",
    jobs: int | None = None,
) -> Iterator[Alg | PuzzleAlg]:
    """Lazily list the algorithms that take `state` to `goal`, shortest first.

    By default these are all the shortest; `max_moves` or `extra_moves` lists longer ones. With
    `auf`, turns of U before and after are free and are written in parentheses. A state that
    `generators` cannot solve raises at once. The last search's table is kept for the next call.
    """
    puzzle = puzzle if isinstance(puzzle, Puzzle) else find_puzzle(state, puzzle)
    search = get_search(puzzle, parse_generators(generators, puzzle), goal, metric, auf)
    solutions = search.iter_solutions(
        state, max_moves=max_moves, extra_moves=extra_moves, inverse=inverse, rank=rank, jobs=jobs
    )
    return (search.parse_alg(str(found)) if auf else found.alg for found in solutions)


get_search = lru_cache(maxsize=1)(AlgorithmSearch)


def find_puzzle(state: StateLike, puzzle_id: str | None = None) -> Puzzle:
    """Return the puzzle that the arguments select or `state` implies."""
    parsed = read_state(state, puzzle_id)
    return parsed.puzzle if isinstance(parsed, Pattern) else get_cube_puzzle(parsed.size)


def _get_auf_turns(puzzle: Puzzle) -> dict[str, Indices]:
    """Return the turns of U, the smallest first."""
    if not isinstance(puzzle, PolyhedralPuzzle):
        raise CubewrightError(
            "auf_needs_u", "auf needs the move U, which a {puzzle} lacks", puzzle=puzzle.name
        )
    turns = sorted(puzzle.get_powers(["U"]).items(), key=lambda turn: len(turn[0].rstrip("'")))
    return {name: turn.permutation for name, turn in turns}


def _rank_solutions(solutions: Iterator[Solution]) -> Iterator[Solution]:
    def get_rank(solution: Solution) -> tuple[float | None, int]:
        raise_if_cancelled()
        return solution.finger_trick_cost, bool(solution.pre_auf) + bool(solution.post_auf)

    candidates = list(islice(solutions, MAX_RANKED_COUNT + 1))
    if len(candidates) > MAX_RANKED_COUNT:
        raise CubewrightError(
            "too_many_to_rank",
            "more than {maximum:,} algorithms would have to be ranked: allow fewer moves",
            maximum=MAX_RANKED_COUNT,
        )
    yield from sorted(candidates, key=get_rank)
