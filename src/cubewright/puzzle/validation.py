"""Reject colourings that no moves reach, and locate the facelets at fault."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from cubewright.i18n import Message, PluralMessage, join_list
from cubewright.puzzle.colors import COLORS
from cubewright.puzzle.definition import Pattern, Puzzle
from cubewright.puzzle.errors import ImpossiblePatternError
from cubewright.puzzle.geometry import Geometry, Indices
from cubewright.puzzle.groups import PermutationGroup
from cubewright.puzzle.orbits import Orbit, find_facelet_orbits, read_orbit_state
from cubewright.puzzle.permutations import is_odd


class PatternValidator:
    """A state is valid if, recoloured by one rotation of the puzzle, its generators reach it."""

    def __init__(self, puzzle: Puzzle, geometry: Geometry) -> None:
        self._puzzle, self._geometry = puzzle, geometry
        self._generators = np.array([puzzle.get_transformation(g) for g in puzzle.generators])
        facelet_orbits = find_facelet_orbits(self._generators)
        is_reachable = np.zeros((len(puzzle.colors), len(puzzle.face_letters)), bool)
        is_reachable[facelet_orbits, puzzle.colors] = True
        self._is_reachable = is_reachable[facelet_orbits]  # by facelet and colour
        # Identical pieces absorb every constraint on their orbit but the positions they can reach.
        origins = puzzle.solved.origins
        self._distinct_orbits = [
            orbit for orbit in puzzle.orbits if (origins[orbit.facelets] == orbit.facelets).all()
        ]

    def find_rotation(self, colors: Indices) -> int:
        """Return the index into `geometry.face_rotations` that recolours `colors` to standard."""
        recolored = self._geometry.face_rotations[:, colors]
        reachable_counts = self._is_reachable[np.arange(len(colors)), recolored].sum(axis=1)
        solved_counts = (recolored == self._puzzle.colors).sum(axis=1)
        return int(np.lexsort((-solved_counts, -reachable_counts))[0])

    def create_pattern(self, colors: Indices) -> Pattern:
        """Return the pattern with `colors`, however it is held. Raise if it is impossible."""
        puzzle, rotation = self._puzzle, self.find_rotation(colors)
        standard_colors = self._geometry.face_rotations[rotation][colors]
        unknown = puzzle.find_unknown_pieces(standard_colors)
        self._check_color_counts(colors, unknown)
        if unknown:
            raise ImpossiblePatternError(
                "nonexistent_piece",
                "the piece at {position} is {colours}: no piece has these colours in that order",
                position=self._describe_position(unknown[0]),
                colours=self._describe_colors(colors[unknown[0]]),
                stickers=_flatten_indices(unknown),
            )
        origins = puzzle.identify_pieces(standard_colors).origins
        for orbit in puzzle.orbits:
            self._check_duplicates(orbit, origins, colors)
            if orbit not in self._distinct_orbits:
                is_reachable = self._is_reachable[orbit.facelets, standard_colors[orbit.facelets]]
                if len(misplaced := orbit.facelets[~is_reachable.all(axis=1)]):
                    raise self._create_position_error(misplaced)
        if _restrict_permutations(origins, self._distinct_facelets) not in self._group:
            raise self._diagnose_unreachable(origins)
        inverse = self._geometry.get_symmetry_permutation(self._geometry.rotations[rotation])
        return Pattern(puzzle, puzzle.solved.origins[inverse[origins]])

    @cached_property
    def _distinct_facelets(self) -> Indices:
        return np.array(_flatten_indices(orbit.facelets for orbit in self._distinct_orbits))

    @cached_property
    def _group(self) -> PermutationGroup:
        return PermutationGroup(_restrict_permutations(self._generators, self._distinct_facelets))

    def _check_color_counts(self, colors: Indices, unknown: list[Indices]) -> None:
        expected = len(colors) // len(self._puzzle.face_letters)
        counts = np.bincount(colors, minlength=len(self._puzzle.face_letters))
        if (counts == expected).all():
            return
        wrong_counts = [
            PluralMessage(
                "colour_count",
                "{colour} appears once",
                "{colour} appears {count} times",
                count=int(counts[color]),
                colour=self._describe_colors([int(color)]),
            )
            for color in np.argsort(-counts, kind="stable")
            if counts[color] != expected
        ]
        raise ImpossiblePatternError(
            "wrong_puzzle_colour_counts",
            "{counts}, but the {puzzle} has {expected} of each colour",
            counts=join_list(wrong_counts),
            puzzle=self._puzzle.name,
            expected=expected,
            stickers=_flatten_indices(unknown or np.nonzero(counts[colors] > expected)),
        )

    def _check_duplicates(self, orbit: Orbit, origins: Indices, colors: Indices) -> None:
        pieces = read_orbit_state(orbit, origins).pieces
        expected = read_orbit_state(orbit, self._puzzle.solved.origins).pieces
        if surplus := Counter(pieces.tolist()) - Counter(expected.tolist()):
            positions = orbit.facelets[pieces == next(iter(surplus))]
            raise ImpossiblePatternError(
                "surplus_piece",
                "the {colours} piece appears too many times: at {positions}",
                colours=self._describe_colors(colors[positions[0]]),
                positions=join_list(map(self._describe_position, positions)),
                stickers=_flatten_indices(positions),
            )

    def _diagnose_unreachable(self, origins: Indices) -> ImpossiblePatternError:
        for orbit in self._distinct_orbits:
            pieces = read_orbit_state(orbit, origins).pieces
            moves = np.array([read_orbit_state(orbit, g).pieces for g in self._generators])
            facelets = orbit.facelets.ravel()
            if pieces not in PermutationGroup(moves):
                reachable = find_facelet_orbits(moves)
                if (is_misplaced := reachable[pieces] != reachable).any():
                    return self._create_position_error(orbit.facelets[is_misplaced])
                if is_odd(pieces.tolist()):
                    message = _PARITY_MESSAGES[min(orbit.facelets.shape[1], 3)]
                    return _create_orbit_error(message, orbit, origins)
                break
            group = PermutationGroup(_restrict_permutations(self._generators, facelets))
            if _restrict_permutations(origins, facelets) not in group:
                return _create_orbit_error(
                    _FLIP if orbit.facelets.shape[1] == 2 else _TWIST, orbit, origins
                )
        return ImpossiblePatternError(
            "unreachable_pattern",
            "every piece exists, but no moves give this arrangement: check the stickers",
        )

    def _create_position_error(self, positions: Indices) -> ImpossiblePatternError:
        message = Message(
            "unreachable_position",
            "no moves bring this piece to {position}: check its stickers",
            position=self._describe_position(positions[0]),
        )
        return ImpossiblePatternError(message, stickers=_flatten_indices(positions))

    def _describe_position(self, facelets: Indices) -> str:
        return "-".join(self._geometry.face_names[face] for face in self._geometry.faces[facelets])

    def _describe_colors(self, colors: Iterable[int]) -> object:
        return join_list(COLORS[self._puzzle.color_names[color]].label for color in colors)


_TWIST = Message("corner_twist", "a corner is twisted: check the corners' stickers")
_FLIP = Message("edge_flip", "an edge is flipped: check the edges' stickers")
_PARITY_MESSAGES = {  # by the number of facelets of a piece
    1: Message("centre_parity", "two centres are swapped: check the centres' stickers"),
    2: Message("edge_parity", "two edges are swapped: check the edges' stickers"),
    3: Message("corner_parity", "two corners are swapped: check the corners' stickers"),
}


def _create_orbit_error(message: Message, orbit: Orbit, origins: Indices) -> ImpossiblePatternError:
    is_unsolved = (origins[orbit.facelets] != orbit.facelets).any(axis=1)
    return ImpossiblePatternError(message, stickers=_flatten_indices(orbit.facelets[is_unsolved]))


def _restrict_permutations(permutations: Indices, facelets: Indices) -> Indices:
    """Return the permutations of `facelets` alone, renumbered from 0."""
    indices = np.zeros(permutations.shape[-1], np.intp)
    indices[facelets] = np.arange(len(facelets))
    return indices[permutations[..., facelets]]


def _flatten_indices(arrays: Iterable[ArrayLike]) -> tuple[int, ...]:
    return tuple(int(index) for array in arrays for index in np.ravel(array))
