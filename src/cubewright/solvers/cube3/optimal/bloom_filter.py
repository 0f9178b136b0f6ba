"""Bloom filters of all cubes within eight and within nine moves of solved.

The pruning table gives no bound within its own goal, so from a last-layer case or a domino
reduction nearly every node survives it. These filters know the whole cube.

The 19 billion cubes fit because a filter holds only those whose corner permutation is the smallest
under conjugation and inversion, and a lookup first maps its cube to one of them. Each class of
corner permutations has its own row of words, and a cube sets four bits of one word.
"""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from cubewright.cube.cubie_vector import (
    CORNER_OFFSET,
    MOVE_CUBES,
    SOLVED,
    CubeArray,
    CubieVector,
    compose,
    compose_batch,
    load_cube,
)
from cubewright.cube.geometry import Indices
from cubewright.i18n import Message
from cubewright.runtime.jit import StructRecord, jit_inline, jit_kernel
from cubewright.runtime.parallel import map_in_order
from cubewright.runtime.progress import track_task
from cubewright.runtime.simd import extract_word
from cubewright.runtime.table_cache import Arrays, allocate_aligned, is_loaded, load_tables
from cubewright.solvers.cube3.coordinates import (
    PERMUTATION_COUNT,
    compute_coordinates,
    enumerate_permutations,
    get_permutation_coordinate,
)
from cubewright.solvers.cube3.symmetry import SYMMETRY_COUNT, invert_cubes, list_symmetries

type BloomFilter = NDArray[np.uint64]  # [corner class, word]

BLOOM_FILTER_DEPTH, DEEP_FILTER_DEPTH = 8, 9
# About 12 and 6 bits a cube, for 2% and 7% of false positives.
_WORDS_PER_CLASS = frozendict({BLOOM_FILTER_DEPTH: 7_500, DEEP_FILTER_DEPTH: 45_000})
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_LOW_TWIST_BITS = 0x1010101010101010

_REDUCTION_DTYPE = np.dtype(
    [
        ("symmetries", np.uint8, (SYMMETRY_COUNT, 32)),
        ("inverse_symmetries", np.uint8, (SYMMETRY_COUNT, 32)),
        ("negated_twist_bits", np.int64, SYMMETRY_COUNT),  # a reflection negates every twist
        # By corner permutation: (class * SYMMETRY_COUNT + symmetry) * 2 + whether to invert.
        ("corner_classes", np.uint16, PERMUTATION_COUNT),
    ]
)


@cache
def load_corner_reduction() -> StructRecord:
    return load_tables("corner-classes-1", _build_reduction)["record"].view(_REDUCTION_DTYPE)[0]


def load_bloom_filter(depth: int) -> BloomFilter:
    return load_tables(_get_table_name(depth), partial(_build_bloom_filter, depth))["words"]


def is_filter_loaded(depth: int) -> bool:
    return is_loaded(_get_table_name(depth))


def enumerate_cubes(max_moves: int) -> CubeArray:
    """Return all cubes within `max_moves` of solved."""
    if not max_moves:
        return SOLVED[None]
    cubes = compose_batch(enumerate_cubes(max_moves - 1)[:, None], np.vstack([SOLVED, MOVE_CUBES]))
    return np.unique(cubes.view("V32")).view(np.uint8).reshape(-1, 32)


def _get_table_name(depth: int) -> str:
    return f"within-{depth}-moves-1"


def _build_reduction() -> Arrays:
    buffer = np.zeros(_REDUCTION_DTYPE.itemsize, np.uint8)
    reduction = buffer.view(_REDUCTION_DTYPE)[0]
    symmetries, inverses, is_reflection = list_symmetries()
    reduction["symmetries"], reduction["inverse_symmetries"] = symmetries, inverses
    reduction["negated_twist_bits"] = is_reflection * _LOW_TWIST_BITS
    cubes = enumerate_permutations(8, CORNER_OFFSET)
    pairs = np.stack([cubes, invert_cubes(cubes)])
    conjugates = (
        compose_batch(compose_batch(a, pairs), b) for a, b in zip(inverses, symmetries, strict=True)
    )
    images = np.vstack([compute_coordinates(each).corner_permutation for each in conjugates])
    classes = np.unique(images.min(axis=0), return_inverse=True)[1]
    reduction["corner_classes"] = classes * len(images) + images.argmin(axis=0)
    return {"record": buffer}


