"""Build the two-phase tables."""

import inspect
from collections.abc import Callable, Iterator

import numpy as np

from cubewright.cube.cubie_vector import (
    CANONICAL_SUCCESSORS,
    CORNER_OFFSET,
    EDGE_OFFSET,
    INVERSE_MOVES,
    MOVE_COUNT,
    MOVE_CUBES,
    NO_MOVE,
    SLICE_OFFSET,
    SOLVED,
    compose_batch,
    get_move_indices,
    list_moves,
)
from cubewright.cube.geometry import Indices
from cubewright.runtime.jit import StructRecord
from cubewright.runtime.table_cache import check_depth_distribution
from cubewright.search.breadth_first import RowSymmetry, compute_distances
from cubewright.solvers.cube3.coordinates import (
    FLIP_COUNT,
    TWIST_COUNT,
    compute_coordinates,
    enumerate_permutations,
)
from cubewright.solvers.cube3.pruning_table_builder import (
    CoordinateSpace,
    count_states_by_entry,
    fill_pruning_table,
)
from cubewright.solvers.cube3.symmetry import (
    UD_SYMMETRY_COUNT,
    conjugate_by_axis_rotations,
    conjugate_by_ud_symmetries,
)
from cubewright.solvers.cube3.two_phase.tables import (
    MAX_CORNER_EDGE_DISTANCE,
    MAX_PREMOVES,
    PERIMETER_DEPTH,
    PHASE_1_LAST_MOVES,
    PHASE_2_MOVES,
    get_perimeter_key,
    get_perimeter_slot,
)

# The cosets of G1 at distance up to 7, 8, 9, and 10 to 12.
_PHASE_1_DISTRIBUTION = (13_209_134, 124_946_368, 821_605_960, 1_257_331_658)
_CORNER_SLICE_DISTRIBUTION = (
    1, 10, 67, 404, 2023, 8504, 28545, 69734, 127540, 179700, 189120, 199200, 116112, 44416, 2304,
)  # fmt: skip

# Uncompiled, these also work on arrays.
_get_keys, _get_slots = inspect.unwrap(get_perimeter_key), inspect.unwrap(get_perimeter_slot)


def fill_tables(tables: StructRecord, advance: Callable[[float], None]) -> None:
    """`advance` receives each completed fraction of the work."""
    space, pruning_table = CoordinateSpace(sorted_slice=False), tables["pruning_table"]
    space.fill_reduction(tables["reduction"])
    advance(0.2)
    fill_pruning_table(space, pruning_table, PERIMETER_DEPTH, lambda step: advance(0.35 * step))
    counts = count_states_by_entry(space, pruning_table)
    check_depth_distribution("phase 1", counts, _PHASE_1_DISTRIBUTION)
    _fill_perimeter(tables, space)
    advance(0.15)
    _fill_phase_2_tables(tables, lambda step: advance(0.3 * step))
    _fill_premoves(tables)
    tables["original_moves"] = get_move_indices(conjugate_by_axis_rotations(MOVE_CUBES)).argsort()


def _fill_perimeter(tables: StructRecord, space: CoordinateSpace) -> None:
    move_conjugates = get_move_indices(conjugate_by_ud_symmetries(MOVE_CUBES))
    six_bits = np.arange(64)[:, None] >> np.arange(6) & 1
    tables["original_move_masks"] = (1 << move_conjugates.argsort()).reshape(-1, 3, 6) @ six_bits.T

    entries = np.concatenate(list(_iter_perimeter_layers(space, move_conjugates)))
    slots = _get_slots(entries >> MOVE_COUNT)
    order, ranks = slots.argsort(kind="stable"), np.arange(len(entries))
    # Linear probing: each entry goes to its hash slot, or directly after the previous entry.
    tables["perimeter"][np.maximum.accumulate(slots[order] - ranks) + ranks] = entries[order]


