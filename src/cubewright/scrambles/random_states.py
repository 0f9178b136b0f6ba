"""Uniformly random 3x3 states, of the whole cube or of a subset of its pieces."""

from collections.abc import Sequence
from functools import cache
from random import Random

from cubewright.cube import FACES, Cube, Move, Pieces
from cubewright.cube.pieces import CORNERS, EDGES
from cubewright.puzzle.permutations import is_odd

SOLVED_PIECES = Cube().pieces
ALL_CORNERS, ALL_EDGES = range(len(CORNERS)), range(len(EDGES))

# One request to the operating system is far faster than forty. A state uses 66 of these bits; the
# rest keep the modulo bias below one part in 10^57.
_ENTROPY_BITS = 256


def sample_pieces(
    rng: Random,
    corners: Sequence[int] = ALL_CORNERS,
    edges: Sequence[int] = ALL_EDGES,
    *,
    start: Pieces = SOLVED_PIECES,
    orient: bool = True,
) -> Pieces:
    """Return `start` with a random legal arrangement of the positions `corners` and `edges`."""
    entropy = rng.getrandbits(_ENTROPY_BITS)
    corner_pieces, twists, edge_pieces, flips = map(list, start)
    entropy = _shuffle_pieces(edge_pieces, edges, _shuffle_pieces(corner_pieces, corners, entropy))
    if is_odd(corner_pieces) != is_odd(edge_pieces):
        pieces, (first, second, *_) = (edge_pieces, edges) if edges else (corner_pieces, corners)
        pieces[first], pieces[second] = pieces[second], pieces[first]
    if orient:
        _orient_pieces(flips, edges, 2, _orient_pieces(twists, corners, 3, entropy))
    return Pieces(tuple(corner_pieces), tuple(twists), tuple(edge_pieces), tuple(flips))


def sample_scrambled_pieces(
    rng: Random,
    corners: Sequence[int] = ALL_CORNERS,
    edges: Sequence[int] = ALL_EDGES,
    *,
    orient: bool = True,
) -> Pieces:
    """Like `sample_pieces`, but at least two moves from solved."""
    while (
        pieces := sample_pieces(rng, corners, edges, orient=orient)
    ) in _get_near_solved_pieces():
        pass  # rejection keeps the remaining states uniform
    return pieces


@cache
def _get_near_solved_pieces() -> set[Pieces]:
    return {Cube().apply(Move(face, amount)).pieces for face in FACES for amount in range(4)}


def _shuffle_pieces(pieces: list[int], positions: Sequence[int], entropy: int) -> int:
    """Apply a Fisher-Yates shuffle to `positions`. Return the unused entropy."""
    for count, position in enumerate(positions, 1):
        entropy, index = divmod(entropy, count)
        other = positions[index]
        pieces[position], pieces[other] = pieces[other], pieces[position]
    return entropy


def _orient_pieces(values: list[int], positions: Sequence[int], modulus: int, entropy: int) -> int:
    """Randomise the orientations at `positions`, with a sum of 0. Return the unused entropy."""
    for position in positions:
        entropy, values[position] = divmod(entropy, modulus)
    if positions:
        values[positions[0]] = (values[positions[0]] - sum(values)) % modulus
    return entropy