def _build_bloom_filter(depth: int) -> Arrays:
    """The shallow filter also holds each smaller depth, so that it can guide a whole solution."""
    corner_classes = load_corner_reduction()["corner_classes"]
    representatives = enumerate_permutations(8, CORNER_OFFSET)[
        corner_classes % (2 * SYMMETRY_COUNT) == 0
    ]
    words = allocate_aligned((len(representatives), _WORDS_PER_CLASS[depth]), np.uint64)
    label = Message("building_bloom_filter", "Building the table of endings (once only)")
    with track_task(label, len(words), announce=True) as task:
        for max_moves in range(depth + 1) if depth == BLOOM_FILTER_DEPTH else [depth]:
            prefixes, suffixes = map(enumerate_cubes, (max_moves // 2, (max_moves + 1) // 2))
            permutations = compute_coordinates(suffixes).corner_permutation
            order = permutations.argsort()
            starts = np.searchsorted(permutations[order], np.arange(PERMUTATION_COUNT + 1))
            arguments = prefixes, invert_cubes(prefixes), suffixes[order], starts, max_moves
            insert = partial(_insert_class, words, representatives, *arguments)
            for _ in map_in_order(insert, range(len(words))):
                task.advance(max_moves == depth)
    return {"words": words}


@jit_kernel
def _insert_class(
    words: BloomFilter,
    representatives: CubeArray,
    prefixes: CubeArray,
    inverse_prefixes: CubeArray,
    suffixes: CubeArray,
    starts: Indices,
    max_moves: int,
    corner_class: int,
) -> None:
    """Insert each product of a prefix and a suffix that has the class's corner permutation."""
    row, representative = words[corner_class], load_cube(representatives, corner_class)
    for index in range(len(prefixes)):
        _, corners = compose(load_cube(inverse_prefixes, index), representative)
        prefix, permutation = load_cube(prefixes, index), get_permutation_coordinate(corners)
        for suffix in range(starts[permutation], starts[permutation + 1]):
            key = _hash_cube(compose(prefix, load_cube(suffixes, suffix)), 0, max_moves)
            row[_get_word_index(key, len(row))] |= _get_key_bits(key)


@jit_inline
def _mix_bits(key: np.uint64) -> np.uint64:
    return (key ^ key >> np.uint64(32)) * _HASH_MULTIPLIER


@jit_inline
def _hash_cube(cube: CubieVector, negated_twist_bits: int, max_moves: int) -> np.uint64:
    """A cube has a separate key for each `max_moves` that it can be solved within."""
    edges, corners = cube
    corner_bytes = extract_word(corners, 0) | extract_word(corners, 1) << 32
    corner_bytes ^= 3 * ((corner_bytes | corner_bytes >> 1) & negated_twist_bits)
    key = _mix_bits(np.uint64(corner_bytes))
    key = _mix_bits(key + np.uint64(extract_word(edges, 0) | extract_word(edges, 1) << 32))
    return _mix_bits(key + np.uint64(extract_word(edges, 2) | max_moves << 32))


@jit_inline
def hash_conjugate(
    reduction: StructRecord, cube: CubieVector, symmetry: int, max_moves: int
) -> np.uint64:
    cube = compose(load_cube(reduction.inverse_symmetries, symmetry), cube)
    cube = compose(cube, load_cube(reduction.symmetries, symmetry))
    return _hash_cube(cube, reduction.negated_twist_bits[symmetry], max_moves)


@jit_inline
def _get_word_index(key: np.uint64, word_count: int) -> np.uint64:
    return (key >> np.uint64(40)) * np.uint64(word_count) >> np.uint64(24)


@jit_inline
def _get_key_bits(key: np.uint64) -> np.uint64:
    bits = np.uint64(0)
    for shift in range(16, 40, 6):
        bits |= np.uint64(1) << (key >> np.uint64(shift) & np.uint64(63))
    return bits


@jit_inline
def locate_cube(
    reduction: StructRecord, words: BloomFilter, pair: CubeArray, index: int, max_moves: int
) -> tuple[np.uint64, np.uint64]:
    """Return the flat index of a cube's word, and its bits. `pair[index + 1]` is its inverse."""
    entry = reduction.corner_classes[
        np.uint16(get_permutation_coordinate(load_cube(pair, index)[1]))
    ]
    corner_class, symmetry = entry // (2 * SYMMETRY_COUNT), (entry >> 1) % SYMMETRY_COUNT
    key = hash_conjugate(reduction, load_cube(pair, index + (entry & 1)), symmetry, max_moves)
    row_start = np.uint64(corner_class * words.shape[1])
    return row_start + _get_word_index(key, words.shape[1]), _get_key_bits(key)


@jit_inline
def has_bits(words: BloomFilter, word_index: np.uint64, bits: np.uint64) -> bool:
    return bool(words.flat[word_index] & bits == bits)
