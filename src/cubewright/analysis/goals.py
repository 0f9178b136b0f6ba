"""The masks that end stages, tested in all 24 orientations at once."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cubewright.analysis.orientations import ORIENTATIONS
from cubewright.cases.goal import AUFS
from cubewright.cube import Alg
from cubewright.cube.geometry import get_piece_facelets
from cubewright.cube.permutation_engine import get_permutation_engine
from cubewright.cube.pieces import CORNERS, EDGES
from cubewright.puzzles.masks import get_cube_mask

type Matches = NDArray[np.bool_]

# The centres may be offset from Roux's blocks by a turn of the M slice.
BLOCK_OFFSETS = "", "x", "x2", "x'"


class GoalTable:
    """`goals` maps a mask's name to the alternative moves after which the mask may be solved.

    For each piece and position, the table has one bit for each goal, orientation and alternative
    that allows the piece there. So a state's matches are the AND of 20 rows.
    """

    def __init__(self, goals: Mapping[str, Sequence[str]]) -> None:
        positions = np.array([list(each.table[:54]) for each in ORIENTATIONS.values()])
        self._slices: dict[str, slice] = {}
        blocks, start = [], 0
        for name, alternatives in goals.items():
            labels = get_cube_mask(name).labels
            tables = [Alg(moves).get_table(get_permutation_engine(3)) for moves in alternatives]
            expected = labels[positions.T][:, None, :, None]  # [facelet, 1, orientation, 1]
            actual = labels[np.array([*map(list, tables)]).T[positions.T]]
            blocks.append(((expected == 0) | (expected == actual)).reshape(54, 54, -1))
            self._slices[name] = slice(start, start := start + blocks[-1].shape[2])
        is_allowed = np.dstack([*blocks, np.zeros((54, 54, -start % 64), np.bool_)])
        bits = np.packbits(is_allowed, -1).view(np.uint64)
        # The position of one facelet determines those of the next ones around its piece.
        pieces = [list(get_piece_facelets(3, name)) for name in CORNERS + EDGES]
        successors = np.arange(54)
        for piece in pieces:
            successors[piece] = np.roll(piece, -1)
        for _ in range(2):
            bits = bits & bits[successors][:, successors]
        self._facelets = np.array([piece[0] for piece in pieces])
        self._bits = bits.reshape(54 * 54, -1)

    def match_states(self, states: NDArray[np.uint8]) -> dict[str, Matches]:
        """Return whether each goal is met, indexed by [state, orientation, alternative]."""
        rows = states.T[self._facelets] + 54 * self._facelets[:, None]
        words = np.bitwise_and.reduce(self._bits.take(rows, 0))
        bits = np.unpackbits(words.view(np.uint8), 1).view(np.bool_)
        return {
            name: bits[:, columns].reshape(len(states), len(ORIENTATIONS), -1)
            for name, columns in self._slices.items()
        }


@cache
def get_goal_table() -> GoalTable:
    return GoalTable(
        dict.fromkeys(("cross", "xcross", "oll", "solved"), ("",))
        | dict.fromkeys(("first-block", "second-block"), BLOCK_OFFSETS)
        | {"cmll": [f"{offset} {auf}" for auf in AUFS for offset in BLOCK_OFFSETS]}
    )
