"""Find the legal cube of least cost, by matching whole pieces to positions in each orbit."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cubewright.cube.geometry import Indices, get_orientations
from cubewright.puzzle.permutations import is_odd
from cubewright.puzzles import get_puzzle
from cubewright.vision.assignment import compute_regrets, solve_assignment
from cubewright.vision.kernels import Floats


class PieceOrbit(NamedTuple):
    facelets: Indices  # [position, sticker]
    colourings: Indices  # [piece, orientation, sticker]


class Matching(NamedTuple):
    cost: float
    colours: Indices  # of each facelet


@cache
def get_piece_orbits(size: int) -> list[PieceOrbit]:
    """Return the orbits of the pieces that move relative to an odd cube's fixed centres."""
    orbits = []
    for _, facelets, orientation_count in get_puzzle(str(size) * 3).orbits:
        if len(facelets) > 6:
            turns = [np.roll(facelets // size**2, n, axis=1) for n in range(orientation_count)]
            orbits.append(PieceOrbit(facelets, np.stack(turns, axis=1)))
    return orbits


def _compute_centre_costs(costs: Floats, size: int) -> tuple[Indices, Floats]:
    """Return the colours of the fixed centres in each orientation of the cube, and their costs."""
    if size % 2 == 0:
        return np.arange(6)[None], np.zeros(1)
    schemes = get_orientations(2)[:, ::4] // 4
    return schemes, costs[size**2 // 2 :: size**2][np.arange(6), schemes].sum(axis=1)


def match_pieces(costs: Floats, size: int) -> Matching:
    """Return a legal cube for the cost of each [facelet, colour]."""
    schemes, centre_costs = _compute_centre_costs(costs, size)
    scheme = schemes[centre_costs.argmin()]
    colours = np.arange(6).repeat(size**2)
    # For each orbit, the cheapest colouring with an even and with an odd permutation.
    options = [_match_orbit(costs[:, scheme], orbit, size) for orbit in get_piece_orbits(size)]
    parity = min((0, 1), key=lambda parity: sum(option[parity].cost for option in options))
    for orbit, option in zip(get_piece_orbits(size), options, strict=True):
        colours[orbit.facelets] = option[parity].colours
    colours = scheme[colours]
    return Matching(float(costs[np.arange(len(costs)), colours].sum()), colours)


def compute_margins(costs: Floats, colours: Indices, size: int) -> Floats:
    """Return for each facelet the extra cost of the best cube in which it has another colour.

    Those cubes may break the twist, flip and parity rules, so a margin is a lower bound, and is
    negative where only these rules decided the colour.
    """
    margins = np.zeros(len(costs))
    if size % 2:
        centre_costs = np.sort(_compute_centre_costs(costs, size)[1])
        margins[size**2 // 2 :: size**2] = centre_costs[1] - centre_costs[0]
    for orbit in get_piece_orbits(size):
        piece_costs = _compute_piece_costs(costs, orbit)
        best_costs = piece_costs.min(axis=2)
        pieces = solve_assignment(best_costs)
        chosen = colours[orbit.facelets]
        slack = costs[orbit.facelets, chosen].sum() - best_costs[range(len(pieces)), pieces].sum()
        regrets = piece_costs + (compute_regrets(best_costs, pieces) - best_costs)[..., None]
        is_different = orbit.colourings != chosen[:, None, None]
        margins[orbit.facelets] = np.where(is_different, regrets[..., None], np.inf).min((1, 2))
        margins[orbit.facelets] -= slack
    return margins


def _compute_piece_costs(costs: Floats, orbit: PieceOrbit) -> Floats:
    """Return the cost of each [position, piece, orientation]."""
    piece_costs: Floats = costs[orbit.facelets[:, None, None], orbit.colourings].sum(axis=3)
    return piece_costs


def _match_orbit(costs: Floats, orbit: PieceOrbit, size: int) -> tuple[Matching, Matching]:
    piece_costs = _compute_piece_costs(costs, orbit)
    best_costs = piece_costs.min(axis=2)
    pieces = solve_assignment(best_costs)
    matching = _orient_pieces(piece_costs, orbit, pieces)
    if size % 2 == 0 or orbit.colourings.shape[1] == 1:
        return matching, matching
    exchanges = best_costs[:, pieces] - best_costs[range(len(pieces)), pieces][:, None]
    swaps = (exchanges + exchanges.T).tolist()
    first, second = min(combinations(range(len(pieces)), 2), key=lambda at: swaps[at[0]][at[1]])
    pieces[[first, second]] = pieces[[second, first]]
    swapped = _orient_pieces(piece_costs, orbit, pieces)
    return (matching, swapped) if is_odd(pieces.tolist()) else (swapped, matching)


def _orient_pieces(piece_costs: Floats, orbit: PieceOrbit, pieces: Indices) -> Matching:
    """Give each piece its best orientation, and turn the least certain one to make the sum zero."""
    positions, modulus = np.arange(len(pieces)), orbit.colourings.shape[1]
    costs = piece_costs[positions, pieces]
    orientations = costs.argmin(axis=1)
    corrected = (orientations - orientations.sum()) % modulus
    position = (costs[positions, corrected] - costs.min(axis=1)).argmin()
    orientations[position] = corrected[position]
    cost = float(costs[positions, orientations].sum())
    return Matching(cost, orbit.colourings[pieces, orientations])
