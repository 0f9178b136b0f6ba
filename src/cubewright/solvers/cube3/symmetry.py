"""Conjugation by the 48 symmetries: the 16 that preserve the U-D axis, times 3 axis rotations."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from cubewright.cube.cubie_vector import (
    CORNER_OFFSET,
    CubeArray,
    compose,
    compose_batch,
    load_cube,
    pack_permutation,
    store_cube,
)
from cubewright.cube.geometry import Indices, get_symmetry_permutation
from cubewright.runtime.jit import jit_inline, jit_kernel

# Both lists start with the identity.
_UD_SYMMETRY_MATRICES = [
    np.eye(3, dtype=np.intp)[axes] * signs
    for axes in ([0, 1, 2], [2, 1, 0])
    for signs in product((1, -1), repeat=3)
]
_AXIS_ROTATION_MATRICES = [np.roll(np.eye(3, dtype=np.intp), shift, axis=0) for shift in range(3)]
UD_SYMMETRY_COUNT = len(_UD_SYMMETRY_MATRICES)


def _pack_symmetry(matrix: Indices) -> CubeArray:
    return pack_permutation(get_symmetry_permutation(3, matrix))


_AXIS_ROTATIONS = np.array([_pack_symmetry(matrix) for matrix in _AXIS_ROTATION_MATRICES])
_INVERSE_AXIS_ROTATIONS = _AXIS_ROTATIONS[[0, 2, 1]]
SYMMETRY_COUNT = 3 * UD_SYMMETRY_COUNT


def list_symmetries() -> tuple[CubeArray, CubeArray, NDArray[np.bool_]]:
    """Return all symmetries, their inverses, and which are reflections.

    After composing a conjugate by a reflection, the caller must negate every corner twist.
    """
    ud_symmetries = np.array([_pack_symmetry(matrix) for matrix in _UD_SYMMETRY_MATRICES])
    ud_inverses = np.array([_pack_symmetry(matrix.T) for matrix in _UD_SYMMETRY_MATRICES])
    symmetries = compose_batch(_AXIS_ROTATIONS[:, None], ud_symmetries).reshape(-1, 32)
    inverses = compose_batch(ud_inverses, _INVERSE_AXIS_ROTATIONS[:, None]).reshape(-1, 32)
    return symmetries, inverses, np.tile(np.linalg.det(_UD_SYMMETRY_MATRICES) < 0, 3)


@jit_inline
def store_conjugates(cubes: CubeArray, index: int, conjugates: CubeArray) -> None:
    """Store the three axis conjugates of `cubes[index]`, followed by their inverses."""
    for axis in range(3):
        cube = compose(load_cube(_INVERSE_AXIS_ROTATIONS, axis), load_cube(cubes, index))
        store_cube(conjugates, axis, compose(cube, load_cube(_AXIS_ROTATIONS, axis)))
        store_inverse(conjugates, axis, 3 + axis)


@jit_inline
def store_inverse(cubes: CubeArray, source: int, target: int) -> None:
    for byte in range(32):
        offset, modulus = byte & CORNER_OFFSET, 2 + byte // CORNER_OFFSET
        piece, orientation = cubes[source, byte] & 15, cubes[source, byte] >> 4
        cubes[target, offset + piece] = byte - offset | (modulus - orientation) % modulus << 4


def invert_cubes(cubes: CubeArray) -> CubeArray:
    pairs = np.vstack([cubes, cubes])
    _fill_inverses(pairs)
    return pairs[len(cubes) :]


@jit_kernel
def _fill_inverses(pairs: CubeArray) -> None:
    for index in range(len(pairs) // 2):
        store_inverse(pairs, index, len(pairs) // 2 + index)


def conjugate_by_ud_symmetries(cubes: CubeArray) -> CubeArray:
    """Return the 16 conjugates of `cubes`, along a new first axis."""
    return np.array([_conjugate_cubes(cubes, matrix) for matrix in _UD_SYMMETRY_MATRICES])


def conjugate_by_axis_rotations(cubes: CubeArray) -> CubeArray:
    """Return the 3 conjugates of `cubes`, along a new first axis."""
    return np.array([_conjugate_cubes(cubes, matrix) for matrix in _AXIS_ROTATION_MATRICES])


def _conjugate_cubes(cubes: CubeArray, matrix: Indices) -> CubeArray:
    symmetry, inverse = _pack_symmetry(matrix), _pack_symmetry(matrix.T)
    conjugates = compose_batch(compose_batch(inverse, cubes), symmetry)
    if np.linalg.det(matrix) < 0:  # a reflection negates every corner twist
        corners = conjugates[..., CORNER_OFFSET:]
        corners[corners > 15] ^= 0x30
    return conjugates
