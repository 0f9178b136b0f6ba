"""The two heuristics of the optimal search: the two-phase pruning table, and an 882 MB one."""

import threading
from functools import cache, partial
from itertools import permutations
from typing import NamedTuple

import numpy as np

from cubewright.cube.cubie_vector import INVERSE_MOVES, MOVE_COUNT, MOVE_CUBES, get_move_indices
from cubewright.i18n import Message
from cubewright.runtime.jit import StructRecord
from cubewright.runtime.progress import track_task
from cubewright.runtime.resources import check_table_resources
from cubewright.runtime.table_cache import (
    Arrays,
    allocate_aligned,
    check_depth_distribution,
    get_table_path,
    is_loaded,
    load_tables,
)
from cubewright.solvers.cube3.coordinates import FLIP_COUNT, TWIST_COUNT
from cubewright.solvers.cube3.pruning_table import (
    SYMMETRY_REDUCTION_DTYPE,
    WORDS_PER_CLASS,
    PruningTable,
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
from cubewright.solvers.cube3.two_phase.solver import load_two_phase_tables
from cubewright.solvers.cube3.two_phase.tables import PERIMETER_DEPTH, UD_MOVES

_LARGE_TABLE_NAME = "optimal-1"
_LARGE_CLASS_COUNT, _LARGE_BASE_DEPTH = 788, 8
LARGE_TABLE_BYTES = _LARGE_CLASS_COUNT * WORDS_PER_CLASS * 8
# The states at distance up to 8, 9, 10, and more.
_LARGE_DISTRIBUTION = (509_062_452, 4_716_114_612, 26_231_976_362, 21_753_081_454)
_BUILD_OVERHEAD_BYTES = 150_000_000
_large_table_lock = threading.Lock()

_LOOKUP_DTYPE = np.dtype(
    [
        ("reduction", SYMMETRY_REDUCTION_DTYPE),  # by sorted slice coordinate
        # Move tables of the reduced coordinates. `slice_moves` holds entries of `slice_classes`.
        ("slice_moves", np.uint32, _LARGE_CLASS_COUNT * MOVE_COUNT),
        ("twist_moves", np.uint16, TWIST_COUNT * MOVE_COUNT),
        ("flip_moves", np.uint16, FLIP_COUNT * MOVE_COUNT),
        ("move_conjugates", np.uint8, UD_SYMMETRY_COUNT * 3 * MOVE_COUNT),  # of `move_cubes`
        ("move_cubes", np.uint8, (3 * MOVE_COUNT, 32)),  # conjugated by each axis rotation
        ("inverse_move_cubes", np.uint8, (3 * MOVE_COUNT, 32)),
        ("axis_moves", np.int64, 3),  # the moves that each rotation maps to U and D turns
        ("base_depth", np.int64),
    ],
    align=True,
)


class Heuristic(NamedTuple):
    lookup: StructRecord
    table: PruningTable


@cache
def load_small_heuristic() -> Heuristic:
    """Reuse the two-phase pruning table, which ignores the order of the slice edges."""
    return Heuristic(_load_lookup(sorted_slice=False), load_two_phase_tables()["pruning_table"])


@cache
def load_large_heuristic() -> Heuristic:
    with _large_table_lock:  # a second thread would count the table itself as used memory
        if not is_loaded(_LARGE_TABLE_NAME):
            check_resources()
        arrays = load_tables(_LARGE_TABLE_NAME, _build_large_table)
    return Heuristic(_load_lookup(sorted_slice=True), arrays["planes"])


def estimate_large_load_seconds() -> float:
    """Return a pessimistic estimate of how long `load_large_heuristic` will take."""
    if is_loaded(_LARGE_TABLE_NAME):
        return 0
    return 2 if get_table_path(_LARGE_TABLE_NAME).exists() else 100


def check_resources() -> None:
    """Raise, before any work is done, if the large table does not fit in memory or on disk."""
    required = LARGE_TABLE_BYTES + _BUILD_OVERHEAD_BYTES
    label = Message("optimal_solver_table", "the optimal solver's pruning table")
    is_built = get_table_path(_LARGE_TABLE_NAME).exists()
    check_table_resources(label, required, 0 if is_built else required)


def _load_lookup(sorted_slice: bool) -> StructRecord:
    name = f"optimal-{'large' if sorted_slice else 'small'}-lookup-1"
    return load_tables(name, partial(_build_lookup, sorted_slice))["record"].view(_LOOKUP_DTYPE)[0]


def _build_lookup(sorted_slice: bool) -> Arrays:
    space, buffer = CoordinateSpace(sorted_slice), np.zeros(_LOOKUP_DTYPE.itemsize, np.uint8)
    lookup = buffer.view(_LOOKUP_DTYPE)[0]
    lookup["base_depth"] = _LARGE_BASE_DEPTH if sorted_slice else PERIMETER_DEPTH
    space.fill_reduction(lookup["reduction"])
    if not sorted_slice:
        positions = np.array(list(permutations(range(12), 4)))
        sorted_slices = positions @ [1, 1 << 8, 1 << 4, 1 << 12]
        slice_classes = lookup["reduction"]["slice_classes"]
        slice_classes[sorted_slices] = slice_classes[(1 << positions).sum(axis=1)]
    slice_moves = space.class_entries[space.slice_moves[:, space.representatives].T].ravel()
    lookup["slice_moves"][: len(slice_moves)] = slice_moves
    lookup["twist_moves"] = space.twist_moves.T.ravel()
    lookup["flip_moves"] = space.flip_moves.T.ravel()

    moves = get_move_indices(conjugate_by_axis_rotations(MOVE_CUBES))
    lookup["move_cubes"] = MOVE_CUBES[moves.ravel()]
    lookup["inverse_move_cubes"] = MOVE_CUBES[INVERSE_MOVES[moves.ravel()]]
    lookup["move_conjugates"] = get_move_indices(
        conjugate_by_ud_symmetries(MOVE_CUBES[moves])
    ).ravel()
    lookup["axis_moves"] = (UD_MOVES >> moves & 1) @ (1 << np.arange(MOVE_COUNT))
    return {"record": buffer}


def _build_large_table() -> Arrays:
    label = Message(
        "building_optimal_table",
        "Building the optimal solver's table ({size_mb} MB, once only)",
        size_mb=round(LARGE_TABLE_BYTES / 1e6),
    )
    with track_task(label, 1, announce=True) as task:
        space = CoordinateSpace(sorted_slice=True)
        table = allocate_aligned((LARGE_TABLE_BYTES // 8,), np.uint64)
        fill_pruning_table(space, table, _LARGE_BASE_DEPTH, task.advance)
        counts = count_states_by_entry(space, table)
        check_depth_distribution(_LARGE_TABLE_NAME, counts, _LARGE_DISTRIBUTION)
    return {"planes": table}
