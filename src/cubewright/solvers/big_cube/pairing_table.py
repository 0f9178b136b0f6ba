"""The distance to paired wings on the 4x4, for all 12!/2 pairings under 8 symmetries.

That is too many states for a move table, so the index is computed from a pairing itself: a vector
whose lane `i` holds the low position that is paired with high position `i`. Its first four lanes
select a symmetry class, and the order of the other eight selects the column.
"""

from functools import partial
from itertools import permutations, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cubewright.cube.geometry import Axis
from cubewright.runtime import simd
from cubewright.runtime.jit import jit_function, jit_inline, jit_kernel
from cubewright.runtime.parallel import map_in_order
from cubewright.runtime.table_cache import (
    Arrays,
    check_depth_distribution,
    load_tables,
    track_table_build,
)
from cubewright.search.ida_star import Bytes, Layout
from cubewright.solvers.big_cube.piece_model import (
    EDGE_COUNT,
    HIGH_WINGS,
    LOW_WINGS,
    ORIENTED_GENERATORS,
    get_piece_model,
)

# The class and symmetry of each prefix, the lanes' values after each class's prefix as a bit mask,
# and the symmetries.
type PairingIndex = tuple[NDArray[np.uint16], NDArray[np.int64], Bytes]

TABLE_NAME = "4x4-pairing-1"
WING_LANES = np.r_[HIGH_WINGS, LOW_WINGS + 4].astype(np.uint8)  # in two vectors
_COLUMN_COUNT = 20160
_SYMMETRY_COUNT = 8
_ROWS_PER_TASK = 64
_LANE_PAIRS = np.triu_indices(EDGE_COUNT, 1)
_DEPTH_COUNTS = (1, 3, 12, 39, 269, 1598, 10353, 65365, 407719, 2292838, 8964228, 15749991)
_FARTHER = len(_DEPTH_COUNTS)  # stands for 12 and 13


def create_wing_vectors(element_permutations: ArrayLike) -> Bytes:
    """Return four vectors for each permutation: two of sources, then two of destinations."""
    wings = np.asarray(element_permutations)[:, : len(WING_LANES)]
    sources = np.tile(np.arange(32, dtype=np.uint8), (len(wings), 1))
    sources[:, WING_LANES] = WING_LANES[wings]
    return np.hstack([sources, sources.argsort().astype(np.uint8)])


def load_pairing_table() -> tuple[PairingIndex, Bytes]:
    """Return the index and the distances, with two entries a byte."""
    arrays = load_tables(TABLE_NAME, _build_arrays)
    return (arrays["classes"], arrays["remainders"], arrays["symmetries"]), arrays["distances"]


def get_parities(rows: Bytes) -> NDArray[np.int64]:
    """Return the parity of each row's inversion count."""
    first, second = _LANE_PAIRS
    return np.asarray((rows[:, first] > rows[:, second]).sum(axis=1) & 1)


@jit_inline
def permute_pairing(pairing: simd.ByteVector, vectors: Bytes, index: int) -> simd.ByteVector:
    """Apply row `index` of `create_wing_vectors`, which must keep high and low apart."""
    moved = simd.shuffle_vector(pairing, simd.load_vector(vectors, 4 * index))
    return simd.shuffle_vector(simd.load_vector(vectors, 4 * index + 3), moved)


@jit_function
def find_pairing_entries(index: PairingIndex, pairings: Bytes, count: int, entries: Layout) -> None:
    """Fill `entries` for the first `count` rows of `pairings`, and leave those conjugated.

    Short loops overlap their iterations better than one long one, and keep the vectors whole.
    """
    classes, remainders, symmetries = index
    for row in range(count):
        prefix = simd.extract_word(simd.load_vector(pairings, row), 0) & 0x0F0F0F0F
        entries[row] = classes[np.uint16(prefix | prefix >> 12)]
    for row in range(count):
        conjugate = permute_pairing(simd.load_vector(pairings, row), symmetries, entries[row] & 7)
        simd.store_vector(pairings, row, conjugate)
    for row in range(count):
        entry = entries[row] >> 3
        remainder = remainders[np.uint64(entry)]
        for lane in range(6):  # parity determines the last two
            bit = 1 << (pairings[row, 4 + lane] & 15)
            entry = entry * (8 - lane) + simd.count_set_bits(remainder & bit - 1)
            remainder ^= bit
        entries[row] = entry


