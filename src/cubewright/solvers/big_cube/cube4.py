"""The 4x4's reduction to a 3x3, in three phases.

1. The centres of two opposite colours go to the z axis.
2. The other centres go to their axes, and each edge's wings to different orbits, with even parity.
3. The centres are solved and the wings are paired, with the corners' parity.

Dw, Lw and Bw are left out: up to a rotation they equal Uw, Rw and Fw.
"""

from functools import cache, cached_property
from typing import override

import numpy as np
from numpy.typing import ArrayLike

from cubewright.runtime.table_cache import Arrays, allocate_aligned, load_tables, track_table_build
from cubewright.search.breadth_first import IntTable
from cubewright.search.coordinates import Coordinate
from cubewright.search.ida_star import (
    LOWER_BOUND,
    NO_BOUND,
    PREFIX_LENGTH,
    ROOT_NODE,
    Bytes,
    Layout,
)
from cubewright.search.phase import SearchPhase
from cubewright.search.pruning_tables import PruningTable
from cubewright.search.symmetry import SYMMETRY_BITS
from cubewright.solvers.big_cube import wing_search
from cubewright.solvers.big_cube.pairing_table import (
    create_wing_vectors,
    get_parities,
    load_pairing_table,
)
from cubewright.solvers.big_cube.piece_model import (
    AXIS_ROTATIONS,
    CORNER_PARITY,
    EDGE_COUNT,
    WIDE_TURNS,
    X_CENTERS,
    get_piece_model,
    list_powers,
    select_centers,
)
from cubewright.solvers.big_cube.wing_search import MASK_BITS, NODE_WIDTH, PARTNERS

PERIMETER_NAME = "4x4-perimeter-1"
# A phase's own moves precede the next phase's on their axis. A canonical sequence then ends in the
# latter, and is not found a second time.
_GENERATORS = ("Uw Rw Fw U R F D L B", "Fw U R F D L B Uw2 Rw2", "U R F2 D L B2 Uw2 Rw2 Fw2")


class _WingPhase(SearchPhase):
    """One exact table of the centres. The wings must also end split between their orbits."""

    @override
    def build_arrays(self) -> Arrays:
        arrays = super().build_arrays()
        row_count = arrays["coordinates"][1, 0]
        row_moves, column_moves = np.split(arrays["move_tables"] >> SYMMETRY_BITS, [row_count])
        packed = arrays["distances"]
        distances = np.stack([packed & 15, packed >> 4], axis=1).reshape(row_count, -1)
        entries = distances.astype(np.int64) << 2 * MASK_BITS
        for move in range(len(self.moves)):
            successors = distances[row_moves[:, move]][:, column_moves[:, move]]
            entries |= (successors < distances) * (1 << move)
            entries |= (successors <= distances) * (1 << move + MASK_BITS)
        return arrays | {"center_entries": np.ascontiguousarray(entries)}

    @override
    def encode(self, states: ArrayLike, prefix_lengths: ArrayLike = 0) -> IntTable:
        states = np.ascontiguousarray(states, np.uint8)
        center_roots = super().encode(states, prefix_lengths)
        roots = np.zeros((len(states), ROOT_NODE + NODE_WIDTH), np.int32)
        roots[:, : center_roots.shape[1]] = center_roots
        wing_search.fill_partners(states, _get_partners(roots))
        return roots

    @override
    def resume_search(
        self,
        roots: IntTable,
        registers: Layout,
        stack: IntTable,
        solutions: IntTable,
        node_limit: int,
    ) -> int:
        return wing_search.run_wing_search(
            self._wing_arrays,
            *load_pairing_table(),
            self._perimeter,
            roots,
            registers,
            stack,
            solutions,
            node_limit,
        )

    @cached_property
    def _perimeter(self) -> Layout:
        return np.empty(0, np.int64)

    @cached_property
    def _wing_arrays(self) -> wing_search.WingArrays:
        _, move_tables, _, transitions, successors = self.move_arrays
        is_listed = np.arange(len(self.moves)) < successors[..., :1]
        allowed_moves = (is_listed << successors[..., 1:].astype(np.int64)).sum(axis=2)
        vectors = create_wing_vectors(self.moves.permutations)
        last_moves = successors[1, 0, 1 : 1 + successors[1, 0, 0]]
        [last_orbits] = np.packbits(vectors[last_moves, 32:] >= 16, axis=0)  # a bit for each move
        entries = self.arrays["center_entries"]
        return move_tables, transitions, allowed_moves, entries, vectors, last_orbits


