"""The face-turning octahedron, in three phases.

The turns of D, B, R and L keep each of those faces' hexagon (three edges and three centres)
together, and also each triple (a corner and two centres of the other colours). So:

1. all faces form the hexagon on D;
2. U, D, B, R and L form the other hexagons and the triples;
3. D, B, R and L solve what is now a Pyraminx.

No piece is fixed, so the solver chooses among all orientations of the solved puzzle.
"""

import math
from functools import cache
from random import Random
from typing import cast, override

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cubewright.notation.puzzle_alg import PuzzleAlg
from cubewright.puzzle.definition import Pattern
from cubewright.puzzle.geometry import Indices
from cubewright.puzzle.permutations import is_odd
from cubewright.puzzles import get_puzzle
from cubewright.puzzles.fto import Fto
from cubewright.runtime.jit import jit_kernel
from cubewright.search import ida_star
from cubewright.search.breadth_first import IntTable
from cubewright.search.coordinates import Coordinate
from cubewright.search.cosets import CosetCoordinate
from cubewright.search.move_set import MoveSet
from cubewright.search.multi_phase import solve_phases
from cubewright.search.phase import SearchPhase
from cubewright.search.pruning_tables import PruningTable
from cubewright.search.shared_tables import SharedTablePhase

_HEXAGON_FACES = ("D", "B", "R", "L")
# One table tells how far the triples of any two colours are from formed.
_TRIPLE_COLOR_PAIRS = (("U", "F"), ("BL", "BR"), ("U", "BL"), ("F", "BR"))
_TRIPLE_TABLE_DEPTH = 9
_HEXAGON_WEIGHT, _TRIPLE_WEIGHT = 3, 2
_CANDIDATE_COUNT, _SELECTED_FRACTION = 5000, 0.02


class _TriplePhase(SharedTablePhase):
    @override
    def encode(self, states: ArrayLike, prefix_lengths: ArrayLike = 0) -> IntTable:
        """Exclude all but the roots with the least sum of distances, and ignore their prefixes.

        The hexagons and the triples are almost independent, so their sum predicts a solution's
        length far better than their maximum. A short prefix would only deepen the search.
        """
        roots = super().encode(states)
        scores = _compute_scores(self.pruning_arrays, roots)
        excluded = scores.argsort(kind="stable")[math.ceil(len(roots) * _SELECTED_FRACTION) :]
        roots[excluded, ida_star.LOWER_BOUND] = ida_star.NO_BOUND
        return roots


@jit_kernel
def _compute_scores(pruning_arrays: ida_star.PruningArrays, roots: IntTable) -> NDArray[np.int16]:
    tables, conjugates, distances = pruning_arrays
    scores = np.zeros(len(roots), np.int16)
    for table in range(len(tables)):
        single_table = tables[table : table + 1], conjugates, distances
        weight = _TRIPLE_WEIGHT if table else _HEXAGON_WEIGHT
        for index in range(len(roots)):
            values = roots[index, ida_star.ROOT_NODE + ida_star.COORDINATES :]
            scores[index] += weight * ida_star.get_lower_bound(single_table, values)
    return scores


def _get_fto() -> Fto:
    return cast(Fto, get_puzzle("fto"))


def _is_on_faces(faces: tuple[str, ...]) -> NDArray[np.bool_]:
    return np.isin(_get_fto().colors, [*map(_get_fto().geometry.face_names.index, faces)])


def _select_facelets(orbit_name: str, *faces: str) -> Indices:
    """Return the labels of one orbit's facelets on `faces`."""
    facelets = _get_fto().get_orbit(orbit_name).facelets.ravel()
    return _get_fto().full_mask.select(facelets[_is_on_faces(faces)[facelets]]).labels


def _label_colors(orbit_name: str, faces: tuple[str, str]) -> Indices:
    first, second = (_select_facelets(orbit_name, face) > 0 for face in faces)
    return np.asarray(first + 2 * second)


