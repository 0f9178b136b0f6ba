"""Solutions of up to about ten moves: a depth-first search that the Bloom filter guides."""

import numpy as np
from numpy.typing import NDArray

from cubewright.cube.cubie_vector import (
    CANONICAL_SUCCESSORS,
    INVERSE_MOVES,
    MOVE_COUNT,
    MOVE_CUBES,
    NO_MOVE,
    SOLVED,
    CubeArray,
    compose,
    load_cube,
    store_cube,
)
from cubewright.runtime.jit import StructRecord, jit_inline, jit_kernel
from cubewright.runtime.simd import count_trailing_zeros
from cubewright.solvers.cube3.optimal.bloom_filter import (
    BLOOM_FILTER_DEPTH,
    BloomFilter,
    has_bits,
    load_bloom_filter,
    load_corner_reduction,
    locate_cube,
)
from cubewright.solvers.cube3.symmetry import store_inverse


def find_short_solution(cube: CubeArray, max_moves: int) -> list[int] | None:
    """Return move indices. Each move past `BLOOM_FILTER_DEPTH` takes 13 times as long."""
    stack, path = np.empty((2 * max_moves + 2, 32), np.uint8), np.empty(max_moves + 1, np.uint8)
    stack[0] = cube
    words = load_bloom_filter(BLOOM_FILTER_DEPTH)
    length = run_short_search(load_corner_reduction(), words, stack, path)
    return path[1 : length + 1].tolist() if length >= 0 else None


@jit_kernel
def run_short_search(
    reduction: StructRecord, words: BloomFilter, stack: CubeArray, path: NDArray[np.uint8]
) -> int:
    """Solve `stack[0]` into `path[1:]`. Return the length, or -1 if `path` is too short.

    `stack` holds a cube and its inverse for each depth.
    """
    store_inverse(stack, 0, 1)
    path[0], depth, move = NO_MOVE, 0, 0
    while depth >= 0:
        remaining_depth, top = len(path) - 1 - depth, 2 * depth
        if not move:  # a new node
            if _is_solved(stack, top):
                return depth
            if remaining_depth <= BLOOM_FILTER_DEPTH:
                word_index, bits = locate_cube(reduction, words, stack, top, remaining_depth)
                if not (remaining_depth and has_bits(words, word_index, bits)):
                    move = MOVE_COUNT
        moves = np.int64(CANONICAL_SUCCESSORS[path[depth]]) >> move
        if moves:
            move += count_trailing_zeros(moves)
            path[depth + 1] = move
            store_cube(stack, top + 2, compose(load_cube(stack, top), load_cube(MOVE_CUBES, move)))
            inverse_move = load_cube(MOVE_CUBES, INVERSE_MOVES[move])
            store_cube(stack, top + 3, compose(inverse_move, load_cube(stack, top + 1)))
            depth, move = depth + 1, 0
        else:
            move = path[depth] + 1
            depth -= 1
    return -1


@jit_inline
def _is_solved(cubes: CubeArray, index: int) -> bool:
    for byte in range(32):  # noqa: SIM110 - kernels have no generator expressions
        if cubes[index, byte] != SOLVED[byte]:
            return False
    return True
