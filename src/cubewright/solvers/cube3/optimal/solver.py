"""Iterative deepening: raise the lower bound until it meets the best known solution."""

import math
import threading
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cached_property, partial

import numpy as np

from cubewright.cube import Alg
from cubewright.cube.cubie_vector import CubeArray, create_alg
from cubewright.i18n import Message
from cubewright.runtime.cancellation import cancel_after, get_remaining_seconds, raise_if_cancelled
from cubewright.runtime.parallel import get_thread_count, map_in_order
from cubewright.runtime.progress import track_task
from cubewright.solvers.cube3.optimal import tables
from cubewright.solvers.cube3.optimal.bloom_filter import (
    BLOOM_FILTER_DEPTH,
    DEEP_FILTER_DEPTH,
    is_filter_loaded,
    load_bloom_filter,
)
from cubewright.solvers.cube3.optimal.prefixes import (
    Prefixes,
    extend_prefixes,
    list_distinct_prefixes,
)
from cubewright.solvers.cube3.optimal.search import SearchResult, search_prefixes
from cubewright.solvers.cube3.optimal.search_state import LEVEL_WIDTH
from cubewright.solvers.cube3.optimal.short_search import find_short_solution
from cubewright.solvers.cube3.two_phase.solver import (
    find_first_solution,
    iter_search_results,
    read_solution,
)
from cubewright.solvers.results import OptimalResult, SearchInterrupted

_MAX_SMALL_TABLE_DEPTH = 15
_MAX_SILENT_DEPTH = 16  # deeper iterations take seconds
_PREFIX_LENGTH = 2
_MAX_TWO_MOVE_PREFIX_DEPTH = 18  # deeper iterations have tasks of minutes
_BRANCHING_FACTOR = 13.35
PROBES_PER_TASK = 400_000
MIN_DEEP_FILTER_PROBES = 1_000_000
_DEEP_FILTER_BUILD_SECONDS = 20
# The two-phase nodes to spend on finding a solution, for each probe that IDA* would take.
TWO_PHASE_EFFORT = 0.1


def find_optimal_solution(
    cube: CubeArray,
    max_moves: int | None,
    seconds: float | None,
    jobs: int | None,
    *,
    small_tables_only: bool = False,
) -> OptimalResult:
    """Stop early after `seconds`, or once the lower bound exceeds `max_moves`.

    With `small_tables_only` and one job, the solution does not depend on which tables are loaded.
    """
    search = _IterativeDeepening(cube, get_thread_count(jobs), small_tables_only)
    try:
        with cancel_after(seconds):
            while not search.result.is_optimal and (max_moves is None or search.depth <= max_moves):
                search.run_iteration()
    except KeyboardInterrupt:
        if max_moves is not None and len(search.solution) > max_moves:
            raise
        raise SearchInterrupted(search.result) from None
    return search.result


class _IterativeDeepening:
    def __init__(self, cube: CubeArray, jobs: int, small_tables_only: bool) -> None:
        self._small_tables_only = small_tables_only
        self._cube, self._jobs = cube, jobs
        first = find_first_solution(self._cube)
        self.solution, self.depth = first.solution, first.lower_bound
        self._expected_probe_count = 0.0  # of the next iteration

    @cached_property
    def _prefixes(self) -> Prefixes:
        return list_distinct_prefixes(self._cube)

    @property
    def result(self) -> OptimalResult:
        return OptimalResult(self.solution, self.depth)

    def run_iteration(self) -> None:
        """Find a solution of `depth` moves, or increment `depth`."""
        if self.depth <= BLOOM_FILTER_DEPTH + _PREFIX_LENGTH:
            moves = find_short_solution(self._cube, self.depth)
            solution = None if moves is None else create_alg(moves)
        else:
            solution = self._run_two_phase_search() or self._run_ida_star()
        if solution is None:
            self.depth += 1
        else:
            self.solution = solution

    def _run_two_phase_search(self) -> Alg | None:
        """Shorten `solution`. Return it if it has `depth` moves, which makes IDA* unnecessary."""
        node_limit = int(TWO_PHASE_EFFORT * self._expected_probe_count / self._jobs)
        # A long search may be interrupted, so it also keeps solutions of more than `depth` moves.
        is_long = self.depth > _MAX_SILENT_DEPTH or math.isfinite(get_remaining_seconds())
        max_moves = len(self.solution) - 1 if is_long else self.depth
        for [result] in iter_search_results(self._cube, max_moves, self.depth, node_limit):
            self.solution = read_solution(result, self.solution)
        raise_if_cancelled()
        return self.solution if len(self.solution) == self.depth else None

    def _run_ida_star(self) -> Alg | None:
        if self._small_tables_only:
            heuristic, use_deep_filter = tables.load_small_heuristic(), False
        else:
            heuristic, use_deep_filter = self._load_heuristic(), self._load_deep_filter()
        search = partial(
            search_prefixes, self._cube, heuristic, self.depth, use_deep_filter=use_deep_filter
        )
        load_bloom_filter(BLOOM_FILTER_DEPTH)  # in a task, the deadline could cancel its build
        prefixes = self._prefixes
        if self.depth > _MAX_TWO_MOVE_PREFIX_DEPTH:
            prefixes = extend_prefixes(prefixes)
        task_count = min(len(prefixes), int(self._expected_probe_count / PROBES_PER_TASK))
        task_count = max(task_count, math.ceil(len(prefixes) / LEVEL_WIDTH))
        results = []
        with closing(self._run_tasks(search, np.array_split(prefixes, task_count))) as tasks:
            for result in tasks:
                if result.solution:
                    return result.solution
                results.append(result)
        self._expected_probe_count = _BRANCHING_FACTOR * sum(r.probe_count for r in results)
        if prefixes is self._prefixes:
            deep_node_counts = np.concatenate([result.deep_node_counts for result in results])
            self._prefixes = prefixes[np.argsort(-deep_node_counts, kind="stable")]
        return None

    def _run_tasks(
        self, search: Callable[[Prefixes], SearchResult], tasks: list[Prefixes]
    ) -> Generator[SearchResult]:
        if len(tasks) == 1:  # too short for threads and a progress bar
            yield search(tasks[0])
            return
        label = Message(
            "searching_depth",
            "Ruled out {exhausted_depth} moves, found {length}; trying {depth}",
            exhausted_depth=self.depth - 1,
            length=len(self.solution),
            depth=self.depth,
        )
        # Other threads solve one of many cubes, and the label does not say which.
        announce = (
            self.depth > _MAX_SILENT_DEPTH and threading.current_thread() is threading.main_thread()
        )
        with (
            closing(map_in_order(search, tasks, jobs=self._jobs)) as results,
            track_task(label, len(tasks), announce=announce) as task,
        ):
            for result in results:
                yield result
                task.advance()

    def _load_heuristic(self) -> tables.Heuristic:
        load_seconds = tables.estimate_large_load_seconds()
        pays_off = self.depth > _MAX_SMALL_TABLE_DEPTH and get_remaining_seconds() > load_seconds
        if pays_off or not load_seconds:
            return tables.load_large_heuristic()
        return tables.load_small_heuristic()

    def _load_deep_filter(self) -> bool:
        """Load the deep filter if that pays. Return whether it is loaded."""
        is_costly = self._expected_probe_count > MIN_DEEP_FILTER_PROBES
        if is_costly and get_remaining_seconds() > _DEEP_FILTER_BUILD_SECONDS:
            load_bloom_filter(DEEP_FILTER_DEPTH)
        return is_filter_loaded(DEEP_FILTER_DEPTH)