def _build_arrays() -> Arrays:
    model = get_piece_model(4)
    mirror = model.create_reflection(Axis.X)
    rotations = [
        model.create_rotation(" ".join(each)) for each in product(("", "x2"), ("", "z", "z2", "z'"))
    ]
    symmetries = create_wing_vectors([r if r[0] < EDGE_COUNT else r[mirror] for r in rotations])
    prefixes = np.array([*permutations(range(EDGE_COUNT), 4)])
    images = np.array([s[48:][prefixes[:, s[:4]]] & 15 for s in symmetries])
    keys = images @ np.array([1, 1 << 8, 1 << 4, 1 << 12])
    is_representative = keys.min(axis=0) == keys[0]
    row_keys, class_indices = np.unique(keys.min(axis=0), return_inverse=True)
    classes = np.zeros(1 << 16, np.uint16)
    classes[keys[0]] = class_indices << 3 | keys.argmin(axis=0)

    rows = np.zeros((len(row_keys), 16), np.uint8)  # the first pairing of each class
    for row, prefix in zip(
        class_indices[is_representative], prefixes[is_representative].tolist(), strict=True
    ):
        rows[row, :EDGE_COUNT] = prefix + sorted(set(range(EDGE_COUNT)).difference(prefix))
    is_symmetric = np.bincount(class_indices) < _SYMMETRY_COUNT
    orders = np.array([(0, 1, 2, 3, *p, 0, 0, 0, 0) for p in permutations(range(4, 12))], np.uint8)
    orders = orders[get_parities(orders).argsort(kind="stable")]  # [parity * columns + column]
    remainders = (1 << rows[:, 4:EDGE_COUNT].astype(np.int64)).sum(axis=1)
    index = classes, remainders, symmetries
    moves = create_wing_vectors(model.create_moves(ORIENTED_GENERATORS).permutations)

    distances = np.full(len(rows) * _COLUMN_COUNT, _FARTHER, np.uint8)
    distances[_COLUMN_COUNT * (rows[:, :4] == range(4)).all(axis=1).argmax()] = 0
    expand_rows = partial(
        _expand_rows, index, distances, moves, rows, get_parities(rows), is_symmetric, orders
    )
    with track_table_build("4x4-pairing", sum(_DEPTH_COUNTS[1:])) as task:
        for depth, count in enumerate(_DEPTH_COUNTS[1:]):
            starts = range(0, len(rows), _ROWS_PER_TASK)
            for _ in map_in_order(partial(expand_rows, depth), starts):
                task.advance(count / len(starts))
    counts = [int(np.count_nonzero(distances == depth)) for depth in range(_FARTHER)]
    check_depth_distribution(TABLE_NAME, counts, _DEPTH_COUNTS)
    packed = distances[::2] | distances[1::2] << 4
    return {
        "classes": classes,
        "remainders": remainders,
        "symmetries": symmetries,
        "distances": packed,
    }


@jit_kernel
def _expand_rows(
    index: PairingIndex,
    distances: Bytes,
    moves: Bytes,
    rows: Bytes,
    parities: NDArray[np.int64],
    is_symmetric: NDArray[np.bool_],
    orders: Bytes,
    depth: int,
    start: int,
) -> None:
    """Mark depth + 1 from the frontier or, in the last layer, from the unvisited pairings."""
    is_backward = depth + 2 == _FARTHER
    successors, neighbors = np.empty((len(moves), 16), np.uint8), np.empty(len(moves), np.int64)
    images, aliases = np.empty((_SYMMETRY_COUNT, 16), np.uint8), np.empty(_SYMMETRY_COUNT, np.int64)
    for row in range(start, min(start + _ROWS_PER_TASK, len(rows))):
        for column in range(_COLUMN_COUNT):
            entry = np.uint64(row * _COLUMN_COUNT + column)
            if distances[entry] != (_FARTHER if is_backward else depth):
                continue
            order = simd.load_vector(orders, parities[row] * _COLUMN_COUNT + column)
            pairing = simd.shuffle_vector(simd.load_vector(rows, row), order)
            for move in range(len(moves)):
                simd.store_vector(successors, move, permute_pairing(pairing, moves, move))
            find_pairing_entries(index, successors, len(moves), neighbors)
            if is_backward:
                is_adjacent = False
                for neighbor in neighbors:
                    is_adjacent |= distances[np.uint64(neighbor)] == depth
                distances[entry] -= is_adjacent
                continue
            for move in range(len(moves)):
                target = np.uint64(neighbors[move])
                distances[target] = min(distances[target], depth + 1)
                if is_symmetric[neighbors[move] // _COLUMN_COUNT]:  # it has several entries
                    for symmetry in range(len(images)):
                        image = permute_pairing(
                            simd.load_vector(successors, move), index[2], symmetry
                        )
                        simd.store_vector(images, symmetry, image)
                    find_pairing_entries(index, images, len(images), aliases)
                    for alias in aliases:
                        distances[alias] = min(distances[alias], depth + 1)
