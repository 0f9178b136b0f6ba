"""One IDA* iteration below some move prefixes, down to the depth of the Bloom filter.

A node holds the three axis conjugates of a cube and of its inverse, and the table gives a lower
bound for each. A bound that equals the remaining depth says more: U and D turns preserve the
table's goal, so the solution cannot end on that axis. Each node therefore keeps the possible
first and last moves of its solution, and is expanded at the end that has fewer.

Children pass the six probes as a batch of candidates; only the survivors are stored as nodes.
A node's level is its remaining depth minus the Bloom filter's depth. On level 0 that filter
replaces the six probes. On level 1 the deep filter takes over once a probe prunes too little.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cubewright.cube import Alg
from cubewright.cube.cubie_vector import (
    ALL_MOVES,
    CANONICAL_SUCCESSORS,
    MOVE_COUNT,
    MOVE_CUBES,
    CubeArray,
    compose,
    create_alg,
    load_cube,
    store_cube,
)
from cubewright.runtime.cancellation import raise_if_cancelled
from cubewright.runtime.jit import StructRecord, jit_inline, jit_kernel
from cubewright.runtime.simd import count_set_bits, count_trailing_zeros
from cubewright.runtime.table_cache import allocate_aligned
from cubewright.solvers.cube3.optimal.bloom_filter import (
    BLOOM_FILTER_DEPTH,
    DEEP_FILTER_DEPTH,
    BloomFilter,
    load_bloom_filter,
    load_corner_reduction,
)
from cubewright.solvers.cube3.optimal.prefixes import Prefixes
from cubewright.solvers.cube3.optimal.pruning import (
    apply_candidate_move,
    filter_candidates,
    prune_candidates,
    store_move_table_rows,
)
from cubewright.solvers.cube3.optimal.search_state import (
    FIRST_MOVES_SHIFT,
    LEVEL_WIDTH,
    MOVE_SHIFT,
    PARENT_SHIFT,
    SEARCH_STATE_DTYPE,
)
from cubewright.solvers.cube3.optimal.short_search import run_short_search
from cubewright.solvers.cube3.optimal.tables import Heuristic
from cubewright.solvers.cube3.pruning_table import (
    MAX_ENTRY,
    PruningTable,
)
from cubewright.solvers.cube3.symmetry import store_conjugates
from cubewright.solvers.cube3.two_phase.solver import get_node_budget

_EXHAUSTED, _SUSPENDED = -1, -2

_state_pool: list[StructRecord] = []


class SearchResult(NamedTuple):
    solution: Alg | None
    probe_count: int
    deep_node_counts: NDArray[np.int64]  # predict which prefix will have a solution one move longer


def search_prefixes(
    cube: CubeArray, heuristic: Heuristic, depth: int, prefixes: Prefixes, use_deep_filter: bool
) -> SearchResult:
    """Search for a solution of `depth` moves with one of `prefixes`, given none is shorter."""
    words = load_bloom_filter(BLOOM_FILTER_DEPTH)
    deep_words = load_bloom_filter(DEEP_FILTER_DEPTH) if use_deep_filter else words[:0]
    tables = *heuristic, load_corner_reduction(), words, deep_words
    try:
        state = _state_pool.pop()
    except IndexError:
        state = allocate_aligned((1,), SEARCH_STATE_DTYPE)[0]
    try:
        _start_search(state, cube, prefixes, depth - prefixes.shape[1] - BLOOM_FILTER_DEPTH)
        while (leaf := _resume_search(*tables, state, get_node_budget())) == _SUSPENDED:
            raise_if_cancelled()
        solution = None if leaf == _EXHAUSTED else _trace_solution(state, prefixes, leaf)
        deep_node_counts = state["deep_node_counts"][: len(prefixes)].copy()
        return SearchResult(solution, int(state["probe_count"]), deep_node_counts)
    finally:
        _state_pool.append(state)


def _trace_solution(state: StructRecord, prefixes: Prefixes, node: int) -> Alg:
    """Extend the solution of a leaf `node` to a solution of the cube."""
    solution = create_alg(state["leaf_path"][1 : 1 + state["leaf_length"]])
    for _ in range(state["root_level"]):
        suffix = solution.inverse() if state["is_inverted"][node] else solution
        solution = create_alg([state["moves"][node]]) + suffix
        node = state["parents"][node]
    return (create_alg(prefixes[state["roots"][node]]) + solution).simplify()  # writes R2' as R2


@jit_inline
def _generate_candidates(
    lookup: StructRecord, state: StructRecord, level: int, will_probe: bool
) -> int:
    node, end, count = state.open_start[level], state.open_end[level], 0
    while node < end and count <= LEVEL_WIDTH - MOVE_COUNT:
        if will_probe:
            store_move_table_rows(lookup, state, node)
        moves = np.int64(state.first_moves[node])
        inherited = node << PARENT_SHIFT | state.last_moves[node]
        while moves:
            move = count_trailing_zeros(moves)
            moves &= moves - 1
            first_moves = CANONICAL_SUCCESSORS[move] << FIRST_MOVES_SHIFT
            state.candidates[np.uint64(count)] = inherited | move << MOVE_SHIFT | first_moves
            count += 1
        node += 1
    state.open_start[level] = node
    return count


@jit_inline
def _store_candidates(lookup: StructRecord, state: StructRecord, level: int, count: int) -> None:
    start = level * LEVEL_WIDTH
    for index in range(count):
        candidate, node = state.candidates[index], start + index
        last_moves, first_moves = candidate & ALL_MOVES, candidate >> FIRST_MOVES_SHIFT & ALL_MOVES
        is_inverted = count_set_bits(last_moves) < count_set_bits(first_moves)
        state.first_moves[node] = last_moves if is_inverted else first_moves
        state.last_moves[node] = first_moves if is_inverted else last_moves
        state.parents[node] = parent = candidate >> PARENT_SHIFT
        state.roots[node] = root = state.roots[parent]
        state.deep_node_counts[root] += level < MAX_ENTRY
        state.moves[node] = candidate >> MOVE_SHIFT & 31
        state.is_inverted[node] = is_inverted
        for axis in range(3):
            cube, inverse = apply_candidate_move(lookup, state, candidate, axis)
            store_cube(state.conjugates, 6 * node + axis + 3 * is_inverted, cube)
            store_cube(state.conjugates, 6 * node + axis + 3 - 3 * is_inverted, inverse)
    state.open_start[level], state.open_end[level] = start, start + count


@jit_kernel
def _start_search(state: StructRecord, cube: CubeArray, prefixes: Prefixes, level: int) -> None:
    state.open_start[:], state.open_end[:] = 0, 0
    start = level * LEVEL_WIDTH
    for index, prefix in enumerate(prefixes):
        root, root_cube = start + index, load_cube(cube, 0)
        for move in prefix:
            root_cube = compose(root_cube, load_cube(MOVE_CUBES, move))
        store_cube(state.conjugates, 0, root_cube)
        store_conjugates(state.conjugates, 0, state.conjugates[6 * root :])
        state.first_moves[root] = CANONICAL_SUCCESSORS[prefix[-1]]
        state.last_moves[root], state.roots[root] = ALL_MOVES, index
        state.deep_node_counts[index] = 0
    state.open_start[level], state.open_end[level] = start, start + len(prefixes)
    state.level = state.root_level = level
    state.probe_count = 0


@jit_kernel
def _resume_search(
    lookup: StructRecord,
    table: PruningTable,
    reduction: StructRecord,
    words: BloomFilter,
    deep_words: BloomFilter,
    state: StructRecord,
    probe_budget: int,
) -> int:
    """Return the leaf of a solution, `_SUSPENDED` or `_EXHAUSTED`."""
    probe_limit = state.probe_count + probe_budget
    while state.probe_count < probe_limit:
        while state.open_start[state.level] == state.open_end[state.level]:
            if state.level == state.root_level:
                return _EXHAUSTED
            state.level += 1
        if not state.level:
            leaf = state.open_start[0]
            state.open_start[0] += 1
            stack, path = state.leaf_stack[:], state.leaf_path[:]
            store_cube(stack, 0, load_cube(state.conjugates, 6 * leaf))
            state.leaf_length = run_short_search(reduction, words, stack, path)
            if state.leaf_length >= 0:
                return int(leaf)
            continue
        level = state.level - 1
        max_entry = level + BLOOM_FILTER_DEPTH - lookup.base_depth
        will_probe = level > 0 and max_entry <= MAX_ENTRY
        count = _generate_candidates(lookup, state, state.level, will_probe)
        use_deep_filter = level <= 1 and len(deep_words) > 0
        for probe in range(6 * will_probe):
            previous_count = count
            count = prune_candidates(lookup, table, state, max_entry, count, probe % 3, probe >= 3)
            if use_deep_filter and 6 * count > 5 * previous_count:
                break
        if not level:
            count = filter_candidates(lookup, reduction, words, state, BLOOM_FILTER_DEPTH, count)
        if use_deep_filter:  # on level 0, it removes most of the other filter's false positives
            count = filter_candidates(
                lookup, reduction, deep_words, state, DEEP_FILTER_DEPTH, count
            )
        _store_candidates(lookup, state, level, count)
        state.level = level
    return _SUSPENDED
