"""The 4x4 and 5x5 as their reduction sees them: one element for each wing and centre.

Without quarter turns of F, B or a wide layer, the wings form two orbits, called high and low, and
so do the facelets of the middle edges. Edge `i` is element `i` of each of these four lists.
Virtual elements count turns, and so follow parities that no mask shows.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cubewright.cube import FACES, Alg, Cube
from cubewright.cube.geometry import (
    Axis,
    Indices,
    get_cubie_facelets,
    get_facelet_geometry,
    get_symmetry_permutation,
)
from cubewright.cube.pieces import relabel_by_centres
from cubewright.puzzle.permutations import is_odd
from cubewright.search.move_set import MoveSet
from cubewright.solvers.big_cube.three_cycles import get_orbit_facelets

EDGE_COUNT = 12  # the four that are parallel to the z axis come first, then those along y
HIGH_WINGS, LOW_WINGS, X_CENTERS = np.arange(12), np.arange(12, 24), np.arange(24, 48)
WIDE_TURNS = np.arange(48, 52)  # rotated by each wide turn; a quarter changes the wings' parity
CORNER_PARITY = np.arange(52, 54)  # swapped by each quarter turn
T_CENTERS, HIGH_MIDGES, LOW_MIDGES = np.arange(54, 78), np.arange(78, 90), np.arange(90, 102)
ORIENTED_GENERATORS = "U R F2 D L B2 Uw2 Rw2 Fw2 Dw2 Lw2 Bw2"  # keep high and low apart
AXIS_ROTATIONS = ("", "x y", "y' x'")  # bring each axis to z, and permute Uw, Rw and Fw


def list_powers(generators: str) -> list[str]:
    suffixes = {True: ("",), False: ("", "2", "'")}
    return [name + suffix for name in generators.split() for suffix in suffixes[name[-1] == "2"]]


class PieceModel:
    def __init__(self, size: int) -> None:
        self.size = size
        facelets = [*self._split_orbit(1), np.sort(get_orbit_facelets(size, 1, 1))]
        elements = [HIGH_WINGS, LOW_WINGS, X_CENTERS]
        if size == 5:
            facelets += [np.sort(get_orbit_facelets(size, 1, 2)), *self._split_orbit(2)]
            elements += [T_CENTERS, HIGH_MIDGES, LOW_MIDGES]
        self.element_count = 54 if size == 4 else 102
        self._real_elements = np.concatenate(elements)
        self._facelets = np.zeros(self.element_count, np.intp)
        self._facelets[self._real_elements] = np.concatenate(facelets)
        opposites = np.arange(6 * size**2)  # the other facelet of an edge piece
        for piece in get_cubie_facelets(size).values():
            opposites[list(piece)] = piece[::-1]
        self._opposites = opposites[self._facelets]
        self._elements = np.zeros(6 * size**2, np.intp)  # of each facelet
        for side in self._opposites, self._facelets:
            self._elements[side[self._real_elements]] = self._real_elements

    def create_moves(self, generators: str) -> MoveSet:
        moves = {}
        for name in list_powers(generators):
            [move] = Alg(name)
            moves[name] = permutation = self.create_rotation(name)
            permutation[WIDE_TURNS] = np.roll(WIDE_TURNS, move.amount * ("w" in name))
            permutation[CORNER_PARITY] = np.roll(CORNER_PARITY, move.amount)
        return MoveSet(moves)

    def create_rotation(self, alg: str) -> Indices:
        return self._convert_permutation(Alg(alg).permutation(self.size))

    def create_reflection(self, axis: Axis) -> Indices:
        matrix = np.diag([-1 if other == axis else 1 for other in Axis])
        reflection = self._convert_permutation(get_symmetry_permutation(self.size, matrix))
        reflection[WIDE_TURNS] = WIDE_TURNS[::-1]
        return reflection

    def create_mask(self, groups: Iterable[ArrayLike]) -> Indices:
        """Give each group of elements a label of its own."""
        labels = np.zeros(self.element_count, np.intp)
        for label, elements in enumerate(groups, 1):
            labels[np.asarray(elements)] = label
        return labels

    def read_state(self, cube: Cube) -> NDArray[np.uint8]:
        """Return the home of the element at each position. Equal centres get arbitrary homes."""
        letters = relabel_by_centres(cube.facelets, self.size)
        colors = np.array([*map(FACES.index, letters)])
        area, state = self.size**2, np.arange(self.element_count, dtype=np.uint8)
        orbits = [(X_CENTERS, np.r_[HIGH_WINGS, LOW_WINGS])]
        orbits += [(T_CENTERS, np.r_[HIGH_MIDGES, LOW_MIDGES])] * (self.size == 5)
        for centers, edges in orbits:
            state[centers[colors[self._facelets[centers]].argsort(kind="stable")]] = centers
            first, second = self._facelets[edges], self._opposites[edges]
            homes = np.empty((6, 6), np.uint8)
            homes[first // area, second // area] = edges
            state[edges] = homes[colors[first], colors[second]]
        state[WIDE_TURNS] = np.roll(WIDE_TURNS, is_odd(state[: 2 * EDGE_COUNT].tolist()))
        state[CORNER_PARITY] = np.roll(CORNER_PARITY, is_odd(cube.pieces.corner_permutation))
        return state

    def _convert_permutation(self, facelet_permutation: Indices) -> Indices:
        permutation, real = np.arange(self.element_count), self._real_elements
        permutation[real] = self._elements[facelet_permutation[self._facelets[real]]]
        return permutation

    def _split_orbit(self, column: int) -> list[Indices]:
        """Return the high and the low facelets of an edge orbit, in the order of the edges."""
        facelets = get_orbit_facelets(self.size, 0, column)
        moves = np.array([Alg(name).permutation(self.size) for name in ORIENTED_GENERATORS.split()])
        high = facelets[:1]
        while len(high) < EDGE_COUNT:
            high = np.union1d(high, moves[:, high])
        cubies = get_facelet_geometry(self.size).cubies[facelets]
        x, y, z = ((cubies == self.size - 1).astype(int) - (cubies == 0)).T
        facelets = facelets[np.lexsort((x, y, z, abs(y), abs(z)))]
        return [facelets[np.isin(facelets, high, invert=is_low)] for is_low in (False, True)]


@cache
def get_piece_model(size: int) -> PieceModel:
    return PieceModel(size)


def select_centers(centers: Indices, faces: str) -> Indices:
    """Return those of X_CENTERS or T_CENTERS that belong on `faces`."""
    return centers.reshape(6, 4)[[FACES.index(face) for face in faces]].ravel()
