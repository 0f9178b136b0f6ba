"""Prune a batch of candidates: compute every index, then read the entries with prefetching."""

import numpy as np

from cubewright.cube.cubie_vector import (
    ALL_MOVES,
    MOVE_COUNT,
    CubieVector,
    compose,
    load_cube,
    store_cube,
)
from cubewright.runtime.jit import StructRecord, jit_inline
from cubewright.runtime.simd import prefetch
from cubewright.solvers.cube3.coordinates import (
    FLIP_COUNT,
    TWIST_COUNT,
    get_sorted_slice_coordinate,
)
from cubewright.solvers.cube3.optimal.bloom_filter import (
    BloomFilter,
    has_bits,
    locate_cube,
)
from cubewright.solvers.cube3.optimal.search_state import (
    FIRST_MOVES_SHIFT,
    MOVE_SHIFT,
    PARENT_SHIFT,
)
from cubewright.solvers.cube3.pruning_table import (
    MAX_ENTRY,
    PruningTable,
    get_pruning_index,
    get_reducing_symmetry,
    prefetch_entry,
    read_entry,
    reduce_coordinates,
)

_PREFETCH_DISTANCE = 48  # probes


@jit_inline
def apply_candidate_move(
    lookup: StructRecord, state: StructRecord, candidate: int, axis: int
) -> tuple[CubieVector, CubieVector]:
    """Return the candidate's conjugate for `axis`, and the inverse of that."""
    index = 6 * (candidate >> PARENT_SHIFT) + axis
    move = axis * MOVE_COUNT + (candidate >> MOVE_SHIFT & 31)
    cube = compose(load_cube(state.conjugates, index), load_cube(lookup.move_cubes, move))
    inverse_move = load_cube(lookup.inverse_move_cubes, move)
    return cube, compose(inverse_move, load_cube(state.conjugates, index + 3))


@jit_inline
def store_move_table_rows(lookup: StructRecord, state: StructRecord, node: int) -> None:
    for axis in range(3):
        cube = load_cube(state.conjugates, 6 * node + axis)
        sorted_slice = get_sorted_slice_coordinate(load_cube(state.conjugates, 6 * node + axis + 3))
        index = np.uint32(get_pruning_index(lookup.reduction, sorted_slice, cube))
        row, symmetry = index // FLIP_COUNT, get_reducing_symmetry(lookup.reduction, sorted_slice)
        rows = state.move_table_rows[np.uint64(3 * node + axis)]
        rows[0], rows[1] = row // TWIST_COUNT * MOVE_COUNT, row % TWIST_COUNT * MOVE_COUNT
        rows[2], rows[3] = index % FLIP_COUNT * MOVE_COUNT, (3 * symmetry + axis) * MOVE_COUNT


@jit_inline
def _get_forward_index(lookup: StructRecord, state: StructRecord, candidate: int, axis: int) -> int:
    """Return the pruning index of a candidate's conjugate, from its parent's coordinates."""
    rows = state.move_table_rows[np.uint64(3 * (candidate >> PARENT_SHIFT) + axis)]
    move = lookup.move_conjugates[rows[3] + np.uint16(candidate >> MOVE_SHIFT & 31)]
    twist, flip = lookup.twist_moves[rows[1] + move], lookup.flip_moves[rows[2] + move]
    return reduce_coordinates(lookup.reduction, lookup.slice_moves[rows[0] + move], twist, flip)


@jit_inline
def _get_inverse_index(lookup: StructRecord, state: StructRecord, candidate: int, axis: int) -> int:
    """The move precedes the parent's inverse, so move tables do not apply."""
    cube, inverse = apply_candidate_move(lookup, state, candidate, axis)
    return get_pruning_index(lookup.reduction, get_sorted_slice_coordinate(cube), inverse)


@jit_inline
def prune_candidates(
    lookup: StructRecord,
    table: PruningTable,
    state: StructRecord,
    max_entry: int,
    count: int,
    axis: int,
    use_inverse: bool,
) -> int:
    """Probe one conjugate of each candidate, and compact the survivors. Return their count."""
    for index in range(count):
        if use_inverse:
            pruning_index = _get_inverse_index(lookup, state, state.candidates[index], axis)
        else:
            pruning_index = _get_forward_index(lookup, state, state.candidates[index], axis)
        state.pruning_indices[index] = pruning_index
    for index in range(min(count, _PREFETCH_DISTANCE)):
        prefetch_entry(table, state.pruning_indices[index])
    shift = FIRST_MOVES_SHIFT if use_inverse else 0
    for entry in range(MAX_ENTRY + 1):
        state.masks_by_entry[entry] = -(entry <= max_entry)
    state.masks_by_entry[max_entry] = ~(lookup.axis_moves[axis] << shift)
    survivor_count = 0
    for index in range(count):
        ahead = np.uint64(min(index + _PREFETCH_DISTANCE, count - 1))  # unsigned: no wraparound
        prefetch_entry(table, state.pruning_indices[ahead])
        entry = read_entry(table, state.pruning_indices[index])
        candidate = state.candidates[index] & state.masks_by_entry[entry]
        state.candidates[np.uint64(survivor_count)] = candidate
        survivor_count += candidate & ALL_MOVES << shift != 0
    state.probe_count += count
    return survivor_count


@jit_inline
def filter_candidates(
    lookup: StructRecord,
    reduction: StructRecord,
    words: BloomFilter,
    state: StructRecord,
    max_moves: int,
    count: int,
) -> int:
    """Keep the candidates that a Bloom filter holds. Return their count."""
    for index in range(count):
        cube, inverse = apply_candidate_move(lookup, state, state.candidates[index], 0)
        store_cube(state.candidate_cubes, 2 * index, cube)
        store_cube(state.candidate_cubes, 2 * index + 1, inverse)
    for index in range(count):
        location = locate_cube(reduction, words, state.candidate_cubes, 2 * index, max_moves)
        state.word_indices[index], state.word_bits[index] = location
    for index in range(min(count, _PREFETCH_DISTANCE)):
        prefetch(words, 8 * np.int64(state.word_indices[index]))
    survivor_count = 0
    for index in range(count):
        ahead = np.uint64(min(index + _PREFETCH_DISTANCE, count - 1))
        prefetch(words, 8 * np.int64(state.word_indices[ahead]))
        state.candidates[np.uint64(survivor_count)] = state.candidates[index]
        survivor_count += has_bits(words, state.word_indices[index], state.word_bits[index])
    state.probe_count += count
    return survivor_count