class _PairingPhase(_WingPhase):
    """The wings must end paired."""

    @cached_property
    def _perimeter(self) -> Layout:
        return load_tables(PERIMETER_NAME, self._build_perimeter)["words"]

    def _build_perimeter(self) -> Arrays:
        words = allocate_aligned((wing_search.PERIMETER_WORDS,), np.int64)
        wide_moves = [index for index, name in enumerate(self.moves.names) if "w" in name]
        with track_table_build("4x4-perimeter", len(wide_moves)) as task:
            for move in wide_moves:  # an outer turn does not leave the goal
                wing_search.fill_perimeter(self._wing_arrays, words, move)
                task.advance()
        return {"words": words}

    @override
    def encode(self, states: ArrayLike, prefix_lengths: ArrayLike = 0) -> IntTable:
        states = np.array(states, np.uint8)
        is_rotated = ~np.isin(states[:, X_CENTERS[0]], select_centers(X_CENTERS, "UD"))
        states[is_rotated] = _get_z_rotation()[states[is_rotated]]
        # From here on, only a wide turn changes the edges' parity relative to the corners'.
        is_odd = get_parities(states[:, :EDGE_COUNT] % EDGE_COUNT)
        is_odd ^= states[:, CORNER_PARITY[0]] != CORNER_PARITY[0]
        states[:, WIDE_TURNS] = np.where(is_odd[:, None], np.roll(WIDE_TURNS, 2), WIDE_TURNS)
        roots = super().encode(states, prefix_lengths)
        pairings = _get_partners(roots)[:, :16]
        is_valid = (pairings[:, :EDGE_COUNT] >= 16).all(axis=1) & (get_parities(pairings) == 0)
        bounds = np.full(len(roots), NO_BOUND)
        bounds[is_valid] = roots[is_valid, PREFIX_LENGTH] + wing_search.get_pairing_distances(
            *load_pairing_table(), pairings[is_valid]
        )
        roots[:, LOWER_BOUND] = np.maximum(roots[:, LOWER_BOUND], bounds)
        return roots


@cache
def get_phases() -> list[SearchPhase]:
    model = get_piece_model(4)
    first, second, third = map(model.create_moves, _GENERATORS)

    def create_coordinate(face_groups: str, *virtual_groups: ArrayLike) -> Coordinate:
        centers = [select_centers(X_CENTERS, faces) for faces in face_groups.split()]
        return Coordinate(model.create_mask([*centers, *virtual_groups]))

    rotations = {name: model.create_rotation(name) for name in AXIS_ROTATIONS}
    return [
        SearchPhase(
            "4x4-phase-1",
            first,
            [PruningTable(create_coordinate("FB"))],
            goal_moves=second.names,
            rotations=rotations,
            relabelings=[*rotations.values()],
            candidate_count=9,
            solution_count=1500,
        ),
        _WingPhase(
            "4x4-phase-2",
            second,
            [PruningTable(create_coordinate("UD"), create_coordinate("F", WIDE_TURNS[::2]))],
            goal_moves=third.names,
            goal_states=[model.create_rotation("z")],
            candidate_count=300,
            solution_count=140,
        ),
        _PairingPhase(
            "4x4-phase-3",
            third,
            [PruningTable(create_coordinate("U R"), create_coordinate("F", WIDE_TURNS[:1]))],
            goal_moves=list_powers("U R F2 D L B2"),
            goal_states=[model.create_rotation(name) for name in ("x2", "y2", "z2")],
            candidate_count=50,
            solution_count=3,
        ),
    ]


def _get_partners(roots: IntTable) -> Bytes:
    return roots[:, ROOT_NODE + PARTNERS :].view(np.uint8)


@cache
def _get_z_rotation() -> Bytes:
    return get_piece_model(4).create_rotation("z").astype(np.uint8)
