"""Lookups in the pruning table over (slice, twist, flip) that both searches use.

The slice coordinate is the UD slice for the two-phase solver, and the sorted slice, with an 18
times larger table, for the optimal solver. It is reduced by the 16 U-D symmetries, and each
symmetry class has a matrix of twists by flips. An entry has two bits: the distance minus the
table's base depth, clamped to 0..3. The two bits lie in adjacent words (bit planes), so that the
builder can process 64 entries at once.
"""

import numpy as np
from numpy.typing import NDArray

from cubewright.cube.cubie_vector import CubieVector
from cubewright.runtime.jit import StructRecord, jit_inline
from cubewright.runtime.simd import prefetch
from cubewright.solvers.cube3.coordinates import (
    FLIP_COUNT,
    TWIST_COUNT,
    get_flip_coordinate,
    get_twist_coordinate,
)
from cubewright.solvers.cube3.symmetry import UD_SYMMETRY_COUNT

type PruningTable = NDArray[np.uint64]

MAX_ENTRY = 3
WORDS_PER_CLASS = TWIST_COUNT * FLIP_COUNT // 32

SYMMETRY_REDUCTION_DTYPE = np.dtype(
    [
        # By slice coordinate: class << 16 | symmetry << 12 | the flips that this symmetry adds.
        ("slice_classes", np.uint32, 2**16),
        ("flip_conjugates", np.uint16, (UD_SYMMETRY_COUNT, FLIP_COUNT)),
        ("twist_conjugates", np.uint16, (UD_SYMMETRY_COUNT, TWIST_COUNT)),
    ]
)


@jit_inline
def get_reducing_symmetry(reduction: StructRecord, slice_coordinate: int) -> int:
    """Return the symmetry that maps `slice_coordinate` to its class's representative."""
    return int(reduction.slice_classes[slice_coordinate] >> 12 & 15)


@jit_inline
def reduce_coordinates(reduction: StructRecord, slice_class: int, twist: int, flip: int) -> int:
    """Return the pruning index. `slice_class` is an entry of `slice_classes`."""
    symmetry = slice_class >> 12 & 15
    row = (slice_class >> 16) * TWIST_COUNT + reduction.twist_conjugates[symmetry, twist]
    return int(row * FLIP_COUNT + (reduction.flip_conjugates[symmetry, flip] ^ slice_class & 0x7FF))


@jit_inline
def get_pruning_index(reduction: StructRecord, slice_coordinate: int, cube: CubieVector) -> int:
    twist, flip = get_twist_coordinate(cube), get_flip_coordinate(cube)
    return reduce_coordinates(reduction, reduction.slice_classes[slice_coordinate], twist, flip)


@jit_inline
def prefetch_entry(table: PruningTable, index: int) -> None:
    prefetch(table, index >> 6 << 4)


@jit_inline
def read_entry(table: PruningTable, index: int) -> int:
    word, bit = np.uint64(index >> 6 << 1), np.uint64(index & 63)
    low, high = table[word] >> bit, table[word + np.uint64(1)] >> bit
    return int(np.int64(low) & 1 | (np.int64(high) & 1) << 1)