@cache
def get_phases() -> tuple[SearchPhase, ...]:
    generators = _get_fto().generators, ("U", *_HEXAGON_FACES), _HEXAGON_FACES
    first, second, third = (MoveSet(_get_fto().get_powers(faces)) for faces in generators)
    first_hexagon = PruningTable(
        Coordinate(_select_facelets("edges", "D")), Coordinate(_select_facelets("centers", "D"))
    )
    other_hexagons = PruningTable(
        CosetCoordinate(_select_facelets("edges", *"BRL"), goal_moves=third.names),
        Coordinate(_select_facelets("centers", *"BRL")),
    )
    triples = [
        PruningTable(
            Coordinate(_label_colors("corners", pair), is_reduced=True),
            Coordinate(_label_colors("centers", pair)),
            _TRIPLE_TABLE_DEPTH,
        )
        for pair in _TRIPLE_COLOR_PAIRS
    ]
    reflection = _get_fto().geometry.get_symmetry_permutation(np.diag([-1, 1, 1]))
    pyraminx = PruningTable(
        Coordinate(_select_facelets("corners", *_HEXAGON_FACES)),
        Coordinate(_select_facelets("edges", *_HEXAGON_FACES)),
    )
    return (
        SearchPhase(
            "FTO-1",
            first,
            [first_hexagon],
            goal_moves=second.names,
            candidate_count=len(_get_variants()[0]),
            solution_count=_CANDIDATE_COUNT,
        ),
        _TriplePhase(
            "FTO-2",
            second,
            [other_hexagons, *triples],
            goal_moves=third.names,
            candidate_count=_CANDIDATE_COUNT,
            symmetries=[reflection],
            copy_count=len(triples) - 1,
        ),
        SearchPhase("FTO-3", third, [pyraminx]),
    )


@cache
def _get_variants() -> tuple[Indices, Indices]:
    """Return the recolourings and the rotations that give the states `recoloring[state[rotation]]`.

    They turn each of the 8 faces to D, with the 12 recolourings that face turns can then solve.
    """
    puzzle, is_hexagon = _get_fto(), _is_on_faces(_HEXAGON_FACES)
    rotations = [*map(puzzle.geometry.get_symmetry_permutation, puzzle.geometry.rotations)]
    facelet = np.flatnonzero(puzzle.colors == puzzle.generators.index("D"))[0]
    by_face = {puzzle.colors[rotation[facelet]]: rotation for rotation in rotations}
    pairs = np.array(
        [(a, b) for b in by_face.values() for a in rotations if is_hexagon[a[b[facelet]]]]
    )
    return pairs[:, 0], pairs[:, 1]


def _find_moves(pattern: Pattern) -> tuple[Indices, Indices, list[str]]:
    """Return the recolouring and the rotation of one variant, and the moves that solve it."""
    recolorings, rotations = _get_variants()
    states = np.take_along_axis(recolorings, pattern.origins[rotations], 1)
    if (solution := solve_phases(get_phases(), states)) is None:
        raise ValueError("the pattern is not in the group of the FTO's face turns")
    return recolorings[solution.state_index], rotations[solution.state_index], solution.moves


def _conjugate_moves(names: list[str], rotation: Indices) -> PuzzleAlg:
    moves = get_phases()[0].moves
    conjugates = moves.conjugate_moves(rotation)
    text = " ".join(moves.names[conjugates[moves.names.index(name)]] for name in names)
    return _get_fto().parse_alg(text).simplify()


def solve_fto(pattern: Pattern) -> PuzzleAlg:
    _, rotation, moves = _find_moves(pattern)
    return _conjugate_moves(moves, rotation.argsort())


def find_scramble(pattern: Pattern) -> PuzzleAlg:
    """Return moves from the solved puzzle to `pattern`, possibly held another way."""
    recoloring, _, moves = _find_moves(pattern)
    return _conjugate_moves(moves, recoloring).inverse()


@cache
def _get_piece_groups() -> list[Indices]:
    """The corners, the edges and the two sets of centres; each piece from a facelet of one set."""
    is_hexagon = _is_on_faces(_HEXAGON_FACES)
    corners, edges, centers = (orbit.facelets for orbit in _get_fto().orbits)
    aligned = [np.where(is_hexagon[p[:, :1]], p, np.roll(p, 1, axis=1)) for p in (corners, edges)]
    return [*aligned, centers[is_hexagon[centers[:, 0]]], centers[~is_hexagon[centers[:, 0]]]]


def sample_pattern(rng: Random) -> Pattern:
    """Return a uniformly random state: even permutations, and an even number of corner flips."""
    puzzle, groups = _get_fto(), _get_piece_groups()
    origins = np.empty(len(puzzle.colors), np.intp)
    for pieces in groups:
        order = rng.sample(range(len(pieces)), len(pieces))
        if is_odd(order):
            order[:2] = order[1::-1]
        origins[pieces] = pieces[order]
    is_flipped = [rng.getrandbits(1) == 1 for _ in groups[0][1:]]
    flipped = groups[0][[*is_flipped, sum(is_flipped) % 2 == 1]]
    origins[flipped] = origins[np.roll(flipped, 2, axis=1)]
    return Pattern(puzzle, puzzle.solved.origins[origins])
