"""Arrows for the pieces that change position."""

import math
from collections import Counter
from typing import NamedTuple

from cubewright.cube import Cube
from cubewright.cube.geometry import Indices, get_cubie_facelets, get_facelet_geometry
from cubewright.pictures.projections import Shapes
from cubewright.puzzles.masks import MASKED_FACELET


class Arrow(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    is_swap: bool


def find_arrows(cube: Cube, solved_indices: Indices, facelets: str, shapes: Shapes) -> list[Arrow]:
    """Return an arrow from each misplaced piece to its solved position, if both are visible.

    `solved_indices` has the solved position of each sticker, and `facelets` is masked.
    An arrow stays on one face where it can: the one on which most pieces move.
    """
    area = cube.size**2
    centres = dict(zip(shapes.indices.tolist(), shapes.stickers.mean(axis=1).tolist(), strict=True))
    transfers = {
        (start, end): [(a, b) for a in start if a in centres for b in end if b in centres]
        for start, end in _find_transfers(cube, solved_indices, facelets)
    }
    arrow_counts = Counter(
        a // area
        for candidates in transfers.values()
        for a, b in candidates
        if a // area == b // area
    )

    def get_cost(candidate: tuple[int, int]) -> tuple[int, int, float]:
        face, other = sorted(index // area for index in candidate)
        if face == other:
            return -arrow_counts[face], face, 0
        return 0, 0, math.dist(centres[candidate[0]], centres[candidate[1]])

    arrows = []
    for (start, end), candidates in transfers.items():
        is_swap = (end, start) in transfers
        if candidates and not (is_swap and end < start):
            a, b = min(candidates, key=get_cost)
            arrows.append(Arrow(centres[a], centres[b], is_swap))
    return arrows


def _find_transfers(
    cube: Cube, solved_indices: Indices, facelets: str
) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Return the facelet indices of each misplaced piece, and those of its solved position."""
    area, pieces = cube.size**2, get_cubie_facelets(cube.size)
    targets = solved_indices[cube.origins]
    target_cubies = get_facelet_geometry(cube.size).cubies[targets].tolist()
    transfers = []
    for piece in pieces.values():
        x, y, z = target_cubies[piece[0]]
        # The centres of one face are indistinguishable, so permuting them is invisible.
        is_invisible = len(piece) == 1 and targets[piece[0]] // area == piece[0] // area
        if (
            pieces[x, y, z] != piece
            and not is_invisible
            and any(facelets[p] != MASKED_FACELET for p in piece)
        ):
            transfers.append((piece, pieces[x, y, z]))
    return transfers