def _iter_perimeter_layers(space: CoordinateSpace, move_conjugates: Indices) -> Iterator[Indices]:
    """Yield the hash table's entries for depth 0, 1, 2..., searching backwards from G1."""
    indices, first_moves = np.array([space.solved_class * TWIST_COUNT * FLIP_COUNT]), np.array([-1])
    yield _get_keys(indices, 0) << MOVE_COUNT | 1
    for depth in range(1, PERIMETER_DEPTH + 1):
        predecessors: list[Indices] = []
        for move in range(MOVE_COUNT):
            starts_with_other_face = first_moves & ~(7 << move // 3 * 3) != 0
            frontier = indices[starts_with_other_face]
            predecessors += _iter_predecessors(space, frontier, move, move_conjugates)
        pairs = np.sort(np.concatenate(predecessors))
        if depth == 1:
            pairs = pairs[np.isin(pairs & 31, PHASE_1_LAST_MOVES)]
        indices, group_starts = np.unique(pairs >> 5, return_index=True)
        first_moves = np.bitwise_or.reduceat(1 << (pairs & 31), group_starts)
        yield _get_keys(indices, depth) << MOVE_COUNT | first_moves


def _iter_predecessors(
    space: CoordinateSpace, indices: Indices, move: int, move_conjugates: Indices
) -> Iterator[Indices]:
    """Yield `pruning index << 5 | move` for every reduced form of the states before `move`."""
    rows, flips = np.divmod(indices, FLIP_COUNT)
    classes, twists = np.divmod(rows, TWIST_COUNT)
    inverse = INVERSE_MOVES[move]
    slices = space.slice_moves[inverse, space.representatives[classes]]
    twists, flips = space.twist_moves[inverse, twists], space.flip_moves[inverse, flips]
    for symmetry in range(UD_SYMMETRY_COUNT):
        is_reducing = space.slice_conjugates[symmetry] == space.representatives[space.classes]
        selected = np.flatnonzero(is_reducing[slices])
        twist = space.twist_conjugates[symmetry, twists[selected]]
        flip = space.flip_conjugates[symmetry, flips[selected]]
        flip ^= space.added_flips[symmetry, slices[selected]]
        row = space.classes[slices[selected]] * TWIST_COUNT + twist
        yield (row * FLIP_COUNT + flip) << 5 | move_conjugates[symmetry, move]


def _fill_phase_2_tables(tables: StructRecord, advance: Callable[[float], None]) -> None:
    moves = MOVE_CUBES[list_moves(PHASE_2_MOVES), None]
    cubes = enumerate_permutations(8, EDGE_OFFSET, CORNER_OFFSET)
    slice_cubes = enumerate_permutations(4, SLICE_OFFSET)
    successors = compute_coordinates(compose_batch(cubes, moves))
    corner_moves = successors.corner_permutation
    slice_moves = compute_coordinates(compose_batch(slice_cubes, moves)).slice_permutation
    distances = compute_distances(corner_moves.T, slice_moves.T, (0, 0))
    counts = np.bincount(distances.ravel())
    check_depth_distribution("corners and slice", counts, _CORNER_SLICE_DISTRIBUTION)
    tables["corner_slice_distances"] = distances

    conjugates = compute_coordinates(conjugate_by_ud_symmetries(cubes))
    tables["edge_conjugates"] = conjugates.edge_permutation
    corner_conjugates = conjugates.corner_permutation
    symmetries = corner_conjugates.argmin(axis=0)
    representatives, classes = np.unique(corner_conjugates.min(axis=0), return_inverse=True)
    tables["corner_classes"] = classes << 4 | symmetries
    class_moves = corner_moves.T[representatives]
    distances = compute_distances(
        classes[class_moves],
        successors.edge_permutation.T,
        (0, 0),
        max_depth=MAX_CORNER_EDGE_DISTANCE - 1,
        symmetry=RowSymmetry(
            np.ascontiguousarray(symmetries[class_moves], np.int32),
            np.ascontiguousarray(conjugates.edge_permutation, np.int32),
            np.ascontiguousarray((corner_conjugates[:, representatives] == representatives).T),
        ),
        report_progress=advance,
    )
    np.minimum(distances, MAX_CORNER_EDGE_DISTANCE, out=distances)
    pairs = distances.reshape(-1, 2)
    np.left_shift(pairs[:, 1], 4, out=tables["corner_edge_distances"])
    tables["corner_edge_distances"] |= pairs[:, 0]


def _fill_premoves(tables: StructRecord) -> None:
    sequences: list[tuple[int, ...]] = [(), *((move,) for move in PHASE_1_LAST_MOVES)]
    for sequence in sequences:  # grows during the iteration, so shorter sequences come first
        if 0 < len(sequence) < MAX_PREMOVES:
            successors = list_moves(CANONICAL_SUCCESSORS[sequence[-1]])
            sequences += [(*sequence, move) for move in successors]
    tables["premoves"] = [(*moves, *[NO_MOVE] * (MAX_PREMOVES - len(moves))) for moves in sequences]
    cubes = SOLVED
    for moves in tables["premoves"].T:
        cubes = compose_batch(cubes, np.vstack([MOVE_CUBES, SOLVED])[moves])
    tables["premove_cubes"] = cubes
