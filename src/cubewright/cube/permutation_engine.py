"""Fast facelet permutations, stored as the destination index of each facelet.

Up to 256 facelets a permutation is `bytes`, because `bytes.translate` composes two of them three
times as fast as NumPy does. Larger cubes use index arrays. A table is a permutation that can be the
second argument of `compose`: as `bytes`, it has all 256 entries.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from cubewright.cube.geometry import FACES, Indices, check_size
from cubewright.cube.grammar import CUBE_GRAMMAR
from cubewright.cube.moves import Move
from cubewright.notation import TransformationGroup, parse_alg

type Permutation = Any  # bytes or Indices, depending on the cube's size

IDENTITY_TABLE = bytes(range(256))
_MOVE_CACHE_SIZE = 1024


class NotSingleMoveError(Exception):
    """A token that cannot be evaluated without the surrounding text."""


def invert_table(table: bytes) -> bytes:
    return bytes.maketrans(table, IDENTITY_TABLE)


class PermutationEngine:
    """The permutation format and the cached move tables of one cube size."""

    def __init__(self, size: int) -> None:
        self.size = check_size(size)
        self._uses_bytes = 6 * size**2 <= 256
        self._indices = np.arange(6 * size**2)
        self._solved = "".join(face * size**2 for face in FACES).encode()
        self.identity = self.pack_permutation(self._indices)
        self.table_group: TransformationGroup[Permutation] = (
            TransformationGroup(IDENTITY_TABLE, bytes.translate, invert_table)
            if self._uses_bytes
            else TransformationGroup(self._indices, lambda old, table: table[old], self.get_origins)
        )
        self.compose: Callable[[Permutation, Permutation], Permutation] = self.table_group.compose
        self.get_turn = lru_cache(_MOVE_CACHE_SIZE)(partial(Move.turn, size=size))
        self.get_move_table = lru_cache(_MOVE_CACHE_SIZE)(self._build_move_table)
        self.get_token_table = lru_cache(_MOVE_CACHE_SIZE)(self._build_token_table)

    def pack_permutation(self, destinations: Indices) -> Permutation:
        return destinations.astype(np.uint8).tobytes() if self._uses_bytes else destinations

    def get_origins(self, permutation: Permutation) -> Indices:
        """Return the inverse permutation: for each index, the facelet that is there."""
        count = len(self._indices)
        origins = np.empty(count, np.intp)
        destinations = (
            np.frombuffer(permutation, np.uint8, count) if self._uses_bytes else permutation
        )
        origins[destinations] = self._indices
        return origins

    def format_facelets(self, permutation: Permutation) -> str:
        """Return the face letter of the facelet at each index."""
        count = len(self._solved)
        if self._uses_bytes:
            return bytes.maketrans(permutation[:count], self._solved)[:count].decode()
        return (
            np.frombuffer(self._solved, np.uint8)[self.get_origins(permutation)].tobytes().decode()
        )

    def _build_move_table(self, move: Move) -> Permutation:
        packed = self.pack_permutation(self.get_turn(move).inverse().permutation())
        return packed + IDENTITY_TABLE[len(packed) :] if self._uses_bytes else packed

    def _build_token_table(self, token: str) -> Permutation:
        nodes = parse_alg(token, CUBE_GRAMMAR).nodes if len(token) < 12 else ()
        if len(nodes) != 1 or not isinstance(nodes[0], Move) or nodes[0].span != (0, len(token)):
            raise NotSingleMoveError
        return self.get_move_table(nodes[0])


get_permutation_engine = lru_cache(maxsize=None, typed=True)(PermutationEngine)
